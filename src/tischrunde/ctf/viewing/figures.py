"""How a creature looks to others, and what its own side knows of it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any

from tischrunde.ctf.contest import Contest
from tischrunde.ctf.viewing.views import Figure, Insight
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.effects.own_effects import own_effects
from tischrunde.fifth.magic.casting import spells_of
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


_all_fields = attrgetter(*(field.name for field in fields(Insight)))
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
    insight = Insight(*_all_fields(LiveInsight(creature).catch_up()))
    insight.budget, insight.weapons, insight.pack = creature.budget.copy(), [*creature.weapons], {**creature.pack}
    insight.resources = dict(insight.resources)
    return insight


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


class LiveInsight(Insight):
    """For bots, which ask at every answer: it copies nothing, and `catch_up` renews only what may have changed."""

    __slots__ = ("_creature", "_version")

    def __init__(self, creature: Creature) -> None:
        self._creature, self._version, self.resources = creature, -1, _Resources(creature)

    def catch_up(self) -> Insight:
        me = self._creature
        if me.version != self._version:
            self._version, self.sheet, self.max_hp, self.ac = me.version, me.sheet, me.max_hp, me.ac
            self.speed, self.scores, self.flies, self.senses = me.speed, me.scores, me.flies, me.senses
            self.spells = spells_of(me) if me.grants else me.sheet.spells
            self.worn, self.defences = (me.shield, me.armor), (me.resistances, me.immunities, me.vulnerabilities)
        self.hp, self.temp_hp, self.life = me.hp, me.temp_hp, me.life
        self.budget, self.weapons, self.pack = me.budget, me.weapons, me.pack
        self.movement, self.free_hands, self.reaction = me.movement_left, me.free_hands, me.reaction
        self.clinging, self.concentration = me.clinging > 0, me.concentration
        self.death_saves = (me.death_successes, me.death_failures)
        self.effects = own_effects(me) if me.effects else ()
        return self


class LiveInsights(Mapping[str, Insight]):
    """Each is brought up to date when first asked for, since a bot seldom looks at more than one."""

    __slots__ = ("_members", "current")

    def __init__(self, members: Iterable[Creature]) -> None:
        self._members = {member.id: LiveInsight(member) for member in members}
        self.current: dict[str, Insight] = {}

    def __getitem__(self, creature: str) -> Insight:
        if creature not in self.current:
            self.current[creature] = self._members[creature].catch_up()
        return self.current[creature]

    def __contains__(self, creature: object) -> bool:
        return creature in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)
