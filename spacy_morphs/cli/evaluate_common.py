"""What the `evaluate` commands share: options for intervals, and the look of a report."""

from typing import Annotated

import typer

Confidence = Annotated[float, typer.Option(help="The coverage of intervals.")]
Samples = Annotated[int, typer.Option(help="How often to resample the test items.")]
ResamplingSeed = Annotated[int, typer.Option(help="For everything random.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")]


def interval_note(confidence: float) -> str:
    return f"; {100 * confidence:g}% intervals in brackets"


def number(value: float | None, interval: tuple[float, float] | None = None, sign: str = "") -> str:
    text = "-" if value is None else f"{value:{sign}.4f}"
    return f"{text} [{interval[0]:{sign}.4f}, {interval[1]:{sign}.4f}]" if interval else text


def table(title: str, header: list[str], rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in [header, *rows])
    return "\n".join([title, *lines])
