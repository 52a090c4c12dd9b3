"""The threads in which tables do their work."""

import asyncio
import gc
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")

FLOOR_SECONDS = 0.03
"""The longest that other tables wait for one."""
MAX_THREADS = 256


class Workers:
    """Threads that run at once only slow each other and the sockets down. So jobs take turns, unless one is slow."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MAX_THREADS, "table")
        self._waiting: deque[tuple[Callable[[], Any], Callable[[Future[Any]], None]]] = deque()
        self._floor: asyncio.TimerHandle | None = None
        """Ends the present turn."""

    def run(self, job: Callable[[], T], then: Callable[[Future[T]], None], *, first: bool = False) -> None:
        """`then` gets the outcome, in the event loop. A job that goes `first` does not queue."""
        (self._waiting.appendleft if first else self._waiting.append)((job, then))
        if self._floor is None:
            self._next_turn()

    def _next_turn(self) -> None:
        self._floor = None
        if not self._waiting:
            return
        (job, then), loop = self._waiting.popleft(), asyncio.get_running_loop()
        floor = self._floor = loop.call_later(FLOOR_SECONDS, self._next_turn)

        def finish(outcome: Future[Any]) -> None:
            try:
                then(outcome)
            finally:
                if self._floor is floor:
                    floor.cancel()
                    loop.call_soon(self._next_turn)  # After the sockets have sent what the job has led to.

        def report(outcome: Future[Any]) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(finish, outcome)

        self._threads.submit(job).add_done_callback(report)


def keep_pauses_short() -> None:
    """For a process that does nothing but serve, once it has loaded its modules."""
    # A collection holds up every table. So they leave the modules out, and are either small or rare.
    gc.freeze()
    gc.set_threshold(1_000, 0, 3_000)
    # Beside a slow job, a thread waits this long after each of its calls to a socket or the database.
    sys.setswitchinterval(0.001)
