cimport cython
from libc.string cimport memcpy, memset

import numpy as np

from ..errors import InputError, excerpt

from .._core.lattice cimport FORBIDDEN, FORCED, FREE
from .._core.strings cimport append_text, is_upper, plain_text, to_text

MAX_WORD_LENGTH = MAX_LENGTH

cdef enum:
    LONGEST_CLITIC = 2  # letters after an opening apostrophe that is not a quotation mark
    MOST_PAIRS = 1 << 18
    MIXED = Trait.LATIN | Trait.LIKE_LATIN  # two alphabets with look-alikes
    LINKS = Trait.MARK | Trait.LINKER
    MIDDLE_DOT = 0xB7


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


cdef inline bint _is_hebrew(atom_t atom) noexcept nogil:
    return 0x5D0 <= atom <= 0x5F2


cdef inline bint _is_joint(atom_t atom) noexcept nogil:
    return atom == c"'" or atom == c":" or atom == 0x2019


cdef void _settle_inner_marks(Word word) noexcept nogil:
    """The dot of `l·l` and Hebrew's gershayim are letters. The sign of `§:n` is like a number."""
    cdef const atom_t* atoms = word.atoms.data()
    cdef uint8_t* kinds = word.kinds.data()
    cdef int32_t i
    for i in range(1, word.length - 1):
        if is_letter(kinds[i]) or not is_letter(kinds[i + 1]):
            continue
        if _is_joint(atoms[i]) and <Py_UCS4>atoms[i - 1] in "§%‰°€$£":
            kinds[i - 1] = Kind.DIGIT
        elif is_letter(kinds[i - 1]) and (
            atoms[i] == MIDDLE_DOT
            or atoms[i] == c'"' and _is_hebrew(atoms[i - 1]) and _is_hebrew(atoms[i + 1])
        ):
            kinds[i], word.constraints[i] = kinds[i + 1], FORBIDDEN


cdef inline void _drop_last_mark(Word word) noexcept nogil:
    """From the host, as in `parents'`, `Mr.` and `pre- and post-war`."""
    cdef int32_t last = word.length - 1
    if word.kinds[0] == Kind.SYMBOL:  # it may close a quotation
        return
    if last and <Py_UCS4>word.atoms[last] in "'.-" and is_alphanumeric(word.kinds[last - 1]):
        if word.constraints[last] == FORCED and word.origins[last] > 0:
            word.host_end = last


cdef bint _are_capitals(
    const atom_t* token, Word word, int32_t start, int32_t end, const atom_t* usual
) noexcept nogil:
    """Whether all the letters that differ from the usual ones are."""
    cdef int32_t i
    for i in range(start, end):
        if word.atoms[i] != usual[i - start]:
            if word.origins[i] < 0 or not is_upper(token[word.origins[i]]):
                return False
    return True


cdef bint _may_hold_address(Word word) noexcept nogil:
    cdef int32_t i
    for i in range(1, word.length - 1):
        if word.atoms[i] == c"@" or word.atoms[i] == c":" and word.atoms[i + 1] == c"/":
            return True
        if word.atoms[i] == c"." and is_letter(word.kinds[i + 1]):
            return True
    return False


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
    def __cinit__(self, characters, units=(), fixed=None, orthography=None):
        self.characters, self.text_rules, self.idle = characters, characters.text_rules, []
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
        self.variants, self.clitics, self.wholes = StringTable(), StringTable(), StringTable()
        if orthography is not None:
            self._learn(orthography.keeping_apart(cuts_by_key))
        self.has_units = len(units) > 0
        self.has_no_split = characters.no_split is not None
        self.has_rules = self.has_units or self.has_no_split or self.fixed.size() > 0

    def _learn(self, orthography):
        variants = {**orthography.variants, **orthography.capital_variants}
        if list(map(len, variants)) != list(map(len, variants.values())):
            raise ValueError("a variant must be as long as its word")
        self.variants, self.has_variants = StringTable(variants), bool(variants)
        self.first_capital_variant = len(orthography.variants)
        append_text(self.usual_forms, "".join(variants.values()))
        self.clitics = StringTable(orthography.clitics.forms)
        self.wholes = StringTable(orthography.clitics.wholes)

    cpdef str fold(self, text):
        cdef Word word = _folded(self, plain_text(text))
        folded = to_text(word.atoms.data(), word.length)
        if word.length <= MAX_LENGTH:
            self.idle.append(word)
        return folded

    def host(self, text):
        cdef vector[atom_t] token
        cdef Word word = self.idle.pop() if self.idle else Word()
        append_text(token, plain_text(text))
        span = 0, len(text), False
        if token.size() and self.normalize(token.data(), token.size(), word):
            key = to_text(word.atoms.data() + word.host_start, word.host_end - word.host_start)
            start, end = word.origins[word.host_start], word.origins[word.host_end]
            span = start, end, (<object>self.wholes).index(key) >= 0
        self.idle.append(word)
        return span

    def fold_morphs(self, morphs):
        text = "".join(morphs)
        cdef vector[atom_t] token
        cdef Word word = self.idle.pop() if self.idle else Word()
        cdef Py_ssize_t at = 0, start, end = 0
        append_text(token, text)
        if self.text_rules > 1 and text and self.normalize(token.data(), token.size(), word):
            keys = []
            for morph in morphs:
                start, end = at, end + len(morph)
                while at < word.length and word.origins[at] < end:
                    at += 1
                keys.append(to_text(word.atoms.data() + start, at - start))
        else:
            keys = list(map(self.fold, morphs))
        self.idle.append(word)
        return keys

    def cut_as_key(self, str text, ends):
        cdef Word word = _folded(self, text)
        origins = [0] + [word.origins[min(end, word.length)] for end in ends]
        self.idle.append(word)
        return None if -1 in origins else [text[a:b] for a, b in zip(origins, origins[1:])]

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
        word.learnable, word.host_start, word.host_end = True, 0, word.length
        if self.has_variants:
            self._restore_marks(token, word)
        if not word.plain:
            self._mark_joints(token, word)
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
        cdef uint8_t* kinds = word.kinds.data()
        cdef uint32_t description, previous = 0, unusual = 0, seen = 0
        cdef uint32_t unit = <uint32_t>Trait.KIND_UNIT
        cdef Py_ssize_t i, at = 0
        cdef bint has_vowel_sign = False  # of the latest letter
        for i in range(length):
            description = descriptions[token[i]]
            unusual |= description ^ <uint32_t>Kind.LETTER * unit
            atoms[i], origins[i], constraints[i] = description % unit, i, FREE
        word.length, origins[length] = length, length
        word.plain = unusual & ~<uint32_t>MIXED < unit and unusual & MIXED != MIXED
        constraints[0] = constraints[length] = FORCED
        if word.plain:
            return 0
        if unusual & ~<uint32_t>MIXED < <uint32_t>Trait.MARK and unusual & MIXED != MIXED:
            for i in range(length):  # only punctuation, or a character that is not yet described
                kinds[i] = _kind(descriptions[token[i]])
                at += kinds[i] != 0
            if at == length:
                return 0
            at = 0
        for i in range(length):
            description = self._describe(token[i])
            if description & <uint32_t>Trait.IGNORED:
                continue
            seen |= description
            if description & <uint32_t>Trait.COMPLEX or (
                description & <uint32_t>Trait.MARK
                and (at == 0 or description & previous & <uint32_t>Trait.ORDERED)
            ):
                at = 0
                break
            atoms[at], kinds[at], origins[at] = description % unit, _kind(description), i
            if description & <uint32_t>Trait.MARK:
                kinds[at] = kinds[at - 1]
                if not description & <uint32_t>Trait.VOWEL_SIGN:
                    constraints[at] = FORBIDDEN
                elif has_vowel_sign or not is_letter(kinds[at]):
                    constraints[at] = FORBIDDEN
                has_vowel_sign |= description & <uint32_t>Trait.VOWEL_SIGN != 0
            else:
                has_vowel_sign = False
                if previous & LINKS == LINKS and is_letter(kinds[at]):
                    constraints[at] = FORBIDDEN
            at, previous = at + 1, description
        if at == 0 or seen & MIXED == MIXED:
            with gil:
                return self._fold_in_python(token, length, word)
        word.length, origins[0], origins[at], constraints[at] = at, 0, length, FORCED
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

    cdef int _mark_joints(self, const atom_t* token, Word word) except -1 nogil:
        cdef uint8_t* kinds = word.kinds.data()
        cdef uint8_t* constraints = word.constraints.data()
        cdef int32_t i, length = word.length, n_letters = 0, n_alone = 0, n_leading = 0
        for i in range(length):
            n_letters += kinds[i] == Kind.LETTER
            n_alone += kinds[i] == Kind.ALONE
        if not n_letters and n_alone < length:
            word.learnable = False
            _forbid(word, 0, length)
            return 0
        while n_leading < length and kinds[n_leading] == Kind.LETTER:
            n_leading += 1
        # Most such tokens are a word and then one mark, and need no closer look.
        cdef bint is_simple = n_leading == length - 1 and kinds[n_leading] == Kind.SYMBOL
        if not is_simple:
            if self.text_rules > 1:
                _settle_inner_marks(word)
            _settle_punctuation(word)
        for i in range(max(n_leading, 1), length):
            if constraints[i] == FORBIDDEN or kinds[i - 1] == kinds[i] == Kind.LETTER:
                continue
            if kinds[i - 1] == kinds[i] != Kind.ALONE:
                constraints[i] = FORBIDDEN
            elif not (is_letter(kinds[i - 1]) and is_letter(kinds[i])):
                constraints[i] = FORCED
        if not is_simple and _may_hold_address(word):
            with gil:
                self._protect_addresses(word)
        if self.text_rules > 1 and word.learnable:
            _drop_last_mark(word)
            if not is_simple and self.clitics.size():
                self._find_host(token, word)
        return 0

    cdef void _restore_marks(self, const atom_t* token, Word word) noexcept nogil:
        """In each run of letters that is a known variant."""
        cdef atom_t* atoms = word.atoms.data()
        cdef const atom_t* usual
        cdef int32_t index, end, start = 0
        while start < word.length:
            end = word.length if word.plain else start
            while end < word.length and word.kinds[end] == Kind.LETTER:
                end += 1
            index = self.variants.find(atoms + start, end - start) if end > start else -1
            if index >= 0:
                usual = &self.usual_forms[self.variants.extents[index].start]
                if index < self.first_capital_variant or _are_capitals(
                    token, word, start, end, usual
                ):
                    memcpy(atoms + start, usual, (end - start) * sizeof(atom_t))
            start = end + 1

    cdef void _find_host(self, const atom_t* token, Word word) noexcept nogil:
        """A clitic is cut off, and takes any punctuation beyond it along."""
        cdef const atom_t* atoms = word.atoms.data()
        cdef int32_t joint, start = 0, end = word.length
        while start < end and not is_alphanumeric(word.kinds[start]):
            start += 1
        while end > start and not is_alphanumeric(word.kinds[end - 1]):
            end -= 1
        for joint in range(start + 1, end - 1):
            if _is_joint(atoms[joint]):
                if (
                    self.wholes.find(atoms + start, end - start) >= 0
                    or self.clitics.find(atoms + start, joint + 1 - start) < 0
                    or self.clitics.find(atoms + joint, end - joint) >= 0
                    or word.origins[joint + 1] < 0
                ):
                    break
                _forbid(word, start, joint + 1)
                start = word.host_start = joint + 1
                word.constraints[start] = FORCED
        cdef int32_t last = end  # only the last suffix can be an unknown one
        for joint in range(end - 2, start, -1):
            if _is_joint(atoms[joint]):
                if (
                    self.wholes.find(atoms + start, end - start) >= 0
                    or not is_letter(word.kinds[joint + 1])
                    or word.origins[joint] < 0
                    or self.clitics.find(atoms + joint, end - joint) < 0
                    and not (end == last and self._may_be_suffix(token, word, start, joint))
                ):
                    break
                end = word.host_end = joint
                word.constraints[end] = FORCED
                if atoms[joint] != c":":
                    word.constraints[end + 1] = FORBIDDEN

    cdef bint _may_be_suffix(
        self, const atom_t* token, Word word, int32_t start, int32_t joint
    ) noexcept nogil:
        """Where any suffix can follow the joint. `Brien` is none, nor what follows one letter."""
        cdef int32_t at = word.origins[joint + 1], end = word.origins[word.length]
        if self.clitics.find(&word.atoms[joint], 1) < 0:
            return False
        if 0 <= at < end - 1 and is_upper(token[at]) and not is_upper(token[at + 1]):
            return False
        return joint > start + 1 or not is_letter(word.kinds[start]) or word.atoms[joint] == c":"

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
