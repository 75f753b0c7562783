# Finds pairs of words that start alike, and so may be forms of one word.
#
# Words are numbered commonest first, and a pair is a word and a commoner one. A node is a prefix.
# It keeps only its commonest few words, so the pairs grow in step with the list.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t
from libcpp.vector cimport vector

import numpy as np

from ..._core.strings cimport StringTable, atom_t, to_array


cdef enum:
    KEPT = 14  # words for each prefix; with the rest of a node, one cache line
    SHORTEST_START = 2
    LONGEST_ENDING = 10
    DEEPEST_CHANGE = 7  # letters from the end


cdef struct PrefixNode:
    int32_t size
    int32_t word  # that is exactly this prefix, or -1
    int32_t[KEPT] commonest


@cython.final
cdef class Neighbours:
    cdef const atom_t[::1] atoms
    cdef const int64_t[::1] offsets
    cdef StringTable steps  # node n is the string (parent node + 1, atom) of that number
    cdef vector[PrefixNode] nodes
    cdef const int32_t[::1] prefixes  # beside `atoms`: the node that ends with each
    cdef vector[int32_t] found
    cdef vector[int32_t] last_partners  # by word, so that no pair is found twice

    def __cinit__(self, atoms, offsets, prefixes, Py_ssize_t n_nodes):
        cdef Py_ssize_t word, at
        cdef int32_t node
        cdef vector[atom_t] steps = vector[atom_t](2 * n_nodes)
        cdef PrefixNode fresh
        fresh.size, fresh.word = 0, -1
        self.atoms, self.offsets, self.prefixes = atoms, offsets, prefixes
        self.nodes.resize(n_nodes, fresh)
        self.steps = StringTable()
        with nogil:
            for word in range(self.offsets.shape[0] - 1):
                node = -1
                for at in range(self.offsets[word], self.offsets[word + 1]):
                    steps[2 * self.prefixes[at]], node = node + 1, self.prefixes[at]
                    steps[2 * node + 1] = self.atoms[at]
                    if self.nodes[node].size < KEPT:
                        self.nodes[node].commonest[self.nodes[node].size] = word
                        self.nodes[node].size += 1
                if self.nodes[node].word < 0:
                    self.nodes[node].word = word
            for at in range(n_nodes):
                self.steps.add(&steps[2 * at], 2)

    def pairs(self, Py_ssize_t first, Py_ssize_t stop, const atom_t[:, ::1] changes not None):
        cdef Py_ssize_t word, at, change, length
        with nogil:
            self.found.clear()
            self.last_partners.assign(self.offsets.shape[0], -1)
            for word in range(first, stop):
                length = self._length(word)
                for at in range(max(SHORTEST_START, length - LONGEST_ENDING), length + 1):
                    self._collect(word, self.prefixes[self.offsets[word] + at - 1], at)
                for at in range(max(0, length - DEEPEST_CHANGE), length - 1):
                    for change in range(changes.shape[0]):
                        if self.atoms[self.offsets[word] + at] == changes[change, 0]:
                            self._collect_changed(word, at, changes[change, 1])
        return to_array(self.found.data(), self.found.size(), "int32").reshape(-1, 2)

    def align(self, const int32_t[:, ::1] pairs not None):
        cdef uint8_t[:, ::1] found = np.empty((4, pairs.shape[0]), np.uint8)
        cdef Py_ssize_t i, shared, way, n, m, best, run, skip, other_skip
        cdef const atom_t* a
        cdef const atom_t* b
        with nogil:
            for i in range(pairs.shape[0]):
                a, n = &self.atoms[self.offsets[pairs[i, 0]]], self._length(pairs[i, 0])
                b, m = &self.atoms[self.offsets[pairs[i, 1]]], self._length(pairs[i, 1])
                shared, best = _common(a, b, min(n, m)), 0
                found[0, i], found[1, i], found[2, i] = shared, shared, shared
                for way in range(3):
                    skip, other_skip = shared + (way != 1), shared + (way != 2)
                    run = _common(a + skip, b + other_skip, min(n - skip, m - other_skip))
                    if run > best:
                        best, found[1, i], found[2, i] = run, skip + run, other_skip + run
                if not best and shared:
                    if shared < n and a[shared] == a[shared - 1]:
                        best, found[1, i] = 1, shared + 1
                    elif shared < m and b[shared] == b[shared - 1]:
                        best, found[2, i] = 1, shared + 1
                found[3, i] = best
        return np.asarray(found)

    cdef inline Py_ssize_t _length(self, Py_ssize_t word) noexcept nogil:
        return self.offsets[word + 1] - self.offsets[word]

    cdef inline int32_t _child(self, int32_t node, atom_t atom) noexcept nogil:
        cdef atom_t[2] step
        step[0], step[1] = node + 1, atom
        return self.steps.find(step, 2)

    cdef int _collect_changed(self, int32_t word, Py_ssize_t at, atom_t atom) except -1 nogil:
        cdef Py_ssize_t start = self.offsets[word], end
        cdef int32_t node = self._child(self.prefixes[start + at - 1] if at else -1, atom)
        for end in range(at + 1, self._length(word)):
            node = self._child(node, self.atoms[start + end]) if node >= 0 else -1
            if node < 0:
                break
            if end >= SHORTEST_START:
                self._collect(word, node, end + 1)
        return 0

    cdef int _collect(self, int32_t word, int32_t at, Py_ssize_t depth) except -1 nogil:
        """Pair the word with those of this node that part from it right here."""
        cdef const PrefixNode* node = &self.nodes[at]
        cdef Py_ssize_t i, left
        cdef int32_t other
        cdef bint ended = depth == self._length(word)
        cdef atom_t following = 0 if ended else self.atoms[self.offsets[word] + depth]
        if 0 <= node.word < word:
            self._pair(word, node.word)
        for i in range(node.size):
            other = node.commonest[i]
            if other >= word:
                break
            left = self._length(other) - depth
            if 0 < left <= LONGEST_ENDING and (
                ended or self.atoms[self.offsets[other] + depth] != following
            ):
                self._pair(word, other)
        return 0

    cdef inline int _pair(self, int32_t word, int32_t other) except -1 nogil:
        if self.last_partners[other] != word:
            self.last_partners[other] = word
            self.found.push_back(word)
            self.found.push_back(other)
        return 0


cdef inline Py_ssize_t _common(const atom_t* a, const atom_t* b, Py_ssize_t most) noexcept nogil:
    cdef Py_ssize_t i = 0
    while i < most and a[i] == b[i]:
        i += 1
    return i
