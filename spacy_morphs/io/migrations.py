"""Bringing the contents of an older model file to the present format. Its answers stay the same."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_NOTHING = np.zeros(0, np.uint8)


def from_format_1(header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> None:
    """In place. Such a model dropped nothing for being rare, and has the first text rules."""
    _mark_parts(header)
    for name in list(arrays):
        if name.endswith("categories.counts"):
            arrays[name.removesuffix("counts") + "dropped"] = np.zeros(31 * 3, np.uint8)
        elif name.endswith("fixed.sizes"):
            for strings in ("variants", "variants.usual", "clitics", "wholes"):
                for part in ("text", "lengths"):
                    arrays[f"{name.removesuffix('fixed.sizes')}{strings}.{part}"] = _NOTHING
        elif name == "census/n_fillers":
            arrays["census/filler_types"] = arrays[name]


def _mark_parts(header: dict[str, Any]) -> None:
    """Whatever is amiss here is left for the model's own checks."""
    waiting: list[object] = [header]
    while waiting:
        if isinstance(part := waiting.pop(), dict):
            if isinstance(options := part.get("options"), dict) and "seed" in options:
                options["keep_private"] = True
            if "kind" in part:
                part |= {"text_rules": 1, "capital_variants": 0}
            parts = part.get("parts")
            waiting += [part.get("summary"), *(parts.values() if isinstance(parts, dict) else ())]
