"""The log's line for a game master's ruling. What comes of it follows in lines of its own."""

from tischrunde.core.event import Facts
from tischrunde.core.text import Text
from tischrunde.ctf.rulings.things import LOOKS
from tischrunde.fifth.content.spells.ruled import AWAITED
from tischrunde.fifth.magic.spell import SPELLS

_PLAIN = {
    "rule-check": Text("Game master’s ruling: {target} makes a check ({skill})."),
    "rule-save": Text("Game master’s ruling: {target} makes a saving throw ({ability})."),
    "rule-damage": Text("Game master’s ruling: {target} takes damage."),
    "rule-heal": Text("Game master’s ruling: {target} is healed."),
    "rule-condition": Text("Game master’s ruling: {target} gains a condition ({effect})."),
    "rule-remove-condition": Text("Game master’s ruling: {target} loses a condition ({effect})."),
    "rule-move": Text("Game master’s ruling: {actor} is moved to {square}."),
    "rule-npc": Text("Game master’s ruling: {actor} appears on {square}."),
    "rule-give": Text("Game master’s ruling: {target} receives an item ({item})."),
    "rule-place": Text("Game master’s ruling: an item now lies on {square} ({item})."),
    "rule-summon": Text("Game master’s ruling: {target} summons an ally."),
    "rule-end-spell": Text("Game master’s ruling: {target}’s spell ends."),
}


def ruling_wording(facts: Facts) -> Text:
    ruling = facts["ruling"]
    if ruling == AWAITED:
        return _awaited(facts)
    if ruling == "rule-portal":
        if facts["portal"].startswith("window"):
            return Text("Game master’s ruling: a window is now {state}.", state=LOOKS[facts["look"]])
        return Text("Game master’s ruling: a door is now {state}.", state=LOOKS[facts["look"]])
    if ruling == "rule-move" and facts["square"] is None:
        return Text("Game master’s ruling: {actor} is moved out of sight.")
    if facts.get("secret"):
        return Text("Game master’s ruling: a secret roll is made for {target}.")
    return _PLAIN[ruling]


def _awaited(facts: Facts) -> Text:
    spell = SPELLS[facts["spell"]]
    notes = [
        Text("Level {level}", level=facts["slot"]) if facts["slot"] else Text("Cantrip"),
        Text("save DC {dc}", dc=facts["dc"]),
        Text("spell attack {bonus}", bonus=format(facts["bonus"], "+")),
    ]
    if spell.concentration:
        notes.append(Text("concentration"))
    if spell.minutes:
        notes.append(Text("takes {rounds} rounds to cast", rounds=10 * spell.minutes))
    details = Text("{facts}. {text}", facts=notes, text=Text(spell.text))
    if facts["target"]:
        return Text("The game master rules on {actor}’s {spell}, aimed at {target}. {details}", details=details)
    if facts["square"]:
        return Text("The game master rules on {actor}’s {spell}, aimed at {square}. {details}", details=details)
    return Text("The game master rules on {actor}’s {spell}. {details}", details=details)
