"""What a command may replace: never its input, and only a file of the kind that it writes."""

import contextlib
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..errors import MorphsError, OptionError
from ..io.file_kinds import starts_like_model
from ..io.files import STANDARD_STREAM, PathLike, read_chunks, source_name
from ..io.outputs import check_compression, check_writable

_REPORT_START = re.compile(
    rb"\s*<!doctype html>.*? spacy-morphs</title>", re.IGNORECASE | re.DOTALL
)
_COUNT_ROW = re.compile(rb"\s*\d+\s+\S+\s*")
_COUNT_ROWS_SEEN, _LEAST_COUNT_ROW_SHARE = 100, 0.9


def _starts_like_counts(start: bytes) -> bool:
    """A few of its words may hold spaces. Numbered sentences all do."""
    rows = start.splitlines()[:_COUNT_ROWS_SEEN]
    n_counted = sum(bool(_COUNT_ROW.fullmatch(row)) for row in rows)
    return n_counted >= _LEAST_COUNT_ROW_SHARE * len(rows)


class Replaceable(NamedTuple):
    """The files that a command takes for earlier results of its own."""

    complaint: str
    accepts: Callable[[bytes], bool]
    """Is given the start of the file."""


MODEL = Replaceable("is not a model", starts_like_model)
EXPORT = Replaceable("is a model", lambda start: not starts_like_model(start))
REPORT = Replaceable("is not a report", lambda start: bool(_REPORT_START.match(start)))
WORD_LIST = Replaceable("is not a list of counts", _starts_like_counts)


def check_output(
    output: str, inputs: Iterable[PathLike | None], force: bool, kind: Replaceable = MODEL
) -> None:
    """With its name forgotten, as in `-o books/*.txt`, the output is a file meant as an input."""
    if output == STANDARD_STREAM:
        raise OptionError("-o needs the name of a file")
    if kind is not MODEL:
        check_compression(output)
    check_writable(output)
    if force or not os.path.isfile(output):
        return
    check_not_inputs([output], inputs)
    if os.path.getsize(output) and not _is_of_kind(output, kind):
        raise OptionError(
            f"-o would overwrite {output}, which {kind.complaint}. "
            "Name another output, or give --force"
        )


def check_not_inputs(outputs: Iterable[PathLike], inputs: Iterable[PathLike | None]) -> None:
    """None of these files may be an input under another name."""
    read = _by_identity(inputs)
    for output in outputs:
        if path := read.get(_identity(os.stat(output))):
            raise OptionError(
                f"-o would overwrite the input {output if path == STANDARD_STREAM else path}. "
                "Name another output, or give --force"
            )


def check_standard_output(inputs: Iterable[PathLike | None]) -> None:
    """With `>> FILE`, a command would read its own results for ever."""
    try:
        status = os.fstat(sys.stdout.fileno())
    except (OSError, ValueError):  # it is no real file
        return
    if stat.S_ISREG(status.st_mode) and (path := _by_identity(inputs).get(_identity(status))):
        raise OptionError(f"{source_name(path)} is both the input and standard output")


def _is_of_kind(path: str, kind: Replaceable) -> bool:
    try:
        start = next(read_chunks(path))
    except MorphsError:
        return False
    return not start or kind.accepts(start)


def _by_identity(paths: Iterable[PathLike | None]) -> dict[tuple[int, int], PathLike]:
    found = {}
    for path in filter(None, paths):
        with contextlib.suppress(OSError):  # reading it will say what is wrong
            found[_identity(os.stat(0 if path == STANDARD_STREAM else path))] = path
    return found


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino
