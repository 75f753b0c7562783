# Viterbi for Allomorfessor. The chance of a transformation depends on the morpheme after it, so
# the search runs from the end of the word, and keeps each morpheme that can start at a position.

cimport cython
from libc.math cimport INFINITY, log
from libc.stdint cimport int32_t, int64_t, uint64_t
from libcpp.vector cimport vector

from ...errors import InputError

from ..._core.edits cimport apply_edits
from ..._core.lattice cimport FORBIDDEN, FORCED
from .._analyzer cimport FormModel, Found, Workspace
from ..._core.strings cimport StringTable, atom_t, extend, extend_hash


cdef enum:
    SHORTEST_CHANGED = 4  # shorter morphemes are taken for affixes
    DEEPEST_EDIT = 5  # letters from the end: as far as training reaches
    LONGEST_UNSEEN = 30
    MOST_SURFACES = 1 << 24


cdef struct Source:
    int32_t morpheme
    int32_t transformation
    int32_t next  # of the same surface form, or -1


@cython.final
cdef class AllomorphModel(FormModel):
    cdef StringTable morphemes
    cdef vector[double] costs
    cdef StringTable surfaces
    cdef vector[int32_t] first_sources
    cdef vector[Source] sources
    cdef StringTable pairs  # of a morpheme and a transformation before it
    cdef vector[double] pair_costs
    cdef vector[double] plain_costs  # by morpheme, of the empty transformation
    cdef vector[double] letter_costs
    cdef double unseen_cost
    cdef double unseen_letter_cost
    cdef Py_ssize_t longest

    def __cinit__(
        self,
        StringTable morphemes not None,
        const int64_t[::1] counts not None,
        list transformations not None,
        const int64_t[:, ::1] uses not None,
        double n_words,
    ):
        cdef vector[vector[atom_t]] edits = [(), *transformations]
        cdef vector[double] changed = vector[double](morphemes.size())
        cdef double tokens = n_words, letters = morphemes.atoms.size() + morphemes.size()
        cdef atom_t[2] pair
        cdef atom_t atom
        cdef Py_ssize_t i
        self.morphemes, self.surfaces, self.pairs = morphemes, StringTable(), StringTable()
        for i in range(uses.shape[0]):
            pair[0], pair[1] = uses[i, 0], uses[i, 1] + 1
            if <size_t>self.pairs.add(pair, 2) == self.pair_costs.size():
                self.pair_costs.push_back(log(counts[uses[i, 0]]) - log(uses[i, 2]))
                changed[uses[i, 0]] += uses[i, 2]
        for i in range(morphemes.size()):
            tokens += counts[i]
            self.longest = max(self.longest, morphemes.length(i))
        for i in range(morphemes.size()):
            self.costs.push_back(log(tokens / counts[i]))
            # The prior gives every morpheme at least one use without a transformation.
            self.plain_costs.push_back(log(counts[i] / max(counts[i] - changed[i], 1)))
            self._add_surfaces(i, edits)
        for atom in morphemes.atoms:
            self.letter_costs.resize(max(self.letter_costs.size(), <size_t>atom + 1))
            self.letter_costs[atom] += 1
        for i in range(<Py_ssize_t>self.letter_costs.size()):
            self.letter_costs[i] = log(letters / max(self.letter_costs[i], 1))
        self.unseen_letter_cost = log(letters)
        self.unseen_cost = log(letters / morphemes.size()) + log(tokens / morphemes.size()) + 1

    cdef int _add_surfaces(self, int32_t morpheme, const vector[vector[atom_t]]& edits) except -1:
        cdef vector[atom_t] text
        cdef Py_ssize_t at, surface, length = self.morphemes.length(morpheme)
        cdef size_t i
        for i in range(edits.size() if length >= SHORTEST_CHANGED else 1):
            text.assign(self.morphemes.get(morpheme), self.morphemes.get(morpheme) + length)
            at = apply_edits(edits[i].const_data(), edits[i].size(), text)
            if at > 0 and at >= length - DEEPEST_EDIT:
                surface = self.surfaces.add(text.data(), text.size())
                self.first_sources.resize(self.surfaces.size(), -1)
                self.sources.push_back(Source(morpheme, i, self.first_sources[surface]))
                self.first_sources[surface] = self.sources.size() - 1
        if self.sources.size() > MOST_SURFACES:
            raise InputError("its morphemes have too many forms")
        return 0

    cdef int read(self, Workspace work) except -1 nogil:
        cdef const atom_t* atoms = work.word.atoms.data()
        cdef Py_ssize_t i, start, n = work.word.length
        cdef Py_ssize_t last_joint = n - 1
        cdef Found found
        while work.word.constraints[last_joint] != FORCED:
            last_joint -= 1
        if not work.ends.empty():
            for i in range(1, n):
                work.word.constraints[i] = FORBIDDEN
            for i in range(<Py_ssize_t>work.ends.size()):
                work.word.constraints[work.ends[i]] = FORCED
        # What starts at position p is `found[hashes[p + 1]:hashes[p]]`.
        work.found.clear()
        work.hashes.assign(n + 2, 0)
        for start in range(n - 1, -1, -1):
            if work.word.constraints[start] != FORBIDDEN:
                self._start_at(start, work)
            work.hashes[start] = work.found.size()
        work.ends.clear()
        i = self._best_after(0, 0, work).link
        while i >= 0:
            found, start = work.found[i], work.start(work.ends.size())
            work.ends.push_back(found.at)
            if found.item < 0:
                work.add_base(atoms + start, found.at - start)
            else:
                work.add_base(self.morphemes.get(found.item), self.morphemes.length(found.item))
            i = found.link
        return self._set_stem(work, last_joint)

    cdef int _start_at(self, Py_ssize_t start, Workspace work) except -1 nogil:
        cdef const atom_t* atoms = work.word.atoms.data()
        cdef Py_ssize_t end, index
        cdef uint64_t hashed = 0
        cdef double spelled = self.unseen_cost
        cdef bint is_forced
        cdef Found found, unseen = Found(-1, 0, 0, -1, INFINITY)
        for end in range(start + 1, work.word.length + 1):
            hashed = extend_hash(hashed, atoms[end - 1])
            spelled += (
                self.letter_costs[atoms[end - 1]]
                if atoms[end - 1] < self.letter_costs.size()
                else self.unseen_letter_cost
            )
            if work.word.constraints[end] == FORBIDDEN:
                continue
            found = self._best_after(end, 0, work)
            if found.cost + spelled < unseen.cost:
                unseen = Found(-1, 0, end, found.link, found.cost + spelled)
            index = self.surfaces.find_hashed(atoms + start, end - start, hashed)
            index = self.first_sources[index] if index >= 0 else -1
            while index >= 0:
                found = self._best_after(end, self.sources[index].transformation, work)
                if found.cost < INFINITY:
                    found.item, found.at = self.sources[index].morpheme, end
                    found.cost += self.costs[found.item]
                    work.found.push_back(found)
                index = self.sources[index].next
            is_forced = work.word.constraints[end] == FORCED
            if is_forced or end - start >= max(self.longest, LONGEST_UNSEEN):
                break
        work.found.push_back(unseen)
        return 0

    cdef Found _best_after(
        self, Py_ssize_t at, int32_t transformation, Workspace work
    ) noexcept nogil:
        """The cheapest rest of the word, after a morpheme with this transformation."""
        cdef Found best = Found(-1, transformation, at, -1, INFINITY)
        cdef atom_t[2] pair
        cdef Py_ssize_t i, index
        cdef double cost
        if at == work.word.length and not transformation:
            best.cost = 0
        for i in range(<Py_ssize_t>work.hashes[at + 1], <Py_ssize_t>work.hashes[at]):
            index, cost = work.found[i].item, work.found[i].cost
            if transformation:
                pair[0], pair[1] = index, transformation
                index = self.pairs.find(pair, 2)
                cost += self.pair_costs[index] if index >= 0 else INFINITY
            elif index >= 0:
                cost += self.plain_costs[index]
            if cost < best.cost:
                best.cost, best.link = cost, i
        return best

    cdef int _set_stem(self, Workspace work, Py_ssize_t last_joint) except -1 nogil:
        """The word without the short morphemes at its end, as far back as a hyphen."""
        cdef Py_ssize_t start, last = work.ends.size() - 1
        while last and work.base_ends[last] - work.base_ends[last - 1] < SHORTEST_CHANGED:
            if work.start(last) <= last_joint:
                break
            last -= 1
        if not work.stem_is_given:
            start = work.base_ends[last - 1] if last else 0
            work.stem.clear()
            extend(work.stem, work.word.atoms.data(), work.start(last))
            extend(work.stem, work.bases.data() + start, work.base_ends[last] - start)
        return 0
