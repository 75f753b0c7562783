cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport (
    PyUnicode_DATA,
    PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
    PyUnicode_Substring,
)
from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from ._normalizer cimport MAX_LENGTH, Trait, join_code
from .._core.strings cimport HASH_BASE, append_text, hash_atoms, plain_text, to_array, to_text
from .._core.strings cimport is_space, is_letter_or_digit

from collections.abc import Iterable, Mapping, Set

from ..errors import InputError, excerpt

MAX_PATTERN_LENGTH = MAX_WORDS


cdef extern from "Python.h":
    bint is_line_break "Py_UNICODE_ISLINEBREAK"(atom_t character) noexcept nogil

cdef enum:
    CACHED_STRINGS = 1 << 18
    CACHED_ATOMS = 1 << 22
    RECENT_BITS = 14
    KEPT_TEXT = 1 << 18
    STEP = 1 << 16  # characters or tokens between two looks at Ctrl-C


cdef object as_tokens(object tokens):
    if type(tokens) is not list and type(tokens) is not tuple:
        if isinstance(tokens, (str, bytes, Mapping, Set)) or not isinstance(tokens, Iterable):
            shown = excerpt(tokens) if isinstance(tokens, str) else type(tokens).__name__
            raise InputError(
                f"a sentence must be a list of tokens, not {shown}. For running text, "
                "use read_sentences or split_sentences"
            )
    return tokens


@cython.final
cdef class Numberer:
    def __cinit__(
        self, Normalizer normalizer not None, StringTable words=None, bint joins_codes=False
    ):
        self.normalizer, self.word, self.joins_codes = normalizer, Word(), joins_codes
        self.learns = words is None
        self.words = StringTable([""]) if self.learns else words
        self.is_punctuation.push_back(True)
        self._forget()
        self.restart()

    def __len__(self):
        return self.text.size()

    def take_text(self):
        text = to_array(self.text.data(), self.text.size(), "uint32")
        self.text.resize(1)
        self.text.shrink_to_fit()
        return text

    def describe_words(self):
        cdef vector[int64_t] counts = vector[int64_t](self.words.size())
        cdef vector[int32_t] commonest = vector[int32_t](self.words.size(), -1)
        cdef int32_t spelling, number
        for spelling in range(self.spellings.size()):
            number = self.numbers[spelling]
            if number > BREAK:
                counts[number] += self.uses[spelling]
                if commonest[number] < 0 or self.uses[spelling] > self.uses[commonest[number]]:
                    commonest[number] = spelling
        return (
            to_array(counts.data(), counts.size(), "int64"),
            to_array(self.is_punctuation.data(), self.is_punctuation.size(), "bool"),
            [
                "" if spelling < 0 else
                to_text(self.spellings.get(spelling), self.spellings.length(spelling))
                for spelling in commonest
            ],
        )

    def split(self, text, bint tokenized):
        self.restart()
        self.add_text(plain_text(text), tokenized)
        return to_array(self.origins.data(), 2 * self.origins.size(), "int64").reshape(-1, 2)

    def tokens(self, text):
        cdef Origin origin
        self.restart()
        self.add_text(plain_text(text), False)
        return [
            PyUnicode_Substring(text, origin.start, origin.end)
            for origin in self.origins
            if origin.end > origin.start
        ]

    cdef int restart(self) except -1:
        if (
            max(self.spellings.size(), self.runs.size(), self.keys.size()) > CACHED_STRINGS
            or self.spellings.atoms.size() + self.runs.atoms.size() > CACHED_ATOMS
        ):
            self._forget()
        self.text.clear()
        self.origins.clear()
        if max(self.text.capacity(), self.scratch.capacity() // 4) > KEPT_TEXT:
            self.scratch.clear()
            self.scratch.shrink_to_fit()
            self.text.shrink_to_fit()
            self.origins.shrink_to_fit()
        self.text.push_back(BREAK)
        self.origins.resize(1)
        return 0

    cpdef int add_tokens(self, object tokens) except -1:
        cdef Py_ssize_t i = 0
        for token in as_tokens(tokens):
            if not isinstance(token, str):
                raise InputError(f"tokens must be strings, not {type(token).__name__}")
            self._use(self._spell_string(<str>token), i, i + 1)
            i += 1
            if i % STEP == 0:
                PyErr_CheckSignals()
        return self._push(BREAK, i, i)

    cpdef int add_text(self, str text, bint tokenized) except -1:
        cdef int64_t start, stop, at = 0, size = len(text)
        self.scratch.clear()
        append_text(self.scratch, text)
        cdef const atom_t* atoms = self.scratch.data()
        while at < size:
            stop = min(at + STEP, size)
            with nogil:
                while at < stop:
                    start = at
                    while at < size and not is_space(atoms[at]):
                        at += 1
                    if at == start:
                        if is_line_break(atoms[at]):
                            self._push(BREAK, at, at)
                        at += 1
                    elif tokenized or at - start > MAX_LENGTH:
                        self._use(self._spell(atoms + start, at - start), start, at)
                    else:
                        self._add_run(start, at)
            PyErr_CheckSignals()
        return self._push(BREAK, size, size)

    cdef int add_keys(self, const uint64_t[:, ::1] rows, object strings) except -1:
        cdef Py_ssize_t i, n = rows.shape[0]
        cdef atom_t[2] key
        cdef int32_t index, number
        cdef bint marked = False
        for i in range(1, n):
            marked |= rows[i, 1] == 1
        for i in range(n):
            key[0], key[1] = rows[i, 0] >> 32, <atom_t>rows[i, 0]
            index = self.keys.find(key, 2)
            if index < 0:
                self.scratch.clear()
                append_text(self.scratch, <str?>strings[rows[i, 0]])
                self.key_numbers.push_back(self._number(self.scratch.data(), self.scratch.size()))
                index = self.keys.add(key, 2)
            number = self.key_numbers[index]
            if (rows[i, 1] == 1 if marked else number == LINE_BREAK):
                self._push(BREAK, i, i)
            if number >= 0:
                self._push(number, i, i + 1)
        return self._push(BREAK, n, n)

    cdef int _forget(self) except -1:
        # Spelling 0, the empty one, stands for every token that is too long.
        self.spellings, self.runs, self.keys = StringTable(), StringTable(), StringTable()
        self.recent.clear()
        self.recent.resize(1 << RECENT_BITS)
        self.numbers.clear()
        self.uses.clear()
        self.pieces.clear()
        self.key_numbers.clear()
        self.first_pieces.assign(1, 0)
        self.spellings.add_part(0, 0)
        self.numbers.push_back(BREAK)
        self.uses.push_back(0)
        return 0

    cdef inline int32_t _spell_string(self, str token) except -1:
        cdef const uint8_t* data = <const uint8_t*>PyUnicode_DATA(token)
        cdef Py_ssize_t size = PyUnicode_GET_LENGTH(token) * PyUnicode_KIND(token)
        cdef int32_t form = 0
        cdef uint32_t[2] halves
        cdef uint64_t head = 0, tail = 0
        cdef Recent* entry = NULL
        if 0 < size <= 16:
            if size >= 8:
                memcpy(&head, data, 8)
                memcpy(&tail, data + size - 8, 8)
            elif size >= 4:
                memcpy(&halves[0], data, 4)
                memcpy(&halves[1], data + size - 4, 4)
                head, tail = halves[0], halves[1]
            else:
                head = data[0] | data[size >> 1] << 8 | data[size - 1] << 16
            form = 8 * size + PyUnicode_KIND(token)
            entry = &self.recent[(head * HASH_BASE + tail + form) * HASH_BASE >> 64 - RECENT_BITS]
            if (entry.head == head) & (entry.tail == tail) & (entry.form == form):
                return entry.code
        self.scratch.clear()
        append_text(self.scratch, token)
        cdef int32_t code = self._spell(self.scratch.data(), self.scratch.size())
        if entry != NULL:
            entry.head, entry.tail, entry.form, entry.code = head, tail, form, code
        return code

    cdef inline int32_t _spell(self, const atom_t* token, Py_ssize_t length) except -1 nogil:
        cdef atom_t space = c" "
        if length > MAX_LENGTH:
            self.too_long += 1
            return 0 if self.learns else BREAK - LINE_BREAK
        if length == 0:
            token, length = &space, 1
        cdef uint64_t hashed = hash_atoms(token, length)
        cdef int32_t number, spelling = self.spellings.find_hashed(token, length, hashed)
        if spelling < 0:
            number = self._number(token, length)
            if not self.learns and number > BREAK and self.word.plain:
                return number - LINE_BREAK  # folding it again is quicker than keeping it
            self.numbers.push_back(number)
            self.uses.push_back(0)
            spelling = self.spellings.append(token, length, hashed)
        return spelling if self.learns else self.numbers[spelling] - LINE_BREAK

    cdef int32_t _number(self, const atom_t* token, Py_ssize_t length) except -3 nogil:
        cdef Py_ssize_t i = 0
        cdef bint breaks = False
        while i < length and is_space(token[i]):
            breaks |= is_line_break(token[i])
            i += 1
        if i == length:
            return LINE_BREAK if breaks else BLANK
        if length > MAX_LENGTH:
            return BREAK
        self.normalizer._fold(token, length, self.word)
        if self.word.length > MAX_LENGTH:
            return BREAK
        cdef int32_t number = self.words.find(self.word.atoms.data(), self.word.length)
        if number >= 0:
            return number
        cdef bint is_word = self.word.plain
        for i in range(0 if is_word else self.word.length):
            is_word = is_word or is_letter_or_digit(self.word.atoms[i])
        if not self.learns:
            return self.words.size() if is_word else BREAK
        self.is_punctuation.push_back(not is_word)
        return self.words.add(self.word.atoms.data(), self.word.length)

    cdef int _add_run(self, int64_t start, int64_t end) except -1 nogil:
        cdef const atom_t* run = self.scratch.data() + start
        cdef uint64_t hashed = hash_atoms(run, end - start)
        cdef int32_t i, index = self.runs.find_hashed(run, end - start, hashed)
        cdef Piece piece
        if index < 0:
            self._split_run(run, end - start)
            self.first_pieces.push_back(self.pieces.size())
            index = self.runs.append(run, end - start, hashed)
        for i in range(self.first_pieces[index], self.first_pieces[index + 1]):
            piece = self.pieces[i]
            self._use(piece.code, start + piece.start, start + piece.end)
        return 0

    cdef int _split_run(self, const atom_t* run, int32_t length) except -1 nogil:
        cdef vector[int64_t] bounds
        cdef int32_t done = 0
        cdef size_t i
        self.normalizer.find_words(run, length, self.word, bounds)
        if self.joins_codes:
            join_code(run, length, self.word, bounds)
        for i in range(0, bounds.size(), 2):
            self._split_gap(run, done, bounds[i])
            self._add_piece(run, bounds[i], bounds[i + 1])
            done = bounds[i + 1]
        return self._split_gap(run, done, length)

    cdef int _split_gap(self, const atom_t* run, int32_t start, int32_t end) except -1 nogil:
        """A number or an address stays whole. Each mark around it is a token, with its repeats."""
        cdef int32_t stop, last = end
        while last > start and not is_letter_or_digit(run[last - 1]):
            last -= 1
        while start < end:
            stop = last if is_letter_or_digit(run[start]) else start + 1
            while stop < end and (
                run[stop] == run[start] and not is_letter_or_digit(run[start])
                or self.normalizer._describe(run[stop]) & <atom_t>Trait.MARK
            ):
                stop += 1
            self._add_piece(run, start, stop)
            start = stop
        return 0

    cdef int _add_piece(self, const atom_t* run, int32_t start, int32_t end) except -1 nogil:
        cdef Piece piece
        piece.start, piece.end, piece.code = start, end, self._spell(run + start, end - start)
        self.pieces.push_back(piece)
        return 0

    cdef inline int _use(self, int32_t code, int64_t start, int64_t end) except -1 nogil:
        cdef int32_t number = code + LINE_BREAK
        if self.learns:
            number = self.numbers[code]
            self.uses[code] += 1
        return 0 if number == BLANK else self._push(max(number, BREAK), start, end)

    cdef inline int _push(self, int32_t number, int64_t start, int64_t end) except -1 nogil:
        cdef Origin origin
        if self.learns:
            if number != BREAK or self.text.back() != BREAK:
                self.text.push_back(number)
            return 0
        origin.start, origin.end = start, end
        self.origins.push_back(origin)
        self.text.push_back(number)
        return 0
