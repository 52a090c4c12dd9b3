"""What a side knows, built from an allow-list. Seats and bots get nothing else."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from operator import attrgetter

from tischrunde.ctf.contest import Contest
from tischrunde.ctf.state import Intel, Result
from tischrunde.fifth.budget import Budget
from tischrunde.fifth.casting import spells_of
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import KINDS, Effect
from tischrunde.fifth.senses import known_zones
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.state import Knowledge, PortalLook
from tischrunde.fifth.terms import GAME_MASTER, NPCS, Life, Size
from tischrunde.grid.board import Board
from tischrunde.grid.squares import Square


@dataclass(slots=True)
class Figure:
    """A creature as anyone who perceives it knows it."""

    id: str
    side: str
    kind: str
    is_pc: bool
    square: Square
    altitude: int
    height: int
    size: Size
    health: str
    """unhurt, hurt, bloodied, down or out."""
    conditions: list[str]
    gear: list[str]
    span: int
    squares: list[Square]
    title: str
    """A user's own words for its kind."""


@dataclass(slots=True)
class Insight:
    """What only its own side knows of a creature."""

    sheet: Sheet
    hp: int
    max_hp: int
    temp_hp: int
    ac: int
    speed: int
    scores: dict[str, int]
    life: Life
    death_saves: tuple[int, int]
    budget: Budget
    movement: int
    reaction: bool
    free_hands: int
    flies: bool
    clinging: bool
    weapons: list[str]
    pack: dict[str, int]
    resources: dict[str, tuple[int, int]]
    """What is left, and the maximum."""
    concentration: str | None
    spells: Sequence[str]
    """Those of its sheet, and those that features and items give it."""
    worn: tuple[str | None, str | None]
    """Its shield and armour."""
    senses: dict[str, int]
    defences: tuple[set[str], set[str], set[str]]
    """Its resistances, immunities and vulnerabilities."""


@dataclass(slots=True)
class FlagSighting:
    id: str
    square: Square | None
    holder: str | None
    """A side."""
    carrier: str | None
    """Only if perceived."""
    turns_held: int | None
    """None unless it is being held in a way that counts towards a win."""


@dataclass(slots=True)
class View:
    side: str
    board: Board
    hqs: dict[str, frozenset[Square]]
    hill: frozenset[Square]
    variant: str
    round: int
    turn: str | None
    order: list[str]
    pcs: dict[str, str]
    """Each with its team."""
    eliminated: list[str]
    sight: int
    """A mask of the board."""
    figures: dict[str, Figure]
    own: Mapping[str, Insight]
    last_seen: dict[str, tuple[Square, str]]
    portals: list[PortalLook]
    flags: dict[str, FlagSighting]
    treasures: list[Square]
    """The places not known to be empty."""
    dropped: list[tuple[str, Square]]
    zones: list[tuple[str, tuple[Square, ...]]]
    result: Result | None

    def health_of(self, creature: str) -> str | None:
        """Now, or as last seen."""
        if creature in self.eliminated:
            return "out"
        if creature in self.figures:
            return self.figures[creature].health
        return self.last_seen[creature][1] if creature in self.last_seen else None


class _Insights(Mapping[str, Insight]):
    """Each is worked out when first asked for, since a bot seldom looks at more than one."""

    def __init__(self, members: list[Creature]) -> None:
        self._members = {member.id: member for member in members}
        self._made: dict[str, Insight] = {}

    def __getitem__(self, creature: str) -> Insight:
        if creature not in self._made:
            self._made[creature] = _insight(self._members[creature])
        return self._made[creature]

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)


_UNMET = ((), "out")
_outwardly = attrgetter("version", "square", "altitude", "span", "hp", "life", "host")


def view_of(contest: Contest, mind: str, fleeting: bool = False) -> View:
    """For a team, or for one NPC that has just looked around. A `fleeting` view holds only until the next answer."""
    creatures, knowledge, intel = contest.creatures, contest.state.minds[mind], contest.state.intel.get(mind)
    members = [creatures[known] for known in knowledge.perceived if creatures[known].mind == mind]
    zones = known_zones(contest, mind) if contest.zones else []
    return build_view(contest, mind, knowledge, intel, contest.sight[mind], members, zones, fleeting)


def build_view(
    contest: Contest,
    mind: str,
    knowledge: Knowledge,
    intel: Intel | None,
    sight: int,
    members: list[Creature],
    zones: list[Effect],
    fleeting: bool = False,
) -> View:
    """From what a viewer knows. Only a single NPC has no `intel`."""
    state, creatures, bit = contest.state, contest.creatures, contest.board.bit
    side, perceived = mind if intel else NPCS, knowledge.perceived
    figures, kept, revision = {}, contest.figures.setdefault(side, {}), contest.revision
    for known in perceived:
        # Most creatures look as they did an answer ago.
        creature, earlier = creatures[known], kept.get(known)
        marks = (revision, _outwardly(creature), *creature.weapons)
        if earlier is None or earlier[0] != marks:
            earlier = kept[known] = (marks, _figure(contest, creature, side))
        figures[known] = earlier[1]

    flags = {}
    for flag in state.flags.values():
        carrier = flag.carrier if flag.carrier in perceived else None
        seen = flag.square if sight & bit[flag.square] else None
        square, holder, turns = intel.flags[flag.id] if intel else (seen, carrier and creatures[carrier].side, None)
        flags[flag.id] = FlagSighting(flag.id, square, holder, carrier, turns)

    treasures = list(map(attrgetter("square"), state.treasures))
    for index in sorted(intel.emptied, reverse=True) if intel else ():
        del treasures[index]
    last_seen, pcs = knowledge.last_seen, contest.teams_of_pcs
    return View(
        side=side,
        board=contest.board,
        hqs=contest.hqs,
        hill=contest.hill,
        variant=contest.scenario.variant,
        round=state.round,
        turn=intel.turn if intel else mind,
        order=[
            known
            for known in state.order
            if known in pcs or (figures[known].health if known in figures else last_seen.get(known, _UNMET)[1]) != "out"
        ],
        pcs=pcs if fleeting else dict(pcs),
        eliminated=[pc.id for pc in contest.pcs if pc.life is Life.OUT],
        sight=sight,
        figures=figures,
        own=_Insights(members) if fleeting else {member.id: _kept_insight(contest, member) for member in members},
        last_seen=last_seen if fleeting else dict(last_seen),
        portals=list(knowledge.portals),
        flags=flags,
        treasures=treasures,
        dropped=[(dropped.item, dropped.square) for dropped in state.dropped if sight & bit[dropped.square]],
        zones=[(zone.kind, zone.area) for zone in zones],
        result=state.result,
    )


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


def _kept_insight(contest: Contest, creature: Creature) -> Insight:
    """Most creatures are as they were an answer ago."""
    hands = (*creature.weapons, None, *creature.burdens)
    marks = (
        _changeable(creature),
        hands,
        (*creature.pack.items(),),
        (*creature.spent.items(),),
        creature.budget.values(),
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
    )
