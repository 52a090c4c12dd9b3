"""The lab's runs for the preparation page: one at a time, each in a thread that waits for its worker processes."""

import logging
import threading

from tischrunde.core.text import Text, UserError
from tischrunde.lab import Lab, StoppedError
from tischrunde.lab.processes import cores
from tischrunde.server.ctf.lab_run import Run, SearchRun

MAX_WORKERS = 8
_MOST_KEPT = 12

_log = logging.getLogger(__name__)


class BusyError(UserError):
    pass


class Runs:
    """Keeps the last few in memory."""

    def __init__(self) -> None:
        self._kept: dict[str, Run] = {}
        self._lock = threading.Lock()
        self._latest: tuple[Run, threading.Thread] | None = None
        self._closed = False

    def get(self, run_id: str) -> Run | None:
        return self._kept.get(run_id)

    def cancel(self, run: Run) -> None:
        """Returns when its workers have ended, so that the next run can start."""
        run.cancel()
        if (latest := self._latest) and latest[0] is run:
            latest[1].join()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if self._latest:
            self.cancel(self._latest[0])

    def start(self, run: Run) -> Run:
        with self._lock:
            if self._closed or (self._latest and self._latest[0].state == "running"):
                raise BusyError(
                    Text("The lab is busy with a run from another page. Wait for it to end, or cancel it there.")
                )
            thread = threading.Thread(target=self._perform, args=(run,), name="lab", daemon=True)
            thread.start()
            self._latest = run, thread
            self._keep(run)
        return run

    def _keep(self, run: Run) -> None:
        """Runs without a result go first, so that cancelling often costs no report."""
        self._kept[run.id] = run
        if len(self._kept) > _MOST_KEPT:
            del self._kept[min(self._kept.values(), key=lambda old: old.state in ("done", "running")).id]

    def _perform(self, run: Run) -> None:
        try:
            with Lab(min(cores(), MAX_WORKERS), background=True) as lab:
                run.perform(lab)
        except StoppedError:
            run.state = "failed" if run.problem else "cancelled"
        except UserError as error:
            run.problem, run.state = error.text, "failed"
        except Exception:
            _log.exception("The lab has failed")
            run.problem, run.state = Text("The lab has failed. The server’s window shows why."), "failed"
        else:
            if isinstance(run, SearchRun) and run.proposed:
                with self._lock:
                    self._keep(run.proposed)
            run.state = "done"
