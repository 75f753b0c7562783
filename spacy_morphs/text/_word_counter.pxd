from libc.stdint cimport int64_t
from libcpp.vector cimport vector

from .._core.strings cimport atom_t
from ._normalizer cimport Normalizer


# Finds the next block of tokens between white space, and returns where the search stopped.
cdef Py_ssize_t find_tokens(
    Normalizer normalizer,
    const vector[atom_t]& text,
    Py_ssize_t at,
    vector[int64_t]& starts,
    vector[int64_t]& stops,
) except -1 nogil
