"""The figures that follow from a character file, the checks on it, and encounter ratings."""

import pytest

from arena import ENGLISH, who
from tischrunde.core.files import read_toml
from tischrunde.core.text import UserError
from tischrunde.ctf.scenarios.library import shipped
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.bestiary.encounter import rate_encounter
from tischrunde.fifth.bestiary.monsters import MONSTERS
from tischrunde.fifth.characters.character import Character
from tischrunde.fifth.magic.casting import spell_dc
from tischrunde.fifth.magic.spell import SPELLS

SCORES = {"str": 10, "dex": 10, "con": 10, "int": 10, "wis": 10, "cha": 10}
CLERIC_CANTRIPS = ["sacred-flame", "guidance", "resistance"]


def build(base, **changes):
    return Character.parse({**read_toml(shipped("characters")[base]), **changes}, base).spawn("R", "red", (0, 0))


@pytest.mark.parametrize(
    ("name", "scores", "hp", "ac", "speed", "saves"),
    [
        ("bard", (8, 15, 14, 10, 12, 17), 10, 13, 30, {"dex", "cha"}),
        ("cleric", (14, 10, 15, 8, 16, 12), 11, 18, 25, {"wis", "cha"}),
        ("paladin", (16, 11, 14, 9, 13, 15), 12, 18, 30, {"wis", "cha"}),
        ("ranger", (14, 15, 14, 8, 14, 10), 12, 16, 30, {"str", "dex"}),
        ("rogue", (8, 17, 14, 10, 13, 13), 10, 14, 25, {"dex", "int"}),
        ("wizard", (8, 15, 14, 16, 12, 10), 8, 12, 30, {"int", "wis"}),
    ],
)
def test_the_shipped_characters_figures(name, scores, hp, ac, speed, saves):
    pc = build(name)
    assert (tuple(pc.scores.values()), pc.hp, pc.ac, pc.speed, set(pc.sheet.saves)) == (scores, hp, ac, speed, saves)


@pytest.mark.parametrize(
    ("name", "weapon", "bonus"),
    [
        ("bard", "rapier", 4),
        ("cleric", "warhammer", 4),
        ("paladin", "longsword", 5),
        ("ranger", "longbow", 4),
        ("rogue", "shortsword", 5),
        ("wizard", "dagger", 4),
    ],
)
def test_the_shipped_characters_attack_bonuses(arena, name, weapon, bonus):
    match = arena("R S", R=who(name))
    match.act("R", Attack("S", weapon), dice=[2])
    assert match.last("attack")["roll"]["total"] == 2 + bonus


@pytest.mark.parametrize(("name", "spells"), [("bard", 6), ("cleric", 9), ("wizard", 8)])
def test_the_shipped_casters_have_dc_13_and_two_slots(name, spells):
    pc = build(name)
    assert ({spell_dc(pc, SPELLS[spell]) for spell in pc.sheet.spells}, pc.left("slot-1")) == ({13}, 2)
    assert len(pc.sheet.spells) == spells


@pytest.mark.parametrize(
    ("name", "bonuses"),
    [
        ("bard", {"persuasion": 5, "athletics": 1, "deception": 3}),
        ("cleric", {"medicine": 5, "religion": 1, "perception": 3}),
        ("paladin", {"athletics": 5, "stealth": 0}),
        ("ranger", {"intimidation": 2, "perception": 4}),
        ("rogue", {"stealth": 7, "thieves-tools": 7, "athletics": -1}),
        ("wizard", {"arcana": 5, "perception": 3}),
    ],
)
def test_the_shipped_characters_skills(name, bonuses):
    assert {skill: build(name).skill_bonus(skill) for skill in bonuses} == bonuses


@pytest.mark.parametrize(
    ("level", "hp", "proficiency", "slots"),
    [(2, 19, 2, (3,)), (5, 43, 3, (4, 3, 2)), (20, 163, 6, (4, 3, 3, 3, 3, 2, 2, 1, 1))],
)
def test_hit_points_proficiency_and_slots_grow_with_the_level(level, hp, proficiency, slots):
    pc = build("cleric", level=level)
    assert (pc.max_hp, pc.sheet.proficiency, pc.sheet.slots) == (hp, proficiency, slots)


@pytest.mark.parametrize(
    ("base", "changes", "complaint"),
    [
        ("rogue", {"scores": {"str": 10}}, "missing"),
        ("rogue", {"scores": {**SCORES, "dex": 21}}, "dex"),
        ("rogue", {"level": 21}, "level"),
        ("rogue", {"race": "gnoll"}, "gnoll"),
        ("rogue", {"raised": ["str"]}, "at most 0"),
        ("rogue", {"expertise": ["arcana"]}, "cannot choose “arcana”"),
        ("rogue", {"expertise": ["stealth", "insight", "deception"]}, "at most 2"),
        ("rogue", {"cantrips": ["fire-bolt"]}, "cannot choose “fire-bolt”"),
        ("bard", {"raised": ["cha"]}, "cannot choose “cha”"),
        ("bard", {"spells": ["bane", "sleep", "heroism", "cure-wounds", "longstrider"]}, "at most 4"),
        ("paladin", {"spells": ["bless"]}, "at most 0"),
        ("paladin", {"skills": ["athletics", "insight", "medicine", "religion", "persuasion"]}, "at most 4"),
        ("paladin", {"skills": ["stealth", "arcana", "nature"]}, "At most 2"),
        ("paladin", {"gear": {"shield": True, "holding": ["mace", "club"]}}, "two hands"),
        ("wizard", {"spells": ["bless"]}, "cannot choose “bless”"),
        ("wizard", {"spells": ["fire-bolt"]}, "cannot choose “fire-bolt”"),
        ("wizard", {"race": "human"}, "at most 3"),
        ("wizard", {"scores": {**SCORES, "int": 7}, "level": 3, "spells": ["sleep", "shield", "grease"]}, "at most 2"),
        ("cleric", {"race": "high-elf", "spells": [], "cantrips": ["shield"]}, "cannot choose “shield”"),
        ("cleric", {"race": "high-elf", "spells": [], "cantrips": ["fire-bolt", "chill-touch"]}, "“chill-touch”"),
        ("cleric", {"race": "high-elf", "spells": [], "cantrips": [*CLERIC_CANTRIPS, "spare-the-dying"]}, "at most 3"),
    ],
)
def test_an_illegal_character_is_refused_with_the_reason(base, changes, complaint):
    with pytest.raises(UserError) as refused:
        build(base, **changes)
    assert complaint in ENGLISH.say(refused.value.text)


def test_version_1_did_not_check_a_spells_level_and_still_does_not():
    assert "web" in build("wizard", spells=["web", "web"]).sheet.spells


def test_domain_spells_do_not_count_as_prepared():
    spells = ["bless", "cure-wounds", "bane", "command", "sanctuary", "healing-word"]
    assert set(spells) <= set(build("cleric", spells=spells).sheet.spells)


def test_a_high_elfs_wizard_cantrip_is_cast_with_intelligence(arena):
    for cantrip, dice, kind in (("fire-bolt", [2], "attack"), ("acid-splash", [19], "save")):
        sheet = build("cleric", race="high-elf", spells=[], cantrips=[*CLERIC_CANTRIPS, cantrip]).sheet
        match = arena("R . B", R=who("cleric", spells=sheet.spells, spell_abilities=sheet.spell_abilities))
        match.act("R", Cast(cantrip, ("B",)), dice=dice)
        roll = match.last(kind)
        assert (roll["dc"] - 8 if kind == "save" else roll["roll"]["total"] - 2) == 2 - 1
        assert spell_dc(match.creature("R"), SPELLS["sacred-flame"]) == 13


@pytest.mark.parametrize(("name", "hp", "ac"), [("commoner", 4, 10), ("bandit", 11, 12)])
def test_the_monsters_figures(name, hp, ac):
    npc = MONSTERS[name].spawn(1, (0, 0))
    assert (npc.hp, npc.ac, npc.speed) == (hp, ac, 30)


def test_six_commoners_and_four_bandits_against_six_level_1_pcs():
    rating = rate_encounter([1] * 6, ["commoner"] * 6 + ["bandit"] * 4)
    assert (rating.base_xp, rating.adjusted_xp) == (160, 320)
    assert rating.thresholds == {"easy": 150, "medium": 300, "hard": 450, "deadly": 600}


@pytest.mark.parametrize(
    ("pcs", "monsters", "multiplier"),
    [(4, 1, 1), (4, 2, 1.5), (4, 3, 2), (4, 6, 2), (4, 7, 2.5), (4, 11, 3), (4, 15, 4), (2, 15, 5), (6, 1, 0.5)],
)
def test_the_multiplier_follows_the_number_of_monsters_and_the_size_of_the_party(pcs, monsters, multiplier):
    assert rate_encounter([1] * pcs, ["commoner"] * monsters).adjusted_xp == 10 * monsters * multiplier


def test_thresholds_add_up_over_mixed_levels():
    assert list(rate_encounter([3, 3, 3, 2], []).thresholds.values()) == [275, 550, 825, 1400]
