cimport cython
from cpython.unicode cimport (
    PyUnicode_4BYTE_KIND,
    PyUnicode_DATA,
    PyUnicode_FromKindAndData,
    PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
)
from libc.stdint cimport INT32_MAX, UINT32_MAX, uint8_t, uint16_t
from libc.string cimport memcpy

import numpy as np

from ..errors import InputError


cdef int append_text(vector[atom_t]& atoms, str text) except -1:
    cdef Py_ssize_t length = PyUnicode_GET_LENGTH(text)
    cdef void* data = PyUnicode_DATA(text)
    cdef unsigned int width = PyUnicode_KIND(text)
    if width == 1:
        atoms.insert(atoms.end(), <uint8_t*>data, <uint8_t*>data + length)
    elif width == 2:
        atoms.insert(atoms.end(), <uint16_t*>data, <uint16_t*>data + length)
    else:
        atoms.insert(atoms.end(), <atom_t*>data, <atom_t*>data + length)
    return 0


cdef str to_text(const atom_t* atoms, Py_ssize_t length):
    return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, atoms, length)


cdef object to_array(const void* data, Py_ssize_t count, str dtype):
    array = np.empty(count, dtype)
    cdef uint8_t[::1] target = array.view(np.uint8)
    if count:
        memcpy(&target[0], data, target.shape[0])
    return array


@cython.final
cdef class StringTable:
    def __cinit__(self, strings=()):
        cdef vector[atom_t] atoms
        self.clear()
        self.reserve(len(strings))
        for text in strings:
            atoms.clear()
            append_text(atoms, plain_text(text))
            self.add(atoms.data(), atoms.size())

    @staticmethod
    def unpack(str text not None, const int64_t[::1] lengths not None):
        cdef StringTable table = StringTable()
        cdef int64_t i, length, start = 0
        append_text(table.atoms, text)
        table.reserve(lengths.shape[0])
        for i in range(lengths.shape[0]):
            length = lengths[i]
            if not 0 <= length <= min(len(text) - start, INT32_MAX):
                raise ValueError("the lengths do not fit the text")
            table.add_part(start, length)
            start += length
        return table

    def __len__(self):
        return self.size()

    def index(self, text):
        cdef vector[atom_t] atoms
        append_text(atoms, plain_text(text))
        return self.find(atoms.data(), atoms.size())

    def texts(self):
        return [to_text(self.get(index), self.length(index)) for index in range(self.size())]

    cdef int clear(self) except -1 nogil:
        self.atoms.clear()
        self.extents.clear()
        self.slots.clear()
        return self.reserve(1)

    cdef int reserve(self, Py_ssize_t count) except -1 nogil:
        cdef vector[Slot] old
        cdef Slot slot
        cdef uint32_t at
        cdef int bits = 4
        if 2 * count <= <Py_ssize_t>self.slots.size():
            return 0
        while (1LL << bits) < 2 * count:
            bits += 1
        slot.tag, slot.index = 0, -1
        old.resize(1LL << bits, slot)
        old.swap(self.slots)
        self.mask, self.shift = (1LL << bits) - 1, 64 - bits
        for slot in old:
            if slot.index >= 0:
                at = slot.tag >> (32 - bits)
                while self.slots[at].index >= 0:
                    at = (at + 1) & self.mask
                self.slots[at] = slot
        return 0

    cdef int32_t append(self, const atom_t* atoms, int32_t length, uint64_t hashed) except -1 nogil:
        """Store a string that is known to be new."""
        cdef int64_t start = self.atoms.size()
        self.atoms.insert(self.atoms.end(), atoms, atoms + length)
        return self._index(start, length, hashed)

    cdef int32_t add(self, const atom_t* atoms, int32_t length) except -1 nogil:
        cdef uint64_t hashed = hash_atoms(atoms, length)
        cdef int32_t index = self.find_hashed(atoms, length, hashed)
        return index if index >= 0 else self.append(atoms, length, hashed)

    cdef int32_t add_part(self, int64_t start, int32_t length) except -1 nogil:
        cdef uint64_t hashed = hash_atoms(self.atoms.data() + start, length)
        cdef int32_t index = self.find_hashed(self.atoms.data() + start, length, hashed)
        return index if index >= 0 else self._index(start, length, hashed)

    cdef int32_t _index(self, int64_t start, int32_t length, uint64_t hashed) except -1 nogil:
        cdef int32_t index = self.extents.size()
        cdef Extent extent
        if start + length > UINT32_MAX or index >= INT32_MAX // 2:
            with gil:
                raise InputError("the distinct words hold more than 4 billion characters")
        if 2 * <size_t>index + 2 > self.slots.size():
            self.reserve(index + 1)
        extent.start, extent.length = start, length
        self.extents.push_back(extent)
        cdef uint32_t at = hashed >> self.shift
        while self.slots[at].index >= 0:
            at = (at + 1) & self.mask
        self.slots[at].tag, self.slots[at].index = hashed >> 32, index
        return index
