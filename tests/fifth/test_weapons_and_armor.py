"""Every weapon and armour, plain and magic."""

import pytest

from arena import caster, who
from covers import covers
from fifth.support import edges, has, roll_check, roll_save
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.gear import PickUp, Stow
from tischrunde.fifth.content.treasures.arms import SlipNet, SwiftCut
from tischrunde.fifth.content.treasures.base import UseItem
from tischrunde.fifth.equipment.items import ARMORS, BONUSES, GEAR, PLAIN_WEAPONS
from tischrunde.fifth.terms import Size

HIGHEST_DAMAGE = {
    1: "blowgun",
    4: "club dagger light-hammer sickle dart sling whip",
    6: "handaxe javelin mace shortbow scimitar shortsword hand-crossbow",
    8: "greatclub quarterstaff spear light-crossbow flail morningstar rapier trident war-pick longbow",
    10: "battleaxe glaive halberd longsword pike warhammer heavy-crossbow",
    12: "greataxe greatsword maul lance",
}
DAMAGE = {weapon: most for most, weapons in HIGHEST_DAMAGE.items() for weapon in weapons.split()}
AC_WITH_DEXTERITY_16 = {
    "padded-armor": 14, "leather-armor": 14, "studded-leather-armor": 15, "hide-armor": 14, "chain-shirt": 15,
    "scale-mail": 16, "breastplate": 16, "half-plate-armor": 17, "ring-mail": 14, "chain-mail": 16, "splint-armor": 17,
    "plate-armor": 18, "shield": 15,
}  # fmt: skip
AMMUNITION = [key for key in GEAR if GEAR[key].bundled]
ADAMANTINE, MITHRAL = ([key for key in ARMORS if key.startswith(metal)] for metal in ("adamantine", "mithral"))


def versions(key):
    return [key, *(f"{key}-{bonus}" for bonus in BONUSES)]


def armed(arena, weapon, sketch="R B", **target):
    return arena(sketch, R=who(weapons=[weapon], attuned=[weapon], shield="shield"), B=who(max_hp=90, **target))


@covers("items", *(key for weapon in DAMAGE for key in versions(weapon)), *AMMUNITION)
@pytest.mark.parametrize("weapon", DAMAGE)
def test_each_weapon_deals_its_dice_and_a_magic_one_its_bonus_too(arena, weapon):
    plain = PLAIN_WEAPONS[weapon]
    dice = plain.versatile or plain.damage
    gap = ". " if plain.reach != 5 else ""
    match = arena(f"R {gap}B", R=who(pack=dict.fromkeys(AMMUNITION, 4)), B=who(max_hp=90))
    for bonus, key in enumerate(versions(weapon)):
        match.creature("R").weapons = [key]
        match.act("R", Attack("B", key), dice=[10, *[dice.sides] * dice.count])
        assert (match.last("attack")["roll"]["total"], match.last("damage")["amount"]) == (
            12 + bonus,
            DAMAGE[weapon] + bonus,
        )
        match.next_turn("R")
    assert sum(match.creature("R").pack.values()) == 4 * (len(AMMUNITION) - bool(plain.ammunition))


@pytest.mark.parametrize(("weapon", "taken"), [("mace", 2), ("mace-1", 5)])
def test_a_magic_weapon_overcomes_resistance_to_plain_ones(arena, weapon, taken):
    match = armed(arena, weapon, resistances=("nonmagical-weapons",))
    match.act("R", Attack("B", weapon), dice=[15, 4])
    assert match.last("damage")["amount"] == taken


@covers("items", *(key for armor in AC_WITH_DEXTERITY_16 for key in versions(armor)))
@pytest.mark.parametrize("armor", AC_WITH_DEXTERITY_16)
def test_each_armour_gives_its_ac_and_a_magic_one_its_bonus_too(arena, armor):
    wearer = arena("R", R=who(dex=16)).creature("R")
    for bonus, key in enumerate(versions(armor)):
        setattr(wearer, "shield" if armor == "shield" else "armor", key)
        wearer.refresh()
        assert wearer.ac == AC_WITH_DEXTERITY_16[armor] + bonus


def test_a_lance_is_clumsy_up_close(arena):
    match = arena("R B", R=who(weapons=["lance-1"]))
    match.act("R", Attack("B", "lance-1"), dice=[15, 2])
    assert edges(match) == ([], ["lance"])


@covers("items", "net")
def test_a_net_restrains_until_a_strength_check_and_is_the_only_attack(arena):
    match = arena("R B", R=who(weapons=["net"], attacks=2))
    match.act("R", Attack("B", "net"), dice=[15, 15])
    assert (has(match, "B", "restrained"), match.creature("B").hp, match.state.dropped) == (True, 20, [])
    assert "used up" in match.refusal("R", Attack("B"))
    match.act("B", SlipNet(), dice=[9])
    match.next_turn("B").act("B", SlipNet(), dice=[10])
    assert (has(match, "B", "restrained"), match.refusal("B", PickUp("net"))) == (False, None)


def test_a_net_does_not_hold_a_huge_creature(arena):
    match = arena("R B . . / . . . . / . . . .", R=who(weapons=["net"]), B=who(size=Size.HUGE))
    match.act("R", Attack("B", "net"), dice=[15, 15])
    assert not has(match, "B", "restrained")


@covers("items", "flame-tongue")
def test_a_flame_tongue_burns_from_a_bonus_action_until_it_is_stowed(arena):
    match = armed(arena, "flame-tongue")
    match.act("R", UseItem("flame-tongue"))
    match.act("R", Attack("B", "flame-tongue"), dice=[15, 4, 6, 5])
    assert [(hit["type"], hit["amount"]) for hit in match.events("damage")] == [("slashing", 4), ("fire", 11)]
    match.act("R", Stow("flame-tongue"))
    assert match.creature("R").glow == (0, 0)


@covers("items", "frost-brand")
def test_a_frost_brand_chills_and_wards_off_fire_while_it_is_held(arena):
    match = armed(arena, "frost-brand")
    match.act("R", Attack("B", "frost-brand"), dice=[15, 4, 6])
    assert (match.last("damage")["type"], match.creature("R").resistances) == ("cold", {"fire"})
    match.act("R", Stow("frost-brand"))
    assert not match.creature("R").resistances


@covers("items", "dragon-slayer", "giant-slayer", "sun-blade", "vicious-weapon")
@pytest.mark.parametrize(
    ("weapon", "foe", "dice", "taken"),
    [
        ("dragon-slayer", "dragon", [15, 4, 6, 6, 6], 23),
        ("dragon-slayer", "giant", [15, 4], 5),
        ("giant-slayer", "giant", [15, 4, 6, 6, 14], 17),
        ("sun-blade", "undead", [15, 4, 8], 14),
        ("vicious-weapon", "beast", [20, 4, 4, 6, 6], 20),
        ("vicious-weapon", "beast", [19, 4], 4),
    ],
)
def test_some_weapons_deal_more_to_their_foe_or_on_a_20(arena, weapon, foe, dice, taken):
    match = armed(arena, weapon, creature_type=foe)
    match.act("R", Attack("B", weapon), dice=dice)
    assert (match.last("damage")["amount"], has(match, "B", "prone")) == (taken, weapon == "giant-slayer")


def test_a_weapon_that_needs_attunement_has_no_bonus_without_it(arena):
    match = arena("R B", R=who(weapons=["sun-blade"]))
    match.act("R", Attack("B", "sun-blade"), dice=[15, 4])
    assert (match.last("damage")["type"], match.last("damage")["amount"]) == ("slashing", 4)


@covers("items", "sword-of-life-stealing")
def test_a_sword_of_life_stealing_feeds_its_wielder_on_a_20(arena):
    match = armed(arena, "sword-of-life-stealing")
    match.act("R", Attack("B", "sword-of-life-stealing"), dice=[20, 1, 1, 2, 3, 4])
    assert (match.creature("B").hp, match.creature("R").temp_hp) == (79, 9)


@covers("items", "scimitar-of-speed")
def test_a_scimitar_of_speed_attacks_as_a_bonus_action(arena):
    match = armed(arena, "scimitar-of-speed")
    assert match.refusal("R", SwiftCut("B", "unarmed-strike"))
    match.act("R", SwiftCut("B", "scimitar-of-speed"), dice=[15, 4])
    assert (match.last("damage")["amount"], match.creature("R").budget.action) == (6, True)


@covers("items", *ADAMANTINE)
@pytest.mark.parametrize("armor", ADAMANTINE)
def test_adamantine_armour_turns_a_critical_hit_into_a_normal_one(arena, armor):
    match = armed(arena, "mace", armor=armor)
    match.act("R", Attack("B", "mace"), dice=[20, 4])
    assert (match.last("attack")["hit"], match.last("attack")["critical"]) == (True, False)


@covers("items", *MITHRAL)
@pytest.mark.parametrize("armor", MITHRAL)
def test_mithral_armour_is_light_and_quiet(arena, armor):
    match = arena("R", R=who(armor=armor))
    assert (match.creature("R").speed, roll_check(match, "R", "stealth", [15])) == (30, 15)


@covers("items", "elven-chain", "glamoured-studded-leather-armor", "dwarven-plate", "armor-of-invulnerability")
def test_named_armours(arena):
    def wearing(armor, **changes):
        return arena("R", R=who(armor=armor, attuned=[armor], **changes)).creature("R")

    assert [wearing(key).ac for key in ("elven-chain", "glamoured-studded-leather-armor", "dwarven-plate")] == [
        14,
        13,
        20,
    ]
    assert "untrained-armor" not in wearing("elven-chain", training=()).abilities
    assert wearing("armor-of-invulnerability").resistances == {"nonmagical"}


@covers("items", "spellguard-shield")
def test_a_spellguard_shield_hinders_spells(arena):
    match = arena("R . B", R=caster("fire-bolt"), B=who(shield="spellguard-shield", attuned=["spellguard-shield"]))
    match.act("R", Cast("fire-bolt", ("B",)), dice=[15, 2])
    assert edges(match) == ([], ["spellguard-shield"])
    assert roll_save(match, "B", "wis", [2, 15], magical=True)


@covers("items", "arrow-catching-shield")
def test_an_arrow_catching_shield_gives_2_more_against_shots(arena):
    shield = "arrow-catching-shield"
    match = arena("R . B", R=who(weapons=["dart"]), B=who(shield=shield, attuned=[shield]))
    match.act("R", Attack("B", "dart"), dice=[11])
    assert (match.last("attack")["hit"], match.last("attack")["ac"]) == (False, 14)
