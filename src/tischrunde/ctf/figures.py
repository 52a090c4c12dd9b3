"""How a creature looks to others, and what its own side knows of it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

from tischrunde.ctf.contest import Contest
from tischrunde.ctf.views import Figure, Insight
from tischrunde.fifth.casting import spells_of
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import KINDS
from tischrunde.fifth.own_effects import OwnEffect, own_effects
from tischrunde.fifth.terms import GAME_MASTER


def figures_of(contest: Contest, perceived: Iterable[str], viewer: str) -> dict[str, Figure]:
    """Most creatures look as they did an answer ago, so their figures are kept."""
    creatures, kept, figures = contest.creatures, contest.figures.setdefault(viewer, {}), {}
    for known in perceived:
        creature = creatures[known]
        if known in kept:
            looks, hp, weapons, figures[known] = kept[known]
            if creature.looks == looks and creature.hp == hp and creature.weapons == weapons:
                continue
        figure = figures[known] = _figure(contest, creature, viewer)
        kept[known] = (creature.looks, creature.hp, creature.weapons.copy(), figure)
    return figures


def _figure(contest: Contest, creature: Creature, viewer: str) -> Figure:
    conditions = _known_conditions(contest, creature, viewer) if creature.effects else []
    gear = list(creature.weapons)
    if creature.attuned:
        gear += filter(creature.pack.__contains__, creature.attuned)
    if creature.shield:
        gear.append(creature.shield)
    if creature.armor:
        gear.append(creature.armor)
    return Figure(
        creature.id,
        creature.side,
        creature.sheet.kind,
        creature.is_pc,
        creature.square,
        creature.altitude,
        creature.height,
        creature.size,
        creature.health,
        conditions,
        gear,
        creature.span,
        creature.squares,
        creature.sheet.title,
    )


@cache
def _visible_kinds(count: int) -> frozenset[str]:
    """Worked out again whenever the `count` of kinds has grown, as a plug-in can add some."""
    return frozenset(kind for kind, effect in KINDS.items() if effect.visible)


def _known_conditions(contest: Contest, creature: Creature, viewer: str) -> list[str]:
    """What shows on a creature, and what the viewer's side bears or has caused. The game master knows all."""
    known = creature.conditions & _visible_kinds(len(KINDS))
    for effect in creature.effects:
        if not (effect.area or effect.quiet) and viewer in (
            GAME_MASTER,
            creature.side,
            effect.source and contest.creatures[effect.source].side,
        ):
            known.add(effect.kind)
    return sorted(known)


_changeable = attrgetter(
    "version", "hp", "temp_hp", "life", "death_successes", "death_failures", "reaction", "clinging", "concentration"
)


def insight_of(contest: Contest, creature: Creature) -> Insight:
    """Most creatures are as they were an answer ago."""
    hands = (*creature.weapons, None, *creature.burdens)
    marks = (
        _changeable(creature),
        hands,
        (*creature.pack.items(),),
        (*creature.spent.items(),),
        creature.budget.values(),
        own_effects(creature),
    )
    kept = contest.insights.get(creature.id)
    if kept is None or kept[0] != marks:
        kept = contest.insights[creature.id] = (marks, _insight(creature))
    return kept[1]


def _insight(creature: Creature) -> Insight:
    """Scores, senses and defences need no copy: a refresh replaces them."""
    spent = creature.spent
    return Insight(
        creature.sheet,
        creature.hp,
        creature.max_hp,
        creature.temp_hp,
        creature.ac,
        creature.speed,
        creature.scores,
        creature.life,
        (creature.death_successes, creature.death_failures),
        creature.budget.copy(),
        creature.movement_left,
        creature.reaction,
        creature.free_hands,
        creature.flies,
        creature.clinging > 0,
        creature.weapons.copy(),
        creature.pack.copy(),
        {name: (most - spent.get(name, 0), most) for name, most in creature.resources.items()},
        creature.concentration,
        spells_of(creature) if creature.grants else creature.sheet.spells,
        (creature.shield, creature.armor),
        creature.senses,
        (creature.resistances, creature.immunities, creature.vulnerabilities),
        own_effects(creature),
    )


class _Resources(Mapping[str, tuple[int, int]]):
    def __init__(self, creature: Creature) -> None:
        self._creature = creature

    def __getitem__(self, name: str) -> tuple[int, int]:
        most = self._creature.resources[name]
        return most - self._creature.spent.get(name, 0), most

    def __contains__(self, name: object) -> bool:
        return name in self._creature.resources

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self._creature.resources else default

    def __iter__(self) -> Iterator[str]:
        return iter(self._creature.resources)

    def __len__(self) -> int:
        return len(self._creature.resources)


def _read(*names: str) -> Any:
    return property(attrgetter(*(f"_creature.{name}" for name in names)))


class LiveInsight(Insight):
    """Reads the creature at each use and copies nothing, since a bot looks at a few of its figures only."""

    __slots__ = ("_creature",)

    sheet, hp, max_hp, temp_hp, ac = map(_read, ("sheet", "hp", "max_hp", "temp_hp", "ac"))
    speed, scores, life, budget, movement = map(_read, ("speed", "scores", "life", "budget", "movement_left"))
    reaction, free_hands, flies, weapons, pack = map(_read, ("reaction", "free_hands", "flies", "weapons", "pack"))
    concentration, senses = map(_read, ("concentration", "senses"))
    death_saves = _read("death_successes", "death_failures")
    worn = _read("shield", "armor")
    defences = _read("resistances", "immunities", "vulnerabilities")

    def __init__(self, creature: Creature) -> None:
        self._creature, self.resources = creature, _Resources(creature)

    @property
    def clinging(self) -> bool:  # type: ignore[override]
        return self._creature.clinging > 0

    @property
    def spells(self) -> Sequence[str]:  # type: ignore[override]
        return spells_of(self._creature) if self._creature.grants else self._creature.sheet.spells

    @property
    def effects(self) -> tuple[OwnEffect, ...]:  # type: ignore[override]
        return own_effects(self._creature)
