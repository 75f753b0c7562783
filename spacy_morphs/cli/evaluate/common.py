"""What the `evaluate` commands share: options for intervals, models, and the look of a report."""

from typing import Annotated, Any

from ...errors import ModelFileError
from ...io.files import source_name
from ..common import flag, option

Confidence = Annotated[float, option("Give intervals this coverage.")]
Samples = Annotated[int, option("Resample the test items this many times.")]
ResamplingSeed = Annotated[int, option("Seed everything random with this number.")]
AsJson = Annotated[bool, flag("Print JSON, not a table.", "--json")]


def load_cutter(path: str) -> Any:
    """An analyzer, a segmenter, or the segmenter that another model carries."""
    from ...models.loading import load

    model = load(path)
    if model.kind in ("analyzer", "segmenter"):
        return model
    if (segmenter := getattr(model, "segmenter", None)) is None:
        raise ModelFileError(
            f"{source_name(path)} is a model of kind {model.kind!r}, and a segmenter or an "
            "analyzer is needed. Make one with `spacy-morphs train segmenter`"
        )
    return segmenter


def interval_note(confidence: float) -> str:
    return f"; {100 * confidence:g}% intervals in brackets"


def number(value: float | None, interval: tuple[float, float] | None = None, sign: str = "") -> str:
    text = "-" if value is None else f"{value:{sign}.4f}"
    return f"{text} [{interval[0]:{sign}.4f}, {interval[1]:{sign}.4f}]" if interval else text


def table(title: str, header: list[str], rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in [header, *rows])
    return "\n".join([title, *lines])
