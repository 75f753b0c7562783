# Applies an analyzer to tokens: normalizes each, lets a form model read it, tags its morphs,
# finds its compound parts, and spells the answer.
#
# Models are read-only. Each call borrows a `Workspace`, so threads can share an analyzer.

cimport cython
from libc.stdint cimport int32_t, uint64_t
from libcpp.vector cimport vector

from ..segmentation._decoder cimport DecoderWorker
from ..text._normalizer cimport Word
from .._core.strings cimport atom_t


cdef struct Found:
    # One of the choices that a model weighs: a word or morpheme, and how it was reached.
    int32_t item
    int32_t rule
    int32_t at
    int32_t link
    double cost


@cython.final
cdef class Workspace:
    cdef DecoderWorker worker
    cdef Word word
    cdef vector[int32_t] ends  # of the morphs, in the word's atoms
    cdef vector[atom_t] bases  # the base forms, end to end
    cdef vector[int32_t] base_ends
    cdef vector[atom_t] stem
    cdef bint stem_is_given
    # Scratch space for the model.
    cdef vector[atom_t] key
    cdef vector[uint64_t] hashes
    cdef vector[Found] found

    cdef int add_base(self, const atom_t* atoms, Py_ssize_t length) except -1 nogil

    cdef inline int32_t start(self, Py_ssize_t morph) noexcept nogil:
        return self.ends[morph - 1] if morph else 0


cdef class FormModel:
    # Sets the stem.
    cdef int find_stem(self, Workspace workspace) except -1 nogil
    # Sets the base forms, the stem unless it is given, and the ends if there are none.
    cdef int read(self, Workspace workspace) except -1 nogil
