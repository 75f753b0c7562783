# Turns a token as written into what a model sees: folded atoms, and where cuts may or must fall.
#
# Python describes each character once (see characters.py) and folds the rare tokens that cannot
# be folded one character at a time. A normalizer may be shared by threads; a `Word` may not.

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libcpp.vector cimport vector

from .._core.strings cimport StringTable, atom_t
from .._core.trie cimport TrieMatches, Trie


cdef enum:
    MAX_LENGTH = 500  # characters of a token that is cut

cpdef enum Kind:
    LETTER = 1
    FOREIGN = 2  # a letter of a script that the model never saw
    DIGIT = 3
    APOSTROPHE = 4
    ALONE = 5  # always a morph of its own
    SPACE = 6
    SYMBOL = 7

cpdef enum Trait:
    # A description is the folded code point, plus its kind times KIND_UNIT, plus these.
    KIND_UNIT = 1 << 21
    MARK = 1 << 24  # joins the character before it
    ORDERED = 1 << 25  # a mark that normalisation may swap or compose with its like
    COMPLEX = 1 << 26  # folds or clusters in a way that depends on its neighbours
    IGNORED = 1 << 27  # is in no key
    VOWEL_SIGN = 1 << 28  # a mark that can start a morph
    LATIN = 1 << 29
    LINKER = 1 << 29  # in a mark: it joins the next letter too, as a virama does
    LIKE_LATIN = 1 << 30  # Greek or Cyrillic


@cython.final
cdef class Word:
    cdef int32_t length
    cdef vector[atom_t] atoms
    cdef vector[uint8_t] kinds  # a mark has the kind of its base; not set in a plain word
    # These two have length + 1 entries. The first and last cuts are forced. An origin is an
    # index into the token, or -1 inside what one character folded to.
    cdef vector[uint8_t] constraints
    cdef vector[int32_t] origins
    cdef bint plain  # only known letters, each folded to one atom, and every cut inside is free
    cdef bint learnable  # not a number, an address or the like
    cdef int32_t host_start, host_end  # of the word without its clitics

    cdef TrieMatches matches
    cdef StringTable pairs  # of neighbouring atoms, with the no-split rule's verdict on each
    cdef vector[uint8_t] pair_verdicts

    cdef int _reserve(self, Py_ssize_t length) except -1 nogil


@cython.final
cdef class Normalizer:
    cdef readonly object characters
    cdef readonly int text_rules
    cdef uint32_t[::1] descriptions  # by code point; 0 until first met
    cdef bint has_no_split
    cdef bint has_rules
    cdef Trie units
    cdef bint has_units
    cdef StringTable fixed
    cdef vector[vector[int32_t]] fixed_cuts
    cdef StringTable variants  # words without their marks
    cdef vector[atom_t] usual_forms  # in step with their atoms
    cdef int32_t first_capital_variant
    cdef StringTable clitics  # each with its joint, and a joint alone if any suffix can follow it
    cdef StringTable wholes  # words with a joint that is not a clitic's
    cdef bint has_variants
    cdef list idle  # words to fold into

    cpdef str fold(self, text)
    # The token is not empty. False if it is too long, and then the word is not set.
    cdef int normalize(self, const atom_t* token, Py_ssize_t length, Word word) except -1 nogil

    cdef uint32_t _describe(self, atom_t character) except 0 nogil
    cdef int _fold(self, const atom_t* token, int32_t length, Word word) except -1 nogil
    cdef int _fold_in_python(self, const atom_t* token, int32_t length, Word word) except -1
    cdef int _mark_joints(self, const atom_t* token, Word word) except -1 nogil
    cdef void _restore_marks(self, const atom_t* token, Word word) noexcept nogil
    cdef void _find_host(self, const atom_t* token, Word word) noexcept nogil
    cdef bint _may_be_suffix(
        self, const atom_t* token, Word word, int32_t start, int32_t joint
    ) noexcept nogil
    cdef int _protect_addresses(self, Word word) except -1
    cdef int _protect_units(self, Word word) except -1 nogil
    cdef int _apply_no_split(self, Word word) except -1 nogil
    cdef bint _fix(
        self, const atom_t* key, int32_t key_length, Word word, int32_t start, int32_t end
    ) noexcept nogil
    cdef void _fix_parts(self, Word word) noexcept nogil


cdef inline bint is_letter(uint8_t kind) noexcept nogil:
    return kind == Kind.LETTER or kind == Kind.FOREIGN


cdef inline bint is_alphanumeric(uint8_t kind) noexcept nogil:
    return is_letter(kind) or kind == Kind.DIGIT
