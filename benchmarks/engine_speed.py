"""Turns a CPU second, and how matches end: python benchmarks/engine_speed.py [SCENARIO] [MATCHES]

The time covers everything from setting a match up to its end, bots and views included, starting with cold caches.
"""

import sys
import time
from collections import Counter

from tischrunde.bots import play_out, seat_bots
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.scenario import load_scenario


def main(name: str = "example", count: str = "200") -> None:
    scenario = load_scenario(name)
    endings: Counter[str] = Counter()
    turns = rounds = 0
    started = time.process_time()
    for seed in range(int(count)):
        match = Match.new(scenario, seed).start()
        play_out(match, seat_bots({team.id: "rusher" for team in scenario.teams}, seed))
        assert match.result is not None
        endings[f"{match.result.winner or 'nobody'} ({match.result.reason})"] += 1
        turns, rounds = turns + match.turns, rounds + match.rounds
    seconds = time.process_time() - started
    print(f"{turns} turns in {seconds:.1f} CPU seconds: {turns / seconds:.0f} turns a second")
    print(f"{rounds / int(count):.1f} rounds a match")
    for ending, matches in sorted(endings.items()):
        print(f"{matches:5} {ending}")


if __name__ == "__main__":
    main(*sys.argv[1:])
