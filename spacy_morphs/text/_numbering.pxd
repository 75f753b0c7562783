# Turns tokens into word numbers, so that a sentence becomes a string of atoms.
#
# A word is a token as the normalizer folds it. Word 0 is the empty string: it ends each sentence,
# and stands for any token that no phrase may hold. Blank tokens are left out. A token's code is
# what the caches hold: when learning, the index of its spelling, and else its number less
# LINE_BREAK.
#
# To learn, a numberer adds new words to `words`. To apply a model, it only reads them, gives other
# words the number `words.size()`, notes where each came from, and keeps its caches bounded.
# A numberer belongs to one thread.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libcpp.vector cimport vector

from ._normalizer cimport Normalizer, Word
from ._tokenizer cimport Scanner, Splitting
from .._core.strings cimport StringTable, atom_t


cdef enum:
    BREAK = 0
    SLOT = 0  # in a pattern, which never holds the end of a sentence
    MAX_WORDS = 8  # of a pattern
    BLANK = -1
    LINE_BREAK = -2

cpdef enum Role:
    # What a word may be in a construction.
    FIXED = 1
    FILLER = 2
    PAUSE = 4  # punctuation or the end of a sentence


cdef struct Recent:
    # A short Python string, by its first and last bytes, which together are all of it.
    # With the token index in its place, `find` takes 1.3 times as long on running text, and over
    # three times as long on words that are all new, as each must then be stored.
    uint64_t head
    uint64_t tail
    int32_t form  # its size and the width of its characters; 0 in an empty entry
    int32_t code


cdef struct Origin:
    # Token indices in a sentence, or character offsets in a text.
    int64_t start
    int64_t end


# Refuses what cannot be the tokens of a sentence.
cdef object as_tokens(object tokens)


@cython.final
cdef class Numberer:
    cdef Normalizer normalizer
    cdef Scanner scanner
    cdef Word word
    cdef readonly StringTable words
    cdef bint learns
    cdef vector[uint8_t] is_punctuation  # by word, when learning

    cdef StringTable spellings
    cdef vector[int32_t] numbers  # by spelling
    cdef vector[int64_t] uses
    cdef vector[Recent] recent  # in front of `spellings`: one cache miss instead of three
    cdef vector[int32_t] piece_codes  # in step with the scanner's pieces
    cdef StringTable keys  # 64-bit keys that the caller has for its strings, as two atoms
    cdef vector[int32_t] key_numbers
    cdef vector[int32_t] key_roles

    cdef vector[atom_t] scratch
    cdef vector[atom_t] text  # starts with BREAK, and ends with it after each `add_` method
    cdef vector[Origin] origins  # in step with `text`, unless learning
    cdef readonly int64_t too_long

    # Empties `text`, and the caches if they are full.
    cdef int restart(self) except -1
    cpdef int add_tokens(self, object tokens) except -1
    cpdef int add_text(self, str text, Splitting splitting) except -1
    # Each row has a token's key first. Its second value is 1 where a sentence starts. If that is
    # nowhere but in the first row, the sentence rule serves. Then come its offset and length.
    cdef int add_keys(self, const uint64_t[:, ::1] rows, object strings) except -1

    cdef int _forget(self) except -1
    cdef int32_t _spell_string(self, str token) except -1
    cdef int32_t _spell(self, const atom_t* token, Py_ssize_t length) except -1 nogil
    cdef int32_t _number(self, const atom_t* token, Py_ssize_t length) except -3 nogil
    cdef int _add_scanned(self) except -1 nogil
    cdef int _use(self, int32_t code, int64_t start, int64_t end) except -1 nogil
    cdef int _push(self, int32_t number, int64_t start, int64_t end) except -1 nogil
