cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from ._normalizer cimport MAX_LENGTH
from ._tokenizer cimport LINE, SENTENCE, SentenceRole, TextToken, Tokenizer, starts_sentence
from .._core.strings cimport HASH_BASE, append_text, hash_atoms, to_array, to_text
from .._core.strings cimport is_letter_or_digit, is_line_break, is_space

from collections.abc import Iterable, Mapping, Set

from ..errors import InputError, excerpt

MAX_PATTERN_LENGTH = MAX_WORDS


cdef enum:
    CACHED_STRINGS = 1 << 18
    CACHED_ATOMS = 1 << 22
    RECENT_BITS = 14
    KEPT_TEXT = 1 << 18
    STEP = 1 << 16  # tokens between two looks at Ctrl-C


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
        self, Normalizer normalizer not None, Tokenizer tokenizer not None, StringTable words=None
    ):
        self.normalizer, self.word, self.scanner = normalizer, Word(), Scanner(tokenizer)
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

    cdef int restart(self) except -1:
        if (
            max(self.spellings.size(), self.keys.size()) > CACHED_STRINGS
            or self.spellings.atoms.size() > CACHED_ATOMS
            or self.scanner.is_full()
        ):
            self._forget()
        self.text.clear()
        self.origins.clear()
        self.scanner.release_text()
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

    cpdef int add_text(self, str text, Splitting splitting) except -1:
        cdef bint has_more = True
        self.scanner.start(text)
        while has_more:
            with nogil:
                self.scanner.tokens.clear()
                has_more = self.scanner.scan(splitting)
                self._add_scanned()
            PyErr_CheckSignals()
        return self._push(BREAK, len(text), len(text))

    cdef int add_keys(self, const uint64_t[:, ::1] rows, object strings) except -1:
        cdef Py_ssize_t i, n = rows.shape[0]
        cdef atom_t[2] key
        cdef int32_t index, number
        cdef int role, sentence = 0
        cdef bint starts, is_unspaced, touches = False, marked = False
        for i in range(1, n):
            marked |= rows[i, 1] == 1
        for i in range(n):
            key[0], key[1] = rows[i, 0] >> 32, <atom_t>rows[i, 0]
            index = self.keys.find(key, 2)
            if index < 0:
                token = <str?>strings[rows[i, 0]]
                self.scratch.clear()
                append_text(self.scratch, token)
                number = self._number(self.scratch.data(), self.scratch.size())
                self.key_roles.push_back(self.scanner.tokenizer.role(token))
                self.key_numbers.push_back(number)
                index = self.keys.add(key, 2)
            number, role = self.key_numbers[index], self.key_roles[index]
            is_unspaced = i + 1 < n and rows[i, 2] + rows[i, 3] == rows[i + 1, 2]
            starts = rows[i, 1] == 1 if marked else number == LINE_BREAK
            if starts:
                sentence = 0
            elif number >= 0 and not marked and self.scanner.tokenizer.text_rules > 1:
                role |= SentenceRole.TOUCHES_PREVIOUS * touches
                role |= SentenceRole.TOUCHES_NEXT * is_unspaced
                starts = starts_sentence(&sentence, role)
            touches = number >= 0 and is_unspaced
            if starts:
                self._push(BREAK, i, i)
            if number >= 0:
                self._push(number, i, i + 1)
        return self._push(BREAK, n, n)

    cdef int _forget(self) except -1:
        # Spelling 0, the empty one, stands for every token that is too long.
        self.spellings, self.keys = StringTable(), StringTable()
        self.scanner.forget()
        self.recent.clear()
        self.recent.resize(1 << RECENT_BITS)
        self.numbers.clear()
        self.uses.clear()
        self.piece_codes.clear()
        self.key_numbers.clear()
        self.key_roles.clear()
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

    cdef int _add_scanned(self) except -1 nogil:
        # Under the first rules, only a line break ends a sentence here.
        cdef int32_t code, least_break = SENTENCE if self.scanner.tokenizer.text_rules > 1 else LINE
        cdef TextToken token
        self.piece_codes.resize(self.scanner.pieces.size(), -1)
        for token in self.scanner.tokens:
            if token.opens >= least_break and self.text.back() != BREAK:
                self._push(BREAK, token.start, token.start)
            code = -1 if token.piece < 0 else self.piece_codes[token.piece]
            if code < 0:
                code = self._spell(self.scanner.text.data() + token.start, token.end - token.start)
                if token.piece >= 0:
                    self.piece_codes[token.piece] = code
            self._use(code, token.start, token.end)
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
