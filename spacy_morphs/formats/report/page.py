"""Models as one HTML page that needs no other file."""

import base64
import hashlib
import re
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from ...about import __version__
from ...models.base import Model
from ..tables import printable
from .samples import draw_sample
from .tables import list_tables

_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")  # they would scramble the text after them
_CURVE_UNITS = {
    "kneser-ney": "bits per unit",
    "mixture": "bits per token",
    "consensus": "bits per possible cut",
}


class Curve(NamedTuple):
    unit: str
    highest: float
    lowest: float
    points: list[tuple[float, float, float]]
    """Across and down from 0 to 1, and the value."""


def render_report(
    models: Sequence[tuple[str, Model]], sample: list[str] | None = None, top: int = 1000
) -> str:
    """A section for each named model, with the lines of `sample` and tables of `top` rows."""
    environment = jinja2.Environment(
        autoescape=True,
        finalize=_show,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    template = environment.from_string(_resource("report.html.jinja"))
    script = _resource("report.js")
    return template.render(
        sections=[_section(name, model, sample, top) for name, model in models],
        version=__version__,
        script=Markup(script),
        # The page's policy lets this script run, and no other.
        digest=Markup(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()),
    )


def _resource(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _section(name: str, model: Model, sample: list[str] | None, top: int) -> dict[str, Any]:
    facts = model.info()
    options = facts.pop("options")
    facts.pop("curve", None)
    return {
        "name": name,
        "facts": facts,
        "options": options,
        "curve": _curve(model),
        "sample": draw_sample(model, sample),
        "tables": list_tables(model, top),
    }


def _curve(model: Model) -> Curve | None:
    values, unit = model.info().get("curve"), _CURVE_UNITS.get(model.method, "nats")
    if values is None and model.kind == "analyzer":
        segmenter = getattr(model, "segmenter", None)
        curve = _curve(segmenter) if segmenter else None
        return curve._replace(unit=f"{curve.unit}, of its segmenter") if curve else None
    # Loading does not check the summary, so it can hold anything.
    if not isinstance(values, list) or not values:
        return None
    if not all(isinstance(value, int | float) and abs(value) < 1e300 for value in values):
        return None
    highest, lowest = max(values), min(values)
    points = [
        (step / max(len(values) - 1, 1), (highest - value) / (highest - lowest or 1), value)
        for step, value in enumerate(values)
    ]
    return Curve(unit, highest, lowest, points)


def _show(value: object) -> object:
    """Every value passes here on its way into the page, before it is escaped."""
    if isinstance(value, Markup):
        return value
    if isinstance(value, list | tuple):
        return ", ".join(str(_show(each)) for each in value)
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    if type(value) is int:
        return f"{value:,}"
    # Nobody reads the page back, so a backslash can stay single.
    text = "\\".join(map(printable, str(value).split("\\")))
    return _REORDERING.sub(lambda match: ascii(match[0])[1:-1], text)
