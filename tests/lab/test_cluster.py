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

    settings = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None}
    with (
        dask.config.set({"distributed.worker.profile.enabled": False}),
        LocalCluster(n_workers=0, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, **settings) as running,
    ):
        yield running


def test_a_scheduler_without_workers_is_given_up(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 0)
    with Lab(scheduler=scheduler.scheduler_address) as lab, pytest.raises(LabError, match="has no workers"):
        lab.run(JOB)


def test_two_workers_give_the_local_findings_also_if_one_is_killed_midway(scheduler, tmp_path, monkeypatch):
    options = ["--no-nanny", "--no-dashboard", "--nthreads=1", "--host=127.0.0.1", f"--local-directory={tmp_path}"]
    command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address, *options]
    monkeypatch.setenv("DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED", "False")
    workers = {name: subprocess.Popen([*command, f"--name={name}"], stderr=subprocess.DEVNULL) for name in "ab"}
    killed = []

    def kill_a_busy_worker(done):
        busy = [worker.name for worker in list(scheduler.scheduler.workers.values()) if worker.processing]
        if done >= 10 and busy and not killed:
            workers[busy[0]].kill()
            killed.append(done)

    try:
        scheduler.wait_for_workers(2, timeout=120)
        local = Lab(0).run(JOB)
        with Lab(scheduler=scheduler.scheduler_address) as lab:
            assert lab.run(JOB).tally == local.tally
            assert lab.run(JOB, kill_a_busy_worker).digest == local.digest
            assert killed[0] < JOB.matches

            monkeypatch.setattr(cluster, "fingerprint", lambda: "older")
            with pytest.raises(LabError, match="another version of tischrunde"):
                lab.run(JOB)
    finally:
        for worker in workers.values():
            worker.kill()
            worker.wait()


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
