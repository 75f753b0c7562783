cimport cython
from cpython.exc cimport PyErr_CheckSignals

from ...text._numbering cimport SLOT, Role
from ..._core.strings cimport hash_atoms, prefetch

import numpy as np


cdef enum:
    STEP = 1 << 21  # places between two looks at Ctrl-C
    RARE = 0xFFFFFFFF


@cython.final
cdef class GappedNgrams:
    def __cinit__(
        self,
        const uint32_t[::1] text not None,
        const uint8_t[::1] roles not None,
        int64_t min_count,
        int32_t max_length,
        bint slots,
    ):
        cdef int64_t i, total = 0, n_words = roles.shape[0]
        cdef vector[Group] ranges = vector[Group](n_words)
        cdef vector[uint32_t] free = vector[uint32_t](n_words, RARE)
        cdef atom_t word
        if not 1 <= max_length <= MAX_WORDS or roles[0] != Role.PAUSE:
            raise ValueError("the length or the roles are out of range")
        self.text, self.roles = text, roles
        self.min_count, self.max_length, self.slots = min_count, max_length, slots
        self.table = StringTable()
        self.counts.resize(n_words)
        with nogil:
            for i in range(text.shape[0]):
                ranges[text[i]].count += 1
            for word in range(n_words):
                if roles[word] & Role.FIXED and ranges[word].count >= min_count:
                    ranges[word].first = free[word] = total
                    total += ranges[word].count
            # Pages that stay unused cost nothing, whereas growing would hold two copies.
            self.places.reserve(2 * total)
            self.places.resize(total)
            for i in range(text.shape[0]):
                if free[text[i]] != <uint32_t>RARE:
                    self.places[free[text[i]]] = i
                    free[text[i]] += 1
            for word in range(n_words):
                if free[word] != <uint32_t>RARE:
                    self.ngram[0] = word
                    self._extend(ranges[word], 1, False)

    def __len__(self):
        return self.table.size()

    def words(self):
        cdef Py_ssize_t index, i, n = self.table.size()
        words, lengths = np.zeros((n, self.max_length), np.uint32), np.zeros(n, np.int32)
        cdef uint32_t[:, ::1] word_view = words
        cdef int32_t[::1] length_view = lengths
        for index in range(n):
            length_view[index] = self.table.length(index)
            for i in range(length_view[index]):
                word_view[index, i] = self.table.get(index)[i]
        return words, lengths

    def parts(self, const float[::1] weights=None):
        cdef Py_ssize_t index, cut, i, n = self.table.size()
        cdef int32_t left, right, length
        cdef const atom_t* atoms
        cdef bint weighted = weights is not None
        counts = np.zeros((n, 3))
        cdef double[:, ::1] view = counts
        with nogil:
            for index in range(n):
                if not weighted:
                    view[index, 0] = self.ranges[index].count
                    continue
                for i in range(self.ranges[index].count):
                    view[index, 0] += weights[self.places[self.ranges[index].first + i]]
            for index in range(n):
                atoms, length = self.table.get(index), self.table.length(index)
                for cut in range(1, length):
                    if atoms[cut] == SLOT:
                        continue
                    left = self.table.find(atoms, cut - (atoms[cut - 1] == SLOT))
                    right = self.table.find(atoms + cut, length - cut)
                    if view[left, 0] * view[right, 0] > view[index, 1] * view[index, 2]:
                        view[index, 1], view[index, 2] = view[left, 0], view[right, 0]
        return counts

    def count_pauses(self, const int64_t[::1] chosen not None):
        pauses = np.zeros((chosen.shape[0], 2), np.int64)
        cdef int64_t[:, ::1] view = pauses
        cdef const uint32_t* places
        cdef int64_t k, i, n
        cdef int32_t length
        for k in range(chosen.shape[0]):
            PyErr_CheckSignals()
            places = self.places.data() + self.ranges[chosen[k]].first
            n, length = self.ranges[chosen[k]].count, self.table.length(chosen[k])
            for i in range(n):
                prefetch(&self.text[places[min(i + AHEAD, n - 1)]])
                view[k, 0] += self.roles[self.text[places[i] - 1]] & Role.PAUSE != 0
                view[k, 1] += self.roles[self.text[places[i] + length]] & Role.PAUSE != 0
        return pauses

    cdef int _extend(self, Group whole, int32_t length, bint has_slot) except -1 nogil:
        self.table.append(self.ngram, length, hash_atoms(self.ngram, length))
        self.ranges.push_back(whole)
        self.work += whole.count
        if self.work > STEP:
            self.work = 0
            with gil:
                PyErr_CheckSignals()
        if self.slots and not has_slot and length + 2 <= self.max_length:
            self.ngram[length] = SLOT
            self._branch(whole, length + 1, True, True)
        if length < self.max_length:
            self._branch(whole, length, False, has_slot)
        return 0

    cdef int _branch(self, Group whole, int32_t length, bint skips, bint has_slot) except -1 nogil:
        """Group places by the word at `length`, and extend the n-gram by each frequent one."""
        cdef const uint32_t* text = &self.text[0] + length
        cdef const uint8_t* roles = &self.roles[0]
        cdef uint32_t* counts = self.counts.data()
        cdef uint32_t* places = self.places.data() + whole.first
        cdef vector[Group] groups
        cdef vector[atom_t] words
        cdef Group group
        cdef int64_t i, total = 0, n = whole.count
        cdef atom_t word
        if self.keys.size() < <size_t>n:
            self.keys.resize(n)
            self.copied.resize(n)
        cdef uint32_t* keys = self.keys.data()
        cdef uint32_t* copied = self.copied.data()
        self.seen.clear()
        for i in range(n):
            prefetch(text + places[min(i + AHEAD, n - 1)])
            copied[i] = places[i]
            word = 0
            if not skips or roles[(text - 1)[places[i]]] & Role.FILLER:
                word = text[places[i]]
            keys[i] = word
            if counts[word] == 0:
                self.seen.push_back(word)
            counts[word] += 1
        group.first = self.places.size() if skips else whole.first
        for word in self.seen:
            if counts[word] >= self.min_count and roles[word] & Role.FIXED:
                group.count, counts[word] = counts[word], total
                groups.push_back(group)
                words.push_back(word)
                group.first += group.count
                total += group.count
            else:
                counts[word] = RARE
        if total:
            if skips:
                self.places.resize(self.places.size() + total)
            places = self.places.data() + groups[0].first
            for i in range(n):
                if counts[keys[i]] != <uint32_t>RARE:
                    places[counts[keys[i]]] = copied[i]
                    counts[keys[i]] += 1
                elif not skips:
                    places[total] = copied[i]
                    total += 1
        for word in self.seen:
            counts[word] = 0
        for i in range(<int64_t>groups.size()):
            self.ngram[length] = words[i]
            self._extend(groups[i], length + 1, has_slot)
        return 0
