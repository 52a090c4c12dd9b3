"""Puts a roll of Spezial-Schips, or a use of a Schip, into words."""

from tischrunde.core.text import Text
from tischrunde.schips.hero import Omen
from tischrunde.schips.lore import Lore
from tischrunde.schips.rolls import Camp, D20Roll, DamageRoll, NightRoll, SkillRoll, points_left
from tischrunde.schips.sheet import skill_label
from tischrunde.schips.terms import ATTRIBUTES, COMBAT_CHECKS, ENERGIES, SURROUNDINGS
from tischrunde.words.schips_sheet import pair

Roll = SkillRoll | D20Roll | DamageRoll | NightRoll

_OUTCOMES = {
    "refunded": Text("The effect happens, and the Schip comes back."),
    "substitute": Text("The effect happens, and another Schip may be spent in its place."),
    "blocked": Text("No effect. The Schip comes back, and no Schip can be used in this situation."),
    "spent": Text("The effect happens, and the Schip is spent."),
}


def roll_title(roll: Roll) -> Text | str:
    match roll:
        case SkillRoll():
            return skill_label(roll.skill)
        case D20Roll(check="attribute"):
            return ATTRIBUTES[roll.subject]
        case D20Roll():
            check = COMBAT_CHECKS[roll.check]
            return Text("{check} ({weapon})", check=check, weapon=roll.subject) if roll.subject else check
        case DamageRoll():
            return Text("{check} ({weapon})", check=Text("dsa::Damage"), weapon=roll.weapon)
        case NightRoll():
            return Text("Regeneration")


def roll_verdict(roll: Roll) -> Text:
    if isinstance(roll, DamageRoll):
        total = roll.total()
        return Text("{total} damage, doubled", total=total) if roll.critical else Text("{total} damage", total=total)
    if isinstance(roll, NightRoll):
        return Text("not booked yet")
    if roll.botched:
        return Text("dsa::botch")
    if isinstance(roll, D20Roll):
        return Text("dsa::critical success") if roll.critical else _success(roll.succeeded)
    verdict = Text("dsa::critical success") if roll.dice.count(1) >= 2 else _success(roll.qs > 0)
    return Text("{verdict}, QL {qs}", verdict=verdict, qs=roll.qs) if roll.qs else verdict


def roll_detail(roll: Roll) -> list[Text]:
    match roll:
        case SkillRoll():
            points = points_left(roll.dice, roll.targets, roll.value)
            left = Text("SR {value}, {points} SP left", value=roll.value, points=points)
            parts = [left if points >= 0 else Text("SR {value}, {points} SP short", value=roll.value, points=-points)]
            return (
                [*parts, Text("{change} QL on success", change=format(roll.qs_bonus, "+"))] if roll.qs_bonus else parts
            )
        case D20Roll():
            confirmed = roll.confirmation and Text("confirmation {die}", die=roll.confirmation)
            improved = roll.improved and Text("improved by {amount}", amount=roll.improved)
            return [part for part in (confirmed, improved) if part]
        case DamageRoll():
            return describe_modifier(roll.bonus)
    return []


def _success(succeeded: bool) -> Text:
    return Text("dsa::success") if succeeded else Text("dsa::failure")


def roll_faces(roll: Roll) -> object:
    match roll:
        case SkillRoll():
            dice, targets = ("/".join(map(str, numbers)) for numbers in (roll.dice, roll.targets))
            return Text("{dice} against {targets}", dice=dice, targets=targets)
        case D20Roll():
            return Text("{dice} against {targets}", dice=roll.die, targets=roll.target)
        case DamageRoll():
            return " + ".join(map(str, roll.dice))
        case NightRoll():
            return [pair(ENERGIES[energy], die) for energy, die in roll.dice.items()]


def describe_omen(omen: Omen, demon: bool, lore: Lore) -> Text:
    name, warding = lore.name(omen.entity), Text("the Wall of Stars") if demon else Text("Kha")
    shown = {
        (True, True): Text("Both symbols show."),
        (True, False): Text("Only the symbol of {entity} shows.", entity=name),
        (False, True): Text("Only {warding} shows.", warding=warding),
        (False, False): Text("No symbol shows."),
    }[omen.faces[0] == 6, omen.faces[1] == 6]
    return Text("{first} {rest}", first=shown, rest=_OUTCOMES[omen.outcome])


def describe_request(use: str, target: str, note: str, lore: Lore) -> Text:
    what = Text("{use}, aimed at {target}", use=lore.use_name(use), target=target) if target else lore.use_name(use)
    parts = [Text("{what}.", what=what), *(lore.describe(lore.uses[use]) if use in lore.uses else ())]
    return Text.joined([*parts, Text("“{words}”", words=note)] if note else parts) or Text("{what}.", what=what)


def describe_camp(camp: Camp) -> list[Text]:
    return [SURROUNDINGS[camp.surroundings], *describe_modifier(camp.modifier)]


def describe_modifier(modifier: int) -> list[Text]:
    return [pair(Text("Modifier"), format(modifier, "+"))] if modifier else []
