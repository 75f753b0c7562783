# The search for constructions (thesis 6.4.5), and their description length in nats.
#
# The text is a string of units, each a word or a use of a construction. It costs
#
#   the units under their own unigram distribution, and their counts (equations 6.55 and 6.58),
#   each construction's length, slot and fixed words, less the order of the lexicon (6.56, 6.57),
#   times the lexicon weight,
#   and each slot: its fillers in order, their counts, and the list of them.
#
# A list is spelled through word classes: first the classes, then each word within its class. So
# a slot that takes one kind of word is cheap even if no filler comes twice.
#
# A trial visits only the places of its n-gram. It takes each one where it saves more than the uses
# that it would break up, is priced exactly, and is undone unless the cost has fallen.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY, exp, log
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t
from libcpp.vector cimport vector

from ..._core.code_lengths cimport counts_cost, log_factorial, n_log_n
from ._gapped_ngrams cimport AHEAD, GappedNgrams
from ...text._numbering cimport SLOT, Role
from ..._core.strings cimport atom_t, prefetch, to_array

import numpy as np


cdef enum:
    OFFSETS = 8  # a covered position holds its entry times this, plus its offset in the use
    MOST_ENTRIES = 1 << 29
    STEP = 1 << 18  # places between two looks at Ctrl-C
    LEAST_FILLERS = 3

cdef double MOST_SHARE = 0.85  # of one filler. Past that, the phrase is a fixed one
cdef double LEAST_CLOSING = 0.4  # of a filler at an edge, against the mean of its slot


cdef struct WordFacts:
    double cost  # under the unigram distribution of the text
    double filler_cost  # among the words that can fill a slot
    double member_cost  # in its class
    int64_t count  # as a unit of its own
    double value  # n ln n of that
    float[2] pause_rates  # before it, and after it
    int32_t group
    int32_t tally  # scratch, like the next two: 0 between trials
    uint32_t entry
    float ratio


cdef struct ConstructionEntry:
    int32_t ngram
    int32_t lead  # 1 if a slot comes before the n-gram
    int32_t length
    int32_t slot  # its offset, or -1
    bint at_edge
    bint dirty
    uint32_t first_entry
    uint32_t stop_entry
    int64_t uses
    int64_t settled_uses
    int64_t types
    int64_t groups
    double least_selection  # nats that a slot at an edge must save on each filler
    double fixed_cost
    double list_cost  # the terms of the slot's cost that are sums over fillers and classes
    double cost  # as last settled


cdef struct FillerEntry:
    # A construction with one filler. Without a slot, it has one entry, for word 0.
    int32_t construction
    atom_t filler
    int32_t count
    int32_t group_entry
    float saving


cdef struct Occurrence:
    uint32_t start
    uint32_t value  # a filler while choosing, and an entry after that
    float displaced


@cython.final
cdef class ConstructionSearch:
    cdef GappedNgrams ngrams
    cdef const uint32_t* text
    cdef const uint8_t* roles
    cdef atom_t unknown
    cdef vector[WordFacts] words
    cdef vector[double] group_costs
    cdef vector[ConstructionEntry] constructions
    cdef vector[FillerEntry] entries  # the first is unused
    cdef vector[int32_t] group_types  # of a class in a slot
    cdef vector[uint32_t] cover  # by position; 0 for a word on its own
    cdef int64_t units, n_active
    cdef double sum_values, lexicon_cost, lexicon_weight

    cdef vector[Occurrence] chosen, broken
    cdef vector[atom_t] fillers
    cdef vector[int32_t] group_tallies, dirty

    def __cinit__(
        self,
        GappedNgrams ngrams not None,
        atom_t unknown,
        const int64_t[::1] counts not None,
        const int32_t[::1] groups not None,
        const double[:, ::1] pause_rates not None,
        const int64_t[:, ::1] candidates not None,
        const double[::1] least_selections not None,
        double lexicon_weight,
    ):
        cdef Py_ssize_t i
        cdef WordFacts* word
        cdef double n_fillers = 0
        self.ngrams, self.text, self.roles = ngrams, &ngrams.text[0], &ngrams.roles[0]
        self.unknown, self.units = unknown, np.sum(counts)
        self.lexicon_weight = lexicon_weight
        self.cover.resize(ngrams.text.shape[0])
        self.entries.resize(1)
        self.words.resize(counts.shape[0])
        self.group_tallies.resize(np.max(groups) + 1)
        cdef vector[double] sizes = vector[double](self.group_tallies.size())
        for i in range(counts.shape[0]):
            if self.roles[i] & Role.FILLER:
                sizes[groups[i]] += counts[i]
                n_fillers += counts[i]
        for i in range(<Py_ssize_t>sizes.size()):
            self.group_costs.push_back(log(n_fillers / sizes[i]))
        for i in range(counts.shape[0]):
            word = &self.words[i]
            word.group, word.cost = groups[i], log(<double>self.units / counts[i])
            word.filler_cost = log(n_fillers / counts[i])
            word.member_cost = log(sizes[groups[i]] / counts[i])
            word.pause_rates[0], word.pause_rates[1] = pause_rates[i, 0], pause_rates[i, 1]
            self._count_word(i, counts[i])
        self.constructions.resize(candidates.shape[0])
        for i in range(candidates.shape[0]):
            self._define(&self.constructions[i], candidates[i, 0], candidates[i, 1])
            self.constructions[i].least_selection = least_selections[i]

    @property
    def cost(self):
        return self._cost()

    def estimate(self, const int64_t[::1] indices not None):
        return self._each(indices, _estimate)

    def try_adding(self, const int64_t[::1] indices not None):
        return self._each(indices, _try_adding)

    def try_removing(self, const int64_t[::1] indices not None):
        return self._each(indices, _try_removing)

    def uses(self):
        return np.array([each.uses for each in self.constructions], np.int64)

    def word_counts(self):
        cdef size_t i
        return np.array([self.words[i].count for i in range(self.words.size())], np.int64)

    def filler_counts(self):
        cdef vector[int64_t] rows
        cdef FillerEntry entry
        for entry in self.entries:
            if entry.count and entry.filler:
                rows.push_back(entry.construction)
                rows.push_back(entry.filler)
                rows.push_back(entry.count)
        return to_array(rows.data(), rows.size(), "int64").reshape(-1, 3)

    def analysis(self):
        cdef size_t i
        return [
            (i, self.entries[self.cover[i] // OFFSETS].construction)
            for i in range(self.cover.size())
            if self.cover[i] and self.cover[i] % OFFSETS == 0
        ]

    cdef object _each(
        self,
        const int64_t[::1] indices,
        double (*step)(ConstructionSearch, int32_t) except? -1 nogil,
    ):
        results = np.zeros(indices.shape[0])
        cdef double[::1] view = results
        cdef int64_t work, i = 0
        while i < indices.shape[0]:
            with nogil:
                work = 0
                while i < indices.shape[0] and work < STEP:
                    view[i] = step(self, indices[i])
                    work += self.ngrams.ranges[self.constructions[indices[i]].ngram].count
                    i += 1
            PyErr_CheckSignals()
        return results

    cdef void _define(self, ConstructionEntry* new, int32_t ngram, int32_t side) noexcept:
        cdef const atom_t* atoms = self.ngrams.table.get(ngram)
        cdef int32_t i, length = self.ngrams.table.length(ngram)
        new.ngram, new.lead, new.at_edge = ngram, side < 0, side != 0
        new.length = length + new.at_edge
        new.slot = 0 if side < 0 else length if side > 0 else -1
        for i in range(length):
            if atoms[i] == SLOT:
                new.slot = i
            else:
                new.fixed_cost += self.words[atoms[i]].cost

    # The cost.

    cdef double _cost(self) noexcept nogil:
        cdef double n_words = self.words.size()  # each may have a count of 0
        return (
            n_log_n(self.units) - self.sum_values
            + counts_cost(self.units + n_words, n_words + self.n_active)
            + self.lexicon_cost - self.lexicon_weight * log_factorial(self.n_active)
        )

    cdef double _form_cost(self, const ConstructionEntry* it) noexcept nogil:
        cdef double slot_places = it.length if it.slot >= 0 else 1
        return self.lexicon_weight * (log(2 * self.ngrams.max_length * slot_places) + it.fixed_cost)

    cdef double _slot_cost(self, const ConstructionEntry* it) noexcept nogil:
        if it.slot < 0:
            return 0
        return (
            log(it.uses) + counts_cost(it.uses, it.types) + log_factorial(it.uses)
            + log(it.types) + counts_cost(it.types, it.groups) - log_factorial(it.groups)
            + it.list_cost
        )

    cdef inline void _count_word(self, atom_t number, int64_t change) noexcept nogil:
        cdef WordFacts* word = &self.words[number]
        word.count += change
        self.sum_values -= word.value
        word.value = n_log_n(word.count)
        self.sum_values += word.value

    cdef inline void _tally(self, uint32_t index, int32_t change) noexcept nogil:
        """Count one use more, or one less, in the construction and its slot."""
        cdef FillerEntry* entry = &self.entries[index]
        cdef ConstructionEntry* it = &self.constructions[entry.construction]
        cdef int32_t larger = entry.count + (change > 0)
        entry.count += change
        it.uses += change
        if it.slot < 0:
            return
        if larger > 1:
            it.list_cost -= change * log(larger)
            return
        it.types += change
        it.list_cost += change * self.words[entry.filler].member_cost
        larger = self.group_types[entry.group_entry] + (change > 0)
        self.group_types[entry.group_entry] += change
        if larger > 1:
            it.list_cost -= change * log(larger)
        else:
            it.groups += change
            it.list_cost += change * self.group_costs[self.words[entry.filler].group]

    cdef int _mark(self, uint32_t start, uint32_t index, int32_t change) except -1 nogil:
        """Put a use into the text, or take it out."""
        cdef FillerEntry* entry = &self.entries[index]
        cdef ConstructionEntry* it = &self.constructions[entry.construction]
        cdef int32_t i
        for i in range(it.length):
            self.cover[start + i] = index * OFFSETS + i if change > 0 else 0
        self._tally(index, change)
        if it.slot >= 0:
            self._count_word(entry.filler, -change)
        if not it.dirty:
            it.dirty = True
            self.dirty.push_back(entry.construction)
        return 0

    cdef double _settle(self) noexcept nogil:
        """Bring the totals up to date with the marks, and return the cost."""
        cdef ConstructionEntry* it
        cdef const atom_t* atoms
        cdef int32_t index, i
        cdef int64_t change
        for index in self.dirty:
            it = &self.constructions[index]
            change, atoms = it.uses - it.settled_uses, self.ngrams.table.get(it.ngram)
            for i in range(self.ngrams.table.length(it.ngram)):
                if atoms[i] != SLOT:
                    self._count_word(atoms[i], -change)
            self.units -= change * (it.length - 1)
            self.sum_values += n_log_n(it.uses) - n_log_n(it.settled_uses)
            self.n_active += (it.uses > 0) - (it.settled_uses > 0)
            self.lexicon_cost -= it.cost
            it.cost = self._form_cost(it) + self._slot_cost(it) if it.uses else 0
            self.lexicon_cost += it.cost
            it.settled_uses, it.dirty = it.uses, False
        self.dirty.clear()
        return self._cost()

    # Choosing the uses of a candidate.

    cdef int _gather(self, const ConstructionEntry* it) except -1 nogil:
        """Its places, with the filler of each and the savings of the uses in the way."""
        cdef const uint32_t* places = self.ngrams.places.data() + self.ngrams.ranges[it.ngram].first
        cdef int64_t i, n = self.ngrams.ranges[it.ngram].count, paused = 0
        cdef int32_t k, side = not it.lead, beyond = -1 if it.lead else it.length
        cdef uint32_t covered
        cdef double expected = 0
        cdef Occurrence use
        self.chosen.clear()
        self.fillers.clear()
        for i in range(n):
            prefetch(&self.cover[places[min(i + AHEAD, n - 1)]])
            use.start, use.value, use.displaced = places[i] - it.lead, 0, 0
            if it.slot >= 0:
                prefetch(self.text + places[min(i + AHEAD, n - 1)])
                use.value = self.text[use.start + it.slot]
                if not self.roles[use.value] & Role.FILLER:
                    continue
                if it.at_edge:
                    paused += self.roles[(self.text + beyond)[use.start]] & Role.PAUSE != 0
                    expected += self.words[use.value].pause_rates[side]
            for k in range(it.length):
                covered = self.cover[use.start + k]
                if covered and (k == 0 or covered % OFFSETS == 0):
                    use.displaced += self.entries[covered // OFFSETS].saving
            self.chosen.push_back(use)
        # A word that leans on what lies beyond it, as an article does, leaves a phrase unfinished.
        cdef double least_rate = LEAST_CLOSING * min(expected, paused) / (self.chosen.size() + 1)
        n = 0
        for use in self.chosen:
            if self.words[use.value].pause_rates[side] >= least_rate:
                if self.words[use.value].tally == 0:
                    self.fillers.push_back(use.value)
                self.words[use.value].tally += 1
                self.chosen[n] = use
                n += 1
        self.chosen.resize(n)
        return 0

    cdef void _rate_fillers(self, const ConstructionEntry* it) noexcept nogil:
        """How much likelier each filler is here than elsewhere, judged by the slot's other uses."""
        cdef WordFacts* word
        cdef atom_t filler
        cdef double chance, total = self.chosen.size() + self.fillers.size()
        for filler in self.fillers:
            self.group_tallies[self.words[filler].group] += 1
        for filler in self.fillers:
            word = &self.words[filler]
            chance = (self.group_tallies[word.group] - 0.5) * exp(-word.member_cost)
            word.ratio = log((word.tally - 1 + chance) / total) + word.cost if filler else 0
            if it.at_edge and word.ratio < word.cost - word.filler_cost:
                word.ratio = -INFINITY
            elif not it.at_edge:
                word.ratio = max(word.ratio, -1)  # the n-gram vouches for a filler that is new
        for filler in self.fillers:
            self.group_tallies[self.words[filler].group] = self.words[filler].tally = 0

    cdef double _propose(self, int32_t index) except? -1 nogil:
        """Fill `chosen`, with new entries that are not counted yet, and estimate the gain."""
        cdef ConstructionEntry* it = &self.constructions[index]
        cdef WordFacts* word
        cdef FillerEntry entry
        cdef Occurrence use
        cdef int64_t n = 0
        cdef uint32_t i
        self._gather(it)
        self._rate_fillers(it)
        cdef double gain = 0, base = it.fixed_cost + log(<double>self.chosen.size() / self.units)
        it.first_entry = self.entries.size()
        entry.construction, entry.count = index, 0
        for use in self.chosen:
            word = &self.words[use.value]
            if base + word.ratio <= use.displaced:
                continue
            if word.entry == 0:
                if self.group_tallies[word.group] == 0:
                    self.group_types.push_back(0)
                    self.group_tallies[word.group] = self.group_types.size()
                word.entry = self.entries.size()
                entry.filler, entry.group_entry = use.value, self.group_tallies[word.group] - 1
                entry.saving = word.ratio
                self.entries.push_back(entry)
            gain += (word.cost if use.value else 0) - use.displaced
            use.value = word.entry
            self.chosen[n] = use
            n += 1
        self.chosen.resize(n)
        it.stop_entry = self.entries.size()
        base = it.fixed_cost + log(<double>n / self.units)
        for i in range(it.first_entry, it.stop_entry):
            word = &self.words[self.entries[i].filler]
            self.group_tallies[word.group] = word.entry = 0
            self.entries[i].saving += base
        if n < self.ngrams.min_count or it.stop_entry >= MOST_ENTRIES:
            return -INFINITY
        for use in self.chosen:
            self._tally(use.value, 1)
        gain += n * base - self._slot_cost(it) - self._form_cost(it)
        gain += self.lexicon_weight * log(self.n_active + 1)
        if not self._is_sound(it):
            gain = -INFINITY
        for i in range(it.first_entry, it.stop_entry):
            self.entries[i].count = self.group_types[self.entries[i].group_entry] = 0
        it.uses = it.types = it.groups = 0
        it.list_cost = 0
        return gain

    cdef bint _is_sound(self, const ConstructionEntry* it) noexcept nogil:
        """Whether it is frequent, and any slot takes several words but not just any word."""
        cdef int64_t types = it.types, most = 0
        cdef double plain_cost = 0
        cdef const FillerEntry* entry
        cdef uint32_t i
        if it.uses < self.ngrams.min_count or it.slot < 0:
            return it.uses >= self.ngrams.min_count
        for i in range(it.first_entry, it.stop_entry):
            entry = &self.entries[i]
            plain_cost += entry.count * self.words[entry.filler].filler_cost
            if entry.filler == self.unknown:  # a different word each time
                types += max(entry.count - 1, 0)
            else:
                most = max(most, entry.count)
        cdef double selection = (plain_cost - self._slot_cost(it)) / it.uses
        return (
            types >= LEAST_FILLERS
            and most <= MOST_SHARE * it.uses
            and (not it.at_edge or selection >= it.least_selection)
        )

    cdef void _withdraw(self, int32_t index) noexcept nogil:
        """Drop the entries of the last proposal."""
        cdef ConstructionEntry* it = &self.constructions[index]
        if it.stop_entry > it.first_entry:
            self.group_types.resize(self.entries[it.first_entry].group_entry)
        self.entries.resize(it.first_entry)
        it.stop_entry = it.first_entry

    # Changing the analysis.

    cdef int _break(self, uint32_t position) except -1 nogil:
        cdef Occurrence use
        use.start = position - self.cover[position] % OFFSETS
        use.value = self.cover[position] // OFFSETS
        self.broken.push_back(use)
        return self._mark(use.start, use.value, -1)

    cdef int _mend(self) except -1 nogil:
        cdef Occurrence use
        for use in self.broken:
            self._mark(use.start, use.value, 1)
        self._settle()
        return 0


cdef double _estimate(ConstructionSearch self, int32_t index) except? -1 nogil:
    cdef double gain = self._propose(index)
    self._withdraw(index)
    # Taking words out of the text makes their other uses dearer, by up to a nat for each new use.
    return gain - self.chosen.size() if gain > self.chosen.size() else min(gain, 1e-3 * gain)


cdef double _try_adding(ConstructionSearch self, int32_t index) except? -1 nogil:
    cdef ConstructionEntry* it = &self.constructions[index]
    cdef double before = self._cost(), gain
    cdef int64_t i, n, placed = 0
    cdef int32_t k
    cdef bint overlaps
    cdef Occurrence use
    if self._propose(index) > 0:
        self.broken.clear()
        n = self.chosen.size()
        for i in range(n):
            prefetch(&self.cover[self.chosen[min(i + AHEAD, n - 1)].start])
            use, overlaps = self.chosen[i], False
            for k in range(it.length):
                overlaps |= self.cover[use.start + k] // OFFSETS >= it.first_entry
            if overlaps:  # with itself
                continue
            for k in range(it.length):
                if self.cover[use.start + k]:
                    self._break(use.start + k)
            self._mark(use.start, use.value, 1)
            self.chosen[placed] = use
            placed += 1
        gain = before - self._settle()
        if gain > 0 and self._is_sound(it):
            return gain
        for i in range(placed):
            self._mark(self.chosen[i].start, self.chosen[i].value, -1)
        self._mend()
    self._withdraw(index)
    return 0


cdef double _try_removing(ConstructionSearch self, int32_t index) except? -1 nogil:
    cdef ConstructionEntry* it = &self.constructions[index]
    cdef const uint32_t* places = self.ngrams.places.data() + self.ngrams.ranges[it.ngram].first
    cdef int64_t i, n = self.ngrams.ranges[it.ngram].count
    cdef double before = self._cost(), saved = -it.cost - it.uses
    cdef bint sound = self._is_sound(it)
    cdef uint32_t entry
    for entry in range(it.first_entry, it.stop_entry):
        saved += self.entries[entry].count * self.entries[entry].saving
    if sound and saved + self._slot_cost(it) > it.cost + it.uses:  # far from being a loss
        return 0
    self.broken.clear()
    for i in range(n):
        prefetch(&self.cover[places[min(i + AHEAD, n - 1)]])
        if it.first_entry <= self.cover[places[i]] // OFFSETS < it.stop_entry:
            self._break(places[i])
    if self._settle() < before or not sound:
        return before - self._cost()
    self._mend()
    return 0
