import pytest

from arena import ENGLISH, caster, who
from tischrunde.bots import play_out, seat_bots
from tischrunde.core.event import Event
from tischrunde.ctf.match import Match
from tischrunde.ctf.rules.flags import PickUpFlag
from tischrunde.ctf.rules.spoils import TakeTreasure
from tischrunde.ctf.rules.take_back import TakeBack
from tischrunde.ctf.rulings import DealDamage
from tischrunde.ctf.summary import summarise
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.doors import Force, Open
from tischrunde.fifth.actions.grapple import Shove
from tischrunde.fifth.actions.move import Move


def summary_of(match):
    return summarise([Event.from_json(event.to_json()) for event in match.events], match.cast)


def counts(match, row):
    found = next(entry for entry in summary_of(match.match).rows if entry.id == row)
    return {column: count for column, count in found.counts.items() if count}


@pytest.mark.parametrize(("hp", "line"), [(18, "R is healed for 2, to full"), (20, "R already has full hit points")])
def test_healing_beyond_the_maximum_does_not_count_and_opponents_are_not_told_so(arena, hp, line):
    match = arena("R B", R=caster("cure-wounds", hp=hp))
    match.act("R", Cast("cure-wounds", ("R",)), dice=[8])
    assert counts(match, "R").get("healing", 0) == 20 - hp
    assert line in match.log("red")
    assert "R is healed for 11." in match.log("black")


def test_blows_and_healing_go_to_whoever_dealt_them(arena):
    match = arena("R B C", B=who(hp=5), C=caster("cure-wounds"), order="RC")
    match.act("R", Attack("B", "longsword"), dice=[15, 7])
    match.act("C", Cast("cure-wounds", ("B",)), dice=[2])
    match.act("R", Attack("B", "longsword"), dice=[1, 1])
    assert counts(match, "R") == {"attacks": 2, "hits": 1, "damage_dealt": 7, "enemies_downed": 1}
    assert counts(match, "B") == {"damage_taken": 7, "times_downed": 1}
    assert counts(match, "C") == {"spells": 1, "healing": 5}
    assert "Hardest blow: R hits B for 7 damage." in map(ENGLISH.say, summary_of(match.match).highlights)


def test_npcs_share_a_row_and_a_ruling_is_nobodys_deed(arena):
    match = arena("N R M")
    match.act("N", Attack("R", "longsword"), dice=[15, 2])
    match.act("M", Attack("R", "longsword"), dice=[15, 3])
    match.rule(DealDamage("R", 15, "fire"))
    assert counts(match, "npcs") == {"attacks": 2, "hits": 2, "damage_dealt": 5}


def test_distance_leaves_out_pushes_and_moves_taken_back(arena):
    match = arena("R = . B .", fog=False)
    match.act("R", Move((1, 0)))
    match.act("R", TakeBack())
    match.act("R", Move((2, 0)))
    match.act("R", Shove("B", "away"), dice=[20, 1])
    assert (counts(match, "R"), counts(match, "B")) == ({"feet": 10}, {})


def test_doors_and_treasures_are_counted(arena):
    match = arena(". + R$ ' .", treasure="dagger")
    match.act("R", TakeTreasure())
    match.act("R", Force("door-1"), dice=[20])
    match.next_turn("R").act("R", Open("door-2"))
    assert counts(match, "R") == {"treasures": 1, "doors_broken": 1, "doors_opened": 1}


def test_the_winning_flag_counts_as_captured(arena):
    match = arena("r . Rn . B", variant="small-raid")
    match.act("R", PickUpFlag("neutral-1"))
    match.act("R", Move((1, 0)))
    assert counts(match, "R") == {"flags_taken": 1, "flags_captured": 1, "feet": 5}


@pytest.mark.parametrize("seed", range(4))
def test_all_damage_of_weapons_and_spells_is_accounted_for(example, seed):
    match = Match.new(example, seed).start()
    play_out(match, seat_bots({"red": "rusher", "black": "rusher"}, seed))
    damage = [e.facts for e in match.events if e.kind == "damage" and e.facts["amount"]]
    dealt = sum(facts["amount"] for facts in damage if facts["parts"][0][0] not in ("fall", "lava"))
    assert sum(row.counts["damage_dealt"] for row in summary_of(match).rows) == dealt
