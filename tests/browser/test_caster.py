from contextlib import closing

from playwright.sync_api import expect

from evening import play
from player import Player
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.server.ctf.table import Table
from tischrunde.store import Store

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
FIELD = """
format = "tischrunde-scenario"
version = 1
name = "Field"
teams = [{ id = "red", characters = ["CLASS@10"] }, { id = "black", characters = ["fighter@10", "druid@10"] }]
npcs = [{ monster = "ogre", at = "H2" }, { monster = "hill-giant", at = "G6" }]
options = { assign_hq = false }

[map]
format = "tischrunde-map"
version = 1
name = "Field"
terrain = '''ROWS'''
hqs = [{ area = ["A4:B5"], flag = "A4" }, { area = ["M4:N5"], flag = "N4" }]
""".replace("ROWS", "\n..............".replace(".", ". ") * 9)


def seat_of(server, job, seed):
    path = server.data / "field.toml"
    path.write_text(FIELD.replace("CLASS", job))
    with closing(Store(server.data / "tischrunde.sqlite3")) as store:
        table = Table.open(store, load_scenario(path), ["red"], seed)
        assert table.match.decision.side == "red", "pick a seed on which the caster goes first"
        return f"{server.address}seat/{table.record.seats['red']}"


def test_a_card_with_amounts_and_targets_shows_both_on_a_small_phone(server, new_page):
    page = new_page(**PHONE | {"viewport": {"width": 390, "height": 750}})
    table = Table.open(server.hall.store, load_scenario("example"), ["red", "black"], 1)
    table.present = {"red", "black"}
    play(table, until=lambda: table.match.decision.creature == "red-aldric")
    page.goto(f"{server.address}seat/{table.record.seats['red']}")
    Player(page).offer("Lay on Hands")
    expect(page.locator(".chip.target").first).to_be_in_viewport(ratio=1)


def test_a_level_10_wizard_upcasts_a_fireball_on_a_phone_in_a_few_taps(server, new_page):
    page = new_page(**PHONE)
    page.goto(seat_of(server, "wizard", seed=1))
    player, panel, card = Player(page), page.locator("action-panel"), page.locator(".plan")
    assert player.topic() == "turn"
    assert page.locator('.token[data-id="hill-giant-1"]').get_attribute("data-span") == "3"

    panel.get_by_role("button", name="Spells").tap()
    expect(panel.get_by_text("Fireball")).to_be_in_viewport()
    expect(panel).to_contain_text("Level 4 ●●●")
    panel.get_by_text("Fireball").tap()
    card.get_by_text("Level 4", exact=True).tap()
    player.tap((7, 3))
    expect(card.get_by_text("9d6 fire damage.")).to_be_in_viewport()
    expect(card.get_by_text("In the area: Ogre 1, Hill Giant 1.")).to_be_in_viewport()
    player.confirm()
    player.expect_log("Selwyn casts Fireball")

    expect(panel).to_contain_text("Level 4 ●●○")
    panel.get_by_role("button", name="Spells").tap()
    panel.get_by_text("Misty Step").tap()
    expect(card).to_contain_text("A bonus-action spell cannot share a turn")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_spell_that_needs_a_hand_offers_to_free_one_and_is_then_ready_to_aim(server, new_page):
    page = new_page(**PHONE)
    page.goto(seat_of(server, "paladin", seed=1))
    player, card = Player(page), page.locator(".plan")
    assert player.topic() == "turn"
    page.locator(".kinds button", has_text="More").tap()
    player.offer("Draw")
    player.confirm()
    player.expect_log("draws")
    page.locator(".kinds button", has_text="Spells").tap()
    player.offer("Cure Wounds")
    expect(card.locator(".refusal")).to_contain_text("free hand")
    card.locator(".chip", has_text="Drop").first.tap()
    player.expect_log("drops")
    expect(card.locator("h3")).to_contain_text("Cure Wounds")
    player.confirm()
    player.expect_log("casts Cure Wounds")
