# Text as numbers, for n-gram models.
#
# A text is one array. Each sentence is START, its tokens and END. A token's number is its place in
# the vocabulary. One that is not there comes after all those, by its place in a table of new
# tokens that the caller owns, so threads can share the vocabulary.

cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from .strings cimport StringTable, atom_t

cdef enum:
    FORGET = -1  # in place of START: go on with no history at all
    UNKNOWN = 0
    START = 1
    END = 2


cdef inline int discount_class(int32_t count) noexcept nogil:
    """Which of the three discounts a count above zero gets."""
    return (count > 1) + (count > 2)


cdef struct ShortToken:
    # Up to 12 bytes of a token as Python stores them, after zeros.
    uint64_t last
    uint32_t first
    uint32_t entry  # number << 4 | how many bytes; 0 in an empty slot


cdef class TokenReader


@cython.final
cdef class Vocabulary:
    cdef readonly StringTable strings
    # Most tokens are short, and are found here with one comparison and no loop. There is a table
    # for strings of one byte a character and one for two. A slot holds the first token to want it.
    cdef vector[ShortToken] narrow, wide
    cdef int shift
    cdef TokenReader spare

    # Saves setting up a reader for each sentence. The GIL keeps two threads from sharing it.
    cdef TokenReader borrow_reader(self)
    cdef int give_back(self, TokenReader reader) except -1


@cython.final
cdef class TokenReader:
    cdef Vocabulary known  # None while it is the spare, so that there is no cycle
    cdef StringTable new  # None until it is needed
    cdef vector[int32_t] numbers
    cdef vector[atom_t] atoms

    cdef int add(self, object sentence) except -1


@cython.final
cdef class Speller:
    cdef vector[float] by_character
    cdef double unseen
    cdef double end

    cdef double spell(self, const atom_t* atoms, Py_ssize_t length) noexcept nogil
