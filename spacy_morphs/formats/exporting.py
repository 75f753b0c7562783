"""Writing a model for another tool."""

import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..checks import require_choice
from ..errors import InputError, MorphsWarning, OptionError, excerpt
from ..io.files import PathLike
from ..io.outputs import check_compression, check_writable, without_compression, write_atomically
from ..models.base import Model, segmenter_of
from .arpa.writing import format_arpa
from .brown import format_brown
from .morfessor.text import format_lexicon, format_segmentations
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


def export(model: Model, path: PathLike, to: str | None = None) -> ExportReport:
    """Write a model for another tool.

    Parameters
    ----------
    model : Model
        A segmenter, an analyzer for its segmenter, word classes or an n-gram model.
    path : str or path
        Its suffix chooses the format: .json, .segm, .lexicon, .paths or .arpa. A further .gz, .bz2,
        .xz or .zst compresses it.
    to : str, optional
        The format, whatever the suffix: "tokenizers", "morfessor", "morfessor-lexicon", "brown" or
        "arpa".

    Returns
    -------
    ExportReport
        What was written, and where it falls short of the model.

    Raises
    ------
    FileError
        If the file cannot be written.
    InputError
        If no format can hold the model.
    OptionError
        If the format is unknown, or is for another kind of model.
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
    with write_atomically(path) as file:
        file.writelines([text.encode()] if isinstance(text, str) else text)
    return report


def _choose_format(kind: str, path: Path, to: str | None) -> str:
    names = {each.suffix: name for name, each in _FORMATS.items() if each.kind == kind}
    if not names:
        raise InputError(f"there is no format to export a model of kind {kind!r} to")
    check_compression(path)
    if to is not None:
        require_choice("the format", to, list(names.values()))
        return to
    suffix = without_compression(path).suffix.lower()
    if suffix not in names:
        choices = ", ".join(f"{name} ({ending})" for ending, name in names.items())
        raise OptionError(
            f"the name {path} does not tell the format. "
            f"Use one of these suffixes, or --to (in Python, to=): {choices}"
        )
    return names[suffix]
