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
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libcpp.algorithm cimport sort
from libcpp.vector cimport vector

from .frames cimport MAX_WORDS, SLOT
from .lattice cimport Lattice
from .numbering cimport BREAK, Numberer, Role
from .shaping cimport Shaper
from .strings cimport StringTable, atom_t, to_array
from .trie cimport Cell, Trie


cdef enum:
    ROOT = 1
    BLOCK = 1 << 14  # words between two looks at Ctrl-C
    # The lattice takes memory by the square of its length. A longer chain of overlapping matches
    # is covered a window at a time, and the first half of each window's path is kept.
    WINDOW = 256
    COLUMNS = 5

cdef double TIE = 1e-10  # of two equal covers, the one that starts sooner wins
cdef object _new_tuple = tuple.__new__


cdef struct Match:
    int64_t start
    int64_t end
    int64_t slot_start  # both -1 without a slot
    int64_t slot_end
    int64_t construction


cdef bint _comes_first(const Match& a, const Match& b) noexcept nogil:
    if a.start != b.start:
        return a.start < b.start
    return a.end > b.end if a.end != b.end else a.construction < b.construction


@cython.final
cdef class Worker:
    cdef Numberer numberer
    cdef Lattice lattice
    cdef vector[Match] chain, found, upper
    cdef vector[double] weights  # of `chain`
    cdef double saved
    cdef vector[atom_t] collapsed
    cdef vector[int64_t] starts  # in the text, of each word of `collapsed`

    def __cinit__(self):
        self.lattice = Lattice()

    cdef int settle(self, vector[Match]& out, bint whole) except -1 nogil:
        """Move the best cover of the chain to `out`: all of it, or that of half a window."""
        cdef int64_t first = self.chain[0].start, last = 0, kept, end, start = 0
        cdef size_t i, at = 0, n = self.chain.size()
        cdef double* row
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
    cdef vector[int32_t] slots
    cdef const double[::1] weights
    cdef const uint8_t[::1] roles
    cdef const int32_t[::1] groups
    # Pairs of a construction and a word, or of a construction and `n_words` plus a class.
    cdef StringTable pairs
    cdef const float[::1] pair_weights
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
        cdef StringTable patterns = StringTable()
        cdef int64_t i, k, at = 0
        self.weights, self.pair_weights = weights, pair_weights
        self.roles, self.groups, self.n_words = roles, groups, roles.shape[0]
        self.slots.resize(lengths.shape[0], -1)
        for i in range(lengths.shape[0]):
            if patterns.add(&atoms[at], lengths[i]) != i:
                raise ValueError("a pattern is there twice")
            for k in range(lengths[i]):
                if atoms[at + k] == SLOT:
                    self.slots[i] = k
            at += lengths[i]
        self.trie = Trie(patterns)
        self.slot_code = self.trie.code(SLOT)
        self.pairs = StringTable()
        self.pairs.reserve(pairs.shape[0])
        for i in range(pairs.shape[0]):
            if self.pairs.add(&pairs[i, 0], 2) != i:
                raise ValueError("a filler is there twice")

    def cover(self, const uint32_t[::1] text not None):
        cdef Worker worker = Worker()
        with nogil:
            self.scan(&text[0], text.shape[0], worker, worker.found, False)
        return _rows(worker.found)

    cdef int scan(
        self, const atom_t* text, int64_t size, Worker worker, vector[Match]& out, bint overlapping
    ) except -1 nogil:
        """The text ends with BREAK, which stops every walk."""
        cdef int64_t start, reach = 0
        cdef size_t i, known
        worker.chain.clear()
        worker.weights.clear()
        for start in range(size):
            if not worker.chain.empty():
                if overlapping or start >= reach and worker.chain.size() == 1:
                    out.insert(out.end(), worker.chain.begin(), worker.chain.end())
                    worker.saved += 0 if overlapping else worker.weights[0]
                    worker.chain.clear()
                    worker.weights.clear()
                elif start >= reach or start - worker.chain[0].start >= WINDOW:
                    worker.settle(out, start >= reach)
            if text[start] != BREAK:
                known = worker.chain.size()
                self._walk(text, start, worker)
                for i in range(known, worker.chain.size()):
                    reach = max(reach, worker.chain[i].end)
            if start % (16 * BLOCK) == 16 * BLOCK - 1:
                with gil:
                    PyErr_CheckSignals()
        return 0

    cdef inline int32_t _step(self, int32_t cell, atom_t word) noexcept nogil:
        cdef int32_t child = self.trie.cells[cell].base + self.trie.code(word)
        return child if word != BREAK and self.trie.cells[child].parent == cell else 0

    cdef inline int _walk(self, const atom_t* text, int64_t start, Worker worker) except -1 nogil:
        cdef const Cell* cells = self.trie.cells.data()
        cdef int32_t cell = ROOT, branch
        cdef int64_t end, at = start
        while cell:
            if cells[cell].index >= 0:
                self._offer(cells[cell].index, start, at, text, worker)
            if cells[cell].base == 0:
                break
            branch = cells[cell].base + self.slot_code
            if cells[branch].parent == cell and self.roles[text[at]] & Role.FILLER:
                end = at + 1
                while branch:
                    if cells[branch].index >= 0:
                        self._offer(cells[branch].index, start, end, text, worker)
                    branch = self._step(branch, text[end])
                    end += 1
            cell = self._step(cell, text[at])
            at += 1
        return 0

    cdef int _offer(
        self, int32_t index, int64_t start, int64_t end, const atom_t* text, Worker worker
    ) except -1 nogil:
        cdef Match match
        cdef atom_t[2] key
        cdef int32_t pair
        cdef double weight = self.weights[index]
        match.start, match.end, match.construction = start, end, index
        match.slot_start = match.slot_end = -1
        if self.slots[index] >= 0:
            match.slot_start = start + self.slots[index]
            match.slot_end = match.slot_start + 1
            key[0], key[1] = index, text[match.slot_start]
            pair = self.pairs.find(key, 2)
            if pair < 0:
                key[1] = self.n_words + self.groups[key[1]]
                pair = self.pairs.find(key, 2)
            if pair < 0:
                return 0
            weight += self.pair_weights[pair]
        if weight > 0:
            worker.chain.push_back(match)
            worker.weights.push_back(weight)
        return 0


@cython.final
cdef class Finder:
    cdef Shaper shaper
    cdef StringTable words
    cdef Layer lower, upper
    cdef list idle
    cdef tuple patterns, scores
    cdef type match_type

    def __cinit__(
        self,
        Shaper shaper not None,
        StringTable words not None,
        Layer lower not None,
        Layer upper,
        tuple patterns not None,
        tuple scores not None,
        type match_type not None,
    ):
        self.shaper, self.words, self.lower, self.upper = shaper, words, lower, upper
        self.patterns, self.scores, self.match_type = patterns, scores, match_type
        self.idle = []

    def find(self, tokens, bint overlapping):
        cdef Worker worker = self._borrow()
        cdef size_t i
        worker.numberer.add_tokens(tokens)
        self._run(worker, overlapping)
        self._translate(worker)
        matches = [self._match(&worker.found[i]) for i in range(worker.found.size())]
        self.idle.append(worker)
        return matches

    def find_batch(self, sentences, bint overlapping):
        cdef Worker worker = self._borrow()
        cdef vector[int64_t] ends, offsets = [0]
        cdef vector[Match] found
        for tokens in sentences:
            worker.numberer.add_tokens(tokens)
            ends.push_back(worker.numberer.text.size())
            if ends.back() >= BLOCK:
                self._flush(worker, overlapping, ends, found, offsets)
        self._flush(worker, overlapping, ends, found, offsets)
        self.idle.append(worker)
        return to_array(offsets.data(), offsets.size(), "int64"), _rows(found)

    def find_text(self, str text not None, bint tokenized, bint overlapping):
        cdef Worker worker = self._borrow()
        worker.numberer.add_text(text, tokenized)
        with nogil:
            self._run(worker, overlapping)
            self._translate(worker)
        rows = _rows(worker.found)
        self.idle.append(worker)
        return rows

    def find_keys(self, const uint64_t[:, ::1] rows not None, strings, bint overlapping):
        cdef Worker worker = self._borrow()
        if rows.shape[1] < 2:
            raise ValueError("a row needs a key and a sentence mark")
        worker.numberer.add_keys(rows, strings)
        self._run(worker, overlapping)
        self._translate(worker)
        found = (<char*>worker.found.data())[:worker.found.size() * sizeof(Match)]
        self.idle.append(worker)
        return found

    def measure(self, sentences, const double[::1] costs not None):
        cdef Worker worker = self._borrow()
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
        return [self._match(<const Match*>&rows[i, 0]) for i in range(first, stop)]

    cdef Worker _borrow(self):
        cdef Worker worker
        if self.idle:
            worker = self.idle.pop()
            if worker.found.capacity() <= 16 * BLOCK:
                worker.numberer.restart()
                return worker
        worker = Worker()
        worker.numberer = Numberer(self.shaper, self.words)
        return worker

    cdef int _run(self, Worker worker, bint overlapping) except -1 nogil:
        cdef const atom_t* text = worker.numberer.text.data()
        cdef int64_t size = worker.numberer.text.size()
        cdef Match match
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
                match.construction += self.lower.slots.size()
                worker.found.push_back(match)
        if overlapping or self.upper is not None:
            sort(worker.found.begin(), worker.found.end(), _comes_first)
        return 0

    cdef void _translate(self, Worker worker) noexcept nogil:
        """From places in the numbered text to those in the caller's input."""
        cdef Match* match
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
        Worker worker,
        bint overlapping,
        vector[int64_t]& ends,
        vector[Match]& found,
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
    cdef object _match(self, const Match* row):
        # What a named tuple's own constructor does, without its call through Python.
        cdef tuple fields = (
            row.start,
            row.end,
            self.patterns[row.construction],
            self.scores[row.construction],
            None if row.slot_start < 0 else row.slot_start,
        )
        return _new_tuple(self.match_type, fields)


def collapse(const uint32_t[::1] text not None, const int64_t[:, ::1] rows not None, atom_t first):
    cdef Worker worker = Worker()
    if rows.shape[0]:
        worker.found.assign(<Match*>&rows[0, 0], <Match*>&rows[0, 0] + rows.shape[0])
    _collapse(&text[0], text.shape[0], first, worker)
    return (
        to_array(worker.collapsed.data(), worker.collapsed.size(), "uint32"),
        to_array(worker.starts.data(), worker.starts.size(), "int64"),
    )


cdef int _collapse(const atom_t* text, int64_t size, atom_t first, Worker worker) except -1 nogil:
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


cdef object _rows(const vector[Match]& matches):
    return to_array(matches.data(), COLUMNS * matches.size(), "int64").reshape(-1, COLUMNS)
