import tomlkit
from playwright.sync_api import expect

from lab.ambushed import AMBUSH, HILL_AT_THE_GATE
from lab.rigged import yard, yard_data
from tischrunde.lab import Job, Lab
from tischrunde.lab.report import report
from tischrunde.server.ctf import lab_routes, lab_runs
from tischrunde.words.language import language
from tour import PHONE

FAULTS = """async (runOnly) => {
    const options = { resultTypes: ["violations"], selectors: false, preload: false };
    const { violations } = await axe.run({ ...options, runOnly: runOnly ?? undefined });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}"""


def test_an_unfair_scenario_is_checked_and_mended(server, new_page, monkeypatch, tmp_path):
    monkeypatch.setattr(lab_runs, "Lab", lambda *_, **__: Lab(0))
    monkeypatch.setattr(lab_routes, "Job", lambda scenario, *_: Job(scenario, 16, 1, ["rusher"]))
    (tmp_path / "scenarios").mkdir(exist_ok=True)
    (tmp_path / "scenarios" / "yard.toml").write_text(tomlkit.dumps(yard_data(**HILL_AT_THE_GATE)), "utf-8")
    page = new_page()
    page.goto(f"{server.address}prepare?scenario=own/yard.toml")
    result = page.locator("#lab-result")

    page.get_by_role("button", name="Check fairness").click()
    expect(result).to_contain_text("This scenario is not fair.")
    expect(result).to_contain_text("After 16 matches, each share of wins may be off")
    expect(page.get_by_label("How thorough")).to_contain_text("4,000 matches, about")
    page.get_by_label("Variant").select_option("capture")
    expect(result).to_have_text("The scenario has changed since the last check. Check it again.")
    expect(page.get_by_label("How thorough")).not_to_contain_text("about")
    page.get_by_label("Variant").select_option("hill")

    page.get_by_role("button", name="Search for fairer places").click()
    page.get_by_role("button", name="Take the proposal over").click()
    expect(result).to_contain_text("Too few matches to tell.")
    expect(result).not_to_contain_text("HQ 1 (A4)")
    page.get_by_role("button", name="Undo").click()
    expect(result).to_contain_text("HQ 1 moves from A4")


def test_the_report_is_accessible_in_both_themes_and_fits_a_phone(browser, axe):
    findings = Lab(0).run(Job(yard(options={"assign_hq": False}, **AMBUSH), 6, 1, ["rusher"]))
    with browser.new_context(**PHONE) as phone:
        page = phone.new_page()
        page.set_content(report(findings, language("de")))
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        page.add_style_tag(content=".scroll { background: none; }")  # Over a gradient, axe would not judge contrast.
        page.evaluate(axe)
        assert page.evaluate(FAULTS) == []
        page.emulate_media(color_scheme="dark")
        assert page.evaluate(FAULTS, ["color-contrast"]) == []
