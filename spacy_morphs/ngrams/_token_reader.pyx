cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_GET_ITEM
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from libc.math cimport log
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy

from .._core.token_index cimport widen
from .._core.strings cimport StringTable, append_text, is_space, plain_text, prefetch, to_array

from collections.abc import Iterable, Mapping, Set

import numpy as np

from ..errors import InputError


cdef enum:
    CODE_POINTS = 0x110000
    LAST_SPACE = 0x3000
    POLL = 0xFFFFF  # characters or tokens between two looks at Ctrl-C
    AHEAD = 32  # tokens
    STRETCH = 1024  # characters whose spaces are found at once

cdef uint8_t[LAST_SPACE + 2] SPACES
cdef atom_t _character
for _character in range(LAST_SPACE + 1):
    SPACES[_character] = is_space(_character)


cdef int _add_line(TokenReader reader, const character_t* text, Py_ssize_t size) except -1:
    cdef Py_ssize_t[STRETCH + 1] spaces
    cdef Py_ssize_t at = 0, start = 0, i, n
    while at < size:
        n = 0
        for i in range(at, min(at + STRETCH, size)):
            spaces[n] = i
            n += SPACES[min(<atom_t>text[i], <atom_t>LAST_SPACE + 1)]
        at += STRETCH
        spaces[n] = size
        for i in range(n + (at >= size)):
            if spaces[i] > start:
                push(reader, text + start, spaces[i] - start, is_as_stored(text + start))
            start = spaces[i] + 1
        if at & POLL == 0:
            PyErr_CheckSignals()
    return 0


cdef inline int _add_characters(
    TokenReader reader, const character_t* text, Py_ssize_t size, bint split
) except -1:
    if split:
        return _add_line(reader, text, size)
    return push(reader, text, size, True) if size else 0


cdef inline int _add_text(TokenReader reader, object text, bint split) except -1:
    cdef Py_ssize_t size = PyUnicode_GET_LENGTH(text)
    cdef unsigned int width = PyUnicode_KIND(text)
    cdef void* data = PyUnicode_DATA(text)
    if width == 1:
        return _add_characters(reader, <const uint8_t*>data, size, split)
    if width == 2:
        return _add_characters(reader, <const uint16_t*>data, size, split)
    return _add_characters(reader, <const uint32_t*>data, size, split)


cdef inline void _fetch(list tokens, Py_ssize_t i) noexcept:
    """A string's header and its characters are seldom in one cache line."""
    prefetch(PyList_GET_ITEM(tokens, i))
    prefetch(<char*>PyList_GET_ITEM(tokens, i) + 64)


cdef inline int _add_token(TokenReader reader, object token) except -1:
    if not isinstance(token, str):
        raise InputError(f"tokens must be strings, not {type(token).__name__}")
    return _add_text(reader, token, False)


@cython.final
cdef class TokenReader:
    def __cinit__(self, TokenIndex known, TokenIndex new, CharacterModel character_model=None):
        if known is None and new is None:
            raise ValueError("a reader needs a vocabulary")
        self.known, self.new, self.character_model = known, new, character_model
        self.n_narrowed = 0

    def read(self, sentences):
        cdef size_t polled = 0
        self.numbers.clear()
        for sentence in sentences:
            self.add(sentence)
            if self.numbers.size() > polled + POLL:
                polled = self.numbers.size()
                PyErr_CheckSignals()
        return to_array(self.numbers.data(), self.numbers.size(), "int32")

    cdef int add(self, object sentence) except -1:
        cdef Py_ssize_t i, start = self.numbers.size() + 1
        cdef list tokens
        self.numbers.push_back(START)
        self.n_queued = 0  # a sentence that was refused may have left some
        if isinstance(sentence, str):
            _add_text(self, sentence, True)
        elif isinstance(sentence, list) or (
            isinstance(sentence, Iterable) and not isinstance(sentence, (Mapping, Set))
        ):
            # A vocabulary that grows lets other threads run, and they could change the list.
            is_safe = type(sentence) is list and self.new is None
            tokens = <list>(sentence if is_safe else list(sentence))
            for i in range(min(AHEAD, len(tokens))):
                _fetch(tokens, i)
            for i in range(len(tokens)):
                _fetch(tokens, min(i + AHEAD, len(tokens) - 1))
                _add_token(self, <object>PyList_GET_ITEM(tokens, i))
        else:
            raise InputError(
                f"a sentence must be a list of tokens or a string, not {type(sentence).__name__}"
            )
        self.flush()
        # A sentence may bring its own <s> and </s>. Anywhere else they are tokens like any other.
        if <Py_ssize_t>self.numbers.size() > start and self.numbers.back() == END:
            self.numbers.pop_back()
        if <Py_ssize_t>self.numbers.size() > start and self.numbers[start] == START:
            self.numbers.erase(self.numbers.begin() + start)
        for i in range(start, <Py_ssize_t>self.numbers.size()):
            if START <= self.numbers[i] <= END:
                self.numbers[i] = UNKNOWN
        self.numbers.push_back(END)
        return 0

    cdef int flush(self) except -1:
        cdef int32_t[QUEUE] numbers
        cdef int i, n = self.n_queued, missing = n, first = 0
        self.n_queued, self.n_narrowed = 0, 0
        if self.known is not None:
            missing = self.known.look_up(self.queue, n, numbers, 0)
            first = self.known.strings.size()
        if missing and self.new is not None:
            self.new.learn(self.queue, missing, numbers, first)
        else:
            for i in range(missing):
                numbers[self.queue[i].place] = UNKNOWN
                if self.character_model is not None:
                    widen(&self.queue[i], self.atoms)
                    self.spelled += self.character_model.spell(self.atoms.data(), self.atoms.size())
        self.numbers.insert(self.numbers.end(), &numbers[0], &numbers[0] + n)
        return 0

    cdef int _make_room(self, Py_ssize_t size) except -1:
        self.flush()
        self.narrowed.resize(max(size + 64 * QUEUE, <Py_ssize_t>self.narrowed.size()))
        return 0


@cython.final
cdef class CharacterModel:
    def __cinit__(self, StringTable vocabulary not None, Py_ssize_t skipped):
        cdef vector[int64_t] counts
        cdef Py_ssize_t index, i
        cdef atom_t character
        cdef double ends = 1 + max(vocabulary.size() - skipped, 0), total = ends + 1
        for index in range(skipped, vocabulary.size()):
            for i in range(vocabulary.length(index)):
                character = vocabulary.get(index)[i]
                if counts.size() <= character:
                    counts.resize(character + 1)
                counts[character] += 1
                total += 1
        # One more count is spread over all of Unicode.
        self.unseen, self.end = log(1.0 / CODE_POINTS / total), log(ends / total)
        for i in range(<Py_ssize_t>counts.size()):
            self.by_character.push_back(log((counts[i] + 1.0 / CODE_POINTS) / total))

    def log_probs(self, StringTable strings not None):
        cdef double[::1] found = np.empty(strings.size())
        cdef Py_ssize_t i
        for i in range(strings.size()):
            found[i] = self.spell(strings.get(i), strings.length(i))
        return np.asarray(found)

    def log_prob(self, text):
        cdef vector[atom_t] atoms
        append_text(atoms, plain_text(text))
        return self.spell(atoms.data(), atoms.size())

    cdef double spell(self, const atom_t* atoms, Py_ssize_t length) noexcept nogil:
        cdef double total = self.end
        cdef Py_ssize_t i
        for i in range(length):
            if atoms[i] < self.by_character.size():
                total += self.by_character[atoms[i]]
            else:
                total += self.unseen
        return total


def expand(
    const int32_t[::1] text not None,
    const int64_t[::1] starts not None,
    const int64_t[::1] stops not None,
    const int32_t[::1] units not None,
):
    cdef Py_ssize_t i, n, size = 0
    for i in range(text.shape[0]):
        size += stops[text[i]] - starts[text[i]]
    cdef int32_t[::1] expanded = np.empty(size, np.int32)
    size = 0
    with nogil:
        for i in range(text.shape[0]):
            n = stops[text[i]] - starts[text[i]]
            memcpy(&expanded[size], &units[starts[text[i]]], 4 * n)
            size += n
    return np.asarray(expanded)
