"""Bringing the contents of an older model file to the present format. Its answers stay the same."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def from_format_1(header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> None:
    """In place. Such a model dropped nothing for being rare."""
    _mark_as_keeping_private(header)
    for name in list(arrays):
        if name.endswith("categories.counts"):
            arrays[name.removesuffix("counts") + "dropped"] = np.zeros(31 * 3, np.uint8)
        elif name == "census/n_fillers":
            header["joins_codes"] = False
            arrays["census/filler_types"] = arrays[name]


def _mark_as_keeping_private(header: dict[str, Any]) -> None:
    """Whatever is amiss here is left for the model's own checks."""
    waiting: list[object] = [header]
    while waiting:
        if isinstance(part := waiting.pop(), dict):
            if isinstance(options := part.get("options"), dict) and "seed" in options:
                options["keep_private"] = True
            parts = part.get("parts")
            waiting += [part.get("summary"), *(parts.values() if isinstance(parts, dict) else ())]
