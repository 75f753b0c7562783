# A semi-Markov conditional random field over letter patterns.
#
# A pattern is a string, which may include marks for the edges of the word. Wherever it occurs it
# adds to the scores of the cuts in and around it, and to that of a morph that it spells. The
# probability of a segmentation grows with the exponential of its cuts' and morphs' scores.

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy, memset

import numpy as np

from .batch cimport load_word
from .decoder cimport EdgeModel, find_cut_probabilities
from .lattice cimport FREE, Lattice
from .shaping cimport MAX_LENGTH, Word
from .strings cimport atom_t
from .trie cimport Trie


cdef enum:
    # A pattern's weights: for cuts before its first six atoms, for one after it, and as a morph.
    INNER = 6
    AFTER = 6
    AS_MORPH = 7
    WIDTH = 8
    LONGEST = 24  # morph, unless it cannot be cut
    WORD_START = 1
    WORD_END = 2

PATTERN_WIDTH = WIDTH
LONGEST_MORPH = LONGEST
WORD_MARKS = WORD_START, WORD_END


@cython.final
cdef class PatternModel(EdgeModel):
    cdef Trie trie
    cdef float[:, ::1] weights  # after one row of zeros, for no pattern
    cdef float[::1] length_weights  # of a morph, by LONGEST less its length
    cdef float bias  # of every cut

    def __cinit__(
        self,
        Trie trie not None,
        float[:, ::1] weights not None,
        float[::1] length_weights not None,
        float bias,
    ):
        if weights.shape[0] != trie.n_strings + 1 or weights.shape[1] != WIDTH:
            raise ValueError("each pattern needs its weights")
        if length_weights.shape[0] != LONGEST:
            raise ValueError("each length needs a weight")
        self.trie, self.weights, self.length_weights, self.bias = trie, weights, length_weights, bias

    cdef int fill(self, Word word, Lattice lattice) except -1 nogil:
        return self._fill(word, lattice, NULL)

    cdef int _fill(self, Word word, Lattice lattice, const float* extra) except -1 nogil:
        """`extra` adds to the score of a cut at each position."""
        cdef atom_t[MAX_LENGTH + 2] marked
        cdef float[MAX_LENGTH + 2 + WIDTH] scores  # of a cut before each marked atom
        cdef float[WIDTH] summed
        cdef Py_ssize_t n = word.length, start, end, length, k, longest
        cdef const float* weights = &self.weights[1, 0]
        cdef const float* pattern
        cdef const float* by_start
        cdef double* row
        marked[0], marked[n + 1] = WORD_START, WORD_END
        memcpy(marked + 1, word.atoms.data(), n * sizeof(atom_t))
        self.trie.find_all(marked, n + 2, word.matches)
        lattice.reset(n, word.gaps.data(), LONGEST, 1, NULL)
        longest = word.matches.longest
        memset(scores, 0, (n + 2 + WIDTH) * sizeof(float))
        for start in range(n + 1):
            memset(summed, 0, sizeof(summed))
            for length in range(1, min(longest, n + 2 - start) + 1):
                pattern = weights + WIDTH * word.matches.of_length(length)[start]
                for k in range(WIDTH):
                    summed[k] += pattern[k]
                scores[start + length] += pattern[AFTER]
            for k in range(INNER):
                scores[start + k] += summed[k]
        for end in range(1, n + 1):
            scores[end + 1] += self.bias + (extra[end] if extra != NULL else 0)
            scores[end + 1] = scores[end + 1] if word.gaps[end] == FREE else 0
            row, by_start = lattice.row(0, end), &self.length_weights[0] + LONGEST - end
            for start in range(lattice.first[end], end):
                row[start] = -scores[end + 1] - by_start[max(start, end - LONGEST)]
            for length in range(1, min(longest, end) + 1):
                row[end - length] -= weights[
                    WIDTH * word.matches.of_length(length)[end - length + 1] + AS_MORPH
                ]
        for length in range(2, min(longest, n + 1) + 1):
            lattice.row(0, length - 1)[0] -= weights[
                WIDTH * word.matches.of_length(length)[0] + AS_MORPH
            ]
            lattice.row(0, n)[n + 1 - length] -= weights[
                WIDTH * word.matches.of_length(length)[n + 2 - length] + AS_MORPH
            ]
        return 0

    def cut_probabilities(
        self,
        const atom_t[::1] atoms not None,
        const uint8_t[::1] gaps not None,
        const int64_t[::1] offsets not None,
        const float[::1] extra not None,
    ):
        cdef Word word = Word()
        cdef Lattice lattice = Lattice()
        cdef double[::1] cuts = np.ones(gaps.shape[0])
        cdef Py_ssize_t i, at
        with nogil:
            for i in range(offsets.shape[0] - 1):
                at = offsets[i]
                load_word(word, &atoms[at], &gaps[at], offsets[i + 1] - at)
                self._fill(word, lattice, &extra[at])
                find_cut_probabilities(lattice, &cuts[at])
        return np.asarray(cuts)


@cython.final
cdef class PatternTrainer:
    # Stochastic gradient ascent with AdaGrad steps, on the expected log-probability of cuts that
    # are drawn independently with the target probabilities. It changes its model in place.
    cdef PatternModel model
    cdef const atom_t[::1] atoms
    cdef const uint8_t[::1] gaps
    cdef const int64_t[::1] offsets
    cdef const float[::1] targets
    cdef const float[::1] base
    cdef const float[:, ::1] features
    cdef readonly float[::1] feature_weights
    cdef float[:, ::1] squares
    cdef float[::1] length_squares
    cdef float[::1] feature_squares
    cdef float rate
    cdef float feature_rate
    cdef Word word
    cdef Lattice lattice

    def __cinit__(
        self,
        PatternModel model not None,
        const atom_t[::1] atoms not None,
        const uint8_t[::1] gaps not None,
        const int64_t[::1] offsets not None,
        const float[::1] targets not None,
        const float[::1] base not None,
        const float[:, ::1] features not None,
        float caution,
    ):
        self.model, self.atoms, self.gaps, self.offsets = model, atoms, gaps, offsets
        self.targets, self.base, self.features = targets, base, features
        self.word, self.lattice = Word(), Lattice()
        self.feature_weights = np.zeros(features.shape[1], np.float32)
        self.squares = np.full((model.weights.shape[0], WIDTH), caution, np.float32)
        self.length_squares = np.full(LONGEST, caution, np.float32)
        self.feature_squares = np.full(features.shape[1], caution, np.float32)

    def learn(self, const int64_t[::1] order not None, float rate, float feature_rate):
        cdef Py_ssize_t i
        self.rate, self.feature_rate = rate, feature_rate
        with nogil:
            for i in range(order.shape[0]):
                self._learn(self.offsets[order[i]], self.offsets[order[i] + 1])

    cdef int _learn(self, Py_ssize_t first, Py_ssize_t stop) except -1 nogil:
        cdef float[MAX_LENGTH + 1] extra
        cdef double[MAX_LENGTH + 1] cuts
        cdef float[MAX_LENGTH + 2 + WIDTH] errors  # of a cut before each marked atom
        cdef Py_ssize_t n = stop - first, at, k
        load_word(self.word, &self.atoms[first], &self.gaps[first], n)
        for at in range(n + 1):
            extra[at] = self.base[first + at]
            for k in range(self.features.shape[1]):
                extra[at] += self.feature_weights[k] * self.features[first + at, k]
        self.model._fill(self.word, self.lattice, extra)
        self.lattice.weigh(1)
        if not self.lattice.sum() > 0:
            return 0
        self.lattice.flow(cuts)
        memset(errors, 0, (n + 2 + WIDTH) * sizeof(float))
        for at in range(1, n):
            if self.word.gaps[at] == FREE:
                errors[at + 1] = self.targets[first + at] - cuts[at]
                for k in range(self.features.shape[1]):
                    _step(
                        &self.feature_weights[k],
                        &self.feature_squares[k],
                        errors[at + 1] * self.features[first + at, k],
                        self.feature_rate,
                    )
        self._find_morph_errors(&self.targets[first])
        self._update_patterns(errors)
        return 0

    cdef void _find_morph_errors(self, const float* targets) noexcept nogil:
        """Replace each edge's probability by how far it falls short, and learn the lengths."""
        cdef Py_ssize_t start, end, k
        cdef float[LONGEST] errors
        cdef double open_to_end
        cdef double* row
        memset(errors, 0, sizeof(errors))
        for end in range(1, self.word.length + 1):
            row, open_to_end = self.lattice.row(0, end), targets[end]
            for start in range(end - 1, self.lattice.first[end] - 1, -1):
                row[start] = open_to_end * targets[start] - row[start]
                open_to_end *= 1 - targets[start]
                errors[max(LONGEST - end + start, 0)] += row[start]
        for k in range(max(LONGEST - self.word.length, 0), LONGEST):
            _step(&self.model.length_weights[k], &self.length_squares[k], errors[k], self.rate)

    cdef void _update_patterns(self, const float* errors) noexcept nogil:
        cdef Py_ssize_t n = self.word.length, length, start, k, left, right
        cdef float[WIDTH] gradient
        cdef float* weights
        cdef float* squares
        cdef int32_t index
        for length in range(1, self.word.matches.longest + 1):
            for start in range(n + 3 - length):
                index = self.word.matches.of_length(length)[start]
                if index < 0:
                    continue
                for k in range(INNER):
                    gradient[k] = errors[start + k] if k < length else 0
                gradient[AFTER], gradient[AS_MORPH] = errors[start + length], 0
                left, right = max(start - 1, 0), min(start + length - 1, n)
                if length < n + 2 and self.lattice.first[right] <= left < right:
                    gradient[AS_MORPH] = self.lattice.row(0, right)[left]
                weights, squares = &self.model.weights[index + 1, 0], &self.squares[index + 1, 0]
                for k in range(WIDTH):
                    _step(weights + k, squares + k, gradient[k], self.rate)


cdef inline void _step(float* weight, float* square, float gradient, float rate) noexcept nogil:
    square[0] += gradient * gradient
    weight[0] += rate * gradient / sqrtf(square[0])
