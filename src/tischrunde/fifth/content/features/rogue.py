"""The rogue's features."""

from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import Effect
from tischrunde.fifth.features import NO_BEARING
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.rolls import Amount
from tischrunde.fifth.strikes import Strike


class Expertise(Effect, kind="expertise"):
    label = Text("Expertise")
    text = Text("Twice the proficiency bonus on two skills or tools.")


class ThievesCant(Effect, kind="thieves-cant"):
    label = Text("Thieves’ Cant")
    idle = NO_BEARING


class SneakAttack(Effect, kind="sneak-attack"):
    label = Text("Sneak Attack")
    text = Text(
        "Once a turn, extra damage with a finesse or ranged weapon, given advantage or another foe by the target."
    )

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        weapon, target, roll = strike.weapon, strike.target, strike.roll
        if not weapon or not target or me.last_used.get(self.kind) == fight.state.turn:
            return
        if weapon.reach and "finesse" not in weapon.properties:
            return
        beset = any(
            other is not me and other.side != target.side and other.able and fight.within(other, target, 5)
            for other in fight.creatures.values()
        )
        # Advantage and disadvantage cancel, and then count as neither.
        edge = bool(roll.advantage) - bool(roll.disadvantage)
        if edge > 0 or (beset and edge == 0):
            me.last_used[self.kind] = fight.state.turn
            damage.roll(fight, me, self.kind, Formula((me.sheet.level + 1) // 2, 6), 1 + strike.critical)
