# The shortest transformation of one string into another (thesis 6.4.2.1).
#
# Edits run from the end of the string towards its start. Each is three atoms: k, the old letter
# and the new one. It changes the kth such old letter to the left of the previous edit. NO_LETTER
# as the new letter deletes. As the old letter it inserts, after passing k - 1 letters.

from libc.stdint cimport int32_t
from libcpp.vector cimport vector

from .strings cimport atom_t


cdef enum:
    NO_LETTER = 0x110000


# Where the leftmost edit falls, or -1 if the edits do not fit the text, which is changed in place.
cdef Py_ssize_t apply_edits(
    const atom_t* edits, Py_ssize_t size, vector[atom_t]& text
) except -2 nogil

# False if there is no such transformation. `table` is scratch space.
cdef int find_edits(
    const atom_t* source,
    Py_ssize_t n,
    const atom_t* target,
    Py_ssize_t m,
    bint may_insert,
    vector[int32_t]& table,
    vector[atom_t]& edits,
) except -1 nogil
