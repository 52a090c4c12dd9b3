import random
from collections import Counter
from itertools import islice

import pytest

from lab.ambushed import AMBUSH, FIELD, HILL_AT_THE_GATE
from lab.rigged import yard
from tischrunde.ctf.placing.walks import distances_from
from tischrunde.ctf.scenarios.advice import warnings_for
from tischrunde.ctf.scenarios.scenario import Scenario, load_scenario
from tischrunde.lab import Findings, Job, Lab, StoppedError, judge
from tischrunde.lab.counting import Ending, count_set
from tischrunde.lab.fairer import Outcome, Search, Trial
from tischrunde.lab.fairer.candidates import candidates
from tischrunde.lab.fairer.changes import Extent, extent_of
from tischrunde.lab.tally import Tally


class MadeUpLab:
    """Plays no match: `chance` gives the odds of HQ 1 in a scenario."""

    def __init__(self, chance):
        self.chance, self.jobs = chance, []

    def run(self, job, progress=None, cancelled=None):
        self.jobs.append(job)
        tally, luck, chance = Tally(matches=job.matches), random.Random(job.seed), self.chance(job.scenario)
        for _ in range(job.sets):
            endings = []
            for hqs in ({"red": 0, "black": 1}, {"red": 1, "black": 0}):
                winner = list(hqs)[hqs["red"] != (luck.random() >= chance)]
                endings.append(Ending(hqs, "red", winner))
            count_set(tally, endings)
        return Findings(job, tally)


def made_up(chance, scenario, matches=400, seed=1):
    return MadeUpLab(lambda _: chance).run(Job(scenario, matches, seed))


def searched(scenario, chance):
    lab = MadeUpLab(chance)
    return Search(lab.run(Job(scenario, 400, 1))).run(lab), lab.jobs


@pytest.fixture(scope="module")
def village():
    return load_scenario("example")


def test_a_hill_at_one_teams_gate_is_evened_out_by_moving_an_hq():
    lab, counts = Lab(0), []
    search = Search(lab.run(Job(yard(**HILL_AT_THE_GATE), 20, 1, ["rusher"])))
    outcome = search.run(lab, counts.append)
    before, after = outcome.trial.before.hq(1), outcome.proposal.hq(1)
    assert after.low < 0.5 < after.high < before.low
    assert str(outcome.changes[0]).startswith("HQ 1 moves from A4 to")
    assert counts == sorted(counts)
    assert counts[-1] == search.matches


def test_candidates_are_playable_and_keep_the_cast_and_the_distance(village):
    def cast(scenario):
        return Counter(npc.monster for npc in scenario.npcs), Counter(place.item for place in scenario.treasures)

    def distance(scenario):
        return distances_from(scenario.map.board, scenario.hqs[0].flag)[scenario.hqs[1].flag]

    made = list(islice(candidates(made_up(0.8, village)), 8))
    assert {Extent.FEW_MOVES, Extent.MANY_MOVES, Extent.BUILDING_LEFT} <= {extent_of(village, one) for one in made}
    for candidate in made:
        assert warnings_for(Scenario.parse(candidate.to_data(), "candidate")) == []
        assert (cast(candidate), candidate.teams) == (cast(village), village.teams)
        assert distance(candidate) >= 0.75 * distance(village)


@pytest.mark.parametrize(("with_small_changes", "building_left"), [(0.53, False), (0.75, True)])
def test_a_building_is_left_only_if_no_smaller_change_will_do(village, with_small_changes, building_left):
    def chance(scenario):
        if scenario is village:
            return 0.8
        return 0.5 if extent_of(village, scenario) is Extent.BUILDING_LEFT else with_small_changes

    outcome, _ = searched(village, chance)
    assert (extent_of(village, outcome.proposal.job.scenario) is Extent.BUILDING_LEFT) is building_left


def test_heats_share_their_seeds_and_the_trial_has_fresh_ones():
    original = yard(**AMBUSH)
    outcome, (first, *heats, before, after) = searched(original, lambda one: 0.2 if one is original else 0.5)
    assert list(Counter(job.seed for job in heats).values()) == [8, 4, 2]
    assert before.seed == after.seed not in {job.seed for job in (first, *heats)}
    assert (before.scenario, after.scenario) == (original, outcome.proposal.job.scenario)
    assert searched(original, lambda one: 0.2 if one is original else 0.5)[1] == [first, *heats, before, after]


def test_a_search_can_take_less_effort_than_its_run_would_call_for():
    lab = MadeUpLab(lambda _: 0.5)
    search = Search(made_up(0.9, yard(**AMBUSH), 1_000), as_if_matches=100)
    search.run(lab)
    assert 450 < sum(job.matches for job in lab.jobs) == search.matches <= 500


def test_nothing_is_proposed_when_no_place_helps():
    outcome, _ = searched(yard(**AMBUSH), lambda _: 0.7)
    assert (outcome.result, outcome.proposal, outcome.changes) == ("unconfirmed", None, [])


@pytest.mark.parametrize(
    ("before", "after", "confirmed"),
    [(0.75, 0.5, True), (0.9, 0.7, True), (0.75, 0.72, False), (0.75, 0.25, False), (0.52, 0.5, False)],
)
def test_only_a_clear_step_towards_equal_chances_is_confirmed(before, after, confirmed):
    scenario = yard()
    trial = Trial(8, made_up(before, scenario, seed=2), made_up(after, scenario, seed=3))
    assert (Outcome(made_up(0.75, scenario), trial).proposal is not None) is confirmed


def test_unequal_teams_start_no_search():
    search = Search(Lab(0).run(Job(yard("barbarian", "barbarian@5"), 16, 1, ["rusher"])))
    assert (search.matches, search.run(Lab(0)).result) == (0, "teams")


@pytest.mark.parametrize(("matches", "result"), [(20, "unclear"), (2_000, "fair")])
def test_equal_hqs_start_no_search(matches, result):
    assert Search(made_up(0.5, yard(), matches)).run(Lab(0)).result == result


def test_an_advantage_that_is_too_small_for_a_verdict_is_still_searched():
    findings = made_up(0.54, yard(**AMBUSH), 4_000)
    assert judge(findings).hqs == "unclear"
    assert Search(findings).matches > 0


def test_a_map_without_other_places_says_so():
    hqs = [{"area": ["A1:A2"], "flag": "A1"}, {"area": ["C1:C2"], "flag": "C1"}]
    findings = made_up(0.9, yard(map=FIELD | {"terrain": "...\n...", "hqs": hqs}), 40)
    assert Search(findings).run(Lab(0)).result == "no_candidates"


def test_a_search_can_be_cancelled_at_any_stage():
    findings, stop = made_up(0.9, yard(**AMBUSH)), []
    with pytest.raises(StoppedError):
        Search(findings, lambda: True)
    with pytest.raises(StoppedError):
        Search(findings, lambda: bool(stop)).run(Lab(0), stop.append)
    assert stop == [2]
