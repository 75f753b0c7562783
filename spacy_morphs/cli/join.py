"""`spacy-morphs join`"""

from ..files import STANDARD_STREAM, read_blocks
from ..markers import DEFAULT_MARKER, get_marker
from . import common


def join(
    file: common.Text = STANDARD_STREAM,
    marker: common.MarkerName = DEFAULT_MARKER,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Undo `segment`."""
    style = get_marker(marker)
    blocks = read_blocks(file, encoding, style.needs_whole_lines)
    common.write_blocks(map(style.join, blocks), encoding)
