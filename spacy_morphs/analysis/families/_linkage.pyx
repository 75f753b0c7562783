# Clusters items from the chances that some pairs of them belong together.
#
# Pairs are tried from the likeliest down. Two clusters join if their score passes the threshold.
# It is mostly a mean over the members of the smaller one, of each one's mean chance with the
# larger, so that one ambiguous item cannot chain two clusters together. Means are weighted by item.

from libc.math cimport sqrt
from libc.stdint cimport int32_t, int64_t
from libcpp.vector cimport vector

import numpy as np

from ..._core.strings cimport StringTable, atom_t

# For a lone item, the weight of its best pair against the mean.
cdef double TRUST_IN_BEST = 0.5
# Two clusters that were refused are tried again only once they have grown this much.
cdef double GROWTH = 1.5


cdef struct Edge:
    int32_t other
    float chance


def link(
    const float[::1] weights not None,
    const int32_t[:, ::1] pairs not None,
    chances not None,
    double threshold,
):
    cdef Py_ssize_t n = weights.shape[0]
    cdef const float[::1] pair_chances = chances
    likely = np.flatnonzero(chances > threshold)
    cdef const int64_t[::1] order = likely[np.argsort(-chances[likely], kind="stable")]
    cdef int64_t[::1] firsts = np.bincount(np.ravel(pairs), minlength=n + 1).cumsum()
    cdef int32_t[::1] clusters = np.arange(n, dtype=np.int32)
    cdef int32_t[::1] next_members = np.arange(n, dtype=np.int32)  # a ring for each cluster
    cdef vector[Edge] edges = vector[Edge](2 * pairs.shape[0])
    cdef vector[double] sizes = vector[double](n, 1), refused_at
    cdef StringTable tried = StringTable()
    cdef atom_t[2] both
    cdef Py_ssize_t i, side, item, small, large, attempt, edge
    cdef double total, weight, own_total, own_weight, trust
    with nogil:
        for i in range(pairs.shape[0]):
            for side in range(2):
                firsts[pairs[i, side]] -= 1
                edges[firsts[pairs[i, side]]] = Edge(pairs[i, 1 - side], pair_chances[i])
        for i in range(order.shape[0]):
            small, large = clusters[pairs[order[i], 0]], clusters[pairs[order[i], 1]]
            if small == large:
                continue
            if sizes[small] > sizes[large]:
                small, large = large, small
            both[0], both[1] = small, large
            attempt = tried.add(both, 2)
            refused_at.resize(tried.size())
            if GROWTH * refused_at[attempt] > sizes[small] * sizes[large]:
                continue
            total, weight, item = 0, 0, small
            while True:
                own_total, own_weight = 0, 0
                for edge in range(firsts[item], firsts[item + 1]):
                    if clusters[edges[edge].other] == large:
                        own_total += weights[edges[edge].other] * edges[edge].chance
                        own_weight += weights[edges[edge].other]
                total += weights[item] * own_total / own_weight if own_weight else 0
                weight += weights[item]
                item = next_members[item]
                if item == small:
                    break
            trust = TRUST_IN_BEST / sqrt(sizes[small])
            if trust * pair_chances[order[i]] + (1 - trust) * total / weight <= threshold:
                refused_at[attempt] = sizes[small] * sizes[large]
                continue
            while clusters[item] != large:
                clusters[item] = large
                item = next_members[item]
            next_members[small], next_members[large] = next_members[large], next_members[small]
            sizes[large] += sizes[small]
    return np.asarray(clusters)
