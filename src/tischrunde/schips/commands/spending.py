"""Using a Schip: payment, the two special dice, and then the effect."""

from collections import Counter
from dataclasses import field
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from tischrunde.core.decision import answer
from tischrunde.core.text import Text
from tischrunde.schips.commands.base import NOT_OPEN, HeroCommand
from tischrunde.schips.commands.restrictions import (
    aims,
    demon_warning,
    payment_refusal,
    sheddable,
    shedding,
    target_refusal,
    use_refusal,
)
from tischrunde.schips.effects.base import ELSEWHERE, Wish
from tischrunde.schips.effects.lasting import Bonus
from tischrunde.schips.effects.sharing_fate import Give
from tischrunde.schips.hero import BLESSING, Hero, Omen, Outcome, Request, Scope, Substitution
from tischrunde.schips.lore import Entity, Lore, Prose, Use
from tischrunde.schips.scene import Scene
from tischrunde.schips.state import State
from tischrunde.schips.terms import LENT, REGULAR

SYMBOL = 6
BLOCK_CHANCE = Fraction(5, 36)
MAX_REQUESTS = 20


def outcome_of(entity: Entity, entity_die: int, warding_die: int) -> Outcome:
    if entity_die == SYMBOL:
        return "refunded" if warding_die == SYMBOL or entity.refunds else "substitute"
    return "blocked" if warding_die == SYMBOL else "spent"


@answer("spend-schip")
class Spend(HeroCommand):
    use: str
    pay: Annotated[tuple[str, ...], Field(max_length=3)]
    """The main Schip comes first."""
    dice: Annotated[tuple[int, ...], Field(max_length=3)] = ()
    """Those to reroll, counted from 0."""
    target: str = ""
    shares: dict[str, int] = field(default_factory=dict)
    shed: dict[str, int] = field(default_factory=dict)
    note: Prose = ""

    def busy(self, hero: Hero) -> Text | None:
        return None

    def objection(self, state: State, hero: Hero) -> Text | None:
        lore = state.lore
        use = lore.uses.get(self.use)
        if use is None:
            return Text("This table knows no use “{word}”.", word=self.use[:60])
        return (
            use_refusal(state, lore, hero, use)
            or payment_refusal(lore, hero, use, self.pay)
            or self._misaimed(state, lore, hero, use)
        )

    def _misaimed(self, state: State, lore: Lore, hero: Hero, use: Use) -> Text | None:
        if (self.target, self.dice) not in aims(state, lore, hero, use):
            target = state.heroes.get(self.target) if use.effect.on == "other" else None
            return (target and target_refusal(state, lore, target, use)) or Text("Choose a possible target and dice.")
        for sharing, shares in ((use.effect.sharing(state, hero), self.shares), (shedding(lore, hero, use), self.shed)):
            if not (sharing.allows(shares) if sharing else not shares):
                return Text("Hand out at least one point, and no more than there are.")
        return None

    def warning(self, state: State) -> Text | None:
        return demon_warning(state.heroes[self.hero]) if self.pay and state.lore.is_demon(self.pay[0]) else None

    def carry_out(self, state: State, scene: Scene, hero: Hero) -> None:
        lore = state.lore
        use, entity = lore.uses[self.use], lore.entities.get(self.pay[0]) if self.pay else None
        scene.tell("used", hero, use=use.id, pay=[*self.pay[:1]], count=len(self.pay), secret={"pay": [*self.pay]})
        # Judged before the die falls: the lockout that this use brings does not bind its own substitute.
        usable = [kind for kind in hero.pool if lore.unusable(hero, kind) is None]
        hero.omen = self._roll_omen(scene, lore, hero, entity) if entity else None
        outcome = hero.omen.outcome if hero.omen else "spent"
        if outcome == "blocked":
            hero.blocked = _blocked_scope(state, use)
            return
        for kind in self.pay[outcome == "refunded" :]:
            if kind == LENT:
                hero.lent = 0
            else:
                hero.pool.remove(kind)
        options = [kind for kind in dict.fromkeys(hero.pool) if kind in usable and (kind,) != self.pay[:1]]
        if outcome == "substitute" and options:
            hero.substitution = Substitution(original=self.pay[0], options=options)
        self._take_effect(state, scene, hero, use, entity)

    def _roll_omen(self, scene: Scene, lore: Lore, hero: Hero, entity: Entity) -> Omen:
        own, warding = scene.roll(2, 6, lore.schip_name(self.pay[0]), entity=self.pay[0])
        omen = Omen(entity=self.pay[0], use=self.use, faces=(own, warding), outcome=outcome_of(entity, own, warding))
        scene.tell("omen", hero, omen=omen.model_dump(mode="json"), demon=entity.demon)
        if entity.demon:
            hero.penalty += 1
            hero.boons = [boon for boon in hero.boons if boon.source != BLESSING]
            scene.tell("locked-out", hero, penalty=hero.penalty)
        return omen

    def _take_effect(self, state: State, scene: Scene, hero: Hero, use: Use, entity: Entity | None) -> None:
        effect, wish = use.effect, Wish(use.id, self.dice, self.shares)
        if effect.scope == "roll" and hero.roll:
            hero.roll.uses += bool(self.pay)
            hero.roll.encore = hero.roll.encore if self.pay else None
        target = state.heroes.get(self.target or hero.id)
        npc = state.fight.fighter(self.target) if state.fight and target is None else None
        if target and isinstance(effect, Give) and state.lore.makel_refusal(target, effect.schip):
            effect = Give(schip=REGULAR)  # A refusal would tell the giver of the Makel.
        if target:
            effect.apply(scene, target, wish)
        elif npc:
            effect.apply_to_npc(npc)
        if entity and use.entity:
            self._shed(scene, hero, entity)
        if entity and entity.repeats_from and use.repeatable:
            [face] = scene.roll(1, 6, Text("Is the use repeated?"))
            scene.tell("repeat", hero, use=use.id, face=face, repeated=face >= entity.repeats_from)
            if face >= entity.repeats_from:
                effect.repeat(scene, hero, wish)
        if effect.narrated or use.text or target is None or self.shares.get(ELSEWHERE):
            request = Request(use=use.id, target=npc.name if npc else "", note=self.note)
            hero.requests = [*hero.requests, request][-MAX_REQUESTS:]
            scene.tell("request", hero, **request.model_dump(), elsewhere=self.shares.get(ELSEWHERE, 0))

    def _shed(self, scene: Scene, hero: Hero, entity: Entity) -> None:
        if lost := {key: levels for key, levels in self.shed.items() if levels} or sheddable(entity, hero):
            hero.conditions = dict(Counter(hero.conditions) - Counter(lost))
            scene.tell("shed", hero, levels=lost)


def _blocked_scope(state: State, use: Use) -> Scope:
    effect = use.effect
    tied_to_a_check = effect.scope != "action" and not (isinstance(effect, Bonus) and effect.for_the_round)
    return "round" if state.fight and not tied_to_a_check else effect.scope


@answer("substitute-schip")
class Substitute(HeroCommand):
    schip: str | None
    """The one to spend in the original's place; None spends the original."""

    bookkeeping = True

    def objection(self, state: State, hero: Hero) -> Text | None:
        if hero.substitution is None:
            return NOT_OPEN
        if self.schip is not None and self.schip not in hero.substitution.options:
            return Text("This Schip cannot stand in.")
        return state.lore.makel_refusal(hero, self.schip) if self.schip else None

    def carry_out(self, state: State, scene: Scene, hero: Hero) -> None:
        assert hero.substitution is not None
        original, hero.substitution = hero.substitution.original, None
        if self.schip:
            hero.exchange(self.schip, original)
        scene.tell("substituted", hero, original=original, swapped=bool(self.schip), secret={"schip": self.schip})


@answer("end-situation")
class EndSituation(HeroCommand):
    master_only = bookkeeping = True

    def carry_out(self, state: State, scene: Scene, hero: Hero) -> None:
        hero.end_situation()
        scene.tell("situation-ended", hero)


@answer("acknowledge")
class Acknowledge(HeroCommand):
    """The game master has narrated the hero's oldest request."""

    master_only = bookkeeping = True

    def objection(self, state: State, hero: Hero) -> Text | None:
        return None if hero.requests else NOT_OPEN

    def carry_out(self, state: State, scene: Scene, hero: Hero) -> None:
        del hero.requests[0]
