cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.string cimport memcpy
from libcpp.algorithm cimport lexicographical_compare, sort
from libcpp.vector cimport vector

import numbers
from itertools import chain, repeat

import numpy as np

from ..errors import InputError, excerpt

from .._core.lattice cimport FORCED
from .._core.random cimport scramble
from ..text._normalizer cimport Normalizer, Word
from .._core.strings cimport StringTable, append_text, same_atoms, to_text

# Sums of counts stay exact in a double, and far from overflow when words are cut into morphs.
MAX_TOTAL_COUNT = 2**53

# The share of its uses for a spelling to be shown. Capitals have no ß and no Greek accents.
cdef double LEAST_RESPELLED = 1 / 3.0

cdef object _REQUIRED = object()


cdef struct WordEntry:
    int64_t count
    uint64_t lot
    const atom_t* atoms
    int32_t length
    uint32_t start


cdef bint _comes_first(const WordEntry& a, const WordEntry& b) noexcept nogil:
    if a.count != b.count:
        return a.count > b.count
    if a.lot != b.lot:
        return a.lot < b.lot
    return lexicographical_compare(a.atoms, a.atoms + a.length, b.atoms, b.atoms + b.length)


cdef int64_t _checked_count(text, count) except -1:
    if not isinstance(text, str):
        raise InputError(f"words must be strings, not {type(text).__name__}")
    if type(count) is not int:
        if not isinstance(count, numbers.Real) or count % 1 != 0:
            raise InputError(f"the count of {excerpt(text)} is {count!r}, not a whole number")
        count = int(count)
    if not 0 <= count <= MAX_TOTAL_COUNT:
        raise InputError(f"the count of {excerpt(text)} is {count}, outside 0 to 2**53")
    return count


cdef inline bint _is_respelled(
    Normalizer normalizer, text, const vector[atom_t]& token, Word word
) except -1:
    """Whether folding did more than change case, as to ß or a final sigma."""
    if <size_t>word.length == token.size():
        if same_atoms(token.const_data(), word.atoms.data(), word.length):
            return False
    return not text.isascii() and normalizer.characters.is_respelled(text)


@cython.final
cdef class WordList:
    def __cinit__(
        self, Normalizer normalizer not None, items, int64_t min_count, uint64_t seed, required=()
    ):
        cdef StringTable table = StringTable()
        cdef Word word = Word()
        cdef uint8_t* first
        cdef vector[atom_t] token
        cdef vector[uint8_t] constraints
        cdef vector[int64_t] counts
        cdef int64_t count, total = 0, most = MAX_TOTAL_COUNT
        cdef Py_ssize_t index
        cdef dict spellings = {}
        for text, given in chain(items, zip(required, repeat(_REQUIRED))):
            PyErr_CheckSignals()
            count = 1 if given is _REQUIRED else _checked_count(text, given)
            token.clear()
            append_text(token, <str>text)
            if token.empty() or count == 0:
                continue
            if not normalizer.normalize(token.data(), token.size(), word):
                self.too_long += 1
            elif word.learnable:
                if normalizer.fixed.size():
                    # Spellings that fold alike may be fixed apart. The first to come must not win.
                    token.assign(word.atoms.begin(), word.atoms.begin() + word.length)
                    normalizer.normalize(token.data(), token.size(), word)
                index = table.add(word.atoms.data(), word.length)
                if index == <Py_ssize_t>counts.size():
                    counts.push_back(0)
                    first = word.constraints.data()
                    constraints.insert(constraints.end(), first, first + word.length)
                if given is _REQUIRED:
                    count = max(min_count - counts[index], 0)
                counts[index] += count
                if _is_respelled(normalizer, text, token, word):
                    best, uses = spellings.get(index, ((0, ""), 0))
                    spellings[index] = max(best, (count, text)), uses + count
                total += count
                if total > most:
                    raise InputError("the counts add up to more than 2**53")
        self.spellings = [
            text
            for index, ((_, text), uses) in spellings.items()
            if counts[index] >= min_count and uses >= LEAST_RESPELLED * counts[index]
        ]
        _arrange(self, table, constraints, counts, min_count, seed)

    def __len__(self):
        return self.size()

    def texts(self):
        return [
            to_text(&self.atoms[self.offsets[index]], self.length(index))
            for index in range(self.size())
        ]


cdef int _arrange(
    WordList words,
    StringTable table,
    const vector[uint8_t]& constraints,
    const vector[int64_t]& counts,
    int64_t min_count,
    uint64_t seed,
) except -1:
    cdef vector[WordEntry] entries
    cdef WordEntry entry
    cdef Py_ssize_t index, i, size = 0
    entries.reserve(table.size())
    with nogil:
        for index in range(table.size()):
            if counts[index] >= min_count:
                entry.count, entry.lot = counts[index], scramble(seed + 1)
                entry.atoms, entry.length = table.get(index), table.length(index)
                entry.start = table.extents[index].start
                for i in range(entry.length):
                    entry.lot = (entry.lot ^ entry.atoms[i]) * 0x100000001B3ULL
                entry.lot = scramble(entry.lot)
                entries.push_back(entry)
                size += entry.length
        sort(entries.begin(), entries.end(), _comes_first)
    cdef atom_t[::1] sorted_atoms = np.empty(size, np.uint32)
    cdef uint8_t[::1] sorted_constraints = np.full(size + 1, FORCED, np.uint8)
    cdef int64_t[::1] offsets = np.zeros(entries.size() + 1, np.int64)
    cdef int64_t[::1] sorted_counts = np.empty(entries.size(), np.int64)
    for index in range(<Py_ssize_t>entries.size()):
        entry = entries[index]
        memcpy(&sorted_atoms[offsets[index]], entry.atoms, entry.length * sizeof(atom_t))
        memcpy(&sorted_constraints[offsets[index]], &constraints[entry.start], entry.length)
        offsets[index + 1], sorted_counts[index] = offsets[index] + entry.length, entry.count
    words.atoms, words.constraints = sorted_atoms, sorted_constraints
    words.offsets, words.counts = offsets, sorted_counts
    return 0
