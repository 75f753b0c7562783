"""`spacy-morphs segment`"""

from ..files import STANDARD_STREAM, read_blocks
from ..markers import DEFAULT_MARKER, get_marker
from . import common


def segment(
    model: common.Model,
    file: common.Text = STANDARD_STREAM,
    marker: common.MarkerName = DEFAULT_MARKER,
    fixed: common.FixedFile = None,
    protected: common.ProtectedFile = None,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Mark the morphs in text, one line out for each line in."""
    from ..models.loading import load

    get_marker(marker)
    segmenter = load(model)
    if fixed or protected:
        segmenter = segmenter.with_overrides(**common.read_overrides(fixed, protected, encoding))
    blocks = read_blocks(file, encoding)
    common.write_blocks((segmenter.segment_text(block, marker) for block in blocks), encoding)
