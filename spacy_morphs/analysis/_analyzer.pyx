cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_GET_ITEM

from ..errors import InputError

from ..segmentation._decoder cimport EdgeModel
from ..text._normalizer cimport Shaper
from .._core.strings cimport (
    StringTable,
    append_text,
    extend,
    plain_text,
    prefetch,
    same_atoms,
    to_text,
)


cdef enum:
    CACHED_TOKENS = 1 << 18
    LONGEST_CACHED = 64
    SHORTEST_RESPELLED = 4  # as the last part of a longer word
    AHEAD = 8


@cython.final
cdef class Reading:
    cdef int add_base(self, const atom_t* atoms, Py_ssize_t length) except -1 nogil:
        extend(self.bases, atoms, length)
        self.base_ends.push_back(self.bases.size())
        return 0


cdef class FormModel:
    cdef int find_stem(self, Reading reading) except -1 nogil:
        return self.read(reading)

    cdef int read(self, Reading reading) except -1 nogil:
        with gil:
            raise NotImplementedError


@cython.final
cdef class Reader:
    cdef Shaper shaper
    cdef EdgeModel edges
    cdef FormModel model
    cdef StringTable misspelled
    cdef list spellings
    cdef dict fixed
    cdef list idle
    cdef dict stems
    cdef dict records

    def __cinit__(
        self,
        Shaper shaper not None,
        EdgeModel edges not None,
        FormModel model not None,
        dict spellings not None,
        dict fixed not None,
    ):
        self.shaper, self.edges, self.model, self.fixed = shaper, edges, model, fixed
        self.misspelled, self.spellings = StringTable(spellings), list(spellings.values())
        self.idle, self.stems, self.records = [], {}, {}

    def stem(self, word):
        return self._cached(word, False)

    def read(self, word, ends=None):
        if ends is None:
            return self._cached(word, True)
        return self._answer(plain_text(word), True, ends)

    def spell(self, text):
        cdef Worker worker = Worker(self.shaper, self.edges)
        key = self.shaper.fold(text)
        append_text(worker.text, key)
        return self._spell(worker.text.data(), worker.text.size(), key, worker)

    def map(self, list words not None, bint in_full):
        cdef Py_ssize_t i
        cdef list answers = []
        for i, word in enumerate(words):
            if i + AHEAD < len(words):
                prefetch(PyList_GET_ITEM(words, i + AHEAD))
            answers.append(self._cached(word, in_full))
            if i % 2048 == 0:
                PyErr_CheckSignals()
        return answers

    cdef inline object _cached(self, word, bint in_full):
        cdef dict cache = self.records if in_full else self.stems
        if not isinstance(word, str):
            raise InputError(f"words must be strings, not {type(word).__name__}")
        word = plain_text(word)
        answer = cache.get(word)
        if answer is None:
            answer = self._answer(word, in_full, None)
            if len(cache) >= CACHED_TOKENS:
                cache.clear()
            if len(<str>word) <= LONGEST_CACHED:
                cache[word] = answer
        return answer

    cdef object _answer(self, word, bint in_full, ends):
        cdef Reading reading = self.idle.pop() if self.idle else self._new_reading()
        cdef Worker worker = reading.worker
        worker.text.clear()
        append_text(worker.text, <str?>word)
        if worker.shape(worker.text.data(), worker.text.size()):
            answer = self._read_shaped(word, reading, in_full, ends)
            self.idle.append(reading)
            return answer
        return ((len(word),) if word else (), (word,) if word else (), word) if in_full else word

    cdef Reading _new_reading(self):
        cdef Reading reading = Reading()
        reading.worker = Worker(self.shaper, self.edges)
        reading.word = reading.worker.word
        return reading

    cdef object _read_shaped(self, word, Reading reading, bint in_full, ends):
        cdef Word shaped = reading.word
        cdef Py_ssize_t i, start, size
        fixed = self.fixed.get(to_text(shaped.atoms.data(), shaped.length)) if self.fixed else None
        reading.ends.clear()
        reading.bases.clear()
        reading.base_ends.clear()
        if ends is not None:
            _impose(reading, ends)
        elif fixed is not None and fixed[0]:
            _impose(reading, [shaped.origins[min(end, shaped.length)] for end in fixed[0]])
        reading.stem_is_given = fixed is not None
        if fixed is not None:
            reading.stem.clear()
            append_text(reading.stem, self.shaper.fold(fixed[2]))
        if in_full:
            self.model.read(reading)
        elif shaped.learnable and fixed is None:
            self.model.find_stem(reading)
        if fixed is not None:
            stem = fixed[2]
        elif not shaped.learnable:
            stem = word
        else:
            stem = self._spell(reading.stem.data(), reading.stem.size(), word, reading.worker)
        if not in_full:
            return stem
        size = reading.ends.size()
        ends = tuple([shaped.origins[reading.ends[i]] for i in range(size)])
        if fixed is not None and <list>reading.ends == list(fixed[0]):
            return ends, fixed[1], stem
        if not shaped.learnable:
            return ends, tuple([word[a:b] for a, b in zip((0, *ends), ends)]), stem
        bases, start = [], 0
        for i in range(size):
            bases.append(
                self._spell(
                    reading.bases.data() + start, reading.base_ends[i] - start, word, reading.worker
                )
            )
            start = reading.base_ends[i]
        return ends, tuple(bases), stem

    cdef object _spell(self, const atom_t* atoms, Py_ssize_t length, word, Worker worker):
        """The same folded text always gets the same spelling, so that it can serve as a key."""
        cdef Py_ssize_t start, index
        if self.misspelled.size():
            for start in range(max(length - SHORTEST_RESPELLED, 0) + 1):
                index = self.misspelled.find(atoms + start, length - start)
                if index >= 0:
                    return to_text(atoms, start) + self.spellings[index]
        if <size_t>length == worker.text.size() and same_atoms(atoms, worker.text.data(), length):
            return word
        return to_text(atoms, length)


cdef int _impose(Reading reading, ends) except -1:
    """Take cuts that are offsets into the token. Those inside a folded character are dropped."""
    cdef Word word = reading.word
    cdef Py_ssize_t at = 0, end
    for end in ends:
        while at < word.length and word.origins[at] < end:
            at += 1
        if reading.start(reading.ends.size()) < at < word.length and word.origins[at] == end:
            reading.ends.push_back(at)
    reading.ends.push_back(word.length)
    return 0
