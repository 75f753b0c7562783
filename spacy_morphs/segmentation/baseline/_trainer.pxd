# Morfessor Baseline (thesis 6.4.1.4), with the semi-supervised term of 6.4.4.1.
#
# Every string has one analysis, wherever it occurs: it is a morph, or it is split in two. Node i
# describes string i of the table, and its count includes its uses as a part of other strings. A
# node whose count is 0 is unsplit and not in the lexicon. A trainer belongs to one thread.
#
# Candidates are priced without touching the model, by the slopes of the cost in its totals. The
# slopes are refreshed as the totals drift. A string heavy enough to bend them is priced exactly.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libcpp.vector cimport vector

from ..._core.lattice cimport Lattice
from ..._core.strings cimport StringTable, atom_t
from .._word_list cimport WordList


cdef struct SplitNode:
    int64_t count
    int32_t left  # -1 unless split
    int32_t right
    float labelled  # uses as a morph in the chosen analyses of labelled words
    int32_t rests_until  # by the trainer's clock


cdef struct BaselineTotals:
    double words
    int64_t tokens
    int64_t morphs
    int64_t letters
    double sum_n_log_n  # over the morph counts
    double labelled_words
    double labelled_tokens
    double labelled_log_counts


@cython.final
cdef class BaselineTrainer:
    cdef WordList words
    cdef StringTable strings
    cdef vector[uint8_t] constraints  # beside the table's atoms
    cdef vector[SplitNode] nodes
    # The parts between forced cuts, in the order of visiting, and each word's first one.
    cdef vector[int32_t] roots
    cdef vector[int32_t] first_roots
    cdef vector[int32_t] labelled_nodes

    cdef BaselineTotals totals
    cdef vector[int64_t] letter_counts  # by atom
    cdef vector[atom_t] alphabet
    cdef public double corpus_weight
    cdef public double annotation_weight

    cdef double token_price  # of one more use of any morph, apart from its own count's share
    cdef double morph_price  # of one more entry in the lexicon, apart from its letters
    cdef vector[double] letter_prices  # by atom
    cdef vector[double] n_log_n_table
    cdef int32_t clock  # roots visited in this epoch
    cdef int32_t rest
    cdef int32_t prices_due
    cdef int32_t letter_prices_due
    cdef Lattice lattice

    cdef int32_t _add_string(
        self, const atom_t* atoms, const uint8_t* constraints, int32_t length
    ) except -1 nogil
    cdef int32_t _part(self, int32_t index, int32_t start, int32_t end) except -1 nogil
    cdef int32_t _with_node(self, int32_t index) except -1 nogil
    cdef double _n_log_n(self, int64_t n) noexcept nogil
    cdef double _log_count(self, int64_t count) noexcept nogil
    cdef void _change(self, int32_t index, int64_t by) noexcept nogil
    cdef int _join(self, int32_t index, int32_t cut, int64_t count) except -1 nogil
    cdef double _cost(self) noexcept nogil
    cdef void _refresh_prices(self) noexcept nogil
    cdef double _price(self, int32_t index, int64_t count) noexcept nogil
    cdef double _new_morph_price(self, int64_t count) noexcept nogil
    cdef void _prefetch_parts(self, int32_t index) noexcept nogil
    cdef int32_t _best_cut(self, int32_t index, int64_t count) noexcept nogil
    cdef int32_t _best_cut_exactly(self, int32_t index, int64_t count) except -1 nogil
    cdef int _split_recursively(self, int32_t index) except -1 nogil
    cdef int _split_by_viterbi(self, int32_t index) except -1 nogil
    cdef int _impose(self, int32_t index, const uint8_t* cuts) except -1 nogil
    cdef int _restore(
        self, int32_t index, const uint8_t* cuts, StringTable morphs
    ) except -1 nogil
    cdef bint _agrees(
        self, const atom_t* atoms, int32_t length, const uint8_t* cuts, StringTable morphs
    ) noexcept nogil
    cdef int32_t _mark_cuts(self, int32_t index, uint8_t* cuts) noexcept nogil
