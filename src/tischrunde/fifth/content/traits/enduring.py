"""Traits that keep a monster alive."""

from dataclasses import replace

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.bestiary.summoning import nearest_free, next_number
from tischrunde.fifth.combat.damage import Blow, take_damage
from tischrunde.fifth.combat.health import heal
from tischrunde.fifth.combat.rolls import Amount, Roll
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.traits.powers import Trait
from tischrunde.fifth.content.traits.undead import in_sunlight
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import add_effect
from tischrunde.fifth.effects.patterns import Resolute
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.terms import Life, Size

_LEAST_HP_TO_SPLIT = 10
_SUNBURN = 20


def _flat(label: str, amount: int) -> Amount:
    return Amount([(label, amount, 0, ())])


class MagicResistance(Effect, kind="magic-resistance"):
    label = Text("Magic Resistance")
    text = Text("Advantage on saves against spells and other magic.")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.magical:
            roll.advantage.append(self.kind)


class DuergarResilience(Effect, kind="duergar-resilience"):
    label = Text("Duergar Resilience")
    text = Text("Advantage on saves against poison and magic, and against being charmed or paralysed.")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.magical or not {"poison", "poisoned", "charmed", "paralyzed"}.isdisjoint(roll.against):
            roll.advantage.append(self.kind)


class DarkDevotion(Resolute, kind="dark-devotion"):
    label = Text("Dark Devotion")
    text = Text("Advantage on saves against being charmed or frightened.")
    saves_against = ("charmed", "frightened")


class SureFooting(Resolute, kind="sure-footing"):
    label = Text("Sure-Footed")
    text = Text("Advantage on saves against being knocked prone.")
    saves_against = ("prone",)


class TwoHeaded(Resolute, kind="two-headed"):
    label = Text("Several heads")
    text = Text("Advantage on Perception, and on saves against losing its senses, its nerve or its will.")
    saves_against = ("blinded", "charmed", "deafened", "frightened", "stunned", "unconscious")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        super().rolling(fight, me, roll)
        if roll.purpose == "perception":
            roll.advantage.append(self.kind)


class LegendaryResistance(Trait, kind="legendary-resistance"):
    label = Text("Legendary Resistance")
    text = Text("Its first three failed saves succeed instead.")

    def uses(self, me: Creature) -> int:
        return 3

    def after_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if roll.kind == "save" and roll.dc and not roll.meets(roll.dc) and me.left(self.kind):
            me.spend(self.kind)
            roll.add(self.kind, roll.dc - roll.total)
        yield from ()


class Parry(Trait, kind="parry"):
    label = Text("Parry")
    text = Text("Spends its reaction to turn a narrow melee hit into a miss, if it is armed and sees the attacker.")

    def struck(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        bonus = self.figures(me).amount
        armed = any(me.weapon(weapon).reach for weapon in (*me.weapons, *me.natural_weapons))
        if armed and strike.melee and strike.seen and me.can_react and not strike.beats(me.ac + bonus):
            me.reaction = False
            strike.guard += bonus
            fight.tell("feature", me, feature=self.kind)
        yield from ()


class Relentless(Trait, kind="relentless"):
    label = Text("Relentless")
    text = Text("Once between rests, a small wound leaves it at 1 hit point instead of 0.")
    recovers = "short"

    def _holds(self, fight: Fight, me: Creature, blow: Blow) -> bool:
        if not me.left(self.kind) or not 0 < blow.amount <= self.figures(me).amount:
            return False
        me.spend(self.kind)
        fight.tell("feature", me, feature=self.kind)
        return True

    def survives(self, fight: Fight, me: Creature, blow: Blow) -> Flow[bool]:
        yield from ()
        return self._holds(fight, me, blow)


class Regeneration(Trait, kind="regeneration"):
    """`names` are the damage types that stop it, and "sunlight"."""

    label = Text("Regeneration")
    text = Text("Heals as each of its turns begins, unless its bane has struck since the last.")

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        if any(blow.taken.get(bane) for bane in self.figures(me).names):
            me.last_used[self.kind] = fight.state.turn
        yield from ()

    def turn_started(self, fight: Fight, me: Creature) -> None:
        figures = self.figures(me)
        stopped = me.last_used.pop(self.kind, None) is not None
        stopped |= "sunlight" in figures.names and in_sunlight(fight, me)
        if not stopped and me.life is Life.UP and me.hp < me.max_hp:
            heal(fight, me, _flat(self.kind, figures.amount))


class Sunburn(Effect, kind="sunburn"):
    label = Text("Sunlight Hypersensitivity")
    text = Text("In sunlight it takes 20 radiant damage each turn, and has disadvantage on attacks and checks.")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind != "save" and in_sunlight(fight, me):
            roll.disadvantage.append(self.kind)

    def turn_opens(self, fight: Fight, me: Creature) -> Flow[None]:
        if in_sunlight(fight, me):
            yield from take_damage(fight, me, _flat(self.kind, _SUNBURN), "radiant", cause=self.kind)


class Absorption(Trait, kind="absorption"):
    label = Text("Absorption")
    text = Text("Damage of one type heals it instead.")

    def incoming(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        if amount := blow.rolled_of(self.figures(me).damage_type) >> len(blow.halved_by):
            heal(fight, me, _flat(self.kind, amount))
        yield from ()


class Singed(Effect, kind="singed"):
    label = Text("Aversion of Fire")
    text = Text("After fire damage, disadvantage on attacks and checks through its next turn.")
    visible = True

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind != "save":
            roll.disadvantage.append(self.kind)


class AversionOfFire(Effect, kind="aversion-of-fire"):
    label, text = Singed.label, Singed.text

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        if blow.taken.get("fire") and me.life is Life.UP:
            add_effect(fight, me, Effect.of("singed", turns=1, edge="end", clock=me.id))
        yield from ()


class DamageTransfer(Effect, kind="damage-transfer"):
    label = Text("Damage Transfer")
    text = Text("Half of the damage that it takes goes to the creature that it holds.")

    def incoming(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        if blow.cause != self.kind and (held := fight.grappled_by(me)) and blow.damage_type not in me.immunities:
            half = _flat(self.kind, (blow.rolled >> len(blow.halved_by)) // 2)
            blow.halved_by.append(self.kind)
            yield from take_damage(fight, held[0], half, blow.damage_type, magical=blow.magical, cause=self.kind)


class Split(Effect, kind="split"):
    label = Text("Split")
    text = Text("As a reaction to slashing or lightning it becomes two, each a size smaller with half the hit points.")

    def incoming(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        cut = not {"slashing", "lightning"}.isdisjoint((blow.damage_type, *blow.damage.others))
        if cut and me.can_react and me.sheet.size >= Size.MEDIUM and me.hp >= _LEAST_HP_TO_SPLIT and not me.own_sheet:
            fight.tell("feature", me, feature=self.kind)
            me.reaction, me.hp = False, me.hp // 2
            me.sheet = sheet = replace(me.sheet, size=Size(me.sheet.size - 1), max_hp=me.hp)
            fight.changed(me)
            number, square = next_number(fight, sheet.kind), nearest_free(fight, me.square)
            twin = Creature(f"{sheet.kind}-{number}", me.name, me.team, sheet, square, me.hp, number)
            fight.enlist(twin, me)
            fight.tell("rises", twin)
        yield from ()
