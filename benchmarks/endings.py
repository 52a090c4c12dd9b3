"""How 40 matches of rushers end in each variant: python benchmarks/endings.py [SCENARIO] [TEAMS]"""

import sys
from collections import Counter

from tischrunde.bots import play_out, seat_bots
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.ctf.variants import variants

REASONS = ("objective", "last_standing", "draw")


def main(name: str = "example", teams: str = "2") -> None:
    print(f"{'':12}", *(f"{reason:>14}" for reason in REASONS))
    for variant in variants():
        scenario = load_scenario(name, variant=variant, teams=int(teams))
        reasons: Counter[str] = Counter()
        for seed in range(40):
            match = Match.new(scenario, seed).start()
            play_out(match, seat_bots({team.id: "rusher" for team in scenario.teams}, seed))
            assert match.result is not None
            reasons[match.result.reason] += 1
        print(f"{variant:12}", *(f"{reasons[reason]:14}" for reason in REASONS))


if __name__ == "__main__":
    main(*sys.argv[1:])
