import re
import shutil
import tomllib
from pathlib import Path

from playwright.sync_api import expect

from tischrunde.ctf.scenarios.scenario import load_scenario

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def settled(page):
    page.wait_for_selector(".prepare[aria-busy=false]")
    return page


def tap_square(page, x, y):
    settled(page).locator("#map").scroll_into_view_if_needed()
    to_screen = "(map, [x, y]) => new DOMPoint(x + 0.5, y + 0.5).matrixTransform(map.getScreenCTM()).toJSON()"
    point = page.locator("#map").evaluate(to_screen, [x, y])
    page.touchscreen.tap(point["x"], point["y"])


def pick(page, query, name):
    page.get_by_role("searchbox").fill(query)
    page.get_by_role("dialog").get_by_role("button", name=re.compile(f"^{name}")).tap()


def test_a_host_prepares_saves_and_plays_a_scenario_on_a_phone(server, new_page):
    page = new_page(**PHONE)
    page.goto(server.address)
    page.get_by_text("Prepare your own").tap()
    expect(page.locator("#check")).to_contain_text("no NPCs and no treasures yet")

    page.get_by_label("Name", exact=True).fill("<b>Hilltop</b>")
    page.get_by_text("Add a team").tap()
    settled(page).get_by_label("Variant").select_option("hill")
    expect(page.locator(".walks .badge")).to_have_count(3)
    expect(page.locator("#map .hill")).to_have_count(1)
    expect(page.locator("#check")).to_contain_text("Dice decide who gets which HQ.")

    page.get_by_text("Spread the suggestion").tap()
    settled(page).get_by_text("Spread treasures").tap()
    expect(page.locator("#check")).to_contain_text("follows the rulebook’s advice")
    npcs = page.locator("#map .npc").count()

    page.get_by_label("Another kind of NPC").tap()
    pick(page, "zombie", "Zombie Challenge")
    tap_square(page, 0, 0)  # Zooms in.
    tap_square(page, 0, 0)
    expect(page.locator("#message")).to_contain_text("Nobody can stand on A1.")
    tap_square(page, 0, 7)
    expect(page.locator("#map .npc")).to_have_count(npcs + 1)
    expect(page.locator("#check")).to_contain_text("more than twice as many NPCs")
    tap_square(page, 0, 7)
    expect(page.locator("#map .npc")).to_have_count(npcs)

    settled(page).get_by_text("Rolled when found").first.tap()
    pick(page, "speed", "Potion of Speed")
    settled(page).get_by_text("Terrain figures").tap()
    page.get_by_label("Climbing: DC").fill("12")
    page.get_by_role("button", name="Save scenario").tap()
    expect(page.locator("#message")).to_contain_text("Saved as b-hilltop-b.toml")
    saved = load_scenario(server.data / "scenarios" / "b-hilltop-b.toml")
    assert (saved.variant, len(saved.teams), len(saved.npcs), saved.terrain.climb_dc) == ("hill", 3, npcs, 12)
    assert saved.treasures[0].item == "potion-of-speed"

    page.reload()
    expect(page.get_by_label("Name", exact=True)).to_have_value("<b>Hilltop</b>")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    with page.expect_download() as download:
        page.get_by_text("Download").tap()
    assert tomllib.loads(download.value.path().read_text("utf-8"))["variant"] == "hill"

    page.get_by_label("Remove Team Blue").tap()
    settled(page).get_by_role("button", name="Save scenario").tap()
    expect(page.locator("#message")).to_contain_text("A different scenario is already saved")
    page.set_input_files("#file", download.value.path())
    expect(page.locator(".team-box")).to_have_count(3)

    settled(page).get_by_label("Who plays").select_option("")
    page.get_by_role("button", name="Play", exact=True).tap()
    expect(page.locator(".link")).to_have_count(3)


def test_a_host_raises_the_level_and_adds_characters_and_a_monster_by_its_german_name(server, new_page):
    (server.data / "characters").mkdir(exist_ok=True)
    shutil.copy(Path(__file__).parent.parent / "fixtures" / "character-v2.toml", server.data / "characters")
    page = new_page(**PHONE)
    page.goto(f"{server.address}prepare?scenario=example")
    settled(page).get_by_label("Level of all").fill("7")
    page.keyboard.press("Enter")
    expect(page.locator("#npcs")).not_to_contain_text("Commoner")
    tools = page.locator("#tools button:has(.portrait)")
    looks = tools.evaluate_all("(buttons) => buttons.map((button) => button.innerHTML)")
    assert len(set(looks)) == len(looks) > 1
    expect(page.locator("#check")).to_contain_text("follows the rulebook’s advice")

    for team, (query, name) in enumerate((("mönch", "Monk Shen"), ("library", "Thalia"))):
        settled(page).get_by_text("Add a character …").nth(team).tap()
        pick(page, query, name)
    settled(page).get_by_text("Add a kind of NPC …").tap()
    pick(page, "eulenbär", "Owlbear Challenge 3")
    expect(page.locator("#npcs")).to_contain_text("Owlbear")
    settled(page).get_by_role("button", name="Save scenario").tap()
    expect(page.locator("#message")).to_contain_text("Saved as")

    saved = load_scenario(*(server.data / "scenarios").glob("*.toml"))
    assert [team.characters[-1].name for team in saved.teams] == ["Shen", "Thalia"]
    assert saved.levels == [7] * 7 + [9]
