import pytest

from arena import caster, who
from covers import covers
from fifth.menagerie import STURDY, hit, lost, monster
from fifth.support import edges, has, hurt, knows, roll_check, roll_save, row
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.grapple import Grapple, Shove
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.vertical import Jump
from tischrunde.fifth.content.features.manoeuvres import QuickDeed
from tischrunde.fifth.content.traits.charging import FollowUp
from tischrunde.fifth.content.traits.lurking import lie_in_wait
from tischrunde.fifth.content.traits.magic import ChangeForm, UseEminence
from tischrunde.fifth.content.traits.powers import UsePower
from tischrunde.fifth.terms import Life, Size

SWORD = Attack("N", "longsword")


@covers("features", "multiattack")
def test_a_multiattack_allows_its_routines_and_nothing_else(arena):
    match = arena("N R", N=monster("brown-bear"))
    hit(match, "bite", 1)
    assert "Multiattacks" in match.refusal("N", Attack("R", "brown-bear-bite"))
    assert "Multiattacks" in match.refusal("N", Shove("R"))
    hit(match, "claws", 1, 1)
    assert "used up" in match.refusal("N", Attack("R", "brown-bear-claws"))


@covers("features", "follow-through", "flailing")
def test_a_gricks_beak_needs_a_hit_and_a_fungus_rolls_for_its_attacks(arena):
    match = arena("N R", N=monster("grick"))
    match.act("N", Attack("R", "grick-tentacles"), dice=[1])
    assert match.refusal("N", Attack("R", "grick-beak"))
    hit(match.next_turn("N"), "tentacles", 1, 1)
    assert match.refusal("N", Attack("R", "grick-beak")) is None
    match = arena("N R", N=monster("violet-fungus"))
    hit(match, "rotting-touch", 2, 1)
    assert match.creature("N").budget.attacks == 1


def test_a_breath_is_one_roll_halved_by_a_save_and_recharges_on_a_5(arena):
    match = arena("N R S", N=monster("brass-dragon-wyrmling"))
    breath = UsePower("fire-breath", square=(1, 0))
    match.act("N", breath, dice=[3, 3, 3, 3, 10, 20])
    assert (lost(match, "R"), lost(match, "S")) == (12, 6)
    assert match.next_turn("N", dice=[4]).refusal("N", UsePower("sleep-breath", square=(1, 0)))
    assert match.next_turn("N", dice=[5]).refusal("N", breath) is None


@pytest.mark.parametrize(
    "action",
    [UsePower("pack-tactics"), UsePower("nonsense"), UsePower("fire-breath"), UsePower("fire-breath", "R", (1, 0))],
)
def test_a_wrongly_given_power_is_refused(arena, action):
    assert arena("N R", N=monster("hell-hound")).refusal("N", action)


@covers("features", "inured")
def test_a_dragon_frightens_as_part_of_its_multiattack_but_each_victim_once(arena):
    match = arena("N R", N=monster("adult-white-dragon"))
    match.act("N", UsePower("frightful-presence"), dice=[20])
    assert match.creature("N").budget.attacks == 3
    match.next_turn("N").act("N", UsePower("frightful-presence"))
    assert len(match.events("save")) == 1


@covers("features", "charge")
@pytest.mark.parametrize(("feet", "dice", "damage"), [(25, [1, 6, 1], 8), (20, [1], 2)])
def test_a_boar_charges_after_20_feet_straight(arena, feet, dice, damage):
    match = arena(row("N", feet, "R"), N=monster("boar"))
    match.act("N", Move((feet // 5 - 1, 0)))
    hit(match, "tusk", *dice)
    assert (lost(match, "R"), has(match, "R", "prone")) == (damage, feet == 25)


@covers("features", "pounce", "trampling-charge")
@pytest.mark.parametrize(
    ("kind", "first", "second", "dice"), [("panther", "claw", "bite", 1), ("warhorse", "hooves", "hooves", 2)]
)
def test_a_pounce_that_knocks_prone_earns_one_bonus_attack(arena, kind, first, second, dice):
    match, bonus = arena(row("N", 25, "R"), N=monster(kind)), FollowUp("R", f"{kind}-{second}")
    match.act("N", Move((4, 0)))
    assert match.refusal("N", bonus)
    hit(match, first, *[1] * dice, 1)
    match.act("N", bonus, dice=[1, 1])
    assert match.refusal("N", bonus)


@covers("features", "rampage", "rampaging")
def test_a_gnoll_that_fells_someone_moves_on_and_bites(arena):
    match = arena("R N S", N=monster("gnoll"), R=who(hp=1), order="N")
    hit(match, "bite", 1)
    assert match.creature("N").movement_left == 45
    match.act("N", FollowUp("S", "gnoll-bite"), dice=[19, 1])
    assert lost(match, "S") == 3


@covers("features", "aggressive")
def test_an_orc_rushes_at_an_enemy_as_a_bonus_action(arena):
    match = arena(row("N", 50, "R"), N=monster("orc"))
    match.act("N", UsePower("aggressive", "R"))
    assert (match.creature("N").square, match.creature("N").movement_left) == ((6, 0), 30)


@covers("features", "pack-tactics", "blood-frenzy")
@pytest.mark.parametrize(
    ("sketch", "kind", "hp", "reasons"),
    [
        ("N R M", "jackal", 20, ["pack-tactics"]),
        ("N R . M", "jackal", 20, []),
        ("N R", "sahuagin", 19, ["blood-frenzy"]),
        ("N R", "sahuagin", 20, []),
    ],
)
def test_what_gives_a_monster_advantage(arena, sketch, kind, hp, reasons):
    match = arena(sketch, N=monster(kind), R=who(hp=hp))
    match.act("N", Attack("R", f"{kind}-bite"), dice=[1] * (1 + len(reasons)))
    assert edges(match) == (reasons, [])


@covers("features", "martial-advantage", "backstab", "brute")
@pytest.mark.parametrize(
    ("kind", "weapon", "dice", "damage"),
    [("hobgoblin", "longsword", 3, 4), ("spy", "shortsword", 3, 5), ("bugbear", "morningstar", 2, 4)],
)
def test_what_gives_a_monster_more_dice(arena, kind, weapon, dice, damage):
    match = arena("N R M", N=monster(kind))
    match.act("N", Attack("R", weapon), dice=[19, *[1] * dice])
    assert lost(match, "R") == damage


@covers("features", "surprise-attack", "assassinate")
def test_surprise_counts_against_the_unseeing_on_the_first_turn_only(arena):
    match = arena("N R", N=monster("bugbear"), R=STURDY)
    match.give("R", "blinded")
    match.act("N", Attack("R", "morningstar"), dice=[19, 1, 1, 1, 6, 6])
    match.next_turn("N").act("N", Attack("R", "morningstar"), dice=[19, 1, 1, 1])
    assert lost(match, "R") == 4 + 12 + 4
    match = arena("N R", N=monster("assassin"), R=STURDY)
    match.give("R", "blinded")
    hit(match, "shortsword", *[1] * (1 + 2 + 8 + 1 + 7))
    assert match.last("attack")["critical"]


@covers("features", "nimble-escape", "shadow-stealth")
def test_goblins_and_shadows_slip_away_as_a_bonus_action(arena):
    match = arena("N R", N=monster("goblin"))
    match.act("N", QuickDeed("nimble-escape", "disengage"))
    assert (match.creature("N").budget.disengaged, match.creature("N").budget.action) == (True, True)
    hide = QuickDeed("shadow-stealth", "hide")
    assert arena("N | R", N=monster("shadow")).refusal("N", hide)
    match = arena("N_k | R", N=monster("shadow"))
    match.act("N", hide, dice=[10])
    assert match.creature("N").hiding.value == 16


@covers("features", "swarm")
def test_a_swarm_passes_through_others_and_bites_less_when_bloodied(arena):
    match = arena("N R .", N=monster("swarm-of-rats", hp=12))
    match.act("N", Move((2, 0)))
    hit(match, "bites", 3)
    assert lost(match, "R") == 3


@covers("features", "swell", "swollen", "turn-invisible")
def test_a_duergar_vanishes_and_enlarging_ends_that_and_doubles_its_dice(arena):
    match = arena("Nd d Rd / d d d", N=monster("duergar"))
    match.act("N", UsePower("turn-invisible"))
    assert has(match, "N", "invisible")
    match.next_turn("N").act("N", UsePower("swell"))
    match.next_turn("N").act("N", Attack("R", "war-pick"), dice=[19, 4, 4])
    assert (has(match, "N", "invisible"), match.creature("N").size, lost(match, "R")) == (False, Size.LARGE, 10)


@covers("features", "leadership", "leading")
def test_a_knights_leadership_adds_a_d4_for_its_allies(arena):
    match = arena("N M R", N=monster("knight"))
    match.act("N", UsePower("leadership"))
    assert (roll_save(match, "M", "wis", [8, 2]), roll_save(match, "R", "wis", [8])) == (True, False)


@covers("features", "parry", "reactive")
def test_a_parry_turns_a_narrow_hit_once_a_round_or_for_a_marilith_once_a_turn(arena):
    match = arena("R N S", N=monster("noble"), order="RSN")
    match.act("R", SWORD, dice=[14])
    match.act("S", SWORD, dice=[14, 1])
    assert [attack["hit"] for attack in match.events("attack")] == [False, True]
    match = arena("R N S", N=monster("marilith"), order="RSN")
    match.act("R", SWORD, dice=[19])
    match.act("S", SWORD, dice=[19])
    assert [attack["hit"] for attack in match.events("attack")] == [False, False]


SAVES = [
    ("satyr", "magic-resistance", {"magical": True}),
    ("duergar", "duergar-resilience", {"against": ("paralyzed",)}),
    ("cultist", "dark-devotion", {"against": ("frightened",)}),
    ("goat", "sure-footing", {"against": ("prone",)}),
    ("death-dog", "two-headed", {"against": ("stunned",)}),
    ("lich", "turn-resistance", {"against": ("turned",)}),
    ("ghast", "turning-defiance", {"against": ("turned",)}),
]


@covers("features", *(trait for _, trait, _ in SAVES))
@pytest.mark.parametrize(("kind", "trait", "threat"), SAVES)
def test_advantage_on_some_saves(arena, kind, trait, threat):
    match = arena("N . R", N=monster(kind))
    roll_save(match, "N", "wis", [20, 1], **threat)
    assert edges(match, "save") == ([trait], [])
    assert roll_save(match, "N", "wis", [20])


def test_a_ghast_shares_its_defiance_with_ghouls(arena):
    match = arena("N M . R", N=monster("ghast"), M=monster("ghoul"))
    assert roll_save(match, "M", "wis", [1, 20], against=("turned",))


@covers("features", "legendary-resistance")
def test_legendary_resistance_turns_three_failures(arena):
    match = arena("N R", N=monster("adult-red-dragon"))
    assert [roll_save(match, "N", "int", [1]) for _ in range(4)] == [True, True, True, False]


@covers("features", "relentless")
@pytest.mark.parametrize(("wounds", "hp"), [([7], 1), ([8], 0), ([7, 1], 0)])
def test_a_boar_survives_one_small_wound(arena, wounds, hp):
    match = arena("R N", N=monster("boar", hp=2))
    for wound in wounds:
        hurt(match, "N", wound)
    assert match.creature("N").hp == hp


@covers("features", "regeneration")
@pytest.mark.parametrize(("damage_type", "left"), [("slashing", 5), ("fire", 15)])
def test_a_troll_regenerates_unless_it_was_burnt(arena, damage_type, left):
    match = arena("R N", N=monster("troll"))
    hurt(match, "N", 15, damage_type)
    assert lost(match.until("N"), "N") == left
    assert lost(match.next_turn("N"), "N") == max(left - 10, 0)


@covers("features", "sunburn", "sunlight-weakness")
def test_sunlight_burns_vampires_and_weakens_shadows(arena):
    match = arena("N M R", N=monster("vampire-spawn"), M=monster("shadow"))
    assert lost(match, "N") == 20
    assert not roll_save(match, "M", "wis", [20, 1])


@covers("features", "absorption", "aversion-of-fire", "singed", "immutable-form")
def test_lightning_heals_a_flesh_golem_fire_rattles_it_and_nothing_shrinks_it(arena):
    match = arena("R N", N=monster("flesh-golem", hp=50))
    hurt(match, "N", 10, "lightning")
    hurt(match, "N", 1, "fire")
    match.give("N", "reduced")
    assert (match.creature("N").hp, match.creature("N").size) == (59, Size.MEDIUM)
    assert roll_check(match, "N", "wis", [20, 1]) == 1


@covers("features", "split")
def test_slashing_splits_a_jelly_in_two(arena):
    match = arena("R N . / . . .", N=who(monster="ochre-jelly"))
    match.act("R", SWORD, dice=[19, 5])
    jellies = [c for c in match.state.creatures.values() if c.sheet.kind == "ochre-jelly"]
    assert [(c.hp, c.size, c.id in match.state.order) for c in jellies] == [(22, Size.MEDIUM, True)] * 2


@covers("features", "heated-body", "corrosive-form", "fire-aura")
@pytest.mark.parametrize(("kind", "dice"), [("azer", 1), ("black-pudding", 1), ("balor", 3)])
def test_hitting_some_monsters_hurts(arena, kind, dice):
    match = arena("R N", N=monster(kind), R=who(weapons=["club"]))
    match.act("R", Attack("N", "club"), dice=[19, 1, *[2] * dice])
    assert lost(match, "R") == 2 * dice


@covers("features", "barbed-hide")
def test_a_barbed_devil_wounds_its_grappler(arena):
    match = arena("R N", N=monster("barbed-devil"))
    match.act("R", Grapple("N"), dice=[20, 1])
    assert lost(match.until("N", dice=[7]), "R") == 7


@covers("features", "death-burst")
def test_a_mephit_bursts_when_it_dies(arena):
    match = arena("R N . S", N=monster("magma-mephit", hp=1))
    match.act("R", SWORD, dice=[19, 1, 4, 4, 11])
    assert (lost(match, "R"), lost(match, "S")) == (4, 0)


@covers("features", "stench", "fear-aura")
@pytest.mark.parametrize(("kind", "condition"), [("ghast", "poisoned"), ("pit-fiend", "frightened")])
def test_an_aura_lasts_a_round_and_one_success_inures(arena, kind, condition):
    match = arena("N R", N=monster(kind), R=who(con=12, wis=12))
    assert has(match.until("R", dice=[1]), "R", condition)
    assert not has(match.next_turn("R", dice=[20]).next_turn("R"), "R", condition)


@covers("features", "petrifying-gaze")
def test_a_medusa_petrifies_at_once_who_looks_and_fails_by_5(arena):
    match = arena("N R S", N=monster("medusa"))
    match.choose("R", "no", dice=[9, 20])
    assert has(match, "R", "petrified")


@covers("features", "gibbering", "bewildered", "aberrant-ground", "doughy-ground", "mired")
def test_a_mouther_mires_and_bewilders(arena):
    match = arena("N . R S", N=monster("gibbering-mouther"), order="NR")
    match.end_turn("N", dice=[9, 10])
    assert match.creature("R").speed == 0
    match.end_turn("R")
    match.end_turn("N", dice=[10, 9, 7, 19, 4])
    match.end_turn("N", dice=[10, 10])
    assert lost(match, "S") == 4
    assert match.preview("R", Move((1, 0))).notes[0].values["cost"].amount == 10


@covers("features", "darkness-aura", "gloom")
def test_a_darkmantles_darkness_goes_along(arena):
    match = arena(row("N", 60, "R"), N=monster("darkmantle"))
    match.act("N", UsePower("darkness-aura"))
    match.act("N", Move((4, 0)))
    assert (max(match.fight.glooms[0]), knows(match, "red", "N")) == ((7, 0), False)


@covers("features", "fumes")
def test_a_dretchs_cloud_sickens_those_who_start_a_turn_in_it(arena):
    match = arena("N . R S", N=monster("dretch"))
    match.act("N", UsePower("fetid-cloud"))
    match.until("S", dice=[10])
    assert (has(match, "R", "poisoned"), has(match, "S", "poisoned")) == (True, False)


@covers("features", "sharp-senses", "stone-camouflage")
def test_keen_senses_and_stone_camouflage_give_advantage(arena):
    match = arena("N, . . M . R", N=monster("grimlock"), M=monster("grimlock"))
    assert roll_check(match, "N", "perception", [1, 10]) == 13
    assert roll_check(match, "N", "stealth", [1, 10]) == 13


@covers("features", "short-sighted", "echolocation", "infernal-sight", "always-invisible")
def test_unusual_senses(arena):
    match = arena(
        row("B", 35, "R") + " C D", B=monster("grimlock"), C=monster("lemure"), D=monster("invisible-stalker")
    )
    assert (match.creature("C").senses["devils-sight"], has(match, "D", "invisible")) == (120, True)
    match = arena(row("B", 35, "R"), B=monster("grimlock"))
    assert not knows(match, "black", "R")
    match = arena("B R", B=monster("grimlock"))
    match.give("B", "deafened")
    assert not knows(match, "black", "R")


@covers("features", "iron-scent")
@pytest.mark.parametrize(("weapon", "found"), [("longsword", True), ("club", False)])
def test_a_rust_monster_smells_hidden_metal(arena, weapon, found):
    match = arena("S . R | N", N=monster("rust-monster"), R=who(weapons=[weapon]), order="SN")
    match.give("R", "hidden", value=30)
    assert ("N" in match.until("N").creature("R").hiding.notes) == found


@covers("features", "false-appearance", "motionless", "transparent", "shriek")
@pytest.mark.parametrize(
    ("kind", "wisdom", "noticed"),
    [("gargoyle", 20, False), ("gelatinous-cube", 18, False), ("gelatinous-cube", 20, True)],
)
def test_a_lurker_is_not_noticed_and_stirs_when_an_enemy_comes_close(arena, kind, wisdom, noticed):
    match = arena(row("R", 30, "N"), N=monster(kind), R=who(wis=wisdom))
    lie_in_wait(match.creature("N"))
    match.fight.changed()
    assert knows(match, "red", "N") == noticed
    match.next_turn("R")
    assert knows(match, "red", "N")


def test_a_shrieker_gives_itself_away(arena):
    match = arena(row("R", 30, "N"), N=monster("shrieker"))
    lie_in_wait(match.creature("N"))
    match.fight.changed()
    assert match.until("N").events("feature", "red")[0]["feature"] == "shriek"


@covers("features", "illumination", "variable-illumination", "dimmed", "handless")
def test_a_wisp_glows_until_it_dims_and_holds_nothing(arena):
    match = arena("Nk k Rk", N=monster("will-o-wisp"))
    assert (bool(match.fight.dark & match.creature("R").mask), match.creature("N").free_hands) == (False, 0)
    match.act("N", UsePower("variable-illumination"))
    assert match.fight.dark & match.creature("R").mask


@covers("features", "amorphous", "fluid-form", "swim-speed", "waterbound", "free-moving", "flyby")
@pytest.mark.parametrize(
    ("kind", "sketch", "x", "cost"),
    [
        ("gray-ooze", "N + . . R", 1, 5),
        ("water-elemental", "N + R .", 2, 15),
        ("lizardfolk", "N ~ ~ . R", 2, 10),
        ("reef-shark", "N~ ~ . R", 1, 5),
        ("reef-shark", "N~ ~ . R", 2, None),
        ("kraken", "N = . . R", 1, 5),
        ("owl", ". . N R", 0, 10),
    ],
)
def test_ways_of_moving(arena, kind, sketch, x, cost):
    match = arena(sketch, N=monster(kind))
    if cost is None:
        assert match.refusal("N", Move((x, 0)))
    else:
        match.act("N", Move((x, 0)))
        assert (match.creature("N").square, match.creature("N").budget.moved) == ((x, 0), cost)


@covers("features", "winged", "climb-speed", "web-walker")
def test_wings_claws_and_spider_feet(arena):
    match = arena("R N M", N=monster("eagle"), M=monster("giant-wolf-spider"))
    assert match.creature("N").flies
    match.give("N", "prone")
    match.give("M", "webbed")
    assert (match.creature("N").flies, has(match, "M", "restrained")) == (False, False)
    assert "climber" in arena("N R", N=monster("ape")).creature("N").abilities


@covers("features", "standing-leap", "running-leap")
def test_leaps(arena):
    assert arena("N ! ! ! ! . R", N=monster("giant-frog")).refusal("N", Jump((5, 0))) is None
    match = arena("N . . ! ! ! ! ! . . R", N=monster("lion"))
    match.act("N", Move((2, 0)))
    assert match.refusal("N", Jump((8, 0))) is None


@covers("features", "blink-away", "tree-stride")
def test_a_blink_dog_teleports_and_bites_and_a_dryad_steps_through_trees(arena):
    match = arena(row("N", 45, "R"), N=monster("blink-dog"))
    match.act("N", UsePower("blink-away", square=(8, 0)))
    hit(match, "bite", 1)
    assert lost(match, "R") == 2
    match = arena("N t . . t . R", N=monster("dryad"))
    assert match.refusal("N", UsePower("tree-stride", square=(6, 0)))
    match.act("N", UsePower("tree-stride", square=(5, 0)))
    assert (match.creature("N").square, match.creature("N").movement_left) == ((5, 0), 20)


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
