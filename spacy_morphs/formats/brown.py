"""Word classes as Brown clusters: a bit path, a word and its count on each line."""

from typing import TYPE_CHECKING

from .records import ExportReport, is_encodable

if TYPE_CHECKING:
    from ..syntax.classes.model import WordClasses


def format_brown(model: "WordClasses") -> tuple[str, ExportReport]:
    lines, skipped = [], []
    for number, path in sorted(enumerate(model.paths), key=lambda pair: pair[1]):
        for word, count in model.members(number).items():
            # Most readers split a line at any white space.
            if word.split() == [word] and is_encodable(word):
                lines.append(f"{path}\t{word}\t{count}\n")
            else:
                skipped.append(word)
    return "".join(lines), ExportReport(len(lines), tuple(skipped))
