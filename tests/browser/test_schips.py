import json
import re

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}


def press(place, name):
    place.get_by_role("button", name=name).first.click()


def top(page):
    return page.locator("dialog").last


def finish(page, name):
    press(top(page), name)
    expect(page.locator("dialog")).to_have_count(0)


def type_dice(page, *faces):
    for face in faces:
        top(page).locator(f".pad button[value='{face}']").click()


def offer(page, name):
    return page.get_by_role("group", name=name, exact=True)


@pytest.fixture
def master(server, new_page):
    page = new_page()
    page.goto(server.address)
    page.get_by_label("Campaign").fill("Winter")
    press(page, "Open a Schips table")
    return page


def add_hero(master, name, **figures):
    press(master, "Add a hero")
    for label, value in {"Name": name, **figures}.items():
        top(master).get_by_label(label, exact=True).first.fill(str(value))
    finish(master, "Save")
    press(offer(master, name), "Link and QR code")
    expect(top(master).locator("svg.qr")).to_be_visible()
    link = top(master).locator("input").input_value()
    finish(master, "Close")
    return link


def test_temptation_a_demons_use_a_refused_god_a_costly_night_and_regular_regeneration(server, master, new_page):
    phone, bystander = new_page(**PHONE), new_page(**PHONE)
    phone.goto(add_hero(master, "Alrike", LP=10, AE=12))
    bystander.goto(add_hero(master, "Bodo"))
    vitals = phone.locator("#vitals")
    press(master, "New adventure")
    master.get_by_label("Which Schips?").select_option("choose")
    finish(master, "Begin")
    press(phone, "Choose your mix")
    for kind in ("Boron", "Boron"):
        press(top(phone).locator(".picker"), kind)
    finish(phone, "Take these")

    press(offer(master, "Alrike"), "Tempt")
    master.get_by_label("Archdemon").select_option("thargunitoth")
    master.get_by_label("What it whispers").fill("<b>Fear nothing.</b>")
    finish(master, "Tempt")
    expect(phone.locator("blockquote")).to_have_text("<b>Fear nothing.</b>")
    expect(master.locator("#now")).to_contain_text("Thargunitoth tempts Alrike")
    press(phone, "Give in")
    expect(vitals.get_by_role("img", name="Thargunitoth Schip")).to_be_visible()
    assert "Thargunitoth" not in bystander.locator("main").text_content()

    press(phone, "Willpower")
    expect(top(phone).locator(".chance")).to_contain_text("success")
    top(phone).get_by_label("Type in real dice").check()
    press(top(phone), "Roll")
    type_dice(phone, 5, 15, 5)
    expect(phone.locator(".verdict")).to_have_text("Failure")
    press(phone.locator(".offer", has_text="Thargunitoth Schip").first, "Thargunitoth Schip")
    expect(top(phone)).to_contain_text("regeneration −1, until Schips regenerate")
    press(top(phone), "Use it")
    expect(top(phone)).to_contain_text("in place of its 6: Thargunitoth")
    type_dice(phone, 2, 3)
    expect(phone.locator(".omen")).to_contain_text("No symbol shows. The effect happens, and the Schip is spent.")
    phone.locator(".roll .way.best").click()
    type_dice(phone, 4)
    expect(phone.locator(".verdict")).to_have_text("Success, QL 3")
    expect(vitals).to_contain_text("Locked out of the gods")
    expect(vitals).to_contain_text("Regeneration −1")

    press(phone, "Willpower")
    press(top(phone), "Roll")
    type_dice(phone, 19, 19, 19)
    expect(phone.locator(".refusals").first).to_contain_text("no god’s Schip until Schips regenerate regularly")
    expect(phone.locator(".offers .way:not([aria-disabled=true])")).to_have_count(0)

    press(vitals, "Locked out of the gods")
    expect(top(phone)).to_contain_text("Whoever uses an archdemon’s Schip")
    finish(phone, "Close")
    press(vitals, "LP 10/10")
    top(phone).get_by_label("AE (12)", exact=True).fill("0")
    finish(phone, "Save")
    press(master, "Regeneration phase")
    master.get_by_label("Surroundings").select_option("terrible")
    finish(master, "Begin")
    press(phone, "Roll regeneration")
    type_dice(phone, 6)
    expect(top(phone)).to_contain_text("AE regeneration")
    type_dice(phone, 6)
    expect(vitals).to_contain_text("LP 8/10")
    expect(bystander.locator(".chronicle")).to_contain_text("For want of AE or KP, that cost 1 LP more.")

    server.stop()
    server.start()
    expect(master.locator("#connection")).to_be_hidden(timeout=15_000)
    press(master, "Regain Schips")
    finish(master, "Hand out")
    expect(vitals).to_contain_text("No lockout", timeout=15_000)
    expect(vitals.get_by_role("group", name="3 of 3 Schips")).to_be_visible()
    expect(offer(phone, "Defence").locator(".way:not([aria-disabled=true])")).to_have_count(2)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390

    press(master.locator(".chronicle"), "Undo")
    expect(vitals).to_contain_text("Locked out of the gods")
    expect(phone.locator(".chronicle del", has_text="Alrike regains one Schip.")).to_have_count(1)


def test_an_optolith_hero_is_reviewed_and_a_table_is_exported_and_imported(server, master, tmp_path):
    hero = {"name": "Yasinde", "r": "R_1", "attr": {"values": [{"id": "ATTR_7", "value": 12}]}}
    hero["belongings"] = {"items": {"ITEM_1": {"name": "Säbel", "combatTechnique": "CT_12"}}}
    hero["pact"] = {"category": 2, "level": 1, "domain": 2}
    (tmp_path / "hero.json").write_text(json.dumps(hero, ensure_ascii=False), "utf-16")
    (tmp_path / "wrong.json").write_text("[]")
    press(master, "Add a hero")
    top(master).locator("[type=file]").set_input_files(tmp_path / "wrong.json")
    expect(top(master)).to_contain_text("This is not a hero from Optolith")
    top(master).locator("[type=file]").set_input_files(tmp_path / "hero.json")
    expect(top(master)).to_contain_text("inferred to be Belhalhar")
    top(master).get_by_label("This is the right archdemon.").check()
    finish(master, "Save")
    expect(master.locator("#vitals")).to_contain_text(re.compile("LP 29/29.*Mark of the Damned.*pact with Belhalhar"))

    press(master, "Start a fight")
    finish(master, "Roll initiative")
    press(master, "Begin the round")
    expect(offer(master, "Säbel").get_by_role("button", name="Attack 6")).to_be_visible()

    press(master, "House rules")
    press(master, "Add a god or archdemon")
    top(master).get_by_label("Name").fill("Satinav")
    top(master).get_by_label("Effect").select_option("bonus")
    press(top(master), "Any check +1")
    press(top(master), "Save")
    expect(master.locator("dialog")).to_have_count(1)
    expect(top(master)).to_contain_text("Satinav")
    finish(master, "Close")

    with master.expect_download() as download:
        master.get_by_role("link", name="Export").click()
    master.goto(server.address)
    master.locator("#import").set_input_files(download.value.path())
    expect(master.locator(".link")).to_have_count(2)
    master.get_by_role("link", name="Take this seat").first.click()
    expect(master.locator(".chronicle")).to_contain_text("The house rules now have “Satinav”.")
    expect(master.locator("#vitals")).to_contain_text("Yasinde")
