"""What the table suggests, and in which order."""

from schips_table import REGULAR
from tischrunde.schips.choices import tempters
from tischrunde.schips.commands import BeginAdventure, Check, ChooseMix, JoinFight


def possible(table, hero):
    return [offer.use.id for offer in table.offers(hero) if not offer.refusal]


def test_what_helps_the_open_roll_is_offered_first_and_what_would_spoil_it_last(table):
    alrik = table.seat()
    table.check(alrik)
    assert possible(table, alrik) == ["qualitaet", "verteidigung", "neuer-wurf"]
    table.check(alrik, 19, 19, 19)
    assert possible(table, alrik) == ["neuer-wurf", "verteidigung"]


def test_only_an_archdemons_schip_is_offered_with_the_penalty_that_it_brings(table):
    alrik = table.seat(REGULAR, "boron", "nagrach")
    payments = table.offer(alrik, "verteidigung").payments
    assert [(way.main, way.special, way.penalty) for way in payments] == [
        (REGULAR, False, None),
        ("boron", True, None),
        ("nagrach", True, 1),
    ]


def test_the_archdemons_who_would_help_depend_on_the_open_roll(table):
    alrik = table.seat()
    assert tempters(table.state, table[alrik]) == []
    table.check(alrik)
    assert tempters(table.state, table[alrik]) == ["aphasmayra"]
    table.do(Check(alrik, "fk", "Bow"), 5)
    assert tempters(table.state, table[alrik]) == ["nagrach"]


def test_a_fight_puts_away_the_dice_of_those_who_start_it(table):
    alrik, bodo = table.seat(), table.seat(name="Bodo")
    for hero in (alrik, bodo):
        table.check(hero)
    table.do(JoinFight((alrik,)), 3)
    assert (table[alrik].roll, table[bodo].roll.qs) == (None, 3)


def test_the_log_counts_schips_of_a_kind(table):
    alrik = table.seat()
    table.do(BeginAdventure("choose"))
    table.do(ChooseMix(alrik, ("boron", REGULAR, "boron")))
    assert table.log()[-1] == "Alrik takes: 2 × Boron Schip, regular Schip."
