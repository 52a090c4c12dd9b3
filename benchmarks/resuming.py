"""The time to resume a long match on a freshly started server: python benchmarks/resuming.py [ROUNDS]

Random bots play `example` until one match lasts that long. The time runs from connecting to the first update.
"""

import json
import sys
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets.sync.client import connect

from harness import Server
from tischrunde.bots.random_bot import RandomBot
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.server.ctf.table import Table
from tischrunde.store import Store


def long_match(store: Store, rounds: int) -> Table:
    for seed in count():
        table, bot = Table.open(store, load_scenario("example"), ["red", "black"], seed), RandomBot(seed)
        while (decision := table.match.decision) and table.match.rounds <= rounds:
            if decision.side == "npcs":
                table.tick()
            else:
                table.answer(decision.side, decision.number, bot.answer(table.match.deciders_view(), decision))
        if table.match.rounds > rounds:
            return table
    raise AssertionError


def main(rounds: str = "50") -> None:
    with TemporaryDirectory() as folder:
        with closing(Store(Path(folder) / "tischrunde.sqlite3")) as store:
            table = long_match(store, int(rounds))
        for seat in ("red", "game-master"):
            server = Server(Path(folder))
            try:
                server.request("/healthz")
                start = time.perf_counter()
                with connect(
                    server.socket(f"/seat/{table.record.seats[seat]}", "de"), max_size=None, proxy=None
                ) as socket:
                    update = next(message for message in map(json.loads, socket) if message["type"] == "update")
                    seconds = time.perf_counter() - start
                print(f"{seat}: {seconds:.2f} s, {len(update['events'])} of {len(table.play.events)} events")
            finally:
                server.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])
