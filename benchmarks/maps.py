"""From a map's file to a match, and the moves in it: python benchmarks/maps.py [FILE]

Without a file it makes up Universal VTT files of three sizes. Each is measured in a new process, in CPU time.
"Ready" covers loading the program, the import, placing the teams, NPCs and treasures of `example`, storing the table,
and the first messages to its eight seats. A move takes a character 25 ft or more, as far as can be from where any has
been. Its time covers the answer, the database, sight, and all seats' encoded updates with the next offers.
It reads the peak of memory from Linux's /proc.
"""

import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from synthetic_maps import universal_vtt
from tischrunde.core.process import loading_for_good, tune_process

SIZES = ((48, 27), (150, 87), (200, 200))
MOVES = 60
MOST_ANSWERS = 1_000


def measure(file: Path) -> None:
    # The process is set up as `tischrunde serve` does it.
    tune_process()
    with loading_for_good():
        from map_evening import Evening
        from tischrunde.server.workers import keep_pauses_short
    keep_pauses_short()
    loaded = time.process_time()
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
