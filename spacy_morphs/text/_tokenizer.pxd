# The one tokenizer, and the one sentence rule.
#
# Text is runs of characters between white space. The normalizer finds the words in a run, and what
# lies around them is numbers, addresses and marks. Each distinct run is split once. A `Tokenizer`
# may be shared by threads; a `Scanner`, which has the scratch space and the cache, may not.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t
from libcpp.vector cimport vector

from .._core.strings cimport StringTable, atom_t
from ._normalizer cimport Normalizer, Word


cpdef enum Splitting:
    BY_RULE = 0
    AT_SPACES = 1  # the text is tokenized
    AS_LINES = 2  # and each line is one sentence

cpdef enum Property:
    # Of a character.
    DESCRIBED = 1
    EXTENDS = 2  # the character before it
    INVISIBLE = 4
    PICTOGRAPH = 8
    REGIONAL = 16  # half a flag
    TERMINAL = 32
    CLOSES = 64  # a bracket
    OPENS = 128
    FINAL_QUOTE = 256
    PAUSES = 512  # a comma or the like
    UNSPACED = 1024  # of Thai or a script like it
    WORDLIKE = 2048  # to a regular expression, which only the first rules ask

cpdef enum SentenceRole:
    # Of a token.
    HAS_LETTER = 1
    UPPER = 2
    LOWER = 4
    ENDS = 8
    CONTINUES = 16  # the sentence, after what seemed its end
    CLINGS = 32  # to a sentence that has ended
    CLINGS_IF_TOUCHING = 64
    CLINGS_IF_FREE = 128  # of the next token
    TOUCHES_PREVIOUS = 256
    TOUCHES_NEXT = 512
    BLANK = 1024
    ENDS_LINE = 2048
    UNABBREVIATED = 4096  # too long a word to be an abbreviation
    FULL_STOP = 8192
    SURELY_ENDS = 16384  # though a small letter follows

cdef enum Opening:
    NOTHING = 0
    SENTENCE = 1
    LINE = 2


cdef struct Piece:
    # A token within its run.
    int32_t start
    int32_t end
    uint16_t role
    uint8_t is_word  # and not a number, an address or a mark


cdef struct TextToken:
    int64_t start
    int64_t end
    int32_t piece  # among the scanner's, or -1 if the token is a whole run that was not split
    int32_t opens


@cython.final
cdef class Tokenizer:
    cdef Normalizer normalizer
    cdef readonly int text_rules
    cdef StringTable abbreviations  # with their stops
    cdef bint has_ordinals  # that are a number and a stop
    cdef object describe_character
    cdef uint16_t[::1] properties  # by code point; 0 until first met
    cdef list idle

    cdef uint16_t _properties(self, atom_t character) except 0 nogil
    cdef int _role(self, const atom_t* token, Py_ssize_t length) except -1 nogil
    cdef Scanner _scan_all(self, object text, Splitting splitting)


@cython.final
cdef class Scanner:
    cdef Tokenizer tokenizer
    cdef Word word
    cdef StringTable runs
    cdef vector[int32_t] first_pieces  # by run, and one more
    cdef vector[Piece] pieces
    cdef vector[int64_t] bounds

    cdef vector[atom_t] text
    cdef int64_t at
    cdef int sentence  # the state of the sentence rule
    cdef int32_t opening  # of the next token
    cdef vector[TextToken] tokens

    cdef bint is_full(self) noexcept nogil
    cdef int forget(self) except -1 nogil
    cdef int release_text(self) except -1
    cdef int start(self, str text) except -1
    # Appends the next tokens. False if those were the last.
    cdef int scan(self, Splitting splitting) except -1 nogil
    # Appends to `pieces`, with no roles. False if the run is too long to look into.
    cdef int split(self, const atom_t* run, int32_t length) except -1 nogil

    cdef int _add_run(self, int64_t start, int64_t end) except -1 nogil
    cdef int _set_roles(self, const atom_t* run, size_t first) except -1 nogil
    cdef int _add_token(self, int64_t start, int64_t end, int32_t piece, int role) except -1 nogil
    cdef int _split_part(self, const atom_t* run, int32_t start, int32_t end) except -1 nogil
    cdef int _is_invisible(self, const atom_t* run, int32_t start, int32_t end) except -1 nogil
    cdef int _split_gap(self, const atom_t* run, int32_t start, int32_t end) except -1 nogil
    cdef int32_t _end_of_mark(self, const atom_t* run, int32_t start, int32_t end) except -1 nogil
    cdef int _add_piece(self, int32_t start, int32_t end, bint is_word) except -1 nogil
    cdef int _join_abbreviations(self, const atom_t* run, size_t first) except -1 nogil


# The sentence rule. `sentence` starts as 0, and gathers the roles of the present sentence's tokens.
cdef bint starts_sentence(int* sentence, int role) noexcept nogil

# Finds the next block of runs, and returns where the search stopped.
cdef Py_ssize_t find_runs(
    Normalizer normalizer,
    const vector[atom_t]& text,
    Py_ssize_t at,
    vector[int64_t]& starts,
    vector[int64_t]& stops,
) except -1 nogil

cdef enum:
    RUNS_AT_ONCE = 2048
