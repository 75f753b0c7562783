"""The files and folders that a user names, and the counts of their words."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...errors import FileError
from ...progress import Progress
from ...text.word_counts import WordCounts, count_words
from ..files import STANDARD_STREAM, PathLike, file_error, lines_of, source_name
from ..tables.word_lists import parse_counts
from .reading import Reading
from .text_kinds import TextKind


def list_files(paths: Iterable[PathLike]) -> list[PathLike]:
    """Replace each folder by the files below it, leaving out hidden ones."""
    files: list[PathLike] = []
    for path in paths:
        if path != STANDARD_STREAM and not os.path.exists(path):
            raise FileError(f"cannot read {source_name(path)}: there is no such file")
        is_folder = path != STANDARD_STREAM and os.path.isdir(path)
        files += sorted(_files_below(Path(path))) if is_folder else [path]
    return files


def count_files(
    paths: Iterable[PathLike], reading: Reading | None = None, progress: Progress | None = None
) -> WordCounts:
    """Add up running text and word lists. `auto` takes a file for text unless it has counts."""
    total, reading = WordCounts(), reading or Reading()
    for path in list_files(paths):
        text = reading.open(path, progress, (TextKind.COUNTS, TextKind.WORDS), whole_lines=False)
        if text.kind is TextKind.COUNTS:
            total.add(parse_counts(lines_of(text.blocks()), source_name(path)))
        elif text.kind is TextKind.WORDS:  # it is read as text is, which lets any line pass
            total.add(dict(count_words(text.blocks())))
        else:
            total.add(count_words(text.blocks()))
    return total


def _files_below(folder: Path) -> Iterator[Path]:
    """Links are followed last, so a file that is reached twice is read under its own name."""
    waiting, seen = deque([folder]), set()
    while waiting:
        path = waiting.popleft()
        try:
            if (real := path.resolve(strict=True)) in seen:
                continue
            seen.add(real)
            below = sorted(path.iterdir()) if path.is_dir() else []
        except (OSError, RuntimeError) as error:  # the latter is for a link that leads to itself
            raise file_error("read", path, error) from None
        if path.is_file():
            yield path
        for each in below:
            if not each.name.startswith("."):
                (waiting.append if each.is_symlink() else waiting.appendleft)(each)
