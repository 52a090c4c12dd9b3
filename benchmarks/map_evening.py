"""The table that `maps.py` measures: `example` on an imported map, with eight seats."""

import time
from pathlib import Path

from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.formats.maps import import_map
from tischrunde.server.connection import encode
from tischrunde.server.ctf.arrivals import join
from tischrunde.server.ctf.table import Table
from tischrunde.server.live import Request
from tischrunde.store import Store
from tischrunde.words.language import language


class Evening:
    def __init__(self, file: Path, folder: Path) -> None:
        scenario = load_scenario("example", game_map=import_map(file.read_bytes(), file.name).map)
        self.table = table = Table.open(Store(folder / "tables.sqlite"), scenario, [], seed=1)
        for character in table.match.characters:
            join(table, character, [character])
        table.present = set(table.record.seats)
        self.seats = {s: table.presenter(s, language(("en", "de")[n % 2])) for n, s in enumerate(table.record.seats)}
        for presenter in self.seats.values():
            encode(presenter.welcome())
        self.updates, self.visited = {}, []
        self.tell()

    def tell(self) -> None:
        for seat, presenter in self.seats.items():
            for message in presenter.news():
                encode(message)
                if message["type"] == "update":
                    self.updates[seat] = message

    def step(self) -> float | None:
        """Gives the seconds that it took, if it was a long move."""
        seat = next((seat for seat in self.seats if self.table.decision_of(seat)), None)
        if seat is None:
            self.table.tick()
            return self.tell()
        decision = self.updates[seat]["decision"]
        answer, far = self.choose(self.updates[seat]["view"], decision)
        started = time.process_time()
        self.table.handle(seat, Request(type="answer", number=decision["number"], answer=answer))
        self.tell()
        return time.process_time() - started if far else None

    def choose(self, view: dict, decision: dict) -> tuple[dict, bool]:
        legal = [offer for offer in decision["offers"] if not offer["refusal"]]
        if decision["topic"] != "turn":
            return aimed(legal[-1], legal[-1]["aim"] and legal[-1]["aim"]["choices"][0]), False
        offers = {offer["answer"]["do"]: offer for offer in legal}
        here = next(figure["square"] for figure in view["figures"] if figure["id"] == decision["creature"])
        self.visited.append(here)
        if "open" in offers:
            return aimed(offers["open"], offers["open"]["aim"]["choices"][0]), False
        if "move" not in offers or decision["left"]["movement"] < 25:
            return aimed(offers["dash"], None) if "dash" in offers else {"do": "pass"}, False
        goal = max(offers["move"]["aim"]["choices"], key=lambda to: min(apart(to, old) for old in self.visited))
        return aimed(offers["move"], goal), apart(here, goal) >= 5


def aimed(offer: dict, choice: object) -> dict:
    field = offer["aim"] and offer["aim"]["field"]
    return {**offer["answer"], field: [choice] if field == "targets" else choice} if field else offer["answer"]


def apart(a: tuple, b: tuple) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))
