import random
from collections import Counter

import pytest

from lab.rigged import YARD, yard
from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.lab import Findings, Job, Lab, judge
from tischrunde.lab.counting import Ending, count_set
from tischrunde.lab.rates import rate_of
from tischrunde.lab.tally import Tally
from tischrunde.words.language import language


def played(scenario, matches):
    return Lab(0).run(Job(scenario, matches, 1, ["rusher"]))


def said(verdict):
    return language("en").say(Text.joined([verdict.headline, *verdict.reasons]))


def made_up(scenario, matches, outcome):
    """`outcome` gives the first team and the winner, from each team's HQ and the set's own random numbers."""
    job, tally = Job(scenario, matches, 1), Tally(matches=matches)
    for fixtures in map(job.fixtures, range(job.sets)):
        count_set(tally, [Ending(one.hqs, *outcome(one.hqs, random.Random(one.seed))) for one in fixtures])
    return Findings(job, tally)


def test_on_a_rigged_map_the_hq_is_blamed_and_not_the_team():
    findings = played(yard(variant="hill", map=YARD | {"hill": ["I2"], "terrain": "..======....\n" * 3}), 60)
    verdict = judge(findings)
    assert (verdict.fairness, verdict.hqs) == ("unfair", "unfair")
    assert verdict.teams != "unfair"
    assert findings.team("red").low < 0.5 < findings.team("red").high
    assert "not fair. The HQs are unequal, whichever team has them. HQ 2 (L2) wins" in said(verdict)


def test_with_a_rigged_team_the_team_is_blamed_and_not_the_hq():
    findings = played(yard("barbarian", "barbarian@3"), 60)
    verdict = judge(findings)
    assert (verdict.fairness, verdict.teams) == ("unfair", "unfair")
    assert verdict.hqs != "unfair"
    assert findings.hq(0).low < 0.5 < findings.hq(0).high
    assert "not fair. The teams are unequal, whichever HQ they have. Team Black wins" in said(verdict)


def test_a_few_matches_give_no_verdict():
    verdict = judge(played(yard(), 4))
    assert verdict.fairness == "unclear"
    assert "matches in all will probably settle it" in said(verdict)
    assert verdict.margin > 0.3


def test_an_interim_verdict_takes_more_proof():
    def hq_1_wins(both):
        sets = Counter({(("team", team), 1, 2): 60 for team in ("red", "black")})
        sets |= {(("hq", 0), 2, 2): both, (("hq", 1), 0, 2): both} | {(("hq", hq), 1, 2): 60 - both for hq in (0, 1)}
        return Findings(Job(yard(), 120, 1), Tally(matches=120, sets=sets))

    assert (judge(hq_1_wins(12)).hqs, judge(hq_1_wins(12).as_interim()).hqs) == ("unfair", "unclear")
    assert judge(hq_1_wins(30).as_interim()).hqs == "unfair"


def test_a_clear_lead_calls_for_fewer_matches_than_a_close_case():
    def advice(wins):
        sets = Counter({(("hq", hq), 1, 2): 20 for hq in (0, 1)})
        for team, won in (("red", wins), ("black", 40 - wins)):
            sets |= {(("team", team), 1, 1): won, (("team", team), 0, 1): 40 - won}
        return judge(Findings(Job(yard(), 40, 1), Tally(matches=40, sets=sets), interim=True)).reasons[-1]

    assert (advice(28).values, advice(22).values) == ({"count": 200}, {"count": 2_000})


def test_draws_alone_give_no_verdict():
    findings = played(yard("barbarian@5", "barbarian@5", options={"round_limit": 1}), 2)
    assert (findings.reasons["draw"], findings.team("red")) == (2, None)
    assert said(judge(findings)).startswith("No match had a winner.")


def test_an_edge_for_whoever_begins_is_told_but_is_not_unfair():
    def outcome(hqs, luck):
        first, second = luck.sample(list(hqs), 2)
        return first, first if luck.random() < 0.7 else second

    findings = made_up(yard(), 4_000, outcome)
    assert findings.going_first().low < 0.7 < findings.going_first().high
    assert judge(findings).fairness == "fair"
    assert "Going first helps" in said(judge(findings))


def test_a_strong_team_that_mostly_begins_does_not_make_going_first_look_good():
    def outcome(hqs, luck):
        return ["red" if luck.random() < 0.8 else "black" for _ in range(2)]

    findings = made_up(yard(), 2_000, outcome)
    assert findings.going_first().low < 0.5 < findings.going_first().high
    assert findings.team_on_even_start("red").low > 0.7


def test_a_team_that_only_wins_by_beginning_is_even_on_an_even_start():
    findings = made_up(yard(), 400, lambda hqs, luck: ["red" if luck.random() < 0.8 else "black"] * 2)
    assert findings.team("red").low > 0.7
    assert (findings.team_on_even_start("red").share, findings.going_first().share) == (0.5, 1)


def test_among_four_teams_the_hopeless_hq_is_named():
    def outcome(hqs, luck):
        return "red", luck.choice([team for team, hq in hqs.items() if hq != 2])

    verdict = judge(made_up(load_scenario("deathmatch", teams=4), 2_000, outcome))
    assert (verdict.hqs, verdict.teams) == ("unfair", "fair")
    assert "HQ 3" in said(verdict) and "wins 0%" in said(verdict)


def test_a_single_match_a_set_gives_wilsons_interval():
    """The figures are Newcombe's (1998), for 81 of 263."""
    rate = rate_of({(1, 1): 81, (0, 1): 182})
    assert (round(rate.low, 4), round(rate.high, 4)) == (0.2553, 0.3662)


def test_a_match_that_is_played_twice_counts_once():
    once, twice = rate_of({(1, 1): 30, (0, 1): 20}), rate_of({(2, 2): 30, (0, 2): 20})
    assert (twice.low, twice.high) == pytest.approx((once.low, once.high))


@pytest.mark.parametrize("sets", [5, 30, 300])
@pytest.mark.parametrize(
    "chances",
    [(0.25, 0.5, 0.25), (0.45, 0.1, 0.45), (0.02, 0.9, 0.08), (0.01, 0.09, 0.9), (0.4, 0.3, 0.2, 0.1, 0, 0, 0)],
    ids=["independent", "alike", "opposite", "lopsided", "six teams"],
)
def test_intervals_hold_the_true_rate_however_the_matches_of_a_set_hang_together(sets, chances):
    luck, size = random.Random(1), len(chances) - 1
    truth = sum(won * chance for won, chance in enumerate(chances)) / size
    kinds = [(won, size) for won in range(size + 1)]
    rates = [rate_of(Counter(luck.choices(kinds, chances, k=sets))) for _ in range(300)]
    assert sum(rate.low <= truth <= rate.high for rate in rates) / len(rates) > 0.92
