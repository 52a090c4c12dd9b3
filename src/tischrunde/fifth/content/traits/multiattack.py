"""Which attacks a monster can combine in one action."""

from collections import Counter
from dataclasses import replace

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.attack import Attack, AttackSquare
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.traits.powers import Trait, UsePower
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Deed, Effect
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.names import name_of
from tischrunde.fifth.terms import Cost


class Multiattack(Effect, kind="multiattack"):
    label = Text("Multiattack")
    text = Text("Makes several attacks with one action, in the combinations of its stat block.")

    def wielding(self, me: Creature, weapon: Weapon) -> Weapon:
        if "loading" in weapon.properties and any(weapon.id in routine for routine in me.sheet.routines):
            return replace(weapon, properties=tuple(word for word in weapon.properties if word != "loading"))
        return weapon

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        routines, budget = me.sheet.routines, me.budget
        if not (budget.attacks and routines) or action.cost(fight, me) is not Cost.ATTACK:
            return None
        # A grapple or a shove is in no routine, and leaves no swing.
        count = max(me.attacks - budget.attacks, 1)
        swings = Counter((*budget.swings[-count:], _swing_of(action)))
        if swings.total() > count and any(swings <= Counter(routine) for routine in routines):
            return None
        ways = [Text("({attacks})", attacks=[name_of(swing) for swing in routine]) for routine in routines]
        return Text("That fits none of its Multiattacks: {ways}.", ways=ways)


def _swing_of(action: Action) -> str:
    if isinstance(action, Attack | AttackSquare):
        return action.weapon
    return action.power if isinstance(action, UsePower) else ""


class FollowThrough(Trait, kind="follow-through"):
    label = Text("Follow-through")
    text = Text("The second attack of its Multiattack needs a hit with the first, on the same target.")

    def landed(self, fight: Fight, me: Creature, strike: Strike, taken: int) -> Flow[None]:
        if strike.target and strike.weapon and strike.weapon.id == self.figures(me).weapon:
            me.budget.marks += (f"{self.kind}/{strike.target.id}",)
        yield from ()

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        second = me.budget.attacks and action.cost(fight, me) is Cost.ATTACK
        hit = isinstance(action, Attack) and f"{self.kind}/{action.target}" in me.budget.marks
        return self.text if second and not hit else None


class Flailing(Effect, kind="flailing"):
    label = Text("Flailing")
    text = Text("A d4 says how many attacks its Multiattack has.")

    def did(self, fight: Fight, me: Creature, deed: Deed) -> None:
        if deed == "attack" and me.budget.attacks == me.attacks - 1 > 0 and self.kind not in me.budget.marks:
            me.budget.marks += (self.kind,)
            me.budget.attacks = fight.roll(me, me.attacks, self.kind) - 1
