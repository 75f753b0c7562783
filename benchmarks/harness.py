"""Runs a job in a fresh process, and reports its CPU time and that process's peak memory."""

import multiprocessing
import re
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

CASES = {}


def case(function):
    """Register a benchmark. It takes the data folder and prints its tables."""
    CASES[function.__name__.replace("_", "-")] = function
    return function


@dataclass
class Measurement:
    cpu: float
    wall: float
    peak_mb: float
    result: Any


class Stopwatch:
    """A job times its own core with `with stopwatch:`, leaving out set-up and scoring."""

    cpu = wall = 0.0
    peak_mb = 0.0

    def __enter__(self):
        self._started = time.process_time(), time.perf_counter()

    def __exit__(self, *_):
        self.cpu += time.process_time() - self._started[0]
        self.wall += time.perf_counter() - self._started[1]
        self.peak_mb = _peak_mb()


def measure(job, *args, repeats=1, **kwargs):
    """The quickest of `repeats` runs of `job(stopwatch, *args, **kwargs)`."""
    runs = []
    for _ in range(repeats):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            runs.append(pool.submit(_run, job, args, kwargs).result())
    return min(runs, key=lambda run: run.cpu)


def print_table(title, header, rows):
    """Print Markdown, a row as soon as it is known."""
    print(f"\n### {title}\n")
    print("| " + " | ".join(header) + " |")
    print("|" + "---|" * len(header), flush=True)
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def percent(share):
    return f"{100 * share:.1f}"


def _run(job, args, kwargs):
    stopwatch = Stopwatch()
    result = job(stopwatch, *args, **kwargs)
    return Measurement(stopwatch.cpu, stopwatch.wall, stopwatch.peak_mb, result)


def _peak_mb():
    if sys.platform == "linux":  # there, getrusage would include the parent's peak
        return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
