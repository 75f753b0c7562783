# Independent morphs, with unseen ones admitted at about what it would cost to add them to the
# lexicon (thesis, equation 6.30). The prices are those of Morfessor 2.0.
#
# That price is so steep that a foreign name is cheaper as a heap of stray letters. So a part of a
# word that its best cuts over-segment may also stay whole, for little more than its spelling costs.

cimport cython
from libc.math cimport INFINITY, log
from libc.stdint cimport int32_t, int64_t
from libcpp.vector cimport vector

from ..._core.code_lengths cimport n_log_n
from .._decoder cimport EdgeModel
from ..._core.lattice cimport FORBIDDEN, FORCED, Lattice
from ...text._normalizer cimport MAX_LENGTH, Word
from ..._core.strings cimport StringTable
from ..._core.trie cimport Trie

# In nats. With less, real words that have one-letter affixes start to stay whole.
cdef double WHOLE_NAME_FEE = 3


cdef inline bint _is_oversegmented(int32_t pieces, int32_t letters, int32_t strays) noexcept nogil:
    return (strays > 0) & (pieces >= 3) & (2 * letters <= 5 * pieces)


@cython.final
cdef class UnigramModel(EdgeModel):
    cdef Trie trie
    cdef vector[double] morph_costs  # after one entry for no morph
    cdef vector[double] letter_costs  # by the trie's code
    cdef vector[double] unseen_costs  # by length, apart from the letters; rising
    cdef double letter_weight
    cdef double log_total
    cdef bint smoothed
    cdef bint long_fallbacks
    cdef bint undoes_oversegmentation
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
        bint undoes_oversegmentation,
    ):
        cdef double tokens = 0, letters = 0, size = morphs.size(), new_entry, spelling
        cdef Py_ssize_t index, i, length
        if counts.shape[0] != morphs.size() or not size:
            raise ValueError("each morph needs one count")
        self.trie, self.smoothed, self.longest = Trie(morphs), smoothing > 0, longest
        self.long_fallbacks, self.undoes_oversegmentation = long_fallbacks, undoes_oversegmentation
        self.letter_weight = 1 / corpus_weight
        self.letter_costs.resize(self.trie.codes.size() + 1)
        for index in range(morphs.size()):
            tokens += counts[index]
            letters += morphs.length(index)
            for i in range(morphs.length(index)):
                self.letter_costs[self.trie.code(morphs.get(index)[i])] += 1
        for i in range(<Py_ssize_t>self.letter_costs.size()):
            self.letter_costs[i] = log(letters / max(self.letter_costs[i], 1))
        self.log_total = log(tokens + n_words + smoothing)
        self.fixed_cost = log(tokens + n_words) - log(n_words)
        self.morph_costs.push_back(INFINITY)
        for index in range(morphs.size()):
            self.morph_costs.push_back(self.log_total - log(counts[index] + smoothing))
        new_entry = n_log_n(size + smoothing) - n_log_n(size) - log(size + 1)
        for length in range(MAX_LENGTH + 1):
            spelling = (length + 1) * log(letters + length + 1) - length * log(letters)
            self.unseen_costs.push_back(
                self.log_total - log(smoothing) + (new_entry + spelling) / corpus_weight
            )

    cdef int fill(self, Word word, Lattice lattice) except -1 nogil:
        self.trie.find_all(word.atoms.data(), word.length, word.matches)
        self._fill_all(word, lattice)
        return 0

    cdef int solve(self, Word word, Lattice lattice) except -1 nogil:
        # Most words need no unseen morph, and their few known ones are much quicker to search.
        self.trie.find_all(word.atoms.data(), word.length, word.matches)
        lattice.reset(
            word.length, word.constraints.data(), min(self.longest, word.matches.longest), 1, NULL
        )
        if self.smoothed:
            self._fill_known(word, lattice)
            if lattice.best() < INFINITY and not self._unseen_may_help(word, lattice):
                if not self._mend(word, lattice, False):
                    return 0
        if self._fill_all(word, lattice):
            lattice.best()
        return 0

    cdef void _fill_known(self, Word word, Lattice lattice) noexcept nogil:
        cdef Py_ssize_t start, length, stride = word.length + 1
        cdef const double* costs = self.morph_costs.data() + 1
        cdef const int32_t* found
        cdef double* edges
        if not word.plain:  # then an edge may be longer than any match
            for length in range(1, stride):
                for start in range(lattice.first[length], length):
                    lattice.row(0, length)[start] = INFINITY
        for length in range(1, word.matches.longest + 1):
            found, edges = word.matches.of_length(length), lattice.row(0, length)
            for start in range(stride - length):
                edges[start * stride] = costs[found[start]]

    cdef bint _unseen_may_help(self, Word word, Lattice lattice) noexcept nogil:
        """Whether an unseen morph, at a price that is never too high, improves on any position."""
        cdef double opened = 0, margin = 0, fee = self.unseen_costs[1] - 1e-9
        cdef Py_ssize_t end
        for end in range(1, word.length + 1):
            opened += self.letter_weight * self.letter_costs[word.matches.codes[end - 1]]
            if word.constraints[end] != FORBIDDEN:
                margin = max(margin, lattice.leaving[end] - opened)
                opened = min(opened, lattice.leaving[end])
        return margin >= fee

    cdef int _fill_all(self, Word word, Lattice lattice) except -1 nogil:
        """Write every edge. False if the lattice also holds its best path."""
        # Without smoothing, only what cannot be cut further may be unseen, at a steep price.
        cdef double spelled, fallback = word.length * self.log_total + 1
        cdef Py_ssize_t start, end, length, previous = 0
        cdef int32_t index
        cdef double* row
        lattice.reset(word.length, word.constraints.data(), self.longest, 1, NULL)
        for end in range(1, word.length + 1):
            row, spelled = lattice.row(0, end), 0
            for start in range(end - 1, lattice.first[end] - 1, -1):
                length, index = end - start, -1
                spelled += self.letter_costs[word.matches.codes[start]]
                if length <= word.matches.longest:
                    index = word.matches.of_length(length)[start]
                if index >= 0:
                    row[start] = self.morph_costs[index + 1]
                elif self.smoothed:
                    row[start] = self.unseen_costs[length] + self.letter_weight * spelled
                elif start == previous or self.long_fallbacks:
                    row[start] = length * fallback
                else:
                    row[start] = INFINITY
            if word.constraints[end] != FORBIDDEN:
                previous = end
        lattice.best()
        return self._mend(word, lattice, True)

    cdef bint _mend(self, Word word, Lattice lattice, bint write) noexcept nogil:
        """Whether the best path over-segments a stretch that costs less spelled out."""
        cdef int32_t piece, end, i, start = 0, pieces = 0, strays = 0
        cdef double spelled
        cdef bint mended = False
        if not self.undoes_oversegmentation or lattice.path_size < 3:
            return False
        for piece in range(lattice.path_size):
            end = lattice.path_ends[piece]
            pieces += 1
            if word.constraints[end] != FORCED:
                strays += end - (lattice.path_ends[piece - 1] if piece else 0) == 1
                continue
            if _is_oversegmented(pieces, end - start, strays) and end - start <= self.longest:
                spelled = WHOLE_NAME_FEE
                for i in range(start, end):
                    spelled += self.letter_costs[word.matches.codes[i]]
                if spelled < lattice.leaving[end] - lattice.entering[start]:
                    mended = True
                    if write:
                        lattice.row(0, end)[start] = spelled
            start, pieces, strays = end, 0, 0
        return mended
