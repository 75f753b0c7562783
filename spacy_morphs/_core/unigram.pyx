# Independent morphs, with unseen ones admitted at about what it would cost to add them to the
# lexicon (thesis, equation 6.30). The prices are those of Morfessor 2.0.

cimport cython
from libc.math cimport INFINITY, log
from libc.stdint cimport int32_t, int64_t
from libcpp.vector cimport vector

from .codelength cimport n_log_n
from .decoder cimport EdgeModel
from .lattice cimport FORBIDDEN, Lattice
from .shaping cimport MAX_LENGTH, Word
from .strings cimport StringTable
from .trie cimport Match, Trie


@cython.final
cdef class UnigramModel(EdgeModel):
    cdef Trie trie
    cdef vector[double] morph_costs
    cdef vector[double] letter_gains  # by the trie's code: the log of the letter's count
    cdef vector[double] unseen_costs  # by MAX_LENGTH less the length, before the letters' gains
    cdef double log_total
    cdef double word_end_cost
    cdef bint smoothed
    cdef bint long_fallbacks
    cdef int32_t longest

    def __cinit__(
        self,
        StringTable morphs not None,
        const int64_t[::1] counts not None,
        double n_words,
        double corpus_weight,
        double smoothing,
        int32_t longest,
        bint long_fallbacks,
    ):
        cdef double tokens = 0, letters = 0, size = morphs.size(), new_entry
        cdef Py_ssize_t index, i, length
        if counts.shape[0] != morphs.size() or not size:
            raise ValueError("each morph needs one count")
        self.trie, self.smoothed = Trie(morphs), smoothing > 0
        self.longest, self.long_fallbacks = longest, long_fallbacks
        self.letter_gains.resize(self.trie.codes.size() + 1)
        for index in range(morphs.size()):
            tokens += counts[index]
            letters += morphs.length(index)
            for i in range(morphs.length(index)):
                self.letter_gains[self.trie.code(morphs.get(index)[i])] += 1
        for i in range(<Py_ssize_t>self.letter_gains.size()):
            self.letter_gains[i] = log(max(self.letter_gains[i], 1)) / corpus_weight
        self.log_total = log(tokens + n_words + smoothing)
        self.word_end_cost = log(tokens + n_words) - log(n_words)
        for index in range(morphs.size()):
            self.morph_costs.push_back(self.log_total - log(counts[index] + smoothing))
        new_entry = n_log_n(size + smoothing) - n_log_n(size) - log(size + 1)
        for length in range(MAX_LENGTH, -1, -1):
            self.unseen_costs.push_back(
                self.log_total
                - log(smoothing)
                + (new_entry + (length + 1) * log(letters + length + 1)) / corpus_weight
            )

    cdef int fill(self, Word word, Lattice lattice) except -1 nogil:
        cdef Py_ssize_t i
        cdef const Match* found
        lattice.reset(word.length, word.gaps.data(), self.longest, 1, NULL)
        if self.smoothed:
            self._fill_unseen(word, lattice)
        else:
            self._fill_fallbacks(word, lattice)
        self.trie.find_all(word.atoms.data(), word.length, word.matches)
        found = word.matches.found.data()
        for i in range(word.matches.count):
            lattice.row(0, found[i].end)[found[i].start] = self.morph_costs[found[i].index]
        for i in range(lattice.first[word.length], word.length):
            lattice.row(0, word.length)[i] += self.word_end_cost
        return 0

    cdef void _fill_unseen(self, Word word, Lattice lattice) noexcept nogil:
        cdef double[MAX_LENGTH + 1] gains
        cdef Py_ssize_t start, end
        cdef const double* by_length
        cdef double* row
        cdef double gain = 0
        for end in range(1, word.length + 1):
            gains[end - 1] = gain
            gain += self.letter_gains[self.trie.code(word.atoms[end - 1])]
            row, by_length = lattice.row(0, end), self.unseen_costs.data() + MAX_LENGTH - end
            for start in range(lattice.first[end], end):
                row[start] = by_length[start] - (gain - gains[start])

    cdef void _fill_fallbacks(self, Word word, Lattice lattice) noexcept nogil:
        """Without smoothing, only what cannot be cut further may be unseen, at a steep price."""
        cdef double letter_cost = word.length * self.log_total + 1
        cdef Py_ssize_t start, end, previous = 0
        for end in range(1, word.length + 1):
            for start in range(lattice.first[end], end):
                lattice.row(0, end)[start] = (
                    (end - start) * letter_cost
                    if start == previous or self.long_fallbacks
                    else INFINITY
                )
            if word.gaps[end] != FORBIDDEN:
                previous = end
