import json
from contextlib import closing

from playwright.sync_api import expect

from evening import play
from player import Player
from tischrunde.bots import play_out, seat_bots
from tischrunde.bots.rusher import Rusher
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.fifth.actions.move import Move
from tischrunde.server.ctf.table import Table
from tischrunde.store import Store
from tischrunde.words.language import language

PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}


def sit_down(page, server, team):
    page.goto(server.address)
    page.click(f"button[value={team}]")
    player = Player(page)
    assert player.topic() == "turn"
    return player


def stored_table(server, page):
    """A copy of the page's table, loaded from the database, to get advice from."""
    with closing(Store(server.data / "tischrunde.sqlite3")) as store:
        table_id = store.seat(page.url.rsplit("/", 1)[1]).table
        return Table(store, store.table(table_id)).resume()


def black_wins_by_flag(scenario, seed):
    """If it follows the rusher's advice by tapping squares, which leaves the path to the referee."""
    match, bots = Match.new(scenario, seed).start(), seat_bots({"red": "rusher"}, seed)
    play_out(match, bots)
    while decision := match.decision:
        advice = Rusher(0).answer(match.deciders_view(), decision)
        tapped = Move(advice.path[-1]) if isinstance(advice, Move) else advice
        if decision.refusal(tapped):
            return False
        match.answer(tapped)
        play_out(match, bots)
    return (match.result.winner, match.result.reason) == ("black", "objective")


def test_a_match_is_played_through_the_page_to_a_win(server, new_page, example):
    seed = next(seed for seed in range(200) if black_wins_by_flag(example, seed))
    table = Table.open(server.hall.store, example, ["black"], seed)
    with table.reseating() as seating:
        seating.settings = seating.settings.model_copy(update={"bot": "rusher"})
    page = new_page()
    page.goto(f"{server.address}seat/{table.record.seats['black']}")
    player = Player(page)
    for _ in range(400):
        if player.topic() == "over":
            break
        table = stored_table(server, page)
        advice = Rusher(0).answer(table.match.deciders_view(), table.match.decision)
        offers = json.loads(json.dumps(table.presenter("black", language("en")).update()["decision"]["offers"]))
        player.give(advice.to_data(), offers)
    expect(page.locator(".result")).to_contain_text("Victory!")
    expect(page.locator(".result")).to_contain_text("Team Black reaches the objective and wins!")
    assert page.locator("#banner").is_hidden()
    player.expect_log("picks up the flag of Team Red")
    player.expect_log("d20 [")

    phone = new_page(**PHONE)
    phone.goto(f"{page.url}/replay")
    expect(phone.locator(".tokens .token")).to_have_count(len(example.npcs) + 6)
    for token in phone.locator(".tokens .token").all():
        expect(token).to_be_in_viewport()


def active_square(server, page):
    match = stored_table(server, page).match
    return match.deciders_view().figures[match.decision.creature].square


def test_a_move_is_previewed_then_confirmed_and_a_refusal_says_why(server, new_page):
    page = new_page()
    player = sit_down(page, server, "red")
    x, y = active_square(server, page)
    player.offer("Grapple")
    expect(page.locator(".plan .refusal")).to_have_text("There is no target for this.")
    page.keyboard.press("Escape")
    player.tap((x + (2 if x < 15 else -2), y))
    expect(page.locator(".plan")).to_contain_text("Costs 10\xa0ft")
    expect(page.locator("polyline.path")).to_have_count(1)
    assert active_square(server, page) == (x, y)
    player.confirm()
    player.expect_log("moves 10\xa0ft")


def test_a_newcomer_on_a_phone_learns_of_doors_and_can_back_out_of_readying(server, new_page):
    page = new_page(**PHONE)
    player = sit_down(page, server, "red")
    expect(page.locator(".offers section").first).not_to_contain_text("Rest")
    player.tap((14, 8))
    expect(page.locator("#caption")).to_contain_text("To open a door, stand next to it and tap it.")
    player.offer("Ready")
    player.confirm()
    cancel = page.locator(".choice", has_text="Cancel")
    expect(cancel).to_be_in_viewport(ratio=1)
    cancel.tap()
    expect(page.locator(".budget")).to_be_visible()
    expect(page.locator(".budget .spent")).to_have_count(0)

    page.tap("#goal")
    expect(page.locator("dialog")).to_contain_text("Half your speed and a free hand")
    page.keyboard.press("Escape")
    player.tap((5, 11))
    player.confirm()
    expect(page.locator("[data-group=door]")).to_be_visible()
    player.tap((6, 11))
    expect(page.locator(".plan h3")).to_contain_text("Open")


def test_a_tap_on_an_enemy_that_no_weapon_reaches_says_so(server, new_page):
    table, page = Table.open(server.hall.store, load_scenario("duel"), ["red", "black"], 1), new_page(**PHONE)
    side = table.match.decision.side
    page.goto(f"{server.address}seat/{table.record.seats[side]}")
    assert Player(page).topic() == "turn"
    Player(page).tap(next(figure.square for figure in table.match.view(side).figures.values() if figure.side != side))
    expect(page.locator("#caption")).to_contain_text("No weapon can hit from here")


def test_an_npc_that_begins_its_turn_unseen_gets_its_heading_when_it_appears(server, new_page, example):
    def first_surprise(table):
        news = table.presenter("red", language("en")).update()["events"]
        announced = {event["actor"] for event in news if event["kind"] == "turn"}
        return next((e["who"]["name"] for e in news if e.get("acting") and e["actor"] not in announced), None)

    for seed in range(20):
        table = Table.open(server.hall.store, example, ["red", "black"], seed)
        table.present = {"red", "black"}
        play(table, 80)
        if name := first_surprise(table):
            break
    page = new_page()
    page.goto(f"{server.address}seat/{table.record.seats['red']}")
    expect(page.locator("log-panel [data-kind=turn]", has_text=f"{name}’s turn").first).to_be_attached()


def test_a_reload_and_a_server_restart_resume_the_match(server, new_page):
    page = new_page()
    player = sit_down(page, server, "red")
    player.offer("Dash")
    player.confirm()
    player.expect_log("dashes")
    player.topic()
    page.locator("#caption").evaluate("caption => caption.hidden = true")  # It passes, and no reload brings it back.
    before = page.locator("main").inner_text()
    page.reload()
    player.topic()
    assert page.locator("main").inner_text() == before
    server.stop()
    expect(page.locator("#connection")).to_contain_text("connection is lost")
    server.start()
    player.topic()
    assert page.locator("main").inner_text() == before


def test_friends_play_by_secret_links_each_in_their_language_and_one_on_a_phone(server, new_page, example):
    seats = Table.open(server.hall.store, example, ["red", "black"], 1).record.seats
    red_link, black_link = (f"{server.address}seat/{seats[team]}" for team in ("red", "black"))
    red, black = new_page(reduced_motion="no-preference"), new_page(locale="de-DE", **PHONE)
    red.goto(red_link)
    black.goto(black_link)
    assert Player(red).topic() == "turn"
    expect(black.locator("action-panel")).to_have_attribute("data-state", "waiting")
    expect(black.locator(".token[data-side=black]")).to_have_count(3)
    expect(black.locator(".token[data-side=red]")).to_have_count(0)

    Player(red).end_turn()
    assert Player(black).topic() == "turn"
    x, y = active_square(server, black)
    for _ in range(2):  # A second tap on the same square confirms.
        black.touchscreen.tap(*Player(black).point((x + (1 if x < 15 else -1), y)))
        black.wait_for_selector(".confirm:enabled, .budget:has-text(',5')")
    Player(black).expect_log("1,5\xa0m")
    assert black.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_board_pans_and_zooms(server, new_page):
    page = new_page()
    player = sit_down(page, server, "red")
    board = page.locator("game-board > svg")

    def frame():
        return [float(value) for value in board.get_attribute("viewBox").split()]

    whole = frame()
    page.mouse.move(*player.point((15, 12)))
    for _ in range(4):
        page.mouse.wheel(0, -100)
    page.click("#zoom-in")
    zoomed = frame()
    assert zoomed[2] < whole[2]
    x, y = player.point((15, 12))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 80, y, steps=4)
    page.mouse.up()
    assert frame()[0] > zoomed[0]
    page.click("#zoom-fit")
    assert frame() == whole
