"""Writing to standard output, so that no failure goes unseen."""

import codecs
import contextlib
import io
import os
import sys
from collections.abc import Iterable, Iterator

from ..errors import FileError, OptionError, excerpt


class _CheckedStream(io.BufferedWriter):
    """Unlike a bare file, which PYTHONUNBUFFERED gives, it finishes a write that was cut short."""

    def write(self, data: "bytes | bytearray | memoryview") -> int:  # type: ignore[override]
        try:
            size = super().write(data)
            self.flush()
        except OSError as error:
            # What is left in the buffer would fail again on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            if isinstance(error, BrokenPipeError):
                raise
            raise FileError(f"cannot write standard output: {error.strerror}") from None
        return size


@contextlib.contextmanager
def checked_standard_output() -> Iterator[None]:
    """Within this, a write to `sys.stdout` is either whole or raises, whoever makes it."""
    given = sys.stdout
    try:
        # Python gives None for a closed one. A file that is open only to read refuses writes too.
        number = given.fileno() if given else os.open(os.devnull, os.O_RDONLY)
    except io.UnsupportedOperation:  # a caller is capturing it
        yield
        return
    stream = _CheckedStream(io.FileIO(number, "w", closefd=False))
    encoding = given.encoding if given else "utf-8"
    with contextlib.redirect_stdout(
        io.TextIOWrapper(stream, encoding, "backslashreplace", write_through=True)
    ):
        yield


def encode_blocks(blocks: Iterable[str | bytes], encoding: str) -> Iterator[bytes]:
    encoder = None
    for block in blocks:
        if encoder is None:  # only now, as reading the first block reports an unknown encoding
            encoder = codecs.getincrementalencoder(
                codecs.lookup(encoding).name.removesuffix("-sig")
            )()
        try:
            yield block if isinstance(block, bytes) else encoder.encode(block)
        except UnicodeEncodeError as error:
            unwritable = excerpt(error.object[error.start : error.end])
            raise OptionError(f"{unwritable} cannot be written in {encoding}") from None


def write_blocks(blocks: Iterable[str | bytes], encoding: str = "utf-8") -> None:
    """Write each block at once, with its line ends as they are."""
    for data in encode_blocks(blocks, encoding):
        sys.stdout.buffer.write(data)
