"""A Schips table with scripted dice, for tests that read like the rules."""

import json
from pathlib import Path

import pytest

from tischrunde.core.decision import RefusedError
from tischrunde.core.dice import ScriptedDice
from tischrunde.schips import Campaign, Sheet, export_table, import_table
from tischrunde.schips.commands import Adjust, BeginNight, Correct, SkillCheck, Spend
from tischrunde.schips.secrecy import facts_for
from tischrunde.schips.terms import ATTRIBUTES, GAME_MASTER
from tischrunde.words.language import language
from tischrunde.words.schips_log import Chronicler

SHARED = Path(__file__).resolve().parents[2] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the shared material is not beside this checkout")

NO_SYMBOL, OWN_SYMBOL, WARDING, BOTH_SYMBOLS = (1, 1), (6, 1), (1, 6), (6, 6)
"""The two special dice."""
REGULAR = "regular"
WEAPONS = [
    {"name": "Sword", "at": 12, "pa": 8, "damage": "1d6+4"},
    {"name": "Bow", "fk": 12, "damage": "2W6+1"},
]
say = language("en").say


def sheet(name="Alrik", **values):
    """All attributes are 12. Climbing is 7, and every other talent 0."""
    usual = {"attributes": dict.fromkeys(ATTRIBUTES, 12), "talents": {"klettern": 7}, "weapons": WEAPONS, "dodge": 6}
    return Sheet(name=name, **{**usual, **values})


def reference(name):
    return json.loads((SHARED / "reference" / "dsa5" / f"{name}.json").read_text("utf-8"))


def told(campaign, events, viewer):
    chronicler, lines = Chronicler(campaign.state.lore), []
    for event in events:
        if (facts := facts_for(event, viewer)) is not None:
            lines.append(say([chronicler.line(event.kind, facts), *chronicler.detail(facts)]))
    return lines


def assert_survives_export(campaign):
    copy = import_table(export_table(campaign).encode())
    assert (copy.state, copy.events) == (campaign.state, campaign.events)


class Table(Campaign):
    def __init__(self):
        super().__init__("Test", ScriptedDice())

    def __getitem__(self, hero):
        return self.hero(hero)

    def seat(self, *pool, name="Alrik", **values):
        hero = self.add_hero(sheet(name, **values))
        if pool:
            self.act(Correct(hero, pool=pool))
        return hero

    def do(self, command, *dice, by=None, confirmed=False):
        """Exactly these dice are rolled. A hero's command comes from their player, if it may."""
        own = getattr(command, "hero", GAME_MASTER)
        self.dice.results.extend(dice)
        events = self.act(
            command, by or (own if command.permits(self.state, own) else GAME_MASTER), confirmed=confirmed
        )
        assert not self.dice.results, "scripted dice were not rolled"
        return events

    def refuses(self, command, why, by=GAME_MASTER, error=RefusedError, **options):
        """No die is scripted, so a refusal that rolled one would fail as well."""
        before = export_table(self)
        with pytest.raises(error) as refusal:
            self.act(command, by, **options)
        assert why in say(refusal.value.text)
        assert export_table(self) == before
        return refusal.value

    def check(self, hero, *dice, skill="klettern", modifier=0):
        """Without dice, a success with all points left."""
        self.do(SkillCheck(hero, skill, modifier), *(dice or (10, 10, 10)))
        return self[hero].roll

    def spend(self, hero, use, *pay, roll=(), confirmed=False, **choices):
        return self.do(Spend(hero, use, pay, **choices), *roll, confirmed=confirmed)

    def improve(self, hero, schip, omen=NO_SYMBOL):
        """A check at QS 3, and Qualität verbessern on it."""
        self.check(hero)
        return self.spend(hero, "qualitaet", schip, roll=() if schip in (REGULAR, "lent") else omen, confirmed=True)

    def note(self, hero, **figures):
        energies = {key: figures.pop(key) for key in ("lep", "asp", "kap") if key in figures}
        statuses = {key: figures.pop(key) for key, value in list(figures.items()) if isinstance(value, bool)}
        self.do(Adjust(hero, energies, figures, statuses))

    def night(self, *dice, **camp):
        return self.do(BeginNight(roll_now=True, **camp), *dice, confirmed=True)

    def offer(self, hero, use):
        return next(offer for offer in self.offers(hero) if offer.use.id == use)

    def log(self, viewer=GAME_MASTER):
        return told(self, self.events, viewer)
