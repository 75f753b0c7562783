"""`spacy-morphs segment`"""

import json
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Annotated

from ..io.corpus.reading import OpenText
from ..io.corpus.text_kinds import TextKind
from ..io.files import STANDARD_STREAM
from ..text.markers import DEFAULT_MARKER, get_marker
from . import common
from .common import flag

if TYPE_CHECKING:
    from ..segmentation.segmenter import Segmenter

_CACHED_TOKENS = 1 << 15


def segment(
    model: common.ModelPath,
    file: common.TextPath = STANDARD_STREAM,
    marker: common.MarkerName = DEFAULT_MARKER,
    fixed: common.FixedFile = None,
    protected: common.ProtectedFile = None,
    details: Annotated[
        bool, flag("Print JSON, with offsets, categories and confidences.", "--details")
    ] = False,
    source_format: common.From = "auto",
    column: common.ColumnName = None,
    unwrap: common.AlwaysUnwrap = False,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Mark the morphs in text, one line out for each line in."""
    reading = common.reading_of(locals())
    converter(model, marker, fixed, protected, details, encoding).print(file, reading)


def converter(
    model: str,
    marker: str = DEFAULT_MARKER,
    fixed: str | None = None,
    protected: str | None = None,
    details: bool = False,
    encoding: str = "utf-8",
) -> common.Converter:
    from ..models.loading import load

    style = get_marker(marker)
    segmenter = load(model, "segmenter")
    if fixed or protected:
        segmenter = segmenter.with_overrides(**common.read_overrides(encoding, protected, fixed))
    if details:
        describe = _describer(segmenter)
        return common.Converter(lambda text: map(describe, text.lines()), ".jsonl")
    mark = partial(segmenter.segment_text, marker=marker)
    return common.Converter(
        lambda text: map(mark, _line_for_line(text)), ".seg", encoding, style.needs_whole_lines
    )


def _line_for_line(text: OpenText) -> Iterator[str]:
    """A record's own line breaks become spaces."""
    if text.kind is TextKind.TEXT:
        return text.blocks()
    return ("".join(" ".join(line.splitlines()) + "\n" for line in run) for run in text.lines())


def _describer(segmenter: "Segmenter") -> Callable[[list[str]], str]:
    @lru_cache(_CACHED_TOKENS)
    def describe(token: str) -> str:
        morphs = [
            morph._replace(confidence=round(morph.confidence, 3))._asdict()
            for morph in segmenter.morphs(token)
        ]
        parts = segmenter.compound_parts(token)
        return json.dumps({"token": token, "morphs": morphs, "parts": parts}, ensure_ascii=False)

    return lambda lines: "".join(f"[{', '.join(map(describe, line.split()))}]\n" for line in lines)
