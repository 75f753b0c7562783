# Writing the n-gram lines of an ARPA file, in UTF-8 and with logarithms to base 10.

cimport cython
from cpython.conversion cimport PyOS_double_to_string
from cpython.mem cimport PyMem_Free
from libc.math cimport fabs, log
from libc.stdint cimport int32_t, int64_t, uint32_t
from libc.string cimport memcpy, memset, strlen
from libcpp.vector cimport vector

from ..._core.strings cimport prefetch


cdef enum:
    DIGITS = 7
    CHUNK = 48  # bytes that are copied at once. Two numbers take fewer

cdef double LOG_TEN = log(10)
cdef double[DIGITS + 3] POWERS = [10 ** power for power in range(DIGITS + 3)]
cdef char[10000][4] FOURS  # each number as four digits
cdef int _number, _place
for _number in range(10000):
    for _place in range(4):
        FOURS[_number][3 - _place] = c"0" + <int>(_number / POWERS[_place]) % 10


@cython.final
cdef class LineWriter:
    cdef bytes names
    cdef vector[int64_t] starts  # of each name, and one more
    cdef const int32_t[::1] parents, units
    cdef const float[::1] log_probs, backoffs
    cdef vector[char] space

    def __cinit__(self, bytes names not None, parents, units, log_probs, backoffs):
        cdef Py_ssize_t i
        self.names = names + bytes(CHUNK)
        self.parents, self.units = parents, units
        self.log_probs, self.backoffs = log_probs, backoffs
        self.starts.push_back(0)
        for i in range(len(names)):
            if (<const char*>names)[i] == c" ":
                self.starts.push_back(i + 1)

    def lines(self, int order, Py_ssize_t start, Py_ssize_t stop):
        cdef vector[int32_t] units = vector[int32_t]((stop - start) * order)
        cdef const char* names = self.names
        cdef const int64_t* starts = self.starts.data()
        cdef const int32_t* unit = units.data()
        cdef Py_ssize_t node, above, k, length, size = (stop - start + 1) * CHUNK
        # The names are fetched ahead in a pass of their own, as they lie all over the memory.
        for node in range(start, stop):
            above = node
            for k in range(order - 1, -1, -1):
                units[(node - start) * order + k], above = self.units[above], self.parents[above]
        for k in units:
            prefetch(names + starts[k])
            size += starts[k + 1] - starts[k]
        self.space.resize(max(<size_t>size, self.space.size()))
        cdef char* out = self.space.data()
        for node in range(start, stop):
            out = _write_number(out, self.log_probs[node] / LOG_TEN)
            for k in range(order):
                out[0], length = c" " if k else c"\t", starts[unit[k] + 1] - starts[unit[k]]
                if length <= CHUNK:
                    memcpy(out + 1, names + starts[unit[k]], CHUNK)
                else:
                    memcpy(out + 1, names + starts[unit[k]], length)
                out += length
            unit += order
            if self.backoffs[node]:
                out[0] = c"\t"
                out = _write_number(out + 1, self.backoffs[node] / LOG_TEN)
            out[0] = c"\n"
            out += 1
        return self.space.data()[:out - self.space.data()]


cdef char* _write_number(char* out, double value) except NULL:
    """As the format %.7g does, which itself writes those below 0.001 and from 1,000 up.

    With Python's formatting for all numbers, an export takes 2.2 times as long.
    """
    cdef double size = fabs(value)
    cdef int decimals = DIGITS + 2
    cdef char[24] digits
    cdef char* text
    decimals -= (size >= 0.01) + (size >= 0.1) + (size >= 1) + (size >= 10) + (size >= 100)
    size = size * POWERS[decimals] + 0.5
    if not POWERS[DIGITS - 1] + 0.5 <= size < POWERS[DIGITS]:
        text = PyOS_double_to_string(value, c"g", DIGITS, 0, NULL)
        memcpy(out, text, strlen(text))
        out += strlen(text)
        PyMem_Free(text)
        return out
    memcpy(digits, FOURS[0], 4)
    memcpy(digits + 4, FOURS[<uint32_t>size // 10000], 4)
    memcpy(digits + 8, FOURS[<uint32_t>size % 10000], 4)
    memset(digits + 12, 0, 12)
    cdef int whole = max(DIGITS - decimals, 1)
    out[0] = c"-"
    out += value < 0
    memcpy(out, digits + 12 - decimals - whole, 4)
    out[whole] = c"."
    memcpy(out + whole + 1, digits + 12 - decimals, 12)
    out += whole + decimals
    while out[0] == c"0":
        out -= 1
    return out + (out[0] != c".")
