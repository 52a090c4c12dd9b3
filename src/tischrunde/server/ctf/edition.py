"""A viewer's board, events and view, put into a language."""

from collections.abc import Iterable
from dataclasses import fields
from functools import cache, lru_cache
from operator import attrgetter

from tischrunde.core.event import Event, Facts
from tischrunde.core.text import Feet, Text
from tischrunde.ctf.match import Match
from tischrunde.ctf.rulings.things import LOOKS
from tischrunde.ctf.summary import Cast
from tischrunde.ctf.teams import TEAMS, flag_name, team_name
from tischrunde.ctf.variants import variants
from tischrunde.ctf.views import Figure, Insight, View
from tischrunde.fifth.effect import KINDS
from tischrunde.fifth.names import name_of
from tischrunde.fifth.spell import SPELLS
from tischrunde.fifth.terms import GAME_MASTER
from tischrunde.grid.terrain import ROOF, TERRAINS
from tischrunde.server.ctf.boards import present_board
from tischrunde.server.ctf.feeds import Feed, Told
from tischrunde.server.ctf.sheets import HEALTH, describe_effect, present_sheet
from tischrunde.server.ctf.timeline import Turn
from tischrunde.server.live import Message
from tischrunde.words.creatures import emblem_of, kind_name
from tischrunde.words.language import Language
from tischrunde.words.narration import Narrator, describe_result

_FOR_ANIMATION = ("actor", "target", "square", "squares", "amount", "hit", "melee", "portal", "look", "flag", "holder")
_on_the_sheet = attrgetter(*(field.name for field in fields(Insight) if field.name not in ("budget", "movement")))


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


class Writer:
    def __init__(self, match: Match, viewer: str, language: Language, cast: Cast | None = None) -> None:
        self._match, self._viewer, self._say, self._language = match, viewer, language.sentence, language
        self._letters = team_letters({team: language.sentence(TEAMS[team]) for team in match.hqs})
        self._meet(cast or match.cast)
        # Most of a view is as it was an answer ago, and wording it anew was most of the server's work.
        self._who, self._portals = cache(self._word_who), lru_cache(1)(self._word_portals)
        self._figures: dict[str, tuple[object, Message]] = {}
        self._sheets: dict[str, tuple[Insight, Message]] = {}

    def follow(self, match: Match) -> None:
        """A match is rebuilt for real dice, and its cast can grow."""
        self._match = match
        if (cast := match.cast) is not self._cast:
            self._meet(cast)

    def _meet(self, cast: Cast) -> None:
        self._cast = cast
        self._narrator = Narrator({creature: name for creature, (name, _, _) in cast.items()})

    def setting(self, view: View) -> Message:
        """What does not change during a match."""
        scenario = self._match.scenario
        return {
            "goal": self._say(variants()[scenario.variant].goal),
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
        say, progress = self._say, variants()[self._match.scenario.variant].progress(view)
        for team in view.hqs:
            pcs = (pc for pc, its_team in view.pcs.items() if its_team == team)
            if all(pc in view.eliminated or (pc in view.figures and view.health_of(pc) == "down") for pc in pcs):
                progress.append((team, Text("{team} has nobody left standing.", team=team_name(team))))
        return {
            "round": view.round,
            "turn": view.turn,
            "order": [{**self._who(c), "health": view.health_of(c), "seen": c in view.figures} for c in view.order],
            "sight": f"{view.sight:x}",
            "figures": [self._figure(view, figure) for figure in view.figures.values()],
            "lastSeen": [
                {**self._who(creature), "square": square}
                for creature, (square, _) in view.last_seen.items()
                if view.health_of(creature) != "out" and not view.sight & view.board.bit[square]
            ],
            "portals": self._portals(tuple(view.portals)),
            "flags": [
                {"id": f.id, "name": say(flag_name(f.id)), "square": f.square, "holder": f.holder, "carrier": f.carrier}
                for f in view.flags.values()
            ],
            "treasures": view.treasures,
            "dropped": [{"name": say(name_of(item)), "square": square} for item, square in view.dropped],
            "zones": [
                {"kind": kind, "name": say(name_of(kind)), "look": _zone_look(kind), "squares": area}
                for kind, area in view.zones
            ],
            "progress": [{"team": team, "text": say(text)} for team, text in progress],
            "result": view.result
            and {"winner": view.result.winner, "text": say(describe_result(view.result.winner, view.result.reason))},
        }

    def _word_portals(self, looks: tuple[str, ...]) -> list[Message]:
        portals = zip(self._match.scenario.map.board.portals, looks, self._match.keyholders, strict=True)
        return [{"look": look, "name": self._portal_name(p.is_window, look, owner)} for p, look, owner in portals]

    def _portal_name(self, is_window: bool, look: str, keyholder: str | None) -> str:
        state = Text("locked for other teams") if look == "locked" and keyholder == self._viewer else LOOKS[look]
        return self._say(Text("Window, {state}", state=state) if is_window else Text("Door, {state}", state=state))

    def _figure(self, view: View, figure: Figure) -> Message:
        flags = [flag.id for flag in view.flags.values() if flag.carrier == figure.id]
        facts, worded = self._figures.get(figure.id, (None, {}))
        if facts != (figure, flags, figure.id in view.own):
            worded = {**self._word_figure(figure, flags), "own": figure.id in view.own}
            self._figures[figure.id] = ((figure, flags, worded["own"]), worded)
        return worded

    def sheets(self, view: View) -> dict[str, Message]:
        return {
            creature: self._sheet(creature, view.own[creature]) for creature in view.figures if creature in view.own
        }

    def _sheet(self, creature: str, insight: Insight) -> Message:
        earlier, sheet = self._sheets.get(creature, (None, {}))
        if earlier is not insight:
            if earlier is None or _on_the_sheet(earlier) != _on_the_sheet(insight):
                sheet = present_sheet(insight, self._language)
            self._sheets[creature] = (insight, sheet)
        return sheet

    def _word_figure(self, figure: Figure, flags: list[str]) -> Message:
        language = self._language
        return {
            **self._who(figure.id),
            "kind": emblem_of(figure.kind),
            "kindName": figure.title or self._say(kind_name(figure.kind)),
            "span": figure.span,
            "flags": [self._say(flag_name(flag)) for flag in flags],
            "side": figure.side,
            "letter": self._letters.get(figure.side),
            "square": figure.square,
            "aloft": language.say(Feet(figure.height)) if figure.altitude or figure.square[2:] else None,
            "health": figure.health,
            "healthName": language.say(HEALTH[figure.health]),
            "conditions": [describe_effect(kind, language) for kind in figure.conditions],
            "gear": [self._say(name) for name in (*map(flag_name, flags), *map(name_of, figure.gear))],
        }


class Edition:
    """A feed in one language, worded once for all its readers."""

    def __init__(self, match: Match, feed: Feed, language: Language) -> None:
        self.feed, self.writer = feed, Writer(match, feed.viewer, language)
        self._revision: int | None = None
        self.events: list[Message] = []
        self.view: Message = {}
        self.sheets: dict[str, Message] = {}

    def catch_up(self, match: Match) -> None:
        if self._revision != self.feed.revision:
            self.writer.follow(match)
            self.events += self.writer.events(self.feed.events[len(self.events) :])
            self.view, self.sheets = self.writer.view(self.feed.view), self.writer.sheets(self.feed.view)
            self._revision = self.feed.revision
