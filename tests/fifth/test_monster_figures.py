"""Every stat block against the reference, if that lies beside the project."""

import json
import re
from pathlib import Path

import pytest

from tischrunde.core.dice import Formula
from tischrunde.core.files import slug
from tischrunde.fifth.bestiary.monsters import MONSTER_LABELS, MONSTERS
from tischrunde.fifth.combat.means import weapon_means, weapons_of
from tischrunde.fifth.equipment.items import WEAPONS
from tischrunde.fifth.terms import ABILITIES

REFERENCE = Path(__file__).parents[3] / "shared" / "reference" / "srd51" / "5e-SRD-Monsters.json"
SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


@pytest.fixture(scope="module")
def blocks():
    if not REFERENCE.exists():
        pytest.skip("the reference is absent")
    return [(block, MONSTERS[block["index"]].spawn(1, (0, 0))) for block in json.loads(REFERENCE.read_text("utf-8"))]


def test_there_are_334_monsters_and_181_of_challenge_2_or_less():
    assert (len(MONSTERS), sum(monster.challenge <= 2 for monster in MONSTERS.values())) == (334, 181)


def test_figures_agree_with_the_reference(blocks):
    for block, npc in blocks:
        ac = [entry["value"] for entry in block["armor_class"] if entry["type"] not in ("spell", "condition")][-1]
        speeds = (int(block["speed"].get(way, "0").split()[0]) for way in ("fly", "walk", "swim"))
        speed = next(filter(None, speeds), 0)
        expected = (ac, block["hit_points"], speed, block["size"].upper(), block["proficiency_bonus"])
        assert (npc.ac, npc.max_hp, npc.speed, npc.size.name, npc.sheet.proficiency) == expected, npc.id
        assert npc.scores == dict(zip(ABILITIES, map(block.get, SCORES), strict=True)), npc.id
        assert MONSTERS[block["index"]].challenge == block["challenge_rating"]
        assert "untrained-armor" not in npc.abilities


def test_attacks_agree_with_the_reference(blocks):
    for block, npc in blocks:
        owned = {slug(WEAPONS[weapon].name): weapon for weapon in reversed(weapons_of(npc))}
        for action in (action for action in block.get("actions", ()) if "Attack:" in action["desc"][:45]):
            name, prose = slug(action["name"].partition(" (")[0]), action["desc"]
            means = weapon_means(npc, owned.get(name) or f"{block['index']}-{name}")
            weapon, where = means.weapon, (npc.id, name)
            usual = npc.modifier(means.ability(npc)) + npc.sheet.proficiency
            assert (weapon.to_hit if weapon.to_hit is not None else usual) == int(re.search(r"\+(\d+)", prose)[1]), (
                where
            )
            if hit := re.search(r"Hit: ?(\d+)(?: \((.*?)\))? (\w+) damage", prose):
                dice = means.formula(npc, melee=False)
                brute = block["index"] == "bugbear"
                dice = Formula(dice.count + brute, dice.sides, dice.bonus)
                assert (dice, weapon.damage_type) == (Formula.parse(hit[2] or f"0d1+{hit[1]}"), hit[3]), where


def test_the_list_of_names_agrees_with_the_stat_blocks():
    assert {key: label.template for key, label in MONSTER_LABELS.items()} == {k: m.name for k, m in MONSTERS.items()}
