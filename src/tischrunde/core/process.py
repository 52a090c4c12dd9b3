"""Settings for a whole process. Only a program may make them, not a library."""

import atexit
import gc
import os


def tune_process() -> None:
    """Comes before the large imports, which make many objects and no garbage."""
    gc.set_threshold(20_000, 20, 50)
    atexit.register(gc.freeze)  # Else Python spends a quarter of a second on collecting what the system takes back.
    # Else NumPy starts a thread for each core, for linear algebra that we never use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
