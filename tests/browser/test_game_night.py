import re

import pytest
from playwright.sync_api import expect

from live import Server
from player import Player
from tischrunde.server.site import Site

PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def server(tmp_path):
    """As behind a proxy: under a subpath, and with a host key."""
    with Server(tmp_path, lambda address: Site(f"{address}evening/", "the-key")).running() as running:
        yield running


def button(place, name):
    return place.get_by_role("button", name=name).first


def join(page, invitation, name, characters):
    page.goto(invitation)
    page.locator("[name=name]").fill(name)
    for character in characters:
        page.get_by_label(character).check()
    page.locator("button.primary").click()


def rule(master, do, *values):
    button(master, "Ruling").click()
    master.locator("dialog select").first.select_option(do)
    for index, label in enumerate(values, 1):
        master.locator("dialog select").nth(index).select_option(label=label)
    button(master.locator("dialog"), "Confirm").click()


def test_two_teams_a_game_master_and_a_spectator_play_an_evening(server, new_page, monkeypatch):
    monkeypatch.setattr("tischrunde.server.ctf.autoplay.STAND_IN_SECONDS", 0)
    host, anna, ben = new_page(), new_page(), new_page(locale="de-DE", **PHONE)
    master, spectator = new_page(), new_page()
    host.goto(f"{server.address}evening/?key=the-key")
    button(host, "Play with friends").click()
    cards = {name: host.get_by_role("region", name=name) for name in ("Invitation", "Game master", "Spectators")}
    links = {name: card.locator("input[readonly]").input_value() for name, card in cards.items()}
    master.goto(links["Game master"])
    spectator.goto(links["Spectators"])
    join(anna, links["Invitation"], MARKUP, ["Pippa", "Aldric", "Liora"])
    expect(anna.locator("action-panel")).to_contain_text("3 of 6 characters are taken")
    join(ben, links["Invitation"], "Ben", ["Gorva", "Brandur", "Selwyn"])

    # Anna plays by keyboard.
    expect(anna.locator("#banner")).to_have_text("Your turn: Liora")
    expect(ben.locator("action-panel")).to_contain_text(f"Warten auf {MARKUP} (Liora)")
    expect(master.locator(".token")).to_have_count(16)
    expect(spectator.locator(".token")).to_have_count(0)
    for tip in ("New to this game?", "A closed door", "dashed action"):
        button(anna, "Got it").press("Enter")
        expect(anna.locator(".tip")).to_contain_text(tip)
    anna.locator("game-board").press("ArrowRight")
    anna.wait_for_selector(".confirm:enabled")
    anna.keyboard.press("Enter")
    Player(anna).expect_log("Liora moves 5\xa0ft")
    anna.locator("[data-do=take-back]").press("Enter")
    anna.locator(".confirm:enabled").press("Enter")
    Player(anna).expect_log("takes the move back")
    anna.get_by_label("Message").fill(MARKUP)
    anna.keyboard.press("Enter")
    anna.locator("#ping").press("Enter")
    anna.keyboard.press("ArrowUp")
    anna.keyboard.press("Enter")
    expect(master.locator("chat-panel")).to_contain_text(re.compile(f"Team Red\\): {re.escape(MARKUP)}.*points at"))
    assert "points at" not in spectator.locator("chat-panel").text_content()
    assert master.locator("main img").count() == 0
    Player(anna).end_turn()

    # Ben plays by touch.
    expect(ben.locator("#banner")).to_have_text("Du bist am Zug: Gorva")
    button(master, "Settings").click()
    master.get_by_label("Type in real dice").check()
    button(master, "Save").click()
    rule(master, "rule-save", "Gorva", "Dexterity")
    button(ben.locator(".pad"), "17").tap()
    Player(ben).expect_log("W20 [17]")
    assert "ruling" not in anna.locator("log-panel").text_content()
    rule(master, "rule-npc", "Zombie")
    expect(master.locator("#banner")).to_have_text("Pick a square.")
    Player(master).tap((12, 7))
    expect(master.locator(".token")).to_have_count(17)
    button(master, "Rewind").click()
    button(master.locator("dialog"), "Rewind").click()
    expect(master.locator(".token")).to_have_count(16)
    expect(ben.locator("action-panel")).to_contain_text("Die Partie pausiert.")
    button(master, "Go on").click()
    expect(ben.locator("action-panel")).to_contain_text("Was tut Gorva?")
    button(ben, "Tisch").tap()
    ben.get_by_text("Feste Antworten").first.tap()
    ben.get_by_label("Gelegenheitsangriffe").first.select_option("always")
    for name in ("Gorva", "Brandur", "Selwyn"):
        button(ben.get_by_role("group", name=name), "Bot spielen lassen").tap()
        expect(ben.get_by_role("group", name=name)).to_contain_text("ein Bot springt ein")
    button(ben, "Schließen").tap()
    assert ben.evaluate("document.documentElement.scrollWidth") <= 390

    anna.close()
    master.close()
    button(host.get_by_role("region", name=MARKUP), "Let a bot play").click()
    for page in (ben, spectator):
        expect(page.locator(".result")).to_be_visible(timeout=120_000)
    spectator.get_by_role("link", name="Summary and replay").click()
    expect(spectator.locator("#summary")).to_contain_text("Most damage")
    expect(spectator.locator(".tokens .token")).to_have_count(16)
    spectator.get_by_label("Whose view").select_option("black")
    expect(spectator.locator(".tokens .token")).to_have_count(3)
    button(spectator, "Play the replay").click()
    expect(spectator.locator("output")).to_contain_text("Round 1: Aldric")
    spectator.get_by_label("Timeline").press("End")
    Player(spectator).expect_log("wins")
    assert spectator.locator("#caption").is_hidden()

    button(host, "Rematch, sides swapped").click()
    ben.get_by_role("link", name="Weiter zur Revanche").tap()
    expect(ben.locator("#round")).to_have_text("Runde 1")
    expect(ben.locator("#seat")).to_have_text("Ben")
