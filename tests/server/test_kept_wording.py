"""What the server keeps from one answer to the next, or skips as hopeless, is what it would work out in full."""

import pytest

from invariants import gather, twelve_classes
from tischrunde.bots.random_bot import RandomBot
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.ctf.viewing.commons import scene_of
from tischrunde.fifth.action import Action, AtCreature
from tischrunde.fifth.actions import vertical
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.doors import Smash
from tischrunde.fifth.decisions import TurnDecision
from tischrunde.grid.squares import DIRECTIONS
from tischrunde.server.ctf.asking import who_is_asked
from tischrunde.server.ctf.edition import Writer
from tischrunde.server.ctf.table import Table
from tischrunde.words.language import language

VIEWERS = {"red": "en", "black": "de", "game-master": "de", "public": "en"}


def moments(store, level, answers):
    """A table after each answer of a random match, of `example` or of the twelve classes at close quarters."""
    table, bot = (
        Table.open(store, twelve_classes(level) if level else load_scenario("example"), ["red"], 3),
        RandomBot(3),
    )
    if level:
        gather(table.match._contest, 3)
    while answers and (decision := table.match.decision):
        table._try(bot.answer(table.match.deciders_view(), decision))
        answers -= 1
        yield table


@pytest.mark.parametrize("level", [0, 7])
def test_an_edition_is_what_a_new_writer_would_word(store, level):
    for table in moments(store, level, 100):
        match = table.match
        assert table.asking == who_is_asked(match, table.seating, table.die)
        for viewer, code in VIEWERS.items():
            edition = table.press.edition(match, viewer, language(code))
            told, feed, fresh = len(edition.events), edition.feed, Writer(match, viewer, language(code))
            edition.catch_up(match)
            assert (edition.view, edition.sheets) == (fresh.view(feed.view), fresh.sheets(feed.view))
            alone = [Writer(match, viewer, language(code)).events([event])[0] for event in feed.events[told:]]
            assert edition.events[told:] == alone
        assert list(match.public_view().figures) == [creature.id for creature in scene_of(match._contest).creatures]


@pytest.mark.parametrize("level", [0, 7])
def test_the_shortcuts_of_offers_leave_no_choice_out(store, level, monkeypatch):
    for table in moments(store, level, 60):
        fight, decision = table.match._contest, table.match.decision
        if not isinstance(decision, TurnDecision):
            continue
        me = fight.creatures[decision.creature]
        for template in decision.templates():
            shortened = isinstance(template, AtCreature | Cast | Smash | vertical.Climb | vertical.Jump)
            aim = shortened and not template.unavailable(fight, me) and template.candidates(fight, me)
            if aim and not (isinstance(template, Cast) and aim.field == "square"):
                assert template.choices(fight, me, aim) == Action.choices(template, fight, me, aim)
        landings = vertical.Jump().candidates(fight, me)
        with monkeypatch.context() as patch:
            patch.setattr(vertical.jumping, "_promising", lambda *_: DIRECTIONS)
            assert vertical.Jump().candidates(fight, me) == landings
