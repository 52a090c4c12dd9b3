"""The traits of zombie, specter, wight, ghost and wraith."""

from tischrunde.core.decision import Flow
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import Effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.health import Blow, kill, take_damage
from tischrunde.fifth.lasting import add_effect
from tischrunde.fifth.rolls import Amount, Roll, save
from tischrunde.fifth.strikes import Strike
from tischrunde.fifth.terms import Cost, Life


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
            add_effect(fight, target, Effect.of("drained", value=taken))
            target.hp = min(target.hp, target.max_hp)
            if not target.max_hp:
                kill(fight, target)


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
        in_fog = any(me.square in cloud for cloud in (*fight.clouds, *fight.glooms))
        if (roll.kind == "attack" or roll.purpose == "perception") and fight.board.sunlit & fight.board.bit[me.square]:
            roll.disadvantage += [] if in_fog else [self.kind]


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


class Multiattack(Effect, kind="multiattack"):
    label = Text("Multiattack")
    text = Text(
        "Two attacks with the longsword or two with the longbow. Life Drain can replace one with the longsword."
    )

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        if not me.budget.attacks or action.cost(fight, me) is not Cost.ATTACK:
            return None
        pair = {me.budget.last_weapon, action.weapon if isinstance(action, Attack) else None}
        return None if pair in ({"longsword"}, {"longbow"}, {"longsword", "wight-life-drain"}) else self.text
