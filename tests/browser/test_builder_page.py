"""Building a character on a phone."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}


def test_a_wizard_is_built_by_touch_survives_a_mistake_and_a_reload_and_levels_up(server, new_page):
    page = new_page(**PHONE)

    def tap(name, role="button", exact=True):
        page.get_by_role(role, name=name, exact=exact).tap()
        expect(page.locator("main")).to_have_attribute("aria-busy", "false")

    page.goto(f"{server.address}builder")
    page.get_by_label("Name", exact=True).fill("<i>Mara</i>")
    for choice in ("Wizard", "High Elf", "5"):
        tap(choice, "radio")
    expect(page.locator("#identity")).to_contain_text("<i>Mara</i>High Elf, Wizard 5")

    tap("Spells")
    tap("Choose: Spells (Wizard)")
    tap("Clear all")
    page.get_by_role("searchbox").fill("feuerb")
    tap("Fireball", "checkbox", exact=False)
    tap("Close")

    tap("Scores")
    tap("Type in", "radio")
    page.get_by_label("Intelligence", exact=True).fill("81")
    page.reload()
    expect(page.locator("#message")).to_contain_text("Intelligence: This is too much")
    expect(page.get_by_label("Intelligence", exact=True)).to_have_value("81")
    page.get_by_label("Intelligence", exact=True).fill("17")
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_role("button", name="Save").tap()
    page.get_by_role("link", name="Level up").tap()
    expect(page.get_by_role("heading", name="New at level 6")).to_be_visible()
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("article")).to_contain_text("Wizard 6")
    with server.client() as client:
        [saved] = client.get("characters/list").json()["characters"]
    assert (saved["character"]["spells"][0], saved["character"]["scores"]["int"]) == ("fireball", 17)
