"""`spacy-morphs segment`"""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

import typer

from ..files import STANDARD_STREAM, read_blocks, split_lines
from ..markers import DEFAULT_MARKER, get_marker
from . import common

if TYPE_CHECKING:
    from ..models.segmenter import Segmenter

_CACHED_TOKENS = 1 << 15


def segment(
    model: common.Model,
    file: common.Text = STANDARD_STREAM,
    marker: common.MarkerName = DEFAULT_MARKER,
    fixed: common.FixedFile = None,
    protected: common.ProtectedFile = None,
    details: Annotated[
        bool,
        typer.Option("--details", help="Print JSON, with offsets, categories and confidences."),
    ] = False,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Mark the morphs in text, one line out for each line in."""
    from ..models.loading import load

    get_marker(marker)
    segmenter = load(model, "segmenter")
    if fixed or protected:
        segmenter = segmenter.with_overrides(**common.read_overrides(fixed, protected, encoding))
    blocks = read_blocks(file, encoding)
    if details:
        common.write_blocks(map(_describer(segmenter), blocks))
    else:
        common.write_blocks((segmenter.segment_text(block, marker) for block in blocks), encoding)


def _describer(segmenter: "Segmenter") -> Callable[[str], str]:
    @lru_cache(_CACHED_TOKENS)
    def describe(token: str) -> str:
        morphs = [
            morph._replace(confidence=round(morph.confidence, 3))._asdict()
            for morph in segmenter.morphs(token)
        ]
        parts = segmenter.compound_parts(token)
        return json.dumps({"token": token, "morphs": morphs, "parts": parts}, ensure_ascii=False)

    return lambda block: "".join(
        f"[{', '.join(map(describe, line.split()))}]\n" for line in split_lines(block)
    )
