# The tokens of a document, as the bytes of an array with a row for each, in order.
#
# A run, which a component left in a document, is a shift in characters and a value.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_GET_SIZE
from libc.stdint cimport int32_t, int64_t, uint64_t

from spacy_morphs._core.strings cimport StringTable, atom_t

from operator import itemgetter


cdef enum:
    LONGEST_CACHED = 256


cdef struct TokenRow:
    uint64_t key  # the caller's hash of the token's text
    int64_t start  # in characters
    int64_t length


cdef inline const TokenRow* rows_of(bytes table) noexcept:
    return <const TokenRow*>PyBytes_AS_STRING(table)


cdef inline Py_ssize_t count_rows(bytes table) noexcept:
    return PyBytes_GET_SIZE(table) // sizeof(TokenRow)


def runs_named(dict data not None, str start not None):
    cdef list runs = []
    for key, value in data.items():
        if type(key) is tuple and len(<tuple>key) == 4:
            name = (<tuple>key)[1]
            if type(name) is str and (<str>name).startswith(start):
                runs.append(((<tuple>key)[2], value))
    if len(runs) > 1:
        runs.sort(key=itemgetter(0))
        runs.reverse()
    return runs


def row_at(bytes table not None, int64_t offset):
    return _first_after(table, offset) - 1


def find_row(bytes table not None, int64_t start, uint64_t key):
    cdef Py_ssize_t i = _first_after(table, start) - 1
    return i if i >= 0 and _is_token(rows_of(table)[i], start, key) else -1


def align(bytes table not None, list runs not None):
    cdef const TokenRow* tokens = rows_of(table)
    cdef const TokenRow* rows
    cdef Py_ssize_t i, at, n = count_rows(table)
    cdef int64_t shift, start
    cdef bytes stored
    cdef list found = [None] * n
    for shift, (stored, values) in runs:
        if stored is None or len(values) != count_rows(stored):
            raise ValueError("a run must have a value for each of its tokens")
        rows, at = rows_of(stored), _first_after(table, shift - 1)
        for i in range(count_rows(stored)):
            start = rows[i].start + shift
            while at < n and tokens[at].start < start:
                at += 1
            if at == n:
                break
            if found[at] is None and _is_token(tokens[at], start, rows[i].key):
                found[at] = values[i]
    return found


cdef inline bint _is_token(const TokenRow& row, int64_t start, uint64_t key) noexcept:
    return row.start == start and row.key == key


cdef Py_ssize_t _first_after(bytes table, int64_t offset) noexcept:
    cdef const TokenRow* rows = rows_of(table)
    cdef Py_ssize_t middle, low = 0, high = count_rows(table)
    while low < high:
        middle = (low + high) // 2
        if rows[middle].start <= offset:
            low = middle + 1
        else:
            high = middle
    return low


@cython.final
cdef class WordCache:
    # It goes by the caller's keys, so a known word never becomes a string. Threads can share it, as
    # nothing here lets go of the GIL but `make`, and no index is held across that call.
    cdef StringTable keys  # each as two atoms
    cdef list values
    cdef list hints  # what each value was made from
    cdef Py_ssize_t limit

    def __cinit__(self, Py_ssize_t limit=1 << 17):
        self.limit, self.keys, self.values, self.hints = limit, StringTable(), [], []

    def __len__(self):
        return len(self.values)

    def __reduce__(self):
        return WordCache, (self.limit,)

    def look_up(self, bytes table not None, strings, make, list hints=None):
        cdef const TokenRow* rows = rows_of(table)
        cdef Py_ssize_t i, n = count_rows(table)
        cdef int32_t index
        cdef atom_t[2] key
        cdef list found = [None] * n
        hint = None
        for i in range(n):
            if hints is not None:
                with cython.boundscheck(True):
                    hint = hints[i]
            _split(rows[i].key, key)
            index = self.keys.find(key, 2)
            if index >= 0 and (hints is None or self._was_made_from(index, hint)):
                found[i] = self.values[index]
                continue
            word = strings[rows[i].key]
            found[i] = value = make(word) if hints is None else make(word, hint)
            if rows[i].length <= LONGEST_CACHED:
                self._keep(key, value, hint)
        return found

    cdef inline bint _was_made_from(self, int32_t index, hint) except -1:
        known = self.hints[index]
        return known is hint or known == hint

    cdef int _keep(self, const atom_t* key, value, hint) except -1:
        if len(self.values) >= self.limit:
            self.keys, self.values, self.hints = StringTable(), [], []
        cdef int32_t index = self.keys.add(key, 2)
        if index == len(self.values):
            self.values.append(value)
            self.hints.append(hint)
        else:
            self.values[index], self.hints[index] = value, hint
        return 0


cdef inline void _split(uint64_t key, atom_t* halves) noexcept:
    halves[0], halves[1] = key >> 32, <atom_t>key
