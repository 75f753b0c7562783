cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_GET_ITEM

from ..errors import InputError

from ..segmentation._decoder cimport EdgeModel
from ..text._normalizer cimport Normalizer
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
cdef class Workspace:
    cdef int add_base(self, const atom_t* atoms, Py_ssize_t length) except -1 nogil:
        extend(self.bases, atoms, length)
        self.base_ends.push_back(self.bases.size())
        return 0


cdef class FormModel:
    cdef int find_stem(self, Workspace work) except -1 nogil:
        return self.read(work)

    cdef int read(self, Workspace work) except -1 nogil:
        with gil:
            raise NotImplementedError


@cython.final
cdef class WordAnalyzer:
    cdef Normalizer normalizer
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
        Normalizer normalizer not None,
        EdgeModel edges not None,
        FormModel model not None,
        dict spellings not None,
        dict fixed not None,
    ):
        self.normalizer, self.edges, self.model, self.fixed = normalizer, edges, model, fixed
        self.misspelled, self.spellings = StringTable(spellings), list(spellings.values())
        self.idle, self.stems, self.records = [], {}, {}

    def stem(self, word):
        return self._cached(word, False)

    def read(self, word, ends=None):
        if ends is None:
            return self._cached(word, True)
        return self._answer(plain_text(word), True, ends)

    def spell(self, text):
        cdef DecoderWorker worker = DecoderWorker(self.normalizer, self.edges)
        key = self.normalizer.fold(text)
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
        cdef Workspace work = self.idle.pop() if self.idle else self._new_work()
        cdef DecoderWorker worker = work.worker
        worker.text.clear()
        append_text(worker.text, <str?>word)
        if worker.normalize(worker.text.data(), worker.text.size()):
            answer = self._read_token(word, work, in_full, ends)
            self.idle.append(work)
            return answer
        return ((len(word),) if word else (), (word,) if word else (), word) if in_full else word

    cdef Workspace _new_work(self):
        cdef Workspace work = Workspace()
        work.worker = DecoderWorker(self.normalizer, self.edges)
        work.word = work.worker.word
        return work

    cdef object _read_token(self, word, Workspace work, bint in_full, ends):
        cdef Word token = work.word
        cdef Py_ssize_t i, start, size
        fixed = self.fixed.get(to_text(token.atoms.data(), token.length)) if self.fixed else None
        work.ends.clear()
        work.bases.clear()
        work.base_ends.clear()
        if ends is not None:
            _impose(work, ends)
        elif fixed is not None and fixed[0]:
            _impose(work, [token.origins[min(end, token.length)] for end in fixed[0]])
        work.stem_is_given = fixed is not None
        if fixed is not None:
            work.stem.clear()
            append_text(work.stem, self.normalizer.fold(fixed[2]))
        if in_full:
            self.model.read(work)
        elif token.learnable and fixed is None:
            self.model.find_stem(work)
        if fixed is not None:
            stem = fixed[2]
        elif not token.learnable:
            stem = word
        else:
            stem = self._spell(work.stem.data(), work.stem.size(), word, work.worker)
        if not in_full:
            return stem
        size = work.ends.size()
        ends = tuple([token.origins[work.ends[i]] for i in range(size)])
        if fixed is not None and <list>work.ends == list(fixed[0]):
            return ends, fixed[1], stem
        if not token.learnable:
            return ends, tuple([word[a:b] for a, b in zip((0, *ends), ends)]), stem
        bases, start = [], 0
        for i in range(size):
            bases.append(
                self._spell(
                    work.bases.data() + start, work.base_ends[i] - start, word, work.worker
                )
            )
            start = work.base_ends[i]
        return ends, tuple(bases), stem

    cdef object _spell(self, const atom_t* atoms, Py_ssize_t length, word, DecoderWorker worker):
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


cdef int _impose(Workspace work, ends) except -1:
    """Take cuts that are offsets into the token. Those inside a folded character are dropped."""
    cdef Word word = work.word
    cdef Py_ssize_t at = 0, end
    for end in ends:
        while at < word.length and word.origins[at] < end:
            at += 1
        if work.start(work.ends.size()) < at < word.length and word.origins[at] == end:
            work.ends.push_back(at)
    work.ends.push_back(word.length)
    return 0
