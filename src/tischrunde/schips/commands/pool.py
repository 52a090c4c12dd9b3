"""How Schips come into a pool, and change their kind there."""

from dataclasses import field
from typing import Annotated, Literal

from pydantic import Field

from tischrunde.core.decision import answer
from tischrunde.core.text import Text
from tischrunde.schips.commands.base import NOT_OPEN, Command, HeroCommand, chosen, nobody
from tischrunde.schips.effects.sharing_fate import generate
from tischrunde.schips.hero import Hero, Temptation
from tischrunde.schips.lore import Prose
from tischrunde.schips.scene import Scene
from tischrunde.schips.state import MAX_BAG, State
from tischrunde.schips.terms import REGULAR


def _needs_regular(hero: Hero) -> Text | None:
    return None if REGULAR in hero.pool else Text("{name} holds no regular Schip.", name=hero.name)


def _lift(scene: Scene, hero: Hero) -> None:
    if hero.locked_out:
        hero.penalty = 0
        scene.tell("lifted", hero)


@answer("tempt")
class Tempt(HeroCommand):
    entity: str | None
    """None withdraws the offer."""
    words: Prose = ""

    master_only = True

    def busy(self, hero: Hero) -> Text | None:
        return Text("{name} is dead.", name=hero.name) if hero.dead and self.entity else None

    def objection(self, state: State, hero: Hero) -> Text | None:
        if self.entity is None:
            return None if hero.temptation else NOT_OPEN
        return state.lore.unknown_demon(self.entity) or _needs_regular(hero)

    def carry_out(self, state: State, scene: Scene, hero: Hero) -> None:
        hero.temptation = Temptation(entity=self.entity, words=self.words) if self.entity else None
        scene.whisper("tempted", hero, entity=self.entity, words=self.words)


@answer("answer-temptation")
class AnswerTemptation(HeroCommand):
    accept: bool

    def objection(self, state: State, hero: Hero) -> Text | None:
        if hero.temptation is None:
            return NOT_OPEN
        return _needs_regular(hero) if self.accept else None

    def carry_out(self, state: State, scene: Scene, hero: Hero) -> None:
        assert hero.temptation is not None
        entity, hero.temptation = hero.temptation.entity, None
        if self.accept:
            hero.exchange(REGULAR, entity)
        scene.whisper("temptation-answered", hero, entity=entity, accepted=self.accept)


@answer("convert-schip")
class Convert(HeroCommand):
    """A regular Schip becomes one of the pact's patron."""

    def objection(self, state: State, hero: Hero) -> Text | None:
        return _needs_regular(hero) if hero.sheet.patron else Text("{name} has no demon pact.", name=hero.name)

    def carry_out(self, state: State, scene: Scene, hero: Hero) -> None:
        assert hero.sheet.patron is not None
        hero.exchange(REGULAR, hero.sheet.patron)
        scene.whisper("converted", hero, entity=hero.sheet.patron)


@answer("regain-schips")
class Regain(Command):
    heroes: tuple[str, ...] | None = None
    count: Annotated[int, Field(ge=1, le=9)] | None = 1
    """None fills the pool."""
    schip: str = REGULAR
    generated: bool = False
    """By an ability, which is no regular regeneration."""

    def refusal(self, state: State) -> Text | None:
        lore = state.lore
        for hero in chosen(state, self.heroes):
            if refusal := lore.makel_refusal(hero, self.schip):
                return Text("{name}: {value}", name=hero.name, value=refusal)
        return lore.unknown_schip([self.schip]) or nobody(state, self.heroes)

    def perform(self, state: State, scene: Scene) -> None:
        for hero in chosen(state, self.heroes):
            count = min(self.count or hero.room, hero.room)
            if self.generated:
                generate(scene, hero, self.schip, count)
            else:
                hero.pool += [self.schip] * count
                scene.tell("regained", hero, count=count, secret={"schip": self.schip})
                _lift(scene, hero)
            hero.end_deal_if_full()


@answer("begin-adventure")
class BeginAdventure(Command):
    """All Schips regenerate regularly. Unless they are `regular`, each hero's mix is made anew."""

    deal: Literal["regular", "choose", "draw", "pick"] = "regular"
    bag: dict[str, Annotated[int, Field(ge=0, le=MAX_BAG)]] = field(default_factory=dict)

    def refusal(self, state: State) -> Text | None:
        if self.deal in ("draw", "pick") and not 0 < sum(self.bag.values()) <= MAX_BAG:
            return Text("Put 1 to {most} Schips into the pool.", most=MAX_BAG)
        return state.lore.unknown_schip(list(self.bag)) or nobody(state, None)

    def perform(self, state: State, scene: Scene) -> None:
        dealt = self.bag if self.deal in ("draw", "pick") else {}
        state.bag = [kind for kind, count in dealt.items() for _ in range(count)]
        scene.tell("adventure", deal=self.deal, size=len(state.bag))
        for hero in state.living():
            hero.end_situation()
            hero.prophesied, hero.chosen_talents, hero.substitution = False, [], None
            if self.deal == "regular":
                hero.pool += [REGULAR] * hero.room
            else:
                hero.pool, hero.deal = [], self.deal
            hero.end_deal_if_full()
            _lift(scene, hero)


@answer("choose-mix")
class ChooseMix(HeroCommand):
    schips: Annotated[tuple[str, ...], Field(max_length=9)]

    def objection(self, state: State, hero: Hero) -> Text | None:
        if hero.deal != "choose":
            return NOT_OPEN
        if len(self.schips) != hero.room:
            return Text("Choose exactly this many Schips: {count}.", count=hero.room)
        lore = state.lore
        refusals = (lore.makel_refusal(hero, kind) for kind in self.schips)
        return lore.unknown_schip(list(self.schips)) or next(filter(None, refusals), None)

    def carry_out(self, state: State, scene: Scene, hero: Hero) -> None:
        hero.pool, hero.deal = [*hero.pool, *self.schips], None
        scene.tell("dealt", hero, count=len(self.schips), secret={"schips": [*self.schips]})


def drawable(state: State, hero: Hero) -> list[str]:
    """Once the bag has nothing more for this hero, the rest is regular."""
    lore = state.lore
    return [kind for kind in state.bag if lore.makel_refusal(hero, kind) is None] or [REGULAR]


@answer("draw-schip")
class Draw(HeroCommand):
    schip: str | None = None
    """The one picked; None for a blind draw."""

    def objection(self, state: State, hero: Hero) -> Text | None:
        if hero.deal != ("pick" if self.schip else "draw"):
            return NOT_OPEN
        if self.schip and self.schip not in drawable(state, hero):
            return state.lore.makel_refusal(hero, self.schip) or Text("The pool holds no such Schip.")
        return None

    def carry_out(self, state: State, scene: Scene, hero: Hero) -> None:
        kind = self.schip or scene.draw(drawable(state, hero))
        if kind in state.bag:
            state.bag.remove(kind)
        hero.pool += [kind] * min(hero.room, 1)
        hero.end_deal_if_full()
        scene.tell("dealt", hero, count=1, secret={"schips": [kind]})
