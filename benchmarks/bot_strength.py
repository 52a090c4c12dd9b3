"""How the tactician fares against the rusher and against itself: python benchmarks/bot_strength.py --help

Against the rusher each seed is played once for each team that the tactician can take, so that the stronger classes
and the better HQ are as often with it as against it. A draw counts as not won. Times are CPU time, from cold caches.
"""

import argparse
import math
import time
from collections import Counter

from tischrunde.bots import seat_bots
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.scenario import Scenario, load_scenario
from tischrunde.ctf.variants import variants


def play(scenario: Scenario, names: dict[str, str], seed: int) -> tuple[str | None, float]:
    """The winner, and the seconds of the tactician's slowest decision, its view included."""
    match, bots, slowest = Match.new(scenario, seed).start(), seat_bots(names, seed), 0.0
    while decision := match.decision:
        started = time.process_time()
        answer = bots[decision.side].answer(match.deciders_view(), decision)
        if names.get(decision.side) == "tactician":
            slowest = max(slowest, time.process_time() - started)
        match.answer(answer)
    assert match.result is not None
    return match.result.winner, slowest


def measure(scenario: Scenario, seeds: range) -> str:
    teams = [team.id for team in scenario.teams]
    wins, draws, slowest = Counter[str](), 0, 0.0
    for seed in seeds:
        for team in teams:
            winner, seconds = play(scenario, {**dict.fromkeys(teams, "rusher"), team: "tactician"}, seed)
            wins[team] += winner == team
            slowest = max(slowest, seconds)
        winner, seconds = play(scenario, dict.fromkeys(teams, "tactician"), seed)
        draws += winner is None
        slowest = max(slowest, seconds)
    matches = len(seeds) * len(teams)
    rate = wins.total() / matches
    margin = 1.96 * math.sqrt(rate * (1 - rate) / matches)
    by_team = ", ".join(f"{team} {wins[team] / len(seeds):.0%}" for team in teams)
    return (
        f"wins {rate:.1%} ± {margin:.1%} ({by_team}), draws {draws / len(seeds):.1%}, slowest {slowest * 1000:.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", default="example")
    parser.add_argument("--variant", action="append", help="all of them, unless some are named")
    parser.add_argument("--level", type=int)
    parser.add_argument("--teams", type=int)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=0)
    given = parser.parse_args()
    for variant in given.variant or variants():
        scenario = load_scenario(given.scenario, variant=variant, level=given.level, teams=given.teams)
        print(f"{variant:12}", measure(scenario, range(given.first_seed, given.first_seed + given.seeds)), flush=True)


if __name__ == "__main__":
    main()
