from playwright.sync_api import expect

from evening import BEN, MASTER, ask
from player import Player
from ruled_evening import seated_with_ruled_spell


def test_a_player_casts_a_ruled_spell_once_the_game_master_is_there(server, new_page, example):
    table = seated_with_ruled_spell(server.hall.store, example)
    ask(table, BEN, "start-match")
    ben, master = Player(new_page()), new_page(locale="de-DE")
    ben.page.goto(f"{server.address}seat/{table.record.seats[BEN]}")
    assert ben.topic() == "turn"
    expect(ben.page.locator("action-panel")).not_to_contain_text("Silent Image")
    master.goto(f"{server.address}seat/{table.record.seats[MASTER]}")
    ben.offer("Silent Image")
    ben.tap(table.match.view("red").figures["red-pippa"].square)
    ben.confirm()
    expect(master.locator("action-panel")).to_contain_text("„Lautloses Trugbild“, den Liora auf Pippa richtet. Grad 1")
    expect(ben.page.locator("action-panel")).to_contain_text("The game master rules on")
    master.locator("action-panel button").click()
    expect(ben.page.locator("action-panel")).to_contain_text("What does Liora do?")
