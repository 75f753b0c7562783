# Text as numbers, for n-gram models.
#
# A text is one array. Each sentence is START, its tokens and END. A token's number is its place in
# the `known` vocabulary. One that is not there comes after all those, by its place in the `new`
# vocabulary, which belongs to the reader, or is UNKNOWN if there is none.
#
# Tokens are queued and then looked up together, so that their cache misses overlap. The queue
# points into the caller's strings, so `flush` must come before any of them can be freed.

cimport cython
from libc.stdint cimport int32_t, uint8_t
from libcpp.vector cimport vector

from .._core.token_index cimport Token, TokenIndex, character_t, describe, describe_copy
from .._core.strings cimport atom_t

cdef enum:
    FORGET = -1  # in place of START: go on with no history at all
    UNKNOWN = 0
    START = 1
    END = 2
    QUEUE = 64


cdef inline int discount_class(int32_t count) noexcept nogil:
    """Which of the three discounts a count above zero gets."""
    return (count > 1) + (count > 2)


@cython.final
cdef class CharacterModel:
    cdef vector[float] by_character
    cdef double unseen
    cdef double end

    cdef double spell(self, const atom_t* atoms, Py_ssize_t length) noexcept nogil


@cython.final
cdef class TokenReader:
    cdef TokenIndex known, new
    cdef CharacterModel character_model
    cdef double spelled  # the log probability of spelling the tokens that became UNKNOWN
    cdef vector[int32_t] numbers  # the queued tokens are not yet among them
    cdef Token[QUEUE] queue
    cdef int n_queued
    cdef vector[uint8_t] narrowed  # copies of queued tokens
    cdef Py_ssize_t n_narrowed  # bytes in use, with the padding
    cdef vector[atom_t] atoms

    cdef int add(self, object sentence) except -1
    cdef int flush(self) except -1
    cdef int _make_room(self, Py_ssize_t size) except -1


cdef inline int push(
    TokenReader reader, const character_t* text, Py_ssize_t length, bint as_stored
) except -1:
    """Queue a token. It is `as_stored` if its width is the narrowest."""
    cdef Token* token = &reader.queue[reader.n_queued]
    if as_stored:
        describe(token, text, sizeof(character_t) * length, sizeof(character_t))
    else:
        if reader.n_narrowed + 4 * length > <Py_ssize_t>reader.narrowed.size():
            reader._make_room(4 * length)
            token = reader.queue
        describe_copy(token, text, length, reader.narrowed.data() + reader.n_narrowed)
        reader.n_narrowed += 4 * length
    token.place = reader.n_queued
    reader.n_queued += 1
    return reader.flush() if reader.n_queued == QUEUE else 0


cdef inline bint is_as_stored(const character_t* text) noexcept:
    """For a token within a string. Its first character nearly always tells."""
    return sizeof(character_t) == 1 or text[0] >> 4 * sizeof(character_t) != 0
