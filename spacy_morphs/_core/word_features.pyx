# Which rows of its table a morph embedding adds up for a word.
#
# A feature is a string in a numbered slot. Its row comes from the CRC-32 of its UTF-8, started from
# the slot's number. Trained tables depend on all of this. Row 0 stands for no feature.

from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdint cimport int32_t, uint8_t, uint32_t


cdef enum:
    GROUPS = 4
    SLOTS = 6  # in a group

N_GROUPS, GROUP_SIZE = GROUPS, SLOTS

cdef uint32_t[256] CRC_STEPS


def feature_rows(
    str word not None, list morphs not None, categories, stem, str shape not None, int32_t n_rows
):
    cdef Py_ssize_t i, size = len(morphs), last = size - 1
    cdef int32_t[GROUPS * SLOTS] rows
    if not size or len(categories) != size or n_rows < 2:
        raise ValueError("there must be morphs, a category for each, and two rows or more")
    while last and categories[last] != "stem":
        last -= 1
    cdef str folded = "".join(morphs), root = morphs[last]
    stem = stem or "".join(morphs[:last + 1])
    ending, last_two = "".join(morphs[last + 1:]) or " ", " ".join(morphs[max(size - 2, 0):])
    cdef list features = [
        folded, folded + " ", stem, root, root + " ", morphs[0],
        shape, shape + " ", word[:1], folded[:3], folded[:5], " ".join(categories),
        ending, last_two,
    ]
    features += [morphs[size - i] if i < size else "" for i in range(1, SLOTS - 1)]
    features += [folded[max(len(folded) - i, 0):] for i in range(1, SLOTS + 1)]
    for i in range(GROUPS * SLOTS):
        rows[i] = _crc(features[i], i) % <uint32_t>(n_rows - 1) + 1 if features[i] else 0
    return (<char*>rows)[:sizeof(rows)]


cdef uint32_t _crc(text, uint32_t start) except? 0:
    cdef Py_ssize_t i, size = 0
    cdef const uint8_t* data = <const uint8_t*>PyUnicode_AsUTF8AndSize(text, &size)
    cdef uint32_t crc = ~start
    for i in range(size):
        crc = CRC_STEPS[<uint8_t>crc ^ data[i]] ^ (crc >> 8)
    return ~crc


cdef void _fill_steps() noexcept:
    cdef uint32_t byte, crc, _bit
    for byte in range(256):
        crc = byte
        for _bit in range(8):
            crc = (crc >> 1) ^ (0xEDB88320U * (crc & 1))
        CRC_STEPS[byte] = crc


_fill_steps()
