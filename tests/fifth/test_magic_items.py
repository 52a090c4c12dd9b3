"""Magic items that are worn, and those that cast spells."""

import pytest

from arena import caster, who
from covers import covers
from fifth.support import edges, has, hurt, roll_check, roll_save
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.gear import Attune, EndAttunement
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.content.treasures.base import UseItem
from tischrunde.fifth.content.treasures.worn import Reappear
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.items import ITEMS, POWERS, SCROLLS
from tischrunde.fifth.magic.spell import SPELLS

SCORES = {
    "amulet-of-health": ("con", 19),
    "belt-of-hill-giant-strength": ("str", 21),
    "belt-of-stone-giant-strength": ("str", 23),
    "belt-of-frost-giant-strength": ("str", 23),
    "belt-of-fire-giant-strength": ("str", 25),
    "belt-of-cloud-giant-strength": ("str", 27),
    "belt-of-storm-giant-strength": ("str", 29),
    "ioun-stone-of-strength": ("str", 12),
    "ioun-stone-of-agility": ("dex", 12),
    "ioun-stone-of-fortitude": ("con", 12),
    "ioun-stone-of-intellect": ("int", 12),
    "ioun-stone-of-insight": ("wis", 12),
    "ioun-stone-of-leadership": ("cha", 12),
}
WARDS = {
    **{key: (key.split("-")[2], 4) for key in ITEMS if key.startswith("ring-of-") and key.endswith("-resistance")},
    "ring-of-warmth": ("cold", 4),
    "brooch-of-shielding": ("force", 4),
    "periapt-of-proof-against-poison": ("poison", 0),
}
MISSILES = "wand-of-magic-missiles"
CASTS = {
    "wand-of-fireballs": ("fireball", 3, 15, 6),
    "wand-of-lightning-bolts": ("lightning-bolt", 5, 15, 4),
    "wand-of-web": ("web", 2, 15, 6),
    "wand-of-binding": ("hold-monster", 5, 17, 2),
    "circlet-of-blasting": ("scorching-ray", 2, 13, 0),
    "cape-of-the-mountebank": ("dimension-door", 4, None, 0),
    "boots-of-levitation": ("levitate", 2, None, 0),
    "wind-fan": ("gust-of-wind", 2, 13, 0),
    "staff-of-fire": ("fireball", 3, None, 7),
    "staff-of-frost": ("cone-of-cold", 5, None, 5),
    "staff-of-healing": ("cure-wounds", 4, None, 6),
}
"""A spell of each, with its level, the DC and the charges that are left after it."""


def wearing(*items, **changes):
    return who(**{"pack": dict.fromkeys(items, 1), "attuned": list(items), **changes})


def test_every_item_names_a_kind_and_spells_that_exist():
    assert all(item.kind in KINDS for item in ITEMS.values() if item.kind)
    assert all(not SPELLS[stored.spell].ruled for item in POWERS.values() for stored in item.spells)


@covers("items", *SCORES)
@pytest.mark.parametrize("item", SCORES)
def test_an_item_sets_or_raises_a_score_but_never_lowers_it(arena, item):
    ability, score = SCORES[item]
    match = arena("R B", R=wearing(item), B=wearing(item, **{ability: 30}))
    assert [match.creature(letter).scores[ability] for letter in "RB"] == [score, 30]


def test_hit_points_come_and_go_with_an_amulet_of_health(arena):
    match = arena("R", R=wearing("amulet-of-health", level=5))
    assert match.creature("R").hp == 40
    match.act("R", EndAttunement("amulet-of-health"))
    assert (match.creature("R").hp, match.creature("R").max_hp) == (20, 20)


@covers("items", *WARDS)
@pytest.mark.parametrize("item", WARDS)
def test_an_item_wards_off_its_type_of_damage(arena, item):
    match = arena("R", R=wearing(item))
    hurt(match, "R", 8, WARDS[item][0])
    assert match.creature("R").hp == 20 - WARDS[item][1]


@covers("items", "bracers-of-defense", "ioun-stone-of-protection")
def test_bracers_of_defense_need_bare_arms(arena):
    both = ("bracers-of-defense", "ioun-stone-of-protection")
    match = arena("R B", R=wearing(*both), B=wearing(*both, armor="leather-armor"))
    assert (match.creature("R").ac, match.creature("B").ac) == (13, 12)


@covers("items", "bracers-of-archery")
def test_bracers_of_archery_train_the_bow_and_add_2_damage(arena):
    pack = {"bracers-of-archery": 1, "arrows": 1}
    match = arena("R . B", R=wearing("bracers-of-archery", training=(), weapons=["longbow"], pack=pack))
    match.act("R", Attack("B", "longbow"), dice=[8, 3])
    assert match.last("damage")["amount"] == 5


@covers("items", "stone-of-good-luck", "boots-of-elvenkind", "cloak-of-elvenkind", "mantle-of-spell-resistance")
def test_items_that_help_rolls(arena):
    lucky = wearing("stone-of-good-luck", "boots-of-elvenkind")
    match = arena("R B", R=lucky, B=wearing("cloak-of-elvenkind", "mantle-of-spell-resistance"))
    assert [roll_check(match, letter, "stealth", [3, 12]) for letter in "RB"] == [13, 12]
    assert roll_save(match, "R", "wis", [9])
    assert roll_save(match, "B", "wis", [2, 10], "hold-person")
    assert not roll_save(match, "B", "wis", [2])


@covers("items", "goggles-of-night")
def test_goggles_of_night_give_or_extend_darkvision(arena):
    match = arena("R B", R=wearing("goggles-of-night"), B=wearing("goggles-of-night", features=("darkvision",)))
    assert [match.creature(letter).senses["darkvision"] for letter in "RB"] == [60, 120]


@covers("items", "winged-boots", "slippers-of-spider-climbing", "ring-of-feather-falling")
@covers("items", "boots-of-striding-and-springing")
def test_items_that_change_how_one_moves(arena):
    climber = wearing("slippers-of-spider-climbing", "ring-of-feather-falling")
    strider = wearing("boots-of-striding-and-springing", speed=25, armor="plate-armor")
    match = arena("R B C", R=wearing("winged-boots"), B=climber, C=strider)
    assert (match.creature("R").flies, match.creature("C").speed) == (True, 30)
    assert {"spider-climb", "climber", "soft-landing"} <= match.creature("B").abilities


@covers("items", "cloak-of-displacement")
def test_a_cloak_of_displacement_fails_from_damage_until_its_wearers_turn(arena):
    match = arena("R B", R=who(attacks=2), B=wearing("cloak-of-displacement"))
    match.act("R", Attack("B"), dice=[15, 15])
    match.act("R", Attack("B"), dice=[2])
    match.next_turn("R").act("R", Attack("B"), dice=[15, 2])
    assert [hit["roll"]["disadvantage"] for hit in match.events("attack")] == [
        ["cloak-of-displacement"],
        [],
        ["cloak-of-displacement"],
    ]


@covers("items", "boots-of-speed")
def test_boots_of_speed_double_speed_and_foil_opportunity_attacks(arena):
    match = arena("B R . .", R=wearing("boots-of-speed"), order="RB")
    match.act("R", UseItem("boots-of-speed"))
    assert match.creature("R").speed == 60
    match.act("R", Move((3, 0)))
    match.act("B", Attack("R", "longsword"), dice=[15, 2])
    assert edges(match) == ([], ["fleet"])
    assert "uses" in match.next_turn("R").refusal("R", UseItem("boots-of-speed"))
    match.act("R", EndAttunement("boots-of-speed"))
    assert match.creature("R").speed == 30


@covers("items", "ring-of-evasion")
def test_a_ring_of_evasion_turns_a_failed_dexterity_save(arena):
    match = arena("R B", R=caster("sacred-flame"), B=wearing("ring-of-evasion"))
    match.act("R", Cast("sacred-flame", ("B",)), dice=[2])
    match.choose("B", "yes")
    assert (match.last("save")["success"], match.creature("B").left("ring-of-evasion")) == (True, 2)


@covers("items", "ring-of-invisibility")
@pytest.mark.parametrize("end", [Reappear(), EndAttunement("ring-of-invisibility")])
def test_a_ring_of_invisibility_hides_its_wearer_until_it_is_ended(arena, end):
    match = arena("R", R=wearing("ring-of-invisibility"))
    match.act("R", UseItem("ring-of-invisibility"))
    assert has(match, "R", "invisible")
    match.act("R", end)
    assert not has(match, "R", "invisible")


@covers("items", "pearl-of-power")
def test_a_pearl_of_power_gives_back_a_slot_and_serves_only_casters(arena):
    pearl = "pearl-of-power"
    match = arena("R B", R=wearing(pearl, slots=(2, 2), spent={"slot-1": 1, "slot-2": 1}), B=who(pack={pearl: 1}))
    match.act("R", UseItem(pearl))
    assert [match.creature("R").left(name) for name in ("slot-1", "slot-2", pearl)] == [1, 2, 0]
    assert "spellcasters" in match.refusal("B", Attune(pearl))
    assert match.refusal("B", UseItem(pearl))


@covers("items", "gloves-of-missile-snaring")
def test_gloves_of_missile_snaring_lessen_a_shot(arena):
    match = arena("R . B", R=who(weapons=["javelin"]), B=wearing("gloves-of-missile-snaring", dex=12))
    match.act("R", Attack("B", "javelin"), dice=[15, 6])
    match.choose("B", "yes", dice=[3])
    assert (match.creature("B").hp, match.creature("B").reaction) == (18, False)


@covers("items", *(f"wand-of-the-war-mage-{bonus}" for bonus in (1, 2, 3)))
@pytest.mark.parametrize("bonus", [1, 2, 3])
def test_a_wand_of_the_war_mage_aims_spells_past_half_cover(arena, bonus):
    wand = f"wand-of-the-war-mage-{bonus}"
    match = arena("R S B", R=caster("fire-bolt", pack={wand: 1}, attuned=[wand]))
    match.act("R", Cast("fire-bolt", ("B",)), dice=[5, 1])
    assert (match.last("attack")["roll"]["total"], match.last("attack")["cover"]) == (10 + bonus, None)


@covers("items", MISSILES)
@pytest.mark.parametrize(("roll", "kept"), [(1, False), (2, True)])
def test_anyone_with_a_free_hand_can_empty_a_wand_which_may_then_crumble(arena, roll, kept):
    match = arena("R B", R=who(pack={MISSILES: 1}), B=who(max_hp=50, shield="shield", pack={MISSILES: 1}))
    match.act("R", Cast("magic-missile", ("B",), slot=7, via=MISSILES), dice=[1, roll])
    assert (match.creature("B").hp, MISSILES in match.creature("R").pack) == (32, kept)
    assert "free hand" in match.refusal("B", Cast("magic-missile", ("R",), via=MISSILES))


@covers("items", "eyes-of-charming")
def test_eyes_of_charming_cast_with_their_own_dc(arena):
    match = arena("R B", R=wearing("eyes-of-charming"))
    match.act("R", Cast("charm-person", ("B",), via="eyes-of-charming"), dice=[12, 12])
    assert (match.last("save")["dc"], has(match, "B", "charmed")) == (13, True)


def cast_from(arena, item, spell, level, **changes):
    """Casts as the offer suggests, with whatever dice the spell needs. Gives the match, and the item's DC."""
    match = arena("R . . . . . B + .", R=wearing(item, weapons=[], max_hp=200, **changes), B=who(max_hp=200))
    casts = [offer for offer in match.decision.offers() if isinstance(offer.answer, Cast)]
    offer = next(o for o in casts if (o.answer.spell, o.answer.slot, o.answer.via) == (spell, level, item))
    action = offer.aim.fill(offer.answer, offer.aim.choices[-1]) if offer.aim else offer.answer
    dc = action.grant(match.creature("R")).dc
    match.act("R", action, dice=[2] * 90)
    match.dice.results.clear()
    assert match.last("cast")["spell"] == spell
    return match, dc


@covers("items", *CASTS)
@pytest.mark.parametrize("item", CASTS)
def test_an_item_casts_its_spell_for_charges(arena, item):
    spell, level, dc, left = CASTS[item]
    match, used_dc = cast_from(arena, item, spell, level)
    assert (used_dc, match.creature("R").left(item)) == (dc, left)


@covers("items", *SCROLLS)
@pytest.mark.parametrize("scroll", SCROLLS)
def test_a_scroll_casts_its_spell_once(arena, scroll):
    spell = SPELLS[scroll.removeprefix("scroll-of-")]
    match, dc = cast_from(arena, scroll, spell.id, spell.level, kind=spell.classes[0], slots=(1,) * 9)
    assert (match.creature("R").pack, match.creature("R").spent) == ({}, {})
    assert dc == {1: 13, 2: 13, 3: 15, 4: 15, 5: 17, 6: 17, 9: 19}[spell.level]


@pytest.mark.parametrize(("dice", "hp"), [([10], 20), ([11, 1], 14)])
def test_a_scroll_is_for_its_classes_and_takes_a_check_above_the_readers_level(arena, dice, hp):
    scroll = "scroll-of-magic-missile"
    match = arena("R B", R=who(kind="wizard", pack={scroll: 1}), B=who(pack={scroll: 1}))
    match.act("R", Cast("magic-missile", ("B",), via=scroll), dice=dice)
    assert (match.creature("B").hp, match.creature("R").pack) == (hp, {})
    assert "cannot cast" in match.refusal("B", Cast("magic-missile", ("R",), via=scroll))
