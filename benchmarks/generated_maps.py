"""Checks generated maps of every style and number of teams: python benchmarks/generated_maps.py [MAPS] [SIZE]

Each gets the example's teams, a fitting roster and treasures, and must pass the scenario check in every variant.
Bots play a match on every seventh.
"""

import sys
from statistics import median
from time import process_time

from tischrunde.bots import play_out, seat_bots
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.advice import warnings_for
from tischrunde.ctf.scenarios.library import load_draft
from tischrunde.ctf.scenarios.lineup import with_teams
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.ctf.scenarios.stocking import with_map
from tischrunde.ctf.variants import variants
from tischrunde.mapmaking import generate_map, style_for
from tischrunde.words.language import language


def main(maps: int = 100, size: int | None = None) -> None:
    times, passed, endings, names = [], 0, [], list(variants())
    for seed in range(maps):
        teams, start = 2 + seed % 5, process_time()
        game_map = generate_map(seed, teams, size=size)
        times.append(process_time() - start)
        draft, warnings = with_teams(load_draft("example"), teams), []
        for variant in names:
            varied = draft.model_copy(update={"variant": variant})
            scenario = Scenario.fitted(with_map(varied, game_map, seed, fitting_npcs=True))
            warnings += [f"{variant}: {language('en').say(warning)}" for warning in warnings_for(scenario)]
            if seed % 7 == 0 and variant == names[seed // 7 % len(names)]:
                match = Match.new(scenario, seed).start()
                play_out(match, seat_bots({team.id: "rusher" for team in scenario.teams}, seed))
                assert match.result is not None
                endings.append(match.result.reason)
        passed += not warnings
        for warning in warnings:
            print(f"seed {seed}, {style_for(seed)}, {teams} teams, {warning}")
    print(f"{passed} of {maps} maps pass the scenario check in every variant")
    print(f"CPU seconds a map: median {median(times):.2f}, worst {max(times):.2f}")
    print("Matches:", ", ".join(f"{endings.count(reason)} {reason}" for reason in sorted(set(endings))))
    sys.exit(passed < maps)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
