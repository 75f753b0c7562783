cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_GET_ITEM
from cpython.unicode cimport PyUnicode_Substring
from libc.math cimport INFINITY, log

from ..errors import InputError

from .._core.lattice cimport FORBIDDEN, FORCED, Path
from ..text._normalizer cimport MAX_LENGTH
from .._core.strings cimport append_text, hash_atoms, plain_text, prefetch, to_array


cdef enum:
    CACHED_TOKENS = 1 << 18
    CACHED_ATOMS = 1 << 22
    BLOCK = 2048  # tokens between two looks at Ctrl-C
    AHEAD = 8  # tokens by which memory is asked for early
    SPARSE = 16  # while nearly all tokens are new, only one in this many is cached
    KEPT_SCRATCH = 1 << 22

CATEGORIES = ("prefix", "stem", "suffix")


cdef class EdgeModel:
    cdef int fill(self, Word word, Lattice lattice) except -1 nogil:
        with gil:
            raise NotImplementedError

    cdef int solve(self, Word word, Lattice lattice) except -1 nogil:
        self.fill(word, lattice)
        lattice.best()
        return 0


cdef void find_cut_probabilities(Lattice lattice, double* cuts) noexcept nogil:
    cdef Py_ssize_t i
    lattice.weigh(1)
    if 0 < lattice.sum() < INFINITY:
        lattice.flow(cuts)
        return
    for i in range(lattice.length + 1):
        cuts[i] = i == 0
    for i in range(lattice.path_size):
        cuts[lattice.path_ends[i]] = 1


@cython.final
cdef class DecoderWorker:
    def __cinit__(self, Normalizer normalizer not None, EdgeModel model not None):
        self.normalizer, self.model = normalizer, model
        self.word, self.lattice, self.seen = Word(), Lattice(), StringTable()
        self.seen_offsets.push_back(0)

    cdef int clear_job(self) except -1 nogil:
        self.text.clear()
        self.starts.clear()
        self.stops.clear()
        return 0

    cdef int clear_answer(self) except -1 nogil:
        self.ends.clear()
        self.offsets.assign(1, 0)
        return 0

    cdef int run(self) except -1 nogil:
        cdef Py_ssize_t i, length, first, hits = 0, n = self.starts.size()
        cdef const atom_t* token
        cdef int32_t index
        cdef uint32_t at
        self.hashes.resize(n + AHEAD)
        for i in range(n):
            token = self.text.data() + self.starts[i]
            self.hashes[i] = hash_atoms(token, self.stops[i] - self.starts[i])
        for i in range(n):
            prefetch(self.seen.home(self.hashes[i + AHEAD]))
            token, length = self.text.data() + self.starts[i], self.stops[i] - self.starts[i]
            if length > MAX_LENGTH:
                self.ends.push_back(length)
            elif length:
                index = self.seen.find_hashed(token, length, self.hashes[i])
                if index >= 0:
                    hits += 1
                    for at in range(self.seen_offsets[index], self.seen_offsets[index + 1]):
                        self.ends.push_back(self.seen_ends[at])
                else:
                    first = self.ends.size()
                    self._segment(token, length)
                    # In a list of distinct words, filling the cache only pushes the model out.
                    if not self.all_new or i % SPARSE == 0:
                        self._remember(token, length, self.hashes[i], first)
            self.offsets.push_back(self.ends.size())
        self.all_new = n == BLOCK and hits * SPARSE * SPARSE < n
        return 0

    cdef int normalize(self, const atom_t* token, Py_ssize_t length) except -1 nogil:
        """False for a token that the model does not look into."""
        cdef Py_ssize_t i
        if length == 0 or not self.normalizer.normalize(token, length, self.word):
            return False
        if not self.word.plain:
            for i in range(self.word.length):
                if self.word.origins[i] < 0:
                    self.word.constraints[i] = FORBIDDEN
        return True

    cdef tuple categorize(self, token, tuple ends, EdgeModel tagger, bint is_tagged):
        cdef Py_ssize_t i
        cdef list found = ["stem"] * len(ends)
        if tagger is not None:
            if not is_tagged:
                _forbid_other_cuts(self.word, ends)
                tagger.solve(self.word, self.lattice)
            found = [CATEGORIES[self.lattice.path_states[i]] for i in range(self.lattice.path_size)]
        if not token.isalpha():
            if tagger is not None:
                _tag_clitics(self.word, ends, found)
            _tag_letterless(cut(token, ends), found)
        return tuple(found)

    cdef int _segment(self, const atom_t* token, int32_t length) except -1 nogil:
        cdef Py_ssize_t i
        if not self.normalize(token, length):
            self.ends.push_back(length)
            return 0
        self.model.solve(self.word, self.lattice)
        for i in range(self.lattice.path_size):
            self.ends.push_back(self.word.origins[self.lattice.path_ends[i]])
        return 0

    cdef int _remember(
        self, const atom_t* token, int32_t length, uint64_t hashed, size_t first
    ) except -1 nogil:
        """The token's morphs are those of the answer from `first` on."""
        cdef size_t i
        if self.seen.size() >= CACHED_TOKENS or self.seen.atoms.size() >= CACHED_ATOMS:
            self.seen.clear()
            self.seen.reserve(CACHED_TOKENS)
            self.seen_ends.clear()
            self.seen_offsets.resize(1)
        for i in range(first, self.ends.size()):
            self.seen_ends.push_back(self.ends[i])
        self.seen_offsets.push_back(self.seen_ends.size())
        self.seen.append(token, length, hashed)
        return 0


cdef inline int _queue(DecoderWorker worker, word) except -1:
    if not isinstance(word, str):
        raise InputError(f"words must be strings, not {type(word).__name__}")
    worker.starts.push_back(worker.text.size())
    append_text(worker.text, <str>word)
    worker.stops.push_back(worker.text.size())
    return 0


cdef int _fill(DecoderWorker worker, word) except -1:
    worker.clear_job()
    _queue(worker, word)
    if not worker.normalize(worker.text.data(), worker.text.size()):
        return False
    worker.model.fill(worker.word, worker.lattice)
    return True


cdef double _total_cost(Lattice lattice) noexcept nogil:
    cdef double scale = lattice.weigh(1)
    return scale - log(lattice.sum())


cdef list _slice(word, const int32_t* ends, Py_ssize_t count):
    cdef Py_ssize_t i
    return [PyUnicode_Substring(word, ends[i - 1] if i else 0, ends[i]) for i in range(count)]


cdef list _path_morphs(word, Word normalized, vector[int32_t]& ends):
    cdef size_t i
    for i in range(ends.size()):
        ends[i] = normalized.origins[ends[i]]
    return _slice(word, ends.data(), ends.size())


cdef int _forbid_other_cuts(Word word, tuple ends) except -1:
    cdef Py_ssize_t i, end, at = 1
    for i in range(1, word.length):
        word.constraints[i] = FORBIDDEN
    for end in ends:
        while at < word.length and word.origins[at] < end:
            at += 1
        word.constraints[at] = FORCED
    word.plain = False
    return 0


@cython.boundscheck(True)
cdef int _tag_clitics(Word word, tuple ends, list categories) except -1:
    cdef Py_ssize_t start = word.origins[word.host_start], stop = word.origins[word.host_end]
    if word.host_end - word.host_start < word.length:
        for i, end in enumerate(ends):
            if end <= start:
                categories[i] = "prefix"
            elif i and ends[i - 1] >= stop:
                categories[i] = "suffix"
        inside = [i for i, end in enumerate(ends) if start < end <= stop]
        if inside and "stem" not in categories:
            categories[inside[-1 if categories[inside[0]] == "prefix" else 0]] = "stem"
    return 0


@cython.boundscheck(True)
cdef int _tag_letterless(list morphs, list categories) except -1:
    for i, morph in enumerate(morphs):
        if not any(map(str.isalpha, morph)):
            categories[i] = "stem" if any(map(str.isnumeric, morph)) else "other"
    # In `up,` the tagger may have taken the comma for the stem.
    if "stem" not in categories:
        affixes = [(-len(morphs[i]), i) for i, each in enumerate(categories) if each != "other"]
        if affixes:
            categories[min(affixes)[1]] = "stem"
    return 0


cpdef list cut(word, ends):
    cdef Py_ssize_t end, start = 0
    cdef list morphs = []
    for end in ends:
        morphs.append(PyUnicode_Substring(plain_text(word), start, end))
        start = end
    return morphs


def slice_words(
    list words not None,
    const int64_t[::1] offsets not None,
    const int32_t[::1] ends not None,
):
    cdef Py_ssize_t i
    if offsets.shape[0] != len(words) + 1:
        raise ValueError("there must be one more offset than words")
    for i in range(offsets.shape[0] - 1):
        if not 0 <= offsets[i] <= offsets[i + 1] <= ends.shape[0]:
            raise ValueError("the offsets are out of range")
        yield _slice(plain_text(words[i]), &ends[offsets[i]], offsets[i + 1] - offsets[i])


@cython.final
cdef class Decoder:
    def __cinit__(self, Normalizer normalizer not None, EdgeModel model not None):
        self.normalizer, self.model, self.idle = normalizer, model, []

    cdef DecoderWorker borrow(self):
        cdef DecoderWorker worker = (
            self.idle.pop() if self.idle else DecoderWorker(self.normalizer, self.model)
        )
        worker.clear_job()
        worker.clear_answer()
        return worker

    cdef int give_back(self, DecoderWorker worker) except -1:
        if max(worker.text.capacity(), worker.ends.capacity()) > KEPT_SCRATCH:
            worker.clear_job()
            worker.clear_answer()
            worker.text.shrink_to_fit()
            worker.ends.shrink_to_fit()
            worker.offsets.shrink_to_fit()
        self.idle.append(worker)
        return 0

    def segment(self, word):
        cdef DecoderWorker worker = self.borrow()
        _queue(worker, word)
        worker.run()
        morphs = _slice(word, worker.ends.data(), worker.ends.size())
        self.give_back(worker)
        return morphs

    def segment_batch(self, list words not None):
        cdef DecoderWorker worker = self.borrow()
        cdef Py_ssize_t i
        worker.offsets.reserve(len(words) + 1)
        worker.ends.reserve(3 * len(words))
        for i, word in enumerate(words):
            if i + AHEAD < len(words):
                prefetch(PyList_GET_ITEM(words, i + AHEAD))
            _queue(worker, word)
            if worker.starts.size() == BLOCK:
                with nogil:
                    worker.run()
                worker.clear_job()
                PyErr_CheckSignals()
        with nogil:
            worker.run()
        offsets = to_array(worker.offsets.data(), worker.offsets.size(), "int64")
        ends = to_array(worker.ends.data(), worker.ends.size(), "int32")
        self.give_back(worker)
        return offsets, ends

    def tag(self, word, EdgeModel tagger not None):
        cdef DecoderWorker worker = self.borrow()
        cdef Lattice lattice = worker.lattice
        _queue(worker, word)
        if worker.normalize(worker.text.data(), worker.text.size()):
            self.model.solve(worker.word, lattice)
            ends = worker.origins_of(lattice.path_ends.data(), lattice.path_size)
        else:
            ends, tagger = (len(word),) if word else (), None
        categories = worker.categorize(word, ends, tagger, tagger is self.model)
        self.give_back(worker)
        return cut(word, ends), categories

    def nbest(self, word, Py_ssize_t n, type result not None):
        cdef DecoderWorker worker = self.borrow()
        cdef Lattice lattice = worker.lattice
        cdef vector[Path] paths
        cdef double offset = self.model.fixed_cost
        cdef size_t i
        if _fill(worker, word):
            lattice.nbest(n, paths)
            if self.model.gives_scores:
                offset = -_total_cost(lattice)
        results = [
            tuple.__new__(
                result, (_path_morphs(word, worker.word, paths[i].ends), paths[i].cost + offset)
            )
            for i in range(paths.size())
        ]
        self.give_back(worker)
        return results

    def total_cost(self, word):
        cdef DecoderWorker worker = self.borrow()
        cost = self.model.fixed_cost + _total_cost(worker.lattice) if _fill(worker, word) else None
        self.give_back(worker)
        return cost

    def sample(self, word, double sharpness, uint64_t seed):
        cdef DecoderWorker worker = self.borrow()
        cdef Lattice lattice = worker.lattice
        cdef vector[int32_t] ends
        morphs = None
        if _fill(worker, word):
            # One seed must not draw the same numbers for every word.
            seed ^= hash_atoms(worker.word.atoms.data(), worker.word.length)
            lattice.weigh(sharpness)
            if 0 < lattice.sum() < INFINITY:  # otherwise the best path is still there
                lattice.sample(&seed)
            ends.assign(lattice.path_ends.begin(), lattice.path_ends.begin() + lattice.path_size)
            morphs = _path_morphs(word, worker.word, ends)
        self.give_back(worker)
        return morphs

    def cut_probabilities(self, word):
        cdef DecoderWorker worker = self.borrow()
        cdef double[MAX_LENGTH + 1] probabilities
        cdef Py_ssize_t i
        filled = _fill(worker, word)
        result = [0.0] * (len(word) - 1)
        if filled:
            find_cut_probabilities(worker.lattice, probabilities)
            for i in range(1, worker.word.length):
                if worker.word.origins[i] > 0:
                    result[worker.word.origins[i] - 1] = min(probabilities[i], 1)
        self.give_back(worker)
        return result
