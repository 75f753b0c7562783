"""The parts of a compound, from its morphs' categories."""

from collections.abc import Sequence


def compound_parts(word: str, ends: Sequence[int], categories: Sequence[str]) -> list[str]:
    """A part is one stem, with the prefixes before it and the suffixes after it."""
    spans: list[list[int]] = []
    start, previous = 0, None
    for end, category in zip(ends, categories, strict=True):
        if category != "other":
            if not spans or (category != "suffix" and previous != "prefix"):
                spans.append([start, end])
            spans[-1][1], previous = end, category
        start = end
    return [word[start:end] for start, end in spans]
