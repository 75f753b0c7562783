# Counts the words of running text.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint64_t
from libcpp.vector cimport vector

from .._core.strings cimport StringTable, append_text, atom_t, hash_atoms, prefetch
from ._normalizer cimport MAX_LENGTH
from ._tokenizer cimport RUNS_AT_ONCE, Piece, Scanner, Tokenizer, find_runs


cdef enum:
    AHEAD = 8
    PENDING_ATOMS = 1 << 24


@cython.final
cdef class WordCounter:
    # Runs are counted as written. Each distinct one is split only when they pile up.
    cdef Scanner scanner
    cdef StringTable runs
    cdef vector[int64_t] run_counts
    cdef StringTable words
    cdef vector[int64_t] word_counts
    cdef readonly int64_t too_long

    def __cinit__(self, Tokenizer tokenizer not None):
        self.scanner = Scanner(tokenizer)
        self.runs, self.words = StringTable(), StringTable()

    def add(self, str text not None):
        cdef vector[atom_t] atoms
        cdef vector[int64_t] starts, stops
        cdef Py_ssize_t at = 0
        append_text(atoms, text)
        while at < <Py_ssize_t>atoms.size():
            with nogil:
                at = find_runs(self.scanner.tokenizer.normalizer, atoms, at, starts, stops)
                self._count(atoms.data(), starts, stops)
            if self.runs.atoms.size() > PENDING_ATOMS:
                self._settle()
            PyErr_CheckSignals()

    def counts(self):
        self._settle()
        return dict(zip(self.words.texts(), <list>self.word_counts))

    cdef int _count(
        self, const atom_t* text, const vector[int64_t]& starts, const vector[int64_t]& stops
    ) except -1 nogil:
        cdef uint64_t[RUNS_AT_ONCE] hashes
        cdef Py_ssize_t i, index, n = starts.size()
        for i in range(n):
            hashes[i] = hash_atoms(text + starts[i], stops[i] - starts[i])
        for i in range(n):
            prefetch(self.runs.home(hashes[min(i + AHEAD, n - 1)]))
            if stops[i] - starts[i] > MAX_LENGTH:
                self.too_long += 1
                continue
            index = self.runs.find_hashed(text + starts[i], stops[i] - starts[i], hashes[i])
            if index < 0:
                index = self.runs.append(text + starts[i], stops[i] - starts[i], hashes[i])
                self.run_counts.push_back(0)
            self.run_counts[index] += 1
        return 0

    cdef int _settle(self) except -1:
        cdef const atom_t* run
        cdef Piece piece
        cdef Py_ssize_t i, index, end
        for i in range(self.runs.size()):
            PyErr_CheckSignals()
            run = self.runs.get(i)
            self.scanner.pieces.clear()
            if not self.scanner.split(run, self.runs.length(i)):
                self.too_long += self.run_counts[i]
            for piece in self.scanner.pieces:
                if piece.is_word:
                    end = piece.end - (run[piece.end - 1] == c".")
                    index = self.words.add(run + piece.start, end - piece.start)
                    self.word_counts.resize(self.words.size())
                    self.word_counts[index] += self.run_counts[i]
        self.runs.clear()
        self.run_counts.clear()
        return 0
