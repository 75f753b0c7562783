# Every frequent gapped n-gram of a text, with the places where it occurs.
#
# A gapped n-gram is a string of fixed words, of which one that is not at an edge may be the atom
# SLOT. The places of a word are sorted by the word that follows, and so on, depth first, for as
# long as a group stays frequent. So n-grams that start alike share one range of `places`. Only a
# slot needs a copy of its range. Every part of a frequent gapped n-gram is frequent, and so is in
# the table too.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t
from libcpp.vector cimport vector

from ...text._numbering cimport MAX_WORDS
from ..._core.strings cimport StringTable, atom_t


cdef enum:
    AHEAD = 12  # places to prefetch


cdef struct Group:
    int64_t first
    int64_t count


@cython.final
cdef class GappedNgrams:
    cdef const uint32_t[::1] text  # starts and ends with 0
    cdef const uint8_t[::1] roles  # by word
    cdef int64_t min_count
    cdef int32_t max_length
    cdef bint slots

    cdef StringTable table
    cdef vector[Group] ranges  # by n-gram
    cdef vector[uint32_t] places

    cdef atom_t[MAX_WORDS] ngram  # the one being extended
    cdef vector[uint32_t] counts  # by word; all 0 between two sorts
    cdef vector[uint32_t] keys, copied, seen
    cdef int64_t work

    cdef int _extend(self, Group whole, int32_t length, bint has_slot) except -1 nogil
    cdef int _branch(self, Group whole, int32_t length, bint skips, bint has_slot) except -1 nogil
