"""Leads one browser page through every page of the product, and yields a name at each stop."""

from playwright.sync_api import expect

from player import Player
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.server.ctf.table import Table

HOST_KEY = "the-key"
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}


class Tour:
    def __init__(self, server, page, language):
        self.server, self.page, self.words = server, page, language.gettext

    def __iter__(self):
        for part in (self.door, self.characters, self.preparation, self.match, self.schips, self.plain_pages):
            yield from part()

    def go(self, path, ready="main"):
        self.page.goto(self.server.address + path)
        self.page.wait_for_selector(ready)

    def press(self, english, within="body"):
        self.page.locator(f"{within} :is(button, .button)", has_text=self.words(english)).first.click()

    def unfold(self):
        self.page.evaluate("for (const part of document.querySelectorAll('details')) part.open = true")

    def dialog(self, name):
        self.page.wait_for_selector("dialog[open]")
        yield name
        self.page.keyboard.press("Escape")

    def tab(self, name):
        self.page.locator(f".tabs [data-tab={name}]").dispatch_event("click")

    def door(self):
        self.go("")
        yield "guest"
        self.page.request.post(self.server.address, form={"key": HOST_KEY}, max_redirects=0)

    def characters(self):
        self.go("builder", "[aria-busy=false] .tile")
        yield "builder"
        self.page.click("#save")
        self.page.wait_for_selector(".hero-card")
        yield "characters"
        self.press("Delete")
        self.page.wait_for_selector("button.danger")
        yield "deleting a character"

    def preparation(self):
        self.go("prepare?scenario=example", "[aria-busy=false]")
        self.unfold()
        yield "preparation"
        self.go("editor", "[aria-busy=false]")
        yield "map editor"
        self.page.click("#import")
        self.page.set_input_files("[type=file]", {"name": "x.json", "mimeType": "text/plain", "buffer": b"[]"})
        self.page.wait_for_selector("dialog .problem")
        yield from self.dialog("a refused map")

    def match(self):
        store, example = self.server.hall.store, load_scenario("example")
        lobby, running = (Table.open(store, example, teams, 1).record for teams in ([], ["red"]))
        self.go(f"tables/{lobby.id}")
        yield "hosting"
        self.go(f"join/{lobby.seats['invitation']}")
        yield "joining"
        self.go(f"seat/{lobby.seats['spectators']}", "[data-state=lobby]")
        yield "spectator"
        self.go(f"seat/{running.seats['red']}")
        assert Player(self.page).topic() == "turn"
        self.page.click("[data-do=dash]")
        self.page.wait_for_selector(".confirm:enabled")
        yield "player"
        self.page.click("#goal")
        yield from self.dialog("the game in short")
        self.go(f"seat/{running.seats['game-master']}", ".token")
        self.tab("sheet")
        yield "game master"
        self.press("Ruling")
        yield from self.dialog("ruling")
        self.go(f"seat/{running.seats['game-master']}/replay", ".token")
        yield "replay"
        self.go(f"tables/{lobby.id}/delete")
        yield "deleting a table"

    def schips(self):
        self.go("")
        yield "start"
        self.page.locator("[name=name]").fill("Xorlosch")
        self.press("Open a Schips table")
        self.press("Add a hero")
        self.page.locator("dialog input[required]").first.fill("Alrike")
        yield "a new hero"
        self.page.click("dialog .primary")
        self.press("Tempt", ".member")
        self.page.click("dialog .primary")
        expect(self.page.locator("dialog")).to_have_count(0)
        yield "Schips: game master"
        self.press("Link and QR code", ".member")
        link = self.page.locator("dialog input").input_value().removeprefix(self.server.address)
        self.go(link)
        self.page.locator(".skill").first.click()
        self.page.click("dialog .primary")
        self.page.wait_for_selector(".verdict")
        yield "Schips: player"
        self.go(f"{link}/log")
        yield "Schips: log"

    def plain_pages(self):
        for path in ("rules", "rules/schips", "seat/gone"):
            self.go(path)
            yield path
