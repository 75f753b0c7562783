"""How long jobs say where they are."""

from collections.abc import Callable, Iterator

Progress = Callable[[str, int, int], None]
"""Called with the name of a stage, the steps done in it, and all its steps (0 if unknown)."""

# Few enough words that a kernel is back in Python, where Ctrl-C is seen, well within a second.
_CHUNK = 4096


def chunks(total: int, stage: str, progress: Progress | None) -> Iterator[tuple[int, int]]:
    """Ranges that cover `total` steps, each reported once it is done."""
    for start in range(0, total, _CHUNK):
        stop = min(start + _CHUNK, total)
        yield start, stop
        if progress:
            progress(stage, stop, total)
