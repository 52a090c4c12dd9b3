"""What the effects of all magic items share. An effect's `subject` is its item, whose record has the figures."""

from collections.abc import Iterable
from typing import ClassVar

from tischrunde.core.decision import answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.combat.rolls import Roll
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.equipment.items import ARMORS, ITEMS, POWERS, WEAPONS
from tischrunde.fifth.equipment.magic_item import MagicItem
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.terms import Cost


class ItemEffect(Effect):
    label = Text("Magic item")

    @property
    def item(self) -> MagicItem:
        return POWERS[self.subject]

    def in_use(self, me: Creature) -> bool:
        """Weapons and armour do nothing in the pack. All else counts as worn."""
        if self.subject in WEAPONS:
            return self.subject in me.weapons
        return self.subject not in ARMORS or self.subject in (me.armor, me.shield)


class Enchanted(ItemEffect, kind="enchanted-item"):
    def shape(self, me: Creature) -> None:
        item = self.item
        if item.charges:
            me.resources[item.id] = item.charges * me.count(item.id)
        if self.in_use(me):
            me.ac += item.ac
            me.resistances.update(item.resistances)
            me.immunities.update(item.immunities)
            me.abilities.update(item.switches)

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        item = self.item
        roll.add(item.id, {"save": item.saves, "check": item.checks}.get(roll.kind, 0))
        if roll.kind == "check" and roll.purpose in item.advantage:
            roll.advantage.append(item.id)


class Usable(Enchanted):
    """An item with an action of its own, which takes a charge if it has any."""

    price: ClassVar[Cost] = Cost.ACTION

    def actions(self, fight: Fight, me: Creature) -> Iterable[Action]:
        return (UseItem(self.subject),)

    def hindrance(self, me: Creature) -> Text | None:
        return None

    def use(self, fight: Fight, me: Creature) -> None: ...


@answer("use-item")
class UseItem(Action):
    item: str = ""

    group = "item"

    def _power(self, me: Creature) -> Usable | None:
        return next((e for e in me.hooks["actions"] if isinstance(e, Usable) and e.subject == self.item), None)

    def cost(self, fight: Fight, me: Creature) -> Cost:
        return power.price if (power := self._power(me)) else Cost.ACTION

    def title(self, fight: Fight, me: Creature) -> Text:
        return Text("Use: {item}", item=ITEMS[self.item].label)

    def describe(self, fight: Fight, me: Creature) -> Text:
        return Text(ITEMS[self.item].text)

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if (power := self._power(me)) is None:
            return Text("{name} does not have that.", name=me.label)
        if power.item.charges and me.left(self.item) < 1:
            return Text("Not enough uses are left.")
        return power.hindrance(me)

    def apply(self, fight: Fight, me: Creature) -> None:
        power = self._power(me)
        assert power is not None
        if power.item.charges:
            me.spend(self.item)
        fight.tell("feature", me, feature=self.item)
        power.use(fight, me)
