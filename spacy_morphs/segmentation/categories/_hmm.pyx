# Hidden Markov models over morphs (thesis, equation 6.36).

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t
from libcpp.vector cimport vector

import numpy as np

from .._decoder cimport EdgeModel
from ..._core.lattice cimport FORBIDDEN, MAX_STATES, Lattice
from ...text._normalizer cimport Word
from ..._core.strings cimport StringTable, atom_t
from ..._core.trie cimport Trie


@cython.final
cdef class HmmModel(EdgeModel):
    cdef Trie trie
    cdef int32_t n_states
    cdef const float[:, ::1] morph_costs
    cdef const double[:, ::1] unseen_costs
    cdef const double[:, ::1] transitions
    cdef vector[double] letter_costs  # by the trie's code

    def __cinit__(
        self,
        StringTable morphs not None,
        const float[:, ::1] morph_costs not None,
        const double[:, ::1] unseen_costs not None,
        const double[::1] letter_costs not None,
        const double[:, ::1] transitions not None,
    ):
        cdef atom_t atom
        self.n_states = n = morph_costs.shape[1]
        if not (
            0 < n <= MAX_STATES
            and morph_costs.shape[0] == morphs.size()
            and unseen_costs.shape[0] > 1
            and unseen_costs.shape[1] == n
            and transitions.shape[0] == transitions.shape[1] == n + 1
            and letter_costs.shape[0]
        ):
            raise ValueError("the arrays do not fit together")
        self.trie, self.transitions = Trie(morphs), transitions
        self.morph_costs, self.unseen_costs = morph_costs, unseen_costs
        unknown_letter = letter_costs[letter_costs.shape[0] - 1]
        self.letter_costs.assign(self.trie.codes.size() + 1, <double>unknown_letter)
        for atom in range(letter_costs.shape[0]):
            if self.trie.code(atom):
                self.letter_costs[self.trie.code(atom)] = letter_costs[atom]

    cdef int fill(self, Word word, Lattice lattice) except -1 nogil:
        cdef Py_ssize_t start, end, state, length, n = self.n_states
        cdef Py_ssize_t longest = self.unseen_costs.shape[0] - 1
        cdef int32_t index
        cdef const double* unseen
        cdef const float* known
        cdef double* rows
        cdef double spelled
        self.trie.find_all(word.atoms.data(), word.length, word.matches)
        lattice.reset(word.length, word.constraints.data(), longest, n, &self.transitions[0, 0])
        for end in range(1, word.length + 1):
            rows, spelled = lattice.row(0, end), 0
            for start in range(end - 1, lattice.first[end] - 1, -1):
                length, index = end - start, -1
                spelled += self.letter_costs[word.matches.codes[start]]
                if length <= word.matches.longest:
                    index = word.matches.of_length(length)[start]
                unseen = &self.unseen_costs[min(length, longest), 0]
                for state in range(n):
                    rows[state * word.length + start] = unseen[state] + spelled
                if index >= 0:
                    known = &self.morph_costs[index, 0]
                    for state in range(n):
                        rows[state * word.length + start] = min(
                            known[state], unseen[state] + spelled
                        )
        return 0


def tag_tokens(
    const int32_t[::1] morphs not None,
    const int64_t[::1] offsets not None,
    const float[:, ::1] morph_costs not None,
    const double[:, ::1] transitions not None,
):
    cdef Lattice lattice = Lattice()
    cdef uint8_t[::1] states = np.zeros(morphs.shape[0], np.uint8)
    cdef Py_ssize_t word, first, size, i, state, n = morph_costs.shape[1]
    with nogil:
        for word in range(offsets.shape[0] - 1):
            first, size = offsets[word], offsets[word + 1] - offsets[word]
            lattice.reset(size, NULL, 1, n, &transitions[0, 0])
            for i in range(size):
                for state in range(n):
                    lattice.row(state, i + 1)[i] = morph_costs[morphs[first + i], state]
            lattice.best()
            for i in range(lattice.path_size):
                states[first + i] = lattice.path_states[i]
    return np.asarray(states)


def best_substructures(
    StringTable morphs not None,
    const int32_t[::1] candidates not None,
    const int64_t[::1] starts not None,
    const uint8_t[::1] constraints not None,
    const float[:, ::1] morph_costs not None,
    const double[:, ::1] pair_costs not None,
):
    cdef int32_t[::1] cuts = np.zeros(candidates.shape[0], np.int32)
    cdef double[::1] costs = np.full(candidates.shape[0], INFINITY)
    cdef Py_ssize_t i, first, second, n = morph_costs.shape[1]
    cdef int32_t cut, length, left, right
    cdef const atom_t* atoms
    cdef double cost
    with nogil:
        for i in range(candidates.shape[0]):
            atoms, length = morphs.get(candidates[i]), morphs.length(candidates[i])
            for cut in range(1, length):
                if constraints[starts[i] + cut] == FORBIDDEN:
                    continue
                left = morphs.find(atoms, cut)
                right = morphs.find(atoms + cut, length - cut) if left >= 0 else -1
                if right < 0:
                    continue
                for first in range(n):
                    for second in range(n):
                        cost = morph_costs[left, first] + morph_costs[right, second]
                        cost += pair_costs[first, second]
                        if cost < costs[i]:
                            costs[i], cuts[i] = cost, cut
    return np.asarray(cuts), np.asarray(costs)
