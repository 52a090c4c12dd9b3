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
        self._waiting: deque[tuple[Callable[[], Any], Callable[[Future[Any]], None], bool]] = deque()
        self._floor: asyncio.TimerHandle | None = None
        """Ends the present turn."""

    def run(
        self, job: Callable[[], T], then: Callable[[Future[T]], None], *, first: bool = False, brief: bool = False
    ) -> None:
        """`then` gets the outcome, in the event loop. A job that goes `first` does not queue.

        A `brief` one runs in the event loop itself, which saves waking a thread and being woken by it.
        """
        (self._waiting.appendleft if first else self._waiting.append)((job, then, brief))
        if self._floor is None:
            self._next_turn()

    def _next_turn(self) -> None:
        self._floor = None
        if not self._waiting:
            return
        (job, then, brief), loop = self._waiting.popleft(), asyncio.get_running_loop()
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

        if brief:
            loop.call_soon(lambda: finish(_outcome_of(job)))
        else:
            self._threads.submit(job).add_done_callback(report)


def _outcome_of(job: Callable[[], T]) -> Future[T]:
    outcome: Future[T] = Future()
    try:
        outcome.set_result(job())
    except Exception as error:
        outcome.set_exception(error)
    return outcome


def keep_pauses_short() -> None:
    """For a process that does nothing but serve, once it has loaded its modules."""
    # A collection holds up every table. So they leave the modules out, and are either small or rare.
    gc.freeze()
    gc.set_threshold(1_000, 0, 3_000)
    # Beside a slow job, a thread waits this long after each of its calls to a socket or the database.
    sys.setswitchinterval(0.001)
