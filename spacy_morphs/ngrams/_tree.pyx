# The n-grams of a corpus while they are grown and pruned (thesis, 4.4).
#
# Node 0 is the empty n-gram, and node 1 + w the unigram of unit w. Nodes are sorted by order, then
# history, then unit, so the children of n are first[n] to first[n + 1]. With every n-gram the tree
# holds its history and its suffix, which is what other tools expect of an ARPA file.
#
# Only `count` is data. The rest follows from which n-grams are present:
#   continuation(g)  b in 4.60: the count of g, in which each longer n-gram v+g counts once
#   total(h)  s in 4.61: continuation(g) over h's children, and the count of the absent ones
#   freed(h)  s times gamma in 4.62: the children's discounts, and the count of the absent ones
#
# Gains and losses are weighted by the discounted count, which is what new text can be expected to
# hold. The raw count of figure 4.9 overrates rare n-grams.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY, log, log2
from libc.stdint cimport INT32_MAX, int32_t, int64_t
from libcpp.algorithm cimport sort
from libcpp.vector cimport vector

from ._token_reader cimport END, START, UNKNOWN, discount_class
from .._core.strings cimport prefetch, to_array

import numpy as np

from ..errors import InputError

cdef enum:
    POLL = 0xFFFF  # histories between two looks at Ctrl-C
    AHEAD = 24
    NGRAM_BITS = 32  # alpha in 4.64


cdef inline int _poll(Py_ssize_t step) except -1 nogil:
    if step & POLL == 0:
        with gil:
            PyErr_CheckSignals()
    return 0


cdef inline double _discount(const double* discounts, int32_t continuation) noexcept nogil:
    return discounts[discount_class(continuation)] if continuation else 0


cdef object _integers(const vector[int32_t]& values):
    return to_array(values.data(), values.size(), "int32")


@cython.final
cdef class NgramTree:
    cdef vector[int32_t] unit, suffix, first, count, continuation, total
    cdef vector[float] freed, probability
    cdef vector[int32_t] starts  # order k is starts[k] to starts[k + 1]
    cdef vector[double] discounts  # three for each order, from order 0
    cdef int32_t n_units
    cdef double unknown_weight
    # For growing: where in the corpus each n-gram of the top order ends, n-gram after n-gram.
    cdef const int32_t[::1] corpus
    cdef vector[int32_t] places
    cdef vector[int32_t] tally, seen, lower, following, moved

    def __cinit__(self, const int32_t[::1] corpus not None, int32_t n_units, double unknown_weight):
        cdef Py_ssize_t i
        cdef int32_t unit, at = 0
        self.corpus, self.n_units, self.unknown_weight = corpus, n_units, unknown_weight
        self.tally.resize(n_units)
        self.places.resize(corpus.shape[0])
        with nogil:
            for i in range(corpus.shape[0]):
                self.tally[corpus[i]] += 1
            self._append(-1, 0, corpus.shape[0] - self.tally[START])
            for unit in range(n_units):
                self._append(unit, 0, self.tally[unit])
                at, self.tally[unit] = at + self.tally[unit], at
            for i in range(corpus.shape[0]):
                self.places[self.tally[corpus[i]]] = i
                self.tally[corpus[i]] += 1
        self.tally.assign(n_units, 0)
        self.starts = [0, 1, 1 + n_units]
        self.first.assign(n_units + 2, n_units + 1)
        self.first[0] = 1
        self._recount()

    def __len__(self):
        return self.unit.size() - 1

    @property
    def order(self):
        return self.starts.size() - 2

    @property
    def order_starts(self):
        return self.starts

    def arrays(self):
        return (
            _integers(self.first),
            _integers(self.unit),
            _integers(self.suffix),
            _integers(self.count),
        )

    def estimates(self):
        cdef Py_ssize_t node, size = self.unit.size()
        cdef float[::1] rests = np.ones(size, np.float32)
        for node in range(size):
            if self.first[node] < self.first[node + 1]:
                rests[node] = self.freed[node] / <double>self.total[node]
        return to_array(self.probability.data(), size, "float32"), np.asarray(rests)

    def counts_of_counts(self, int order):
        cdef int64_t[6] found = [0, 0, 0, 0, 0, 0]
        cdef int32_t node
        for node in range(self.starts[order], self.starts[order + 1]):
            found[min(self.continuation[node], 5)] += 1
        return list(found)[1:5]

    def smooth(self, const double[:, ::1] discounts not None):
        cdef int32_t order, history, node
        cdef double freed, share, below
        cdef const double* cut
        if discounts.shape[0] <= self.order or discounts.shape[1] != 3:
            raise ValueError("every order needs three discounts, and so does the next")
        self.discounts.assign(3, 0)
        self.discounts.insert(
            self.discounts.end(), &discounts[0, 0], &discounts[0, 0] + 3 * discounts.shape[0]
        )
        self.freed.resize(self.unit.size())
        self.probability.resize(self.unit.size())
        with nogil:
            # The empty n-gram stands for the uniform distribution, which leaves out <s>.
            self.probability[0] = 1 / (self.n_units - 2 + self.unknown_weight)
            for order in range(1, <int32_t>self.starts.size() - 1):
                cut = &self.discounts[3 * order]
                for history in range(self.starts[order - 1], self.starts[order]):
                    _poll(history)
                    if self.first[history] == self.first[history + 1]:
                        continue
                    freed = self.total[history]
                    for node in range(self.first[history], self.first[history + 1]):
                        freed -= self.continuation[node] - _discount(cut, self.continuation[node])
                    self.freed[history], share = freed, 1.0 / self.total[history]
                    for node in range(self.first[history], self.first[history + 1]):
                        below = self.probability[self.suffix[node]]
                        self.probability[node] = share * (
                            self.continuation[node]
                            - _discount(cut, self.continuation[node])
                            + freed * below
                        )
            self.probability[1 + UNKNOWN] *= self.unknown_weight

    def grow(self, double threshold, double promise):
        cdef int32_t history, order = self.order + 1, before = self.unit.size()
        cdef Py_ssize_t read = 0, written = 0, n
        if self.corpus is None or self.discounts.size() < 3 * <size_t>order + 3:
            raise ValueError("growing needs the corpus, and a smoothed tree")
        with nogil:
            for history in range(self.starts[order - 1], before):
                _poll(history)
                self.first[history], n = self.unit.size(), self.count[history]
                if self._may_grow(history, threshold):
                    self._gather(history, read, n)
                    if threshold <= 0 or self._pays(history, order, threshold, promise):
                        self._add_children(history, order, read, written)
                        written += n
                    self._clear_tally()
                read += n
            self.first.resize(before)
            self.first.resize(self.unit.size() + 1, self.unit.size())
            self.places.resize(written)
        if <int32_t>self.unit.size() > before:
            self.starts.push_back(self.unit.size())
        return self.unit.size() - before

    def stop_growing(self):
        self.corpus = None
        vector[int32_t]().swap(self.places)
        vector[int32_t]().swap(self.following)
        vector[int32_t]().swap(self.moved)

    def losses(self):
        cdef float[::1] losses = np.full(self.unit.size(), -np.inf, np.float32)
        cdef int32_t order, history, node, lower
        with nogil:
            for order in range(<int32_t>self.starts.size() - 2, 1, -1):
                for history in range(self.starts[order - 1], self.starts[order]):
                    _poll(history)
                    for node in range(self.first[history], self.first[history + 1]):
                        if losses[node] == -INFINITY:
                            losses[node] = self._loss(history, node, order)
                        else:
                            losses[node] = max(losses[node], self._loss(history, node, order))
                        lower = self.suffix[node]
                        losses[history] = max(losses[history], losses[node])
                        losses[lower] = max(losses[lower], losses[node])
        return np.asarray(losses)[self.starts[2]:]

    def prune(self, float threshold, int64_t most):
        # 1 for a node that a longer one needs, and -1 for a pruned one.
        cdef vector[int32_t] marks = vector[int32_t](self.unit.size())
        cdef int32_t order, history, node
        cdef int64_t pruned = 0
        self.stop_growing()
        with nogil:
            for order in range(<int32_t>self.starts.size() - 2, 1, -1):
                for history in range(self.starts[order - 1], self.starts[order]):
                    _poll(history)
                    for node in range(self.first[history], self.first[history + 1]):
                        if (
                            pruned < most
                            and not marks[node]
                            and self._loss(history, node, order) <= threshold
                        ):
                            self._remove(history, node, order)
                            marks[node] = -1
                            pruned += 1
                        else:
                            marks[history] = marks[self.suffix[node]] = 1
            self._compact(marks)
        return pruned

    def absorb(self, const int32_t[::1] text not None):
        cdef Py_ssize_t i
        cdef int32_t node = 0
        self.stop_growing()
        with nogil:
            for i in range(text.shape[0]):
                node = self._longest(node, text[i])
                self._count_suffixes(node)
                self.count[0] += text[i] != START
            self._recount()

    def trace(self, const int32_t[::1] text not None):
        cdef vector[int32_t] rows = vector[int32_t](self.unit.size(), -1)
        cdef vector[int32_t] histories, link_rows, link_continuations, lengths
        cdef vector[double] tallies
        cdef int32_t history, node, state = 0
        cdef Py_ssize_t i, before
        with nogil:
            for i in range(text.shape[0]):
                history, state = state, self._longest(state, text[i])
                if text[i] == START:
                    continue
                node, before = state, link_rows.size()
                while True:
                    if self.first[history] < self.first[history + 1]:
                        if rows[history] < 0:
                            rows[history] = histories.size()
                            histories.push_back(history)
                            self._tally_history(history, tallies)
                        link_rows.push_back(rows[history])
                        if self.first[history] <= node < self.first[history + 1]:
                            link_continuations.push_back(self.continuation[node])
                            node = self.suffix[node]
                        else:
                            link_continuations.push_back(0)
                    if history == 0:
                        break
                    history = self.suffix[history]
                lengths.push_back(link_rows.size() - before)
        return (
            _integers(histories),
            to_array(tallies.data(), tallies.size(), "float64").reshape(-1, 5),
            _integers(lengths),
            _integers(link_rows),
            _integers(link_continuations),
        )

    cdef int _tally_history(self, int32_t history, vector[double]& tallies) except -1 nogil:
        cdef Py_ssize_t at = tallies.size()
        cdef int32_t node
        tallies.resize(at + 5)
        tallies[at + 3] = tallies[at + 4] = self.total[history]
        for node in range(self.first[history], self.first[history + 1]):
            if self.continuation[node]:
                tallies[at + discount_class(self.continuation[node])] += 1
                tallies[at + 3] -= self.continuation[node]
        return 0

    cdef inline void _count_suffixes(self, int32_t node) noexcept nogil:
        while node:
            self.count[node] += 1
            node = self.suffix[node]

    cdef inline int32_t _search(self, int32_t low, int32_t high, int32_t unit) noexcept nogil:
        """Among siblings, of which there must be some, the last whose unit is at most this."""
        cdef int32_t half, n = high - low
        while n > 1:
            half = n >> 1
            low += half * (self.unit[low + half] <= unit)
            n -= half
        return low

    cdef int32_t _longest(self, int32_t history, int32_t unit) noexcept nogil:
        """The longest n-gram that is a suffix of this history and unit."""
        cdef int32_t node
        while history and unit != START:
            if self.first[history] < self.first[history + 1]:
                node = self._search(self.first[history], self.first[history + 1], unit)
                if self.unit[node] == unit:
                    return node
            history = self.suffix[history]
        return 1 + unit

    cdef int _append(self, int32_t unit, int32_t suffix, int32_t count) except -1 nogil:
        if self.unit.size() >= INT32_MAX - 1:
            with gil:
                raise InputError("the model would pass 2 billion n-grams. Set a size")
        self.unit.push_back(unit)
        self.suffix.push_back(suffix)
        self.count.push_back(count)
        self.continuation.push_back(count)
        self.total.push_back(count)
        return 0

    cdef int _recount(self) except -1 nogil:
        cdef int32_t history, node
        self.continuation, self.total = self.count, self.count
        self.continuation[1 + START] = 0
        for history in range(1, <int32_t>self.unit.size()):
            for node in range(self.first[history], self.first[history + 1]):
                self.continuation[self.suffix[node]] -= self.count[node] - 1
                self.total[self.suffix[history]] -= self.count[node] - 1
        return 0

    cdef inline bint _may_grow(self, int32_t history, double threshold) noexcept nogil:
        cdef int32_t shorter = self.suffix[history]
        return (
            self.count[history] > (threshold > 0)
            and self.unit[history] != END
            and self.first[shorter] < self.first[shorter + 1]
        )

    cdef int _gather(self, int32_t history, Py_ssize_t read, Py_ssize_t n) except -1 nogil:
        """Count the units that follow a history, and find their n-grams one order down."""
        cdef Py_ssize_t i, last = self.places.size() - 1
        cdef int32_t unit, shorter = self.suffix[history], node = self.first[shorter]
        if <Py_ssize_t>self.following.size() < n:
            self.following.resize(n)
        for i in range(n):
            prefetch(&self.corpus[self.places[min(read + i + AHEAD, last)]])
            unit = self.following[i] = self.corpus[self.places[read + i] + 1]
            if not self.tally[unit]:
                self.seen.push_back(unit)
            self.tally[unit] += 1
        sort(self.seen.begin(), self.seen.end())
        for unit in self.seen:
            node = self._search(node, self.first[shorter + 1], unit) if shorter else 1 + unit
            self.lower.push_back(node)
        return 0

    cdef inline void _clear_tally(self) noexcept nogil:
        cdef int32_t unit
        for unit in self.seen:
            self.tally[unit] = 0
        self.seen.clear()
        self.lower.clear()

    cdef bint _pays(
        self, int32_t history, int32_t order, double threshold, double promise
    ) noexcept nogil:
        """Whether the gathered n-grams gain more bits than `threshold` times their own length."""
        cdef const double* cut = &self.discounts[3 * order]
        cdef int32_t node, count, continuation, shorter = self.suffix[history]
        cdef double total = self.total[shorter], freed = self.freed[shorter]
        cdef double new_total = total, new_freed = freed, own_freed = 0, gain = 0
        cdef double below, before, after
        for node in self.lower:
            count, continuation = self.tally[self.unit[node]], self.continuation[node]
            own_freed += _discount(cut, count)
            new_total -= count - 1
            new_freed += _discount(
                cut - 3, continuation - count + 1
            ) - _discount(cut - 3, continuation)
        for node in self.lower:
            count, continuation = self.tally[self.unit[node]], self.continuation[node]
            below = self.probability[self.suffix[node]]
            before = (continuation - _discount(cut - 3, continuation) + freed * below) / total
            continuation -= count - 1
            after = (
                continuation - _discount(cut - 3, continuation) + new_freed * below
            ) / new_total
            after = (count - _discount(cut, count) + own_freed * after) / self.count[history]
            gain += (count - _discount(cut, count)) * log2(after / before) + promise * (count - 1)
        return gain > threshold * self.lower.size() * (NGRAM_BITS + log2(self.unit.size()))

    cdef int _add_children(
        self, int32_t history, int32_t order, Py_ssize_t read, Py_ssize_t written
    ) except -1 nogil:
        cdef int32_t node, unit, count, at = 0, n = self.count[history]
        cdef Py_ssize_t i
        for node in self.lower:
            unit = self.unit[node]
            count = self.tally[unit]
            self._append(unit, node, count)
            self._shift_continuation(self.suffix[history], node, order - 1, 1 - count)
            self.tally[unit], at = at, at + count
        if <int32_t>self.moved.size() < n:
            self.moved.resize(n)
        for i in range(n):
            unit = self.following[i]
            self.moved[self.tally[unit]] = self.places[read + i] + 1
            self.tally[unit] += 1
        for i in range(n):
            self.places[written + i] = self.moved[i]
        return 0

    cdef inline void _shift_continuation(
        self, int32_t history, int32_t node, int32_t order, int32_t change
    ) noexcept nogil:
        cdef const double* cut = &self.discounts[3 * order]
        cdef int32_t continuation = self.continuation[node]
        self.freed[history] += _discount(cut, continuation + change) - _discount(cut, continuation)
        self.continuation[node] += change
        self.total[history] += change

    cdef inline float _loss(self, int32_t history, int32_t node, int32_t order) noexcept nogil:
        """The nats that pruning an n-gram would cost, once the longer ones on it are gone."""
        cdef const double* cut = &self.discounts[3 * order]
        cdef int32_t lower = self.suffix[node], shorter = self.suffix[history]
        cdef int32_t count = self.count[node], continuation = self.continuation[lower]
        cdef double own = count - _discount(cut, count)
        cdef double total = self.total[shorter], freed = self.freed[shorter]
        cdef double below = self.probability[self.suffix[lower]]
        cdef double old_cut = _discount(cut - 3, continuation)
        cdef double new_cut = _discount(cut - 3, continuation + count - 1)
        cdef double before = (continuation - old_cut + freed * below) / total
        cdef double after = (
            continuation + count - 1 - new_cut + (freed + new_cut - old_cut) * below
        ) / (total + count - 1)
        freed = self.freed[history]
        return own * log((own + freed * before) / ((own + freed) * after))

    cdef inline void _remove(self, int32_t history, int32_t node, int32_t order) noexcept nogil:
        cdef int32_t count = self.count[node]
        self.freed[history] += count - _discount(&self.discounts[3 * order], count)
        self._shift_continuation(self.suffix[history], self.suffix[node], order - 1, count - 1)

    cdef int _compact(self, vector[int32_t]& marks) except -1 nogil:
        """Drop the nodes marked -1. Probabilities are stale until the next `smooth`."""
        cdef int32_t node, kept = 0, size = self.unit.size()
        cdef size_t order
        cdef bint stays
        for node in range(size):
            stays = marks[node] >= 0
            marks[node] = kept
            kept += stays
        marks.push_back(kept)
        for node in range(size):
            kept = marks[node]  # a dropped node is overwritten by the next
            self.unit[kept], self.count[kept] = self.unit[node], self.count[node]
            self.continuation[kept], self.total[kept] = self.continuation[node], self.total[node]
            self.suffix[kept], self.first[kept] = marks[self.suffix[node]], marks[self.first[node]]
        kept = marks[size]
        self.unit.resize(kept)
        self.count.resize(kept)
        self.continuation.resize(kept)
        self.total.resize(kept)
        self.suffix.resize(kept)
        self.first.resize(kept + 1)
        self.first[kept] = kept
        for order in range(self.starts.size()):
            self.starts[order] = marks[self.starts[order]]
        while self.starts[self.starts.size() - 2] == kept:
            self.starts.pop_back()
        return 0
