"""What a sensible character of each class picks and carries."""

from dataclasses import dataclass, field
from typing import Any

from tischrunde.fifth.characters.build import Build
from tischrunde.fifth.characters.classes import ByLevel, class_of, race_of, up_to
from tischrunde.fifth.characters.gear import MOST_ATTUNED, Gear
from tischrunde.fifth.equipment.items import ARMORS, CARRIED_WEAPONS, ITEMS
from tischrunde.fifth.tables import load_table

_BETTER_ARMOR = {
    "leather-armor": ("studded-leather-armor", 3),
    "scale-mail": ("half-plate-armor", 5),
    "chain-mail": ("splint-armor", 3),
    "splint-armor": ("plate-armor", 6),
}
"""With the level from which it can be afforded."""
_FOR_THE_SMALL = {"greataxe": "battleaxe", "greatsword": "longsword", "longbow": "shortbow"}
_WEAPON_BONUS = (5, 11, 17)
_ARMOR_BONUS = (11, 17)
_POTIONS = {3: "potion-of-healing", 7: "potion-of-greater-healing", 13: "potion-of-superior-healing"}
_POUCH = "component-pouch"
_WAND = "wand-of-the-war-mage"


@dataclass(frozen=True)
class Recipe:
    id: str
    called: str
    abilities: tuple[str, ...]
    skills: tuple[str, ...]
    gear: dict[str, Any]
    improvements: tuple[str, ...] = ()
    """If they go in another order than the `abilities`."""
    if_nimble: str | None = None
    """The recipe for someone with more Dexterity than Strength."""
    wand: bool = False
    """It gets a wand where others get a magic weapon."""
    finds: ByLevel = field(default_factory=lambda: {7: ("cloak-of-protection",), 13: ("ring-of-protection",)})
    spells: tuple[str, ...] = ()
    choices: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def improving(self) -> list[str]:
        return list(dict.fromkeys((*self.improvements, *self.abilities)))


RECIPES = load_table("recipes", Recipe)


def recipe_for(build: Build, job: str) -> Recipe:
    recipe, scores = RECIPES[job], build.scores
    return RECIPES[recipe.if_nimble] if recipe.if_nimble and scores.get("dex", 0) > scores.get("str", 20) else recipe


def main_weapon(gear: Gear) -> str | None:
    return next((item for item in (*gear.holding, *gear.pack) if item in CARRIED_WEAPONS), None)


def starting_gear(build: Build) -> Gear:
    """That of its main class, or of its first if it lacks the training for that."""
    main, first = class_of(build.main_class), class_of(build.character_class)
    fits = set(main.training) <= {*first.training, *main.multiclass.training} or not main.multiclass.training
    gear = Gear.model_validate(recipe_for(build, main.id if fits else first.id).gear)
    if race_of(build.race).small:
        gear = gear.model_copy(update={"holding": [_FOR_THE_SMALL.get(key, key) for key in gear.holding]})
    return gear if not gear.armor or _can_bear(build, gear.armor) else gear.model_copy(update={"armor": "scale-mail"})


def improved_gear(build: Build) -> Gear:
    """What its starting gear has become by its level."""
    gear, level, recipe = build.gear, build.level, recipe_for(build, build.main_class)
    armor, holding, pack = gear.armor, list(gear.holding), dict(gear.pack)
    while armor in _BETTER_ARMOR and level >= _BETTER_ARMOR[armor][1] and _can_bear(build, _BETTER_ARMOR[armor][0]):
        armor = _BETTER_ARMOR[armor][0]
    if not recipe.wand and (weapon := main_weapon(gear)):
        better = _enchanted(weapon, level, _WEAPON_BONUS)
        if holding:
            holding[0] = better
        elif better != weapon:
            pack = {better: 1} | {key: left for key, count in pack.items() if (left := count - (key == weapon))}
    pack = {key: count * (2 if ITEMS[key].bundled and level >= 5 else 1) for key, count in pack.items()}
    potions = [potion for step, potion in _POTIONS.items() if step <= level]
    wand = [_enchanted(_WAND, level, _WEAPON_BONUS)] if recipe.wand and level >= _WEAPON_BONUS[0] else []
    finds = [*wand, *up_to(recipe.finds, level)]
    return Gear(
        armor=armor and _enchanted(armor, level, _ARMOR_BONUS),
        shield=gear.shield,
        holding=holding,
        pack=pack | dict.fromkeys((*potions[-1:], *finds), 1),
        attuned=[key for key in finds if ITEMS[key].attunement][:MOST_ATTUNED],
    )


def with_components(build: Build) -> Gear:
    """A class that casts gets a pouch, unless it has a focus."""
    gear = build.gear
    casters = (career.job for career in build.careers if career.job.highest_spell(career.level))
    if all(not gear.pack.keys().isdisjoint((_POUCH, *job.focuses)) for job in casters):
        return gear
    return gear.model_copy(update={"pack": gear.pack | {_POUCH: 1}})


def _can_bear(build: Build, armor: str) -> bool:
    return build.final_scores["str"] >= ARMORS[armor].strength or "stout" in race_of(build.race).features


def _enchanted(item: str, level: int, steps: tuple[int, ...]) -> str:
    better = f"{item}-{sum(step <= level for step in steps)}"
    return better if better in ITEMS else item
