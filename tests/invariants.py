"""What seeded matches of bots start from, and what must hold in them."""

from dataclasses import fields, replace
from functools import cache
from itertools import pairwise
from operator import attrgetter
from random import Random

import orjson

from tischrunde.core.event import digest
from tischrunde.core.text import Text
from tischrunde.ctf.match import Match
from tischrunde.ctf.rules.flags import flags_of
from tischrunde.ctf.scenarios.library import ready_made
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.ctf.viewing.glance import view_of
from tischrunde.fifth.bestiary.summoning import nearest_free
from tischrunde.fifth.characters.classes import CLASSES
from tischrunde.fifth.combat.health import fall
from tischrunde.fifth.equipment.items import POTIONS
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.terms import Life

_LOW_SPELLS = tuple(key for key, spell in SPELLS.items() if spell.level <= 2 and not spell.ruled)


def brawl(scenario, seed, people=()):
    """Random bots seldom find each other, so these start together, with all potions and low spells among them."""
    options = scenario.options.model_copy(
        update={"round_limit": 16 // len(scenario.teams), "flags_visible": seed % 2 == 0}
    )
    match = Match.new(scenario.model_copy(update={"options": options}), seed, people)
    contest, board = match._contest, match._contest.board
    middle = (board.width // 2 - 3, board.height // 2)
    free = (s for s in board.squares if board.steps[s] and s not in board.lava and not contest.occupant(s))
    squares = sorted(free, key=lambda square: board.feet(square, middle))
    for index, pc in enumerate(contest.pcs):
        pc.pack.update(dict.fromkeys(list(POTIONS)[(seed + index) % 6 :: 6], 1))
        if pc.sheet.slots:
            pc.sheet = replace(pc.sheet, spells=_LOW_SPELLS[(seed + index) % 6 :: 6], slots=(6, 2))
        if scenario.variant == "ghost":  # Its player soon concedes, so that all five undead take part.
            pc.sheet = replace(pc.sheet, level=(1, 3, 5, 11, 17)[(seed + index) % 5])
            if index % 3:
                fall(contest, pc)
        pc.refresh()
        contest.place(pc, squares[index])
    for flag, square in zip(contest.state.flags.values(), squares[::2], strict=False):
        flag.square = square
    contest.look()
    return match


@cache
def twelve_classes(level, variant="capture", npcs=True):
    """`example` at a level, with one character of each class, and with NPCs that fit six of them."""
    scenario = load_scenario("example", level=level, variant=variant)
    classes = list(CLASSES)
    teams = [
        team.model_copy(update={"characters": [ready_made(job, level) for job in classes[index::2]]})
        for index, team in enumerate(scenario.teams)
    ]
    return scenario.model_copy(update={"teams": teams, "npcs": scenario.npcs[:4] if npcs else []})


def gather(contest, seed):
    """Put everyone within a few steps of each other, with the flags among them."""
    board = contest.board
    middle = (board.width // 2 - 3, board.height // 2)
    free = (s for s in board.squares if board.steps[s] and s not in board.lava and not contest.occupant(s))
    squares = sorted(free, key=lambda square: board.feet(square, middle))[: 5 * len(contest.creatures)]
    Random(seed).shuffle(squares)
    for creature, square in zip(contest.creatures.values(), squares, strict=False):
        contest.place(creature, nearest_free(contest, square, creature))
    for flag, pc in zip(contest.state.flags.values(), contest.pcs, strict=False):
        flag.square = pc.square
    contest.changed()


def melee(level, seed, rounds=3, variant="capture", people=()):
    scenario = twelve_classes(level, variant)
    options = scenario.options.model_copy(update={"round_limit": rounds, "flags_visible": seed % 2 == 0})
    match = Match.new(scenario.model_copy(update={"options": options}), seed, people)
    gather(match._contest, seed)
    return match


class _Getters(dict):
    def __missing__(self, kind):
        return self.setdefault(kind, id if kind is Sheet else attrgetter(*(field.name for field in fields(kind))))


_GETTERS = _Getters()


def whole_state(match):
    """All that a snapshot has, in a fraction of its time. Sheets are frozen, so it is enough to know which."""
    return orjson.dumps(match._contest.state, lambda part: _GETTERS[type(part)](part), orjson.OPT_PASSTHROUGH_DATACLASS)


def check_secrecy(contest, decision):
    """A question and its offers name nobody whom the asked side has never met, and aim at nobody unperceived."""
    knowledge = contest.knowledge(contest.creatures[decision.creature])
    strangers = {c.label for c in contest.creatures.values() if not c.is_pc}
    strangers -= {contest.creatures[met].label for met in (*knowledge.perceived, *knowledge.last_seen)}
    texts = [decision.question]
    for offer in decision.offers():
        texts += (offer.label, offer.variant, offer.hint, offer.refusal)
        aimed = offer.aim.choices if offer.aim and offer.aim.field != "square" else ()
        assert all(target in knowledge.perceived or target in contest.board.portal_index for target in aimed)
    for text in texts:  # The list grows by the texts within texts.
        if isinstance(text, list):
            texts += text
        elif isinstance(text, Text):
            assert text not in strangers
            texts += text.values.values()


def check_views(match):
    """What is kept from one view to the next is what would be worked out anew."""
    kept = match.view("red"), match.full_view()
    if match.decision:
        glance = match.deciders_view()
        anew = view_of(match._contest, match._contest.creatures[match.decision.creature].mind)
        assert all(
            getattr(glance, part.name) == getattr(anew, part.name) for part in fields(anew) if part.name != "own"
        )
        for creature, insight in anew.own.items():
            assert all(getattr(glance.own[creature], p.name) == getattr(insight, p.name) for p in fields(insight))
    match._contest.figures.clear()
    match._contest.insights.clear()
    assert kept == (match.view("red"), match.full_view())


def check_state(contest, decision):
    creatures = contest.creatures.values()
    assert contest.portal_looks == [portal.look for portal in contest.state.portals]
    assert contest.aloft == [creature for creature in creatures if creature.altitude]
    assert contest.elusive == [c for c in creatures if c.absent or c.hiding or c.host or "invisible" in c.conditions]
    for flag in contest.state.flags.values():
        holders = [creature for creature in creatures if flag.id in flags_of(creature)]
        assert [holder.id for holder in holders] == ([flag.carrier] if flag.carrier else [])
        assert all(holder.square == flag.square and holder.able for holder in holders)
        assert contest.board.terrain[flag.square].walkable
        assert flag.carrier or flag.square not in contest.board.lava
    for creature in creatures:
        assert 0 <= creature.hp <= creature.max_hp
        assert (creature.hp > 0) == (creature.life is Life.UP or creature.host is not None)
        assert creature.height == contest.board.floor[creature.square] + creature.altitude
        assert creature.mask == contest.board.mask(creature.squares)
        assert creature.height < contest.board.ceiling(creature.square)
        assert min(creature.temp_hp, creature.free_hands, creature.budget.attacks, creature.budget.moved) >= 0
        assert all(0 <= creature.left(resource) <= most for resource, most in creature.resources.items())
        assert set(creature.spent) <= {*creature.resources, *creature.belongings} or creature.own_sheet
        assert all(count > 0 for count in creature.pack.values())
        assert creature.able or creature.concentration is None
    if decision.topic == "turn":
        squares = [square for creature in creatures if creature.takes_room for square in creature.squares]
        assert len(squares) == len(set(squares))
        assert all(
            c.flies or c.clinging or c.host or c.absent or "levitating" in c.abilities or not c.altitude
            for c in creatures
        )


def check_replay(match, seed, saves, answers):
    """Each save, loaded and given that turn's answers, must lead to the same events and to the next save."""
    for (snapshot, events, given), (following, next_events, next_given) in pairwise(saves):
        reached = _after_a_turn(Match.restore(match.scenario, seed, snapshot), answers[given:next_given])
        assert reached == (following, digest(match.events[events:next_events]))


def _after_a_turn(match, answers):
    """The next save, and a digest of the events up to it."""
    saves = []
    match.start(lambda: saves.append((match.snapshot(), digest(match.events)) if len(saves) == 1 else None))
    for answer in answers:
        match.answer(answer)
    return saves[1]
