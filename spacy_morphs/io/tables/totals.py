"""Telling a table's totals from its rows. `total` and `mean` are words too."""

import math
import re

_SUMS = {"total", "totals", "subtotal", "sum", "totale", "totaal", "summe", "summa"}
_SUMS |= {"gesamt", "gesamtergebnis", "yhteensä", "toplam", "razem", "celkem", "итого", "всего"}
_SUMS |= {"合計", "总计"}
_STATISTICS = {"mean", "average", "median", "sd"}
LABELS = frozenset(label + end for label in _SUMS | _STATISTICS for end in ("", ":"))

_LABEL = re.compile(r"(?:grand )?(\w+)(:|[ :(].*)?", re.IGNORECASE)


def is_label(word: str) -> bool:
    """Whether it could be that of a total, as `Total (all words)` could."""
    found = _LABEL.fullmatch(word)
    return bool(found and found[1].lower() in LABELS)


def is_total(
    label: str, value: float, total: float, size: int, neighbour: str | None, is_last: bool
) -> bool:
    """`total` and `size` are those of the other rows. At either end, `neighbour` is the nearest."""
    name, is_count = label.lower().removesuffix(":"), isinstance(value, int)
    is_marked = not label.islower() or label.endswith(":")
    if name == "subtotal" and is_marked:
        return True
    if neighbour is None or not (is_marked or (is_last and size > 1)):
        return False
    is_mean = math.isclose(value, total / size, abs_tol=0.5)
    if is_count and name in _STATISTICS:
        return is_marked and is_mean
    if label.endswith(":") or math.isclose(value, total, abs_tol=0.01):
        return True
    if name.removeprefix("grand ") not in LABELS:  # a phrase, such as "total war"
        return False
    if is_count:  # the top of a list can come with the total of all of it
        return value > total and is_marked
    stands_out = is_marked and _case(label) != _case(neighbour)
    return stands_out or value > total or is_mean


def _case(word: str) -> tuple[bool, bool]:
    return word.istitle(), word.isupper()
