"""The traits of the undead."""

from tischrunde.core.decision import Flow
from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.combat.damage import Blow, take_damage
from tischrunde.fifth.combat.rolls import Amount, Roll, save
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.traits.ailments import drain
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.patterns import Resolute
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.terms import Life


class UndeadFortitude(Effect, kind="undead-fortitude"):
    label = Text("Undead Fortitude")
    text = Text(
        "Stays at 1 hit point on a Constitution save against 5 plus the damage, unless it is radiant or critical."
    )

    def survives(self, fight: Fight, me: Creature, blow: Blow) -> Flow[bool]:
        if blow.critical or blow.taken.get("radiant"):
            return False
        return (yield from save(fight, me, "con", 5 + blow.amount, self.kind))


class LifeDrain(Effect, kind="life-drain"):
    label = Text("Life Drain")
    text = Text("Who is hit and fails a Constitution save loses as many maximum hit points, and dies at 0.")

    def landed(self, fight: Fight, me: Creature, strike: Strike, taken: int) -> Flow[None]:
        target, dc = strike.target, strike.weapon.drain_dc if strike.weapon else 0
        if not (target and dc and taken) or target.life is Life.OUT:
            return
        if not (yield from save(fight, target, "con", dc, self.kind)):
            drain(fight, target, taken)


class Drained(Effect, kind="drained"):
    label = Text("Drained")
    text = Text("Fewer maximum hit points until a long rest.")
    stacks = ends_with_long_rest = visible = True

    def shape(self, me: Creature) -> None:
        me.max_hp = max(me.max_hp - self.value, 0)


class SunlightSensitivity(Effect, kind="sunlight-sensitivity"):
    label = Text("Sunlight Sensitivity")
    text = Text("Disadvantage on attacks and Perception while in sunlight.")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if (roll.kind == "attack" or roll.purpose == "perception") and in_sunlight(fight, me):
            roll.disadvantage.append(self.kind)


class SunlightWeakness(Effect, kind="sunlight-weakness"):
    label = Text("Sunlight Weakness")
    text = Text("Disadvantage on attacks, checks and saves while in sunlight.")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if in_sunlight(fight, me):
            roll.disadvantage.append(self.kind)


def in_sunlight(fight: Fight, me: Creature) -> bool:
    in_fog = any(me.square in cloud for cloud in (*fight.clouds, *fight.glooms))
    return bool(fight.board.sunlit & fight.board.bit[me.square]) and not in_fog


class TurnResistance(Resolute, kind="turn-resistance"):
    label = Text("Turn Resistance")
    text = Text("Advantage on saves against being turned.")
    saves_against = ("turned",)


class TurningDefiance(TurnResistance, kind="turning-defiance"):
    label = Text("Turning Defiance")
    text = Text("It and the ghouls within {feet} have advantage on saves against being turned.", feet=Feet(30))

    def aura(self, fight: Fight, me: Creature, roller: Creature, roll: Roll) -> None:
        ghoul = "turned" in roll.against and roller.sheet.kind == "ghoul"
        if ghoul and me.life is Life.UP and me.feet_to(roller) <= 30:
            roll.advantage.append(self.kind)


class IncorporealMovement(Effect, kind="incorporeal-movement"):
    label = Text("Incorporeal Movement")
    text = Text(
        "Moves through creatures and walls, but not with a flag. Ending a turn in something solid does 1d10 damage."
    )

    def shape(self, me: Creature) -> None:
        me.abilities.add("incorporeal")

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        if not fight.board.terrain[me.square].walkable and not me.ethereal and me.life is Life.UP:
            yield from take_damage(fight, me, Amount().roll(fight, me, self.kind, Formula(1, 10)), "force")
