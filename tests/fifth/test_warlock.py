"""The warlock, the Fiend, pact boons and invocations."""

import pytest

from arena import caster, who
from covers import covers
from fifth.casting_classes import adept, topic
from fifth.support import edges, has, hp, hurt, row
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dodge
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.gear import Drop
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.combat.rests import long_rest, short_rest
from tischrunde.fifth.content.features import invoked_spells
from tischrunde.fifth.content.features.invocations import MeldWithShadows
from tischrunde.fifth.content.features.pact_boons import CallFamiliar, CreatePactWeapon, FamiliarAttack
from tischrunde.fifth.content.features.warlock import Entreat
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.surroundings.senses import sees

BLAST = Cast("eldritch-blast", ("B",))
BLADE = {"choices": {"pact-of-the-blade": ("rapier",)}, "weapons": ["rapier"], "training": ("simple",)}


def warlock(level, *features, **changes):
    return adept("warlock", level, *features, **{"spells": ("eldritch-blast",), "slots": (), **changes})


@covers("features", "dark-ones-blessing")
@pytest.mark.parametrize(("target", "left", "gained"), [("B", 1, 5), ("B", 9, 0), ("S", 1, 0)])
def test_felling_an_enemy_gives_temporary_hit_points(arena, target, left, gained):
    match = arena(f"R {target}", R=warlock(2, "dark-ones-blessing"), **{target: who(hp=left)})
    match.act("R", Attack(target), dice=[15])
    assert match.creature("R").temp_hp == gained


@covers("features", "dark-ones-own-luck")
def test_dark_ones_own_luck_can_turn_a_failed_save_once_between_rests(arena):
    match = arena("B R", R=warlock(6, "dark-ones-own-luck"), B=caster("poison-spray"))
    spray = Cast("poison-spray", ("R",))
    match.act("B", spray, dice=[13])
    match.next_turn("B").act("B", spray, dice=[5])
    match.choose("R", "yes", dice=[8])
    assert hp(match, "R") == [20]
    match.next_turn("B").act("B", spray, dice=[5, 4])
    short_rest(match.fight, match.creature("R"))
    assert (hp(match, "R"), match.creature("R").left("dark-ones-own-luck")) == ([16], 1)


@covers("features", "fiendish-resilience")
@pytest.mark.parametrize(("weapon", "damage"), [("longsword", 4), ("longsword-1", 9)])
def test_fiendish_resilience_resists_one_type_but_not_from_magic_weapons(arena, weapon, damage):
    choices = {"fiendish-resilience": ("slashing",)}
    match = arena("B R", R=warlock(10, "fiendish-resilience", choices=choices), B=who(weapons=[weapon]))
    match.act("B", Attack("R", weapon), dice=[15, 8])
    assert hp(match, "R") == [20 - damage]


def test_fiendish_resilience_is_picked_anew_after_a_rest(arena):
    match = arena("R B", R=warlock(10, "fiendish-resilience", choices={"fiendish-resilience": ("cold",)}))
    assert topic(match.next_turn("R")) == "turn"
    short_rest(match.fight, match.creature("R"))
    match.next_turn("R").choose("R", "fire")
    hurt(match, "R", 4, "fire")
    hurt(match, "R", 4, "cold")
    assert hp(match, "R") == [14]


@covers("features", "mystic-arcanum")
def test_an_arcanum_is_cast_without_a_slot_once_between_long_rests(arena):
    match = arena(row("R", 65, "B"), R=warlock(11, "mystic-arcanum", choices={"mystic-arcanum": ("circle-of-death",)}))
    circle = Cast("circle-of-death", square=(13, 0), via="mystic-arcanum")
    match.act("R", circle, dice=[1] * 9)
    short_rest(match.fight, match.creature("R"))
    assert hp(match, "B") == [12]
    assert "Not enough uses" in match.next_turn("R").refusal("R", circle)
    long_rest(match.fight, match.creature("R"))
    assert match.refusal("R", circle) is None


@covers("features", "hurl-through-hell")
@pytest.mark.parametrize(("kind", "dice", "left"), [("humanoid", [1] * 10, 9), ("fiend", [], 19)])
def test_a_hurled_creature_leaves_its_flag_and_returns_hurt_when_the_next_turn_ends(arena, kind, dice, left):
    match = arena("R B .", R=warlock(14, "hurl-through-hell"), B=who(creature_type=kind), carrying={"B": "red"})
    match.act("R", Attack("B"), dice=[15])
    match.choose("R", "yes")
    match.next_turn("R").act("R", Move((1, 0)))
    assert (match.creature("B").absent, match.flag("red").carrier) == (True, None)
    match.end_turn("R", dice=dice)
    assert (hp(match, "B"), match.creature("B").absent, match.creature("B").feet_to(match.creature("R"))) == (
        [left], False, 5,
    )  # fmt: skip


@covers("features", "eldritch-master")
@pytest.mark.parametrize(("pause", "slots"), [(None, 4), (5, 0)])
def test_ten_entreaties_in_a_row_bring_the_pact_slots_back(arena, pause, slots):
    match = arena("R", R=warlock(20, "eldritch-master", pact_slots=(4, 5)))
    match.creature("R").spend("pact-slot", 4)
    for turn in range(10):
        if turn == pause:
            match.next_turn("R")
        match.act("R", Entreat())
        match.next_turn("R")
    assert match.creature("R").left("pact-slot") == slots


@covers("features", "pact-of-the-blade")
def test_a_pact_weapon_is_magical_and_proficient_and_replaces_the_last_one(arena):
    match = arena("R B", R=warlock(3, "pact-of-the-blade", **BLADE), B=who(immunities=("nonmagical",)))
    assert match.refusal("R", CreatePactWeapon("longbow"))
    match.act("R", Drop("rapier"))
    match.act("R", CreatePactWeapon("maul"))
    assert (match.creature("R").weapons, match.state.dropped) == (["maul"], [])
    match.next_turn("R").act("R", Attack("B", "maul"), dice=[8, 2, 3])
    assert hp(match, "B") == [15]


@covers("features", "thirsting-blade")
def test_thirsting_blade_attacks_twice_with_the_pact_weapon_only(arena):
    match = arena("R B", R=warlock(5, "pact-of-the-blade", "thirsting-blade", **BLADE))
    match.act("R", Attack("B", "rapier"), dice=[2])
    assert "pact weapon" in match.refusal("R", Attack("B"))
    match.act("R", Attack("B", "rapier"), dice=[2])
    match.next_turn("R").act("R", Attack("B"), dice=[2])
    assert "pact weapon" in match.refusal("R", Attack("B", "rapier"))


@covers("features", "lifedrinker")
@pytest.mark.parametrize(("weapon", "dice", "left"), [("rapier", [15, 1], 16), ("unarmed-strike", [15], 19)])
def test_lifedrinker_adds_charisma_to_the_pact_weapon(arena, weapon, dice, left):
    match = arena("R B", R=warlock(12, "pact-of-the-blade", "lifedrinker", **BLADE))
    match.act("R", Attack("B", weapon), dice=dice)
    assert hp(match, "B") == [left]


@covers("features", "pact-of-the-chain")
def test_a_familiar_has_its_own_turns_but_attacks_only_in_place_of_its_warlock(arena):
    match = arena("R . B", R=warlock(3, "pact-of-the-chain"))
    match.act("R", CallFamiliar("imp"))
    assert "only when its warlock" in match.refusal("imp-1", Attack("B", "imp-sting"))
    assert match.refusal("R", CallFamiliar("sprite"))
    match.act("R", FamiliarAttack("B"), dice=[2])
    assert (match.last("attack")["actor"], match.creature("imp-1").reaction) == ("imp-1", False)
    assert not match.creature("R").budget.action


@covers("features", "agonizing-blast")
def test_agonizing_blast_adds_charisma_to_every_beam(arena):
    match = arena("R . B", R=warlock(5, "agonizing-blast"))
    match.act("R", BLAST, dice=[15, 1, 15, 2])
    assert hp(match, "B") == [11]


@covers("features", "eldritch-spear")
def test_eldritch_spear_reaches_beyond_120_feet(arena):
    match = arena("S " + row("R", 125, "B"), R=warlock(2, "eldritch-spear"), S=warlock(2))
    assert "range" in match.refusal("S", BLAST)
    assert match.refusal("R", BLAST) is None


@covers("features", "repelling-blast")
def test_repelling_blast_may_push_10_feet_with_each_hit(arena):
    match = arena("R . B . . . . .", R=warlock(11, "repelling-blast"))
    match.act("R", BLAST, dice=[15, 1] * 3)
    for answer in ("yes", "no", "yes"):
        match.choose("R", answer)
    assert match.creature("B").square == (6, 0)


@covers("features", "devils-sight")
def test_devils_sight_sees_in_the_dark(arena):
    match = arena("R S Bk", R=warlock(2, "devils-sight"))
    assert [sees(match.fight, match.creature(letter), match.creature("B")) for letter in "RS"] == [True, False]


@covers("features", "witch-sight")
@pytest.mark.parametrize(("feet", "seen"), [(30, True), (35, False)])
def test_witch_sight_sees_the_invisible_within_30_feet(arena, feet, seen):
    match = arena(row("R", feet, "B"), R=warlock(15, "witch-sight"))
    match.give("B", "invisible")
    assert sees(match.fight, match.creature("R"), match.creature("B")) == seen


@covers("features", "one-with-shadows")
@pytest.mark.parametrize(("deed", "dice"), [(Move((1, 0)), []), (Dodge(), []), (BLAST, [2, 2])])
def test_one_with_shadows_is_invisible_in_gloom_until_moving_or_acting(arena, deed, dice):
    match = arena("Rd . . B / S . . .", R=warlock(4, "one-with-shadows"), S=warlock(4, "one-with-shadows"))
    match.act("R", MeldWithShadows())
    assert "too bright" in match.refusal("S", MeldWithShadows())
    assert has(match.next_turn("R"), "R", "invisible")
    match.act("R", deed, dice=dice)
    assert not has(match.next_turn("R"), "R", "invisible")
    assert not dice or edges(match) == (["unseen-attacker"], [])


@covers("features", "armor-of-shadows", "ascendant-step")
@pytest.mark.parametrize(("invocation", "spell"), [("armor-of-shadows", "mage-armor"), ("ascendant-step", "levitate")])
def test_some_spells_are_cast_on_oneself_at_will_and_without_materials(arena, invocation, spell):
    match = arena("R S", R=warlock(9, invocation, pack={}))
    for _ in range(2):
        match.next_turn("R").act("R", Cast(spell, ("S",), via=invocation))
    assert [has(match, letter, SPELLS[spell].lasting.effect) for letter in "RS"] == [True, False]


@covers("features", "fiendish-vigor")
def test_fiendish_vigor_casts_false_life_at_level_1(arena):
    match = arena("R", R=warlock(9, "fiendish-vigor", pack={}))
    match.act("R", Cast("false-life", via="fiendish-vigor"), dice=[3])
    assert match.creature("R").temp_hp == 7


@covers("features", "thief-of-five-fates", "mire-the-mind", "sign-of-ill-omen")
@pytest.mark.parametrize("invocation", ["thief-of-five-fates", "mire-the-mind", "sign-of-ill-omen"])
def test_some_spells_take_a_pact_slot_and_come_once_between_long_rests(arena, invocation):
    match = arena("R B", R=warlock(7, invocation, pact_slots=(2, 4)))
    me, spell = match.creature("R"), SPELLS[KINDS[invocation].gives]
    cast = Cast(spell.id, ("B",), (1, 0), option=spell.options[0][0] if spell.options else "", via=invocation)
    match.act("R", cast, dice=[1])
    if topic(match) != "turn":  # A curse has kinds.
        match.act("R", match.decision.offers()[0].answer)
    assert (match.last("cast")["slot"], me.left("pact-slot"), me.concentration) == (4, 1, spell.id)
    me.spent = {invocation: 1}
    assert "Not enough uses" in match.refusal("R", cast)
    me.spent = {"pact-slot": 2}
    assert "No spell slot" in match.refusal("R", cast)


@covers("features", "chains-of-carceri")
def test_chains_of_carceri_hold_each_fiend_once_between_long_rests(arena):
    match = arena("R B C", R=warlock(15, "chains-of-carceri", pack={}), B=who(creature_type="fiend"), order="R")
    hold = Cast("hold-monster", ("B",), via="chains-of-carceri")
    assert "cannot be cast on" in match.refusal("R", Cast("hold-monster", ("C",), via="chains-of-carceri"))
    match.act("R", hold, dice=[1])
    assert has(match, "B", "paralyzed")
    assert "cannot be cast on" in match.next_turn("R").refusal("R", hold)
    long_rest(match.fight, match.creature("R"))
    assert match.refusal("R", hold) is None


def test_an_invocation_is_as_enforced_as_the_spell_that_it_gives():
    kinds = [kind for kind in KINDS.values() if kind.__module__ == invoked_spells.__name__ and hasattr(kind, "gives")]
    assert len(kinds) == 19
    for kind in kinds:
        assert bool(kind.idle) == SPELLS[kind.gives].ruled, kind.gives
