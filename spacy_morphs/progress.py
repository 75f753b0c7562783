"""How long jobs are cut into steps, say where they are, and stop."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[str, int, int], None]
"""Called with the name of a stage, the steps done in it, and all its steps (0 if unknown)."""

# Few enough words that a kernel is back in Python, where Ctrl-C is seen, well within a second.
_CHUNK = 4096
_MOST_THREADS = 4  # each needs memory of its own


def chunks(total: int, stage: str, progress: Progress | None) -> Iterator[tuple[int, int]]:
    """Ranges that cover `total` steps, each reported once it is done."""
    for start in range(0, total, _CHUNK):
        stop = min(start + _CHUNK, total)
        yield start, stop
        if progress:
            progress(stage, stop, total)


def run_in_threads(
    tasks: Sequence[Callable[[Progress], T]], stage: str, progress: Progress | None
) -> list[T]:
    """Each task must call the function that it is given often, so that it can be stopped."""
    stopped = threading.Event()

    def check(*_: object) -> None:
        if stopped.is_set():
            raise CancelledError

    pool = ThreadPoolExecutor(_count_threads())
    try:
        results = []
        for future in [pool.submit(task, check) for task in tasks]:
            results.append(future.result())
            if progress:
                progress(stage, len(results), len(tasks))
        return results
    finally:
        stopped.set()
        pool.shutdown(wait=False, cancel_futures=True)


def _count_threads() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_THREADS)
