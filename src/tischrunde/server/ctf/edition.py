"""A viewer's board, events and view, put into a language."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields
from functools import cache, lru_cache
from operator import attrgetter

from tischrunde.core.event import Event, Facts
from tischrunde.core.text import Feet, Text
from tischrunde.ctf.match import Match
from tischrunde.ctf.rulings.things import LOOKS
from tischrunde.ctf.state import Result
from tischrunde.ctf.summary import Cast
from tischrunde.ctf.teams import TEAMS, flag_name
from tischrunde.ctf.variants import variants
from tischrunde.ctf.viewing.audience import Told
from tischrunde.ctf.viewing.progress import progress_of
from tischrunde.ctf.viewing.views import Figure, View
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.names import name_of
from tischrunde.fifth.terms import GAME_MASTER
from tischrunde.grid.squares import Square
from tischrunde.grid.terrain import ROOF, TERRAINS
from tischrunde.server.ctf.boards import present_board
from tischrunde.server.ctf.sheets import HEALTH, SheetWriter, describe_effect
from tischrunde.server.ctf.timeline import Turn
from tischrunde.server.live import Message
from tischrunde.words.creatures import emblem_of, kind_name
from tischrunde.words.language import Language
from tischrunde.words.narration import SILENT, Narrator, describe_result, names_of
from tischrunde.words.primer import primer

_FOR_ANIMATION = (
    "actor",
    "target",
    "square",
    "squares",
    "amount",
    "hit",
    "melee",
    "portal",
    "look",
    "flag",
    "holder",
    "acting",
)
_KEPT = 256
"""Of each kind of worded part."""
_looks = attrgetter(*(f.name for f in fields(Figure) if f.name not in ("square", "squares", "altitude", "height")))


def turn_label(match: Match, turn: Turn) -> Text:
    return Text("Round {number}: {name}", number=turn.round, name=match.cast[turn.actor][0])


def team_letters(names: dict[str, str]) -> dict[str, str]:
    """The shortest start of each team's name that no other has, so that colour is not the only sign of a team."""

    def shortest(name: str) -> str:
        starts = (name[:length] for length in range(1, len(name)))
        return next((start for start in starts if sum(other.startswith(start) for other in names.values()) == 1), name)

    return {team: shortest(name) for team, name in names.items()}


@cache
def _zone_look(kind: str) -> str:
    zone, spell = KINDS[kind], SPELLS.get(kind)
    looks = {
        "fire": spell and spell.damage_type == "fire",
        "gloom": zone.darkens,
        "cloud": zone.obscures,
        "mire": zone.slows,
        "danger": zone.hazardous,
        "light": zone.glow[1],
    }
    return next((look for look, fits in looks.items() if fits), "magic")


@lru_cache(4 * _KEPT)
def _name(key: str, language: Language) -> str:
    return language.sentence(name_of(key))


@lru_cache(_KEPT)
def _word_portal(is_window: bool, look: str, own: bool, language: Language) -> Message:
    state = Text("locked for other teams") if look == "locked" and own else LOOKS[look]
    name = Text("Window, {state}", state=state) if is_window else Text("Door, {state}", state=state)
    return {"look": look, "name": language.sentence(name)}


@lru_cache(4 * _KEPT)
def _word_flag(
    flag: str, square: Square | None, holder: str | None, carrier: str | None, language: Language
) -> Message:
    name = language.sentence(flag_name(flag))
    return {"id": flag, "name": name, "square": square, "holder": holder, "carrier": carrier}


class Writer:
    """Most of a view is as it was an answer ago. So its parts are kept and shared, and must not be changed."""

    def __init__(
        self, match: Match, viewer: str, language: Language, cast: Cast | None = None, narrator: Narrator | None = None
    ) -> None:
        self._match, self._viewer, self._say, self._language = match, viewer, language.sentence, language
        self._letters = team_letters({team: language.sentence(TEAMS[team]) for team in match.hqs})
        self._narrator, self._variant = narrator or Narrator({}), variants()[match.scenario.variant]
        self._meet(cast or match.cast)
        self._who, self._portals = cache(self._word_who), lru_cache(1)(self._word_portals)
        self._place, self._last_seen = lru_cache(_KEPT)(self._word_place), lru_cache(_KEPT)(self._word_last_seen)
        self._figures: dict[str, tuple[Figure, object, Message]] = {}
        self._sheets: dict[str, SheetWriter] = defaultdict(lambda: SheetWriter(language))

    def follow(self, match: Match) -> None:
        """A match is rebuilt for real dice, and its cast can grow."""
        self._match = match
        if (cast := match.cast) is not self._cast:
            self._meet(cast)

    def _meet(self, cast: Cast) -> None:
        self._cast = cast
        self._narrator.meet(names_of(cast))

    def setting(self, view: View) -> Message:
        """What does not change during a match."""
        scenario = self._match.scenario
        return {
            "goal": self._say(self._variant.goal),
            "primer": [
                {
                    "title": self._say(title),
                    "entries": [{"name": name and self._say(name), "text": self._say(text)} for name, text in entries],
                }
                for title, entries in primer(scenario)
            ],
            "board": {
                **present_board(scenario.map),
                "legend": {t.name: self._say(t.label) for t in (*TERRAINS.values(), ROOF)},
            },
            "ownDoors": [
                portal.id
                for portal, keyholder in zip(view.board.portals, self._match.keyholders, strict=True)
                if keyholder == self._viewer
            ],
            "hill": sorted(view.hill),
            "hqs": {team: sorted(squares) for team, squares in view.hqs.items()},
        }

    def events(self, told: Iterable[Told]) -> list[Message]:
        return [self._event(kind, facts) for kind, facts in told]

    def _event(self, kind: str, facts: Facts) -> Message:
        message = {"kind": kind, **{key: facts[key] for key in _FOR_ANIMATION if key in facts}}
        if kind in SILENT:
            return message
        sees_all = self._viewer == GAME_MASTER
        if line := self._narrator.truth(Event(kind, facts, {})) if sees_all else self._narrator.line(kind, facts):
            message.update(text=self._say(line.text), detail=line.detail and self._language.say(line.detail))
        if kind in ("appear", "turn"):
            message["who"] = self._who(facts["actor"])
        return message

    def _word_who(self, creature: str) -> Message:
        name, side, kind = self._cast[creature]
        letter = self._letters.get(side)
        return {
            "id": creature,
            "name": self._language.say(name),
            "side": side,
            "letter": letter,
            "kind": emblem_of(kind),
        }

    def view(self, view: View) -> Message:
        language, figures, flags = self._language, view.figures, view.flags.values()
        carried: dict[str | None, list[str]] = {}
        for flag in flags:
            carried.setdefault(flag.carrier, []).append(flag.id)
        return {
            "round": view.round,
            "turn": view.turn,
            "order": [self._place(creature, view.health_of(creature), creature in figures) for creature in view.order],
            "sight": f"{view.sight:x}",
            "figures": [self._figure(figure, carried.get(key), key in view.own) for key, figure in figures.items()],
            "lastSeen": [
                self._last_seen(creature, square)
                for creature, (square, _) in view.last_seen.items()
                if not view.sight & view.board.bit[square] and view.health_of(creature) != "out"
            ],
            "portals": self._portals(tuple(view.portals)),
            "flags": [_word_flag(f.id, f.square, f.holder, f.carrier, language) for f in flags],
            "treasures": view.treasures,
            "dropped": [{"name": _name(item, language), "square": square} for item, square in view.dropped],
            "zones": [
                {"kind": kind, "name": _name(kind, language), "look": _zone_look(kind), "squares": area}
                for kind, area in view.zones
            ],
            "progress": [{"team": team, "text": self._say(text)} for team, text in progress_of(self._variant, view)],
            "result": view.result and self._result(view.result),
        }

    def _result(self, result: Result) -> Message:
        return {"winner": result.winner, "text": self._say(describe_result(result.winner, result.reason))}

    def _word_place(self, creature: str, health: str | None, seen: bool) -> Message:
        return {**self._who(creature), "health": health, "seen": seen}

    def _word_last_seen(self, creature: str, square: Square) -> Message:
        return {**self._who(creature), "square": square}

    def _word_portals(self, looks: tuple[str, ...]) -> list[Message]:
        portals = zip(self._match.scenario.map.board.portals, looks, self._match.keyholders, strict=True)
        return [_word_portal(p.is_window, look, owner == self._viewer, self._language) for p, look, owner in portals]

    def _figure(self, figure: Figure, flags: list[str] | None, own: bool) -> Message:
        earlier, circumstances, worded = self._figures.get(figure.id) or (figure, None, {})
        if circumstances == (flags, own):
            if earlier is figure:
                return worded
            if _looks(earlier) == _looks(figure):
                worded = {**worded, **self._word_position(figure)}
                self._figures[figure.id] = (figure, circumstances, worded)
                return worded
        worded = {**self._word_figure(figure, flags or []), **self._word_position(figure), "own": own}
        self._figures[figure.id] = (figure, (flags, own), worded)
        return worded

    def _word_position(self, figure: Figure) -> Message:
        aloft = figure.altitude or figure.square[2:]
        return {"square": figure.square, "aloft": self._language.say(Feet(figure.height)) if aloft else None}

    def sheets(self, view: View) -> dict[str, Message]:
        return {key: self._sheets[key].sheet(own) for key, own in view.own.items() if key in view.figures}

    def _word_figure(self, figure: Figure, flags: list[str]) -> Message:
        language, carried = self._language, [self._say(flag_name(flag)) for flag in flags]
        return {
            **self._who(figure.id),
            "kind": emblem_of(figure.kind),
            "kindName": figure.title or self._say(kind_name(figure.kind)),
            "span": figure.span,
            "flags": carried,
            "side": figure.side,
            "letter": self._letters.get(figure.side),
            "health": figure.health,
            "healthName": language.say(HEALTH[figure.health]),
            "conditions": [describe_effect(kind, language) for kind in figure.conditions],
            "gear": [*carried, *(_name(item, language) for item in figure.gear)],
        }
