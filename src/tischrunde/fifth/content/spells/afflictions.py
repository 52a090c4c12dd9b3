"""Spells that burn, chill, blind or weaken one creature."""

from dataclasses import replace

from tischrunde.core.decision import Flow
from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import out_of_range
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.combat.strikes import Strike, settle_target
from tischrunde.fifth.content.spells.countermagic import Aftermath
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import OVERRULES, Effect
from tischrunde.fifth.effects.patterns import SavedAgainst
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import SPELLS, Lasting
from tischrunde.fifth.magic.spell_behaviours import SavingThrow, charmed_by, leaving
from tischrunde.fifth.magic.spellwork import Behaviour, Casting, react_with_spell
from tischrunde.fifth.surroundings.senses import sees
from tischrunde.fifth.terms import Life


class Chilled(Effect, kind="chill-touch"):
    label = Text("Chill Touch")
    text = Text("Cannot regain hit points. An undead attacks the caster with disadvantage.")
    visible = True

    def shape(self, me: Creature) -> None:
        me.abilities.add("no-healing")

    def began(self, fight: Fight, me: Creature) -> None:
        if me.sheet.creature_type == "undead" and self.spell:
            casting = Casting.behind(fight, self)
            casting.spell = replace(casting.spell, lasting=Lasting("grave-chill", 1, "end"))
            casting.leave_effect(fight, me)


class GraveChill(Effect, kind="grave-chill"):
    """What Chill Touch does to an undead lasts a little longer than the rest."""

    label = Chilled.label
    quiet = stacks = True

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if strike.target and strike.target.id == self.source and "chill-touch" not in strike.roll.disadvantage:
            strike.roll.disadvantage.append("chill-touch")


class Frosted(Aftermath, kind="ray-of-frost"):
    label = Text("Ray of Frost")
    text = Text("{feet} less speed.", feet=Feet(10))
    visible = True

    def shape(self, me: Creature) -> None:
        me.speed = max(me.speed - 10, 0)


class Shocked(Aftermath, kind="shocking-grasp"):
    label = Text("Shocking Grasp")
    text = Text("Takes no reactions.")
    visible = True

    def shape(self, me: Creature) -> None:
        me.abilities.add("no-reactions")


class Dazzled(Effect, kind="color-spray"):
    label = Text("Colour Spray")
    text = Text("Blinded for a round.")
    conditions = ("blinded",)
    visible = True


class StruckBlind(SavedAgainst, kind="struck-blind"):
    label = Text("Blindness")
    text = Text("Blinded, with a Constitution save at the end of each turn.")
    conditions = ("blinded",)
    ability = "con"


class StruckDeaf(SavedAgainst, kind="struck-deaf"):
    label = Text("Deafness")
    text = Text("Deafened, with a Constitution save at the end of each turn.")
    conditions = ("deafened",)
    visible = False
    ability = "con"


class BlindOrDeafen(SavingThrow, name="blindness-deafness"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        return super().run(fight, leaving(casting, f"struck-{casting.option}"))


class Enfeebled(SavedAgainst, kind="ray-of-enfeeblement"):
    label = Text("Ray of Enfeeblement")
    text = Text("Half damage with weapons that use Strength. A Constitution save at the end of each turn ends it.")
    ability = "con"
    order = OVERRULES

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        if strike.target is None:
            self._halve(me, strike, damage)

    def hitting(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> Flow[None]:
        self._halve(me, strike, damage)
        yield from ()

    def _halve(self, me: Creature, strike: Strike, damage: Amount) -> None:
        if strike.weapon and strike.roll.ability == "str" and me.effect(self.kind) is self:
            remainder = 0
            for part in (damage, *damage.others.values()):
                half, remainder = divmod(part.total + remainder, 2)
                part.add(self.kind, half - part.total)


class AcidArrow(Behaviour, name="acid-arrow"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        for target in casting.targets:
            if (yield from casting.strike(fight, target)) is not None:
                casting.leave_effect(fight, target)
                continue
            splash = yield from casting.damage(fight)
            splash.add(casting.spell.id, splash.total // 2 - splash.total)
            yield from casting.hurt(fight, target, splash)


class Corroding(Aftermath, kind="acid-arrow"):
    label = Text("Acid Arrow")
    text = Text("The acid burns once more when its next turn ends.")
    visible = stacks = True

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        if self.turns == 1 and self in me.effects:
            casting = Casting.behind(fight, self)
            casting.spell, casting.targets = replace(casting.spell, dice=Formula(2, 4)), [me]
            yield from casting.hurt(fight, me, (yield from casting.damage(fight)))


class KnowsHellishRebuke(Effect, kind="knows-hellish-rebuke"):
    label = Text("Hellish Rebuke")
    quiet = True

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        enemy, spell = blow.source, SPELLS["hellish-rebuke"]
        if enemy is None or enemy.side == me.side or enemy.life is not Life.UP or charmed_by(me, enemy):
            return
        if sees(fight, me, enemy) and out_of_range(fight, me, enemy, spell.range) is None:
            question = Text("{enemy} has damaged {name}.", enemy=enemy.label, name=me.label)
            yield from react_with_spell(fight, me, spell.id, question, [enemy])


class Rebuke(SavingThrow, name="rebuke"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        if casting.targets and (yield from settle_target(fight, casting.caster, casting.targets[0], lambda _: False)):
            yield from super().run(fight, casting)
