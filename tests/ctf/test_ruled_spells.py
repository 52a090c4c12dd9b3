"""Spells that the game master decides, and the rulings made for them."""

import pytest

from fifth.great_casters import mage
from tischrunde.ctf.rulings import EndSpell, MasterPresent, Summon
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.terms import GAME_MASTER, Cost

POLYMORPH = Cast("polymorph", square=(2, 0))


@pytest.fixture
def match(arena):
    match = arena("R . B .", R=mage("polymorph", "conjure-elemental", "mage-hand", "detect-magic", "fire-bolt"))
    match.rule(MasterPresent(True))
    return match


def spells_offered(match):
    return {offer.answer.spell for offer in match.decision.offers() if isinstance(offer.answer, Cast)}


def test_without_a_game_master_it_is_neither_offered_nor_allowed(match):
    assert len(spells_offered(match)) == 5
    match.rule(MasterPresent(False))
    assert spells_offered(match) == {"fire-bolt"}
    assert "needs a game master" in match.refusal("R", POLYMORPH)


def test_it_costs_slot_and_action_and_the_game_master_is_told_what_to_rule_on(match):
    match.act("R", POLYMORPH)
    caster = match.creature("R")
    assert (caster.spent, caster.budget.action, caster.concentration) == ({"slot-4": 1}, False, "polymorph")
    assert "R’s Polymorph, aimed at B. Level 4, save DC 13, spell attack +5, concentration." in match.log(GAME_MASTER)
    assert "den R auf B richtet. Grad 4, Rettungswurf-SG 13" in match.log(GAME_MASTER, "de")
    assert "R casts Polymorph." in match.log("black") and "Level 4" not in match.log("black")


def test_a_long_casting_time_is_told_to_both(match):
    cast = Cast("conjure-elemental", square=(1, 0), slot=6)
    assert match.preview("R", cast).warnings[0].values == {"rounds": 10}
    match.act("R", cast)
    assert "aimed at B1. Level 6" in match.log(GAME_MASTER) and "takes 10 rounds to cast" in match.log(GAME_MASTER)


def test_the_game_master_can_end_it_and_hears_when_it_is_over(match):
    assert "not concentrating" in match.ruling_refusal(EndSpell("R"))
    match.act("R", Cast("detect-magic"))
    match.rule(EndSpell("R"))
    assert match.creature("R").concentration is None
    assert "R’s Detect Magic is over." in match.log(GAME_MASTER)


def test_a_summoned_ally_is_played_by_the_summoners_team_and_acts_next(match):
    assert "B is on" in match.ruling_refusal(Summon("R", "wolf", (2, 0)))
    match.rule(Summon("R", "wolf", (1, 0)))
    match.end_turn("R")
    assert (match.decision.creature, match.decision.side) == ("wolf-1", "red")


def test_the_srd_has_190_such_spells_and_none_is_a_reaction_that_would_never_be_asked_for():
    ruled = [spell for spell in SPELLS.values() if spell.ruled]
    assert (len(SPELLS), len(ruled)) == (319, 190)
    assert all(spell.text and spell.time is not Cost.REACTION for spell in ruled)
