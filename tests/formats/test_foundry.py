import pytest

from formats.exports import Result, actor, armor, effect, item, job
from tischrunde.fifth.magic.casting import spell_dc
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.formats.foundry.formulas import evaluate

FIGHTER = job("Fighter", 2)
SHIELD = armor("Shield", "shield", 2)
WIZARDLY = {"spellcasting__progression": "full", "spellcasting__ability": "int"}


def spell(name, level, **system):
    return item("spell", name, level=level, **(system or {"preparation__mode": "prepared"}))


def weapon(name, number, sides, kind="slashing", **system):
    damage = {"number": number, "denomination": sides, "types": [kind]}
    return item("weapon", name, **{"equipped": True, "damage__base": damage, "type__value": "martialM", **system})


def test_version_1_has_its_root_in_data_and_stores_race_subclass_and_hit_points():
    old = actor(
        job("Rogue", 3, subclass="Thief"), race="Hill Dwarf", attributes__hp__max=31, attributes__ac={"value": 17}
    )
    for document in (old, *old["items"]):
        document["data"] = document.pop("system")
    hero = Result({"actor": old})
    assert (hero.sheet.race, hero.creature.max_hp, hero.creature.ac) == ("hill-dwarf", 31, 17)
    assert "fast-hands" in hero.sheet.features


def test_hit_points_add_up_the_rolls_of_all_classes_with_the_original_one_first():
    wizard, fighter = job("Wizard", 2, 6, {"1": "avg", "2": 1}), job("Fighter", 2, rolls={"1": "max", "2": 9})
    bonuses = {"level": "1", "overall": "@classes.wizard.levels + 1"}
    hero = Result(actor(wizard, fighter, details__originalClass=fighter["_id"], attributes__hp__bonuses=bonuses))
    assert hero.sheet.classes == {"fighter": 2, "wizard": 2}
    assert hero.creature.max_hp == (10 + 9 + 4 + 1) + 4 * 2 + 4 + 3


@pytest.mark.parametrize("effects", [(), (effect("attributes.hp.bonuses.level", "+2"),)])
def test_tough_counts_once_whether_or_not_the_file_automates_it(effects):
    hero = Result(actor(FIGHTER, item("feat", "Tough", *effects)))
    assert (hero.creature.max_hp, "are added" in hero.warnings, hero.not_enforced) == (24, not effects, [])


def test_levels_without_hit_points_get_the_average_and_each_gives_at_least_1():
    hero = Result(actor(job("Wizard", 3, 6, {"1": "max", "2": 1}), con=6))
    assert (hero.creature.max_hp, "average" in hero.warnings) == (4 + 1 + 2, True)


@pytest.mark.parametrize(
    ("ac", "things", "expected"),
    [
        ({"calc": "default", "flat": 99}, [], 14),
        ({"calc": "default"}, [armor("Half Plate", "medium", 15, armor__dex=2), SHIELD], 19),
        ({"calc": "default"}, [armor("Half Plate", "medium", 15, armor__dex=3)], 18),
        ({"calc": "default"}, [armor("Plate", "heavy", 18, armor__magicalBonus=1)], 19),
        ({"calc": "default"}, [armor("Plate", "heavy", 18, equipped=False)], 14),
        ({"calc": "flat", "flat": 11}, [SHIELD], 11),
        ({"calc": "natural", "flat": 17}, [SHIELD], 19),
        ({"calc": "unarmoredBarb"}, [SHIELD], 18),
        ({"calc": "unarmoredMonk"}, [], 17),
        ({"calc": "unarmoredMonk"}, [armor("Leather Armor", "light", 11)], 15),
        ({"calc": "draconic"}, [], 17),
        ({"calc": "custom", "formula": "12 + min(@abilities.dex.mod, 2) + @prof"}, [SHIELD], 18),
        ({"calc": "custom", "formula": "10 + 1d4"}, [], 14),
    ],
)
def test_every_way_of_working_out_ac(ac, things, expected):
    assert Result(actor(FIGHTER, *things, dex=18, attributes__ac=ac)).creature.ac == expected


@pytest.mark.parametrize("effects", [(), (effect("attributes.ac.bonus", "+1"),)])
def test_the_defense_style_counts_once_whether_or_not_the_file_automates_it(effects):
    hero = Result(actor(FIGHTER, armor("Chain Mail", "heavy", 16), item("feat", "Fighting Style: Defense", *effects)))
    assert (hero.creature.ac, hero.sheet.ac_correction, "defense" in hero.sheet.features) == (17, 0, True)


@pytest.mark.parametrize(
    ("state", "ac"),
    [
        ({"equipped": True, "attunement": 2}, 13),
        ({"equipped": True, "attunement": "required", "attuned": True}, 13),
        ({"equipped": True, "attunement": "required", "attuned": False}, 12),
        ({"equipped": False, "attunement": 2}, 12),
    ],
)
def test_an_items_effect_needs_it_equipped_and_attuned(state, ac):
    hero = Result(actor(FIGHTER, item("equipment", "Ring of Protection", effect("attributes.ac.bonus", 1), **state)))
    assert (hero.creature.ac, hero.sheet.ac_correction) == (ac, 0)


@pytest.mark.parametrize(("disabled", "strength"), [(False, 18), (True, 16)])
def test_an_effect_that_was_copied_to_the_actor_counts_once_and_as_the_copy_says(disabled, strength):
    gift = item("feat", "Gift", effect("abilities.str.value", 2))
    copy = effect("abilities.str.value", 2, origin=f"Actor.x.Item.{gift['_id']}", disabled=disabled)
    assert Result(actor(FIGHTER, gift, effects=[copy])).creature.scores["str"] == strength


def test_effects_apply_in_the_order_of_their_modes_and_passing_ones_are_left_out():
    newest = {"name": "New", "system": {"changes": [{"key": "system.abilities.int.value", "type": "add", "value": 4}]}}
    effects = [effect("abilities.wis.value", 19, mode=4), effect("abilities.wis.value", 2), newest]
    effects += [effect("attributes.ac.bonus", 2, duration={"seconds": 600}), effect("bonuses.mwak.damage", "1d4")]
    hero = Result(actor(FIGHTER, effects=effects))
    assert (hero.creature.scores["wis"], hero.creature.scores["int"], hero.creature.ac) == (19, 14, 12)
    assert ("Passing" in hero.warnings, hero.not_enforced) == (True, ["Effect on bonuses.mwak.damage"])


def test_a_score_from_a_known_item_stays_with_the_item():
    amulet = item("equipment", "Amulet of Health", effect("abilities.con.value", 19, 4), equipped=True, attunement=2)
    hero = Result(actor(FIGHTER, amulet))
    assert (hero.sheet.scores["con"], hero.creature.scores["con"], hero.creature.max_hp) == (14, 19, 24)


def test_a_subclass_outside_the_srd_gets_none_of_the_srd_subclasss_features():
    knight = item(
        "subclass", "Rune Scribe", classIdentifier="fighter", spellcasting={"progression": "third", "ability": "int"}
    )
    hero = Result(
        actor(job("Fighter", 7), knight, item("feat", "Runes"), item("feat", "Action Surge"), spell("Shield", 1))
    )
    assert {"action-surge", "improved-critical"} & set(hero.sheet.features) == {"action-surge"}
    assert (hero.sheet.slots, hero.sheet.spells, hero.sheet.attacks) == ((4, 2), ("shield",), 2)
    assert hero.not_enforced == ["Rune Scribe", "Runes"]


def test_a_renamed_copy_of_the_srds_subclass_is_not_taken_for_it_silently():
    hero = Result(actor(job("Fighter", 3), item("subclass", "Duelist", identifier="champion")))
    assert hero.warnings.startswith("“Duelist” is taken for Champion")


def test_a_homebrew_class_and_race_keep_their_figures():
    tinkerer = job("Tinkerer", 5, 8, spellcasting={"progression": "artificer", "ability": "wis"})
    race = item("race", "Wood Elf", movement={"walk": 10.5, "units": "m"}, senses={"darkvision": 18, "units": "m"})
    feats = [item("feat", "Extra Attack"), item("feat", "Lucky", type__value="feat")]
    hero = Result(actor(tinkerer, race, *feats, abilities__con__proficient=1, traits__dr__value=["cold"]))
    sheet = hero.sheet
    assert (hero.creature.max_hp, sheet.attacks, sheet.slots, sheet.spell_ability) == (38, 2, (4, 2), "wis")
    assert (hero.creature.speed, hero.creature.senses, sheet.saves) == (35, {"darkvision": 60}, ("con",))
    assert (sheet.title, sheet.resistances) == ("Wood Elf, Tinkerer", ("cold",))
    assert {"fey-ancestry", "lucky"} & set(sheet.features) == {"fey-ancestry"}
    assert hero.not_enforced == ["Wood Elf", "Tinkerer", "Lucky"]


@pytest.mark.parametrize("walk", [30, 40])
def test_a_monks_speed_counts_once_whether_or_not_the_file_has_it(walk):
    assert Result(actor(job("Monk", 2), attributes__movement__walk=walk)).creature.speed == 40


def test_heavy_armour_slows_the_weak_although_the_file_does_not_say_so():
    assert (
        Result(actor(FIGHTER, armor("Plate", "heavy", 18), str=8, attributes__movement__walk=30)).creature.speed == 20
    )


def test_german_names():
    things = [weapon("Langschwert", 1, 8), armor("Kettenpanzer", "heavy", 16), item("consumable", "Heiltrank")]
    domain = item("subclass", "Domäne des Lebens")
    hero = Result(actor(job("Klerikerin", 1), domain, *things, spell("Heilige Flamme", 0), race="Hügelzwerg"))
    assert (hero.sheet.race, hero.sheet.kind, hero.creature.weapons) == ("hill-dwarf", "cleric", ["longsword"])
    assert ("sacred-flame" in hero.sheet.spells, hero.creature.armor, hero.not_enforced) == (True, "chain-mail", [])


def test_a_class_that_prepares_casts_only_the_prepared_and_one_that_does_not_casts_all():
    spells = [spell("Tasha’s Hideous Laughter", 1, method="spell", prepared=1), spell("Sleep", 1), spell("Light", 0)]
    spells += [spell("Misty Step", 2, method="innate"), spell("Gloom Lash", 0)]
    wizard, bard = (Result(actor(job(name, 1), *spells)) for name in ("Wizard", "Bard"))
    assert set(wizard.sheet.spells) == {"hideous-laughter", "light"} == set(bard.sheet.spells) - {"sleep"}
    assert ("sleep" in bard.sheet.spells, wizard.not_enforced) == (True, ["Gloom Lash", "Misty Step"])
    assert wizard.creature.pack == {"component-pouch": 1}


def test_pact_magic_stays_apart_from_other_slots_and_an_arcanum_from_both():
    spells = [spell("Hellish Rebuke", 1, preparation__mode="pact"), spell("Circle of Death", 6, method="atwill")]
    invocation = item("feat", "Invocation: Agonizing Blast")
    hero = Result(actor(job("Warlock", 11), job("Wizard", 3, **WIZARDLY), invocation, *spells))
    assert (hero.sheet.pact_slots, hero.sheet.slots, hero.creature.ability_for("hellish-rebuke")) == (
        (3, 5),
        (4, 2),
        "cha",
    )
    assert (hero.sheet.choices["mystic-arcanum"], "agonizing-blast" in hero.sheet.features) == (
        ("circle-of-death",),
        True,
    )


def test_a_character_of_2024_keeps_its_slots_and_weapon_dice():
    paladin = job("Paladin", 1, source__rules="2024", spellcasting={"progression": "half", "ability": "cha"})
    trident = weapon("Trident", 1, 8, "piercing", type__baseItem="trident", properties=["thr"], range__value=20)
    things = [item("race", "Goliath"), spell("Bless", 1, prepared=1), trident]
    hero = Result(actor(paladin, *things, traits__weaponProf={"value": ["mar"], "mastery": {"value": ["trident"]}}))
    assert (hero.sheet.slots, hero.attack("Trident")) == ((2,), (5, "1d8+3"))
    assert spell_dc(hero.creature, SPELLS["bless"]) == 11
    assert hero.not_enforced == ["Weapon Mastery", "D&D 2024", "Goliath"]


def test_magic_weapons_in_old_and_new_shapes():
    old = item("weapon", "Mace +1", attackBonus=1, damage__parts=[["1d6 + @mod + 1", "bludgeoning"]])
    named = weapon("Flame Tongue Longsword", 1, 8, rarity="rare", attunement="required", attuned=True)
    unknown = weapon("Moonfang", 1, 6, "piercing", type__baseItem="shortsword", magicalBonus=2)
    attack = {"type": "attack", "attack": {"ability": "wis", "bonus": "1"}}
    own = weapon("Chain", 2, 4, magicalBonus=1, proficient=1, activities={"a": attack})
    hero = Result(actor(FIGHTER, old, named, unknown, own, wis=18))
    assert set(hero.creature.belongings) == {"mace-1", "flame-tongue", "shortsword-2"}
    assert (hero.creature.attuned, hero.attack("Chain")) == (["flame-tongue"], (8, "2d4+5"))
    assert hero.not_enforced == ["Moonfang", "Chain"]


def test_expertise_is_kept_and_half_proficiency_is_left_to_its_feature():
    skills = {"ste": {"value": 2}, "ath": {"value": 1}, "arc": {"value": 0.5}}
    hero = Result(actor(job("Bard", 2), skills=skills))
    assert (hero.sheet.skills, hero.warnings) == ({"stealth": 2, "athletics": 1}, "")


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("+2", 2),
        ("", 0),
        ("floor(@a.b / 2)[fire]", 2),
        ("{@a.b, 2}kl", 2),
        ("@c", None),
        ("9**9**9", None),
        ("1/0", None),
    ],
)
def test_formulas_are_arithmetic_and_nothing_else(formula, value):
    assert evaluate(formula, {"a.b": 5}.get) == value
