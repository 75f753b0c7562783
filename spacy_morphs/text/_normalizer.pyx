cimport cython
from libc.string cimport memset

import numpy as np

from ..errors import InputError, excerpt

from .._core.lattice cimport FORBIDDEN, FORCED, FREE
from .._core.strings cimport append_text, is_letter_or_digit, plain_text, to_text

MAX_WORD_LENGTH = MAX_LENGTH
SHORTEST_CODE = LEAST_CODE_LENGTH


cdef extern from "Python.h":
    bint is_digit "Py_UNICODE_ISDECIMAL"(atom_t character) noexcept nogil

cdef enum:
    LONGEST_CLITIC = 2  # letters after an opening apostrophe that is not a quotation mark
    MOST_PAIRS = 1 << 18


cdef inline uint8_t _kind(uint32_t description) noexcept nogil:
    return description // <uint32_t>Trait.KIND_UNIT & 7


cdef inline void _forbid(Word word, int32_t start, int32_t end) noexcept nogil:
    if end - start > 1:
        memset(&word.constraints[start + 1], FORBIDDEN, end - start - 1)


cdef void _settle_punctuation(Word word) noexcept nogil:
    """Give the marks inside a word or a number the kind of their surroundings."""
    cdef uint8_t* kinds = word.kinds.data()
    cdef int32_t i, end
    cdef uint8_t before
    for i in range(word.length):
        before = kinds[i - 1] if i else <uint8_t>Kind.SPACE
        if i + 1 < word.length and before == kinds[i + 1] == Kind.DIGIT:
            if kinds[i] == Kind.SYMBOL or kinds[i] == Kind.ALONE or kinds[i] == Kind.APOSTROPHE:
                kinds[i] = Kind.DIGIT
        elif kinds[i] == Kind.APOSTROPHE:
            end = i + 1
            while end < word.length and is_letter(kinds[end]):
                end += 1
            if end > i + 1 and (is_alphanumeric(before) or end - i - 1 <= LONGEST_CLITIC):
                kinds[i] = kinds[i + 1]
            else:
                kinds[i] = Kind.SYMBOL


cdef inline bint _links(Word word, int32_t i) noexcept nogil:
    """Whether this is a hyphen or a colon inside a word."""
    return (
        (word.kinds[i] == Kind.ALONE or word.atoms[i] == c":")
        and i + 1 < word.length
        and is_alphanumeric(word.kinds[i + 1])
    )


cdef bint _may_hold_address(Word word) noexcept nogil:
    cdef int32_t i
    for i in range(1, word.length - 1):
        if word.atoms[i] == c"@" or word.atoms[i] == c":" and word.atoms[i + 1] == c"/":
            return True
        if word.atoms[i] == c"." and is_letter(word.kinds[i + 1]):
            return True
    return False


cdef void join_code(
    const atom_t* token, int64_t length, Word word, vector[int64_t]& bounds
) noexcept nogil:
    cdef int64_t i, start = 0, end = length
    cdef bint has_digit = False
    if bounds.empty() or word.plain or not word.learnable:
        return
    # A number in brackets beside a word is the mark of a note.
    for i in range(bounds.front()):
        if token[i] == u"]" or token[i] == u")":
            start = i
    for i in range(length - 1, bounds.back() - 1, -1):
        if token[i] == u"[" or token[i] == u"(":
            end = i
    while start < bounds.front() and not is_letter_or_digit(token[start]):
        start += 1
    while end > bounds.back() and not is_letter_or_digit(token[end - 1]):
        end -= 1
    for i in range(start, end):
        if token[i] > 127 and not is_letter_or_digit(token[i]):
            return
        has_digit |= is_digit(token[i])
    if has_digit and end - start >= LEAST_CODE_LENGTH:
        bounds[0], bounds[1] = start, end
        bounds.erase(bounds.begin() + 2, bounds.end())


@cython.final
cdef class Word:
    def __cinit__(self):
        self.matches = TrieMatches()
        self.pairs = StringTable()
        self._reserve(MAX_LENGTH)

    cdef int _reserve(self, Py_ssize_t length) except -1 nogil:
        if self.atoms.size() <= <size_t>length:
            self.atoms.resize(length + 1)
            self.kinds.resize(length + 1)
            self.constraints.resize(length + 1)
            self.origins.resize(length + 1)
        return 0


@cython.final
cdef class Normalizer:
    def __cinit__(self, characters, units=(), fixed=None):
        self.characters, self.idle = characters, []
        self.descriptions = np.zeros(0x110000, np.uint32)
        self.fixed = StringTable()
        self.units = Trie(StringTable([self.fold(unit) for unit in units]))
        cuts_by_key = {}
        for text, morphs in (fixed or {}).items():
            key, cuts = self.fold(text), self.atom_cuts(morphs)
            # The spelling itself comes first, as two spellings may fold alike and be cut apart.
            cuts_by_key[text] = cuts
            cuts_by_key.setdefault(key, cuts)
        self.fixed = StringTable(cuts_by_key)
        self.fixed_cuts = list(cuts_by_key.values())
        self.has_units = len(units) > 0
        self.has_no_split = characters.no_split is not None
        self.has_rules = self.has_units or self.has_no_split or self.fixed.size() > 0

    cpdef str fold(self, text):
        cdef Word word = _folded(self, plain_text(text))
        folded = to_text(word.atoms.data(), word.length)
        if word.length <= MAX_LENGTH:
            self.idle.append(word)
        return folded

    def atom_cuts(self, morphs):
        text = "".join(morphs)
        cdef Word word = _folded(self, text)
        positions = {word.origins[i]: i for i in range(word.length)}
        cuts, offset = [], 0
        for morph in morphs[:len(morphs) - 1]:
            offset += len(morph)
            if offset not in positions:
                raise InputError(f"the analysis of {excerpt(text)} cuts inside a character")
            cuts.append(positions[offset])
        return cuts

    cdef int normalize(self, const atom_t* token, Py_ssize_t length, Word word) except -1 nogil:
        cdef int32_t i
        if length > MAX_LENGTH:
            return False
        self._fold(token, length, word)
        if word.length > MAX_LENGTH:
            return False
        word.learnable = True
        if not word.plain:
            self._mark_joints(word)
        if not self.has_rules:
            return True
        if self.has_no_split:
            self._apply_no_split(word)
        if self.has_units:
            self._protect_units(word)
        if self.fixed.size() and not self._fix(token, length, word, 0, word.length):
            if not self._fix(word.atoms.data(), word.length, word, 0, word.length):
                if not word.plain:
                    self._fix_parts(word)
        for i in range(1, word.length):
            word.plain &= word.constraints[i] == FREE
        return True

    cdef int find_words(
        self, const atom_t* token, Py_ssize_t length, Word word, vector[int64_t]& bounds
    ) except -1 nogil:
        cdef int32_t start = 0, end
        cdef bint has_letter
        bounds.clear()
        if not self.normalize(token, length, word):
            return False
        if word.plain:
            bounds.push_back(0)
            bounds.push_back(length)
            return True
        while start < word.length:
            end, has_letter = start, False
            while end < word.length and (
                is_alphanumeric(word.kinds[end]) or end > start and _links(word, end)
            ):
                has_letter |= is_letter(word.kinds[end])
                end += 1
            if has_letter and word.origins[start] >= 0 and word.origins[end] >= 0:
                bounds.push_back(word.origins[start])
                bounds.push_back(word.origins[end])
            start = end + 1
        return True

    cdef uint32_t _describe(self, atom_t character) except 0 nogil:
        if self.descriptions[character] == 0:
            with gil:
                self.descriptions[character] = self.characters.describe(chr(character))
        return self.descriptions[character]

    cdef int _fold(self, const atom_t* token, int32_t length, Word word) except -1 nogil:
        cdef const uint32_t* descriptions = &self.descriptions[0]
        cdef atom_t* atoms = word.atoms.data()
        cdef int32_t* origins = word.origins.data()
        cdef uint8_t* constraints = word.constraints.data()
        cdef uint32_t description, previous = 0, unusual = 0
        cdef uint32_t unit = <uint32_t>Trait.KIND_UNIT
        cdef Py_ssize_t i
        for i in range(length):
            description = descriptions[token[i]]
            unusual |= description // unit ^ <uint32_t>Kind.LETTER
            atoms[i], origins[i], constraints[i] = description % unit, i, FREE
        word.length, word.plain, origins[length] = length, not unusual, length
        constraints[0] = constraints[length] = FORCED
        if word.plain:
            return 0
        for i in range(length):
            description = self._describe(token[i])
            if description & <uint32_t>Trait.COMPLEX or (
                description & <uint32_t>Trait.MARK
                and (i == 0 or description & previous & <uint32_t>Trait.ORDERED)
            ):
                with gil:
                    return self._fold_in_python(token, length, word)
            atoms[i], word.kinds[i], previous = description % unit, _kind(description), description
            if description & <uint32_t>Trait.MARK:
                constraints[i], word.kinds[i] = FORBIDDEN, word.kinds[i - 1]
        return 0

    cdef int _fold_in_python(self, const atom_t* token, int32_t length, Word word) except -1:
        cdef int32_t at = 0, origin = 0, width
        cdef Py_ssize_t i
        cdef bint aligned
        cdef str piece
        for width, pieces in self.characters.fold_clusters(to_text(token, length)):
            word.origins[at] = origin
            for piece in pieces:
                word._reserve(at + len(piece))
                aligned = len(pieces) == 1 and len(piece) == width
                for i in range(len(piece)):
                    word.atoms[at] = piece[i]
                    word.constraints[at] = FORBIDDEN if i else FREE
                    word.kinds[at] = word.kinds[at - 1] if i else _kind(self._describe(piece[i]))
                    at += 1
                    word.origins[at] = origin + i + 1 if aligned else -1
            origin += width
        word.length, word.origins[at] = at, origin
        word.constraints[0] = word.constraints[at] = FORCED
        return 0

    cdef int _mark_joints(self, Word word) except -1 nogil:
        cdef uint8_t* kinds = word.kinds.data()
        cdef bint has_letter = False, all_alone = True
        cdef int32_t i
        for i in range(word.length):
            has_letter |= kinds[i] == Kind.LETTER
            all_alone &= kinds[i] == Kind.ALONE
        if not has_letter and not all_alone:
            word.learnable = False
            _forbid(word, 0, word.length)
            return 0
        _settle_punctuation(word)
        for i in range(1, word.length):
            if word.constraints[i] == FORBIDDEN or kinds[i - 1] == kinds[i] == Kind.LETTER:
                continue
            if kinds[i - 1] == kinds[i] != Kind.ALONE:
                word.constraints[i] = FORBIDDEN
            elif not (is_letter(kinds[i - 1]) and is_letter(kinds[i])):
                word.constraints[i] = FORCED
        if _may_hold_address(word):
            with gil:
                self._protect_addresses(word)
        return 0

    cdef int _protect_addresses(self, Word word) except -1:
        cdef int32_t start, end
        for start, end in self.characters.find_addresses(to_text(word.atoms.data(), word.length)):
            word.learnable = False
            _forbid(word, start, end)
            memset(&word.kinds[start], Kind.SYMBOL, end - start)
            if word.constraints[start] == FREE:
                word.constraints[start] = FORCED
            if word.constraints[end] == FREE:
                word.constraints[end] = FORCED
        return 0

    cdef int _protect_units(self, Word word) except -1 nogil:
        """From the left, the longest unit at each place."""
        cdef int32_t length, start = 0
        self.units.find_all(word.atoms.data(), word.length, word.matches)
        while start < word.length:
            length = min(word.matches.longest, word.length - start)
            while length > 1 and word.matches.of_length(length)[start] < 0:
                length -= 1
            _forbid(word, start, start + length)
            start += length
        return 0

    cdef int _apply_no_split(self, Word word) except -1 nogil:
        cdef int32_t i, pair
        if word.pairs.size() > MOST_PAIRS:
            word.pairs.clear()
            word.pair_verdicts.clear()
        for i in range(1, word.length):
            pair = word.pairs.find(&word.atoms[i - 1], 2)
            if pair < 0:
                with gil:
                    matched = self.characters.no_split.match(to_text(&word.atoms[i - 1], 2))
                    word.pair_verdicts.push_back(matched is not None)
                pair = word.pairs.add(&word.atoms[i - 1], 2)
            if word.pair_verdicts[pair]:
                word.constraints[i] = FORBIDDEN
        return 0

    cdef bint _fix(
        self, const atom_t* key, int32_t key_length, Word word, int32_t start, int32_t end
    ) noexcept nogil:
        cdef int32_t cut, index = self.fixed.find(key, key_length)
        if index < 0:
            return False
        _forbid(word, start, end)
        for cut in self.fixed_cuts[index]:
            if cut < end - start:
                word.constraints[start + cut] = FORCED
        return True

    cdef void _fix_parts(self, Word word) noexcept nogil:
        """From the left, the longest run of whole parts that has a fixed analysis."""
        cdef int32_t end, start = 0
        while start < word.length:
            end = word.length
            while end > start and not (
                word.constraints[end] == FORCED
                and self._fix(&word.atoms[start], end - start, word, start, end)
            ):
                end -= 1
            start = max(end, start + 1)
            while word.constraints[start] != FORCED:
                start += 1


cdef Word _folded(Normalizer normalizer, str text):
    cdef vector[atom_t] token
    cdef Word word = normalizer.idle.pop() if normalizer.idle else Word()
    append_text(token, text)
    word._reserve(token.size())
    normalizer._fold(token.data(), token.size(), word)
    return word
