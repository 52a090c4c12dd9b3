from playwright.sync_api import expect

from player import Player
from tischrunde.core.files import read_toml
from tischrunde.ctf.scenarios.maps import Map

TO_SCREEN = "(map, [x, y]) => new DOMPoint(x, y).matrixTransform(map.getScreenCTM()).toJSON()"


def draw(page, tool, *points):
    page.locator("#tools").get_by_role("button", name=tool, exact=True).click()
    first, *rest = ([page.locator("#map").evaluate(TO_SCREEN, point)[axis] for axis in "xy"] for point in points)
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point)
    page.mouse.up()


def test_a_host_draws_a_mirrored_map_and_plays_on_it(server, new_page):
    page = new_page()
    page.goto(f"{server.address}editor")
    page.get_by_label("Mirrored drawing").select_option("across")
    page.get_by_role("button", name="Room").click()
    draw(page, "Wall", (1, 6), (5, 10))
    draw(page, "HQ", (1.5, 6.5), (4.5, 9.5))
    expect(page.locator("#check")).to_contain_text("Nobody can walk to the flag")
    draw(page, "Door", (5, 7.5))
    expect(page.locator("#status .badge")).to_have_text(["95 ft", "95 ft"])

    page.locator("#tools").get_by_role("button", name="Roof", exact=True).click()
    heights = page.get_by_role("combobox", name="Height")
    expect(heights.locator("option")).to_have_text([f"{feet} ft" for feet in range(10, 105, 5)])
    expect(heights).to_have_value("3")

    page.get_by_role("button", name="Terrain").click()
    page.get_by_label("Tree").click()
    draw(page, "Terrain", (5.5, 7.5))
    expect(page.locator("#check")).to_contain_text("The door at F8 needs free squares")
    expect(page.locator("#map .flaw")).to_have_count(2)
    page.keyboard.press("Control+z")
    for key in ("c", "ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    draw(page, "Sight", (12.5, 1.5))
    expect(page.locator(".unseen-squares")).to_be_visible()

    page.reload()
    expect(page.locator("#map .door")).to_have_count(2)
    expect(page.get_by_role("button", name="Go on to teams and options")).to_be_in_viewport(ratio=1)
    expect(page.locator("#map [href='#chest']")).to_have_count(2)
    page.get_by_role("button", name="Save map").click()
    expect(page.locator("#message")).to_contain_text("Saved as my-map.toml")
    saved = Map.parse(read_toml(server.data / "maps" / "my-map.toml"), "saved")
    assert [hq.flag for hq in saved.hqs] == [(2, 7), (21, 7)]
    assert set(saved.terrain) == {".", "\n"}

    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_url("**/seat/*")
    player = Player(page)
    assert player.topic() == "turn"
    expect(page.locator("game-board .door")).to_have_count(2)
    for _ in range(3):
        player.end_turn()
        assert player.topic() == "turn"
    expect(page.locator("#round")).to_have_text("Round 2")

    page.goto(f"{server.address}editor")
    page.get_by_role("button", name="Go on to teams and options").click()
    expect(page.get_by_label("Level of all")).to_be_in_viewport()
    expect(page.locator("#map .door")).to_have_count(2)
    assert "last worked on" not in page.inner_text("body")
