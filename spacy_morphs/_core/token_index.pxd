# An index over a string table, for tokens as Python stores them.
#
# The string table alone takes three cache misses in a row to find a word, and a loop over its
# characters for the hash and another to compare them. Here a token is its bytes, in the narrowest
# width that holds its characters. Up to SHORT bytes lie in the index itself, and longer tokens are
# compared with a copy. Where two tokens have one key, the string table decides.

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy
from libcpp.vector cimport vector

from .buckets cimport BucketTable
from .strings cimport HASH_BASE, StringTable, atom_t

cdef extern from *:
    """
    static const uint8_t NO_BYTES[8] = {0};
    """
    const uint8_t* NO_BYTES

ctypedef fused character_t:
    uint8_t
    uint16_t
    uint32_t

cdef enum:
    SHORT = 11


cdef struct Token:
    const uint8_t* data
    Py_ssize_t size  # in bytes
    uint64_t key  # one byte is its width and size. If it is short, this and `head` are all of it
    uint32_t head
    uint32_t bucket
    uint32_t width
    uint32_t place  # of its number


cdef inline uint32_t _four(const uint8_t* data) noexcept nogil:
    cdef uint32_t value = 0
    memcpy(&value, data, 4)
    return value


cdef inline uint64_t _eight(const uint8_t* data) noexcept nogil:
    cdef uint64_t value = 0
    memcpy(&value, data, 8)
    return value


cdef inline uint64_t hash_bytes(const uint8_t* data, Py_ssize_t size) noexcept nogil:
    """Of eight or more."""
    cdef uint64_t key = size
    cdef Py_ssize_t at = 0
    while at < size - 8:
        key = (key ^ _eight(data + at)) * HASH_BASE
        key ^= key >> 32
        at += 8
    key = (key ^ _eight(data + size - 8)) * HASH_BASE
    return key ^ key >> 32


cdef inline void describe(
    Token* token, const void* start, Py_ssize_t size, uint32_t width
) noexcept nogil:
    """For characters in their narrowest width."""
    cdef const uint8_t* data = <const uint8_t*>start
    cdef const uint8_t* sources[2]
    cdef const uint8_t* whole
    cdef Py_ssize_t middle = size >> 1
    cdef uint64_t key
    cdef uint32_t head = 0
    if not size:
        key = 0
    elif size <= SHORT:
        # The first four bytes, the last four and three between, which overlap in a shorter token.
        # No branch could guess the size, so a token of under four bytes has zeros for its fours.
        sources[0], sources[1] = NO_BYTES + 4, data
        whole = sources[size >= 4]
        head = _four(whole)
        key = (
            <uint64_t>_four(whole + size - 4) << 32
            | <uint64_t>data[middle - (size > 1)] << 24
            | <uint64_t>data[middle] << 16
            | <uint64_t>data[middle + (size > 2)] << 8
        ) ^ head * HASH_BASE
    else:
        key = hash_bytes(data, size)
    token.data, token.size, token.width = data, size, width
    token.key, token.head = key >> 8 << 8 | 8 * min(size, SHORT + 1) + width, head


cdef inline void describe_copy(
    Token* token, const character_t* text, Py_ssize_t length, uint8_t* copy
) noexcept nogil:
    """For any characters. `copy` has aligned room for four bytes each."""
    cdef uint32_t bits = 0
    cdef Py_ssize_t i
    for i in range(length):
        bits |= text[i]
        copy[i] = text[i]
    cdef uint32_t width = 1 if bits <= 0xFF else 2 if bits <= 0xFFFF else 4
    if width == 2:
        for i in range(length):
            (<uint16_t*>copy)[i] = text[i]
    elif width == 4:
        for i in range(length):
            (<uint32_t*>copy)[i] = text[i]
    describe(token, copy, width * length, width)


cdef int widen(const Token* token, vector[atom_t]& atoms) except -1 nogil


@cython.final
cdef class TokenIndex:
    cdef readonly StringTable strings
    cdef BucketTable table
    cdef object memory
    cdef vector[uint32_t] copies  # of each long token: its size, then its bytes
    cdef vector[atom_t] scratch

    # Writes `first` plus the number of each token to its place. Those that are not there are
    # moved to the front of `tokens` and counted. It changes nothing, so threads can share it.
    cdef int look_up(self, Token* tokens, int n, int32_t* numbers, int32_t first) except -1
    # The same, but adds those that are not there.
    cdef int learn(self, Token* tokens, int n, int32_t* numbers, int32_t first) except -1

    cdef int32_t _number(self, Token* token) except -2
    cdef int _index(self, Token* token, int32_t number) except -1
    cdef int _grow(self) except -1
