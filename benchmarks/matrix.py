"""A table of speed ratios: a row for each feature and interface, a column for each workload."""

import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from .harness import measure, print_table
from .workloads import make_workloads

REPEATS = 3


class Row(NamedTuple):
    """`ours` and `theirs` are jobs that take a stopwatch and a workload. A peer may time nothing."""

    title: str
    ours: Callable
    peer: str = ""
    theirs: Callable | None = None


def print_matrix(title, data, prepare, rows):
    """`prepare(folder, lang)` puts the models of a language in its folder."""
    wanted = os.environ.get("ROWS", "")
    with tempfile.TemporaryDirectory() as name:
        workloads = make_workloads(data, Path(name))
        for folder, lang in {each.folder: each.lang for each in workloads}.items():
            prepare(folder, lang)
        print_table(
            f"{title} (our CPU time, and the peer's over it)",
            ["Job", "Peer", *(workload.name for workload in workloads)],
            (
                [row.title, row.peer, *(_cell(row, workload) for workload in workloads)]
                for row in rows
                if wanted in row.title
            ),
        )


def run_python(stopwatch, *arguments):
    """Time a whole Python process, with its modules compiled as an installation leaves them."""
    cache = Path(tempfile.gettempdir(), "spacy-morphs-bytecode")
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(cache)}
    before = _cpu_of_children()
    command = [sys.executable, *map(str, arguments)]
    subprocess.run(command, stdout=subprocess.DEVNULL, env=environment, check=True)
    stopwatch.cpu += _cpu_of_children() - before


def run_command(stopwatch, *arguments):
    run_python(stopwatch, "-m", "spacy_morphs", *arguments)


def _cpu_of_children():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def _cell(row, workload):
    jobs = [row.ours, row.theirs] if row.theirs else [row.ours]
    # Taking turns spreads the machine's slow moments over both.
    runs = [[measure(job, workload).cpu for job in jobs] for _ in range(REPEATS)]
    ours, *theirs = map(min, zip(*runs, strict=True))
    milliseconds = f"{1000 * ours:,.{int(ours < 0.01)}f} ms"
    return f"{milliseconds}, {theirs[0] / ours:.1f}x" if any(theirs) else milliseconds
