# Applies a model to tokens: normalizes each, lets the model fill a lattice, and reads the answer.
#
# Models and decoders are read-only. Each call borrows a `DecoderWorker`, which has the scratch
# space and a bounded cache, so threads can share a decoder and need no lock.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from .._core.lattice cimport Lattice
from ..text._normalizer cimport Normalizer, Word
from .._core.strings cimport StringTable, atom_t


cdef class EdgeModel:
    cdef double fixed_cost  # of every path, beyond its edges and transitions
    cdef bint gives_scores  # which are costs only once they are set against their total

    # Resets the lattice to the word and writes all its edges.
    cdef int fill(self, Word word, Lattice lattice) except -1 nogil
    # Leaves the best path in the lattice. A model may do so without writing every edge.
    cdef int solve(self, Word word, Lattice lattice) except -1 nogil


# From a filled lattice, for each position from 0 to its length.
cdef void find_cut_probabilities(Lattice lattice, double* cuts) noexcept nogil


cpdef list cut(word, ends)


@cython.final
cdef class DecoderWorker:
    cdef Normalizer normalizer
    cdef EdgeModel model
    cdef Word word
    cdef Lattice lattice

    cdef StringTable seen
    cdef vector[uint32_t] seen_offsets  # into `seen_ends`, with one more entry at the end
    cdef vector[uint16_t] seen_ends
    cdef bint all_new  # were the tokens of the last block, or very nearly

    # The job: token i is `text[starts[i]:stops[i]]`.
    cdef vector[atom_t] text
    cdef vector[int64_t] starts
    cdef vector[int64_t] stops
    cdef vector[uint64_t] hashes
    # The answer: the morphs of token i end at `ends[offsets[i]:offsets[i + 1]]`.
    cdef vector[int64_t] offsets
    cdef vector[int32_t] ends

    cdef int clear_job(self) except -1 nogil
    cdef int clear_answer(self) except -1 nogil
    cdef int run(self) except -1 nogil  # appends to the answer
    cdef int normalize(self, const atom_t* token, Py_ssize_t length) except -1 nogil
    # The categories of morphs of the token that was last normalized. With no tagger, it was not
    # looked into. If `is_tagged`, the lattice already holds the tagger's path.
    cdef tuple categorize(self, token, tuple ends, EdgeModel tagger, bint is_tagged)
    cdef int _segment(self, const atom_t* token, int32_t length) except -1 nogil
    cdef int _remember(
        self, const atom_t* token, int32_t length, uint64_t hashed, size_t first
    ) except -1 nogil

    cdef inline tuple origins_of(self, const int32_t* ends, Py_ssize_t count):
        """From offsets into the normalized word to offsets into its token."""
        return tuple([self.word.origins[ends[i]] for i in range(count)])


@cython.final
cdef class Decoder:
    cdef Normalizer normalizer
    cdef EdgeModel model
    cdef list idle

    # A worker that is not given back, as after an error, is simply dropped.
    cdef DecoderWorker borrow(self)
    cdef int give_back(self, DecoderWorker worker) except -1
