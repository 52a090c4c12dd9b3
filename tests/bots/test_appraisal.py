"""The tactician's options: each test lets a creature play its best ones on the spot, and looks at what it did."""

import ast
from dataclasses import fields, replace
from functools import cache
from pathlib import Path

import pytest

from arena import Arena, caster, who
from tischrunde.bots import tactician
from tischrunde.bots.situation import Situation
from tischrunde.bots.tactician import knowledge, menu, worth
from tischrunde.bots.tactician.aid import reviving_range
from tischrunde.bots.tactician.knowledge import warm_up
from tischrunde.bots.tactician.options import options
from tischrunde.bots.tactician.replies import reply
from tischrunde.bots.tactician.stance import stance
from tischrunde.bots.tactician.strides import strides
from tischrunde.bots.tactician.threats import threat
from tischrunde.core.dice import Formula
from tischrunde.core.files import read_toml
from tischrunde.core.text import Text
from tischrunde.ctf import rehearsal
from tischrunde.ctf.rehearsal import repertoire, sparring, trial
from tischrunde.ctf.scenarios.levelling import at_level
from tischrunde.ctf.scenarios.library import shipped
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.characters.character import Character
from tischrunde.fifth.characters.classes import CLASSES
from tischrunde.fifth.effects.effect import KINDS, Effect
from tischrunde.fifth.equipment.items import ITEMS
from tischrunde.fifth.magic.spell import SPELLS, Lasting, Spell
from tischrunde.fifth.terms import Cost, Life


class SteadyDice:
    def __init__(self, d20):
        self.d20 = d20

    def roll(self, sides, stream, label):
        return self.d20 if sides == 20 else (sides + 1) // 2


@cache
def _spawned(job, level):
    return at_level(Character.parse(read_toml(shipped("characters")[job]), job), level).spawn("x", "red", (0, 0))


def hero(job, level=1, **changes):
    model = _spawned(job, level)
    sheet = {field.name: getattr(model.sheet, field.name) for field in fields(model.sheet) if field.name != "scores"}
    gear = {name: getattr(model, name) for name in ("weapons", "pack", "shield", "armor")}
    return who(**{**sheet, **model.sheet.scores, **gear, **changes})


def fight(sketch, d20=14, **settings):
    """Those who are not described can take many blows, but look like any other character."""
    match = Arena(sketch, **{**{letter: who(max_hp=300) for letter in "BCD" if letter in sketch}, **settings})
    match.fight.dice = SteadyDice(d20)
    return match


def situation(match):
    return Situation(match.match.deciders_view(), match.decision.creature, 0)


def answer_prompts(match):
    given = []
    while match.decision.topic != "turn":
        answer = reply(situation(match), match.decision)
        given.append(f"{match.decision.policy or match.decision.topic}={getattr(answer, 'option', answer.do)}")
        match.match.answer(answer)
    return given


def first_legal(found, decision):
    return next((option for option in found if decision.refusal(option.action) is None), None)


def turn(match, letter="R", weights=None):
    """What it does and answers, each by the name of its spell, or else of its kind of action."""
    played = []
    match.until(letter)
    while option := first_legal(options(situation(match), weights), match.decision):
        action = option.action
        played.append(action.spell if isinstance(action, Cast) else action.do)
        match.match.answer(action)
        played += answer_prompts(match)
        assert len(played) < 30, played
    return played


def best(match, **how):
    return first_legal(options(situation(match), **how), match.decision)


def without_slots(match, letter="R"):
    creature = match.creature(letter)
    creature.spent |= {name: most for name, most in creature.resources.items() if name.startswith("slot-")}
    return match


def test_a_barbarian_rages_before_its_blows_and_adds_a_frenzied_one():
    match = fight("R B", R=hero("barbarian", 5))
    assert turn(match)[:3] == ["rage", "attack", "reckless-attack=yes"]
    match.next_turn("R")
    assert "frenzied-attack" in turn(match)


def test_a_barbarian_saves_its_rage_for_an_enemy_that_it_can_reach_and_that_is_worth_it():
    assert "rage" not in turn(fight("R . . . . . . . . . . . . B", R=hero("barbarian")))
    assert "rage" not in turn(fight("R N", R=hero("barbarian"), N=who(monster="commoner")))


def test_a_bard_inspires_a_friend_who_adds_the_die_only_to_a_close_roll():
    for d20, added in ((10, "yes"), (18, "no"), (2, "no")):
        match = fight("R S B", d20=d20, R=hero("bard", 3))
        without_slots(match)
        assert "bardic-inspiration" in turn(match)
        match.act("S", Attack("B", "longsword"))
        assert answer_prompts(match)[0] == f"bardic-die={added}"


def test_a_cleric_gets_a_fallen_friend_up_from_afar_and_still_casts_a_cantrip():
    match = fight("S . . R . . . B", R=hero("cleric"), order="RSB")
    match.knock_down("S")
    assert reviving_range(situation(match)) == 60
    played = turn(match)
    assert played.index("healing-word") < played.index("sacred-flame")
    assert match.creature("S").life is Life.UP


def test_nothing_is_spent_on_a_scratch_or_on_the_dead():
    match = fight("R S T", R=hero("cleric"), S=who(hp=19))
    match.knock_down("T", Life.DEAD)
    assert turn(match) == []


def test_a_cleric_keeps_striking_with_its_spiritual_weapon():
    match = fight("R . . . B / . . . . .", R=hero("cleric", 3, spells=("sacred-flame", "spiritual-weapon")))
    assert "spiritual-weapon" in turn(match)
    match.next_turn("R")
    assert turn(match) == ["strike-with-spiritual-weapon", "sacred-flame"]


def test_a_paralysed_friend_is_cured():
    match = fight("R S . . B", R=caster("lesser-restoration", level=3, slots=(0, 2)))
    match.give("S", "paralyzed")
    assert turn(match) == ["lesser-restoration"]


def test_a_cornered_druid_takes_a_beasts_shape_and_leaves_it_after_the_fight():
    match = without_slots(fight("R B", R=hero("druid", 4, hp=6)))
    assert turn(match) == ["wild-shape"]
    match.next_turn("R")
    assert set(turn(match)) == {"attack"}
    match.knock_down("B")
    assert turn(match) == ["leave-shape"]


def test_a_druid_calls_more_lightning_instead_of_ending_its_concentration():
    match = fight("R . . . . B", R=hero("druid", 5, spells=("call-lightning", "moonbeam", "produce-flame")))
    assert turn(match) == ["call-lightning"]
    match.next_turn("R")
    assert turn(match) == ["call-bolt"]


def test_a_fighter_surges_and_catches_its_breath_only_when_badly_hurt():
    assert turn(fight("R B", R=hero("fighter", 5))) == ["attack", "attack", "action-surge", "attack", "attack"]
    assert "second-wind" in turn(fight("R B", R=hero("fighter", hp=3)))


def test_a_fighter_does_not_drop_its_sword_to_throw_a_javelin():
    assert turn(fight("R . . . B", R=hero("fighter"))) == []


def test_a_monk_follows_up_with_a_flurry_and_stuns():
    played = turn(fight("R B", d20=12, R=hero("monk", 5)))
    assert played.count("flurry") == 2
    assert "stunning-strike=yes" in played


def test_a_monk_goes_on_attacking_once_its_tranquillity_is_gone():
    match = fight("R B", R=hero("monk", features=("martial-arts", "tranquility")))
    assert turn(match) == turn(match.next_turn("R")) == ["attack", "martial-strike"]


def test_a_paladin_smites_a_character_but_no_commoner():
    plain = hero("paladin", 5, spells=())
    assert turn(fight("R B", R=plain))[1] in ("divine-smite=1", "divine-smite=2")
    assert turn(fight("R N", R=plain, N=who(monster="commoner"))) == ["attack", "divine-smite="]


def test_a_paladin_lays_hands_on_a_fallen_friend():
    match = fight("R S . . . . . . . . B", R=hero("paladin"))
    match.knock_down("S")
    assert turn(match) == ["lay-on-hands"]


def test_a_ranger_marks_its_quarry_keeps_to_it_and_moves_the_mark_on():
    match = fight("R . . . B / . . . . C", R=hero("ranger", 5))
    assert turn(match, weights={"C": 1.1}) == ["hunters-mark", "attack", "attack"]
    assert best(match.next_turn("R")).target == "C"
    match.knock_down("C")
    match.end_turn("R")
    match.end_turn("B")
    match.choose("C", "roll")
    assert turn(match)[0] == "move-mark"


def test_a_rogue_picks_the_target_that_allows_a_sneak_attack():
    match = fight("B R C S", R=hero("rogue", 3), order="RBCS")
    assert turn(match)[0] == "attack"
    assert match.events("damage")[0]["target"] == "C"
    assert "sneak-attack" in [part[0] for part in match.events("damage")[0]["parts"]]


def test_a_rogue_drops_nothing_for_an_off_hand_blow():
    rogue = hero("rogue", weapons=["shortsword", "mace"], pack={"dagger": 2})
    assert "drop" not in turn(fight("R B", R=rogue))


def test_a_rogue_dashes_and_disengages_with_its_bonus_action_first():
    found = strides(situation(fight("R B", R=hero("rogue", 2))))
    assert [(one.cost, one.feet > 0, one.disengages) for one in found[:2]] == [
        (Cost.BONUS, True, False),
        (Cost.BONUS, False, True),
    ]


def test_a_sorcerer_quickens_a_spell_and_twins_a_cantrip():
    match = fight("R . . . . . B / . . . . . . C", R=hero("sorcerer", 5, spells=("fire-bolt", "fireball")))
    assert turn(match) == ["metamagic", "fireball", "metamagic", "fire-bolt"]
    assert {facts["target"] for facts in match.events("attack")} == {"B", "C"}
    assert match.creature("R").spent["sorcery-points"] == 3


def test_a_warlock_blasts_a_lone_weakling_and_keeps_its_slots_for_a_crowd():
    assert turn(fight("R . . . . . N", R=hero("warlock", 5), N=who(monster="bandit")))[0] == "eldritch-blast"
    assert turn(fight("R . . . . . B C D", R=hero("warlock", 5)))[0] == "fireball"


def test_a_wizard_puts_a_group_to_sleep_but_not_the_undead():
    weak = {letter: who(max_hp=8) for letter in "BC"}
    match = fight("R . . . . . . B C", R=hero("wizard"), **weak)
    assert turn(match) == ["sleep"]
    assert not match.creature("B").conscious
    undead = {letter: who(monster="skeleton") for letter in "NM"}
    assert "sleep" not in turn(fight("R . . . . . . N M", R=hero("wizard"), **undead))


def test_a_fireball_is_aimed_past_a_friend_or_not_cast():
    mage = caster("fireball", level=5, slots=(0, 0, 2))
    match = fight("R . . . . . S B C . . . . .", R=mage)
    assert turn(match) == ["fireball"]
    assert [facts["target"] for facts in match.events("damage")] == ["B", "C"]
    assert turn(fight("R . . . . . S B T", R=mage)) == []


def test_an_evoker_burns_the_enemy_between_its_friends():
    assert turn(fight("R . . . . . S B T", R=hero("wizard", 5, spells=("fireball",)))) == ["fireball"]


@pytest.mark.parametrize(("d20", "answer"), [(10, "shield"), (19, "no")])
def test_shield_is_cast_only_if_it_turns_the_blow(d20, answer):
    match = fight("B R", d20=d20, R=caster("shield"))
    match.act("B", Attack("R", "longsword"))
    assert answer_prompts(match) == [f"shield={answer}"]


@pytest.mark.parametrize(("spell", "answer"), [("fire-bolt", "no"), ("scorching-ray", "counterspell")])
def test_a_cantrip_is_not_worth_countering(spell, answer):
    match = fight("B . . R", R=caster("counterspell", slots=(0, 0, 1)), B=caster(spell, slots=(0, 1)))
    match.act("B", Cast(spell, ("R",)))
    assert answer_prompts(match) == [f"counterspell={answer}"]


def test_a_hand_is_freed_for_a_spell():
    match = fight("R . . B", R=caster("fire-bolt", weapons=["mace"], shield="shield"))
    assert turn(match) == ["stow", "fire-bolt"]


@pytest.mark.parametrize(
    ("item", "changes", "played"),
    [
        ("potion-of-healing", {"hp": 3}, ["drink"]),
        ("potion-of-healing", {}, []),
        ("scroll-of-magic-missile", {"kind": "wizard"}, ["magic-missile"]),
        ("wand-of-magic-missiles", {}, ["magic-missile"]),
    ],
)
def test_potions_scrolls_and_wands(item, changes, played):
    assert turn(fight("R . . . . . . . . . . . . B", R=who(pack={item: 1}, **changes))) == played


def test_it_tears_free_of_a_web_with_no_enemy_in_sight():
    match = fight("R . | . B")
    match.give("R", "caught-in-webs", source="B", value=12)
    assert turn(match) == ["tear-free"]


def test_a_friends_light_is_no_plight():
    match = fight("R S . . B")
    match.give("R", "light", source="S")
    assert turn(match) == []


def test_an_effect_that_cannot_be_rebuilt_leaves_it_its_attacks():
    match = fight("R . . / B . .", R=caster("gust-of-wind", slots=(0, 1), pack={"component-pouch": 1, "mace": 1}))
    match.act("R", Cast("gust-of-wind", square=(1, 0)))
    assert turn(match.next_turn("R")) == ["attack"]


def test_it_knows_what_a_monster_is_immune_to():
    mage = caster("poison-spray", "ray-of-frost")
    assert turn(fight("R . B", R=mage)) == ["poison-spray"]
    assert turn(fight("R . N", R=mage, N=who(monster="skeleton"))) == ["ray-of-frost"]


def test_weights_and_slack():
    match = fight("B R C . . D", order="RBCD")
    assert best(match, weights={"C": 2}).target == "C"
    assert "D" not in [option.target for option in options(situation(match), {"D": 5})]
    far = options(situation(match), {"D": 5}, slack=15)[0]
    assert (far.target, far.feet) == ("D", 5)


def test_stance_and_threat():
    match = fight("R B N", R=hero("ranger"), B=who(armor="plate-armor", shield="shield"), N=who(monster="ogre"))
    seen = situation(match)
    assert stance(seen).feet == 150
    assert stance(situation(fight("R B", R=hero("barbarian")))).feet == 5
    knight, ogre = (threat(seen, seen.view.figures[letter]) for letter in "BN")
    assert (knight.ac, ogre.ac, ogre.hp) == (20, 11, 59)
    assert ogre.damage > knight.damage
    match.give("B", "stunned")
    assert threat(seen, situation(match).view.figures["B"]).damage == 0


def test_a_new_spell_with_a_new_effect_needs_no_bot_code(monkeypatch):
    """It deals no damage, and only its effect's own code says what it is good for."""

    class Butterfingers(Effect):
        label, visible = Text("Butterfingers"), True

        def rolling(self, fight, me, roll):
            roll.add("magic", -8 * (roll.kind == "attack"))

    class Hiccups(Effect):
        label, visible = Text("Hiccups"), True

    for kind, effect in (("butterfingers", Butterfingers), ("hiccups", Hiccups)):
        monkeypatch.setitem(KINDS, kind, effect)
        lasting = Lasting(kind, turns=10)
        spell = Spell(
            kind, kind, 1, "enchantment", (), "V", "save", range=60, harmful=True, save="cha", lasting=lasting
        )
        monkeypatch.setitem(SPELLS, kind, spell)
    match = fight("R . . B", d20=2, R=caster("hiccups", "butterfingers"))
    assert turn(match) == ["butterfingers"]
    assert turn(match.next_turn("R")) == []


def test_a_spell_is_valued_by_its_figures(monkeypatch):
    sparks = replace(SPELLS["fire-bolt"], id="sparks", dice=Formula(3, 10))
    monkeypatch.setitem(SPELLS, "sparks", sparks)
    assert turn(fight("R . . B", R=caster("fire-bolt", "sparks"))) == ["sparks"]


def _valued(match):
    return [(option.action, option.worth) for option in options(situation(match))]


def test_what_the_side_cannot_see_changes_nothing():
    tough = who(max_hp=200, dex=20, wis=20, resistances=("fire",), ac_correction=5)
    assert _valued(fight("R . . . B", R=hero("wizard"))) == _valued(fight("R . . . B", R=hero("wizard"), B=tough))


def test_caches_change_nothing():
    match = fight("R S . . . B", R=hero("bard"))
    warm = _valued(match)
    caches = (menu._menu, knowledge._repertoire, repertoire.repertoire, trial.rehearse, sparring._usual_round)
    for cached in (*caches, knowledge._unrehearsed, worth.harm_worth):
        cached.cache_clear()
    alone = situation(fight("R", R=hero("bard")))
    warm_up(alone)
    before = trial.rehearse.cache_info().currsize
    warm_up(alone)
    assert trial.rehearse.cache_info().currsize > before
    assert _valued(match) == warm


def test_the_appraisal_names_no_spell_feature_or_item():
    features = {feature for job in CLASSES for feature in _spawned(job, 1).sheet.features}
    own = [
        "aid",
        "aiming",
        "appraiser",
        "knowledge",
        "menu",
        "options",
        "replies",
        "stance",
        "strides",
        "threats",
        "worth",
    ]
    files = [
        *Path(rehearsal.__file__).parent.glob("*.py"),
        *(Path(tactician.__file__).with_name(f"{n}.py") for n in own),
    ]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    words = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    # Two categories of armour, and what the stand-in holds.
    assert {w for w in words if w in SPELLS or w in ITEMS or w in features} == {"light", "shield", "mace"}
    assert not any(".content" in node.module for node in nodes if isinstance(node, ast.ImportFrom))
