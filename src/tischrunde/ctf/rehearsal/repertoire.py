"""The scenes in which a creature's actions are tried. Kits that differ in little share most of them."""

from dataclasses import dataclass, replace
from functools import lru_cache

from tischrunde.ctf.rehearsal.kit import FOE, Kit
from tischrunde.ctf.rehearsal.reading import chance
from tischrunde.ctf.rehearsal.scene import Scene
from tischrunde.ctf.rehearsal.stage import USUAL_AC, Stage, fallen
from tischrunde.ctf.rehearsal.trial import rehearse
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.gear import Drink, GivePotion
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.items import ITEMS, POTIONS, SCROLLS, UNARMED, WEAPONS
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.terms import Cost, Life


@dataclass(frozen=True, slots=True, eq=False)
class Repertoire:
    kit: Kit
    scenes: tuple[Scene, ...]
    """Those with an `after` follow the Attack action."""
    spells: tuple[Scene, ...]
    """Those that take a slot, which is left open."""
    altered: bool
    """An effect of its own changes its next spell."""
    resources: tuple[str, ...]
    weapons: dict[str, float]
    """The expected damage of an Attack action with each."""


@lru_cache(1024)
def repertoire(kit: Kit) -> Repertoire:
    try:
        return _repertoire(kit)
    except (LookupError, ValueError):  # As in `rehearse`.
        if kit == kit.bare():
            raise
    return repertoire(kit._replace(plights=()) if kit.plights else kit.bare())


def _repertoire(kit: Kit) -> Repertoire:
    weapons = _weapons(kit)
    kit = kit._replace(main=max(weapons, key=weapons.__getitem__))
    dry = kit._replace(pack=tuple(item for item in kit.pack if item not in POTIONS))
    (offers, resources), usual = _offers(dry), set(_offers(dry.bare())[0])
    potions = [action for item in kit.pack if item in POTIONS for action in (Drink(item), GivePotion(item=item))]
    altering = Stage(kit) if any("altering" in KINDS[effect.kind].hooks for effect in kit.effects) else None
    scenes: list[Scene] = []
    spells: list[Scene] = []
    for action, after in (*offers, *((potion, ()) for potion in potions)):
        if isinstance(action, Attack) or (altering and _is_altered(altering, action)):
            shaped = kit._replace(plights=())
        else:
            shaped = kit.bare() if (action, after) in usual or action in potions else kit
        scene = Scene(_narrowed(shaped, action), action, after)
        (spells if isinstance(action, Cast) and action.slot is None else scenes).append(scene)
    return Repertoire(kit, tuple(scenes), tuple(spells), altering is not None, resources, weapons)


@lru_cache(256)
def encores(scene: Scene) -> tuple[Scene, ...]:
    """The free blows that an action brings with it, like the second of a flurry."""
    if not scene.after or not isinstance(scene.action, Attack):
        return ()
    later = replace(scene, after=(*scene.after, replace(scene.action, target=FOE)))
    stage = replace(later, kit=later.kit.bare()).stage()
    free = (one for one in stage.given() if isinstance(one, Attack) and one.cost(stage.fight, stage.me) is Cost.FREE)
    return tuple(replace(later, action=one) for one in free if stage.allows(stage.me, replace(one, target=FOE)))


def _is_altered(stage: Stage, action: Action) -> bool:
    if not isinstance(action, Cast):
        return False
    spell = SPELLS[action.spell]
    return any(effect.altering(stage.me, spell) is not spell for effect in stage.me.effects)


def _narrowed(kit: Kit, action: Action) -> Kit:
    """Without the belongings that have no part in an action."""
    named = {kit.main, *(value for value in vars(action).values() if isinstance(value, str))}
    named.update([WEAPONS[item].ammunition or "" for item in named if item in WEAPONS])
    return kit._replace(pack=tuple(item for item in kit.pack if item in named or _always_counts(item)))


def _always_counts(item: str) -> bool:
    """Focuses and tools, and what has magic of its own."""
    record = ITEMS[item]
    if record.kind:
        return item not in SCROLLS
    return not (item in WEAPONS or item in POTIONS or record.bundled)


def _weapons(kit: Kit) -> dict[str, float]:
    plain = kit.bare()._replace(main="")

    def worth(weapon: str) -> float:
        deed = rehearse(Scene(_narrowed(plain, attack := Attack(weapon=weapon)), attack))
        harm = deed and deed.harm
        return (harm.damage + harm.beset) * deed.attacks * chance(USUAL_AC - (harm.bonus or 0)) if deed and harm else 0

    carried = (item for item in kit.pack if item in WEAPONS)
    return {weapon: worth(weapon) for weapon in (*kit.role.sheet.natural_weapons, *carried, UNARMED.id)}


@lru_cache(512)
def _offers(kit: Kit) -> tuple[tuple[tuple[Action, tuple[Action, ...]], ...], tuple[str, ...]]:
    """Each with what must come first; and the names of the resources."""
    stage = Stage(kit, fallen(Life.DYING), armed=True)
    fight, me = stage.fight, stage.me
    resources = tuple(me.resources)
    first = [_with_open_slot(action) for action in stage.offered() if _is_worth_trying(action)]
    # A template that leaves open what its siblings name only asks which of these is meant.
    naming = {type(action) for action in first if _names(action)}
    first = [action for action in first if _names(action) or type(action) not in naming]
    blocked = [action for action in first if type(action) not in (Cast, Attack) and action.unavailable(fight, me)]
    offers: dict[Action, tuple[Action, ...]] = dict.fromkeys(first, ())
    opening = Attack(FOE, kit.main)
    if stage.allows(me, opening):
        stage = Scene(kit, opening, (opening,)).stage()
        for action in stage.offered():
            fresh = not isinstance(action, Cast) and (action not in offers or action in blocked)
            if (
                fresh
                and action.unavailable(stage.fight, stage.me) is None
                and (_names(action) or type(action) not in naming)
            ):
                offers[action] = (opening,)
    return tuple(offers.items()), resources


def _names(action: Action) -> bool:
    return any(value and isinstance(value, str) for value in vars(action).values())


def _is_worth_trying(action: Action) -> bool:
    if not isinstance(action, Cast):
        return True
    spell = SPELLS[action.spell]
    return not (spell.minutes or spell.time is Cost.REACTION or spell.aim == "portal")


def _with_open_slot(action: Action) -> Action:
    return replace(action, slot=None) if isinstance(action, Cast) and action.slot and not action.via else action
