# Works something out once for each distinct word of a stream of token tables.
#
# It goes by the caller's keys, so a known word never becomes a string. Threads can share it, as
# nothing here lets go of the GIL but `make`, and no index is held across that call.

cimport cython
from libc.stdint cimport int32_t, uint64_t

from .strings cimport StringTable, atom_t
from .token_table cimport Row, count_rows, rows_of


cdef enum:
    LONGEST_CACHED = 256


@cython.final
cdef class WordCache:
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
        cdef const Row* rows = rows_of(table)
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
