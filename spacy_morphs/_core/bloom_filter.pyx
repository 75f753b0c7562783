cimport cython


cdef enum:
    STRINGS_PER_BLOCK = 4


@cython.final
cdef class BloomFilter:
    def __cinit__(self, StringTable table not None):
        self.table, self.shift = table, 60
        self.update()

    cdef int update(self) except -1 nogil:
        cdef Py_ssize_t index, i
        cdef uint64_t hashed
        while <Py_ssize_t>STRINGS_PER_BLOCK << 64 - self.shift < self.table.size():
            self.shift -= 1
        if self.wholes.size() != <size_t>1 << 64 - self.shift:
            self.wholes.assign(<size_t>1 << 64 - self.shift, 0)
            self.starts.assign(4 * self.wholes.size(), 0)
            self.n_strings = 0
        for index in range(self.n_strings, self.table.size()):
            hashed = 0
            for i in range(self.table.length(index)):
                hashed = extend_hash(hashed, self.table.get(index)[i])
                self.starts[hashed >> self.shift - 2] |= bits_of(hashed)
            self.wholes[hashed >> self.shift] |= bits_of(hashed)
        self.n_strings = self.table.size()
        return 0
