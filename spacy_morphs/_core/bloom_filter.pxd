# Bloom filters of a string table's strings, and of their starts.
#
# Most strings that an analyzer tries are no words, and start like none. The filters fit in the
# processor's cache, where the table does not. They may let a stranger through, but never stop a
# string that is in the table.

cimport cython
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector

from .strings cimport StringTable, atom_t, extend_hash


cdef inline uint64_t bits_of(uint64_t hashed) noexcept nogil:
    """Two bits in one block, so that a test reads memory once."""
    return <uint64_t>1 << (hashed >> 20 & 63) | <uint64_t>1 << (hashed >> 26 & 63)


@cython.final
cdef class BloomFilter:
    cdef StringTable table
    cdef Py_ssize_t n_strings
    cdef vector[uint64_t] wholes
    cdef vector[uint64_t] starts  # with four times the blocks
    cdef int shift

    # Takes in the strings that the table has gained.
    cdef int update(self) except -1 nogil

    cdef inline bint may_hold(self, uint64_t hashed) noexcept nogil:
        return self.wholes[hashed >> self.shift] & bits_of(hashed) == bits_of(hashed)

    cdef inline Py_ssize_t longest_prefix(
        self, const atom_t* atoms, Py_ssize_t length, vector[uint64_t]& hashes
    ) except -1 nogil:
        """How many of the atoms some string may start with. `hashes[n]` is that of the first n."""
        cdef uint64_t hashed = 0
        cdef Py_ssize_t n
        if hashes.size() <= <size_t>length:
            hashes.resize(length + 1)
        hashes[0] = 0
        for n in range(length):
            hashes[n + 1] = hashed = extend_hash(hashed, atoms[n])
            if self.starts[hashed >> self.shift - 2] & bits_of(hashed) != bits_of(hashed):
                return n
        return length
