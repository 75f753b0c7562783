"""A folder with one result for each input file."""

import contextlib
import os
import shutil
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from ..errors import FileError, OptionError
from ..io.corpus.sources import list_files
from ..io.files import STANDARD_STREAM, PathLike
from ..io.outputs import without_compression


def name_outputs(inputs: list[str], folder: Path, suffix: str) -> dict[Path, PathLike]:
    """Each output with its input. The files of an input folder keep their places below it."""
    sources: dict[Path, PathLike] = {}
    taken: dict[str, PathLike] = {}
    for given in inputs:
        if given == STANDARD_STREAM:
            raise OptionError("standard input has no name to give its result. Name files")
        is_folder = os.path.isdir(given)
        if is_folder and folder.resolve().is_relative_to(Path(given).resolve()):
            raise OptionError(f"-o must be outside the input folder {given}")
        for file in list_files([given]):
            name = Path(file).relative_to(given) if is_folder else Path(Path(file).name)
            output = folder / f"{without_compression(name)}{suffix}"
            if _key(output) in taken:
                raise _clash(taken[_key(output)], file, output)
            sources[output] = taken[_key(output)] = file
    if not sources:
        raise OptionError(f"there are no files in {', '.join(inputs)}")
    for output, file in sources.items():
        for parent in output.parents:
            if _key(parent) in taken:
                raise _clash(taken[_key(parent)], file, parent)
    return sources


@contextlib.contextmanager
def drafts_in(folder: Path) -> Iterator[Path]:
    """A hidden folder for results on their way. What a killed worker leaves goes with it."""
    drafts = folder.resolve() / f".{os.urandom(8).hex()}.tmp"
    with _writing(folder):
        drafts.mkdir(parents=True)
    try:
        yield drafts
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def publish(draft: Path, output: Path) -> None:
    with _writing(output):
        output.parent.mkdir(parents=True, exist_ok=True)
        if output.exists():
            shutil.copymode(output, draft)
        os.replace(draft, output)


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from None


def _key(path: Path) -> str:
    """Some file systems tell neither cases nor normal forms apart."""
    return unicodedata.normalize("NFC", str(path)).casefold()


def _clash(first: PathLike, second: PathLike, output: Path) -> OptionError:
    return OptionError(
        f"{first} and {second} would both be written to {output}. "
        "Rename one, or name a folder that holds both"
    )
