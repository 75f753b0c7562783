"""Reversible ways to show cuts in running text."""

import re
from dataclasses import dataclass

from ..checks import require_choice, require_text


@dataclass(frozen=True)
class Marker:
    """Text that looks like `head + tail` gets one more backslash between the two."""

    joiner: str
    head: str
    tail: str
    opener: str = ""
    closer: str = ""

    @property
    def needs_whole_lines(self) -> bool:
        """Other styles leave a space between two words alone, so text can be parted there."""
        return bool(self.opener)

    def escape(self, text: str) -> str:
        return self._replace(text, r"(\\*)", r"\1\\")

    def tidy(self, marked: str) -> str:
        return marked

    def join(self, marked: str) -> str:
        return self._replace(self._unmark(marked), r"(\\*)\\", r"\1")

    def _unmark(self, marked: str) -> str:
        return marked.replace(self.joiner, "")

    def _replace(self, text: str, between: str, replacement: str) -> str:
        if self.head not in text:
            return text
        pattern = f"{re.escape(self.head)}{between}(?={re.escape(self.tail)})"
        return re.sub(pattern, self.head + replacement, text)


class _BoundaryMarker(Marker):
    """Words that one space divides share a boundary token. Other spacing stays, between two."""

    _WORDS = re.compile(r"<w> ((?:(?!<w>)\S+ )+<w>(?: (?:(?!<w>)\S+ )+<w>)*)")

    def tidy(self, marked: str) -> str:
        return marked.replace("<w> <w>", "<w>")

    def _unmark(self, marked: str) -> str:
        return self._WORDS.sub(
            lambda words: words[1].replace(" <w>", "\n").replace(" ", "")[:-1].replace("\n", " "),
            marked,
        )


MARKERS = {
    "suffix": Marker("@@ ", "@", "@"),
    "prefix": Marker(" @@", "@", "@"),
    "both": Marker("+ +", "+ ", "+"),
    "boundary": _BoundaryMarker(" ", "<w", ">", opener="<w> ", closer=" <w>"),
}
DEFAULT_MARKER = "suffix"


def get_marker(name: str) -> Marker:
    require_choice("marker", name, MARKERS)
    return MARKERS[name]


def join_text(marked: str, marker: str = DEFAULT_MARKER) -> str:
    """Undo `Segmenter.segment_text`.

    Parameters
    ----------
    marked : str
        Text with its cuts marked.
    marker : str, default "suffix"
        "suffix" (``walk@@ ed``), "prefix" (``walk @@ed``), "both" (``walk+ +ed``) or "boundary"
        (``<w> walk ed <w>``).

    Returns
    -------
    str
        Exactly the text that was segmented.

    Raises
    ------
    InputError
        If `marked` is not a string.
    OptionError
        If the marker is unknown.
    """
    require_text(marked)
    return get_marker(marker).join(marked)
