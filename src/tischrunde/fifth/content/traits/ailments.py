"""What the riders and powers of monsters leave on their victims."""

from typing import ClassVar

from tischrunde.core.decision import Flow
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.plights import Plight
from tischrunde.fifth.bestiary.rider import Rider
from tischrunde.fifth.combat.damage import Blow, reduce_to_zero
from tischrunde.fifth.combat.health import heal, kill
from tischrunde.fifth.combat.rolls import Amount, Roll, check
from tischrunde.fifth.content.traits.afflicting import Aftermath, Ailment, Knockout, pull
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import MULTIPLIES, OVERRULES, Effect
from tischrunde.fifth.effects.lasting import add_effect, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.senses import sees
from tischrunde.fifth.terms import Cost, Life

_SAVES_AGAIN = Text("Saves again at the end of each turn.")
_PULL_FEET = 20


class Envenomed(Ailment, kind="envenomed"):
    label = Text("Venom")
    text = Text("Poisoned, with a new save at the end of each turn.")
    conditions = ("poisoned",)
    wears_off = True


class Festering(Envenomed, kind="festering"):
    label = Text("Festering venom")
    text = Text("Poisoned and unable to regain hit points, with a new save at the end of each turn.")

    def shape(self, me: Creature) -> None:
        me.abilities.add("no-healing")


class Paralysis(Ailment, kind="paralysis"):
    label = Text("Paralysis")
    text = _SAVES_AGAIN
    conditions: ClassVar[tuple[str, ...]] = ("paralyzed",)
    wears_off = True


class ParalysingVenom(Paralysis, kind="paralysing-venom"):
    label = Text("Paralysing venom")
    conditions = ("poisoned", "paralyzed")


class Numbed(Knockout, kind="numbed"):
    label = Text("Numbing venom")
    text = Text("Whom it brings to 0 hit points is stable, but poisoned and paralysed for an hour.")
    conditions = ("poisoned", "paralyzed")


class Drugged(Plight, kind="drugged"):
    label = Text("Drugged")
    text = Text("Unconscious until damaged or shaken awake.")
    remedy = Text("Shake awake")
    conditions = ("unconscious",)

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        end_effect(fight, me, self)
        yield from ()


class Fevered(Ailment, kind="fevered"):
    label = Text("Fever")
    text = Text("Poisoned until the disease is cured.")
    conditions = ("poisoned",)
    repelled_by = ("disease",)


class Sickly(Ailment, kind="sickly"):
    label = Text("Wasting disease")
    text = Text("Regains no hit points by resting until the disease is cured.")
    repelled_by = ("disease",)

    def shape(self, me: Creature) -> None:
        me.abilities.add(self.kind)

    def healed(self, me: Creature, amount: Amount) -> None:
        if amount.parts and amount.parts[0][0] in ("hit-die", "song-of-rest", "second-wind"):
            amount.parts.clear()


class MummyRot(Ailment, kind="mummy-rot"):
    label = Text("Mummy rot")
    text = Text("Cannot regain hit points.")

    def shape(self, me: Creature) -> None:
        me.abilities.add("no-healing")


class Intoxicated(Ailment, kind="intoxicated"):
    label = Text("Intoxicated")
    text = Text("Disadvantage on ability checks and Wisdom saves.")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "check" or (roll.kind == "save" and roll.ability == "wis"):
            roll.disadvantage.append(self.kind)


class Terrified(Ailment, kind="terrified"):
    label = Text("Terror")
    text = Text("Frightened, with a new save at the end of each turn.")
    conditions = ("frightened",)
    wears_off = True


class Haunted(Terrified, kind="haunted"):
    label = Text("Dread")
    text = Text("Frightened, with a new save at the end of each turn. It has disadvantage while the cause is in sight.")

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        cause = fight.creatures[self.source or ""]
        return self.shake_off(fight, me, self.kind if cause.life is Life.UP and sees(fight, me, cause) else None)


class DazedBlind(Ailment, kind="dazed-blind"):
    label = Text("Stinging eyes")
    text = Text("Blinded, with a new save at the end of each turn.")
    conditions = ("blinded",)
    wears_off = True


class Weakened(Ailment, kind="weakened"):
    label = Text("Weakened")
    text = Text("Disadvantage on all rolls with Strength, with a new save at the end of each turn.")
    wears_off = True

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.ability == "str":
            roll.disadvantage.append(self.kind)


class Nauseated(Ailment, kind="nauseated"):
    label = Text("Nauseated")
    text = Text("Poisoned. Takes no reactions, and either an action or a bonus action.")
    conditions: ClassVar[tuple[str, ...]] = ("poisoned",)

    def shape(self, me: Creature) -> None:
        me.abilities.add("no-reactions")

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        budget = me.budget
        purse = budget.purse(action.cost(fight, me))
        second = (purse is Cost.BONUS and budget.acted) or (purse is Cost.ACTION and not budget.bonus)
        return Text("An action or a bonus action, but not both.") if second else None


class Sluggish(Nauseated, kind="sluggish"):
    label = Text("Sluggish")
    text = Text("Half speed, one attack, no reactions, and either an action or a bonus action. Saves again each turn.")
    conditions = ()
    wears_off = True
    stacks = False
    order = MULTIPLIES

    def shape(self, me: Creature) -> None:
        super().shape(me)
        me.speed, me.attacks = me.speed // 2, 1


class Mired(Ailment, kind="mired"):
    label = Text("Mired")
    text = Text("Cannot move.")
    order = OVERRULES

    def shape(self, me: Creature) -> None:
        me.speed = 0


class TurningToStone(Ailment, kind="turning-to-stone"):
    label = Text("Turning to stone")
    text = Text("Restrained. At the end of its next turn it saves again, or is petrified.")
    conditions = ("restrained",)
    repelled_by = ("petrified",)

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        yield from self.shake_off(fight, me)
        if self in me.effects:
            end_effect(fight, me, self)
            add_effect(fight, me, Effect.of("petrified", source=self.source))


class Aflame(Ailment, Plight, kind="aflame"):
    label = Text("On fire")
    text = Text("Takes fire damage each turn until an action puts out the flames.")
    remedy = Text("Put out the flames")
    stacks = False

    def turn_opens(self, fight: Fight, me: Creature) -> Flow[None]:
        yield from ()

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        return self.torment(fight, me)


class Sapped(Ailment, kind="sapped"):
    """`value` is the Strength lost."""

    label = Text("Sapped")
    text = Text("Has lost Strength until a short rest, and dies with none left.")
    ends_with_long_rest = True

    @classmethod
    def inflict(cls, fight: Fight, me: Creature, victim: Creature, rider: Rider, cause: str, dealt: int) -> Flow[None]:
        lost = Amount().roll(fight, me, cause, Formula(1, 4)).total
        add_effect(fight, victim, Effect.of(rider.effect, source=me.id, value=lost))
        if not victim.scores["str"]:
            kill(fight, victim)
        yield from ()

    def shape(self, me: Creature) -> None:
        me.scores["str"] = max(me.scores["str"] - self.value, 0)

    def rested(self, fight: Fight, me: Creature) -> None:
        end_effect(fight, me, self)


class LifeDrawn(Aftermath, kind="life-drawn"):
    label = Text("Life drawn")
    text = Text("The hit point maximum drops by as much as the damage.")

    @classmethod
    def inflict(cls, fight: Fight, me: Creature, victim: Creature, rider: Rider, cause: str, dealt: int) -> Flow[None]:
        drain(fight, victim, dealt)
        yield from ()


class Withered(Ailment, kind="withered"):
    """Like `LifeDrawn`, but only after a failed save."""

    label, text = LifeDrawn.label, LifeDrawn.text

    @classmethod
    def inflict(cls, fight: Fight, me: Creature, victim: Creature, rider: Rider, cause: str, dealt: int) -> Flow[None]:
        return LifeDrawn.inflict(fight, me, victim, rider, cause, dealt)


class BloodDrawn(Aftermath, kind="blood-drawn"):
    label = Text("Blood drawn")
    text = Text("The hit point maximum drops by as much as the damage, which heals the drinker.")

    @classmethod
    def inflict(cls, fight: Fight, me: Creature, victim: Creature, rider: Rider, cause: str, dealt: int) -> Flow[None]:
        drain(fight, victim, dealt)
        if dealt:
            heal(fight, me, Amount([(cause, dealt, 0, ())]))
        yield from ()


def drain(fight: Fight, victim: Creature, amount: int) -> None:
    if amount:
        add_effect(fight, victim, Effect.of("drained", value=amount))
        victim.hp = min(victim.hp, victim.max_hp)
        if not victim.max_hp:
            kill(fight, victim)


class StruckDown(Ailment, kind="struck-down"):
    label = Text("Struck down")
    text = Text("Drops to 0 hit points.")

    @classmethod
    def inflict(cls, fight: Fight, me: Creature, victim: Creature, rider: Rider, cause: str, dealt: int) -> Flow[None]:
        return reduce_to_zero(fight, victim, cause)


class Harpooned(Ailment, kind="harpooned"):
    label = Text("Harpooned")
    text = Text("Is pulled in unless it wins a contest of Strength.")

    @classmethod
    def inflict(cls, fight: Fight, me: Creature, victim: Creature, rider: Rider, cause: str, dealt: int) -> Flow[None]:
        far = me.feet_to(victim) > me.weapon(cause).reach
        if far and (yield from check(fight, me, "str")) > (yield from check(fight, victim, "str")):
            yield from pull(fight, me, victim, _PULL_FEET)
