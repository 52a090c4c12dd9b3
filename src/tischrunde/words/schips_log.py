"""Puts the events of a Schips table into words."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter

from tischrunde.core.event import Facts
from tischrunde.core.text import Text
from tischrunde.schips.effects.lasting import describe_boon
from tischrunde.schips.hero import Boon, Omen
from tischrunde.schips.lore import Lore
from tischrunde.schips.rolls import AnyRoll, Camp
from tischrunde.schips.terms import CONDITIONS, ENERGIES, STATUSES
from tischrunde.words.schips_rolls import (
    Roll,
    describe_camp,
    describe_modifier,
    describe_omen,
    describe_request,
    roll_detail,
    roll_faces,
    roll_title,
    roll_verdict,
)
from tischrunde.words.schips_sheet import pair

_ROLL: TypeAdapter[Roll] = TypeAdapter(AnyRoll)

DEALS = {
    "regular": Text("All Schips come back as regular ones."),
    "choose": Text("Each player chooses their mix of Schips."),
    "draw": Text("The players draw their Schips blind from a pool."),
    "pick": Text("The players pick their Schips from a pool."),
}
_CORRECTED = {
    "pool": "Schips",
    "count": "Schips",
    "penalty": Text("Regeneration penalty"),
    "marked": Text("Mark of the Damned"),
    "dead": Text("dsa::Dead"),
}


class Chronicler:
    """Each method `_on_kind` words the events of that kind."""

    def __init__(self, lore: Lore) -> None:
        self._lore = lore

    def line(self, kind: str, facts: Facts) -> Text:
        wording: Callable[[Facts], Text] = getattr(self, "_on_" + kind.replace("-", "_"))
        return wording(facts)

    def detail(self, facts: Facts) -> list[object]:
        if "roll" not in facts:
            return []
        roll = _ROLL.validate_python(facts["roll"])
        notes = describe_modifier(facts.get("modifier", 0))
        notes += [Text("real dice")] * facts["typed"]
        return [roll_faces(roll), *roll_detail(roll), *notes]

    def _schips(self, kinds: list[str]) -> list[Text] | str:
        return [self._several(kind, count) for kind, count in Counter(kinds).items()] or "0"

    def _several(self, kind: str, count: int) -> Text:
        schip = self._lore.schip_name(kind)
        return schip if count == 1 else Text("{count} × {schip}", count=count, schip=schip)

    def _result(self, facts: Facts) -> Text:
        roll = _ROLL.validate_python(facts["roll"])
        return Text("{name}: {value}", name=roll_title(roll), value=roll_verdict(roll))

    def _on_rolled(self, facts: Facts) -> Text:
        return Text("{name} rolls {result}.", name=facts["name"], result=self._result(facts))

    def _on_rerolled(self, facts: Facts) -> Text:
        return Text("{name} rerolls. {result}.", name=facts["name"], result=self._result(facts))

    def _on_changed(self, facts: Facts) -> Text:
        return Text("The roll of {name} changes. {result}.", name=facts["name"], result=self._result(facts))

    def _on_inept(self, facts: Facts) -> Text:
        return Text(
            "{name} is incompetent and rerolls the best die. {result}.", name=facts["name"], result=self._result(facts)
        )

    def _on_gift(self, facts: Facts) -> Text:
        return Text(
            "{name} uses an aptitude and rolls {new} for {old}. {result}.",
            name=facts["name"],
            new=facts["new"],
            old=facts["old"],
            result=self._result(facts),
        )

    def _on_used(self, facts: Facts) -> Text:
        name, use = facts["name"], self._lore.use_name(facts["use"])
        if not facts["count"]:
            return Text("{name} uses “{use}” once more, for free.", name=name, use=use)
        pay = [
            *map(self._lore.schip_name, facts["pay"]),
            *[Text("another Schip")] * (facts["count"] - len(facts["pay"])),
        ]
        return Text("{name} uses “{use}” ({schips}).", name=name, use=use, schips=pay)

    def _on_omen(self, facts: Facts) -> Text:
        return describe_omen(Omen(**facts["omen"]), facts["demon"], self._lore)

    def _on_locked_out(self, facts: Facts) -> Text:
        return Text(
            "{name} is locked out of gods’ Schips and blessings. Regeneration penalty: {penalty}.",
            name=facts["name"],
            penalty=facts["penalty"],
        )

    def _on_lifted(self, facts: Facts) -> Text:
        return Text("The lockout and the regeneration penalty of {name} end.", name=facts["name"])

    def _on_substituted(self, facts: Facts) -> Text:
        name, original = facts["name"], self._lore.schip_name(facts["original"])
        if not facts["swapped"]:
            return Text("{name} spends the {original}.", name=name, original=original)
        other = self._lore.schip_name(facts["schip"]) if "schip" in facts else Text("another Schip")
        return Text("{name} keeps the {original}. Spent instead: {schip}.", name=name, original=original, schip=other)

    def _on_repeat(self, facts: Facts) -> Text:
        use, face = self._lore.use_name(facts["use"]), facts["face"]
        if facts["repeated"]:
            return Text("The die shows {face}: “{use}” is repeated.", face=face, use=use)
        return Text("The die shows {face}: “{use}” is not repeated.", face=face, use=use)

    def _on_request(self, facts: Facts) -> Text:
        request = describe_request(facts["use"], facts["target"], facts["note"], self._lore)
        if facts["elsewhere"]:
            share = Text("Share of those who are not at the table: {count}.", count=facts["elsewhere"])
            request = Text("{first} {rest}", first=request, rest=share)
        return Text("{name} turns to the game master: {request}", name=facts["name"], request=request)

    def _on_shed(self, facts: Facts) -> Text:
        levels = [pair(CONDITIONS[key], level) for key, level in facts["levels"].items()]
        return Text("{name} is rid of: {what}.", name=facts["name"], what=levels)

    def _on_cured(self, facts: Facts) -> Text:
        return Text("{name} is rid of: {what}.", name=facts["name"], what=[STATUSES[key] for key in facts["statuses"]])

    def _on_boon(self, facts: Facts) -> Text:
        return Text("For {name}: {what}.", name=facts["name"], what=describe_boon(Boon(**facts["boon"])))

    def _on_dismissed(self, facts: Facts) -> Text:
        return Text("“{use}” ends for {name}.", name=facts["name"], use=self._lore.use_name(facts["use"]))

    def _gained(self, facts: Facts) -> object:
        count = facts["count"]
        if count and facts.get("schip", "regular") != "regular":
            return Text("{count} × {schip}", count=count, schip=self._lore.schip_name(facts["schip"]))
        return Text("one Schip") if count == 1 else Text("{count} Schips", count=count)

    def _on_generated(self, facts: Facts) -> Text:
        return Text("An ability gives {name} {schips}.", name=facts["name"], schips=self._gained(facts))

    def _on_regained(self, facts: Facts) -> Text:
        if not facts["count"]:
            return Text("The Schips of {name} regenerate, but the pool is full.", name=facts["name"])
        return Text("{name} regains {schips}.", name=facts["name"], schips=self._gained(facts))

    def _on_lent(self, facts: Facts) -> Text:
        return Text("{name} gets a Schip to use at once.", name=facts["name"])

    def _on_dealt(self, facts: Facts) -> Text:
        if "schips" in facts:
            return Text("{name} takes: {schips}.", name=facts["name"], schips=self._schips(facts["schips"]))
        return Text("{name} takes {schips}.", name=facts["name"], schips=self._gained(facts))

    def _on_adventure(self, facts: Facts) -> Text:
        return Text("A new adventure begins. {deal}", deal=DEALS[facts["deal"]])

    def _on_tempted(self, facts: Facts) -> Text:
        if facts["entity"] is None:
            return Text("The temptation of {name} passes.", name=facts["name"])
        line = Text("{entity} tempts {name}.", name=facts["name"], entity=self._lore.name(facts["entity"]))
        return (
            Text("{first} {rest}", first=line, rest=Text("“{words}”", words=facts["words"])) if facts["words"] else line
        )

    def _on_temptation_answered(self, facts: Facts) -> Text:
        if facts["accepted"]:
            return self._on_converted(facts)
        return Text("{name} withstands {entity}.", name=facts["name"], entity=self._lore.name(facts["entity"]))

    def _on_converted(self, facts: Facts) -> Text:
        return Text(
            "{name} gives a regular Schip for one of {entity}.",
            name=facts["name"],
            entity=self._lore.name(facts["entity"]),
        )

    def _on_pact(self, facts: Facts) -> Text:
        return Text(
            "{name} enters a pact with {entity}. Special Schips turned regular: {count}.",
            name=facts["name"],
            entity=self._lore.name(facts["entity"]),
            count=facts["converted"],
        )

    def _on_blessed(self, facts: Facts) -> Text:
        parts = [facts["priest"], facts["what"], facts["lep"] and pair(ENERGIES["lep"], f"+{facts['lep']}")]
        if any(parts):
            return Text("{name} is blessed ({what}).", name=facts["name"], what=[part for part in parts if part])
        return Text("{name} is blessed.", name=facts["name"])

    def _on_night(self, facts: Facts) -> Text:
        camp = describe_camp(Camp(surroundings=facts["surroundings"], modifier=facts["modifier"]))
        return Text("A regeneration phase begins for {names}: {camp}.", names=facts["names"], camp=camp)

    def _on_regenerated(self, facts: Facts) -> Text:
        results = [
            Text(
                "{energy} {change} (die {die}), now {points}",
                energy=ENERGIES[key],
                change=format(result, "+"),
                die=facts["dice"][key],
                points=facts["energies"][key],
            )
            for key, result in facts["results"].items()
        ]
        sentences = [Text("{name} regenerates.", name=facts["name"]), *(Text("{what}.", what=r) for r in results)]
        if facts["penalty"]:
            sentences.append(Text("The archdemons took {penalty} from each energy.", penalty=facts["penalty"]))
        if facts["spilled"]:
            sentences.append(Text("For want of AE or KP, that cost {count} LP more.", count=facts["spilled"]))
        return Text.joined(sentences) or sentences[0]

    def _on_died(self, facts: Facts) -> Text:
        return Text("{name} does not wake again.", name=facts["name"])

    def _change(self, label: object, old: Any, new: Any) -> Text:
        if isinstance(new, bool):
            return Text("{name}: {value}", name=label, value=Text("yes") if new else Text("no"))
        old, new = (self._schips(value) if isinstance(value, list) else value for value in (old, new))
        return Text("{what} {old} → {new}", what=label, old=old, new=new)

    def _on_adjusted(self, facts: Facts) -> Text:
        labels = {**ENERGIES, **CONDITIONS, **STATUSES}
        changes = [self._change(labels[key], *change) for key, change in facts["changes"].items()]
        if facts["by_master"]:
            return Text("The game master notes for {name}: {changes}.", name=facts["name"], changes=changes)
        return Text("{name} notes: {changes}.", name=facts["name"], changes=changes)

    def _on_corrected(self, facts: Facts) -> Text:
        changes = [self._change(_CORRECTED[key], *change) for key, change in facts["changes"].items()]
        return Text("The game master corrects {name}: {changes}.", name=facts["name"], changes=changes)

    def _on_undone(self, facts: Facts) -> Text:
        return Text("The game master undoes a step. It is struck through.")

    def _on_situation_ended(self, facts: Facts) -> Text:
        return Text("The game master ends the situation of {name}.", name=facts["name"])

    def _on_joined(self, facts: Facts) -> Text:
        return Text("{name} joins the table.", name=facts["name"])

    def _on_left(self, facts: Facts) -> Text:
        return Text("{name} leaves the table.", name=facts["name"])

    def _on_edited(self, facts: Facts) -> Text:
        return Text("The sheet of {name} is changed. Most Schips: {count}.", name=facts["name"], count=facts["schips"])

    def _on_house_rule(self, facts: Facts) -> Text:
        if facts["added"]:
            return Text("The house rules now have “{name}”.", name=facts["name"])
        return Text("The house rules no longer have “{name}”.", name=facts["name"])

    def _on_initiative(self, facts: Facts) -> Text:
        rolls = [pair(name, total) for name, total in facts["rolls"]]
        if facts["begins"]:
            return Text("A fight begins. Initiative: {rolls}.", rolls=rolls)
        return Text("Joining the fight: {rolls}.", rolls=rolls)

    def _on_left_fight(self, facts: Facts) -> Text:
        return Text("{name} leaves the fight.", name=facts["name"])

    def _on_round(self, facts: Facts) -> Text:
        return Text("Combat round {number} begins.", number=facts["number"])

    def _on_fight_ended(self, facts: Facts) -> Text:
        return Text("The fight is over.")
