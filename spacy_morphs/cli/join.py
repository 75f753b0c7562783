"""`spacy-morphs join`"""

from functools import partial

from ..io.files import STANDARD_STREAM
from ..text.markers import DEFAULT_MARKER, get_marker
from . import common


def join(
    file: common.TextPath = STANDARD_STREAM,
    marker: common.MarkerName = DEFAULT_MARKER,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Undo `segment`."""
    style = get_marker(marker)
    convert = partial(map, style.join)
    common.Converter(convert, ".txt", encoding, style.needs_whole_lines).print(file, encoding)
