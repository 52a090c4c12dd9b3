import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tischrunde.server import agenda
from tischrunde.server.agenda import Agenda
from tischrunde.server.workers import Workers


def test_only_routine_jobs_of_a_quick_table_run_in_the_event_loop(monkeypatch):
    class Clock:
        now = 0

        def perf_counter(self):
            return self.now

    monkeypatch.setattr(agenda, "time", clock := Clock())

    def job(seconds=0):
        clock.now += seconds
        return not threading.current_thread().name.startswith("table")

    async def evening():
        table = Agenda(Workers(), lambda: None, lambda: None)
        assert [await table.run(job, routine=True) for _ in range(3)] == [False, False, True]
        assert not await table.run(job)
        with pytest.raises(ZeroDivisionError):
            await table.run(lambda: 1 / 0, routine=True)
        assert await table.run(lambda: job(1), routine=True)
        assert [await table.run(job, routine=True) for _ in range(3)] == [False, False, True]

    # Playwright keeps an event loop running in the main thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, evening()).result()
