"""`duel` with `rusher`, beside another engine: python benchmarks/duel.py [COMMAND ...]

The command plays the same fight on the other engine for as many CPU seconds as its last argument says, and prints its
turns a CPU second. The two take turns, so that both meet the same load on the machine. Both play one match before the
clock starts. Ours is timed from setting a match up to its end, with views, bots and the full log, on ever new seeds,
and with the garbage collector set as in our commands.
"""

import itertools
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator

from tischrunde.bots import play_out, seat_bots
from tischrunde.core.process import tune_process
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.scenario import Scenario, load_scenario

ROUNDS = 9
SECONDS = 2


def play(scenario: Scenario, seed: int) -> int:
    match = Match.new(scenario, seed).start()
    play_out(match, seat_bots({team.id: "rusher" for team in scenario.teams}, seed))
    return match.turns


def our_speed(scenario: Scenario, seeds: Iterator[int]) -> float:
    started, turns = time.process_time(), 0
    while (spent := time.process_time() - started) < SECONDS:
        turns += play(scenario, next(seeds))
    return turns / spent


def main(*command: str) -> None:
    scenario, seeds = load_scenario("duel"), itertools.count()
    tune_process()
    play(scenario, next(seeds))
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(our_speed(scenario, seeds))
        if command:
            theirs.append(float(subprocess.check_output([*command, str(SECONDS)])))
    for name, speeds in (("tischrunde", ours), ("the other engine", theirs))[: 1 + bool(command)]:
        print(f"{name}: {statistics.median(speeds):.0f} turns a CPU second ({min(speeds):.0f} to {max(speeds):.0f})")
    if command:
        ratios = [mine / other for mine, other in zip(ours, theirs, strict=True)]
        print(f"{statistics.median(ratios):.1f} times as fast ({min(ratios):.1f} to {max(ratios):.1f})")


if __name__ == "__main__":
    main(*sys.argv[1:])
