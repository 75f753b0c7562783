# Finding constructions in numbered text.
#
# The patterns of a layer lie in a trie, with SLOT as one more atom. From each start, a walk follows
# the text, and at each step also tries the slot. A match weighs the nats that it saves against its
# words alone, and counts only if that is positive. The best cover is the best path through the
# lattice. In a cascade, the next layer sees each match of the first as one word.
#
# A layer is read-only. A finder lends each call a worker of its own, so threads can share it.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libcpp.algorithm cimport sort
from libcpp.vector cimport vector

from ..._core.buckets cimport BucketTable, allocate, claim, find, home, pair, value_of
from ..._core.lattice cimport Lattice
from ...text._numbering cimport BREAK, MAX_WORDS, SLOT, Numberer, Role, as_tokens
from ...text._tokenizer cimport Splitting, Tokenizer
from ...text._normalizer cimport Normalizer
from ..._core.strings cimport StringTable, atom_t, plain_text, prefetch, to_array
from ..._core.trie cimport Cell, Trie

import numpy as np


cdef enum:
    ROOT = 1
    BLOCK = 1 << 14  # words between two looks at Ctrl-C
    # The lattice takes memory by the square of its length. A longer chain of overlapping matches
    # is covered a window at a time, and the first half of each window's path is kept.
    WINDOW = 256
    STRETCH = 256
    # From each start, one walk has no slot, and one has it at each offset.
    MOST_WALKS = STRETCH * (MAX_WORDS + 1) + 1
    MOST_HITS = MOST_WALKS * MAX_WORDS
    COLUMNS = 5

cdef double TIE = 1e-10  # of two equal covers, the one that starts sooner wins
cdef object _new_tuple = tuple.__new__


cdef struct MatchRow:
    int64_t start
    int64_t end
    int64_t slot_start  # both -1 without a slot
    int64_t slot_end
    int64_t construction

MATCH = np.dtype([(name, "i8") for name in "start end slot_start slot_end construction".split()])


cdef struct Hit:
    # From a start in the stretch: a pattern that fits with any filler, or the cell of a walk.
    int32_t start
    int32_t index


cdef struct PatternEntry:
    double weight
    int16_t length
    int16_t slot  # its offset, or -1


cdef bint _comes_first(const MatchRow& a, const MatchRow& b) noexcept nogil:
    if a.start != b.start:
        return a.start < b.start
    return a.end > b.end if a.end != b.end else a.construction < b.construction


@cython.final
cdef class FinderWorker:
    cdef Numberer numberer
    cdef Lattice lattice
    cdef vector[Hit] walks, hits
    cdef vector[MatchRow] chain, found, upper
    cdef vector[double] weights  # of `chain`
    cdef double saved
    cdef vector[atom_t] collapsed
    cdef vector[int64_t] starts  # in the text, of each word of `collapsed`

    def __cinit__(self):
        self.lattice = Lattice()
        self.walks.resize(2 * MOST_WALKS + MOST_HITS)
        self.hits.resize(MOST_HITS)

    cdef int settle(self, vector[MatchRow]& out, bint whole) except -1 nogil:
        """Move the best cover of the chain to `out`: all of it, or that of half a window."""
        cdef int64_t first = self.chain[0].start, last = 0, kept, end, start = 0
        cdef size_t i, at = 0, n = self.chain.size()
        cdef double* row
        if n == 1:
            out.push_back(self.chain[0])
            self.saved += self.weights[0]
            self.chain.clear()
            self.weights.clear()
            return 0
        for i in range(n):
            last = max(last, self.chain[i].end - first)
        self.lattice.reset(last, NULL, MAX_WORDS, 1, NULL)
        for end in range(1, last + 1):
            row = self.lattice.row(0, end)
            for start in range(self.lattice.first[end], end - 1):
                row[start] = INFINITY
            row[end - 1] = (last - end) * TIE
        for i in range(n):
            row = self.lattice.row(0, self.chain[i].end - first) + self.chain[i].start - first
            row[0] = min(row[0], -self.weights[i])
        self.lattice.best()
        start, kept = 0, last if whole else WINDOW // 2
        for i in range(<size_t>self.lattice.path_size):
            if start >= kept:
                break
            end = self.lattice.path_ends[i]
            if end - start > 1:
                while not (
                    self.chain[at].start == first + start
                    and self.chain[at].end == first + end
                    and self.weights[at] == -self.lattice.row(0, end)[start]
                ):
                    at += 1
                out.push_back(self.chain[at])
                self.saved += self.weights[at]
            start = end
        while at < n and self.chain[at].start < first + start:
            at += 1
        self.chain.erase(self.chain.begin(), self.chain.begin() + at)
        self.weights.erase(self.weights.begin(), self.weights.begin() + at)
        return 0


@cython.final
cdef class Layer:
    cdef Trie trie
    cdef int32_t slot_code
    cdef vector[PatternEntry] patterns
    # The weight of each pattern with a word, or with the number of words plus a class.
    cdef BucketTable fillers
    cdef object memory
    cdef const uint8_t[::1] roles
    cdef const int32_t[::1] groups
    cdef atom_t n_words

    def __cinit__(
        self,
        const uint32_t[::1] atoms not None,
        const int64_t[::1] lengths not None,
        const double[::1] weights not None,
        const uint32_t[:, ::1] pairs not None,
        const float[::1] pair_weights not None,
        const uint8_t[::1] roles not None,
        const int32_t[::1] groups not None,
    ):
        cdef StringTable table = StringTable()
        cdef PatternEntry* pattern
        cdef uint32_t bucket
        cdef uint64_t key
        cdef int found
        cdef int64_t i, k, at = 0
        self.roles, self.groups, self.n_words = roles, groups, roles.shape[0]
        self.patterns.resize(lengths.shape[0])
        for i in range(lengths.shape[0]):
            if table.add(&atoms[at], lengths[i]) != i:
                raise ValueError("a pattern is there twice")
            pattern = &self.patterns[i]
            pattern.weight, pattern.length, pattern.slot = weights[i], lengths[i], -1
            for k in range(lengths[i]):
                if atoms[at + k] == SLOT:
                    pattern.slot = k
            at += lengths[i]
        self.memory = allocate(&self.fillers, pairs.shape[0])
        for i in range(pairs.shape[0]):
            key = pair(pairs[i, 0] + 1, pairs[i, 1])
            bucket = home(self.fillers, key)
            found = find(self.fillers, &bucket, key) or claim(self.fillers, bucket, key)
            (<float*>value_of(self.fillers, bucket, found))[0] = pair_weights[i]
        self.trie = Trie(table)
        self.slot_code = self.trie.code(SLOT)

    def cover(self, const uint32_t[::1] text not None):
        cdef FinderWorker worker = FinderWorker()
        with nogil:
            self.scan(&text[0], text.shape[0], worker, worker.found, False)
        return _rows(worker.found)

    cdef int scan(
        self,
        const atom_t* text,
        int64_t size,
        FinderWorker worker,
        vector[MatchRow]& out,
        bint overlapping,
    ) except -1 nogil:
        """The text ends with BREAK, which stops every walk."""
        cdef int64_t first = 0, reach = 0
        cdef int32_t i, n
        cdef Hit hit
        cdef MatchRow match
        cdef double weight
        worker.chain.clear()
        worker.weights.clear()
        while first < size:
            # A stretch is walked first and weighed later, so that its cache misses overlap.
            n = self._walk(text + first, size - first, worker)
            for i in range(n):
                self._prefetch(worker.hits[i], text + first)
            for i in range(n):
                hit = worker.hits[i]
                weight = self._weigh(hit.index, first + hit.start, text, &match)
                if weight <= 0:
                    continue
                if overlapping:
                    out.push_back(match)
                    continue
                if not worker.chain.empty():
                    if match.start >= reach or match.start - worker.chain[0].start >= WINDOW:
                        worker.settle(out, match.start >= reach)
                worker.chain.push_back(match)
                worker.weights.push_back(weight)
                reach = max(reach, match.end)
            first += STRETCH
            if first % (16 * BLOCK) == 0:
                with gil:
                    PyErr_CheckSignals()
        return 0 if worker.chain.empty() else worker.settle(out, True)

    cdef int32_t _walk(self, const atom_t* text, int64_t size, FinderWorker worker) noexcept nogil:
        """Put the patterns that start in one stretch into `hits`, by start, and count them.

        All walks take each step together. A result is always written, and kept by counting it,
        as a branch here could not be predicted.
        """
        cdef const Cell* cells = self.trie.cells.data()
        cdef int32_t[STRETCH + MAX_WORDS] codes
        cdef int32_t[STRETCH + MAX_WORDS] slot_codes
        cdef int32_t[STRETCH + 1] places
        cdef Hit* walks = worker.walks.data()
        cdef Hit* onward = walks + MOST_WALKS
        cdef Hit* found = onward + MOST_WALKS
        cdef Hit walk
        cdef int32_t i, base, child, kept, depth = 0, n_found = 0, n_starts = min(size, STRETCH)
        cdef int32_t n = n_starts
        for i in range(min(size, STRETCH + MAX_WORDS)):
            codes[i] = self.trie.code(text[i]) * (text[i] != BREAK)
            slot_codes[i] = self.slot_code * (self.roles[text[i]] & Role.FILLER != 0)
        for i in range(n):
            walks[i].start, walks[i].index, places[i + 1] = i, ROOT, 0
        while n:
            kept = 0
            for i in range(n):
                walk = walks[i]
                base = cells[walk.index].base
                found[n_found].start, found[n_found].index = walk.start, cells[walk.index].index
                n_found += cells[walk.index].index >= 0
                child = base + codes[walk.start + depth]
                onward[kept].start, onward[kept].index = walk.start, child
                kept += cells[child].parent == walk.index
                child = base + slot_codes[walk.start + depth]
                onward[kept].start, onward[kept].index = walk.start, child
                kept += cells[child].parent == walk.index
            walks, onward, n = onward, walks, kept
            depth += 1
        places[0] = 0
        for i in range(n_found):
            prefetch(&self.patterns[found[i].index])
            places[found[i].start + 1] += 1
        for i in range(n_starts):
            places[i + 1] += places[i]
        for i in range(n_found):
            worker.hits[places[found[i].start]] = found[i]
            places[found[i].start] += 1
        return n_found

    cdef inline void _prefetch(self, Hit hit, const atom_t* text) noexcept nogil:
        cdef const PatternEntry* pattern = &self.patterns[hit.index]
        cdef atom_t word = text[hit.start + max(pattern.slot, 0)]
        if pattern.slot >= 0:
            prefetch(self.fillers.buckets + home(self.fillers, pair(hit.index + 1, word)))
            word = self.n_words + self.groups[word]
            prefetch(self.fillers.buckets + home(self.fillers, pair(hit.index + 1, word)))

    cdef inline const float* _filler(self, int32_t index, atom_t word) noexcept nogil:
        cdef uint32_t bucket = home(self.fillers, pair(index + 1, word))
        cdef int found = find(self.fillers, &bucket, pair(index + 1, word))
        return <float*>value_of(self.fillers, bucket, found) if found else NULL

    cdef inline double _weigh(
        self, int32_t index, int64_t start, const atom_t* text, MatchRow* match
    ) noexcept nogil:
        cdef const PatternEntry* pattern = &self.patterns[index]
        match.start, match.end, match.construction = start, start + pattern.length, index
        if pattern.slot < 0:
            match.slot_start = match.slot_end = -1
            return pattern.weight
        match.slot_start = start + pattern.slot
        match.slot_end = match.slot_start + 1
        cdef const float* weight = self._filler(index, text[match.slot_start])
        if weight == NULL:
            weight = self._filler(index, self.n_words + self.groups[text[match.slot_start]])
        return pattern.weight + weight[0] if weight else 0


@cython.final
cdef class Finder:
    cdef Normalizer normalizer
    cdef StringTable words
    cdef Layer lower, upper
    cdef list idle
    cdef tuple patterns, scores
    cdef type match_type
    cdef Tokenizer tokenizer

    def __cinit__(
        self,
        Normalizer normalizer not None,
        StringTable words not None,
        Layer lower not None,
        Layer upper,
        tuple patterns not None,
        tuple scores not None,
        type match_type not None,
        Tokenizer tokenizer not None,
    ):
        self.normalizer, self.words, self.lower, self.upper = normalizer, words, lower, upper
        self.patterns, self.scores, self.match_type = patterns, scores, match_type
        self.idle, self.tokenizer = [], tokenizer

    def find(self, tokens, bint overlapping):
        cdef FinderWorker worker = self._borrow()
        cdef size_t i
        worker.numberer.add_tokens(tokens)
        self._run(worker, overlapping)
        self._translate(worker)
        matches = [self._match(&worker.found[i]) for i in range(worker.found.size())]
        self.idle.append(worker)
        return matches

    def join(self, tokens, delimiter):
        cdef FinderWorker worker = self._borrow()
        cdef Py_ssize_t done = 0
        cdef MatchRow match
        cdef list words = list(as_tokens(tokens))
        cdef list joined = []
        cdef str between = plain_text(delimiter)
        worker.numberer.add_tokens(words)
        self._run(worker, False)
        self._translate(worker)
        for match in worker.found:
            if match.slot_start < 0:
                joined += words[done:match.start]
                joined.append(between.join(words[match.start:match.end]))
                done = match.end
        self.idle.append(worker)
        if done:
            words[:done] = joined
        return words

    def find_batch(self, sentences, bint overlapping):
        cdef FinderWorker worker = self._borrow()
        cdef vector[int64_t] ends, offsets = [0]
        cdef vector[MatchRow] found
        for tokens in sentences:
            worker.numberer.add_tokens(tokens)
            ends.push_back(worker.numberer.text.size())
            if ends.back() >= BLOCK:
                self._flush(worker, overlapping, ends, found, offsets)
        self._flush(worker, overlapping, ends, found, offsets)
        self.idle.append(worker)
        return to_array(offsets.data(), offsets.size(), "int64"), _rows(found)

    def find_text(self, text, Splitting splitting, bint overlapping):
        cdef FinderWorker worker = self._borrow()
        worker.numberer.add_text(plain_text(text), splitting)
        with nogil:
            self._run(worker, overlapping)
            self._translate(worker)
        rows = _rows(worker.found)
        self.idle.append(worker)
        return rows

    def find_keys(self, const uint64_t[:, ::1] rows not None, strings, bint overlapping):
        cdef FinderWorker worker = self._borrow()
        if rows.shape[1] < 4:
            raise ValueError("a row needs a key, a sentence mark, an offset and a length")
        worker.numberer.add_keys(rows, strings)
        self._run(worker, overlapping)
        self._translate(worker)
        found = _rows(worker.found)
        self.idle.append(worker)
        return found

    def measure(self, sentences, const double[::1] costs not None):
        cdef FinderWorker worker = self._borrow()
        cdef double total = 0
        cdef int64_t i, size, n_tokens = 0
        for tokens in sentences:
            worker.numberer.restart()
            worker.numberer.add_tokens(tokens)
            worker.found.clear()
            worker.saved = 0
            size = worker.numberer.text.size()
            self.lower.scan(worker.numberer.text.data(), size, worker, worker.found, False)
            total -= worker.saved
            for i in range(1, size):
                total += costs[worker.numberer.text[i]]
            n_tokens += size - 2
        self.idle.append(worker)
        return total, n_tokens

    def matches(self, const int64_t[:, ::1] rows not None, int64_t first, int64_t stop):
        cdef int64_t i
        if not 0 <= first <= stop <= rows.shape[0] or rows.shape[1] != COLUMNS:
            raise IndexError("there are no such matches")
        return [self._match(<const MatchRow*>&rows[i, 0]) for i in range(first, stop)]

    cdef FinderWorker _borrow(self):
        cdef FinderWorker worker
        if self.idle:
            worker = self.idle.pop()
            if worker.found.capacity() <= 16 * BLOCK:
                worker.numberer.restart()
                return worker
        worker = FinderWorker()
        worker.numberer = Numberer(self.normalizer, self.tokenizer, self.words)
        return worker

    cdef int _run(self, FinderWorker worker, bint overlapping) except -1 nogil:
        cdef const atom_t* text = worker.numberer.text.data()
        cdef int64_t size = worker.numberer.text.size()
        cdef MatchRow match
        worker.found.clear()
        if self.upper is None:
            self.lower.scan(text, size, worker, worker.found, overlapping)
        else:
            worker.upper.clear()
            self.lower.scan(text, size, worker, worker.found, False)
            _collapse(text, size, self.lower.n_words, worker)
            self.upper.scan(
                worker.collapsed.data(), worker.collapsed.size(), worker, worker.upper, overlapping
            )
            if overlapping:
                worker.found.clear()
                self.lower.scan(text, size, worker, worker.found, True)
            for match in worker.upper:
                match.start, match.end = worker.starts[match.start], worker.starts[match.end]
                if match.slot_start >= 0:
                    match.slot_start = worker.starts[match.slot_start]
                    match.slot_end = worker.starts[match.slot_end]
                match.construction += self.lower.patterns.size()
                worker.found.push_back(match)
        if overlapping or self.upper is not None:
            sort(worker.found.begin(), worker.found.end(), _comes_first)
        return 0

    cdef void _translate(self, FinderWorker worker) noexcept nogil:
        """From places in the numbered text to those in the caller's input."""
        cdef MatchRow* match
        cdef size_t i
        for i in range(worker.found.size()):
            match = &worker.found[i]
            match.start = worker.numberer.origins[match.start].start
            match.end = worker.numberer.origins[match.end - 1].end
            if match.slot_start >= 0:
                match.slot_start = worker.numberer.origins[match.slot_start].start
                match.slot_end = worker.numberer.origins[match.slot_end - 1].end

    cdef int _flush(
        self,
        FinderWorker worker,
        bint overlapping,
        vector[int64_t]& ends,
        vector[MatchRow]& found,
        vector[int64_t]& offsets,
    ) except -1:
        cdef size_t i, at = 0
        with nogil:
            self._run(worker, overlapping)
            for i in range(ends.size()):
                while at < worker.found.size() and worker.found[at].start < ends[i]:
                    at += 1
                offsets.push_back(found.size() + at)
            self._translate(worker)
            found.insert(found.end(), worker.found.begin(), worker.found.end())
        ends.clear()
        worker.numberer.restart()
        return PyErr_CheckSignals()

    @cython.boundscheck(True)
    cdef object _match(self, const MatchRow* row):
        # What a named tuple's own constructor does, without its call through Python.
        cdef tuple fields = (
            row.start,
            row.end,
            self.patterns[row.construction],
            self.scores[row.construction],
            None if row.slot_start < 0 else row.slot_start,
        )
        return _new_tuple(self.match_type, fields)


def collapse(const uint32_t[::1] text not None, const MatchRow[::1] rows not None, atom_t first):
    cdef FinderWorker worker = FinderWorker()
    if rows.shape[0]:
        worker.found.assign(&rows[0], &rows[0] + rows.shape[0])
    _collapse(&text[0], text.shape[0], first, worker)
    return (
        to_array(worker.collapsed.data(), worker.collapsed.size(), "uint32"),
        to_array(worker.starts.data(), worker.starts.size(), "int64"),
    )


cdef int _collapse(
    const atom_t* text, int64_t size, atom_t first, FinderWorker worker
) except -1 nogil:
    cdef int64_t at = 0
    cdef size_t i = 0
    worker.collapsed.clear()
    worker.starts.clear()
    while at < size:
        worker.starts.push_back(at)
        if i < worker.found.size() and worker.found[i].start == at:
            worker.collapsed.push_back(first + worker.found[i].construction)
            at = worker.found[i].end
            i += 1
        else:
            worker.collapsed.push_back(text[at])
            at += 1
    return 0


cdef object _rows(const vector[MatchRow]& matches):
    cdef bytearray data = (<char*>matches.data())[:matches.size() * sizeof(MatchRow)]
    return np.frombuffer(data, MATCH)
