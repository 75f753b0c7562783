cimport cython
from libc.stdint cimport int64_t, uint64_t
from libcpp.algorithm cimport sort

from .strings cimport append_text


cdef enum:
    ROOT = 1
    # Holes that this many searches could not use are given up, which keeps building linear.
    PATIENCE = 64


cdef struct Branch:
    # The strings in `order[first:last]` share their first `depth` atoms, which lead to `cell`.
    int32_t cell
    int32_t depth
    int32_t first
    int32_t last


@cython.final
cdef class TrieMatches:
    pass


@cython.final
cdef class Trie:
    def __cinit__(self, StringTable strings not None):
        self.n_strings = strings.size()
        with nogil:
            self._build(strings, self._assign_codes(strings))

    def search(self, str text not None):
        cdef vector[atom_t] atoms
        cdef TrieMatches matches = TrieMatches()
        append_text(atoms, text)
        if text:
            self.find_all(atoms.data(), atoms.size(), matches)
        return [
            (start, start + length, matches.of_length(length)[start])
            for length in range(1, matches.longest + 1)
            for start in range(len(text) - length + 1)
            if matches.of_length(length)[start] >= 0
        ]

    cdef int _assign_codes(self, StringTable strings) except -1 nogil:
        cdef vector[uint64_t] ranked
        cdef Py_ssize_t index, i
        cdef atom_t atom
        for index in range(strings.size()):
            self.longest = max(self.longest, strings.length(index))
            for i in range(strings.length(index)):
                atom = strings.get(index)[i]
                if atom >= self.codes.size():
                    self.codes.resize(atom + 1)
                self.codes[atom] += 1
        for atom in range(self.codes.size()):
            if self.codes[atom]:
                ranked.push_back(<uint64_t>self.codes[atom] << 32 | atom)
        sort(ranked.begin(), ranked.end())
        for i in range(<Py_ssize_t>ranked.size()):
            self.codes[<atom_t>ranked[i]] = ranked.size() - i
        return ranked.size() + 1

    cdef int _build(self, StringTable strings, int32_t n_codes) except -1 nogil:
        # Depth first, so that the rest of a long string lies in one or two cache lines.
        cdef vector[int64_t] order  # the next code in the high half, the string in the low half
        cdef vector[Branch] stack
        cdef vector[int32_t] codes
        cdef Branch branch, child
        cdef Cell free
        cdef int32_t i, index, code, base, first_free = ROOT + 1
        cdef size_t k, first_child
        free.base, free.parent, free.index = 0, -1, -1
        self.cells.resize(n_codes + ROOT + 1, free)
        for i in range(strings.size()):
            order.push_back(i)
        branch.cell, branch.depth, branch.first, branch.last = ROOT, 0, 0, strings.size()
        stack.push_back(branch)
        while not stack.empty():
            branch = stack.back()
            stack.pop_back()
            for i in range(branch.first, branch.last):
                index = <int32_t>order[i]
                code = 0
                if strings.length(index) > branch.depth:
                    code = self.codes[strings.get(index)[branch.depth]]
                order[i] = <int64_t>code << 32 | index
            sort(order.begin() + branch.first, order.begin() + branch.last)
            codes.clear()
            first_child = stack.size()
            for i in range(branch.first, branch.last):
                code = order[i] >> 32
                if code == 0:
                    self.cells[branch.cell].index = <int32_t>order[i]
                elif codes.empty() or codes.back() != code:
                    codes.push_back(code)
                    child.depth, child.first, child.last = branch.depth + 1, i, i + 1
                    stack.push_back(child)
                else:
                    stack[stack.size() - 1].last = i + 1
            if codes.empty():
                continue
            base = self._find_base(codes, n_codes, &first_free)
            self.cells[branch.cell].base = base
            for k in range(codes.size()):
                self.cells[base + codes[k]].parent = branch.cell
                stack[first_child + k].cell = base + codes[k]
        return 0

    cdef int32_t _find_base(
        self, const vector[int32_t]& codes, int32_t n_codes, int32_t* first_free
    ) except -1 nogil:
        cdef Cell free
        cdef size_t k
        cdef int32_t base = max(first_free[0] - codes[0], 1), tries = 0
        free.base, free.parent, free.index = 0, -1, -1
        while True:
            if <size_t>(base + n_codes) >= self.cells.size():
                self.cells.resize(base + n_codes + 1024, free)
            k = 0
            while k < codes.size() and self.cells[base + codes[k]].parent < 0:
                k += 1
            if k == codes.size():
                break
            if k == 0 and base + codes[0] == first_free[0]:
                first_free[0] += 1
            base += 1
            tries += 1
        if tries > PATIENCE:
            first_free[0] += (tries - PATIENCE + 7) // 8
        return base

    cdef int find_all(
        self, const atom_t* atoms, int32_t length, TrieMatches matches
    ) except -1 nogil:
        # All starts advance one atom together and without a branch, so their cache misses overlap.
        cdef Py_ssize_t start, depth = 0, deepest = min(length, max(self.longest, 1))
        if matches.found.size() < <size_t>(length * deepest):
            matches.found.resize(length * deepest)
        if matches.codes.size() < <size_t>length:
            matches.codes.resize(length)
            matches.cells.resize(length)
            matches.bases.resize(length)
        cdef const Cell* cells = self.cells.data()
        cdef int32_t* codes = matches.codes.data()
        cdef int32_t* reached = matches.cells.data()
        cdef int32_t* found = matches.found.data()
        cdef int32_t* bases = matches.bases.data()
        cdef int32_t cell, goes_on, alive = True
        for start in range(length):
            codes[start] = self.code(atoms[start])
            reached[start], bases[start] = ROOT, cells[ROOT].base
        while alive and depth < deepest:
            alive = 0
            for start in range(length - depth):
                cell = bases[start] + codes[start + depth]
                goes_on = -<int32_t>(cells[cell].parent == reached[start])  # all bits, or none
                reached[start], bases[start] = cell & goes_on, cells[cell].base & goes_on
                found[start] = cells[cell].index | ~goes_on
                alive |= bases[start]
            found += length
            depth += 1
        matches.length, matches.longest = length, depth
        return 0
