# Running text, as tokens between white space, and the counts of their words.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint32_t, uint64_t

from .._core.strings cimport StringTable, append_text, hash_atoms, is_space, prefetch
from ._normalizer cimport MAX_LENGTH, Kind, Trait, Word, join_code


cdef enum:
    BLOCK = 2048  # tokens between two looks at Ctrl-C
    AHEAD = 8
    PENDING_ATOMS = 1 << 24


cdef Py_ssize_t _end_of_long_token(
    Normalizer normalizer, const vector[atom_t]& text, Py_ssize_t start
) except -1 nogil:
    """A paragraph without spaces is broken at its own punctuation, which no address has."""
    cdef Py_ssize_t at, end = 0, size = text.size()
    for at in range(start + 1, size):
        if end and at - start > MAX_LENGTH:
            return end
        if is_space(text[at]):
            return at
        if text[at - 1] > 127 and _is_kind(normalizer, text[at - 1], Kind.SYMBOL):
            if _is_kind(normalizer, text[at], Kind.LETTER) or _is_kind(
                normalizer, text[at], Kind.FOREIGN
            ):
                end = at
    return end or size


cdef inline bint _is_kind(Normalizer normalizer, atom_t character, Kind kind) except -1 nogil:
    """A mark is of no kind here, as it cannot be parted from what it follows."""
    cdef uint32_t traits = normalizer._describe(character) & ~<uint32_t>Trait.COMPLEX
    return traits // <uint32_t>Trait.KIND_UNIT == <uint32_t>kind


cdef Py_ssize_t find_tokens(
    Normalizer normalizer,
    const vector[atom_t]& text,
    Py_ssize_t at,
    vector[int64_t]& starts,
    vector[int64_t]& stops,
) except -1 nogil:
    cdef Py_ssize_t limit, size = text.size()
    starts.clear()
    stops.clear()
    while starts.size() < BLOCK:
        while at < size and is_space(text[at]):
            at += 1
        if at == size:
            break
        starts.push_back(at)
        limit = min(at + MAX_LENGTH + 1, size)
        while at < limit and not is_space(text[at]):
            at += 1
        if at - starts.back() > MAX_LENGTH:
            at = _end_of_long_token(normalizer, text, starts.back())
        stops.push_back(at)
    return at


@cython.final
cdef class WordCounter:
    # Tokens are counted as written. Each distinct one is searched for words only when they pile up.
    cdef Normalizer normalizer
    cdef Word word
    cdef StringTable tokens
    cdef vector[int64_t] token_counts
    cdef StringTable words
    cdef vector[int64_t] word_counts
    cdef readonly int64_t too_long

    def __cinit__(self, Normalizer normalizer not None):
        self.normalizer, self.word = normalizer, Word()
        self.tokens, self.words = StringTable(), StringTable()

    def add(self, str text not None):
        cdef vector[atom_t] atoms
        cdef vector[int64_t] starts, stops
        cdef Py_ssize_t at = 0
        append_text(atoms, text)
        while at < <Py_ssize_t>atoms.size():
            with nogil:
                at = find_tokens(self.normalizer, atoms, at, starts, stops)
                self._count(atoms.data(), starts, stops)
            if self.tokens.atoms.size() > PENDING_ATOMS:
                self._settle()
            PyErr_CheckSignals()

    def counts(self):
        self._settle()
        return dict(zip(self.words.texts(), <list>self.word_counts))

    cdef int _count(
        self, const atom_t* text, const vector[int64_t]& starts, const vector[int64_t]& stops
    ) except -1 nogil:
        cdef uint64_t[BLOCK] hashes
        cdef Py_ssize_t i, index, n = starts.size()
        for i in range(n):
            hashes[i] = hash_atoms(text + starts[i], stops[i] - starts[i])
        for i in range(n):
            prefetch(self.tokens.home(hashes[min(i + AHEAD, n - 1)]))
            if stops[i] - starts[i] > MAX_LENGTH:
                self.too_long += 1
                continue
            index = self.tokens.find_hashed(text + starts[i], stops[i] - starts[i], hashes[i])
            if index < 0:
                index = self.tokens.append(text + starts[i], stops[i] - starts[i], hashes[i])
                self.token_counts.push_back(0)
            self.token_counts[index] += 1
        return 0

    cdef int _settle(self) except -1:
        cdef vector[int64_t] bounds
        cdef Py_ssize_t token, index
        cdef size_t i
        for token in range(self.tokens.size()):
            PyErr_CheckSignals()
            if not self.normalizer.find_words(
                self.tokens.get(token), self.tokens.length(token), self.word, bounds
            ):
                self.too_long += self.token_counts[token]
            join_code(self.tokens.get(token), self.tokens.length(token), self.word, bounds)
            for i in range(0, bounds.size(), 2):
                index = self.words.add(
                    self.tokens.get(token) + bounds[i], bounds[i + 1] - bounds[i]
                )
                self.word_counts.resize(self.words.size())
                self.word_counts[index] += self.token_counts[token]
        self.tokens.clear()
        self.token_counts.clear()
        return 0
