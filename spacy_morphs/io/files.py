"""The one place where files become text."""

import codecs
import contextlib
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import cast

from ..errors import FileError, InputError, OptionError, line_error
from .file_kinds import binary_kind, is_binary_text

PathLike = str | os.PathLike[str]

STANDARD_STREAM = "-"
_BLOCK_BYTES = 1 << 18
MAX_LINE_LENGTH = 1 << 25
_READ = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_NAME_THE_ENCODING = "its encoding with --encoding (in Python, encoding=)"
_WORD_GAP = re.compile(r"(?<=[^\W_])[ \t](?=[^\W_])")
_LINE_END = re.compile(r"\r\n|\r|\n")


def source_name(path: PathLike) -> str:
    return "standard input" if path == STANDARD_STREAM else os.fspath(path)


def read_blocks(path: PathLike, encoding: str = "utf-8", whole_lines: bool = True) -> Iterator[str]:
    """Stream a file, compressed or not, as runs of lines with their ends untouched.

    A block comes as soon as its bytes do, so a pipe is answered line by line. Unless `whole_lines`,
    a very long line comes in several blocks, which part at a space between two letters or digits.
    """
    pending: list[str] = []
    size = 0
    for line_number, text in _decode(path, encoding):
        end = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1
        if not (end or whole_lines) and size > _BLOCK_BYTES and (gap := _WORD_GAP.search(text)):
            end = gap.end()
        if end:
            yield "".join([*pending, text[:end]])
            pending, size = [], 0
        pending.append(text[end:])
        size += len(text) - end
        if size > MAX_LINE_LENGTH:
            cause = f"it has more than {MAX_LINE_LENGTH:,} characters. Break it into shorter lines"
            raise line_error(source_name(path), line_number, cause)
    if rest := "".join(pending):
        yield rest


def read_lines(path: PathLike, encoding: str = "utf-8") -> Iterator[str]:
    """Stream the lines of a file without their ends, blank ones included."""
    return lines_of(read_blocks(path, encoding))


def lines_of(blocks: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(map(split_lines, blocks))


def split_lines(block: str) -> list[str]:
    lines = _LINE_END.split(block) if "\r" in block else block.split("\n")
    return lines if lines[-1] else lines[:-1]


def read_bytes(path: PathLike) -> bytes:
    try:
        return sys.stdin.buffer.read() if path == STANDARD_STREAM else Path(path).read_bytes()
    except OSError as error:
        raise file_error("read", path, error) from None


def _decode(path: PathLike, encoding: str) -> Iterator[tuple[int, str]]:
    """Pieces of text, each with the number of the line in which it starts."""
    try:
        "".encode(encoding)
        decoder = codecs.getincrementaldecoder(encoding)()
    except LookupError:
        raise OptionError(f"{encoding!r} is not a text encoding that Python knows") from None
    line_number, previous = 1, ""
    for data in read_chunks(path):
        if not previous and (kind := binary_kind(data)):
            raise InputError(f"{source_name(path)} is {kind}, and plain text is needed here")
        state = decoder.getstate()
        try:
            text = decoder.decode(data, final=not data)
        except UnicodeError as error:
            decoder.setstate(state)
            good = _decodable_start(decoder, data)
            raise line_error(
                source_name(path),
                line_number + _count_line_ends(previous, good),
                f"the bytes are not {encoding} ({getattr(error, 'reason', error)}). "
                f"If the file is text, name {_NAME_THE_ENCODING}",
            ) from None
        if not previous and is_binary_text(text):
            raise InputError(
                f"{source_name(path)} is full of NUL or other control characters, so it is binary "
                f"data and not {encoding} text. If it is UTF-16, name {_NAME_THE_ENCODING}"
            )
        if text:
            yield line_number, text if previous else text.removeprefix("\ufeff")
            line_number += _count_line_ends(previous, text)
            previous = text


def _decodable_start(decoder: codecs.IncrementalDecoder, data: bytes) -> str:
    good = []
    with contextlib.suppress(UnicodeError):
        for index in range(len(data)):
            good.append(decoder.decode(data[index : index + 1]))
    return "".join(good)


def _count_line_ends(previous: str, text: str) -> int:
    count = text.count("\n") - (previous.endswith("\r") and text.startswith("\n"))
    return count + text.count("\r") - text.count("\r\n") if "\r" in text else count


def read_chunks(path: PathLike) -> Iterator[bytes]:
    """The file's bytes after decompression, ending with an empty chunk."""
    from xopen import xopen

    try:
        standard_input = contextlib.nullcontext(sys.stdin.buffer)
        # Opened by number it has no name, so xopen goes by its content and not by its suffix.
        with standard_input if path == STANDARD_STREAM else open(os.open(path, _READ), "rb") as raw:
            file = cast(io.BufferedReader, xopen(raw, "rb", threads=0))
            while data := file.read1(_BLOCK_BYTES):
                yield data
    except Exception as error:  # each decompressor has an error class of its own
        raise file_error("read", path, error) from None
    yield b""


def file_error(action: str, path: PathLike, error: Exception) -> FileError:
    cause = getattr(error, "strerror", None) or error
    return FileError(f"cannot {action} {source_name(path)}: {cause}")
