"""`spacy-morphs info`"""

import json
from typing import Annotated

from . import common
from .common import flag
from .standard_output import write_blocks


def info(
    model: common.ModelPath,
    as_json: Annotated[bool, flag("Print JSON, not a table.", "--json")] = False,
) -> None:
    """Show how a model was made."""
    from ..models.loading import load

    facts = load(model).info()
    if as_json:
        write_blocks([json.dumps(facts, indent=2) + "\n"])
        return
    options = facts.pop("options")
    lines = [f"{name.replace('_', ' '):<22}{_show(value)}" for name, value in facts.items()]
    lines += ["options", *(f"  {name:<20}{value!r}" for name, value in options.items())]
    write_blocks(line + "\n" for line in lines)


def _show(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(_show, value))
    if isinstance(value, float):
        return f"{value:.1f}" if abs(value) >= 1000 else f"{value:.4g}"
    return str(value) if str(value).isprintable() else ascii(value)
