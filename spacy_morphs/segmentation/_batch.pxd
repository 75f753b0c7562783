from libc.stdint cimport int32_t, uint8_t

from ..text._normalizer cimport Word
from .._core.strings cimport atom_t


cdef void load_word(
    Word word, const atom_t* atoms, const uint8_t* constraints, int32_t length
) noexcept nogil
