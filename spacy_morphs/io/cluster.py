"""Running one function on many items, in this process or on Dask, with the same outcome."""

import contextlib
import logging
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby
from typing import Any, TypeVar

from ..about import __version__
from ..errors import MorphsError, MorphsWarning, OptionError

Item = TypeVar("Item")
Result = TypeVar("Result")

_TASKS_PER_THREAD, _TASK_BYTES = 16, 1 << 25
_ANY_LOOPBACK_PORT = "127.0.0.1:0"
_GRACE_SECONDS = 0.25
_LOCAL_SETTINGS: dict[str, Any] = {
    # Each of these makes workers slower, to serve a dashboard or a memory limit that they lack.
    "distributed.worker.profile.enabled": False,
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None,
    "distributed.admin.system-monitor.gil.enabled": False,
    # Dask starts its HTTP servers even with no dashboard. These leave them nothing to serve.
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
}


class ClusterError(MorphsError):
    """Dask cannot be reached, or cannot finish a job."""


class Cluster:
    """The workers of a Dask `client`, or without one this process alone."""

    def __init__(self, client: Any = None) -> None:
        self.client = client

    @property
    def threads(self) -> int:
        """How many items it works on at a time."""
        return max(1, sum(self.client.nthreads().values())) if self.client else 1

    def map(
        self,
        function: Callable[[Item], Result],
        items: Sequence[Item],
        name: Callable[[Item], str],
        sizes: Sequence[int] | None = None,
    ) -> Iterator[Result]:
        """Results, warnings and the first error come in the order of the items.

        The function must be safe to repeat, as the items of a lost worker are done again. With
        their `sizes` in bytes, small items travel together: each task costs a few milliseconds.
        """
        if self.client is None:
            yield from map(function, items)
            return
        from concurrent.futures import CancelledError

        from distributed import KilledWorker

        if sizes is None:
            tasks = [[item] for item in items]
        else:
            most = max(_TASKS_PER_THREAD * self.threads, sum(sizes) // _TASK_BYTES)
            tasks = even_runs(items, sizes, most)
        attempt = partial(_attempt, function, __version__)
        futures = deque(self.client.map(attempt, list(map(_Task, tasks)), pure=False))
        for task in tasks:
            named = name(task[0]) + (f" and the {len(task) - 1} after it" if task[1:] else "")
            try:
                # Dropping the future frees its result on the worker.
                results, caught, error = futures.popleft().result()
            except KilledWorker:
                raise ClusterError(
                    f"every worker that took {named} died. It may need more memory"
                ) from None
            except (CancelledError, OSError):
                raise ClusterError(f"lost the Dask scheduler before {named}") from None
            for message, category in caught:
                warnings.warn(message, category, stacklevel=2)
            yield from results
            if error:
                raise error


class _Task:
    """Dask would search a bare list for keys and tasks of its own."""

    def __init__(self, items: list[Any]) -> None:
        self.items = items


def even_runs(items: Sequence[Item], sizes: Sequence[int], most: int) -> list[list[Item]]:
    """At most that many runs of neighbouring items, of about one size."""
    weights = [size + 1 for size in sizes]
    total = sum(weights)
    places = [
        (end - (weight + 1) // 2) * most // total
        for weight, end in zip(weights, accumulate(weights), strict=True)
    ]
    runs = groupby(zip(places, items, strict=True), key=lambda pair: pair[0])
    return [[item for _, item in run] for _, run in runs]


def check_choice(workers: int | None, scheduler: str | None) -> None:
    if workers is not None and scheduler is not None:
        raise OptionError("give --workers or --scheduler, not both")
    if workers is not None and workers < 1:
        raise OptionError(f"--workers must be at least 1, not {workers}")
    if scheduler is not None and not scheduler.strip():
        raise OptionError("--scheduler needs an address, such as tcp://127.0.0.1:8786")


@contextlib.contextmanager
def connect(workers: int | None = None, scheduler: str | None = None) -> Iterator[Cluster]:
    """Start `workers` processes on loopback, or join a `scheduler`. With neither, use no Dask."""
    check_choice(workers, scheduler)
    if workers is None and scheduler is None:
        yield Cluster()
        return
    try:
        import dask.config
        import distributed
    except ImportError:
        raise OptionError("--workers and --scheduler need Dask: pip install distributed") from None
    library: Any = distributed  # it is only partly typed
    with contextlib.ExitStack() as stack:
        address = scheduler
        if workers is not None:
            stack.enter_context(dask.config.set(_LOCAL_SETTINGS))
            local = _start_locally(library, workers)
            address = stack.enter_context(local).scheduler_address
            stack.push(partial(_stop_after_fault, local))
        try:
            client = stack.enter_context(library.Client(address, set_as_default=False))
        except (OSError, ValueError) as error:
            raise ClusterError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        if not client.nthreads():
            message = f"the scheduler at {address} has no workers yet. Waiting for one"
            warnings.warn(message, MorphsWarning, stacklevel=3)
        yield Cluster(client)


def _start_locally(distributed: Any, workers: int) -> Any:
    # Told no address for their HTTP servers, the scheduler takes port 8787, and the workers of
    # older versions listen on every interface. LocalCluster's own option would add a dashboard.
    class Nanny(distributed.Nanny):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options | {"dashboard_address": _ANY_LOOPBACK_PORT})

    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        worker_class=Nanny,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": _ANY_LOOPBACK_PORT},
        memory_limit=0,
        silence_logs=logging.CRITICAL,
    )


def _stop_after_fault(local: Any, fault: object, *_: object) -> None:
    """After Ctrl-C or an error, Dask would give each busy worker seconds to finish."""
    for nanny in list(local.workers.values()) if fault else []:
        with contextlib.suppress(Exception):  # closing the cluster tries again
            local.sync(nanny.close, timeout=_GRACE_SECONDS)


def _attempt(
    function: Callable[[Any], Result], version: str, task: _Task
) -> tuple[list[Result], list[tuple[str, type[Warning]]], MorphsError | None]:
    """Faults in the input go back as values, so that no worker logs them as its own failure."""
    results, error = [], None
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", MorphsWarning)
        try:
            if version != __version__:
                raise ClusterError(
                    f"a worker has spacy-morphs {__version__}, and this is {version}"
                )
            for item in task.items:
                results.append(function(item))
        except MorphsError as fault:
            error = fault
    return results, [(str(each.message), each.category) for each in caught], error
