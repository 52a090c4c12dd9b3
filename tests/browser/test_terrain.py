from contextlib import closing

from playwright.sync_api import expect

from player import Player
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.server.ctf.table import Table
from tischrunde.store import Store

YARD = """
format = "tischrunde-scenario"
version = 1
name = "Yard"
variant = "hill"
teams = [{ id = "red", characters = ["paladin"] }, { id = "black", characters = ["cleric"] }]
options = { assign_hq = false }
terrain = { climb_dc = 1 }

[map]
format = "tischrunde-map"
version = 1
name = "Yard"
terrain = '''
. . _ _ . . . . . .
. . _ _ . . . . . .
. ! . . . . . . . .
'''
walls = [[[2, 0], [4, 0], [4, 2], [2, 2], [2, 0]]]
roofs = [{ area = ["C1:D2"], height = 2 }]
hill = ["C1^:D2^"]
hqs = [{ area = ["A1:B1"], flag = "A1" }, { area = ["I1:J1"], flag = "J1" }]
"""


def test_a_player_is_warned_of_lava_and_edges_and_climbs_to_a_hill_on_a_roof(server, new_page, tmp_path):
    (tmp_path / "yard.toml").write_text(YARD)
    with closing(Store(server.data / "tischrunde.sqlite3")) as store:
        seats = Table.open(store, load_scenario(tmp_path / "yard.toml"), ["red", "black"], 1).record.seats
    page, opponent = new_page(), new_page()
    page.goto(f"{server.address}seat/{seats['red']}")
    opponent.goto(f"{server.address}seat/{seats['black']}")
    player, card = Player(page), page.locator(".plan")

    def next_turn():
        player.end_turn()
        assert Player(opponent).topic() == "turn"
        Player(opponent).end_turn()
        assert player.topic() == "turn"

    expect(opponent.locator("#round")).to_have_text("Round 1")
    if opponent.locator(".end-turn").count():
        Player(opponent).end_turn()
    assert player.topic() == "turn"
    player.tap((1, 2))
    expect(card).to_contain_text("Lava! 10d10 fire damage")
    player.tap((1, 2))  # A second tap does not confirm past a warning.
    player.tap((0, 0))
    player.confirm()
    player.offer("Pick up the flag of Team Red")
    player.confirm()
    player.expect_log("picks up the flag")
    player.topic()
    player.tap((1, 0))
    player.confirm()
    player.expect_log("moves 5\xa0ft to B1")
    next_turn()

    player.tap((2, 0))
    expect(card).to_contain_text("Athletics against DC 1, or fall 5\xa0ft")
    expect(page.locator("#roofs")).to_have_attribute("aria-pressed", "true")
    player.confirm()
    expect(page.locator(".token .aloft")).to_have_text("▲10\xa0ft")
    player.topic()
    player.offer("Jump")
    player.tap((1, 0))
    expect(card).to_contain_text("A fall of 10\xa0ft: 1d6")
    page.keyboard.press("Escape")
    for rounds in range(3):
        next_turn()
        expect(opponent.locator("#progress")).to_have_text(f"Team Red holds the hill: {rounds} of 3 rounds.")
    player.end_turn()
    expect(page.locator(".result")).to_contain_text("Victory!")
    with page.expect_popup() as rules:
        page.get_by_role("link", name="Rules").click()
    expect(rules.value.locator("main")).to_contain_text("King of the Hill")
