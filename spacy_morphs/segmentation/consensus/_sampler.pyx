# A hidden Markov model whose states each draw morphs from a Chinese restaurant process, learned
# by blocked Gibbs sampling: take a word out, and draw its whole analysis given all the others.
#
# A string that occurs in one place only can never be drawn from a count, so all such strings
# share number 0, which is never counted. A sampler belongs to one thread.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libcpp.vector cimport vector

import numpy as np

from ..._core.lattice cimport MAX_STATES, Lattice
from ..._core.strings cimport prefetch


cdef enum:
    # Transition counts move slowly, except while they are small.
    EARLY_WORDS = 256
    REFRESH = 32
    SQUARE = (MAX_STATES + 1) * (MAX_STATES + 1)


@cython.final
cdef class Sampler:
    cdef const double[::1] letter_weights
    cdef const uint8_t[::1] constraints
    cdef const int64_t[::1] offsets
    cdef const int32_t[::1] strings
    cdef const int64_t[::1] first_strings
    cdef const double[:, ::1] length_weights
    cdef const double[::1] concentrations
    cdef const double[:, ::1] transition_factors
    cdef Py_ssize_t n_states
    cdef Py_ssize_t longest

    cdef float[:, ::1] counts
    cdef double[::1] totals
    cdef double[:, ::1] transition_counts
    # The present analyses: the state and the string of the morph that ends after each atom.
    cdef vector[int32_t] end_states
    cdef vector[int32_t] end_strings
    cdef Lattice lattice
    cdef uint64_t random

    def __cinit__(
        self,
        const double[::1] letter_weights not None,
        const uint8_t[::1] constraints not None,
        const int64_t[::1] offsets not None,
        const int32_t[::1] strings not None,
        const int64_t[::1] first_strings not None,
        float[:, ::1] counts not None,
        const double[:, ::1] length_weights not None,
        const double[::1] concentrations not None,
        const double[:, ::1] transition_factors not None,
        uint64_t seed,
    ):
        self.letter_weights, self.constraints, self.offsets = letter_weights, constraints, offsets
        self.strings, self.first_strings = strings, first_strings
        self.length_weights, self.concentrations = length_weights, concentrations
        self.transition_factors, self.random, self.lattice = transition_factors, seed, Lattice()
        self.longest, self.n_states = length_weights.shape[0] - 1, length_weights.shape[1]
        self.counts = counts
        self.totals = np.sum(counts, axis=0, dtype=np.float64)
        self.transition_counts = np.zeros((self.n_states + 1, self.n_states + 1))
        self.end_states.assign(constraints.shape[0], -1)
        self.end_strings.resize(constraints.shape[0])

    def state_counts(self):
        return np.array(self.totals)

    def transitions(self):
        cdef double[:, ::1] weights = np.empty((self.n_states + 1, self.n_states + 1))
        self._weigh_transitions(&weights[0, 0])
        return np.asarray(weights)

    def sweep(self, Py_ssize_t start, Py_ssize_t stop):
        cdef double[SQUARE] transitions
        cdef Py_ssize_t word, i
        with nogil:
            for word in range(start, stop):
                if word + 1 < stop:
                    for i in range(
                        self.first_strings[self.offsets[word + 1]],
                        self.first_strings[self.offsets[word + 2]],
                    ):
                        prefetch(&self.counts[self.strings[i], 0])
                self._count(word, -1)
                if word < EARLY_WORDS or (word - start) % REFRESH == 0:
                    self._weigh_transitions(transitions)
                self._draw(word, transitions)
                self._count(word, 1)

    cdef void _weigh_transitions(self, double* weights) noexcept nogil:
        cdef Py_ssize_t source, target, n = self.n_states + 1
        cdef double total
        for source in range(n):
            total = 0
            for target in range(n):
                total += self.transition_counts[source, target] + 1
            for target in range(n):
                weights[source * n + target] = (
                    self.transition_factors[source, target]
                    * (self.transition_counts[source, target] + 1)
                    / total
                )

    cdef void _count(self, Py_ssize_t word, int by) noexcept nogil:
        cdef Py_ssize_t at, state, previous = self.n_states
        for at in range(self.offsets[word], self.offsets[word + 1]):
            state = self.end_states[at]
            if state >= 0:
                self.counts[self.end_strings[at], state] += by * (self.end_strings[at] != 0)
                self.totals[state] += by
                self.transition_counts[previous, state] += by
                previous = state
        if previous != self.n_states:
            self.transition_counts[previous, self.n_states] += by

    cdef inline int32_t _string(self, Py_ssize_t last_atom, Py_ssize_t length) noexcept nogil:
        if length > self.longest:
            return 0
        return self.strings[self.first_strings[last_atom] + length - 1]

    cdef int _draw(self, Py_ssize_t word, const double* transitions) except -1 nogil:
        cdef Py_ssize_t first = self.offsets[word], size = self.offsets[word + 1] - first
        cdef Py_ssize_t start, end, state, i, n = self.n_states
        cdef double[MAX_STATES] scales
        cdef const double* priors
        cdef const float* counts
        cdef double* rows
        cdef double spelled
        self.lattice.reset(size, &self.constraints[first], self.longest, n, transitions)
        for state in range(n):
            scales[state] = 1 / (self.totals[state] + self.concentrations[state])
        for end in range(1, size + 1):
            rows, spelled = self.lattice.row(0, end), 1
            self.end_states[first + end - 1] = -1
            for start in range(end - 1, self.lattice.first[end] - 1, -1):
                spelled *= self.letter_weights[first + start]
                priors = &self.length_weights[min(end - start, self.longest), 0]
                counts = &self.counts[self._string(first + end - 1, end - start), 0]
                for state in range(n):
                    rows[state * size + start] = (
                        counts[state] + priors[state] * spelled
                    ) * scales[state]
        if self.lattice.sum() > 0:
            self.lattice.sample(&self.random)
            start = 0
            for i in range(self.lattice.path_size):
                end = self.lattice.path_ends[i]
                self.end_states[first + end - 1] = self.lattice.path_states[i]
                self.end_strings[first + end - 1] = self._string(first + end - 1, end - start)
                start = end
        return 0
