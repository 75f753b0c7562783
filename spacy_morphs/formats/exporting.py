"""Writing a model for another tool."""

import bz2
import gzip
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from ..errors import InputError, MorphsWarning, OptionError, excerpt, require_choice
from ..files import PathLike, check_writable, write_atomically
from ..models.model import Model, segmenter_of
from .arpa_writing import format_arpa
from .brown import format_brown
from .morfessor_text import format_lexicon, format_segmentations
from .records import ExportReport
from .tokenizer_json import format_tokenizer


class _Format(NamedTuple):
    kind: str
    suffix: str
    write: Callable[[Any], tuple[str | Iterator[bytes], ExportReport]]


_FORMATS = {
    "tokenizers": _Format("segmenter", ".json", format_tokenizer),
    "morfessor": _Format("segmenter", ".segm", format_segmentations),
    "morfessor-lexicon": _Format("segmenter", ".lexicon", format_lexicon),
    "brown": _Format("classes", ".paths", format_brown),
    "arpa": _Format("ngrams", ".arpa", format_arpa),
}
# The two that Morfessor reads. Without a time stamp, one model always gives the same bytes.
_COMPRESSORS: dict[str, Callable[[BinaryIO], AbstractContextManager[Any]]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", 6, file, mtime=0),
    ".bz2": lambda file: bz2.BZ2File(file, "wb"),
}
_OTHER_COMPRESSION = (".xz", ".zst", ".zip")


def export(model: Model, path: PathLike, to: str | None = None) -> ExportReport:
    """Write a model in one of the formats of docs/export.md.

    The suffix chooses the format unless `to` does. A further .gz or .bz2 compresses the file.
    """
    if not isinstance(model, Model):
        raise InputError(f"expected a model, not {type(model).__name__}. For a file, use load")
    if model.kind == "analyzer":
        model = segmenter_of(model)
    to = _choose_format(model.kind, Path(path), to)
    check_writable(path)
    text, report = _FORMATS[to].write(model)
    if report.skipped:
        cause = (
            f"the format {to!r} cannot spell {len(report.skipped):,} of the entries, "
            f"such as {excerpt(report.skipped[0])}"
        )
        if not report.entries:
            raise InputError(f"{cause}, and there are no others")
        warnings.warn(f"{cause}. They are left out", MorphsWarning, stacklevel=2)
    compress = _COMPRESSORS.get(Path(path).suffix, nullcontext)
    with write_atomically(path) as raw, compress(raw) as file:
        file.writelines([text.encode()] if isinstance(text, str) else text)
    return report


def _choose_format(kind: str, path: Path, to: str | None) -> str:
    names = {each.suffix: name for name, each in _FORMATS.items() if each.kind == kind}
    if not names:
        raise InputError(f"there is no format to export a model of kind {kind!r} to")
    if path.suffix in _OTHER_COMPRESSION:
        raise OptionError(f"cannot write {path}: compress with {' or '.join(_COMPRESSORS)}")
    if to is not None:
        require_choice("the format", to, list(names.values()))
        return to
    suffix = (Path(path.stem) if path.suffix in _COMPRESSORS else path).suffix.lower()
    if suffix not in names:
        choices = ", ".join(f"{name} ({ending})" for ending, name in names.items())
        raise OptionError(
            f"the name {path} does not tell the format. "
            f"Use one of these suffixes, or --to (in Python, to=): {choices}"
        )
    return names[suffix]
