import multiprocessing
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from itertools import permutations

import pytest

from lab.rigged import yard
from tischrunde.bots import BOTS, Bot, play_out, seat_bots
from tischrunde.bots.rusher import Rusher
from tischrunde.core.event import digest
from tischrunde.core.text import UserError
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.lab import Job, Lab, LabError, StoppedError, mirrored
from tischrunde.lab.batches import Batch, packed, play_batch
from tischrunde.lab.ledger import Ledger
from tischrunde.words.language import language

RUSHER = ["rusher"]


@pytest.mark.parametrize("teams", range(2, 7))
def test_in_a_set_each_team_has_each_hq_once_on_the_same_seed(example, teams):
    lineup = [example.teams[0].model_copy(update={"id": f"team-{number}"}) for number in range(teams)]
    job = Job(example.model_copy(update={"teams": lineup}), 100 * teams, 1)
    sets = [job.fixtures(number) for number in range(job.sets)]
    for fixtures in sets:
        assert len({fixture.seed for fixture in fixtures}) == 1
        assert len({seat for fixture in fixtures for seat in fixture.hqs.items()}) == teams**2
    assert len({fixtures[0].seed for fixtures in sets}) == 100
    if teams <= 4:
        seatings = {tuple(fixture.hqs.values()) for fixtures in sets for fixture in fixtures}
        assert seatings == set(permutations(range(teams)))


def test_neighbouring_seeds_share_no_match():
    first, second = ({Job(yard(), 200, seed).fixtures(n)[0].seed for n in range(20)} for seed in (1, 2))
    assert first.isdisjoint(second)


def test_the_lab_plays_the_matches_of_the_table():
    job = Job(load_scenario("example"), 3, 5, RUSHER)
    findings, checksum, winners, kinds = Lab(0).run(job), 0, Counter(), Counter()
    for fixture in (*job.fixtures(0), *job.fixtures(1)):
        match = Match.new(job.scenario, fixture.seed, hqs=fixture.hqs).start()
        play_out(match, seat_bots(job.bot_of, fixture.seed))
        checksum += int(sha256(f"{fixture.number}/{digest(match.events)}".encode()).hexdigest(), 16)
        winners[match.result.winner] += 1
        kinds.update(e.kind for e in match.events if e.kind != "step" or e.facts["actor"] in match.characters)
    assert int(findings.digest, 16) == checksum % 2**256
    assert findings.wins == {"red": winners["red"], "black": winners["black"]}
    assert (findings.tally.falls.total(), findings.tally.routes.total()) == (kinds["down"], kinds["step"])


def test_workers_give_the_same_findings_and_end_when_a_run_is_cancelled():
    job, progress = Job(yard(), 41, 3, RUSHER), []
    with Lab(2) as lab, ThreadPoolExecutor(1) as server_thread:
        findings = server_thread.submit(lab.run, job, progress.append).result()
        assert findings.tally == Lab(0).run(job).tally
        assert progress == sorted(progress) and progress[-1] == 41
        assert len(multiprocessing.active_children()) == 2

        progress.clear()
        with pytest.raises(StoppedError):
            lab.run(Job(yard(), 1_000_000, 3, RUSHER), progress.append, cancelled=lambda: len(progress) > 2)
        assert multiprocessing.active_children() == []


def test_workers_end_too_when_a_run_is_cancelled_between_two_batches():
    progress = []
    with Lab(1) as lab:
        with pytest.raises(StoppedError):
            lab.run(Job(yard(), 1_000_000, 3, RUSHER), progress.append, cancelled=lambda: bool(progress))
        assert multiprocessing.active_children() == []


def test_a_ledger_counts_batches_in_their_order_and_goes_on_from_earlier_findings():
    ledger = Ledger(job := Job(yard(), 6, 1, RUSHER))
    first, _, third = (play_batch(Batch(packed(job.scenario), 6, 1, ("rusher",), range(n, n + 1))) for n in range(3))
    ledger.add(third)
    ledger.add(first)
    so_far = ledger.findings()
    assert (ledger.received, so_far.job.matches, so_far.tally) == (4, 2, first.tally)

    further = Ledger(job, so_far)
    assert list(Lab(0).play(further)) == [True, True]
    assert (further.findings().tally, so_far.tally) == (Lab(0).run(job).tally, first.tally)


def test_a_worker_that_dies_ends_the_run():
    def kill_workers():
        for worker in multiprocessing.active_children():
            worker.kill()

    with Lab(1) as lab, pytest.raises(LabError, match="A worker could not start, or has ended"):
        lab.run(Job(yard(), 100, 1), cancelled=kill_workers)


def test_a_tally_does_not_grow_with_the_matches():
    tally = Lab(0).run(Job(yard(), 10, 1, RUSHER)).tally
    total = pickle.loads(pickle.dumps(tally))
    for _ in range(9):
        total.add(tally)
    assert (total.matches, total.routes.total()) == (100, 10 * tally.routes.total())
    assert len(pickle.dumps(total)) < 1.1 * len(pickle.dumps(tally))


class Clumsy(Bot):
    def answer(self, view, decision):
        return 1 / 0


def test_a_bot_that_raises_is_named_with_the_seed_of_its_match(monkeypatch):
    monkeypatch.setitem(BOTS, "clumsy", Clumsy)
    monkeypatch.setattr(Rusher, "answer", Clumsy.answer)
    for bot in ("clumsy", "rusher"):
        job = Job(yard(), 10, 1, [bot])
        with pytest.raises(LabError) as caught:
            Lab(0).run(job)
        error = pickle.loads(pickle.dumps(caught.value))
        assert error.fixture == job.fixtures(0)[0]
        said = language("en").say(error.text)
        assert f"seed {error.fixture.seed} broke off. The bot “{bot}” has failed: ZeroDivisionError" in said


def test_mirroring_gives_every_team_the_first_teams_characters(example):
    red, black = mirrored(example).teams
    assert (red, black.id, black.characters) == (example.teams[0], "black", red.characters)


@pytest.mark.parametrize("matches", [0, -1, 10_000_001])
def test_the_number_of_matches_has_limits(matches):
    with pytest.raises(UserError):
        Job(yard(), matches, 1)
