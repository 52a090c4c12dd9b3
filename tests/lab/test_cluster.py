import socket
import subprocess
import sys

import pytest

from lab.rigged import yard
from tischrunde.core.text import UserError
from tischrunde.lab import Job, Lab, LabError, cluster

JOB = Job(yard(), 60, 1, ["rusher"])


@pytest.fixture(scope="module")
def scheduler():
    import dask
    from distributed import LocalCluster

    settings = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None, "processes": False}
    with (
        dask.config.set({"distributed.worker.profile.enabled": False}),
        LocalCluster(
            n_workers=0, threads_per_worker=1, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, **settings
        ) as running,
    ):
        yield running


def test_a_scheduler_without_workers_is_given_up(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 0)
    with Lab(scheduler=scheduler.scheduler_address) as lab, pytest.raises(LabError, match="has no workers"):
        lab.run(JOB)


def test_workers_give_the_local_findings_also_if_one_is_killed_midway(scheduler, tmp_path, monkeypatch):
    """That one is a process. The other is a thread, since a process takes seconds to start."""
    options = ["--no-nanny", "--no-dashboard", "--nthreads=1", "--host=127.0.0.1", f"--local-directory={tmp_path}"]
    command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address, *options]
    monkeypatch.setenv("DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED", "False")
    process, killed = subprocess.Popen([*command, "--name=doomed"], stderr=subprocess.DEVNULL), []

    def kill_it_while_it_is_busy(done):
        busy = [worker.name for worker in list(scheduler.scheduler.workers.values()) if worker.processing]
        if done >= 10 and "doomed" in busy and not killed:
            process.kill()
            killed.append(done)

    try:
        scheduler.wait_for_workers(1, timeout=120)
        with Lab(scheduler=scheduler.scheduler_address) as lab:
            short = Job(yard(), 6, 1, ["rusher"])
            assert lab.run(short).tally == Lab(0).run(short).tally
            with monkeypatch.context() as patch, pytest.raises(LabError, match="another version of tischrunde"):
                patch.setattr(cluster, "fingerprint", lambda: "older")
                lab.run(short)

            scheduler.scale(1)
            scheduler.wait_for_workers(2, timeout=120)
            assert lab.run(JOB, kill_it_while_it_is_busy).tally == Lab(0).run(JOB).tally
            assert killed[0] < JOB.matches
    finally:
        process.kill()
        process.wait()


def test_an_address_at_which_nothing_answers_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(UserError, match=f"No Dask scheduler answers.*{address}"):
            Lab(scheduler=address)


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(UserError, match="the extra “cluster”"):
        Lab(scheduler="127.0.0.1:8786")
