"""The parts of a compound, from its morphs' categories."""

from collections.abc import Sequence


def compound_parts(word: str, ends: Sequence[int], categories: Sequence[str]) -> list[str]:
    """A part is one stem, with the prefixes before it and the suffixes after it."""
    parts: list[str] = []
    start, previous = 0, "other"
    for end, category in zip(ends, categories, strict=True):
        if category != "other":
            if previous == "other" or (category != "suffix" and previous != "prefix"):
                parts.append("")
            parts[-1] += word[start:end]
        start, previous = end, category
    return parts
