from arena import caster, who
from covers import covers
from fifth.spell_support import adept
from fifth.support import has, hp
from tischrunde.fifth.actions.basic import EndConcentration
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.vertical import Climb, Jump
from tischrunde.fifth.content.spells.levitation import Hoist
from tischrunde.fifth.terms import Size


@covers("spells", "misty-step")
def test_misty_step_goes_30_feet_without_provoking_and_leaves_a_flag_behind(arena):
    match = arena("R B . . . . . .", R=adept("misty-step"), carrying={"R": "black"})
    assert match.refusal("R", Cast("misty-step", square=(7, 0)))
    assert match.refusal("R", Cast("misty-step", square=(1, 0)))
    match.act("R", Cast("misty-step", square=(6, 0)))
    assert (match.creature("R").square, match.creature("R").budget.action) == ((6, 0), True)
    assert (match.flag("black").square, match.flag("black").carrier) == ((0, 0), None)


def test_misty_step_needs_sight(arena):
    assert arena("R k", R=adept("misty-step")).refusal("R", Cast("misty-step", square=(1, 0)))


@covers("spells", "feather-fall")
def test_feather_fall_saves_an_ally_from_one_fall(arena):
    match = arena("S8 4 0 R", R=caster("feather-fall"))
    match.act("S", Jump((1, 0)))
    match.choose("R", "feather-fall")
    assert (hp(match, "S"), has(match, "S", "prone")) == ([20], False)
    match.act("S", Jump((2, 0)), dice=[1, 1])
    assert hp(match, "S") == [18]


def test_one_feather_fall_serves_all_who_fall_together(arena):
    match = arena("B4 R4 0 0 / 4 S4 0 0 / 0 0 0 0", B=caster("thunderwave"), R=caster("feather-fall"))
    match.act("B", Cast("thunderwave", square=(1, 0)), dice=[2, 1, 1, 2])
    match.choose("R", "feather-fall")
    assert (hp(match, "RS"), len(match.events("fell")), match.creature("R").left("slot-1")) == ([18, 18], 2, 3)


@covers("spells", "levitate")
def test_levitate_lifts_an_enemy_that_fails_and_leaves_it_stranded(arena):
    match = arena("R . . / . B . / . . .", R=adept("levitate"))
    match.act("R", Cast("levitate", ("B",)), dice=[12])
    assert match.creature("B").altitude == 20
    assert match.refusal("B", Move((2, 1)))
    assert match.refusal("R", Hoist(45))
    match.act("R", Hoist(40))
    assert (match.creature("B").altitude, match.creature("R").budget.action) == (40, False)
    match.act("R", EndConcentration())
    assert (match.creature("B").altitude, hp(match, "B")) == (0, [20])
    assert match.refusal("R", Hoist(20))


def test_a_levitating_caster_rises_and_sinks_20_feet_a_turn_with_its_movement(arena):
    match = arena("R", R=adept("levitate"))
    match.act("R", Cast("levitate", ("R",)))
    match.act("R", Hoist(35))
    assert match.creature("R").movement_left == 15
    assert match.refusal("R", Hoist(25))
    assert match.refusal("R", Hoist(30)) is None


def test_a_levitating_creature_pulls_itself_along_a_ceiling_at_half_speed(arena):
    match = arena("R^ ^ ^ ^ ^", R=adept("levitate"))
    match.act("R", Cast("levitate", ("R",)))
    match.act("R", Move((3, 0)))
    assert (match.creature("R").altitude, match.creature("R").movement_left) == (10, 0)


def test_levitating_gets_onto_a_ledge_without_a_check(arena):
    match = arena("R 4", R=adept("levitate"))
    match.act("R", Cast("levitate", ("R",)))
    match.act("R", Climb((1, 0)))
    assert (match.creature("R").square, match.creature("R").altitude) == ((1, 0), 0)


def test_a_large_creature_is_too_heavy_to_levitate(arena):
    match = arena("R B . / . . .", R=adept("levitate"), B=who(size=Size.LARGE))
    assert "too heavy" in match.refusal("R", Cast("levitate", ("B",)))
