# The string table: sequences of atoms, numbered densely in order of arrival, never removed.
#
# An atom is a code point within a word, or a word's number within a sentence. The hash is a
# polynomial, so callers can hash all prefixes and suffixes of a string in two sweeps. A slot keeps
# 32 bits of it. `find` and `add` then compare the atoms, so a collision never merges two strings.

cimport cython
from cpython.unicode cimport PyUnicode_FromObject
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libcpp.vector cimport vector

ctypedef uint32_t atom_t

cdef extern from *:
    """
    #define HASH_BASE 0x9E3779B97F4A7C15ULL
    #ifndef SPACY_MORPHS_PREFETCH
    #if defined(__GNUC__)
    #define SPACY_MORPHS_PREFETCH(address) __builtin_prefetch(address)
    #else
    #define SPACY_MORPHS_PREFETCH(address) ((void)0)
    #endif
    #endif
    """
    const uint64_t HASH_BASE
    void prefetch "SPACY_MORPHS_PREFETCH"(const void* address) noexcept nogil

cdef extern from "Python.h":
    bint is_space "Py_UNICODE_ISSPACE"(atom_t character) noexcept nogil
    bint is_upper "Py_UNICODE_ISUPPER"(atom_t character) noexcept nogil
    bint is_line_break "Py_UNICODE_ISLINEBREAK"(atom_t character) noexcept nogil
    bint is_letter_or_digit "Py_UNICODE_ISALNUM"(atom_t character) noexcept nogil


cdef struct Slot:
    uint32_t tag
    int32_t index  # -1 in an empty slot


cdef struct Extent:
    uint32_t start
    int32_t length


cdef inline uint64_t extend_hash(uint64_t hashed, atom_t atom) noexcept nogil:
    return (hashed + atom + 1) * HASH_BASE


cdef inline uint64_t hash_atoms(const atom_t* atoms, Py_ssize_t length) noexcept nogil:
    cdef uint64_t hashed = 0
    cdef Py_ssize_t i
    for i in range(length):
        hashed = extend_hash(hashed, atoms[i])
    return hashed


cdef inline bint same_atoms(const atom_t* a, const atom_t* b, Py_ssize_t length) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(length):
        if a[i] != b[i]:
            return False
    return True


cdef inline int extend(vector[atom_t]& target, const atom_t* atoms, Py_ssize_t n) except -1 nogil:
    target.insert(target.end(), atoms, atoms + n)
    return 0


cdef inline str plain_text(object text):
    """Cython's `str` refuses subclasses, such as NumPy's strings. This copies those."""
    return <str>text if type(text) is str else PyUnicode_FromObject(text)


cdef int append_text(vector[atom_t]& atoms, str text) except -1
cdef str to_text(const atom_t* atoms, Py_ssize_t length)
cdef object to_array(const void* data, Py_ssize_t count, str dtype)


@cython.final
cdef class StringTable:
    cdef vector[atom_t] atoms
    cdef vector[Extent] extents
    cdef vector[Slot] slots  # linear probing, at most half full
    cdef uint32_t mask
    cdef int shift

    cdef int reserve(self, Py_ssize_t count) except -1 nogil
    cdef int clear(self) except -1 nogil
    cdef int32_t append(self, const atom_t* atoms, int32_t length, uint64_t hashed) except -1 nogil
    cdef int32_t add(self, const atom_t* atoms, int32_t length) except -1 nogil
    # Adds a part of a stored string without copying its atoms.
    cdef int32_t add_part(self, int64_t start, int32_t length) except -1 nogil
    cdef int32_t _index(self, int64_t start, int32_t length, uint64_t hashed) except -1 nogil

    cdef inline Py_ssize_t size(self) noexcept nogil:
        return self.extents.size()

    cdef inline const atom_t* get(self, Py_ssize_t index) noexcept nogil:
        return self.atoms.data() + self.extents[index].start

    cdef inline int32_t length(self, Py_ssize_t index) noexcept nogil:
        return self.extents[index].length

    cdef inline const Slot* home(self, uint64_t hashed) noexcept nogil:
        return self.slots.data() + (hashed >> self.shift)

    cdef inline int32_t guess(self, uint64_t hashed) noexcept nogil:
        """A string that very probably has this hash, or -1. The atoms are not compared."""
        cdef uint32_t at = hashed >> self.shift
        cdef uint32_t i, tag = hashed >> 32
        cdef int32_t found, empty
        cdef Slot slot
        while True:  # three slots at a time, as a wrong guess at a branch costs more than they do
            found, empty = -1, 0
            for i in range(3):
                slot = self.slots[(at + i) & self.mask]
                found = max(found, slot.index | -<int32_t>(slot.tag != tag))
                empty |= slot.index
            if (~found | empty) < 0:
                return found
            at += 3

    cdef inline int32_t find_hashed(
        self, const atom_t* atoms, int32_t length, uint64_t hashed
    ) noexcept nogil:
        cdef uint32_t at = hashed >> self.shift
        cdef uint32_t tag = hashed >> 32
        cdef int32_t index
        while True:
            index = self.slots[at].index
            if index < 0 or (
                self.slots[at].tag == tag
                and self.extents[index].length == length
                and same_atoms(self.atoms.data() + self.extents[index].start, atoms, length)
            ):
                return index
            at = (at + 1) & self.mask

    cdef inline int32_t find(self, const atom_t* atoms, int32_t length) noexcept nogil:
        return self.find_hashed(atoms, length, hash_atoms(atoms, length))
