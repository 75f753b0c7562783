# Finds what a component left in a document. A run is a shift in characters and a value.

from operator import itemgetter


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
    cdef const Row* tokens = rows_of(table)
    cdef const Row* rows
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


cdef inline bint _is_token(const Row& row, int64_t start, uint64_t key) noexcept:
    return row.start == start and row.key == key


cdef Py_ssize_t _first_after(bytes table, int64_t offset) noexcept:
    cdef const Row* rows = rows_of(table)
    cdef Py_ssize_t middle, low = 0, high = count_rows(table)
    while low < high:
        middle = (low + high) // 2
        if rows[middle].start <= offset:
            low = middle + 1
        else:
            high = middle
    return low
