"""The order of one table's work: what is asked of it, and what it does by itself when that is due."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from tischrunde.server.workers import FLOOR_SECONDS, Workers

T = TypeVar("T")

_QUICK_JOBS = 2
"""After so many, the next routine one is trusted to be brief."""
_log = logging.getLogger(__name__)


class Agenda:
    """Its jobs run one after the other. It is used from the event loop only."""

    def __init__(self, workers: Workers, tick: Callable[[], None], settle: Callable[[], float | None]) -> None:
        """`settle` is called in the event loop after each job, and gives the seconds until `tick` is to run."""
        self._workers, self._tick, self._settle = workers, tick, settle
        self._loop = asyncio.get_running_loop()
        self._jobs: deque[tuple[Callable[[], Any], asyncio.Future[Any] | None, bool]] = deque()
        """The first is with the workers. Nobody awaits a tick."""
        self._alarm: asyncio.TimerHandle | None = None
        self._closed = False
        self._hurry_until = 0.0
        self._quick_jobs = 0
        """How many in a row have ended within a turn on the floor."""

    def close(self) -> None:
        self._closed = True
        self._set_alarm(None)

    def run(self, job: Callable[[], T], routine: bool = False) -> asyncio.Future[T]:
        """The job runs even if its caller is cancelled. A `routine` one takes about as long as those before it."""
        result: asyncio.Future[T] = self._loop.create_future()
        self._add(job, result, routine)
        return result

    def _add(self, job: Callable[[], Any], result: asyncio.Future[Any] | None, routine: bool = False) -> None:
        self._jobs.append((job, result, routine))
        if len(self._jobs) == 1:
            self._start()

    def _start(self) -> None:
        job, result, routine = self._jobs[0]

        def timed() -> Any:
            started = time.perf_counter()
            try:
                return job()
            finally:
                self._quick_jobs = self._quick_jobs + 1 if time.perf_counter() - started < FLOOR_SECONDS else 0

        # The players still wait for the NPCs' turns that follow an answer, so those do not queue again at first.
        first = result is None and self._loop.time() < self._hurry_until
        self._workers.run(timed, self._finish, first=first, brief=routine and self._quick_jobs >= _QUICK_JOBS)

    def _finish(self, outcome: Future[Any]) -> None:
        (_, result, _), error, due = self._jobs.popleft(), outcome.exception(), self._settle()
        if result is not None:
            self._hurry_until = self._loop.time() + FLOOR_SECONDS
        if result is None or result.cancelled():
            if error:
                _log.error("A table's work has failed", exc_info=error)
        elif error:
            result.set_exception(error)
        else:
            result.set_result(outcome.result())
        if self._jobs:
            self._start()
        self._set_alarm(None if self._closed else due)

    def _set_alarm(self, seconds: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._loop.call_later(seconds, self._ring) if seconds else None
        if seconds == 0:
            self._ring()

    def _ring(self) -> None:
        if all(result is not None for _, result, _ in self._jobs):
            self._add(self._tick, None)
