import json

import pytest
from fastapi.testclient import TestClient

from tischrunde.core.decision import RefusedError
from tischrunde.schips import Campaign, Sheet
from tischrunde.schips.commands import AddHero, AnswerTemptation, EditHero, SkillCheck, Spend, Tempt, Undo
from tischrunde.server.app import create_app
from tischrunde.server.connection import encode
from tischrunde.server.live import Request, StaleError
from tischrunde.server.schips.heroes import HeroWriter
from tischrunde.server.schips.table import RenewLink, SchipsTable
from tischrunde.words.language import language

MASTER, ALRIK, BODO = "game-master", "hero-1", "hero-2"


def give(table, seat, command, **more):
    table.handle(seat, Request(type="answer", number=table.answered.get(seat, 0), answer=command.to_data(), **more))


def seated(store):
    table = SchipsTable.open(store, Campaign("Winter"), seed=7)
    for name in ("Alrik", "Bodo"):
        give(table, MASTER, AddHero(Sheet(name=name)))
    return table


@pytest.fixture
def table(store):
    return seated(store)


def reopened(table):
    return SchipsTable(table.store, table.store.table(table.record.id)).resume()


def on_joining(table, seat):
    return json.dumps(table.presenter(seat, language("de")).update())


def test_a_temptation_a_pact_and_their_undoing_send_the_others_not_a_byte(table):
    live, before = table.presenter(BODO, language("en")), on_joining(table, BODO)
    live.update()
    pact = Sheet(name="Alrik", pact={"kind": "soul", "patron": "nagrach"})
    steps = [(MASTER, Tempt(ALRIK, "asfaloth")), (ALRIK, AnswerTemptation(ALRIK, True)), (ALRIK, EditHero(ALRIK, pact))]
    for seat, command in [*steps, (MASTER, Undo()), (MASTER, Undo())]:
        give(table, seat, command)
        assert live.update() is None
        assert on_joining(table, BODO) == before
    assert "führt Alrik in Versuchung" in json.loads(on_joining(table, ALRIK))["lines"][2]["text"]


def test_a_table_that_is_reopened_after_every_step_shows_the_same_and_can_still_undo(table):
    steady, restarted = table, seated(table.store)
    steps = [
        SkillCheck(ALRIK, "klettern"),
        Spend(ALRIK, "verteidigung", ("regular",)),
        SkillCheck(BODO, "reiten"),
        Undo(),
    ]
    for command in [*steps, Undo(), SkillCheck(ALRIK, "klettern")]:
        give(steady, MASTER, command)
        give(restarted, MASTER, command)
        restarted = reopened(restarted)
        assert on_joining(restarted, MASTER) == on_joining(steady, MASTER)
    assert restarted.campaign.hero(ALRIK).pool == ["regular"] * 3


def test_a_repeated_message_is_stale_and_no_seat_acts_for_another(table):
    request = Request(type="answer", number=0, answer=SkillCheck(ALRIK, "klettern").to_data())
    table.handle(ALRIK, request)
    with pytest.raises(StaleError):
        table.handle(ALRIK, request)
    for command in (SkillCheck(ALRIK, "klettern"), Tempt(BODO, "asfaloth"), Undo(), RenewLink(ALRIK)):
        with pytest.raises(RefusedError):
            give(table, BODO, command)
    with pytest.raises(RefusedError):
        table.presenter(BODO, language("en")).preview(request)


def test_only_the_game_master_gets_the_export_and_the_links_and_can_revoke_one(tmp_path):
    with TestClient(create_app(tmp_path), base_url="http://localhost") as client:
        table = seated(client.app.state.hall.store)
        master, alrik = (f"/seat/{table.record.seats[seat]}" for seat in (MASTER, ALRIK))
        assert client.get(f"{alrik}/export").status_code == client.get(f"{alrik}/links/{BODO}").status_code == 403
        assert client.get(f"{master}/links/{ALRIK}").json()["address"].endswith(alrik)
        export = client.get(f"{master}/export").text
        assert "Alrik" in export
        assert not any(secret in export for secret in ('"seed"', *table.record.seats.values()))
        assert "Bodo joins the table" in client.get(f"{alrik}/log").text
        give(table, MASTER, RenewLink(ALRIK))
        assert client.get(alrik).status_code == 404


def test_only_the_odds_of_a_special_schip_come_with_the_risk_of_a_block(table):
    give(table, MASTER, Tempt(ALRIK, "asfaloth"))
    give(table, ALRIK, AnswerTemptation(ALRIK, True))
    give(table, ALRIK, SkillCheck(ALRIK, "klettern"))
    hero = table.campaign.state.heroes[ALRIK]
    offers = HeroWriter(table.campaign.state, language("en")).hero(hero)["offers"]
    risks = {(way["schips"][0], way["risk"]) for offer in offers for way in offer["payments"] if way["odds"]}
    assert risks == {
        ("regular", None),
        ("asfaloth", "These odds allow for the risk of 5 in 36 that the Schip is blocked."),
    }


def test_the_welcome_gives_forms_their_limits_and_a_blank_sheet_that_the_rules_accept(table):
    glossary = json.loads(encode(table.presenter(ALRIK, language("en")).welcome()))["glossary"]
    assert (glossary["limits"]["attribute"], glossary["steady"]) == ([1, 40], {"asp": 4, "kap": 4})
    assert Sheet(**{**glossary["blank"], "name": "Alrik"}).schips == 3


def test_an_uploaded_heros_damage_is_written_in_the_language_of_the_page(tmp_path):
    dagger = {"name": "Dolch", "combatTechnique": "CT_3", "damageDiceNumber": 1, "damageDiceSides": 6}
    hero = {"name": "Alrik", "attr": {"values": []}, "belongings": {"items": {"ITEM_1": dagger}}}
    with TestClient(create_app(tmp_path), base_url="http://localhost") as client:
        seat = seated(client.app.state.hall.store).record.seats[ALRIK]
        sheet = client.post(f"/seat/{seat}/optolith?lang=de", json=hero).json()["sheet"]
    assert Sheet(**sheet).weapon("Dolch").damage == "1W6"
