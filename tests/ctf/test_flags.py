from arena import caster, who
from tischrunde.ctf.rules.flags import DropFlag, KnockFlag, PickUpFlag
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dash, Hide
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.gear import Drink
from tischrunde.fifth.actions.grapple import Shove
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.ready import Ready


def test_picking_up_a_flag_costs_half_the_speed_rounded_down(arena):
    match = arena("R b", R=who(speed=25))
    match.act("R", Move((1, 0)))
    match.act("R", PickUpFlag("black"))
    assert (match.flag("black").carrier, match.creature("R").movement_left) == ("R", 25 - 5 - 12)


def test_picking_up_needs_the_flags_square_a_free_hand_and_enough_movement(arena):
    match = arena("R . . . b / S . . . .", S=who(shield="shield"))
    assert "does not lie" in match.refusal("R", PickUpFlag("black"))
    match.act("R", Move((4, 0)))
    assert "half your speed" in match.refusal("R", PickUpFlag("black"))
    match.act("R", Move((3, 0)))
    match.act("S", Move((4, 0)))
    match.act("S", Dash())
    assert "free hand" in match.refusal("S", PickUpFlag("black"))


def test_a_flag_can_be_picked_up_in_passing(arena):
    match = arena("R b . . . .")
    match.act("R", Move((5, 0)))
    match.choose("R", "yes")
    assert (match.flag("black").carrier, match.flag("black").square) == ("R", (3, 0))


def test_a_flag_under_a_fallen_creature_is_taken_in_passing(arena):
    match = arena("R Bb .")
    match.knock_down("B")
    match.act("R", Move((2, 0)))
    match.choose("R", "yes")
    assert match.flag("black").square == (2, 0)


def test_anyone_can_carry_any_flag_and_it_never_returns_by_itself(arena):
    match = arena("Rr . . . Nb . B")
    match.act("R", PickUpFlag("red"))
    match.act("R", Move((2, 0)))
    match.act("R", DropFlag("red", (3, 0)))
    match.act("N", PickUpFlag("black"))
    match.next_turn("R")
    assert (match.flag("red").square, match.flag("black").carrier) == ((3, 0), "N")


def test_a_flag_takes_up_a_hand(arena):
    match = arena(
        "R B S",
        carrying={"R": "black", "S": "red"},
        R=who(weapons=["greatsword"]),
        S=caster("fire-bolt", weapons=["dagger"]),
    )
    assert "free hands" in match.refusal("R", Attack("B", "greatsword"))
    assert "free hand" in match.refusal("S", Cast("fire-bolt", ("B",)))


def test_two_flags_need_two_hands(arena):
    armed = arena("Rr . .", carrying={"R": "black"})
    assert "free hand" in armed.refusal("R", PickUpFlag("red"))
    unarmed = arena("Rr . .", carrying={"R": "black"}, R=who(weapons=[]))
    assert unarmed.refusal("R", PickUpFlag("red")) is None


def test_no_spell_moves_a_flag(arena):
    match = arena("R b . .", R=caster("thunderwave"))
    match.act("R", Cast("thunderwave", square=(1, 0)))
    assert match.flag("black").square == (1, 0)


def test_a_carrier_who_turns_gaseous_leaves_the_flag_behind(arena):
    match = arena("R . .", carrying={"R": "black"}, R=who(pack={"potion-of-gaseous-form": 1}))
    match.act("R", Drink("potion-of-gaseous-form"))
    assert "mist" in match.refusal("R", PickUpFlag("black"))
    match.act("R", Move((2, 0)))
    assert (match.flag("black").carrier, match.flag("black").square) == (None, (0, 0))


def test_an_invisible_carriers_flag_stays_visible_and_gives_it_away(arena):
    match = arena("R . . . . . . . . B", carrying={"R": "black"}, flags_visible=False)
    match.give("R", "invisible")
    match.act("R", Move((1, 0)))
    assert match.view("black").flags["black"].square == (1, 0)
    assert "gives you away" in match.refusal("R", Hide())


def test_a_pushed_carrier_takes_the_flag_along(arena):
    match = arena("R B .", carrying={"B": "red"})
    match.act("R", Shove("B", "away"), dice=[15, 5])
    assert match.flag("red").square == (2, 0)


def test_knocking_the_flag_away_does_no_damage(arena):
    match = arena("R B .", carrying={"B": "red"}, dice=[18])
    match.act("R", KnockFlag(target="B"))
    match.choose("R", square=(2, 0))
    assert match.flag("red").square == (2, 0)
    assert match.creature("B").hp == match.creature("B").max_hp


def test_a_miss_leaves_the_flag_in_hand_and_there_is_no_extra_attack(arena):
    match = arena("R B .", carrying={"B": "red"}, R=who(attacks=2))
    match.act("R", KnockFlag("B"), dice=[3])
    assert match.flag("red").carrier == "B"
    assert "used up" in match.refusal("R", Attack("B", "longsword"))


def test_a_cantrip_knocks_the_flag_away_without_its_effect(arena):
    match = arena("R . . B .", carrying={"B": "red"}, R=caster("ray-of-frost", "sacred-flame"))
    assert match.refusal("R", KnockFlag("B", "sacred-flame"))
    match.act("R", KnockFlag("B", "ray-of-frost"), dice=[12])
    match.choose("R", square=(2, 0))
    assert (match.flag("red").square, match.creature("B").speed, match.creature("B").hp) == ((2, 0), 30, 20)


def test_an_arrow_knocks_the_flag_away(arena):
    match = arena("R . . B .", carrying={"B": "red"}, R=who(weapons=["longbow"], pack={"arrows": 2}))
    match.act("R", KnockFlag("B", "longbow"), dice=[12])
    match.choose("R", square=(4, 0))
    assert (match.flag("red").square, match.creature("R").pack) == ((4, 0), {"arrows": 1})


def test_the_attacker_picks_which_of_two_flags_falls(arena):
    match = arena("R Bb .", carrying={"B": "red"}, B=who(weapons=[]), order="BR")
    match.act("B", PickUpFlag("black"))
    match.act("R", KnockFlag("B"), dice=[18])
    match.choose("R", "black")
    match.choose("R", square=(2, 0))
    assert (match.flag("red").carrier, match.flag("black").carrier) == ("B", None)


def test_knocking_the_flag_away_can_be_readied(arena):
    match = arena("R . . B", carrying={"B": "red"})
    match.act("R", Ready("knock-flag/longsword", "step"))
    match.act("B", Move((1, 0)))
    match.act("R", KnockFlag("B", "longsword"), dice=[18])
    match.choose("R", square=(2, 0))
    assert match.flag("red").carrier is None


def test_dropping_is_free_and_goes_to_a_free_square_next_to_the_carrier(arena):
    match = arena("S R . .", carrying={"R": "black"})
    for square in ((0, 0), (1, 0), (3, 0)):
        assert match.refusal("R", DropFlag("black", square))
    match.act("R", DropFlag("black", (2, 0)))
    budget = match.creature("R").budget
    assert (match.flag("black").square, budget.action, budget.interaction) == ((2, 0), True, True)
    assert "R puts the flag of Team Black down on C1" in match.log("red")


def test_an_incapacitated_carrier_drops_the_flag_on_a_random_free_square(arena):
    for roll, square in ((1, (0, 0)), (2, (2, 0))):
        match = arena(". R .", carrying={"R": "black"}, dice=[roll])
        match.give("R", "stunned")
        assert (match.flag("black").carrier, match.flag("black").square) == (None, square)


def test_the_command_to_drop_makes_a_carrier_drop_the_flag(arena):
    match = arena("R . B", carrying={"B": "red"}, R=caster("command"))
    match.act("R", Cast("command", ("B",), option="drop"), dice=[2])
    match.end_turn("R")
    assert match.flag("red").square == (1, 0)


def test_a_flag_passes_no_wall_or_closed_door_and_takes_the_nearest_free_square(arena):
    for barrier in "|'":
        match = arena(f". {barrier} R S T .", carrying={"R": "black"})
        match.knock_down("R")
        assert match.flag("black").square == (4, 0)


def test_a_flag_never_lands_where_nobody_can_walk(arena):
    match = arena("o R .", carrying={"R": "black"})
    match.knock_down("R")
    assert match.flag("black").square == (2, 0)
