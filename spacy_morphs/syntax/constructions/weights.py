"""From the counts of the final analysis to the nats that each match saves.

A slot gives a word its own count, plus its share of as many uses as the slot has distinct fillers
of its class (Witten-Bell smoothing). So a slot takes new words, but only of classes that it knows.
"""

import numpy as np

from ..._core.arrays import Flags, Float32s, Float64s, Int32s, Int64s, UInt8s, UInt32s
from ...text._numbering import Role

_SMOOTHING = 0.5
_LEAST_MEMBERS = 2  # one filler says nothing of the rest of its class


def weigh(
    patterns: UInt32s,
    at_edge: Flags,
    uses: Int64s,
    fillers: Int64s,
    alone: Int64s,
    roles: UInt8s,
    groups: Int32s,
    unknown: int,
) -> tuple[Float64s, Float64s, UInt32s, Float32s]:
    """The cost of each word, the weight of each construction, and pairs with their weights.

    A row of `fillers` is a construction, a word and a count. `alone` counts words outside them.
    """
    total = alone.sum() + _SMOOTHING * len(alone) + uses.sum()
    chances = (alone + _SMOOTHING) / total
    costs = -np.log(chances)
    weights = np.log(uses / total) + (costs[patterns] * (patterns > 0)).sum(axis=1)

    owners, words, counts = fillers.T
    types = np.where(words == unknown, counts, 1)  # each unknown filler was another word
    totals = uses + np.bincount(owners, types, len(uses)) + 1
    class_chances = np.bincount(groups, chances * (roles & Role.FILLER > 0))
    keys, class_rows = np.unique(owners * len(class_chances) + groups[words], return_inverse=True)
    class_owners, classes = np.divmod(keys, len(class_chances))
    members = np.bincount(class_rows, types, len(keys))
    class_ratios = members / (totals[class_owners] * class_chances[classes])
    word_ratios = counts / (totals[owners] * chances[words]) + class_ratios[class_rows]
    # At an edge, the filler is all that tells a use from a chance neighbour.
    extends = (members >= _LEAST_MEMBERS) & (~at_edge[class_owners] | (class_ratios > 1))

    # Between fixed words, the one use left over in `totals` goes to words that were never seen.
    welcoming = (np.bincount(owners, minlength=len(uses)) > 0) & ~at_edge
    welcoming[owners[words == unknown]] = False
    welcoming[class_owners[extends & (classes == groups[unknown])]] = False
    hosts = np.flatnonzero(welcoming & (roles[unknown] & Role.FILLER > 0))
    host_ratios = np.minimum(1 / (totals[hosts] * chances[unknown]), 1)

    pairs = np.column_stack(
        [
            np.concatenate([owners, class_owners[extends], hosts]),
            np.concatenate([words, len(alone) + classes[extends], np.full(len(hosts), unknown)]),
        ]
    )
    ratios = np.concatenate([word_ratios, class_ratios[extends], host_ratios])
    return costs, weights, pairs.astype(np.uint32), np.log(ratios).astype(np.float32)
