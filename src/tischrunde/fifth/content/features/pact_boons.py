"""The warlock's Pacts of the Blade and of the Chain, with the invocations that need them."""

from collections.abc import Iterable
from dataclasses import replace

from tischrunde.core.decision import Aim, Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, AtCreature, Preview, no_free_hand
from tischrunde.fifth.actions.attack import Attack, AttackSquare
from tischrunde.fifth.bestiary.monsters import MONSTERS
from tischrunde.fifth.bestiary.summoning import summon
from tischrunde.fifth.combat.means import weapons_of
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.features import Feature, FeatureUse
from tischrunde.fifth.effects.lasting import add_effect, end_all
from tischrunde.fifth.equipment.items import CARRIED_WEAPONS
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.terms import Cost, Life
from tischrunde.grid.squares import feet_between

BLADE = "pact-of-the-blade"
USUAL_FORMS = ("rapier", "longsword", "greatsword", "glaive", "warhammer", "whip")
"""Offered beside the form on the sheet. Any other melee weapon is accepted too."""
FAMILIARS = ("imp", "quasit", "pseudodragon", "sprite")


def _form_of(me: Creature) -> str | None:
    shaped = me.effect("pact-weapon")
    return shaped.subject if shaped else next(iter(me.sheet.choices.get(BLADE, ())), None)


def _is_pact_weapon(me: Creature, weapon: Weapon) -> bool:
    return BLADE in me.conditions and weapon.model == _form_of(me)


class PactOfTheBlade(Feature, kind=BLADE):
    label = Text("Pact of the Blade")
    text = Text(
        "With an action, a melee weapon of your choice appears in your hand. A weapon of that form is your pact "
        "weapon: it counts as magical, and you are proficient with it."
    )

    def wielding(self, me: Creature, weapon: Weapon) -> Weapon:
        # Every warlock is trained in simple weapons.
        return replace(weapon, magical=True, category="simple") if _is_pact_weapon(me, weapon) else weapon


class PactWeapon(Effect, kind="pact-weapon"):
    """`subject` is its form."""

    label = PactOfTheBlade.label
    quiet = True


@answer("pact-weapon")
class CreatePactWeapon(FeatureUse, of=BLADE):
    form: str = ""

    label = Text("Create the pact weapon")

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        forms = dict.fromkeys((*me.sheet.choices.get(BLADE, ()), *USUAL_FORMS))
        return [cls(form) for form in forms if form in CARRIED_WEAPONS and form not in me.weapons]

    def variant(self, fight: Fight, me: Creature) -> Text:
        return CARRIED_WEAPONS[self.form].label

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        weapon = CARRIED_WEAPONS.get(self.form)
        if weapon is None or not weapon.reach or weapon.rarity:
            return Text("That is not one of the choices.")
        has_hand = me.free_hands or _form_of(me) in me.weapons
        return super().unavailable(fight, me) or (None if has_hand else no_free_hand(me))

    def apply(self, fight: Fight, me: Creature) -> None:
        _dismiss_pact_weapon(fight, me)
        me.weapons.append(self.form)
        add_effect(fight, me, Effect.of("pact-weapon", subject=self.form))
        self.use(fight, me)


def _dismiss_pact_weapon(fight: Fight, me: Creature) -> None:
    form = _form_of(me)
    lying = [dropped for dropped in fight.state.dropped if dropped.item == form]
    if form in me.weapons:
        me.weapons.remove(form)
    elif form in me.pack:
        me.lose(form)
    elif lying:
        fight.state.dropped.remove(min(lying, key=lambda dropped: feet_between(dropped.square, me.square)))
    end_all(fight, me, "pact-weapon")


class ThirstingBlade(Effect, kind="thirsting-blade"):
    label = Text("Thirsting Blade")
    text = Text("Your Attack action has two attacks, if both are made with the pact weapon.")

    def shape(self, me: Creature) -> None:
        me.attacks = max(me.attacks, 2)

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        if me.sheet.attacks > 1 or not me.budget.attacks or action.cost(fight, me) is not Cost.ATTACK:
            return None
        if isinstance(action, Attack | AttackSquare) and me.budget.swings:
            both = (me.budget.swings[-1], action.weapon)
            if all(_is_pact_weapon(me, me.weapon(weapon)) for weapon in both):
                return None
        return self.text


class Lifedrinker(Effect, kind="lifedrinker"):
    label = Text("Lifedrinker")
    text = Text("Hits with your pact weapon add your Charisma modifier as necrotic damage.")

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        if strike.target and strike.weapon and _is_pact_weapon(me, strike.weapon):
            damage.of("necrotic").add(self.kind, max(me.modifier("cha"), 1))


class PactOfTheChain(Feature, kind="pact-of-the-chain"):
    """The ritual was held before the match, and is held again in a long rest."""

    label = Text("Pact of the Chain")
    text = Text(
        "Once between long rests, call your familiar with an action. It has its own turns, but attacks only with its "
        "reaction, in place of an attack of yours."
    )
    missing = Text("The familiar does not deliver your touch spells.")

    def uses(self, me: Creature) -> int:
        return 1


class Familiar(Effect, kind="familiar"):
    label = Text("Familiar")
    text = Text("Attacks only when its warlock gives up an attack for it.")

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        attacks = action.cost(fight, me) is Cost.ATTACK or (action.group == "objective" and any(action.harms()))
        return self.text if attacks else None


def _familiar_of(fight: Fight, me: Creature) -> Creature | None:
    living = (one for one in fight.creatures.values() if "familiar" in one.conditions and one.life is Life.UP)
    return next((one for one in living if (bond := one.effect("familiar")) and bond.source == me.id), None)


@answer("call-familiar")
class CallFamiliar(FeatureUse, of="pact-of-the-chain"):
    form: str = FAMILIARS[0]

    label = Text("Call the familiar")

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return () if _familiar_of(fight, me) else [cls(form) for form in FAMILIARS]

    def variant(self, fight: Fight, me: Creature) -> Text:
        return MONSTERS[self.form].label

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if self.form not in FAMILIARS or _familiar_of(fight, me):
            return Text("That is not one of the choices.")
        return super().unavailable(fight, me)

    def apply(self, fight: Fight, me: Creature) -> None:
        self.use(fight, me)
        add_effect(fight, summon(fight, self.form, me.side, me.square, me), Effect.of("familiar", source=me.id))


@answer("familiar-attack")
class FamiliarAttack(FeatureUse, AtCreature, of="pact-of-the-chain"):
    label = Text("Let the familiar attack")
    hint = Text("Takes one attack of yours, and the familiar’s reaction.")
    price = Cost.ATTACK
    hostile = True

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return (cls(),) if _familiar_of(fight, me) else ()

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        familiar = _familiar_of(fight, me)
        ready = familiar and familiar.can_react and familiar.side == me.side
        return None if ready else Text("Your familiar has no reaction left.")

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[str]:
        return Action.choices(self, fight, me, aim)

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        familiar, attack = self._attack(fight, me)
        return attack.misaimed(fight, familiar)

    def preview(self, fight: Fight, me: Creature) -> Preview:
        familiar, attack = self._attack(fight, me)
        return attack.preview(fight, familiar)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        familiar, attack = self._attack(fight, me)
        familiar.reaction = False
        yield from attack.make(fight, familiar, self.feature)

    def _attack(self, fight: Fight, me: Creature) -> tuple[Creature, Attack]:
        """With the first of its weapons that reaches the target."""
        familiar = _familiar_of(fight, me)
        assert familiar is not None
        attacks = [Attack(self.target, weapon) for weapon in weapons_of(familiar)]
        usable = [attack for attack in attacks if attack.unavailable(fight, familiar) is None]
        return familiar, next((attack for attack in usable if attack.misaimed(fight, familiar) is None), usable[0])


class VoiceOfTheChainMaster(Effect, kind="voice-of-the-chain-master"):
    label = Text("Voice of the Chain Master")
    idle = Text("Has no bearing on a match: a team shares all that its members perceive.")
