"""Word counts from the files and folders that a user names."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from ..errors import FileError, InputError, require_choice
from ..files import STANDARD_STREAM, PathLike, read_blocks, source_name, split_lines
from ..progress import Progress
from .json_lines import is_json_lines, json_blocks
from .running_text import count_words
from .word_lists import looks_like_counts, parse_counts

INPUT_FORMATS = ("auto", "text", "counts")

_OPENING_CHARACTERS = 1 << 16
_MOST_NULS = 0.05  # of all characters; web text has a stray one now and then


def list_files(paths: Iterable[PathLike]) -> list[PathLike]:
    """Replace each folder by the files below it, leaving out hidden ones."""
    files: list[PathLike] = []
    for path in paths:
        if path == STANDARD_STREAM or not os.path.isdir(path):
            if path != STANDARD_STREAM and not os.path.exists(path):
                raise FileError(f"cannot read {source_name(path)}: there is no such file")
            files.append(path)
            continue
        below = sorted(file.relative_to(path) for file in Path(path).rglob("*") if file.is_file())
        visible = [file for file in below if not any(part[0] == "." for part in file.parts)]
        files.extend(path / file for file in visible)
    return files


def count_files(
    paths: Iterable[PathLike],
    format: str = "auto",
    encoding: str = "utf-8",
    progress: Progress | None = None,
) -> Counter[str]:
    """Add up running text and word lists. `auto` takes a file for text unless it has counts."""
    require_choice("format", format, INPUT_FORMATS)
    parts = (_count_file(path, format, encoding, progress) for path in list_files(paths))
    total = Counter(next(parts, {}))
    for part in parts:
        total.update(part)
    return total


def text_blocks(
    path: PathLike, encoding: str, progress: Progress | None, whole_lines: bool = True
) -> Iterator[str]:
    """Runs of lines of text. The first is long enough to judge the file by."""
    if is_json_lines(path):
        return json_blocks(checked_blocks(path, encoding, progress), source_name(path))
    return checked_blocks(path, encoding, progress, whole_lines)


def checked_blocks(
    path: PathLike, encoding: str, progress: Progress | None, whole_lines: bool = True
) -> Iterator[str]:
    """As `read_blocks` gives them, but the first is longer, and is checked to be text."""
    blocks = _reported(
        read_blocks(path, encoding, whole_lines), f"reading {source_name(path)}", progress
    )
    first = _opening(blocks)
    if first.count("\0") > _MOST_NULS * len(first):
        raise InputError(
            f"{source_name(path)} is full of NUL characters, so it is not {encoding} text. "
            "Name the file's encoding with --encoding (in Python, encoding=)"
        )
    return chain([first], blocks)


def _count_file(
    path: PathLike, format: str, encoding: str, progress: Progress | None
) -> dict[str, int]:
    blocks = text_blocks(path, encoding, progress, whole_lines=False)
    first = next(blocks)
    blocks = chain([first], blocks)
    if format == "counts" or (format == "auto" and looks_like_counts(split_lines(first))):
        return parse_counts(chain.from_iterable(map(split_lines, blocks)), source_name(path))
    return count_words(blocks)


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
