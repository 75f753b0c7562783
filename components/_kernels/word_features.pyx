# Which rows of its table a morph embedding adds up for a word.
#
# A feature is a string in a numbered slot. Its row comes from the CRC-32 of its UTF-8, started from
# the slot's number. Trained tables depend on all of this. Row 0 stands for no feature.

from libc.stdint cimport int32_t, uint32_t

from zlib import crc32


cdef enum:
    GROUPS = 4
    SLOTS = 6  # in a group

N_GROUPS, GROUP_SIZE = GROUPS, SLOTS


def feature_rows(
    str word not None, list morphs not None, categories, stem, str shape not None, int32_t n_rows
):
    cdef Py_ssize_t i, size = len(morphs), last = size - 1
    cdef int32_t[GROUPS * SLOTS] rows
    cdef uint32_t code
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
        code = crc32((<str>features[i]).encode(), i)
        rows[i] = code % <uint32_t>(n_rows - 1) + 1 if features[i] else 0
    return (<char*>rows)[:sizeof(rows)]
