# The cost of held-out text as a function of the discounts, with its gradient.

from libc.math cimport log
from libc.stdint cimport int32_t
from libcpp.vector cimport vector

from ._token_reader cimport discount_class

import numpy as np


def held_out_cost(
    const double[:, ::1] discounts not None,
    const double[:, ::1] tallies not None,
    const int32_t[::1] lengths not None,
    const int32_t[::1] rows not None,
    const int32_t[::1] continuations not None,
    double uniform,
):
    cdef double[:, ::1] gradient = np.zeros((discounts.shape[0], 3))
    cdef vector[double] belows = vector[double](discounts.shape[0])
    cdef vector[double] rests = vector[double](discounts.shape[0])
    cdef Py_ssize_t unit, order, link, kind, count, end = 0
    cdef const double* tally
    cdef const double* cut
    cdef double probability, own, weight, cost = 0
    with nogil:
        for unit in range(lengths.shape[0]):
            end += lengths[unit]
            probability = uniform
            for order in range(lengths[unit]):
                link = end - 1 - order
                tally, cut = &tallies[rows[link], 0], &discounts[order, 0]
                rests[order] = tally[0] * cut[0] + tally[1] * cut[1] + tally[2] * cut[2] + tally[3]
                count = continuations[link]
                own = (count > 0) * (count - cut[discount_class(count)])
                belows[order] = probability
                probability = own * tally[4] + rests[order] * probability
            cost -= log(probability)
            weight = 1 / probability
            for order in range(lengths[unit] - 1, -1, -1):
                link = end - 1 - order
                tally = &tallies[rows[link], 0]
                for kind in range(3):
                    gradient[order, kind] -= weight * belows[order] * tally[kind]
                gradient[order, discount_class(continuations[link])] += (
                    (continuations[link] > 0) * weight * tally[4]
                )
                weight *= rests[order]
    return cost, np.asarray(gradient)
