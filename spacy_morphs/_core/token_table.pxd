# The tokens of a document, as the bytes of an array with a row for each, in order.

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_GET_SIZE
from libc.stdint cimport int64_t, uint64_t


cdef struct Row:
    uint64_t key  # the caller's hash of the token's text
    int64_t start  # in characters
    int64_t length


cdef inline const Row* rows_of(bytes table) noexcept:
    return <const Row*>PyBytes_AS_STRING(table)


cdef inline Py_ssize_t count_rows(bytes table) noexcept:
    return PyBytes_GET_SIZE(table) // sizeof(Row)
