"""What the builder is told about a draft: the picks that are open to it, its sheet, and what is wrong."""

from typing import Any

from tischrunde.core.text import Text
from tischrunde.fifth.characters.build import Build
from tischrunde.fifth.characters.character import Character
from tischrunde.fifth.characters.picks import Pick, every_pick
from tischrunde.fifth.characters.scores import can_buy, points_left
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.items import ARMORS, CARRIED_WEAPONS
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.names import name_of
from tischrunde.fifth.terms import ABILITIES, Size, modifier
from tischrunde.server.characters.choices import TRAINING, alphabetical, present_choices, present_feature
from tischrunde.server.characters.drafts import Resolved, is_checkable
from tischrunde.server.characters.sheet import present_sheet
from tischrunde.words.language import Language


def present_check(resolved: Resolved, language: Language) -> dict[str, Any]:
    """With a `problem`, the view lacks the parts that need a whole character. The page keeps those that it has."""
    build, outcome = resolved.build, resolved.outcome
    view: dict[str, Any] = {"checkable": is_checkable(build)}
    if build.scores or build.unchecked:
        view["scores"] = _scores(build, language)
    if isinstance(outcome, Text):
        return {"draft": resolved.draft.model_dump(), "view": view, "problem": language.sentence(outcome)}
    me = outcome.spawn("", "", (0, 0))
    picks = _unchecked_picks(build, language) if build.unchecked else _picks(build, language)
    view |= {
        "picks": picks,
        "sheet": present_sheet(me, language),
        "gear": build.gear.model_dump(mode="json"),
        "trained": _trained(me),
        "figures": _figures(outcome, me, language) if build.unchecked else None,
    }
    return {"draft": resolved.draft.model_dump(), "view": view, "problem": None}


def _scores(build: Build, language: Language) -> dict[str, Any]:
    final = build.final_scores
    base = {ability: build.scores.get(ability, final[ability]) for ability in ABILITIES}
    rows = [
        {
            "id": ability,
            "name": language.say(name),
            "score": final[ability],
            "modifier": f"{modifier(final[ability]):+}",
            "bonus": f"{final[ability] - base[ability]:+}" if final[ability] != base[ability] else "",
            "up": can_buy(base, ability, 1),
            "down": can_buy(base, ability, -1),
        }
        for ability, name in ABILITIES.items()
    ]
    return {"base": base, "points": points_left(base), "rows": rows}


def _picks(build: Build, language: Language) -> list[dict[str, Any]]:
    """What can be left out comes last."""
    picks = sorted((pick for pick in every_pick(build) if pick.count), key=lambda pick: pick.optional)
    return [_pick(pick, language) for pick in picks]


def _unchecked_picks(build: Build, language: Language) -> list[dict[str, Any]]:
    """It may have any spells, and any number. Its scores and skills are among the figures."""
    picks, spells = [], present_choices(language)["spells"]
    for pick in every_pick(build):
        own_list = pick.key.endswith(("cantrips", "spells")) and pick.key != "signature-spells"
        if own_list and (pick.count or build.picked(pick.key) or pick.key in ("cantrips", "spells")):
            chosen, cantrips = build.picked(pick.key), pick.key.endswith("cantrips")
            options = [key for key in spells if key in chosen or (SPELLS[key].level == 0) == cantrips]
            label = {"cantrips": Text("Cantrips"), "spells": Text("Spells")}.get(pick.key, pick.label)
            free = {"label": language.say(label), "count": None, "optional": True, "chosen": chosen}
            picks.append({**_pick(pick, language), **free, "options": options})
        elif pick.count and pick.sort not in ("ability", "skill"):
            picks.append({**_pick(pick, language), "optional": True})
    return picks


def _pick(pick: Pick, language: Language) -> dict[str, Any]:
    allowed = pick.options()
    # Short lists show all, so that nothing moves under a finger when an option is ruled out.
    shown = [*allowed, *pick.chosen] if pick.sort in ("spell", "weapon") or pick.key == "expertise" else pick.pool
    options: list[Any]
    if pick.sort == "spell":
        options = [key for key in present_choices(language)["spells"] if key in allowed or key in pick.chosen]
    else:
        options = [_option(pick, key, language) for key in dict.fromkeys(shown)]
        if pick.sort != "ability":
            options.sort(key=lambda option: (pick.sort == "feature" and option["barred"], alphabetical(option["name"])))
    on_scores = pick.sort == "ability" or pick.key == "feats"
    return {
        "key": pick.key,
        "label": language.sentence(pick.label),
        "step": "scores" if on_scores else "spells" if pick.sort == "spell" else "options",
        "sort": pick.sort,
        "count": pick.count,
        "chosen": pick.chosen,
        "repeats": pick.repeats,
        "optional": pick.optional,
        "options": options,
    }


def _option(pick: Pick, key: str, language: Language) -> dict[str, Any]:
    others = pick.chosen if pick.repeats else [other for other in pick.chosen if other != key]
    objection = pick.objection(key, others) if pick.repeats or key not in pick.chosen else None
    described = present_feature(key, language) if pick.sort == "feature" else {}
    return {
        **described,
        "id": key,
        "name": language.sentence(pick.name_of(key)),
        "barred": objection is not None,
        "why": objection and language.say(objection),
    }


def _trained(me: Creature) -> list[str]:
    armors = [key for key, armor in ARMORS.items() if armor.category in me.sheet.training]
    return armors + [key for key, weapon in CARRIED_WEAPONS.items() if me.trained_with(weapon)]


def _figures(character: Character, me: Creature, language: Language) -> dict[str, Any]:
    """As they stand, for the fields that the player has not filled in."""
    sheet, stated = me.sheet, character.figures
    plain = character.model_copy(update={"figures": None}).sheet()
    return {
        "max_hp": me.max_hp,
        "ac": me.ac,
        "speed": me.speed,
        "attacks": sheet.attacks,
        "darkvision": me.senses.get("darkvision", 0),
        "small": sheet.size == Size.SMALL,
        "scores": sheet.scores,
        "saves": sheet.saves,
        "skills": sheet.skills,
        "slots": sheet.slots,
        "pact_slots": sheet.pact_slots,
        "spell_ability": sheet.spell_ability,
        "training": sheet.training,
        "trainingNames": {key: language.say(name_of(key)) for key in sheet.training if key not in TRAINING},
        "immunityNames": {key: language.say(name_of(key)) for key in stated.immunities if key in KINDS}
        if stated
        else {},
        "inborn": plain.features,
    }
