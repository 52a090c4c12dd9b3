"""Settings for a whole process. Only a program may make them, not a library."""

import atexit
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager


def tune_process() -> None:
    """Comes before the large imports, which make many objects and no garbage."""
    gc.set_threshold(20_000, 20, 50)
    atexit.register(gc.freeze)  # Else Python spends a quarter of a second on collecting what the system takes back.
    # Else NumPy starts a thread for each core, for linear algebra that we never use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@contextmanager
def loading_for_good() -> Iterator[None]:
    """No collection ever looks at what exists by the end of this."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
