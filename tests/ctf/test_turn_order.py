from arena import caster, who
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.doors import Open
from tischrunde.fifth.actions.move import Move

RULEBOOK_ROLLS = [20, 17, 12, 8, 5, 3]


def rolled(arena, sketch, dice, **settings):
    return arena(sketch, dice=dice, order="", reserves=False, **settings)


def test_teams_alternate_from_the_highest_roll(arena):
    assert rolled(arena, "R S T B C D", RULEBOOK_ROLLS).state.order == list("RBSCTD")


def test_three_teams_rotate_in_the_order_of_their_best_rolls(arena):
    assert rolled(arena, "R S B C G H", [3, 10, 19, 18, 15, 2]).state.order == list("BGSCHR")


def test_the_extra_pcs_of_a_larger_team_come_last(arena):
    assert rolled(arena, "R S T B", [20, 19, 18, 1]).state.order == list("RBST")


def test_a_tie_goes_to_the_higher_dexterity(arena):
    assert rolled(arena, "R B", [12, 12], B=who(dex=11)).state.order == list("BR")


def test_a_full_tie_is_rolled_off_until_it_breaks(arena):
    assert rolled(arena, "R B", [12, 12, 7, 7, 3, 4]).state.order == list("BR")


def test_a_dead_pc_keeps_its_place(arena):
    match = arena("R B C")
    match.knock_down("B", "dead")
    match.end_turn("R")
    assert (match.decision.creature, match.decision.topic) == ("B", "down")


def test_an_npc_does_nothing_until_it_is_seen(arena):
    match = rolled(arena, "B R ' N", [5, 15])
    match.next_turn("R")
    assert match.state.order == list("RB")
    match.act("R", Open("door-1"), dice=[10])
    assert match.state.order == list("RNB")


def test_an_npc_acts_after_as_many_pc_turns_as_pcs_rolled_at_least_as_high(arena):
    match = rolled(arena, "R S T B C D N", [*RULEBOOK_ROLLS, 10])
    assert match.state.order == list("RBSNCTD")


def test_an_npc_whose_place_has_passed_waits_for_the_next_round(arena):
    match = rolled(arena, "B R ' N", [5, 15])
    match.act("R", Open("door-1"), dice=[19])
    match.end_turn("R")
    assert match.decision.creature == "B"
    match.end_turn("B")
    assert (match.decision.creature, match.state.round) == ("N", 2)


def test_an_npc_that_is_harmed_unseen_is_discovered(arena):
    match = arena("R . t N", order="R", R=caster("sleep"))
    assert not match.creature("N").alert
    match.act("R", Cast("sleep", square=(2, 0)), dice=[10, 1, 1, 1, 1, 1])
    assert match.state.order == list("RN")


def test_an_undiscovered_npc_makes_no_opportunity_attack(arena):
    match = arena("R ' . . . / . | . . . / . | N . .", order="R")
    match.give("R", "blinded")
    match.act("R", Open("door-1"))
    for square in ((1, 0), (1, 1), (2, 0)):
        match.act("R", Move(square))
    assert (match.creature("R").square, match.creature("N").alert) == ((2, 0), False)


def inspired(match, letter):
    return match.until(letter).creature(letter).effect("inspiration") is not None


def test_fighting_an_npc_alone_until_the_next_turn_gives_inspiration_even_with_a_miss(arena):
    match = arena("R N B")
    match.act("R", Attack("N", "longsword"), dice=[2])
    assert not inspired(match, "R")
    match.end_turn("R")
    assert inspired(match, "R")
    assert ["fought an NPC alone" in match.log(team) for team in ("red", "black")] == [True, False]


def test_a_harmful_spell_counts_as_fighting(arena):
    match = arena("R N B", R=caster("sacred-flame"))
    match.act("R", Cast("sacred-flame", ("N",)), dice=[20])
    match.end_turn("R")
    assert inspired(match, "R")


def test_defeating_an_npc_alone_gives_inspiration(arena):
    match = arena("R N B", N=who(hp=1))
    match.act("R", Attack("N", "longsword"), dice=[15, 1])
    match.end_turn("R")
    assert inspired(match, "R")


def test_another_pc_of_any_team_spoils_it(arena):
    for other in "SB":
        match = arena(f"R N {other}")
        match.act("R", Attack("N", "longsword"), dice=[2])
        match.act(other, Attack("N", "longsword"), dice=[2])
        assert not inspired(match, "R")


def test_finishing_off_another_pcs_opponent_gives_nobody_inspiration(arena):
    match = arena("R N B", N=who(hp=1))
    match.act("R", Attack("N", "longsword"), dice=[2])
    match.act("B", Attack("N", "longsword"), dice=[15, 1])
    assert not inspired(match, "R")
    assert not inspired(match, "B")


def test_fighting_a_pc_gives_no_inspiration(arena):
    match = arena("R B")
    match.act("R", Attack("B", "longsword"), dice=[2])
    match.end_turn("R")
    assert not inspired(match, "R")


def test_inspiration_does_not_stack_and_buys_advantage_once(arena):
    match = arena("R N B")
    match.give("R", "inspiration")
    match.act("R", Attack("N", "longsword"))
    match.choose("R", "no", dice=[2])
    match.next_turn("R").act("R", Attack("N", "longsword"))
    match.choose("R", "yes", dice=[2, 3])
    assert match.last("attack")["roll"]["advantage"] == ["inspiration"]
    assert match.creature("R").effect("inspiration") is None
