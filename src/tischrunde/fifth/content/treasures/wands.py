"""Wands, staffs, scrolls and other items that cast spells."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, no_free_hand
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.combat.rolls import Roll
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.treasures.base import Enchanted, ItemEffect
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.lasting import handled
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.grants import Grant
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.names import LINES
from tischrunde.grid.cover import Cover

LINES["item-crumbles"] = Text("An item of {actor} crumbles with its last charge: {item}.")


class SpellItem(Enchanted, kind="spell-item"):
    def shape(self, me: Creature) -> None:
        super().shape(me)
        item = self.item
        for stored in item.spells:
            least = SPELLS[stored.spell].level
            me.grants += (
                Grant(
                    stored.spell,
                    item.id,
                    level,
                    resource=item.id if item.charges else None,
                    price=stored.price + level - least,
                    dc=item.dc,
                    components=False,
                    self_only=stored.self_only,
                )
                for level in range(least, max(stored.up_to, least) + 1)
            )

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        needs_hand = self.item.held and self.subject not in me.weapons
        return no_free_hand(me) if needs_hand and isinstance(action, Cast) and action.via == self.subject else None

    def spell_ended(self, fight: Fight, me: Creature, casting: Casting) -> Flow[None]:
        item = self.item
        emptied = casting.grant and casting.grant.source == item.id and me.left(item.id) <= 0
        if emptied and item.crumbles and me.count(item.id) and fight.roll(me, 20, item.id) == 1:
            fight.tell("item-crumbles", me, item=item.id)
            me.pass_on_charges(item.id)
            if item.id in me.weapons:
                me.weapons.remove(item.id)
                me.gain(item.id)
            me.lose(item.id)
            handled(fight, me, item.id)
        yield from ()


class SpellScroll(ItemEffect, kind="spell-scroll"):
    label = Text("Spell Scroll")

    def shape(self, me: Creature) -> None:
        sheet, spell = me.sheet, SPELLS[self.item.spells[0].spell]
        listed = any(job in spell.classes for job in sheet.classes or (sheet.kind,))
        if listed or spell.id in sheet.spells or "use-magic-device" in sheet.features:
            beyond = spell.level > max(len(sheet.slots), sheet.pact_slots[1])
            check_dc = 10 + spell.level if beyond else 0
            me.grants.append(
                Grant(spell.id, self.subject, consumes=True, dc=self.item.dc, components=False, check_dc=check_dc)
            )


class WandOfTheWarMage(ItemEffect, kind="wand-of-the-war-mage"):
    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "attack" and roll.weapon is None and me.free_hands:
            roll.add(self.subject, self.item.bonus)

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if strike.weapon is None and me.free_hands and strike.cover is Cover.HALF:
            strike.cover = Cover.NONE
