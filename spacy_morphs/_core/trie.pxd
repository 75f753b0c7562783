# A read-only double-array trie over the strings of a string table.
#
# Atoms get dense codes, from 1, commonest first; 0 is any atom that no string has. The child of
# cell p by code c is cell `base[p] + c`, if that cell's parent is p. The array is padded so that
# this sum is always in range.

cimport cython
from libc.stdint cimport int32_t
from libcpp.vector cimport vector

from .strings cimport StringTable, atom_t


cdef struct Cell:
    int32_t base
    int32_t parent  # -1 in a free cell
    int32_t index  # the string that ends here, or -1


cdef struct Match:
    int32_t start
    int32_t end
    int32_t index


@cython.final
cdef class Matches:
    """The result of a search and its scratch space. Each thread has its own."""
    cdef vector[Match] found
    cdef Py_ssize_t count
    cdef vector[int32_t] codes
    cdef vector[int32_t] starts
    cdef vector[int32_t] cells


@cython.final
cdef class Trie:
    cdef vector[Cell] cells
    cdef vector[int32_t] codes  # by atom
    cdef int32_t longest

    cdef int _assign_codes(self, StringTable strings) except -1 nogil
    cdef int _build(self, StringTable strings, int32_t n_codes) except -1 nogil
    cdef int32_t _find_base(
        self, const vector[int32_t]& codes, int32_t n_codes, int32_t* first_free
    ) except -1 nogil
    # Every occurrence of every string, shortest first.
    cdef int find_all(
        self, const atom_t* atoms, int32_t length, Matches matches
    ) except -1 nogil

    cdef inline int32_t code(self, atom_t atom) noexcept nogil:
        return self.codes[atom] if atom < self.codes.size() else 0
