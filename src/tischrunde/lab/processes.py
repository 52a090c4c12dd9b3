"""Plays batches on this machine.

The pools of the standard library do not serve: one cannot end a worker in the middle of a match, and the other waits
for ever for a worker that has died.
"""

import ctypes
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any

from tischrunde.core.process import tune_process
from tischrunde.core.text import Text
from tischrunde.lab.batches import HEARTBEAT_SECONDS, Batch, LabError, Played, play_batch

MAX_WORKERS = 61 if sys.platform == "win32" else 256
"""Windows waits for no more pipes at once."""

_Pipe = Any
"""Its class differs between Windows and the rest."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class ThisThread:
    size = 1

    def play(self, batches: Iterator[Batch]) -> Generator[Played | LabError | None]:
        yield from map(play_batch, batches)

    def close(self) -> None:
        pass


class Processes:
    """They are spawned on every system, since forking a process that has threads can deadlock."""

    def __init__(self, size: int, background: bool) -> None:
        self.size, self._background = size, background
        self._workers: dict[_Pipe, BaseProcess] = {}
        self._idle: list[_Pipe] = []

    def play(self, batches: Iterator[Batch]) -> Generator[Played | LabError | None]:
        busy: set[_Pipe] = set()
        try:
            for batch in batches:
                while not self._idle:
                    if len(self._workers) < self.size:
                        self._hire()
                    yield from self._collect(busy, HEARTBEAT_SECONDS if len(self._workers) == self.size else 0)
                busy.add(pipe := self._idle.pop())
                pipe.send(batch)
            while busy:
                yield from self._collect(busy, HEARTBEAT_SECONDS)
        except (EOFError, OSError) as error:
            self.close()
            cause = Text("A worker could not start, or has ended. If memory is short, try fewer workers.")
            raise LabError(cause) from error
        except BaseException:  # Also when the run is cancelled, be it at a moment when all workers are idle.
            self.close()
            raise

    def close(self) -> None:
        for process in self._workers.values():
            process.kill()
        for pipe, process in self._workers.items():
            process.join()
            pipe.close()
        self._workers, self._idle = {}, []

    def _collect(self, busy: set[_Pipe], timeout: float) -> Iterator[Played | LabError | None]:
        ready: list[_Pipe] = wait(list(self._workers), timeout)
        for pipe in ready:
            result = pipe.recv()
            busy.discard(pipe)
            self._idle.append(pipe)
            yield result
        yield None

    def _hire(self) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs,), daemon=True)
        with theirs, _interrupts_held():
            process.start()
            self._workers[ours] = process
        if self._background:
            _lower_priority(process)


def _lower_priority(process: BaseProcess) -> None:
    """From outside, so that it gives way while it is still loading."""
    if sys.platform == "win32":
        below_normal = 0x4000
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(process.sentinel), below_normal)
    elif process.pid:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + 10)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl-C reaches every process of the terminal. A child inherits this, and so prints no traceback as it starts."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # Starting it would let interrupts through again.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(pipe: _Pipe) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    sys.stdout = sys.stderr  # What a bot prints must not spoil the parent's JSON.
    tune_process()
    gc.freeze()
    with suppress(EOFError, ConnectionError):
        pipe.send(None)
        while True:
            pipe.send(play_batch(pipe.recv()))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
