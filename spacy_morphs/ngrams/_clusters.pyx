# Choosing a cluster for each history of one order (thesis, 4.5.2).
#
# A cluster gives some units a share of their own, and leaves its `rest` to the shorter history.
# Against having no cluster, a history gains the sum of count * log(share / lower + rest) over its
# units. An index from units to the clusters that hold them prices all clusters in one sweep.

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport log, logf
from libc.stdint cimport int32_t, int64_t
from libcpp.vector cimport vector

import numpy as np


cdef struct Holder:
    int32_t cluster
    float odds  # share / rest


cdef struct ClusterTables:
    vector[vector[Holder]] holders  # by unit
    vector[double] log_rests
    vector[double] gains  # for the history at hand
    vector[int32_t] touched


cdef int32_t _best(
    ClusterTables& clusters,
    const int32_t* units,
    const double* counts,
    const double* lowers,
    Py_ssize_t n,
    double total,
    double* best_gain,
) except -1 nogil:
    cdef Holder holder
    cdef Py_ssize_t i
    cdef int32_t cluster, best = 0
    cdef float scale
    cdef double gain
    for i in range(n):
        scale = 1 / lowers[i]
        for holder in clusters.holders[units[i]]:
            if clusters.gains[holder.cluster] == 0:
                clusters.touched.push_back(holder.cluster)
            clusters.gains[holder.cluster] += counts[i] * logf(1 + holder.odds * scale)
    for cluster in clusters.touched:
        gain = clusters.gains[cluster] + total * clusters.log_rests[cluster]
        clusters.gains[cluster] = 0
        if gain > best_gain[0]:
            best, best_gain[0] = cluster, gain
    clusters.touched.clear()
    return best


def assign_clusters(
    const int64_t[::1] visits not None,
    const int64_t[::1] first not None,
    const double[::1] totals not None,
    const int32_t[::1] units not None,
    const double[::1] counts not None,
    const double[::1] lowers not None,
    const double[::1] own_shares not None,
    const double[::1] own_gains not None,
    const int64_t[::1] share_clusters not None,
    const int64_t[::1] share_units not None,
    const double[::1] shares not None,
    const double[::1] rests not None,
    int32_t n_units,
    double price,
):
    cdef ClusterTables clusters
    cdef int64_t[::1] chosen = np.zeros(totals.shape[0], np.int64)
    cdef Py_ssize_t visit, history, i, start, stop
    cdef double gain, rest
    clusters.holders.resize(n_units)
    for i in range(rests.shape[0]):
        clusters.log_rests.push_back(log(rests[i]))
    clusters.gains.resize(rests.shape[0])
    for i in range(shares.shape[0]):
        clusters.holders[share_units[i]].push_back(
            Holder(share_clusters[i], shares[i] / rests[share_clusters[i]])
        )
    with nogil:
        for visit in range(visits.shape[0]):
            if visit % 64 == 0:
                with gil:
                    PyErr_CheckSignals()
            history = visits[visit]
            start, stop = first[history], first[history + 1]
            gain = max(price, own_gains[history])
            chosen[history] = _best(
                clusters, &units[start], &counts[start], &lowers[start], stop - start,
                totals[history], &gain,
            )
            if chosen[history] or own_gains[history] <= price:
                continue
            chosen[history], rest = clusters.log_rests.size(), 1
            for i in range(start, stop):
                rest -= own_shares[i]
            for i in range(start, stop):
                if own_shares[i] > 0:
                    clusters.holders[units[i]].push_back(
                        Holder(chosen[history], own_shares[i] / rest)
                    )
            clusters.log_rests.push_back(log(rest))
            clusters.gains.push_back(0)
    return np.asarray(chosen)
