"""From a map's file to a match, and the moves in it: python benchmarks/maps.py [FILE]

Without a file it makes up Universal VTT files of three sizes. Each is measured in a new process, in CPU time.
"Ready" covers loading the program, the import, placing the teams, NPCs and treasures of `example`, storing the table,
and the first messages to its eight seats. A move takes a character 25 ft or more, as far as can be from where any has
been. Its time covers the answer, the database, sight, and all seats' encoded updates with the next offers.
It reads the peak of memory from Linux's /proc.
"""

import gc
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from synthetic_maps import universal_vtt
from tischrunde.ctf.scenario import load_scenario
from tischrunde.formats.maps import import_map
from tischrunde.server.connection import encode
from tischrunde.server.ctf.joining import join
from tischrunde.server.ctf.table import Table
from tischrunde.server.live import Request
from tischrunde.store import Store
from tischrunde.words.language import language

SIZES = ((48, 27), (150, 87), (200, 200))
MOVES = 60
MOST_ANSWERS = 1_000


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


def measure(file: Path) -> None:
    loaded = time.process_time()
    gc.freeze()  # As the server does.
    gc.set_threshold(20_000, 20, 50)
    with TemporaryDirectory() as folder:
        evening, moves = Evening(file, Path(folder)), []
        ready, board = time.process_time(), evening.table.scenario.map.board
        for _ in range(MOST_ANSWERS):
            if evening.table.match.result or len(moves) == MOVES:
                break
            if seconds := evening.step():
                moves.append(1000 * seconds)
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
    print(f"{file.name}: {board.width}x{board.height}, {len(board.walls)} wall segments, {len(board.portals)} portals")
    print(f"  ready in {ready:.2f} s, {loaded:.2f} of them to load the program; {peak:.0f} MB at the peak")
    if len(moves) > 1:
        typical, slow = median(moves), quantiles(moves, n=20, method="inclusive")[-1]
        print(f"  {len(moves)} moves: {typical:.0f} ms at 50%, {slow:.0f} ms at 95%, {max(moves):.0f} ms at most")


def measure_made_up_maps() -> None:
    with TemporaryDirectory() as folder:
        for width, height in SIZES:
            for name in ("rooms", "boulders"):
                made = Path(folder) / f"{name}.dd2vtt"
                made.write_bytes(universal_vtt(width, height, indoors=name == "rooms"))
                subprocess.run([sys.executable, __file__, made], check=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        measure(Path(sys.argv[1]))
    else:
        measure_made_up_maps()
