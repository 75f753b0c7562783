# Passes over words that are already normalized, as arrays laid out like a `WordList`'s.
#
# These arrays come from training, never from a file, so their indices are trusted.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy
from libcpp.vector cimport vector

import numpy as np

from ._decoder cimport EdgeModel, find_cut_probabilities
from .._core.lattice cimport Lattice
from ..text._normalizer cimport MAX_LENGTH, Word
from .._core.strings cimport StringTable, atom_t, hash_atoms, prefetch
from .._core.trie cimport TrieMatches, Trie


cdef enum:
    AHEAD = 16


cdef void load_word(
    Word word, const atom_t* atoms, const uint8_t* constraints, int32_t length
) noexcept nogil:
    word.length, word.plain = length, False
    memcpy(word.atoms.data(), atoms, length * sizeof(atom_t))
    memcpy(word.constraints.data(), constraints, length + 1)


def best_cuts(
    EdgeModel model not None,
    const atom_t[::1] atoms not None,
    const uint8_t[::1] constraints not None,
    const int64_t[::1] offsets not None,
    uint8_t[::1] cuts not None,
):
    cdef Word word = Word()
    cdef Lattice lattice = Lattice()
    cdef Py_ssize_t index, i, first
    with nogil:
        for index in range(offsets.shape[0] - 1):
            first = offsets[index]
            load_word(word, &atoms[first], &constraints[first], offsets[index + 1] - first)
            model.solve(word, lattice)
            for i in range(lattice.path_size):
                cuts[first + lattice.path_ends[i]] = 1


def cut_probabilities(
    EdgeModel model not None,
    const atom_t[::1] atoms not None,
    const uint8_t[::1] constraints not None,
    const int64_t[::1] offsets not None,
    float[::1] found not None,
):
    cdef Word word = Word()
    cdef Lattice lattice = Lattice()
    cdef double[MAX_LENGTH + 1] cuts
    cdef Py_ssize_t index, end, first
    with nogil:
        for index in range(offsets.shape[0] - 1):
            first = offsets[index]
            load_word(word, &atoms[first], &constraints[first], offsets[index + 1] - first)
            model.fill(word, lattice)
            find_cut_probabilities(lattice, cuts)
            for end in range(1, word.length + 1):
                found[first + end] = cuts[end]


def number_slices(
    StringTable table not None,
    const atom_t[::1] atoms not None,
    const int64_t[::1] starts not None,
    const int64_t[::1] stops not None,
    bint add,
):
    cdef Py_ssize_t i, n = starts.shape[0]
    cdef int32_t[::1] numbers = np.empty(n, np.int32)
    cdef uint64_t[AHEAD] hashes
    cdef uint64_t hashed
    cdef int32_t length
    with nogil:
        for i in range(-AHEAD, n):
            hashed = hashes[(i + AHEAD) % AHEAD]
            if i + AHEAD < n:
                hashes[(i + AHEAD) % AHEAD] = hash_atoms(
                    &atoms[starts[i + AHEAD]], stops[i + AHEAD] - starts[i + AHEAD]
                )
                prefetch(table.home(hashes[(i + AHEAD) % AHEAD]))
            if i >= 0:
                length = stops[i] - starts[i]
                numbers[i] = table.find_hashed(&atoms[starts[i]], length, hashed)
                if numbers[i] < 0 and add:
                    numbers[i] = table.append(&atoms[starts[i]], length, hashed)
    return np.asarray(numbers)


def best_matches(
    Trie trie not None,
    const float[:, ::1] scores not None,
    const atom_t[::1] atoms not None,
    const int64_t[::1] offsets not None,
):
    cdef Py_ssize_t n = scores.shape[1], word, first, size, length, start, i, k
    result = np.zeros((offsets[offsets.shape[0] - 1] - offsets[0] + 1, 3, n), np.float32)
    cdef float[:, :, ::1] best = result
    cdef TrieMatches matches = TrieMatches()
    cdef int32_t index
    cdef float score
    with nogil:
        for word in range(offsets.shape[0] - 1):
            first, size = offsets[word] - offsets[0], offsets[word + 1] - offsets[word]
            trie.find_all(&atoms[offsets[word]], size, matches)
            for length in range(1, min(matches.longest + 1, size)):
                for start in range(first, first + size - length + 1):
                    index = matches.of_length(length)[start - first]
                    if index < 0:
                        continue
                    for k in range(n):
                        score = scores[index, k]
                        best[start + length, 0, k] = max(best[start + length, 0, k], score)
                        best[start, 1, k] = max(best[start, 1, k], score)
                        for i in range(start + 1, start + length):
                            best[i, 2, k] = max(best[i, 2, k], score)
    return result


def count_occurrences(
    Trie trie not None,
    const atom_t[::1] atoms not None,
    const int64_t[::1] offsets not None,
    const int64_t[::1] weights not None,
    int64_t[::1] totals not None,
):
    cdef Py_ssize_t word, size, length, start
    cdef TrieMatches matches = TrieMatches()
    cdef int32_t index
    cdef vector[int64_t] last_words = vector[int64_t](trie.n_strings, -1)
    with nogil:
        for word in range(offsets.shape[0] - 1):
            size = offsets[word + 1] - offsets[word]
            trie.find_all(&atoms[offsets[word]], size, matches)
            for length in range(1, min(matches.longest, size) + 1):
                for start in range(size - length + 1):
                    index = matches.of_length(length)[start]
                    if index >= 0 and last_words[index] != word:
                        last_words[index] = word
                        totals[index] += weights[word]


def number_pairs(
    StringTable table not None,
    const int32_t[::1] firsts not None,
    const int32_t[::1] seconds not None,
    bint add,
):
    cdef int32_t[::1] numbers = np.empty(firsts.shape[0], np.int32)
    cdef Py_ssize_t i, last = firsts.shape[0] - 1
    cdef atom_t[2] pair
    if firsts.shape[0] != seconds.shape[0]:
        raise ValueError("the two arrays must be equally long")
    with nogil:
        for i in range(last + 1):
            pair[0], pair[1] = firsts[min(i + 8, last)], seconds[min(i + 8, last)]
            prefetch(table.home(hash_atoms(pair, 2)))
            pair[0], pair[1] = firsts[i], seconds[i]
            numbers[i] = table.add(pair, 2) if add else table.find(pair, 2)
    return np.asarray(numbers)
