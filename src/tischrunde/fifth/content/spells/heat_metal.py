"""Heat Metal, on a weapon in hand or on armour."""

from dataclasses import replace

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.combat.rolls import Roll
from tischrunde.fifth.content.spells.follow_ups import FollowUp, Ongoing
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import drop_weapon
from tischrunde.fifth.equipment.items import ARMORS
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import Lasting, Spell
from tischrunde.fifth.magic.spell_behaviours import charmed_by
from tischrunde.fifth.magic.spellwork import Behaviour, Casting
from tischrunde.fifth.names import name_of
from tischrunde.fifth.prompts import choose
from tischrunde.fifth.terms import Cost

_WITHOUT_METAL = (
    "club", "greatclub", "quarterstaff", "whip", "net", "sling", "blowgun", "shortbow", "longbow", "light-crossbow",
    "hand-crossbow", "heavy-crossbow",
)  # fmt: skip


def _metal_on(creature: Creature) -> list[str]:
    """Armour first, since it cannot be dropped."""
    worn = [item for item in (creature.armor, creature.shield) if item and ARMORS[item].metal]
    held = [item for item in creature.weapons if creature.weapon(item).model not in _WITHOUT_METAL]
    return list(dict.fromkeys((*worn, *held)))


def _sear(fight: Fight, casting: Casting, target: Creature, item: str) -> Flow[None]:
    if item not in _metal_on(target) or not target.takes_room:
        return
    casting.targets = [target]
    fight.fought(casting.caster, target)
    taken = yield from casting.hurt(fight, target, (yield from casting.damage(fight)))
    if not taken or item not in _metal_on(target):
        return
    if item in target.weapons and not (yield from casting.saves(fight, target)):
        drop_weapon(fight, target, item, target.square)
        fight.tell("drop", target, item=item)
    else:
        replace(casting, spell=replace(casting.spell, lasting=Lasting("seared", 1))).leave_effect(fight, target)


class HeatMetal(Behaviour, name="heat-metal"):
    def unfit(self, fight: Fight, me: Creature, spell: Spell, target: Creature) -> Text | None:
        return None if _metal_on(target) else Text("{name} holds and wears no metal.", name=target.label)

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        for target in filter(_metal_on, casting.targets):
            item, *more = items = _metal_on(target)
            if more:
                options = {item: name_of(item) for item in items}
                item = yield from choose(fight, casting.caster, "heat-metal", Text("What is to glow?"), options)
            if glow := casting.leave_effect(fight, casting.caster, target.id):
                glow.notes = (item,)
            yield from _sear(fight, casting, target, item)


@answer("reheat-metal")
class Reheat(FollowUp):
    hint = Text("Deal the damage again, if the target still holds or wears the metal.")
    of = "heat-metal"
    price = Cost.BONUS
    on_later_turns = True
    needs_body = False

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if refusal := super().unavailable(fight, me):
            return refusal
        target = fight.creatures[self.effect(me).subject]
        charmed = Text("{name} is charmed by {other}.", name=me.label, other=target.label)
        return charmed if charmed_by(me, target) else None

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        glow = self.effect(me)
        fight.tell("feature", me, feature=self.of)
        yield from _sear(fight, self.casting(fight, me), fight.creatures[glow.subject], glow.notes[0])


class Heating(Ongoing, kind="heat-metal"):
    """`subject` is the creature, and `notes` names the item."""

    label = Text("Heat Metal")
    text = Reheat.hint
    follow_ups = (Reheat(),)


class Seared(Effect, kind="seared"):
    label = Text("Glowing metal")
    text = Text("Disadvantage on attacks and ability checks.")
    visible = True

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind != "save":
            roll.disadvantage.append(self.kind)
