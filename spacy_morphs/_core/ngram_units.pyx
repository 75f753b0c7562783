cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from libc.math cimport log
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from .strings cimport HASH_BASE, extend_hash, to_array, to_text

from collections.abc import Iterable, Mapping, Set

import numpy as np

from ..errors import InputError


cdef extern from "Python.h":
    bint is_space "Py_UNICODE_ISSPACE"(atom_t character) noexcept nogil
    bint is_compact "PyUnicode_IS_COMPACT"(object text) noexcept

ctypedef fused character_t:
    uint8_t
    uint16_t
    uint32_t

cdef enum:
    CODE_POINTS = 0x110000
    FIRST_WIDE_SPACE = 0x1680
    LAST_WIDE_SPACE = 0x3000
    POLL = 0xFFFFF  # characters or tokens between two looks at Ctrl-C
    STRETCH = 1024  # characters whose spaces are found at once
    SHORT = 12  # bytes
    MOST_SHORT = 1 << 16
    LONGEST_KEPT = 1 << 16  # of the spare reader's buffers

cdef uint8_t[2 * SHORT] MASKS = [0] * 12 + [255] * 12
cdef uint8_t[256] SPACES
for _character in range(256):
    SPACES[_character] = is_space(_character)


cdef inline ShortToken _short_token(const uint8_t* end, Py_ssize_t size) noexcept nogil:
    """Reads 12 bytes before `end`, however short the token is."""
    cdef ShortToken token, mask
    memcpy(&token.first, end - SHORT, 4)
    memcpy(&token.last, end - 8, 8)
    memcpy(&mask.first, MASKS + size, 4)
    memcpy(&mask.last, MASKS + size + 4, 8)
    return ShortToken(token.last & mask.last, token.first & mask.first, size)


cdef inline size_t _short_slot(ShortToken token, int shift) noexcept nogil:
    return ((token.last >> 32 | token.last << 32) + token.first) * HASH_BASE >> shift


cdef int _index_short(
    Vocabulary vocabulary, vector[ShortToken]& table, character_t largest
) except -1:
    cdef character_t[2 * SHORT] spelled
    cdef ShortToken token
    cdef Py_ssize_t number, i, length
    cdef const atom_t* atoms
    table.resize(<size_t>1 << (64 - vocabulary.shift))
    memset(spelled, 0, sizeof(spelled))
    for number in range(min(vocabulary.strings.size(), MOST_SHORT) - 1, -1, -1):
        atoms, length = vocabulary.strings.get(number), vocabulary.strings.length(number)
        if length * sizeof(largest) > SHORT:
            continue
        for i in range(length):
            if atoms[i] > largest:
                break
            spelled[SHORT + i] = atoms[i]
        else:
            token = _short_token(<uint8_t*>(spelled + SHORT + length), length * sizeof(largest))
            token.entry |= number << 4
            table[_short_slot(token, vocabulary.shift)] = token
    return 0


@cython.final
cdef class Vocabulary:
    def __cinit__(self, StringTable strings not None):
        self.strings = strings
        self.shift = 62 - int(min(strings.size(), MOST_SHORT)).bit_length()
        _index_short[uint8_t](self, self.narrow, 0xFF)
        _index_short[uint16_t](self, self.wide, 0xFFFF)

    cdef TokenReader borrow_reader(self):
        cdef TokenReader reader = self.spare
        if reader is None:
            return TokenReader(self)
        reader.known, self.spare = self, None
        return reader

    cdef int give_back(self, TokenReader reader) except -1:
        if reader.numbers.size() + reader.atoms.capacity() < LONGEST_KEPT:
            reader.numbers.clear()
            reader.known, reader.new, self.spare = None, None, reader
        return 0


cdef int32_t _look_up(TokenReader reader, const character_t* token, Py_ssize_t length) except -1:
    cdef uint64_t hashed = 0
    cdef Py_ssize_t i
    if <Py_ssize_t>reader.atoms.size() < length:
        reader.atoms.resize(length)
    cdef atom_t* atoms = reader.atoms.data()
    for i in range(length):
        atoms[i], hashed = token[i], extend_hash(hashed, token[i])
    cdef int32_t number = reader.known.strings.find_hashed(atoms, length, hashed)
    if number >= 0:
        return number
    if reader.new is None:
        reader.new = StringTable()
    number = reader.new.find_hashed(atoms, length, hashed)
    if number < 0:
        number = reader.new.append(atoms, length, hashed)
    return reader.known.strings.size() + number


cdef inline int _add_token(
    TokenReader reader, const character_t* token, Py_ssize_t length, bint padded
) except -1:
    """`padded` says that the 12 bytes before the token can be read."""
    cdef ShortToken wanted
    cdef const ShortToken* slot
    if character_t is not uint32_t:
        if padded and length * sizeof(character_t) <= SHORT:
            wanted = _short_token(<uint8_t*>(token + length), length * sizeof(character_t))
            if character_t is uint8_t:
                slot = reader.known.narrow.data()
            else:
                slot = reader.known.wide.data()
            slot += _short_slot(wanted, reader.known.shift)
            if not (
                (slot.last ^ wanted.last)
                | (slot.first ^ wanted.first)
                | ((slot.entry & 15) ^ wanted.entry)
            ):
                reader.numbers.push_back(slot.entry >> 4)
                return 0
    reader.numbers.push_back(_look_up(reader, token, length))
    return 0


cdef int _add_line(
    TokenReader reader, const character_t* text, Py_ssize_t size, bint padded
) except -1:
    cdef Py_ssize_t[STRETCH + 1] spaces
    cdef Py_ssize_t at = 0, start = 0, i, n
    while at < size:
        n = 0
        for i in range(at, min(at + STRETCH, size)):
            spaces[n] = i
            if character_t is uint8_t:
                n += SPACES[text[i]]
            else:
                n += SPACES[text[i] if text[i] < 256 else 0]
                if FIRST_WIDE_SPACE <= text[i] <= LAST_WIDE_SPACE:
                    n += is_space(text[i])
        at += STRETCH
        spaces[n] = size
        for i in range(n + (at >= size)):
            if spaces[i] > start:
                _add_token(reader, text + start, spaces[i] - start, padded)
            start = spaces[i] + 1
        if at & POLL == 0:
            PyErr_CheckSignals()
    return 0


cdef inline int _add_characters(
    TokenReader reader, const character_t* text, Py_ssize_t size, bint padded, bint split
) except -1:
    if split:
        return _add_line(reader, text, size, padded)
    return _add_token(reader, text, size, padded) if size else 0


cdef inline int _add_text(TokenReader reader, object text, bint split) except -1:
    cdef Py_ssize_t size = PyUnicode_GET_LENGTH(text)
    cdef unsigned int width = PyUnicode_KIND(text)
    cdef void* data = PyUnicode_DATA(text)
    cdef bint padded = is_compact(text)  # its characters follow its header
    if width == 1:
        return _add_characters(reader, <const uint8_t*>data, size, padded, split)
    if width == 2:
        return _add_characters(reader, <const uint16_t*>data, size, padded, split)
    return _add_characters(reader, <const uint32_t*>data, size, padded, split)


@cython.final
cdef class TokenReader:
    def __cinit__(self, Vocabulary known not None):
        self.known = known

    def read(self, sentences):
        cdef size_t polled = 0
        self.numbers.clear()
        for sentence in sentences:
            self.add(sentence)
            if self.numbers.size() > polled + POLL:
                polled = self.numbers.size()
                PyErr_CheckSignals()
        return to_array(self.numbers.data(), self.numbers.size(), "int32")

    def new_tokens(self):
        if self.new is None:
            return []
        return [to_text(self.new.get(i), self.new.length(i)) for i in range(self.new.size())]

    cdef int add(self, object sentence) except -1:
        cdef Py_ssize_t i, start = self.numbers.size() + 1
        self.numbers.push_back(START)
        if isinstance(sentence, str):
            _add_text(self, sentence, True)
        elif isinstance(sentence, list) or (
            isinstance(sentence, Iterable) and not isinstance(sentence, (Mapping, Set))
        ):
            for token in <list>(sentence if type(sentence) is list else list(sentence)):
                if not isinstance(token, str):
                    raise InputError(f"tokens must be strings, not {type(token).__name__}")
                _add_text(self, token, False)
        else:
            raise InputError(
                f"a sentence must be a list of tokens or a string, not {type(sentence).__name__}"
            )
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


@cython.final
cdef class Speller:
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

    def log_prob(self, str text not None):
        cdef vector[atom_t] atoms = [ord(character) for character in text]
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
