"""Who may do what, who learns what, real dice, undo and house rules."""

import json

import pytest

from schips_table import NO_SYMBOL, OWN_SYMBOL, REGULAR, sheet, told
from tischrunde.schips import DiceNeededError, UnconfirmedError
from tischrunde.schips.commands import (
    Accept,
    AddAbility,
    AddEntity,
    AddHero,
    Adjust,
    AnswerTemptation,
    BeginAdventure,
    BeginNight,
    Bless,
    Check,
    ChooseMix,
    Convert,
    Correct,
    Draw,
    EditHero,
    EndSituation,
    JoinFight,
    NextRound,
    Regain,
    RemoveEntry,
    RemoveHero,
    SkillCheck,
    Spend,
    Substitute,
    Tempt,
    Undo,
)
from tischrunde.schips.commands.undo import UNDO_DEPTH
from tischrunde.schips.lore import Ability, Entity
from tischrunde.schips.party import MAX_HEROES
from tischrunde.schips.secrecy import facts_for
from tischrunde.schips.terms import GAME_MASTER

PACT = {"kind": "soul", "patron": "nagrach"}
MASTER_ONLY = "Only the game master"


def seen(events, viewer):
    return json.dumps([facts for event in events if (facts := facts_for(event, viewer)) is not None])


# Permissions and warnings


def test_a_player_acts_only_for_the_own_hero_and_the_game_master_for_all(table):
    alrik, bosper = table.seat(), table.seat(name="Bosper")
    table.refuses(SkillCheck(alrik, "klettern"), MASTER_ONLY, by=bosper)
    for seat in (alrik, GAME_MASTER):
        [event] = table.do(SkillCheck(alrik, "klettern"), 2, 2, 2, by=seat)
        assert event.facts["by_master"] == (seat == GAME_MASTER)
    table.refuses(SkillCheck("hero-9", "klettern"), "no such hero")


def test_a_player_neither_deals_nor_corrects(table):
    alrik = table.seat()
    own = (Correct(alrik, penalty=0), Tempt(alrik, "nagrach"), EndSituation(alrik), RemoveHero(alrik))
    for command in (*own, Regain(), BeginAdventure(), BeginNight(), JoinFight(), Undo(), AddHero(sheet())):
        table.refuses(command, MASTER_ONLY, by=alrik)


def test_a_player_may_enter_a_demon_pact_but_not_leave_it(table):
    alrik = table.seat()
    table.do(EditHero(alrik, sheet(pact=PACT)), by=alrik)
    table.refuses(EditHero(alrik, sheet()), MASTER_ONLY, by=alrik)
    table.do(EditHero(alrik, sheet()), by=GAME_MASTER)


def test_only_a_hero_with_kap_blesses(table):
    alrik, priest = table.seat(), table.seat(name="Praiodan", kap=30)
    table.refuses(Bless(priest), MASTER_ONLY, by=alrik)
    table.do(Bless(alrik), by=priest)


def test_removing_a_hero_is_confirmed_first_and_the_id_is_never_used_again(table):
    alrik = table.seat()
    table.refuses(RemoveHero(alrik), "link stops working", error=UnconfirmedError)
    table.do(Undo())
    assert table.seat() != alrik


def test_figures_out_of_range_are_refused(table):
    alrik = table.seat(asp=20)
    for energies in ({"lep": 31}, {"asp": -1}):
        table.refuses(Adjust(alrik, energies), "goes from")
    table.refuses(Adjust(alrik, {"kap": 1}), "no such value")
    table.refuses(Adjust(alrik, conditions={"schmerz": 5}), "the limit is 4")
    table.refuses(AddHero(sheet(abilities={"flight": 1})), "no fate ability")
    table.refuses(AddHero(sheet(pact={"kind": "soul", "patron": "praios"})), "no archdemon")
    for _ in range(MAX_HEROES - 1):
        table.seat()
    table.refuses(AddHero(sheet()), "at most 16")


def test_a_new_sheet_keeps_what_was_spent(table):
    alrik = table.seat()
    table.note(alrik, lep=20)
    table.do(EditHero(alrik, sheet(lep=32, asp=10)))
    assert table[alrik].energies == {"lep": 22, "asp": 10}


# Privacy


def test_temptation_pact_conversion_and_makel_stay_between_player_and_game_master(table):
    alrik, bosper = table.seat(), table.seat(name="Bosper")
    for command in (
        Tempt(alrik, "belhalhar", "Blood!"),
        AnswerTemptation(alrik, accept=True),
        Correct(alrik, marked=True),
        Correct(alrik, pool=("phex", REGULAR, REGULAR)),
        EditHero(alrik, sheet(pact=PACT)),
        Convert(alrik),
        Undo(),
    ):
        events = table.do(command)
        assert told(table, events, alrik) == told(table, events, GAME_MASTER) != []
        assert told(table, events, bosper) == []


def test_others_learn_how_many_schips_a_hero_gets_but_not_which(table):
    alrik, bosper = table.seat(REGULAR), table.seat(name="Bosper")
    start = len(table.events)
    table.do(Regain((alrik,), schip="nagrach"))
    table.do(Regain((alrik,), schip="nagrach", generated=True))
    table.do(Correct(alrik, pool=("nagrach",), marked=True))
    table.do(BeginAdventure("choose"))
    table.do(ChooseMix(alrik, ("nagrach",) * 3))
    table.do(BeginAdventure("draw", {"nagrach": 3}))
    table.do(Draw(alrik), 1)
    table.do(EditHero(alrik, sheet(pact=PACT, lep=31)))
    public = seen(table.events[start:], bosper)
    assert "count" in public
    for secret in ("nagrach", "marked"):
        assert secret not in public
        assert secret in seen(table.events[start:], alrik)


def test_a_use_shows_its_main_schip_but_neither_further_payment_nor_substitute(table):
    alrik = table.seat("boron", "nagrach", "belhalhar", abilities={"beistand-der-goetter": 1})
    events = table.spend(alrik, "beistand-der-goetter", "boron", "nagrach", roll=OWN_SYMBOL)
    events = [*events, *table.do(Substitute(alrik, "belhalhar"))]
    assert [kind in seen(events, "hero-2") for kind in ("boron", "nagrach", "belhalhar")] == [True, False, False]


def test_giving_a_gods_schip_does_not_betray_the_makel(table):
    table.do(AddAbility(Ability(name="Grace", effect={"kind": "give", "on": "other", "schip": "tsa"})))
    alrik, bosper = table.seat(abilities={"grace": 1}), table.seat("nagrach", name="Bosper", pact=PACT)
    assert (bosper, ()) in table.offer(alrik, "grace").aims
    table.spend(alrik, "grace", REGULAR, target=bosper)
    assert table[bosper].pool == ["nagrach", REGULAR]


# Real dice


def test_real_dice_are_asked_for_step_by_step(table):
    alrik = table.seat("aves")
    table.act(Check(alrik, "at", "Sword"), alrik, dice=[15])
    assert "real dice" in table.log()[-1]
    reroll, typed = Spend(alrik, "neuer-wurf", ("aves",), (0,)), []
    questions = ("Aves Schip – roll 2d6", "Reroll – roll 1d20", "Confirmation roll – roll 1d20", "1d6")
    for asked, faces in zip(questions, ([2, 3], [1], [4], [1]), strict=True):
        need = table.refuses(reroll, asked, alrik, DiceNeededError, dice=typed)
        assert ("omen" in [event.kind for event in need.events]) == bool(typed)
        typed = typed + faces
    table.act(reroll, alrik, dice=typed)
    assert (table[alrik].roll.critical, table[alrik].pool) == (True, [])


@pytest.mark.parametrize(("dice", "why"), [([1, 2, 21], "show 21"), ([0, 1, 2], "show 0"), ([1] * 4, "More dice")])
def test_impossible_real_dice_are_refused(table, dice, why):
    table.refuses(SkillCheck(table.seat(), "klettern"), why, dice=dice)


# Undo


def test_undo_restores_all_that_a_step_changed_and_stays_in_the_log(table):
    alrik = table.seat("nagrach")
    table.check(alrik)
    before = table.state
    table.spend(alrik, "qualitaet", "nagrach", roll=NO_SYMBOL)
    told_so_far = len(table.events)
    table.do(Undo())
    assert (table.state, len(table.events)) == (before, told_so_far + 1)


def test_undoing_one_heros_step_keeps_what_others_did_since(table):
    alrik, bosper = table.seat(), table.seat(name="Bosper")
    table.improve(alrik, REGULAR)
    use = len(table.events) - 1
    table.improve(bosper, REGULAR)
    table.do(Undo(use))
    assert (len(table[alrik].pool), len(table[bosper].pool)) == (3, 2)
    table.refuses(Undo(use), "can be undone")


def test_a_step_goes_with_its_silent_sequels_but_not_from_under_a_logged_one(table):
    alrik = table.seat()
    table.check(alrik)
    roll = len(table.events) - 1
    table.spend(alrik, "qualitaet", REGULAR)
    table.do(Accept(alrik))
    table.refuses(Undo(roll), "Later steps")
    table.do(Undo())
    assert table[alrik].roll.qs == 3
    table.do(Undo(roll))
    assert table[alrik].roll is None


def test_a_gift_cannot_be_undone_once_its_receiver_has_acted(table):
    alrik, bosper = table.seat(abilities={"zeichen-des-schicksals": 1}), table.seat("kor", name="Bosper")
    table.spend(alrik, "zeichen-des-schicksals", REGULAR, REGULAR, target=bosper)
    gift = len(table.events) - 1
    table.spend(bosper, "verteidigung", REGULAR)
    table.refuses(Undo(gift), "Later steps")
    for _ in range(2):
        table.do(Undo())
    assert (table[alrik].pool, table[bosper].pool) == ([REGULAR] * 3, ["kor"])


def test_undo_brings_back_the_dead_and_the_removed(table):
    alrik, _ = table.seat(), table.seat(name="Bosper")
    table.do(Correct(alrik, penalty=40))
    table.do(JoinFight(), 1, 1)
    before = table.state
    table.night(1, 1)
    table.do(RemoveHero(alrik), confirmed=True)
    for _ in range(2):
        table.do(Undo())
    assert (table.state, list(table.state.heroes)) == (before, list(before.heroes))


def test_only_the_last_steps_can_be_undone_and_idle_ones_do_not_count(table):
    alrik = table.seat(lep=99)
    for lep in range(1, UNDO_DEPTH + 2):
        table.note(alrik, lep=lep)
        table.note(alrik, lep=lep)
    for _ in range(UNDO_DEPTH):
        table.do(Undo())
    table.refuses(Undo(), "Correct the hero instead")
    assert table[alrik].energies["lep"] == 1


# House rules


def test_a_game_masters_own_archdemon_works_like_the_others(table):
    effect = {"kind": "bonus", "bonus": {"fk": 3}}
    table.do(AddEntity(Entity(name="Grey Hunter", demon=True, sheds="furcht", uses=[{"effect": effect}])))
    alrik = table.seat()
    table.note(alrik, furcht=2, schmerz=1)
    table.do(Tempt(alrik, "grey-hunter"))
    table.refuses(AddEntity(Entity(name="Grey Hunter")), "no archdemon")
    table.do(AnswerTemptation(alrik, accept=True))
    table.refuses(RemoveEntry("grey-hunter"), "still in use")
    table.spend(alrik, "grey-hunter", "grey-hunter", roll=NO_SYMBOL)
    table.do(RemoveEntry("grey-hunter"))
    table.do(Check(alrik, "fk", "Bow"), 10)
    assert (table[alrik].roll.target, table[alrik].penalty) == (14, 1)


def test_a_game_masters_own_ability_is_offered_to_those_who_have_it(table):
    table.do(AddAbility(Ability(name="Masterpiece", costs=[2], effect={"kind": "quality", "qs": 3})))
    alrik, bosper = table.seat(abilities={"masterpiece": 1}), table.seat(name="Bosper")
    table.check(alrik)
    table.spend(alrik, "masterpiece", REGULAR, REGULAR)
    assert table[alrik].roll.qs == 6
    assert "masterpiece" not in [offer.use.id for offer in table.offers(bosper)]
    table.refuses(RemoveEntry("masterpiece"), "still in use")


def test_a_house_rule_takes_no_name_that_is_in_use(table):
    table.do(AddAbility(Ability(name="Luck")))
    for name in ("Phex", "regular", "Neuer Wurf", "luck"):
        table.refuses(AddEntity(Entity(name=name)), "is taken")
    table.refuses(AddAbility(Ability(name="xeledon:erster")), "is taken")
    table.refuses(AddEntity(Entity(name="Twin", uses=[{"effect": {"kind": "narrative"}}] * 2)), "is taken")
    table.refuses(AddAbility(Ability(name="’")), "empty")


def test_aves_repeats_no_house_rule_though_it_is_open_to_all(table):
    effect = {"kind": "bonus", "on": "other", "bonus": {"at": -1}}
    table.do(AddAbility(Ability(name="Jinx", regular=True, effect=effect)))
    table.spend(table.seat("aves"), "jinx", "aves", target="elsewhere", roll=NO_SYMBOL)


def test_acting_first_by_a_house_rule_ends_with_the_round(table):
    table.do(AddAbility(Ability(name="Dash", regular=True, effect={"kind": "bonus", "place": "first"})))
    alrik = table.seat()
    table.do(JoinFight(), 1)
    table.spend(alrik, "dash", REGULAR)
    table.do(NextRound())
    assert table[alrik].boons == []
