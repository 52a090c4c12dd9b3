import pytest

from formats.exports import Result, belonging, beyond, career, feature, modifier

FIGHTER = career("Fighter", 2)
SHIELD = belonging("Shield", armorTypeId=4, armorClass=2)
HALF_PLATE = belonging("Half Plate", armorTypeId=2, armorClass=15)
PLATE_1 = belonging(
    "Plate, +1", modifier("bonus", "armor-class", 1), armorTypeId=3, armorClass=18, baseArmorName="Plate"
)
BRACERS = belonging("Bracers of Defense", modifier("bonus", "unarmored-armor-class", 2), attuned=True)
MONKISH, BARBARIC = (modifier("set", "unarmored-armor-class", statId=stat) for stat in (5, 3))
DEFENSE = modifier("bonus", "armored-armor-class", 1)
SHELL = [modifier("set", "unarmored-armor-class", 7), modifier("ignore", "unarmored-dex-ac-bonus")]


def spell(name, level, **entry):
    return {"definition": {"name": name, "level": level}, **entry}


def sword(name, *modifiers, **more):
    figures = {"filterType": "Weapon", "attackType": 1, "type": "Longsword", "damageType": "Slashing"}
    return belonging(name, *modifiers, damage={"diceCount": 1, "diceValue": 8}, **figures, **more)


def test_scores_take_chosen_bonuses_up_to_20_then_the_players_own_and_an_override_wins():
    bonuses = [modifier("bonus", f"{ability}-score", 6) for ability in ("strength", "dexterity", "wisdom")]
    higher = modifier("bonus", "ability-score-maximum", 4, statId=5)
    own = {"bonusStats": [{"id": 1, "value": 1}], "overrideStats": [{"id": 2, "value": 7}]}
    scores = Result({"data": beyond(FIGHTER, modifiers__feat=[*bonuses, higher], **own)}).creature.scores
    assert (scores["str"], scores["dex"], scores["wis"]) == (21, 7, 22)


@pytest.mark.parametrize(
    ("name", "state", "own", "final"),
    [
        ("Gauntlets of Ogre Power", {"attuned": True}, 16, 19),
        ("Gauntlets of Ogre Power", {"attuned": False}, 16, 16),
        ("Gauntlets of Ogre Power", {"attuned": True, "equipped": False}, 16, 16),
        ("Troll Mittens", {"attuned": True}, 19, 19),
        ("Potion of Hill Giant Strength", {"isConsumable": True}, 16, 16),
    ],
)
def test_an_item_sets_a_score_only_while_it_works(name, state, own, final):
    hero = Result(beyond(FIGHTER, inventory=[belonging(name, modifier("set", "strength-score", 19), **state)]))
    assert (hero.sheet.scores["str"], hero.creature.scores["str"]) == (own, final)


def test_hit_points_a_level_count_all_levels_from_a_feat_and_its_own_from_a_class():
    sorcerer = career("Sorcerer", 3, feature("Draconic Resilience", key=7), subclass="Draconic Bloodline", first=False)
    per_level = {
        "feat": [modifier("bonus", "hit-points-per-level", 2)],
        "class": [modifier("bonus", "hit-points-per-level", 1, componentId=7)],
    }
    export = beyond(sorcerer, FIGHTER, modifiers=per_level, bonusHitPoints=1)
    assert Result(export).creature.max_hp == 20 + 5 * 2 + 5 * 2 + 3 + 1
    assert Result({**export, "overrideHitPoints": 9}).creature.max_hp == 9


@pytest.mark.parametrize(
    ("inventory", "more", "ac"),
    [
        ([HALF_PLATE, SHIELD], {}, 19),
        ([HALF_PLATE], {"modifiers__feat": [modifier("set", "ac-max-dex-armored-modifier", 3)]}, 18),
        ([PLATE_1], {"modifiers__class": [DEFENSE]}, 20),
        ([], {"modifiers__class": [DEFENSE]}, 14),
        ([BRACERS], {"modifiers__class": [MONKISH]}, 19),
        ([BRACERS, SHIELD], {"modifiers__class": [MONKISH]}, 16),
        ([SHIELD], {"modifiers__class": [BARBARIC]}, 18),
        ([], {"modifiers__class": [modifier("set", "unarmored-armor-class", 3)]}, 17),
        ([SHIELD], {"modifiers__race": SHELL}, 19),
        (
            [],
            {
                "modifiers__race": [
                    modifier("bonus", "armor-class", 1),
                    modifier("bonus", "armor-class", 5, restriction="At night"),
                ]
            },
            15,
        ),
        ([SHIELD], {"characterValues": [{"typeId": 1, "value": 12}]}, 12),
        ([], {"characterValues": [{"typeId": 2, "value": 1}, {"typeId": 3, "value": 2}]}, 17),
    ],
)
def test_every_way_of_working_out_ac(inventory, more, ac):
    assert Result(beyond(FIGHTER, dex=18, inventory=inventory, **more)).creature.ac == ac


def test_features_of_higher_levels_replaced_ones_and_a_second_classs_saves_do_not_count():
    ranger = career("Ranger", 1, feature("Favored Enemy", key=1), feature("Favored Foe"), feature("Later", 4, key=2))
    rogue = career("Rogue", 1, feature("Proficiencies", key=3), first=False)
    granted = [modifier("bonus", "strength-score", 2, componentId=2), modifier("proficiency", "strength-saving-throws")]
    granted.append(modifier("proficiency", "intelligence-saving-throws", componentId=3))
    hero = Result(
        beyond(rogue, ranger, modifiers__class=granted, optionalClassFeatures=[{"affectedClassFeatureId": 1}])
    )
    assert (hero.creature.scores["str"], hero.sheet.saves, list(hero.sheet.classes)) == (
        16,
        ("str",),
        ["ranger", "rogue"],
    )
    assert ("favored-enemy" in hero.sheet.features, hero.not_enforced, hero.warnings) == (False, ["Favored Foe"], "")


def test_options_become_choices_and_unknown_ones_are_listed():
    features = (feature("Dragon Ancestor", key=1), feature("Metamagic", 3, key=2))
    picked = (("Silver Dragon", 1), ("Quickened Spell", 2), ("Bouncing Spell", 2))
    options = [{"componentId": key, "definition": {"name": name}} for name, key in picked]
    hero = Result(beyond(career("Sorcerer", 3, *features, subclass="Draconic Bloodline"), options__class=options))
    assert hero.character.choices == {"dragon-ancestor": ["silver"], "metamagic": ["quickened-spell"]}
    assert hero.not_enforced == ["Bouncing Spell"]


@pytest.mark.parametrize("subclass", ["Storm Domain", {"name": "Life Domain", "isHomebrew": True}])
def test_another_domain_is_not_the_life_domain(subclass):
    hero = Result(beyond(career("Cleric", 8, feature("Divine Strike", 8), subclass=subclass)))
    assert {"disciple-of-life", "divine-strike", "turn-undead"} & set(hero.sheet.features) == {"turn-undead"}
    assert (hero.not_enforced[1:], hero.sheet.spells) == (["Divine Strike"], ())
    assert "always has prepared" in hero.warnings


def test_each_class_casts_its_own_spells_with_its_own_ability():
    cleric = career("Cleric", 3, canCastSpells=True, spellPrepareType=1)
    bard = career("Bard", 2, first=False, canCastSpells=True)
    lists = [
        {"characterClassId": "Cleric", "spells": [spell("Bless", 1, prepared=True), spell("Bane", 1)]},
        {"characterClassId": "Bard", "spells": [spell("Cure Wounds", 1)]},
    ]
    hero = Result(beyond(cleric, bard, classSpells=lists, spells__feat=[spell("Misty Step", 2, usesSpellSlot=False)]))
    assert {key: hero.creature.ability_for(key) for key in hero.sheet.spells} == {"bless": "wis", "cure-wounds": "cha"}
    assert (hero.sheet.slots, hero.not_enforced) == ((4, 3, 2), ["Misty Step"])


def test_under_the_rules_of_2024_the_background_raises_scores_and_not_the_species():
    features = (feature("Core Fighter Traits"), feature("Weapon Mastery"), feature("4: Ability Score Improvement", 4))
    raises = {
        "race": [modifier("bonus", "dexterity-score", 2)],
        "feat": [modifier("bonus", "strength-score", 2, componentId=5)],
    }
    origin = {"background__definition__name": "Guard", "feats": [feature("Guard Ability Score Improvements", key=5)]}
    hero = Result(beyond(career("Fighter", 4, *features, subclass="Champion"), modifiers=raises, **origin))
    assert (hero.creature.scores["str"], hero.creature.scores["dex"]) == (18, 14)
    assert ("improved-critical" in hero.sheet.features, hero.not_enforced) == (True, ["D&D 2024", "Weapon Mastery"])


def test_weapons_keep_their_magic_and_what_the_player_has_set():
    hexed, plus_two = sword("Longsword"), sword("Longsword, +2", modifier("bonus", "magic", 2))
    claws = {"name": "Claws", "attackTypeRange": 1, "damageTypeId": 3, "isProficient": True, "dice": {"diceValue": 4}}
    values = [{"typeId": 29, "valueId": str(hexed["id"]), "value": True}]
    hero = Result(beyond(FIGHTER, cha=18, inventory=[hexed, plus_two], characterValues=values, actions__race=[claws]))
    assert (hero.creature.weapons, hero.attack("Longsword"), hero.attack("Claws")) == (
        ["longsword-2"],
        (6, "1d8+4"),
        (5, "1d4+3"),
    )


def test_skills_with_expertise_and_the_players_own_changes():
    given = [modifier("expertise", "stealth"), modifier("proficiency", "stealth"), modifier("proficiency", "arcana")]
    values = [{"typeId": 26, "valueId": 6, "value": 1}, {"typeId": 26, "valueId": 14, "value": 3}]
    assert Result(beyond(FIGHTER, modifiers__class=given, characterValues=values)).sheet.skills == {
        "stealth": 2,
        "perception": 1,
    }
