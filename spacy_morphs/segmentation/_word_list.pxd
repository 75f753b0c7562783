# Training words: folded, merged, and in an order that depends only on the words and the seed.
#
# The commonest come first, and equal counts are ordered by a seeded hash. Word i is
# `atoms[offsets[i]:offsets[i + 1]]`. `constraints` runs beside `atoms` and says what may happen
# before each; it is FORCED at the start of every word, and once more after the last. Read-only once
# built.

cimport cython
from libc.stdint cimport int64_t, uint8_t

from .._core.strings cimport atom_t


@cython.final
cdef class WordList:
    cdef readonly const atom_t[::1] atoms
    cdef readonly const uint8_t[::1] constraints
    cdef readonly const int64_t[::1] offsets
    cdef readonly const int64_t[::1] counts
    cdef readonly list spellings  # the commonest, of each word that is misspelled once folded
    cdef readonly Py_ssize_t too_long  # how many words were skipped for their length

    cdef inline Py_ssize_t size(self) noexcept nogil:
        return self.counts.shape[0]

    cdef inline Py_ssize_t length(self, Py_ssize_t index) noexcept nogil:
        return self.offsets[index + 1] - self.offsets[index]
