"""`spacy-morphs join`"""

from ..io.files import STANDARD_STREAM, read_blocks
from ..text.markers import DEFAULT_MARKER, get_marker
from . import common
from .output_checks import check_standard_output
from .standard_output import write_blocks


def join(
    file: common.TextPath = STANDARD_STREAM,
    marker: common.MarkerName = DEFAULT_MARKER,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Undo `segment`."""
    style = get_marker(marker)
    check_standard_output([file])
    write_blocks(map(style.join, read_blocks(file, encoding, style.needs_whole_lines)), encoding)
