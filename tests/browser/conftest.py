import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from live import Server

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# On a busy machine a page can take longer than Playwright's five seconds.
expect.set_options(timeout=30_000)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path).running() as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        reason = "no Chromium on the PATH; install it, or set CHROMIUM to its executable"
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, "--disable-gpu"])


@pytest.fixture
def axe():
    if not AXE.exists():
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)("axe-core is missing; run make test")
    return AXE.read_text("utf-8")


@pytest.fixture
def new_page(browser, server):
    """Each page is a separate visitor. No page may have had a script error."""
    contexts, errors = [], []

    def make(**options):
        settings = {"viewport": {"width": 1440, "height": 860}, "locale": "en", "reduced_motion": "reduce", **options}
        contexts.append(browser.new_context(**settings))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield make
    for context in contexts:
        context.close()
    assert errors == []
