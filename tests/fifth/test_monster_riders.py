import pytest

from arena import caster, who
from covers import covers
from fifth.menagerie import STURDY, hit, lost, monster
from fifth.support import edges, has, hurt, roll_check, roll_save
from tischrunde.fifth.actions.attack import Attack, AttackSquare
from tischrunde.fifth.actions.basic import Dodge
from tischrunde.fifth.actions.grapple import Escape
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.plights import Rescue
from tischrunde.fifth.combat.rests import long_rest, short_rest, spend_hit_die
from tischrunde.fifth.content.features.manoeuvres import QuickDeed
from tischrunde.fifth.content.traits.holds import CutWeb
from tischrunde.fifth.content.traits.latching import Detach
from tischrunde.fifth.content.traits.powers import UsePower
from tischrunde.fifth.terms import Life, Size

SWORD = Attack("N", "longsword")


@pytest.mark.parametrize(("roll", "prone"), [(10, True), (11, False)])
def test_a_wolfs_bite_knocks_prone_unless_a_strength_save_meets_dc_11(arena, roll, prone):
    match = arena("N R", N=monster("wolf"))
    hit(match, "bite", 1, 1, roll)
    assert has(match, "R", "prone") == prone


def test_only_the_prone_can_be_trampled(arena):
    match = arena(". N R", N=monster("elk"))
    assert "not open" in match.refusal("N", Attack("R", "elk-hooves"))
    assert "no target" in match.refusal("N", AttackSquare("elk-hooves", (0, 0)))


@pytest.mark.parametrize(("kind", "dice", "poison"), [("poisonous-snake", [20, 4, 4], 4), ("spider", [20], 0)])
def test_a_save_halves_some_poisons_and_negates_others(arena, kind, dice, poison):
    match = arena("N R", N=monster(kind))
    hit(match, "bite", *dice)
    assert lost(match, "R") == 1 + poison


@covers("features", "numbed")
def test_a_giant_wasps_poison_leaves_whom_it_fells_stable_and_paralysed(arena):
    match = arena("N R", N=monster("giant-wasp"), R=who(hp=5))
    hit(match, "sting", 1, 1, 1, 1, 1)
    assert (match.creature("R").life, has(match, "R", "numbed")) == (Life.STABLE, True)
    match = arena("N R", N=monster("giant-wasp"), R=who(hp=1))
    hit(match, "sting", 1, 1, 1, 1, 1)
    assert (match.creature("R").life, has(match, "R", "numbed")) == (Life.DYING, False)


@covers("features", "paralysis")
def test_a_ghouls_claws_paralyse_until_a_save_but_not_an_elf(arena):
    match = arena("N R", N=monster("ghoul"))
    hit(match, "claws", 1, 1, 9)
    assert has(match, "R", "paralyzed")
    match.end_turn("N", dice=[10])
    assert not has(match, "R", "paralyzed")
    match = arena("N R", N=monster("ghoul"), R=who(race="high-elf"))
    hit(match, "claws", 1, 1)
    assert not has(match, "R", "paralyzed")


@covers("features", "drugged")
@pytest.mark.parametrize(("roll", "asleep"), [(9, False), (8, True)])
def test_drow_poison_puts_to_sleep_who_fails_by_5_until_shaken(arena, roll, asleep):
    match = arena("N . R S", N=monster("drow", features=("riders",)))
    hit(match, "hand-crossbow", 1, roll)
    assert (has(match, "R", "poisoned"), has(match, "R", "unconscious")) == (True, asleep)
    if asleep:
        match.act("S", Rescue("R", "drugged"))
        assert match.creature("R").conscious


@covers("features", "turning-to-stone")
@pytest.mark.parametrize(("roll", "stone"), [(10, True), (11, False)])
def test_a_cockatrice_restrains_and_a_second_failure_petrifies(arena, roll, stone):
    match = arena("N R", N=monster("cockatrice"))
    hit(match, "bite", 1, 1)
    assert has(match, "R", "restrained")
    match.end_turn("R", dice=[roll])
    assert (has(match, "R", "petrified"), has(match, "R", "restrained")) == (stone, False)


@covers("features", "envenomed", "festering", "dazed-blind", "terrified", "paralysing-venom", "weakened", "sluggish")
@pytest.mark.parametrize(
    "kind", ["envenomed", "festering", "dazed-blind", "terrified", "paralysing-venom", "weakened", "sluggish"]
)
def test_some_ailments_end_with_a_save_at_the_end_of_a_turn(arena, kind):
    match = arena("S R N", order="SRN")
    match.give("R", kind, source="N", value=12, subject="con")
    match.until("N", dice=[11])
    assert has(match, "R", kind)
    match.end_turn("N")
    match.until("N", dice=[12])
    assert not has(match, "R", kind)


@covers("features", "weakened", "intoxicated", "mummy-rot", "fevered")
def test_what_lesser_ailments_do(arena):
    match = arena("R S T B N", T=who(hp=1), B=who(immunities=("disease",)))
    for letter, kind in zip("RSTB", ("weakened", "intoxicated", "mummy-rot", "fevered"), strict=True):
        match.give(letter, kind, source="N")
    assert not roll_save(match, "R", "str", [20, 1])
    assert roll_check(match, "S", "history", [20, 1]) == 1
    long_rest(match.fight, match.creature("T"))
    assert (match.creature("T").hp, has(match, "B", "poisoned")) == (1, False)


@covers("features", "nauseated", "sluggish")
def test_the_sluggish_have_half_speed_and_an_action_or_a_bonus_action(arena):
    match = arena("R N", R=who(features=("cunning-action",), attacks=2))
    match.give("R", "sluggish", source="N")
    assert (match.creature("R").speed, match.creature("R").attacks, match.creature("R").can_react) == (15, 1, False)
    match.act("R", Dodge())
    assert "not both" in match.refusal("R", QuickDeed("cunning-action"))


@covers("features", "sickly")
def test_a_diseased_rats_bite_spoils_resting(arena):
    match = arena("N R", N=monster("giant-rat-diseased"))
    hit(match, "bite", 1, 1)
    match.dice.results.append(8)
    spend_hit_die(match.fight, match.creature("R"))
    long_rest(match.fight, match.creature("R"))
    assert lost(match, "R") == 3


@covers("features", "aflame")
def test_a_magmins_touch_burns_on_until_it_is_put_out(arena):
    match = arena("N R", N=monster("magmin"))
    hit(match, "touch", 1, 1)
    match.end_turn("R", dice=[5])
    match.act("R", Rescue("R", "aflame"))
    match.end_turn("R")
    assert lost(match, "R") == 2 + 5


@covers("features", "sapped")
def test_a_shadow_drains_strength_until_a_rest_and_kills_at_0(arena):
    match = arena("Nd Rd", N=monster("shadow"))
    hit(match, "strength-drain", 1, 1, 3)
    assert match.creature("R").scores["str"] == 7
    short_rest(match.fight, match.creature("R"))
    assert match.creature("R").scores["str"] == 10
    match = arena("Nd Rd", N=monster("shadow"), R=who(str=3))
    hit(match, "strength-drain", 1, 1, 3)
    assert match.creature("R").life is Life.DEAD


@covers("features", "blood-drawn", "withered")
def test_a_vampires_bite_and_a_clay_golems_fist_lower_the_maximum(arena):
    match = arena("Nd Rd", N=monster("vampire-spawn"), R=STURDY)
    match.creature("N").hp = 10
    match.give("R", "restrained")
    hit(match, "bite", 1, 1, 3, 3)
    assert (match.creature("R").max_hp, match.creature("N").hp) == (194, 16)
    match = arena("N R", N=monster("clay-golem"), R=STURDY)
    hit(match, "slam", 1, 1, 1)
    assert match.creature("R").max_hp == 193


@covers("features", "harpooned")
def test_a_harpoon_pulls_in_who_loses_the_contest(arena):
    match = arena("N . . . R", N=monster("merrow"))
    hit(match, "harpoon", 1, 1, 10, 10)
    assert match.creature("R").square == (1, 0)


@covers("features", "held-fast")
def test_a_constrictor_restrains_one_victim_until_it_escapes_against_dc_14(arena):
    match = arena("S N R", N=monster("constrictor-snake"), order="NRS")
    hit(match, "constrict", 1)
    match.act("R", Escape("N"), dice=[13])
    assert has(match, "R", "restrained")
    assert "busy" in match.refusal("N", Attack("S", "constrictor-snake-constrict"))
    match.act("R", Escape("N"), dice=[14])
    assert not has(match, "R", "restrained")


@covers("features", "adhering", "adhesive", "firm-hold")
def test_a_mimic_sticks_to_whom_it_hits_and_to_whoever_punches_it(arena):
    match = arena("S N R", N=monster("mimic"), order="NRS")
    hit(match, "pseudopod", 1)
    match.act("R", Escape("N"), dice=[20, 12])
    match.act("S", Attack("N"), dice=[19])
    assert match.creature("N").burdens == ["R", "S"]
    hit(match, "pseudopod", 1, 1)
    assert edges(match) == (["firm-hold"], [])


@covers("features", "smothered", "damage-transfer")
def test_a_rug_crushes_its_victim_and_shares_its_wounds(arena):
    match = arena("N R", N=monster("rug-of-smothering"))
    hit(match, "smother")
    assert (lost(match, "R"), has(match, "R", "blinded")) == (0, True)
    match.end_turn("N", dice=[1, 1])
    hurt(match, "N", 8)
    assert (lost(match, "R"), lost(match, "N")) == (5 + 4, 4)


@covers("features", "shoot-web", "webbed")
@pytest.mark.parametrize(("remedy", "dice"), [(Rescue("R", "webbed"), [12]), (CutWeb("R", "longsword"), [8, 8, 5])])
def test_a_web_restrains_until_it_is_burst_or_cut(arena, remedy, dice):
    match = arena("N . R", N=monster("giant-spider"))
    match.act("N", UsePower("shoot-web", "R"), dice=[19])
    assert has(match, "R", "restrained")
    match.act("R", remedy, dice=dice)
    assert not has(match, "R", "restrained")


def test_a_web_is_one_attack_and_takes_one_save_against_sanctuary(arena):
    match = arena("N . R", N=monster("giant-spider"))
    match.give("R", "sanctuary", value=13)
    match.act("N", UsePower("shoot-web", "R"), dice=[20, 19])
    assert (len(match.events("save")), has(match, "R", "webbed")) == (1, True)


def test_an_unseen_spider_shoots_its_web_with_advantage(arena):
    match = arena("N . R", N=monster("giant-spider"))
    match.give("N", "invisibility")
    match.act("N", UsePower("shoot-web", "R"), dice=[1, 19])
    assert (has(match, "R", "webbed"), has(match, "N", "invisible")) == (True, False)


def test_the_fire_of_a_bite_burns_a_web_away(arena):
    match = arena("N R", N=monster("hell-hound"))
    match.give("R", "webbed", source="N")
    hit(match, "bite", 19, 1, 1, 2)
    assert not has(match, "R", "webbed")


def test_rust_on_armour_and_on_a_sword_both_count(arena):
    match = arena("N R", R=who(armor="chain-mail", attacks=2), N=monster("rust-monster"))
    match.act("N", UsePower("antennae", "R"), dice=[1])
    match.act("R", SWORD, dice=[19, 1])
    match.act("R", SWORD, dice=[19, 8])
    assert (match.creature("R").ac, match.last("damage")["amount"]) == (15, 7)


@covers("features", "bled", "clinging-on")
def test_a_stirge_goes_along_and_drinks_until_it_has_had_10(arena):
    match = arena("N R . . .", N=monster("stirge"), R=STURDY)
    hit(match, "blood-drain", 1)
    match.act("R", Move((4, 0)))
    assert match.creature("N").square == (3, 0)
    match.end_turn("R", dice=[2])
    assert match.refusal("N", Attack("R", "stirge-blood-drain"))
    match.end_turn("R", dice=[2])
    assert (lost(match, "R"), has(match, "N", "clinging-on")) == (4 + 10, False)


@covers("features", "enveloping", "latched", "hooded")
def test_a_darkmantle_latches_on_and_with_advantage_blinds(arena):
    match = arena("N R", N=monster("darkmantle"))
    hit(match, "crush", 1)
    assert (has(match, "R", "latched"), has(match, "R", "blinded")) == (True, False)
    match.act("R", Rescue("R", "latched"), dice=[13])
    match.give("R", "prone")
    hit(match, "crush", 1, 1)
    assert has(match, "R", "blinded")
    match.act("N", Detach())
    assert not has(match, "R", "blinded")


@covers("features", "swallow", "swallowed")
def test_a_toad_swallows_whom_it_holds_and_digests_it_out_of_reach_until_it_dies(arena):
    match = arena("N R B", N=monster("giant-toad"), R=STURDY, B=caster("magic-missile"))
    assert "not open" in match.refusal("N", UsePower("swallow", "R"))
    hit(match, "bite", 1, 1)
    match.next_turn("N").act("N", UsePower("swallow", "R"), dice=[19, 1, 1, 1])
    assert (has(match, "R", "blinded"), has(match, "R", "grappled")) == (True, False)
    assert "cannot reach out" in match.refusal("R", Attack("B", "longsword"))
    hurt(match, "R", 9, source=match.creature("B"))
    match.end_turn("B", dice=[2, 2, 2])
    assert lost(match, "R") == 4 + 4 + 6
    hurt(match, "N", 99)
    match.end_turn("N")
    match.until("B")
    assert (has(match, "R", "swallowed"), has(match, "R", "prone")) == (False, True)


@covers("features", "engulf", "engulfed")
def test_a_cube_moves_to_engulf_and_burns_whoever_pulls_its_victim_out(arena):
    match = arena("N . R S", N=monster("gelatinous-cube"))
    match.act("N", UsePower("engulf", "R"), dice=[11, 1, 1, 1])
    assert (match.creature("N").square, lost(match, "R"), has(match, "R", "restrained")) == ((1, 0), 3, True)
    match.act("S", Rescue("R", "engulfed"), dice=[12, 2, 2, 2])
    assert (has(match, "R", "restrained"), lost(match, "S")) == (False, 6)


@covers("features", "corrode-metal", "corroded", "rusting")
def test_a_sword_that_hits_a_rust_monster_dulls_and_crumbles_at_the_fifth_time(arena):
    match = arena("R N", R=who(attacks=5), N=monster("rust-monster", max_hp=99))
    for _ in range(5):
        match.act("R", SWORD, dice=[19, 8])
    assert (lost(match, "N"), match.creature("R").weapons) == (8 + 7 + 6 + 5 + 4, [])


@covers("features", "armor-eaten")
def test_a_grey_ooze_eats_metal_armour(arena):
    match = arena("N R", N=monster("gray-ooze"), R=who(armor="chain-mail", str=13))
    hit(match, "pseudopod", 1, 1, 1)
    assert match.creature("R").ac == 15


@covers("features", "death-glare", "struck-down", "horrific-appearance", "haunted", "averting")
def test_a_sea_hag_frightens_who_does_not_look_away_and_her_glare_fells_the_frightened(arena):
    match = arena("N R S", N=monster("sea-hag"))
    assert "not open" in match.refusal("N", UsePower("death-glare", "R"))
    match.choose("R", "no", dice=[10])
    match.end_turn("R", dice=[20, 1])
    match.choose("S", "yes")
    assert (has(match, "R", "frightened"), has(match, "S", "averting")) == (True, True)
    match.act("N", UsePower("death-glare", "R"), dice=[10])
    assert match.creature("R").hp == 0


@covers("features", "consume-life")
@pytest.mark.parametrize("life", [Life.DYING, Life.DEAD])
def test_a_wisp_consumes_whoever_is_down_and_is_healed_either_way(arena, life):
    match = arena("N R", N=monster("will-o-wisp", hp=1))
    match.knock_down("R", life)
    match.act("N", UsePower("consume-life", "R"), dice=[9, 2, 2, 2])
    assert (match.creature("R").life, match.creature("N").hp) == (Life.DEAD, 7)


@covers("features", "beguiled", "draining-kiss", "life-drawn")
def test_the_charmed_cannot_attack_the_charmer_and_save_again_when_it_hurts_them(arena):
    match = arena("N R", N=monster("succubus-incubus"), R=STURDY)
    match.act("N", UsePower("beguile", "R"), dice=[1])
    assert "charmed" in match.refusal("R", SWORD)
    match.act("N", UsePower("draining-kiss", "R"), dice=[1] * 5 + [1, 15])
    assert (match.creature("R").max_hp, has(match, "R", "charmed")) == (190, False)


@covers("features", "lured")
def test_the_lured_walk_to_the_harpy_until_they_save(arena):
    match = arena("N . . . R", N=monster("harpy"))
    match.act("N", UsePower("luring-song"), dice=[10])
    match.end_turn("N", dice=[10])
    assert (match.creature("R").square, match.creature("N").budget.bonus) == ((1, 0), False)
    match.end_turn("N", dice=[11])
    assert (match.creature("R").able, has(match, "R", "inured")) == (True, True)


@covers("features", "paralysing-tentacles")
def test_a_chuul_paralyses_whom_it_holds(arena):
    match = arena("N R", N=monster("chuul"))
    hit(match, "pincer", 1, 1)
    match.act("N", UsePower("paralysing-tentacles", "R"), dice=[12])
    assert has(match, "R", "paralyzed")


def test_what_is_too_large_is_not_held(arena):
    match = arena("N R . . / . . . . / . . . .", N=monster("ankheg"), R=who(size=Size.HUGE))
    hit(match, "bite", 1, 1, 1)
    assert not has(match, "R", "grappled")


def test_jaws_that_hold_someone_are_not_on_offer_for_an_opportunity_attack(arena):
    match = arena(". S N R", N=monster("crocodile"), order="NSR")
    hit(match, "bite", 1)
    match.act("S", Move((0, 0)))
    assert next(offer.answer for offer in match.decision.offers() if not offer.refusal) == Attack("S")
