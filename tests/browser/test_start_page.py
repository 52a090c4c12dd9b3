import threading

from fastapi import FastAPI
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from tischrunde.server.porch import Porch
from tischrunde.server.site import Site


def test_the_page_that_shows_while_the_server_starts_has_no_script_error(server, new_page):
    go_on = threading.Event()
    porch = Porch(Site(server.address, "secret"), lambda: go_on.wait(60) and FastAPI(), give_up=go_on.set)
    with TestClient(porch, base_url=server.address) as client:
        early = client.get("?key=secret", headers={"accept": "text/html"}).text
        go_on.set()
    page, errors = new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.route(server.address, lambda route: route.fulfill(body=early, content_type="text/html"))
    page.goto(server.address)
    expect(page.get_by_role("status")).to_have_text("Setting up the table …")
    assert errors == []
