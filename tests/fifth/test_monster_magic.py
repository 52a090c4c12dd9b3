"""The magic of monsters."""

from arena import caster, who
from covers import covers
from fifth.menagerie import lost, monster
from fifth.support import has
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.content.traits.magic import ChangeForm, UseEminence
from tischrunde.fifth.content.traits.powers import UsePower
from tischrunde.fifth.terms import Life, Size


@covers("features", "take-wing", "on-the-wing", "shapechanger", "ethereal-jaunt")
def test_changes_of_shape_and_plane(arena):
    match = arena("N M B R", N=monster("imp"), M=monster("wererat-hybrid", hp=9), B=monster("phase-spider"))
    match.act("N", UsePower("take-wing"))
    assert match.refusal("M", ChangeForm("tarrasque"))
    match.act("M", ChangeForm("wererat-rat"))
    match.act("B", UsePower("ethereal-jaunt"))
    rat = match.creature("M")
    assert (rat.size, rat.hp, rat.weapons, rat.natural_weapons) == (Size.MEDIUM, 9, [], ("wererat-rat-bite",))
    assert (match.creature("N").speed, match.creature("B").ethereal) == (60, True)


@covers("features", "innate-spellcasting")
def test_innate_spells_need_no_slot_and_run_out(arena):
    match, fire = arena("N . . . . R", N=monster("drow")), Cast("faerie-fire", square=(5, 0), via="innate-spellcasting")
    match.act("N", fire, dice=[10])
    assert (match.last("save")["dc"], has(match, "R", "faerie-fire")) == (11, True)
    assert "uses" in match.next_turn("N").refusal("N", fire)


@covers("features", "divine-eminence", "eminent")
def test_a_priest_spends_a_slot_on_its_mace(arena):
    match = arena("N R", N=monster("priest"))
    match.act("N", UseEminence(2))
    match.act("N", Attack("R", "mace"), dice=[19, 1, 2, 2, 2, 2])
    assert (lost(match, "R"), match.creature("N").left("slot-2")) == (9, 2)


@covers("features", "healing-touch")
def test_a_healing_touch_heals_and_cures(arena):
    match = arena("N M R", N=monster("unicorn"), M=who(hp=1))
    match.give("M", "poisoned")
    match.act("N", UsePower("healing-touch", "M"), dice=[4, 4])
    assert (match.creature("M").hp, has(match, "M", "poisoned")) == (11, False)


@covers("features", "antimagic-susceptibility", "inert")
def test_dispel_magic_can_knock_animated_armour_out(arena):
    match = arena("R N", N=monster("animated-armor"), R=caster("dispel-magic", slots=(0, 0, 1)))
    match.act("R", Cast("dispel-magic", square=(1, 0)), dice=[11])
    assert (match.creature("N").conscious, match.creature("N").life) == (False, Life.UP)
