"""A match at a table without a server: seats give requests, and read what they would be sent."""

import json

from tischrunde.bots.rusher import Rusher
from tischrunde.server.connection import encode
from tischrunde.server.ctf.arrivals import join
from tischrunde.server.ctf.table import Table
from tischrunde.server.live import Request
from tischrunde.words.language import language

MASTER, SPECTATORS = "game-master", "spectators"
ANNA, BEN, CARA = "player-1", "player-2", "player-3"
"""Anna and Ben share Red, and Cara has all of Black."""
CLAIMS = {
    "Anna": ["red-pippa", "red-aldric"],
    "Ben": ["red-liora"],
    "Cara": ["black-gorva", "black-brandur", "black-selwyn"],
}


def seated(store, scenario, seed=1):
    table = Table.open(store, scenario, [], seed)
    for name, characters in CLAIMS.items():
        join(table, name, characters)
    table.present = {ANNA, BEN, CARA, MASTER}
    return table


def ask(table, seat, do, number=None, **fields):
    number = table.seating.rulings if number is None else number
    table.handle(seat, Request(type="answer", number=number, answer={"do": do, **fields}))


def asked(table):
    """The seat that must answer now, if a person must."""
    return next((seat for seat in table.record.seats if table.decision_of(seat)), None)


def step(table):
    """One answer, by the table itself or as the rusher would give it."""
    if table.due() == 0:
        table.tick()
    else:
        decision = table.match.decision
        table.answer(asked(table), decision.number, Rusher(0).answer(table.match.deciders_view(), decision))


def play(table, answers=10_000, until=lambda: False):
    for _ in range(answers):
        if table.match.result or until():
            return
        step(table)


def on_joining(table, seat):
    """The messages of a new connection, by type."""
    presenter = table.presenter(seat, language("en"))
    return {message["type"]: json.loads(encode(message)) for message in (presenter.welcome(), *presenter.news())}


def log(table, seat):
    return [event["text"] for event in on_joining(table, seat)["update"]["events"] if "text" in event]


def reopened(table):
    again = Table(table.store, table.store.table(table.record.id)).resume()
    again.present = table.present
    return again
