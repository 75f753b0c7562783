"""The parts of a compound, from its morphs' categories."""

from collections.abc import Sequence


def part_ranges(categories: Sequence[str]) -> list[list[int]]:
    """The first morph of each part, and the one after its last.

    A part is one stem, with the prefixes before it and the suffixes after it.
    """
    ranges: list[list[int]] = []
    previous = None
    for index, category in enumerate(categories):
        if category != "other":
            if not ranges or (category != "suffix" and previous != "prefix"):
                ranges.append([index, index])
            ranges[-1][1], previous = index + 1, category
    return ranges


def compound_parts(morphs: Sequence[str], categories: Sequence[str]) -> list[str]:
    return ["".join(morphs[first:stop]) for first, stop in part_ranges(categories)]
