cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_Substring
from libc.stdint cimport uint32_t, uint64_t

import numpy as np

from .._core.strings cimport append_text, extend, hash_atoms, plain_text, to_text
from .._core.strings cimport is_letter_or_digit, is_line_break, is_space, is_upper
from ._normalizer cimport MAX_LENGTH, Kind, Trait, is_alphanumeric, is_letter


cdef extern from "Python.h":
    bint is_digit "Py_UNICODE_ISDECIMAL"(atom_t character) noexcept nogil
    bint is_alphabetic "Py_UNICODE_ISALPHA"(atom_t character) noexcept nogil
    bint is_lower "Py_UNICODE_ISLOWER"(atom_t character) noexcept nogil

cdef enum:
    LEAST_CODE_LENGTH = 8
    LONGEST_INITIAL = 2  # letters before each stop of `Ph.D.`
    LONGEST_ORDINAL = 2  # digits, as a year often ends a sentence
    LONGEST_ABBREVIATION = 5  # that is not listed
    MOST_ABBREVIATED = 12  # pieces
    ZERO_WIDTH_SPACE = 0x200B
    JOINER = 0x200D
    ELLIPSIS = 0x2026
    CACHED_RUNS = 1 << 18
    CACHED_ATOMS = 1 << 22
    KEPT_TEXT = 1 << 20
    STEP = 1 << 16  # characters between two looks at Ctrl-C

SHORTEST_CODE = LEAST_CODE_LENGTH


cdef bint starts_sentence(int* sentence, int role) noexcept nogil:
    cdef int seen = sentence[0], end = SentenceRole.ENDS | SentenceRole.SURELY_ENDS
    cdef bint starts = False
    if seen & SentenceRole.ENDS:
        if _clings(role):
            # `"Why?" he asked` goes on.
            if not role & SentenceRole.ENDS and (
                role & (SentenceRole.TOUCHES_PREVIOUS | SentenceRole.CLINGS_IF_FREE)
            ):
                seen &= ~<int>SentenceRole.SURELY_ENDS
        else:
            starts = not _goes_on(seen, role)
            seen = 0 if starts else seen & ~end
    elif role & SentenceRole.ENDS and (
        role & SentenceRole.FULL_STOP and seen & SentenceRole.UNABBREVIATED
        or not role & SentenceRole.TOUCHES_PREVIOUS
    ):
        role |= SentenceRole.SURELY_ENDS
    seen = seen & ~<int>SentenceRole.UNABBREVIATED | role
    # The `1.` of a list is no sentence.
    sentence[0] = seen if seen & SentenceRole.HAS_LETTER else seen & ~end
    return starts


cdef inline bint _clings(int role) noexcept nogil:
    return (
        role & SentenceRole.CLINGS
        or role & SentenceRole.CLINGS_IF_TOUCHING and role & SentenceRole.TOUCHES_PREVIOUS
        or role & SentenceRole.CLINGS_IF_FREE and not role & SentenceRole.TOUCHES_NEXT
    )


cdef inline bint _goes_on(int seen, int role) noexcept nogil:
    """With a comma, or with a small letter after `etc.`, but not in text that has no capitals."""
    if role & SentenceRole.LOWER:
        return seen & SentenceRole.UPPER and not seen & SentenceRole.SURELY_ENDS
    return role & SentenceRole.CONTINUES


def sentence_starts(const uint16_t[::1] roles not None, const uint8_t[::1] firsts not None):
    cdef uint8_t[::1] starts = np.zeros(roles.shape[0], np.uint8)
    cdef Py_ssize_t i
    cdef int sentence = 0
    if firsts.shape[0] != roles.shape[0]:
        raise ValueError("the arrays do not fit together")
    for i in range(roles.shape[0]):
        if firsts[i] or roles[i] & SentenceRole.ENDS_LINE:
            starts[i], sentence = True, 0
        if not roles[i] & SentenceRole.BLANK:
            starts[i] |= starts_sentence(&sentence, roles[i])
    return np.asarray(starts).view(bool)


cdef Py_ssize_t _end_of_long_run(
    Normalizer normalizer, const vector[atom_t]& text, Py_ssize_t start
) except -1 nogil:
    """A paragraph without spaces is broken at its own punctuation, which no address has."""
    cdef Py_ssize_t at, end = 0, size = text.size()
    for at in range(start + 1, size):
        if end and at - start > MAX_LENGTH:
            return end
        if is_space(text[at]):
            return at
        if text[at - 1] > 127 and (
            _is_kind(normalizer, text[at - 1], Kind.SYMBOL) or text[at - 1] == ZERO_WIDTH_SPACE
        ):
            if _is_kind(normalizer, text[at], Kind.LETTER) or _is_kind(
                normalizer, text[at], Kind.FOREIGN
            ):
                end = at
    return end or size


cdef inline bint _is_kind(Normalizer normalizer, atom_t character, Kind kind) except -1 nogil:
    """A mark is of no kind here, as it cannot be parted from what it follows."""
    cdef uint32_t traits = normalizer._describe(character)
    traits &= ~(<uint32_t>Trait.COMPLEX | <uint32_t>Trait.LATIN | <uint32_t>Trait.LIKE_LATIN)
    return traits // <uint32_t>Trait.KIND_UNIT == <uint32_t>kind


cdef inline Py_ssize_t _end_of_run(
    Normalizer normalizer, const vector[atom_t]& text, Py_ssize_t start
) except -1 nogil:
    cdef Py_ssize_t at = start, limit = min(start + MAX_LENGTH + 1, <Py_ssize_t>text.size())
    while at < limit and not is_space(text[at]):
        at += 1
    return at if at - start <= MAX_LENGTH else _end_of_long_run(normalizer, text, start)


cdef Py_ssize_t find_runs(
    Normalizer normalizer,
    const vector[atom_t]& text,
    Py_ssize_t at,
    vector[int64_t]& starts,
    vector[int64_t]& stops,
) except -1 nogil:
    cdef Py_ssize_t size = text.size()
    starts.clear()
    stops.clear()
    while starts.size() < RUNS_AT_ONCE:
        while at < size and is_space(text[at]):
            at += 1
        if at == size:
            break
        starts.push_back(at)
        at = _end_of_run(normalizer, text, at)
        stops.push_back(at)
    return at


cdef inline bint _links(Word word, int32_t i, int text_rules) noexcept nogil:
    """Whether this is a hyphen, a colon or an underscore inside a word, or the mark of `l'8`."""
    return (
        word.kinds[i] == Kind.ALONE
        or word.atoms[i] == c":"
        or text_rules > 1 and (word.atoms[i] == c"_" or word.atoms[i] == c"'")
    ) and i + 1 < word.length and is_alphanumeric(word.kinds[i + 1])


cdef int _find_words(Word word, int text_rules, vector[int64_t]& bounds) except -1 nogil:
    """The start and end of each word in a run that was normalized."""
    cdef int32_t start = 0, end
    cdef bint has_letter
    while start < word.length:
        end, has_letter = start, False
        while end < word.length and (
            is_alphanumeric(word.kinds[end]) or end > start and _links(word, end, text_rules)
        ):
            has_letter |= is_letter(word.kinds[end])
            end += 1
        # The hyphen of `pre- and post-war`.
        if has_letter and text_rules > 1 and end < word.length and word.kinds[end] == Kind.ALONE:
            end += end + 1 == word.length or word.atoms[end + 1] == c","
        if has_letter and word.origins[start] >= 0 and word.origins[end] >= 0:
            bounds.push_back(word.origins[start])
            bounds.push_back(word.origins[end])
        start = end + 1
    return 0


cdef void _join_code(const atom_t* run, int64_t length, vector[int64_t]& bounds) noexcept nogil:
    """Make one word of a code such as `sk-live/4eC39`, whose pieces could not be known as private.

    It is letters, digits and ASCII punctuation, with a digit among them.
    """
    cdef int64_t i, start = 0, end = length
    cdef bint has_digit = False
    # A number in brackets beside a word is the mark of a note.
    for i in range(bounds.front()):
        if run[i] == u"]" or run[i] == u")":
            start = i
    for i in range(length - 1, bounds.back() - 1, -1):
        if run[i] == u"[" or run[i] == u"(":
            end = i
    while start < bounds.front() and not is_letter_or_digit(run[start]):
        start += 1
    while end > bounds.back() and not is_letter_or_digit(run[end - 1]):
        end -= 1
    for i in range(start, end):
        if run[i] > 127 and not is_letter_or_digit(run[i]):
            return
        has_digit |= is_digit(run[i])
    if has_digit and end - start >= LEAST_CODE_LENGTH:
        bounds[0], bounds[1] = start, end
        bounds.erase(bounds.begin() + 2, bounds.end())


cdef inline bint _is_apostrophe(atom_t character) noexcept nogil:
    return character == c"'" or character == 0x2019


cdef inline bint _is_opening_quote(const atom_t* word) noexcept nogil:
    """In `'Go`, though `'em` has an apostrophe. A word that starts so has a letter next."""
    return word[0] == 0x2018 or _is_apostrophe(word[0]) and is_upper(word[1])


cdef size_t _suffix_pieces(const atom_t* run, const Piece* pieces, size_t count) noexcept nogil:
    """How many of them are the `'s` or the `'nin` after an abbreviation."""
    if count == 0 or not _is_apostrophe(run[pieces[0].start]):
        return 0
    if pieces[0].is_word:
        return 1
    return 2 if count > 1 and pieces[1].is_word and is_lower(run[pieces[1].start]) else 0


cdef inline bint _is_stop(const atom_t* run, Piece piece) noexcept nogil:
    return piece.end - piece.start == 1 and run[piece.start] == c"."


cdef bint _are_initials(const atom_t* run, const Piece* pieces, size_t count) noexcept nogil:
    """Whether they are a capital and a stop, or several letters that each have one."""
    cdef int32_t size, shortest = LONGEST_INITIAL
    cdef size_t i
    for i in range(0, count, 2):
        size = pieces[i].end - pieces[i].start
        if size > LONGEST_INITIAL or not pieces[i].is_word or not _is_stop(run, pieces[i + 1]):
            return False
        if not (is_alphabetic(run[pieces[i].start]) and is_alphabetic(run[pieces[i].end - 1])):
            return False
        shortest = min(shortest, size)
    return shortest == 1 and (count > 2 or is_upper(run[pieces[0].start]))


cdef bint _is_ordinal(const atom_t* run, Piece piece) noexcept nogil:
    return (
        piece.end - piece.start <= LONGEST_ORDINAL
        and is_digit(run[piece.start])
        and is_digit(run[piece.end - 1])
    )


@cython.final
cdef class Scanner:
    def __cinit__(self, Tokenizer tokenizer not None):
        self.tokenizer, self.word, self.runs = tokenizer, Word(), StringTable()
        self.first_pieces.push_back(0)

    cdef bint is_full(self) noexcept nogil:
        return self.runs.size() > CACHED_RUNS or self.runs.atoms.size() > CACHED_ATOMS

    cdef int forget(self) except -1 nogil:
        self.runs.clear()
        self.pieces.clear()
        self.first_pieces.assign(1, 0)
        return 0

    cdef int release_text(self) except -1:
        self.text.clear()
        self.tokens.clear()
        if self.text.capacity() > KEPT_TEXT:
            self.text.shrink_to_fit()
            self.tokens.shrink_to_fit()
        return 0

    cdef int start(self, str text) except -1:
        self.text.clear()
        self.tokens.clear()
        append_text(self.text, text)
        self.at, self.sentence, self.opening = 0, 0, LINE
        return 0

    cdef int scan(self, Splitting splitting) except -1 nogil:
        cdef const atom_t* text = self.text.data()
        cdef int64_t start, at = self.at, size = self.text.size(), stop = min(at + STEP, size)
        cdef bint breaks_runs = splitting == Splitting.BY_RULE and self.tokenizer.text_rules > 1
        while at < stop:
            if is_space(text[at]):
                if is_line_break(text[at]):
                    self.sentence, self.opening = 0, LINE
                at += 1
                continue
            start = at
            if breaks_runs:
                at = _end_of_run(self.tokenizer.normalizer, self.text, at)
            else:
                while at < size and not is_space(text[at]):
                    at += 1
            if splitting == Splitting.AS_LINES:
                self._add_token(start, at, -1, 0)
            elif splitting == Splitting.AT_SPACES or at - start > MAX_LENGTH:
                self._add_token(start, at, -1, self.tokenizer._role(text + start, at - start))
            else:
                self._add_run(start, at)
        self.at = at
        return at < size

    cdef inline int _add_run(self, int64_t start, int64_t end) except -1 nogil:
        cdef const atom_t* run = self.text.data() + start
        cdef uint64_t hashed = hash_atoms(run, end - start)
        cdef int32_t i, index = self.runs.find_hashed(run, end - start, hashed)
        cdef Piece piece
        if index < 0:
            self.pieces.resize(self.first_pieces.back())  # an error may have left some
            self.split(run, end - start)
            self._set_roles(run, self.first_pieces.back())
            index = self.runs.append(run, end - start, hashed)
            self.first_pieces.push_back(self.pieces.size())
        for i in range(self.first_pieces[index], self.first_pieces[index + 1]):
            piece = self.pieces[i]
            self._add_token(start + piece.start, start + piece.end, i, piece.role)
        return 0

    cdef int _set_roles(self, const atom_t* run, size_t first) except -1 nogil:
        cdef Piece* piece
        cdef size_t i
        for i in range(first, self.pieces.size()):
            piece = &self.pieces[i]
            piece.role = self.tokenizer._role(run + piece.start, piece.end - piece.start)
            if i > first:
                piece.role |= SentenceRole.TOUCHES_PREVIOUS
                self.pieces[i - 1].role |= SentenceRole.TOUCHES_NEXT
        return 0

    cdef inline int _add_token(
        self, int64_t start, int64_t end, int32_t piece, int role
    ) except -1 nogil:
        cdef TextToken token
        token.start, token.end, token.piece = start, end, piece
        token.opens = starts_sentence(&self.sentence, role)
        token.opens = max(token.opens, self.opening)
        self.opening = NOTHING
        self.tokens.push_back(token)
        return 0

    cdef int split(self, const atom_t* run, int32_t length) except -1 nogil:
        cdef bint is_read = True
        cdef int32_t at, start = 0
        cdef size_t first = self.pieces.size()
        for at in range(1, length if self.tokenizer.text_rules > 1 else 0):
            # Elsewhere it only allows a line to break.
            if run[at] == ZERO_WIDTH_SPACE and (
                self.tokenizer._properties(run[at - 1]) & Property.UNSPACED
            ):
                is_read &= self._split_part(run, start, at)
                start = at + 1
        if start < length:
            is_read &= self._split_part(run, start, length)
        if self.tokenizer.text_rules > 1 and self.pieces.size() > first + 1:
            self._join_abbreviations(run, first)
        return is_read

    cdef int _split_part(self, const atom_t* run, int32_t start, int32_t end) except -1 nogil:
        cdef bint is_read = self.tokenizer.normalizer.normalize(run + start, end - start, self.word)
        cdef int32_t done = start
        cdef size_t i
        if is_read and self.word.plain:
            self._add_piece(start, end, True)
            return True
        self.bounds.clear()
        if is_read and not self._is_invisible(run, start, end):
            _find_words(self.word, self.tokenizer.text_rules, self.bounds)
            if self.tokenizer.text_rules > 1 and self.word.learnable and self.bounds.size():
                _join_code(run + start, end - start, self.bounds)
        for i in range(0, self.bounds.size(), 2):
            if self.tokenizer.text_rules > 1:
                self.bounds[i] += _is_opening_quote(run + start + self.bounds[i])
            self._split_gap(run, done, start + self.bounds[i])
            done = start + self.bounds[i + 1]
            self._add_piece(start + self.bounds[i], done, True)
        self._split_gap(run, done, end)
        return is_read

    cdef int _is_invisible(self, const atom_t* run, int32_t start, int32_t end) except -1 nogil:
        while start < end and self.tokenizer._properties(run[start]) & Property.INVISIBLE:
            start += 1
        return start == end

    cdef int _split_gap(self, const atom_t* run, int32_t start, int32_t end) except -1 nogil:
        """A number or an address stays whole, and each mark around it is a token."""
        cdef int32_t stop, last = end
        while last > start and not is_letter_or_digit(run[last - 1]):
            last -= 1
        while start < end:
            if self.tokenizer._properties(run[start]) & Property.INVISIBLE:
                start += 1
                continue
            if is_letter_or_digit(run[start]):
                stop = last
                while stop < end and self.tokenizer._properties(run[stop]) & Property.EXTENDS:
                    stop += 1
            else:
                stop = self._end_of_mark(run, start, end)
            self._add_piece(start, stop, False)
            start = stop
        return 0

    cdef int32_t _end_of_mark(self, const atom_t* run, int32_t start, int32_t end) except -1 nogil:
        """Punctuation takes its repeats along. An emoji is one, however many code points it has."""
        cdef int32_t stop = start + 1
        cdef uint16_t following, own = self.tokenizer._properties(run[start])
        while stop < end:
            following = self.tokenizer._properties(run[stop])
            if not (
                following & Property.EXTENDS
                or own & following & Property.REGIONAL and stop == start + 1
                or own & following & Property.PICTOGRAPH and run[stop - 1] == JOINER
                or run[stop] == run[start] and not own & (Property.PICTOGRAPH | Property.REGIONAL)
            ):
                break
            stop += 1
        return stop

    cdef int _add_piece(self, int32_t start, int32_t end, bint is_word) except -1 nogil:
        cdef Piece piece
        piece.start, piece.end, piece.role, piece.is_word = start, end, 0, is_word
        self.pieces.push_back(piece)
        return 0

    cdef int _join_abbreviations(self, const atom_t* run, size_t first) except -1 nogil:
        """From the left, the longest at each place, with its stop."""
        cdef Piece* pieces = self.pieces.data()
        cdef size_t count, i = first, kept = first, size = self.pieces.size()
        cdef int32_t start
        while i < size:
            count, start = min(size - i, <size_t>MOST_ABBREVIATED), pieces[i].start
            while count > 1 and not (
                _is_stop(run, pieces[i + count - 1]) and (
                    count % 2 == 0 and _are_initials(run, pieces + i, count)
                    or count == 2 and self.tokenizer.has_ordinals and _is_ordinal(run, pieces[i])
                    or self.tokenizer.abbreviations.find(
                        run + start, pieces[i + count - 1].end - start
                    ) >= 0
                )
            ):
                count -= 1
            if count > 1:
                count += _suffix_pieces(run, pieces + i + count, size - i - count)
            pieces[kept] = pieces[i]
            pieces[kept].end = pieces[i + count - 1].end
            kept, i = kept + 1, i + count
        self.pieces.resize(kept)
        return 0


@cython.final
cdef class Tokenizer:
    def __cinit__(
        self,
        Normalizer normalizer not None,
        describe_character,
        abbreviations=(),
        bint has_ordinals=False,
    ):
        self.normalizer, self.text_rules = normalizer, normalizer.text_rules
        self.describe_character = describe_character
        self.abbreviations, self.has_ordinals = StringTable(abbreviations), has_ordinals
        self.properties, self.idle = np.zeros(0x110000, np.uint16), []

    def spans(self, text, Splitting splitting=Splitting.BY_RULE):
        cdef Scanner scanner = self._scan_all(text, splitting)
        cdef TextToken token
        sentences = []
        for token in scanner.tokens:
            if token.opens:
                sentences.append(spans := [])
            spans.append((token.start, token.end))
        _give_back(self, scanner)
        return sentences

    def tokens(self, text, Splitting splitting=Splitting.BY_RULE):
        text = plain_text(text)
        cdef Scanner scanner = self._scan_all(text, splitting)
        cdef TextToken token
        tokens = [PyUnicode_Substring(text, token.start, token.end) for token in scanner.tokens]
        _give_back(self, scanner)
        return tokens

    def sentences(self, text, Splitting splitting=Splitting.BY_RULE):
        text = plain_text(text)
        cdef Scanner scanner = self._scan_all(text, splitting)
        cdef TextToken token
        cdef list sentences = [], tokens = []
        for token in scanner.tokens:
            if token.opens:
                tokens = []
                sentences.append(tokens)
            tokens.append(PyUnicode_Substring(text, token.start, token.end))
        _give_back(self, scanner)
        return sentences

    def sentence_lines(self, text, Splitting splitting=Splitting.BY_RULE):
        cdef Scanner scanner = self._scan_all(text, splitting)
        cdef vector[atom_t] lines
        cdef TextToken token
        lines.reserve(scanner.text.size() + scanner.tokens.size())
        for token in scanner.tokens:
            if lines.size():
                lines.push_back(c"\n" if token.opens else c" ")
            extend(lines, scanner.text.data() + token.start, token.end - token.start)
        _give_back(self, scanner)
        return to_text(lines.data(), lines.size()).split("\n") if lines.size() else []

    def role(self, token):
        cdef vector[atom_t] atoms
        cdef atom_t atom
        cdef int role = SentenceRole.BLANK
        append_text(atoms, plain_text(token))
        for atom in atoms:
            if not is_space(atom):
                return self._role(atoms.data(), atoms.size())
            if is_line_break(atom):
                role |= SentenceRole.ENDS_LINE
        return role

    cdef Scanner _scan_all(self, object text, Splitting splitting):
        cdef Scanner scanner = self.idle.pop() if self.idle else Scanner(self)
        scanner.start(plain_text(text))
        cdef bint has_more = True
        while has_more:
            has_more = scanner.scan(splitting)
            if scanner.is_full():
                scanner.forget()
            PyErr_CheckSignals()
        return scanner

    cdef inline uint16_t _properties(self, atom_t character) except 0 nogil:
        if self.properties[character] == 0:
            with gil:
                self.properties[character] = self.describe_character(chr(character))
        return self.properties[character]

    cdef int _role(self, const atom_t* token, Py_ssize_t length) except -1 nogil:
        cdef Py_ssize_t i
        cdef int role = 0, seen = 0
        cdef bint has_digit = False
        for i in range(length):
            if is_alphabetic(token[i]):
                role = SentenceRole.HAS_LETTER
                break
            has_digit |= is_letter_or_digit(token[i])
            seen |= self._properties(token[i])
        if self.text_rules == 1:  # it knows nothing of capitals and brackets
            if seen & Property.TERMINAL and not (role or has_digit or seen & Property.WORDLIKE):
                role = SentenceRole.ENDS
            if not is_letter_or_digit(token[0]):
                role |= SentenceRole.CLINGS_IF_TOUCHING
            return role | SentenceRole.HAS_LETTER
        if role and not has_digit:
            role |= SentenceRole.UNABBREVIATED * (length > LONGEST_ABBREVIATION)
            if is_upper(token[i]):
                return role | SentenceRole.UPPER
            return role | SentenceRole.LOWER if is_lower(token[i]) else role
        if has_digit or length > MAX_LENGTH:
            return role
        if seen & Property.TERMINAL:
            if token[0] != c"." and token[0] != ELLIPSIS:
                role = SentenceRole.SURELY_ENDS
            elif length == 1 and token[0] == c".":
                role = SentenceRole.FULL_STOP
            return role | SentenceRole.ENDS | SentenceRole.CLINGS
        if seen & Property.PAUSES:
            return SentenceRole.CONTINUES
        if seen & (Property.CLOSES | Property.OPENS):
            return SentenceRole.CLINGS if seen & Property.CLOSES else 0
        if seen & Property.FINAL_QUOTE:
            return SentenceRole.CLINGS_IF_TOUCHING | SentenceRole.CLINGS_IF_FREE
        return SentenceRole.CLINGS_IF_TOUCHING


cdef int _give_back(Tokenizer tokenizer, Scanner scanner) except -1:
    scanner.release_text()
    tokenizer.idle.append(scanner)
    return 0
