"""What holds for all pages: accessible in both themes, usable by keyboard, and in one language."""

import html
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from live import Server
from tischrunde.server.site import Site
from tischrunde.words.language import language
from tour import HOST_KEY, PHONE, Tour

ROOT = Path(__file__).parents[2]
# The themes differ in colour alone. Drawings have nothing to check, and their many shapes would take most of the time.
FAULTS = """async () => {
    for (const drawing of document.querySelectorAll(".art, .picture, #map, game-board > svg")) drawing.innerHTML = "";
    const root = document.documentElement, faults = [];
    const grave = ({ impact }) => ["serious", "critical"].includes(impact);
    const options = { resultTypes: ["violations"], selectors: false, preload: false };
    for (const [theme, runOnly] of [["dark", ["color-contrast", "link-in-text-block"]], ["light"]]) {
        root.dataset.theme = theme;
        const { violations } = await axe.run({ ...options, runOnly });
        faults.push(...violations.filter(grave).map(({ id, nodes }) => `${theme}, ${id}: ${nodes[0].html}`));
    }
    return faults;
}"""
TEXTS = """() => {
    const texts = [];
    for (const element of document.querySelectorAll("title, body *:not(code, code *, noscript, a[lang], a[lang] *)")) {
        for (const node of element.childNodes) if (node.nodeType === Node.TEXT_NODE) texts.push(node.data);
        for (const name of ["title", "placeholder", "alt", "label", "aria-label", "aria-valuetext", "data-empty"])
            texts.push(element.getAttribute(name) ?? "");
    }
    return texts.join(" ");
}"""
NAMES = re.compile(r"Capture the Flag|King of the Hill|Raise the Flag|Wizards of the Coast|\{\w+\}|\w+::|`.*?`")


def words_in(text):
    return set(re.findall(r"[^\W\d_]{3,}", NAMES.sub(" ", text).lower()))


def vocabulary(code):
    catalogue = language("de").catalogue
    pages = [page.read_text("utf-8") for page in ROOT.glob(f"docs/rules/*.{code}.md")]
    return words_in(" ".join([*(catalogue.values() if code == "de" else catalogue), *pages]))


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, lambda address: Site(address, HOST_KEY)).running() as running:
        yield running


def texts_in(data):
    """Without the ids, some of which are German."""
    if isinstance(data, dict | list):
        return " ".join(map(texts_in, data.values() if isinstance(data, dict) else data))
    return data if isinstance(data, str) and not re.fullmatch("[a-z-]+", data) else ""


def in_english(server, client, address):
    """What the server says on a page and at its seat. Scripts add only the catalogue's keys, which are English."""
    markup = client.get(address.partition("#")[0], headers={"Accept": "text/html"}).text
    markup = re.sub(r'<a [^>]* lang="de".*?</a>|<code>.*?</code>', "", markup)
    texts = [re.sub("<[^>]*>", " ", markup), *re.findall(r' (?:title|placeholder|aria-label)="(.*?)"', markup)]
    if 'id="connection"' in markup and (token := re.search(r"/seat/([^/]+)$", address)):
        with server.sit(token[1]) as seat:
            seat.next("update")
            texts += [texts_in(json.loads(message)) for message in seat.received]
    return html.unescape(" ".join(texts))


def test_every_page_is_accessible_fits_a_phone_and_keeps_to_its_language(server, new_page, axe):
    page, found = new_page(locale="de", **PHONE), {}
    english, german = vocabulary("en"), vocabulary("de")
    with server.client() as client:
        for stop in Tour(server, page, language("de")):
            client.cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
            found[stop] = [
                *sorted(words_in(page.evaluate(TEXTS)) & (english - german)),
                *sorted(words_in(in_english(server, client, page.url)) & (german - english)),
                *(["too wide"] if page.evaluate("document.documentElement.scrollWidth") > 390 else []),
            ]
            if not page.evaluate("'axe' in window"):
                page.evaluate(axe)
            found[stop] += page.evaluate(FAULTS)
    assert {stop: faults for stop, faults in found.items() if faults} == {}


def test_the_theme_follows_the_system_until_it_is_switched_and_paper_stays_white(server, new_page):
    page = new_page(color_scheme="dark")
    page.goto(f"{server.address}seat/gone")
    root, switch = page.locator("html"), page.get_by_role("button", name="Dark theme")
    expect(switch).to_have_attribute("aria-pressed", "true")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    page.emulate_media(media="screen")

    for _ in ("brand", "rules", "language", "theme"):
        page.keyboard.press("Tab")
    expect(switch).to_have_css("outline-style", "solid")
    page.keyboard.press("Enter")
    page.add_init_script(
        """new MutationObserver(() => {
            if (document.body) window.firstTheme ??= String(document.documentElement.dataset.theme);
        }).observe(document, { childList: true, subtree: true })"""
    )
    page.reload()
    assert page.evaluate("firstTheme") == "light"

    switch.click()
    page.emulate_media(color_scheme="light")
    expect(root).to_have_attribute("data-theme", "light")


def test_an_upload_shows_that_it_is_under_way_and_why_it_failed(server, new_page):
    page, held = new_page(extra_http_headers={"Authorization": f"Bearer {HOST_KEY}"}), []
    page.route("**/builder/import?*", lambda route: held.append(route))
    page.goto(f"{server.address}builder#import")
    page.wait_for_selector("dialog[open]")
    file = {"name": "hero.json", "mimeType": "application/json", "buffer": b"[]"}
    with page.expect_request("**/builder/import?*"):
        page.set_input_files("#import-file", file)
    expect(page.get_by_role("progressbar", name="hero.json")).to_be_visible()
    held.pop().abort()
    expect(page.locator("#import-problem")).to_contain_text("The file did not arrive")
    expect(page.get_by_role("progressbar")).to_have_count(0)
