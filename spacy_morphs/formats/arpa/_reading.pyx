# Reading the n-gram lines of an ARPA file: a log probability, units, and perhaps a back-off weight.

cimport cython
from cpython.conversion cimport PyOS_string_to_double
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.math cimport log
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from ..._core.buckets cimport BucketTable, allocate, claim, find, home, pair, value_of
from ...ngrams._token_reader cimport TokenReader, is_as_stored, push
from ..._core.token_index cimport TokenIndex, character_t
from ..._core.strings cimport is_space, prefetch, to_array

import numpy as np

from ...errors import excerpt


cdef enum:
    LONGEST = 64  # MAX_ORDER
    LONGEST_NUMBER = 63
    EXACT_DIGITS = 15  # as a whole number they fit a double, and so does their power of ten
    STRETCH = 1024  # characters whose blanks are found at once
    AHEAD = 16
    MOST_RESERVED = 1 << 24  # numbers, as a header can claim any size
    LARGEST_LOG = 1000000  # as in table.py

cdef double LOG_TEN = log(10)
cdef double[EXACT_DIGITS + 1] POWERS = [10 ** power for power in range(EXACT_DIGITS + 1)]


@cython.final
cdef class SectionReader:
    cdef TokenReader reader
    cdef int order
    cdef readonly int64_t line
    cdef int64_t first_line
    cdef vector[float] log_probs, backoffs
    cdef vector[int64_t] blanks  # for each blank line, how many n-grams came before it

    def __cinit__(self, TokenIndex vocabulary not None, int order, int64_t line, size_t size):
        if not 1 <= order <= LONGEST:
            raise ValueError("the order is out of range")
        self.reader, self.order = TokenReader(None, vocabulary), order
        self.line = self.first_line = line
        size = min(size, <size_t>(MOST_RESERVED // order))
        self.log_probs.reserve(size)
        self.backoffs.reserve(size)
        self.reader.numbers.reserve(size * order)

    def __len__(self):
        return self.log_probs.size()

    def read(self, str block not None, Py_ssize_t start):
        cdef const void* data = PyUnicode_DATA(block)
        cdef unsigned int width = PyUnicode_KIND(block)
        if start < 0 or not block.endswith("\n"):
            raise ValueError("a block must hold whole lines")
        try:
            if width == 1:
                return _read(self, block, <const uint8_t*>data, start)
            if width == 2:
                return _read(self, block, <const uint16_t*>data, start)
            return _read(self, block, <const uint32_t*>data, start)
        finally:
            self.reader.flush()

    def take_arrays(self):
        units = to_array(self.reader.numbers.data(), self.reader.numbers.size(), "int32")
        vector[int32_t]().swap(self.reader.numbers)
        return units.reshape(-1, self.order), _take(self.log_probs), _take(self.backoffs)

    def line_of(self, int64_t index):
        cdef int64_t before, line = self.first_line + index
        for before in self.blanks:
            line += before <= index
        return line


cdef object _take(vector[float]& values):
    array = to_array(values.data(), values.size(), "float32")
    vector[float]().swap(values)
    return array


cdef Py_ssize_t _read(
    SectionReader self, str block, const character_t* text, Py_ssize_t at
) except -1:
    """Only spaces and tabs divide fields: other tools let words hold a no-break space."""
    cdef Py_ssize_t[STRETCH] blanks
    cdef Py_ssize_t[2 * (LONGEST + 4)] bounds  # the start and stop of each field
    cdef Py_ssize_t i, n, end, n_fields = 0, field = at, line = at, size = len(block)
    while at < size:
        n = 0
        for i in range(at, min(at + STRETCH, size)):
            blanks[n] = i
            n += text[i] <= c" "
        at += STRETCH
        for i in range(n):
            end = blanks[i]
            if not ((text[end] == c" ") | (text[end] == c"\t") | (text[end] == c"\n")):
                continue
            bounds[2 * n_fields], bounds[2 * n_fields + 1] = field, end
            n_fields += (end > field) & (n_fields < LONGEST + 3)
            field = end + 1
            if text[end] == c"\n":
                if not _add_line(self, block, text, line, end, bounds, n_fields):
                    return line
                self.line += 1
                n_fields, line = 0, field
    return size


cdef inline int _add_line(
    SectionReader self,
    str block,
    const character_t* text,
    Py_ssize_t start,
    Py_ssize_t end,
    const Py_ssize_t* bounds,
    Py_ssize_t n_fields,
) except -1:
    """False if the line starts another section."""
    cdef Py_ssize_t i = start
    cdef const character_t* unit
    while i < end and is_space(text[i]):
        i += 1
    if i == end:
        self.blanks.push_back(self.log_probs.size())
    if i == end or text[i] == c"\\":
        return i == end
    if not self.order < n_fields <= self.order + 2:
        raise ValueError(
            f"expected a log probability, {self.order} word(s) and perhaps a back-off weight, "
            f"not {excerpt(block[start:end])}"
        )
    i = 2 * self.order + 2
    cdef double log_prob = _number(block, text, bounds[0], bounds[1])
    cdef double backoff = _number(block, text, bounds[i], bounds[i + 1]) if i < 2 * n_fields else 0
    if not log_prob <= 0:
        raise ValueError("a log probability must be 0 or less")
    if not backoff * LOG_TEN < LARGEST_LOG:
        raise ValueError("the back-off weight is out of range")
    self.log_probs.push_back(max(log_prob * LOG_TEN, -<double>LARGEST_LOG))
    self.backoffs.push_back(max(backoff * LOG_TEN, -<double>LARGEST_LOG))
    for i in range(1, self.order + 1):
        unit, end = text + bounds[2 * i], bounds[2 * i + 1] - bounds[2 * i]
        push(self.reader, unit, end, is_as_stored(unit))
    return True


cdef inline double _number(
    str block, const character_t* text, Py_ssize_t start, Py_ssize_t stop
) except? -1:
    """A plain decimal is one exact division. Python reads the others."""
    cdef bint negative = text[start] == c"-"
    cdef Py_ssize_t first = start + negative, at = first, point
    cdef uint64_t digits = 0
    while <uint32_t>(text[at] - c"0") < 10:
        digits = 10 * digits + text[at] - c"0"
        at += 1
    at = point = at + (text[at] == c".")
    while <uint32_t>(text[at] - c"0") < 10:
        digits = 10 * digits + text[at] - c"0"
        at += 1
    if at < stop or stop - first > EXACT_DIGITS or not c"0" <= text[first] <= c"9":
        return _any_number(block[start:stop])
    return <int64_t>digits / POWERS[stop - point] * (1 - 2 * negative)


cdef double _any_number(str field) except? -1:
    if len(field) <= LONGEST_NUMBER and "\0" not in field:
        try:
            return PyOS_string_to_double(field.encode("ascii"), NULL, NULL)
        except ValueError:
            pass
    raise ValueError(f"{excerpt(field)} is not a number")


cdef inline uint64_t _key_at(
    BucketTable table, const int32_t[::1] parents, const int32_t[:] units, Py_ssize_t i
) noexcept:
    """It also asks for the bucket of a later key."""
    cdef Py_ssize_t later = min(i + AHEAD, parents.shape[0] - 1)
    prefetch(table.buckets + home(table, pair(1 + parents[later], units[later])))
    return pair(1 + parents[i], units[i])


@cython.final
cdef class NodeIndex:
    cdef BucketTable table
    cdef object memory
    cdef readonly Py_ssize_t repeated

    def __cinit__(self, const int32_t[::1] parents not None, const int32_t[:] units not None):
        cdef Py_ssize_t i, size = parents.shape[0]
        cdef uint64_t key
        cdef uint32_t bucket
        self.memory, self.repeated = allocate(&self.table, size), -1
        for i in range(size):
            key = _key_at(self.table, parents, units, i)
            bucket = home(self.table, key)
            if find(self.table, &bucket, key):
                self.repeated = i
                break
            (<int32_t*>value_of(self.table, bucket, claim(self.table, bucket, key)))[0] = i

    def find(self, const int32_t[::1] parents not None, const int32_t[:] units not None):
        cdef Py_ssize_t i, size = parents.shape[0]
        cdef int32_t[::1] places = np.empty(size, np.int32)
        cdef uint64_t key
        cdef uint32_t bucket
        cdef int found
        for i in range(size):
            key = _key_at(self.table, parents, units, i)
            bucket = home(self.table, key)
            found = find(self.table, &bucket, key)
            places[i] = (<int32_t*>value_of(self.table, bucket, found))[0] if found else -1
        return np.asarray(places)
