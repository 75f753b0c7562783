# A read-only double-array trie over the strings of a string table.
#
# Atoms get dense codes, from 1, commonest first; 0 is any atom that no string has. The child of
# cell p by code c is cell `base[p] + c`, if that cell's parent is p. The array is padded so that
# this sum is always in range. Cell 0 is a dead end, and cell 1 the root.

cimport cython
from libc.stdint cimport int32_t
from libcpp.vector cimport vector

from .strings cimport StringTable, atom_t


cdef struct Cell:
    int32_t base  # 0 without children
    int32_t parent  # -1 in a free cell
    int32_t index  # the string that ends here, or -1


@cython.final
cdef class TrieMatches:
    """The result of a search and its scratch space. Each thread has its own."""
    cdef vector[int32_t] found
    cdef Py_ssize_t length  # of the text
    cdef Py_ssize_t longest  # no match is longer; at least 1
    cdef vector[int32_t] codes  # of the text's atoms
    cdef vector[int32_t] cells  # that each start has reached
    cdef vector[int32_t] bases

    cdef inline const int32_t* of_length(self, Py_ssize_t length) noexcept nogil:
        """By start, the string of this length that is there, or -1."""
        return self.found.data() + (length - 1) * self.length


@cython.final
cdef class Trie:
    cdef vector[Cell] cells
    cdef vector[int32_t] codes  # by atom
    cdef int32_t longest
    cdef readonly Py_ssize_t n_strings

    cdef int _assign_codes(self, StringTable strings) except -1 nogil
    cdef int _build(self, StringTable strings, int32_t n_codes) except -1 nogil
    cdef int32_t _find_base(
        self, const vector[int32_t]& codes, int32_t n_codes, int32_t* first_free
    ) except -1 nogil
    # Every occurrence of every string in a text that is not empty.
    cdef int find_all(
        self, const atom_t* atoms, int32_t length, TrieMatches matches
    ) except -1 nogil

    cdef inline int32_t code(self, atom_t atom) noexcept nogil:
        return self.codes[atom] if atom < self.codes.size() else 0
