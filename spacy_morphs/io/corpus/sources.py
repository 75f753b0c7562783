"""Text and word counts from the files and folders that a user names."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from ...checks import require_choice
from ...errors import FileError, InputError
from ...progress import Progress
from ...text.word_counts import WordCounts, count_words
from ..files import STANDARD_STREAM, PathLike, file_error, lines_of, read_blocks, source_name
from ..tables.word_lists import parse_counts
from .json_lines import is_json_lines, json_blocks
from .text_kinds import TextKind, kind_of

INPUT_FORMATS = ("auto", "text", "counts")
TEXT_FORMATS = ("auto", "text")

_OPENING_CHARACTERS = 1 << 16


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
    paths: Iterable[PathLike],
    format: str = "auto",
    encoding: str = "utf-8",
    progress: Progress | None = None,
) -> WordCounts:
    """Add up running text and word lists. `auto` takes a file for text unless it has counts."""
    require_choice("format", format, INPUT_FORMATS)
    total = WordCounts()
    for path in list_files(paths):
        kind, blocks = open_source(path, format, encoding, progress, whole_lines=False)
        if kind is TextKind.COUNTS:
            total.add(parse_counts(lines_of(blocks), source_name(path)))
        elif kind is TextKind.WORDS:  # it is read as text is, which lets any line pass
            total.add(dict(count_words(blocks)))
        else:
            total.add(count_words(as_text(path, kind, blocks)))
    return total


def text_blocks(
    path: PathLike, format: str, encoding: str, progress: Progress | None = None
) -> Iterator[str]:
    """Runs of lines of running text."""
    return as_text(path, *open_source(path, format, encoding, progress))


def open_source(
    path: PathLike, format: str, encoding: str, progress: Progress | None, whole_lines: bool = True
) -> tuple[TextKind, Iterator[str]]:
    """What a file holds, by `format` or else by its start, and its runs of lines."""
    is_named_json = is_json_lines(path)
    blocks = read_blocks(path, encoding, whole_lines or is_named_json)
    blocks = _reported(blocks, f"reading {source_name(path)}", progress)
    first = _opening(blocks)
    if is_named_json:
        kind = TextKind.JSON_LINES
    elif format == "auto":
        kind = kind_of(first)
    else:
        kind = TextKind.COUNTS if format == "counts" else TextKind.TEXT
    return kind, chain([first], blocks)


def as_text(path: PathLike, kind: TextKind, blocks: Iterator[str]) -> Iterator[str]:
    if kind is TextKind.JSON_LINES:
        return json_blocks(blocks, source_name(path))
    if kind is not TextKind.TEXT:
        raise InputError(
            f"{source_name(path)} is not running text: it looks like {kind.value}. To read it as "
            'text all the same, give --format text (in Python or a config, format="text")'
        )
    return blocks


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


def _opening(blocks: Iterator[str]) -> str:
    """Enough text to judge a file by, however slowly a pipe gives it."""
    taken, size = [], 0
    for block in blocks:
        taken.append(block)
        size += len(block)
        if size >= _OPENING_CHARACTERS:
            break
    return "".join(taken)


def _reported(blocks: Iterable[str], stage: str, progress: Progress | None) -> Iterator[str]:
    characters = 0
    for block in blocks:
        yield block
        characters += len(block)
        if progress:
            progress(stage, characters, 0)
