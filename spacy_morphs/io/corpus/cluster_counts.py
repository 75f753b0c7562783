"""Word counts from many files, with the reading shared among a cluster's workers."""

import os
from collections.abc import Iterable
from functools import partial

from ...errors import OptionError
from ...progress import Progress
from ...text.word_counts import WordCounts
from ..cluster import Cluster, even_runs
from ..files import STANDARD_STREAM, PathLike
from .reading import Reading
from .sources import count_files, list_files

# Few, as this process adds up the counts of every run. More than one, so that the work evens out.
_RUNS_PER_THREAD = 3


def count_on_cluster(
    cluster: Cluster, paths: Iterable[PathLike], reading: Reading, progress: Progress | None = None
) -> WordCounts:
    """What `count_files` gives, in the same order."""
    if cluster.client is None:
        return count_files(paths, reading, progress)
    files = shared_paths(list_files(paths))
    # Neighbours stay together, so that words are first seen in the order of a single process.
    runs = even_runs(files, list(map(os.path.getsize, files)), _RUNS_PER_THREAD * cluster.threads)
    total = WordCounts()
    parts = cluster.map(
        partial(count_files, reading=reading), runs, lambda run: f"{run[0]} to {run[-1]}"
    )
    for done, part in enumerate(parts, 1):
        total.add(part)
        if progress:
            progress("counting", done, len(runs))
    return total


def shared_paths(files: Iterable[PathLike]) -> list[str]:
    """Names that mean the same to a process with another working folder and other open files."""
    paths = []
    for file in files:
        if file == STANDARD_STREAM or not os.path.isfile(path := os.path.realpath(file)):
            raise OptionError(f"workers read only files, not standard input or a pipe ({file})")
        paths.append(path)
    return paths
