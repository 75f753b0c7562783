# A semi-Markov conditional random field whose features are strings of letters.
#
# A string feature may include marks for the edges of the word. Wherever it occurs it
# adds to the scores of the cuts in and around it, and to that of a morph that it spells. The
# probability of a segmentation grows with the exponential of its cuts' and morphs' scores.

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy, memset

import numpy as np

from .._batch cimport load_word
from .._decoder cimport EdgeModel, find_cut_probabilities
from ..._core.lattice cimport FREE, Lattice
from ...text._normalizer cimport MAX_LENGTH, Word
from ..._core.strings cimport atom_t
from ..._core.trie cimport TrieMatches, Trie


cdef enum:
    # A feature's weights: for cuts before its first six atoms, for one after it, and as a morph.
    INNER = 6
    AFTER = 6
    AS_MORPH = 7
    WIDTH = 8
    LONGEST = 24  # morph, unless it cannot be cut
    WORD_START = 1
    WORD_END = 2

FEATURE_WIDTH = WIDTH
LONGEST_MORPH = LONGEST
WORD_MARKS = WORD_START, WORD_END


cdef struct Weights:
    float each[WIDTH]


cdef inline void _score_cuts(
    TrieMatches matches, const float* weights, float* scores
) noexcept nogil:
    cdef Weights[MAX_LENGTH + 2] sums  # over the features that start at each atom
    cdef Weights feature
    cdef Py_ssize_t size = matches.length, length, start, k
    cdef const int32_t* found
    memset(sums, 0, size * sizeof(Weights))
    memset(scores, 0, (size + WIDTH) * sizeof(float))
    for length in range(1, matches.longest + 1):
        found = matches.of_length(length)
        for start in range(size + 1 - length):
            feature = (<const Weights*>weights)[found[start]]
            for k in range(WIDTH):
                sums[start].each[k] += feature.each[k]
            scores[start + length] += feature.each[AFTER]
    for k in range(INNER):
        for start in range(size):
            scores[start + k] += sums[start].each[k]


@cython.final
cdef class SemiCrfModel(EdgeModel):
    cdef Trie trie
    cdef float[:, ::1] weights  # after one row of zeros, for no feature
    cdef float[::1] length_weights  # of a morph, by LONGEST less its length
    cdef double[MAX_LENGTH] length_costs  # the same, laid out as a row of the lattice is
    cdef float bias  # of every cut

    def __cinit__(
        self,
        Trie trie not None,
        float[:, ::1] weights not None,
        float[::1] length_weights not None,
        float bias,
    ):
        if weights.shape[0] != trie.n_strings + 1 or weights.shape[1] != WIDTH:
            raise ValueError("each feature needs its weights")
        if length_weights.shape[0] != LONGEST:
            raise ValueError("each length needs a weight")
        self.trie, self.bias, self.gives_scores = trie, bias, True
        self.weights, self.length_weights = weights, length_weights
        self._refresh_length_costs(MAX_LENGTH)

    cdef int fill(self, Word word, Lattice lattice) except -1 nogil:
        return self._fill(word, lattice, NULL)

    cdef int _fill(self, Word word, Lattice lattice, const float* extra) except -1 nogil:
        """`extra` adds to the score of a cut at each position."""
        cdef atom_t[MAX_LENGTH + 2] marked
        cdef float[MAX_LENGTH + 2 + WIDTH] scores  # of a cut before each marked atom
        cdef Py_ssize_t n = word.length, start, end, length
        cdef const float* as_morph = &self.weights[1, AS_MORPH]
        cdef const double* by_start
        cdef const int32_t* found
        cdef double* row
        cdef double score
        marked[0], marked[n + 1] = WORD_START, WORD_END
        memcpy(marked + 1, word.atoms.data(), n * sizeof(atom_t))
        self.trie.find_all(marked, n + 2, word.matches)
        _score_cuts(word.matches, &self.weights[1, 0], scores)
        lattice.reset(n, word.constraints.data(), LONGEST, 1, NULL)
        for end in range(1, n + 1):
            score = scores[end + 1] + self.bias + (extra[end] if extra != NULL else 0)
            score = score if word.constraints[end] == FREE else 0
            row, by_start = lattice.row(0, end), self.length_costs + MAX_LENGTH - end
            for start in range(lattice.first[end], end):
                row[start] = by_start[start] - score
        for length in range(1, min(word.matches.longest, n + 1) + 1):
            found, row = word.matches.of_length(length), lattice.row(0, length)
            for start in range(n + 1 - length):
                row[start * (n + 1)] -= as_morph[WIDTH * found[start + 1]]
            if length > 1:  # the first and the last morph, with their marks
                lattice.row(0, length - 1)[0] -= as_morph[WIDTH * found[0]]
                lattice.row(0, n)[n + 1 - length] -= as_morph[WIDTH * found[n + 2 - length]]
        return 0

    cdef void _refresh_length_costs(self, Py_ssize_t longest) noexcept nogil:
        cdef Py_ssize_t length
        for length in range(1, longest + 1):
            self.length_costs[MAX_LENGTH - length] = -self.length_weights[max(LONGEST - length, 0)]

    def cut_probabilities(
        self,
        const atom_t[::1] atoms not None,
        const uint8_t[::1] constraints not None,
        const int64_t[::1] offsets not None,
        const float[::1] extra not None,
    ):
        cdef Word word = Word()
        cdef Lattice lattice = Lattice()
        cdef double[::1] cuts = np.ones(constraints.shape[0])
        cdef Py_ssize_t i, at
        with nogil:
            for i in range(offsets.shape[0] - 1):
                at = offsets[i]
                load_word(word, &atoms[at], &constraints[at], offsets[i + 1] - at)
                self._fill(word, lattice, &extra[at])
                find_cut_probabilities(lattice, &cuts[at])
        return np.asarray(cuts)


@cython.final
cdef class SemiCrfTrainer:
    # Stochastic gradient ascent with AdaGrad steps, on the expected log-probability of cuts that
    # are drawn independently with the target probabilities. It changes its model in place.
    cdef SemiCrfModel model
    cdef const atom_t[::1] atoms
    cdef const uint8_t[::1] constraints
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
        SemiCrfModel model not None,
        const atom_t[::1] atoms not None,
        const uint8_t[::1] constraints not None,
        const int64_t[::1] offsets not None,
        const float[::1] targets not None,
        const float[::1] base not None,
        const float[:, ::1] features not None,
        float caution,
    ):
        self.model, self.atoms, self.constraints, self.offsets = model, atoms, constraints, offsets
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
        load_word(self.word, &self.atoms[first], &self.constraints[first], n)
        for at in range(n + 1):
            extra[at] = self.base[first + at]
            for k in range(self.features.shape[1]):
                extra[at] += self.feature_weights[k] * self.features[first + at, k]
        self.model._refresh_length_costs(n)
        self.model._fill(self.word, self.lattice, extra)
        self.lattice.weigh(1)
        if not self.lattice.sum() > 0:
            return 0
        self.lattice.flow(cuts)
        memset(errors, 0, (n + 2 + WIDTH) * sizeof(float))
        for at in range(1, n):
            if self.word.constraints[at] == FREE:
                errors[at + 1] = self.targets[first + at] - cuts[at]
                for k in range(self.features.shape[1]):
                    _step(
                        &self.feature_weights[k],
                        &self.feature_squares[k],
                        errors[at + 1] * self.features[first + at, k],
                        self.feature_rate,
                    )
        self._find_morph_errors(&self.targets[first])
        self._update_string_features(errors)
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

    cdef void _update_string_features(self, const float* errors) noexcept nogil:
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
