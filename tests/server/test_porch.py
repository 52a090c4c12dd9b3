import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

from tischrunde.server.app import create_app
from tischrunde.server.data_folder import DataFolder
from tischrunde.server.porch import Porch
from tischrunde.server.site import Site

BROWSER = {"accept": "text/html"}


@pytest.fixture
def loading(tmp_path):
    """A server under a subpath, whose application is held back until `go_on` is set."""
    site, go_on = Site("http://example.org/games/", "secret"), threading.Event()

    def load():
        assert go_on.wait(60)
        return create_app(tmp_path, site=site)

    porch = Porch(site, load, give_up=go_on.set)
    with TestClient(porch, base_url="http://example.org/games/") as client:
        try:
            yield client, go_on
        finally:
            go_on.set()
    assert porch.failure is None
    DataFolder(tmp_path).close()  # It has been given back.


def test_the_start_page_is_there_before_the_application_and_all_else_waits_for_it(loading):
    client, go_on = loading
    early = client.get("?key=secret&lang=de", headers=BROWSER)
    assert (early.status_code, early.headers["refresh"], "/games/editor" in early.text) == (200, "0", True)
    assert client.get("static/base.css").status_code == 200
    with ThreadPoolExecutor() as pool:
        again, health = pool.submit(client.get, "", headers=BROWSER), pool.submit(client.get, "healthz")
        with pytest.raises(TimeoutError):
            again.result(0.1)
        assert not health.done()
        go_on.set()
    assert ("refresh" in again.result().headers, 'value="example"' in again.result().text) == (False, True)
    assert health.result().json() == {"status": "ok"}


def test_the_guards_hold_while_it_loads(loading):
    client, _ = loading
    guest = client.get("", headers=BROWSER)
    assert (guest.status_code, "/games/editor" in guest.text) == (200, False)
    assert "default-src 'self'" in guest.headers["content-security-policy"]
    assert client.get("?key=wrong", headers=BROWSER).status_code == 401
    assert client.get("", headers={**BROWSER, "host": "elsewhere.example"}).status_code == 400


def test_a_failure_to_load_stops_the_server_and_leaves_nobody_waiting():
    given_up = threading.Event()
    porch = Porch(Site(), lambda: 1 / 0, given_up.set)
    with TestClient(porch, base_url="http://localhost") as client:
        assert client.get("/healthz").status_code == 503
    assert (given_up.is_set(), type(porch.failure)) == (True, ZeroDivisionError)


@pytest.mark.parametrize(
    ("module", "costly"),
    [("cli", {"pydantic", "numpy", "babel", "fastapi"}), ("server.serving", {"pydantic", "numpy", "fastapi"})],
)
def test_what_must_answer_at_once_imports_nothing_costly(module, costly):
    script = f"import sys, tischrunde.{module}; print(*sys.modules)"
    assert costly.isdisjoint(subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60).split())
