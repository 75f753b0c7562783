"""The one place where results become files."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from ..errors import FileError, OptionError
from .files import PathLike, file_error

COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")

_OTHER_COMPRESSIONS = (".zip", ".7z", ".rar", ".tgz", ".lz4", ".lzma", ".br", ".zstd")
_GZIP_LEVEL = 6  # as gzip itself; xopen's default trades a fifth of the size for speed


def without_compression(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path


def check_compression(path: PathLike) -> None:
    """Refuse a name that promises another tool a compression which we do not write."""
    if Path(path).suffix.lower() in _OTHER_COMPRESSIONS:
        raise OptionError(f"cannot write {path}: compress with {', '.join(COMPRESSIONS)}")


def check_writable(path: PathLike) -> None:
    """Fail now rather than after a long job."""
    target = Path(path)
    if os.path.isdir(target):
        raise FileError(f"cannot write {target}: it is a folder")
    if not os.path.isdir(target.parent):
        raise FileError(f"cannot write {target}: there is no folder {target.parent}")
    # Replacing a file needs only the folder's permission, but a read-only file is meant to stay.
    needed = [target] if _is_stream(target) else [target, target.parent]
    if any(os.path.exists(each) and not os.access(each, os.W_OK) for each in needed):
        raise FileError(f"cannot write {target}: permission denied")


@contextlib.contextmanager
def write_atomically(path: PathLike) -> Iterator[BinaryIO]:
    """Give a binary file that takes the place of `path` only once it is whole.

    It is compressed if the suffix of `path` says so.
    """
    check_writable(path)
    target = Path(path)
    try:
        with (
            open(target, "wb") if _is_stream(target) else _draft_of(target.resolve()) as raw,
            _compressed(raw, target.suffix.lower()) as file,
        ):
            yield file
    except FileError:
        raise
    except OSError as error:
        raise file_error("write", path, error) from None


@contextlib.contextmanager
def _draft_of(target: Path) -> Iterator[BinaryIO]:
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _compressed(raw: BinaryIO, suffix: str) -> contextlib.AbstractContextManager[BinaryIO]:
    if suffix not in COMPRESSIONS:
        return contextlib.nullcontext(raw)
    from xopen import xopen

    level = _GZIP_LEVEL if suffix == ".gz" else None
    return xopen(raw, "wb", level, threads=0, format=suffix[1:])


def _is_stream(path: Path) -> bool:
    """Devices and pipes are written to, never replaced."""
    return os.path.exists(path) and not os.path.isfile(path)
