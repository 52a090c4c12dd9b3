"""Coming by an item, and being attuned to it."""

from tischrunde.core.text import Text
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.lasting import end_lapsed
from tischrunde.fifth.equipment.items import ITEMS, POWERS
from tischrunde.fifth.fight import Fight

MOST_ATTUNED = 3
THE_LIMIT = Text("Takes no rest. You can be attuned to three items.")


def needs_attuning(me: Creature, item: str) -> bool:
    return ITEMS[item].attunement and not ITEMS[item].ruled and item not in me.attuned


def cannot_attune(me: Creature, item: str) -> Text | None:
    sheet, fit = me.sheet, POWERS[item].attuned_by
    callings = {*(sheet.classes or (sheet.kind,)), *(["spellcaster"] if sheet.spells else [])}
    if fit and callings.isdisjoint(fit) and "use-magic-device" not in sheet.features:
        return Text("Only spellcasters can attune to it.") if "spellcaster" in fit else Text("It is for other classes.")
    return THE_LIMIT if len(me.attuned) >= MOST_ATTUNED else None


def attune(fight: Fight, me: Creature, item: str) -> None:
    me.attuned.append(item)
    fight.changed(me)
    fight.tell_only([me.side], "attune", actor=me.id, item=item)


def acquired(fight: Fight, me: Creature, item: str, spent: int = 0) -> None:
    """Call once a creature has a new item, with the charges that are gone from it. It attunes to it if it can."""
    if spent:
        me.spend(item, spent)
    if needs_attuning(me, item) and cannot_attune(me, item) is None:
        attune(fight, me, item)
    elif ITEMS[item].kind:
        fight.changed(me)


def bereft(fight: Fight, me: Creature) -> None:
    """Call once a creature has lost an item's magic."""
    fight.changed(me)
    me.hp = min(me.hp, me.max_hp)
    end_lapsed(fight, me)
