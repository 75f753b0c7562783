# The n-gram lines of an ARPA file: a log probability, the units, and perhaps a back-off weight.

cimport cython
from cpython.conversion cimport PyOS_string_to_double
from libc.stdint cimport int32_t
from libcpp.vector cimport vector

from .strings cimport StringTable, append_text, atom_t, to_array, to_text

from ..errors import excerpt

cdef enum:
    LONGEST_NUMBER = 63


@cython.final
cdef class SectionReader:
    cdef StringTable vocabulary
    cdef int order
    cdef vector[int32_t] units
    cdef vector[double] values  # two for each n-gram
    cdef vector[atom_t] atoms
    cdef vector[Py_ssize_t] bounds  # the start and stop of each field

    def __cinit__(self, StringTable vocabulary not None, int order):
        self.vocabulary, self.order = vocabulary, order

    def add(self, str line not None):
        cdef Py_ssize_t i, n_fields = self._split(line)
        cdef int32_t unit
        if not self.order < n_fields <= self.order + 2:
            raise ValueError(
                f"expected a log probability, {self.order} word(s) and perhaps a back-off weight, "
                f"not {excerpt(line)}"
            )
        self.values.push_back(self._number(0))
        self.values.push_back(self._number(n_fields - 1) if n_fields > self.order + 1 else 0)
        for i in range(1, self.order + 1):
            if self.order == 1:
                unit = self.vocabulary.add(self._field(i), self._length(i))
            else:
                unit = self.vocabulary.find(self._field(i), self._length(i))
            if unit < 0:
                raise ValueError(f"{self._quote(i)} is not among the 1-grams")
            self.units.push_back(unit)

    def arrays(self):
        return (
            to_array(self.units.data(), self.units.size(), "int32").reshape(-1, self.order),
            to_array(self.values.data(), self.values.size(), "float64").reshape(-1, 2),
        )

    cdef Py_ssize_t _split(self, str line) except -1:
        """Only spaces and tabs divide fields: other tools let words hold a no-break space."""
        cdef Py_ssize_t at
        cdef bint inside = False
        self.atoms.clear()
        self.bounds.clear()
        append_text(self.atoms, line)
        self.atoms.push_back(32)
        for at in range(<Py_ssize_t>self.atoms.size()):
            if inside == (self.atoms[at] == 32 or self.atoms[at] == 9):
                self.bounds.push_back(at)
                inside = not inside
        return self.bounds.size() // 2

    cdef inline const atom_t* _field(self, Py_ssize_t field) noexcept:
        return self.atoms.data() + self.bounds[2 * field]

    cdef inline Py_ssize_t _length(self, Py_ssize_t field) noexcept:
        return self.bounds[2 * field + 1] - self.bounds[2 * field]

    cdef str _quote(self, Py_ssize_t field):
        return excerpt(to_text(self._field(field), self._length(field)))

    cdef double _number(self, Py_ssize_t field) except? -1:
        cdef char[LONGEST_NUMBER + 1] digits
        cdef Py_ssize_t i, length = self._length(field)
        if length <= LONGEST_NUMBER:
            for i in range(length):
                digits[i] = self._field(field)[i] if 0 < self._field(field)[i] < 128 else 63
            digits[length] = 0
            try:
                return PyOS_string_to_double(digits, NULL, NULL)
            except ValueError:
                pass
        raise ValueError(f"{self._quote(field)} is not a number")
