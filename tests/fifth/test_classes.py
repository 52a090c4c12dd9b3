"""What levels, several classes and stated figures make of a character, and what the rules refuse."""

import tomllib
from pathlib import Path

import pytest

from arena import ENGLISH, who
from covers import covers
from tischrunde.core.files import read_toml, validated
from tischrunde.core.text import UserError
from tischrunde.ctf.scenarios.writing import character_toml
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.characters.build import Build
from tischrunde.fifth.characters.character import Character
from tischrunde.fifth.characters.classes import CLASSES, RACES, feature_ids
from tischrunde.fifth.characters.completion import complete
from tischrunde.fifth.characters.picks import every_pick
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.magic.casting import spell_dc
from tischrunde.fifth.magic.spell import SPELLS

FIXTURES = Path(__file__).parent.parent / "fixtures"
SCORES = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 13)


def data(job, level=1, **entries):
    """A human with 14 in every score."""
    basics = {"format": "tischrunde-character", "version": 2, "name": "R", "race": "human", "scores": SCORES}
    return {**basics, "class": job, "level": level, **entries}


def sheet(job, level=1, **entries):
    return Character.parse(data(job, level, **entries), "file").sheet()


def picks(job, level=1, **entries):
    return {pick.key: pick for pick in every_pick(validated(Build, data(job, level, **entries), "file")) if pick.count}


def frozen(name):
    return Character.parse(read_toml(FIXTURES / f"{name}.toml"), name)


def test_the_tables_name_only_features_and_spells_that_exist():
    assert (len(CLASSES), len(RACES)) == (12, 9)
    assert set(feature_ids()) <= set(KINDS)
    for job in CLASSES.values():
        prepared = {key for table in job.always_prepared.values() for keys in table.values() for key in keys}
        assert prepared.union(*(gift.wider_list for gift in job.gifts.values())) <= set(SPELLS)


def test_the_frozen_character_of_version_2_opens_whole():
    pc = frozen("character-v2").spawn("R", "red", (0, 0))
    assert (pc.max_hp, pc.ac, tuple(pc.scores.values())) == (71, 18 + 3 + 1 + 1, (16, 10, 14, 11, 12, 14))
    assert (pc.sheet.kind, pc.sheet.classes) == ("warlock", {"paladin": 4, "warlock": 5})
    assert (pc.sheet.slots, pc.sheet.pact_slots, pc.sheet.hit_dice) == ((3,), (2, 3), (10,) * 4 + (8,) * 5)
    assert {"grappler", "defense", "thirsting-blade", "divine-smite", "fey-ancestry"} <= set(pc.sheet.features)
    assert {"cure-wounds", "fireball", "misty-step", "sanctuary"} <= set(pc.sheet.spells)
    assert (pc.ability_for("fire-bolt"), pc.ability_for("fireball")) == ("int", "cha")
    assert (pc.sheet.choices["pact-of-the-blade"], pc.attuned) == (("longsword",), ["ring-of-protection"])


def test_the_frozen_unchecked_character_has_its_stated_figures():
    pc = frozen("character-v2-unchecked").spawn("R", "red", (0, 0))
    assert (pc.max_hp, pc.ac, pc.speed, pc.attacks, pc.senses["darkvision"]) == (70, 19, 35, 2, 120)
    assert (pc.skill_bonus("arcana"), pc.resistances) == (12, {"cold"})
    assert (spell_dc(pc, SPELLS["web"]), pc.left("slot-2")) == (17, 2)
    assert pc.sheet.features == ("fighting-style", "action-surge", "defense", "fey-ancestry")
    assert (pc.sheet.title, pc.sheet.unenforced) == ("Tabaxi Artificer", ("Feline Agility", "Battle Master"))
    assert (pc.sheet.saves, pc.sheet.hit_dice) == (("con", "int"), (10,) * 3 + (6,) * 5)


def test_an_own_attack_rolls_its_stated_figures(arena):
    match = arena("R . . B", R=who(**own_attacks_of("character-v2-unchecked")))
    match.act("R", Attack("B", "own:Arc Pistol"), dice=[5, 3])
    assert (match.last("attack")["roll"]["total"], match.last("damage")["amount"]) == (14, 9)


def own_attacks_of(name):
    stated = frozen(name).sheet()
    return {"own_weapons": stated.own_weapons, "natural_weapons": stated.natural_weapons}


def test_stated_figures_include_what_features_add():
    figures = {"max_hp": 50, "ac": 15, "speed": 35}
    pc = Character.parse(data("monk", 6, race="hill-dwarf", unchecked=True, figures=figures), "file")
    creature = pc.spawn("R", "red", (0, 0))
    assert (creature.max_hp, creature.ac, creature.speed) == (50, 15, 35)


@pytest.mark.parametrize("name", ["character-v1", "character-v2", "character-v2-unchecked"])
def test_a_written_character_reads_back_the_same(name):
    assert Character.parse(tomllib.loads(character_toml(frozen(name))), "written") == frozen(name)


@covers("features", "spellcasting", "pact-magic")
@pytest.mark.parametrize(
    ("job", "level", "further", "slots", "pact_slots"),
    [
        ("paladin", 1, {}, (), (0, 0)),
        ("paladin", 5, {}, (4, 2), (0, 0)),
        ("ranger", 20, {}, (4, 3, 3, 3, 2), (0, 0)),
        ("warlock", 1, {}, (), (1, 1)),
        ("warlock", 11, {}, (), (3, 5)),
        ("warlock", 17, {}, (), (4, 5)),
        ("paladin", 7, {"fighter": 2}, (4, 2), (0, 0)),
        ("paladin", 6, {"wizard": 1}, (4, 2), (0, 0)),
        ("ranger", 7, {"wizard": 3}, (4, 3, 2), (0, 0)),
        ("paladin", 6, {"ranger": 3}, (3,), (0, 0)),
        ("bard", 5, {"warlock": 2}, (4, 2), (2, 1)),
    ],
)
def test_slots(job, level, further, slots, pact_slots):
    made = sheet(job, level, multiclass=further)
    assert (made.slots, made.pact_slots) == (slots, pact_slots)


@covers("features", "extra-attack")
def test_extra_attacks_grow_for_a_fighter_and_do_not_add_up_over_classes():
    assert [sheet("fighter", level).attacks for level in (4, 5, 11, 20)] == [1, 2, 3, 4]
    assert (sheet("monk", 20).attacks, sheet("monk", 10, multiclass={"ranger": 5}).attacks) == (2, 2)


def test_a_further_class_gives_less_training_no_saves_and_no_second_unarmoured_defence():
    made = sheet("wizard", 2, multiclass={"fighter": 1})
    assert ("medium" in made.training, "heavy" in made.training, made.saves) == (True, False, ("int", "wis"))
    assert made.max_hp == 6 + 6 + 2 * 2
    features = sheet("monk", 2, multiclass={"barbarian": 1}).features
    assert [key for key in features if "unarmored" in key] == ["monk-unarmored-defense"]


def test_each_class_casts_with_its_own_ability_and_prepares_by_its_own_level():
    made = sheet("wizard", 5, multiclass={"cleric": 1}, spells=["web"], choices={"cleric-spells": ["bane"]})
    assert (made.spell_ability, made.spell_abilities) == ("int", dict.fromkeys(("bane", "bless", "cure-wounds"), "wis"))
    offered = picks("wizard", 5, multiclass={"cleric": 1})
    assert (offered["spells"].count, offered["cleric-spells"].count) == (4 + 2, 1 + 2)
    assert max(SPELLS[key].level for key in offered["spells"].options()) == 2


@covers("features", "ability-score-improvement", "primal-champion")
def test_improvements_raise_scores_and_a_primal_champion_passes_20():
    assert sheet("rogue", 4, improvements=["dex", "con"]).scores == dict.fromkeys(SCORES, 14) | {"dex": 15, "con": 15}
    made = sheet("barbarian", 20, improvements=["str"] * 6)
    assert (made.scores["str"], made.scores["con"], made.max_hp) == (24, 18, 12 + 19 * 7 + 20 * 4)
    assert [picks(job, 20)["improvements"].count for job in ("wizard", "rogue", "fighter")] == [10, 12, 14]


@covers("features", "life-domain", "oath-of-devotion", "circle-of-the-land", "circle-spells", "the-fiend")
def test_subclasses_bring_their_spells():
    assert sheet("cleric", 3).spells == ("bless", "cure-wounds", "lesser-restoration", "spiritual-weapon")
    assert "heavy" in sheet("cleric").training
    assert sheet("paladin", 3).spells == ("protection-from-evil-and-good", "sanctuary")
    assert sheet("druid", 4, choices={"circle-of-the-land": ["coast"]}).spells == ("mirror-image", "misty-step")
    assert sheet("warlock", 5).spells == ()
    assert sheet("warlock", 5, spells=["fireball"]).spells == ("fireball",)


@covers("features", "magical-secrets", "additional-magical-secrets", "bonus-cantrip", "pact-of-the-tome", "elf-cantrip")
@pytest.mark.parametrize(
    ("job", "level", "choices", "ability"),
    [
        ("bard", 6, {"additional-magical-secrets": ["fireball", "guidance"]}, "cha"),
        ("bard", 10, {"magical-secrets": ["cone-of-cold", "bless"]}, "cha"),
        ("druid", 2, {"bonus-cantrip": ["guidance"]}, "wis"),
        ("warlock", 3, {"pact-boon": ["pact-of-the-tome"], "pact-of-the-tome": ["guidance", "fire-bolt"]}, "cha"),
        ("druid", 1, {"elf-cantrip": ["fire-bolt"]}, "int"),
    ],
)
def test_a_feature_adds_spells(job, level, choices, ability):
    made, spells = sheet(job, level, race="high-elf", choices=choices), list(choices.values())[-1]
    assert list(made.spells) == spells
    assert {made.spell_abilities.get(spell, made.spell_ability) for spell in spells} == {ability}


@covers("features", "bonus-proficiencies", "beguiling-influence", "keen-senses", "menacing", "skill-versatility")
@covers("features", "weapon-training", "slippery-mind", "expertise")
def test_features_give_proficiencies():
    assert sheet("bard", 3, choices={"bonus-proficiencies": ["arcana"]}, expertise=["arcana"]).skills == {"arcana": 2}
    invocations = {"eldritch-invocations": ["beguiling-influence"]}
    assert sheet("warlock", 2, choices=invocations).skills == {"deception": 1, "persuasion": 1}
    assert [sheet("monk", race=race).skills for race in ("high-elf", "half-orc")] == [
        {"perception": 1},
        {"intimidation": 1},
    ]
    assert picks("monk", race="half-elf")["skills"].count == picks("monk")["skills"].count + 2
    assert "warhammer" in sheet("wizard", race="hill-dwarf").training
    assert (sheet("rogue", 15).saves, len(sheet("monk", 14).saves)) == (("dex", "int", "wis"), 6)


HEADINGS = [
    ("fighter", 1, "fighting-style", "fighter-fighting-style", ["archery"]),
    ("fighter", 10, "additional-fighting-style", "fighter-fighting-style", ["archery", "defense"]),
    ("ranger", 3, "hunters-prey", "hunters-prey", ["giant-killer"]),
    ("ranger", 7, "defensive-tactics", "defensive-tactics", ["steel-will"]),
    ("ranger", 11, "hunters-multiattack", "hunters-multiattack", ["volley"]),
    ("ranger", 15, "superior-hunters-defense", "superior-hunters-defense", ["evasion"]),
    ("sorcerer", 3, "metamagic", "metamagic", ["subtle-spell", "twinned-spell"]),
    ("warlock", 2, "eldritch-invocations", "eldritch-invocations", ["devils-sight", "fiendish-vigor"]),
    ("warlock", 3, "pact-boon", "pact-boon", ["pact-of-the-blade"]),
]


@covers("features", *(heading for _, _, heading, _, _ in HEADINGS))
@pytest.mark.parametrize(("job", "level", "heading", "key", "options"), HEADINGS)
def test_the_options_picked_become_features(job, level, heading, key, options):
    ancestor = {"dragon-ancestor": ["red"]} if job == "sorcerer" else {}
    assert {heading, *options} <= set(sheet(job, level, choices={key: options} | ancestor).features)
    assert picks(job, level)[key].count == len(options)


SUBCLASSES = [
    ("barbarian", "path-of-the-berserker", "frenzy"),
    ("bard", "college-of-lore", "cutting-words"),
    ("fighter", "champion", "improved-critical"),
    ("monk", "way-of-the-open-hand", "open-hand-technique"),
    ("ranger", "hunter", "hunters-prey"),
    ("rogue", "thief", "fast-hands"),
    ("sorcerer", "draconic-bloodline", "draconic-resilience"),
    ("wizard", "school-of-evocation", "sculpt-spells"),
]


@covers("features", *(subclass for _, subclass, _ in SUBCLASSES))
@pytest.mark.parametrize(("job", "subclass", "feature"), SUBCLASSES)
def test_the_subclass_brings_its_features_unless_the_character_has_another(job, subclass, feature):
    assert {subclass, feature} <= set(sheet(job, 3, unchecked=True).features)
    assert {subclass, feature}.isdisjoint(sheet(job, 3, unchecked=True, other_subclass=[job]).features)


@covers("features", "draconic-ancestry", "dragon-ancestor")
def test_the_colours_of_race_and_bloodline_are_kept_apart():
    colours = {"draconic-ancestry": ["white"], "dragon-ancestor": ["red"]}
    pc = Character.parse(data("sorcerer", race="dragonborn", choices=colours), "file").spawn("R", "red", (0, 0))
    assert (pc.resistances, pc.sheet.choices["dragon-ancestor"]) == ({"cold"}, ("red",))


def test_an_arcanum_is_not_cast_with_slots():
    made = sheet(
        "warlock", 13, choices={"mystic-arcanum-6": ["circle-of-death"], "mystic-arcanum-7": ["finger-of-death"]}
    )
    assert (made.spells, made.choices["mystic-arcanum"]) == ((), ("circle-of-death", "finger-of-death"))


def invoking(*invocations):
    return {"choices": {"eldritch-invocations": list(invocations)}}


@pytest.mark.parametrize(
    ("job", "level", "entries", "complaint"),
    [
        ("wizard", 2, {"multiclass": {"monk": 2}}, "must leave the first at least one"),
        ("wizard", 3, {"multiclass": {"wizard": 1}}, "only the further classes"),
        ("wizard", 2, {"multiclass": {"monk": 1}, "scores": SCORES | {"wis": 11}}, "Monk needs Wisdom 13"),
        ("wizard", 2, {"multiclass": {"monk": 1}, "scores": SCORES | {"int": 11}}, "Wizard needs Intelligence 13"),
        ("wizard", 3, {"improvements": ["int"]}, "at most 0"),
        ("wizard", 4, {"improvements": ["int"], "feats": ["grappler"]}, "at most 0"),
        ("wizard", 4, {"feats": ["grappler"], "scores": SCORES | {"str": 8}}, "It needs Strength 13."),
        ("wizard", 4, {"improvements": ["int", "int"], "scores": SCORES | {"int": 18}}, "cannot rise above 20"),
        ("wizard", 4, {"spells": ["fireball"]}, "A spell of level 3 does not fit"),
        ("wizard", 4, {"spells": ["web", "Web"]}, "It has that already."),
        ("wizard", 4, {"spells": ["firebal"]}, "Did you mean “fireball”?"),
        ("wizard", 18, {"choices": {"spell-mastery-1": ["shield"]}}, "one of its prepared spells"),
        ("wizard", 1, {"choices": {"metamagic": ["subtle-spell"]}}, "does not have that choice"),
        ("wizard", 1, {"choices": {"metamagik": []}}, "Did you mean “metamagic”?"),
        ("wizard", 1, {"race": "dragonborn"}, "choices.draconic-ancestry needs one of these: black"),
        ("wizard", 1, {"race": "high-elf", "skills": ["perception"]}, "It has that already."),
        ("wizard", 1, {"figures": {"ac": 20}}, "need unchecked = true"),
        ("other", 1, {}, "need unchecked = true"),
        ("wizard", 1, {"unchecked": True, "figures": {"max_hp": 1000}}, "the limit is 999"),
        ("wizard", 1, {"gear": {"attuned": ["ring-of-protection"]}}, "must be carried"),
        ("wizard", 1, {"gear": {"armor": "shield-1"}}, "“shield-1” is unknown"),
        ("warlock", 2, invoking("agonizing-blast"), "It needs Eldritch Blast."),
        ("warlock", 5, invoking("thirsting-blade"), "It needs Pact of the Blade."),
        ("warlock", 9, {**invoking("ascendant-step"), "multiclass": {"bard": 1}}, "It needs level 9 in the class."),
        ("paladin", 2, {"choices": {"paladin-fighting-style": ["archery"]}}, "“archery” is unknown"),
        (
            "paladin",
            3,
            {
                "multiclass": {"fighter": 1},
                "choices": {"paladin-fighting-style": ["defense"], "fighter-fighting-style": ["defense"]},
            },
            "It has that already.",
        ),
    ],
)
def test_an_illegal_character_is_refused_with_the_reason(job, level, entries, complaint):
    with pytest.raises(UserError) as refused:
        sheet(job, level, **entries)
    assert complaint in ENGLISH.say(refused.value.text)


def test_a_pick_offers_what_the_other_picks_allow():
    assert "agonizing-blast" not in picks("warlock", 2)["eldritch-invocations"].options()
    assert "agonizing-blast" in picks("warlock", 2, cantrips=["eldritch-blast"])["eldritch-invocations"].options()
    skills = picks("monk", skills=["arcana", "nature"])["skills"]
    assert (skills.open, set(skills.options())) == (2, {"arcana", "nature", *CLASSES["monk"].skills})


@pytest.mark.parametrize(("job", "race"), list(zip(CLASSES, [*RACES] * 2, strict=False)))
def test_race_class_and_level_are_enough_to_complete_a_character(job, race):
    for level in (1, 20):
        character = complete(validated(Build, {"race": race, "class": job, "level": level}, "build"))
        assert [pick.key for pick in every_pick(character) if pick.open and not pick.optional] == []
        assert "untrained-armor" not in character.spawn("R", "red", (0, 0)).abilities


def test_completing_keeps_the_picks_that_are_allowed_and_meets_the_needs_of_all_classes():
    wishes = {"multiclass": {"monk": 1}, "spells": ["grease", "fireball"], "choices": {"metamagic": ["subtle-spell"]}}
    character = complete(validated(Build, {"race": "tiefling", "class": "wizard", "level": 4, **wishes}, "build"))
    assert (character.spells[0], "fireball" in character.spells, character.choices) == ("grease", False, {})
    assert [character.scores[ability] for ability in ("int", "dex", "wis")] == [15, 14, 13]


def test_completing_takes_no_skill_that_a_later_pick_has():
    character = complete(validated(Build, data("bard", 3, choices={"bonus-proficiencies": ["stealth"]}), "build"))
    assert ("stealth" in character.skills, character.choices["bonus-proficiencies"][0]) == (False, "stealth")
