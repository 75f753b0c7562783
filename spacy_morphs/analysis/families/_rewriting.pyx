# Stems and base forms from a lexicon of attested words, and rules that rewrite endings.
#
# A rule belongs to a context, and replaces one ending by another. It counts only if the result is
# in the lexicon. Rules of the context STEMS lead to a relative, and their weights are chances.
# The other contexts are the morph that follows, and their weights are logs of chances.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t
from libcpp.vector cimport vector

import numpy as np

from ..._core.lattice cimport FORBIDDEN, FORCED
from .._analyzer cimport FormModel, Found, Workspace
from ..._core.bloom_filter cimport BloomFilter
from ..._core.strings cimport HASH_BASE, StringTable, atom_t, extend, extend_hash, same_atoms


cpdef enum Context:
    STEMS = 0
    PREFIXES = 1
    SUFFIXES = 2
    ANY_MORPH = 3
    FIRST_MORPH = 4  # of the contexts that are one morph each

cdef enum:
    LONGEST_ENDING = 10
    SHORTEST_START = 2
    GRADES = 4  # a rule has a weight for keeping up to 3, 4, 5, and more letters
    SHORTEST_FIRST_PART = 3
    SHORTEST_LAST_PART = 4
    SHORTEST_LINKED_PART = 7
    SHORTEST_BASE = 3


cdef struct Replacement:
    # Text with this at its end hashes to the hash of the rest times `factor`, plus `hashed`.
    uint64_t factor
    uint64_t hashed


@cython.final
cdef class Rules:
    """Rules that are sorted by context and ending. Strings are numbers in `texts`, less one."""
    cdef StringTable keys  # a context, then an ending backwards
    cdef vector[int32_t] firsts  # by key, with one more at the end
    cdef StringTable texts
    cdef const int64_t[::1] replacements
    cdef vector[Replacement] hashings
    cdef const float[:, ::1] weights

    def __cinit__(
        self,
        StringTable texts not None,
        const int64_t[::1] contexts not None,
        const int64_t[::1] endings not None,
        const int64_t[::1] replacements not None,
        const float[:, ::1] weights not None,
    ):
        cdef vector[atom_t] key
        cdef Replacement hashing
        cdef Py_ssize_t rule, i, n = contexts.shape[0]
        self.keys, self.texts = StringTable(), texts
        self.replacements, self.weights = replacements, weights
        if not (endings.shape[0] == replacements.shape[0] == weights.shape[0] == n):
            raise ValueError("the arrays do not fit together")
        for rule in range(n):
            key.assign(1, <atom_t>contexts[rule])
            for i in range(self.length(endings[rule]) - 1, -1, -1):
                key.push_back(self.text(endings[rule])[i])
            if <size_t>self.keys.add(key.data(), key.size()) == self.firsts.size():
                self.firsts.push_back(rule)
            hashing.factor, hashing.hashed = 1, 0
            for i in range(self.length(replacements[rule])):
                hashing.factor *= HASH_BASE
                hashing.hashed = extend_hash(hashing.hashed, self.text(replacements[rule])[i])
            self.hashings.push_back(hashing)
        self.firsts.push_back(n)

    cdef inline const atom_t* text(self, int64_t number) noexcept nogil:
        return self.texts.get(number - 1) if number else self.texts.atoms.data()

    cdef inline int32_t length(self, int64_t number) noexcept nogil:
        return self.texts.length(number - 1) if number else 0

    cdef int replace(
        self, atom_t context, const atom_t* atoms, Py_ssize_t length, Workspace work
    ) except -1 nogil:
        """Add the base form that a rule gives for this whole string, if there is one."""
        cdef Py_ssize_t i
        work.key.assign(1, context)
        for i in range(length - 1, -1, -1):
            work.key.push_back(atoms[i])
        i = self.keys.find(work.key.data(), work.key.size())
        if i < 0 or not self.replacements[self.firsts[i]]:
            return False
        i = self.replacements[self.firsts[i]]
        work.add_base(self.text(i), self.length(i))
        return True


@cython.final
cdef class Lexicon:
    cdef StringTable words
    cdef vector[int32_t] lemmas
    cdef BloomFilter bloom_filter
    cdef Rules rules

    def __cinit__(
        self, StringTable words not None, const int64_t[::1] lemmas, Rules rules not None
    ):
        cdef Py_ssize_t i
        self.words, self.bloom_filter, self.rules = words, BloomFilter(words), rules
        for i in range(words.size()):
            self.lemmas.push_back(lemmas[i] if i < lemmas.shape[0] else i)

    def admit(self, const atom_t[::1] atoms not None, const int64_t[::1] offsets not None):
        cdef Workspace work = Workspace()
        cdef Py_ssize_t i, length, at, lemma
        cdef const atom_t* word
        cdef unsigned char[::1] admitted = np.zeros(offsets.shape[0] - 1, np.uint8)
        with nogil:
            for i in range(offsets.shape[0] - 1):
                word, length = &atoms[offsets[i]], offsets[i + 1] - offsets[i]
                lemma = self.find_lemma(word, length, NULL, work, &at)
                if lemma < 0 or at and self._spells(lemma, word + at, length - at):
                    self.lemmas.push_back(self.words.add(word, length))
                    self.bloom_filter.update()
                    admitted[i] = True
        return np.asarray(admitted).view(bool)

    cdef int32_t find_lemma(
        self,
        const atom_t* atoms,
        Py_ssize_t length,
        const unsigned char* constraints,
        Workspace work,
        Py_ssize_t* start,
    ) except -2 nogil:
        """The lemma of the word, or else of its longest last part from `start` on, or -1."""
        cdef Py_ssize_t at
        cdef int32_t lemma = self._own_lemma(atoms, length, True, work)
        start[0] = 0
        for at in range(1, length - SHORTEST_START + 1):
            if lemma >= 0:
                break
            if constraints and constraints[at] == FORCED:
                lemma, start[0] = self._own_lemma(atoms + at, length - at, True, work), at
            elif SHORTEST_FIRST_PART <= at <= length - SHORTEST_LAST_PART:
                if not (constraints and constraints[at] == FORBIDDEN):
                    lemma = self._own_lemma(
                        atoms + at, length - at, length - at >= SHORTEST_LINKED_PART, work
                    )
                    start[0] = at
        return lemma

    cdef int32_t _own_lemma(
        self, const atom_t* atoms, Py_ssize_t length, bint by_rules, Workspace work
    ) except -2 nogil:
        cdef Py_ssize_t viable = self.bloom_filter.longest_prefix(atoms, length, work.hashes)
        cdef int32_t word = -1
        cdef double best = 0
        cdef Found found
        if viable == length and self.bloom_filter.may_hold(work.hashes[length]):
            word = self.words.find_hashed(atoms, length, work.hashes[length])
        if word < 0 and by_rules:
            self.rewrite(Context.STEMS, atoms, length, viable, work)
            for found in work.found:
                if found.cost * found.at > best:
                    best, word = found.cost * found.at, found.item
        return self.lemmas[word] if word >= 0 else -1

    cdef int rewrite(
        self,
        atom_t context,
        const atom_t* atoms,
        Py_ssize_t length,
        Py_ssize_t viable,
        Workspace work,
    ) except -1 nogil:
        """Find each word that a rule leads to, with the letters kept and the rule's weight.

        `viable` and the workspace's hashes are the Bloom filter's, for these atoms.
        """
        cdef atom_t[LONGEST_ENDING + 1] key
        cdef uint64_t hashed, key_hash = extend_hash(0, context)
        cdef Py_ssize_t dropped, kept, index, rule
        cdef const Replacement* hashings = self.rules.hashings.data()
        cdef Found found
        key[0] = context
        work.found.clear()
        if length - viable > LONGEST_ENDING:
            return 0
        for dropped in range(min(<Py_ssize_t>LONGEST_ENDING, length - SHORTEST_START) + 1):
            kept = length - dropped
            if dropped:
                key[dropped], key_hash = atoms[kept], extend_hash(key_hash, atoms[kept])
            if kept > viable:
                continue
            index = self.rules.keys.find_hashed(key, dropped + 1, key_hash)
            if index < 0:
                continue
            for rule in range(self.rules.firsts[index], self.rules.firsts[index + 1]):
                hashed = work.hashes[kept] * hashings[rule].factor + hashings[rule].hashed
                if not self.bloom_filter.may_hold(hashed):
                    continue
                found.at, found.rule = kept, self.rules.replacements[rule]
                work.key.assign(atoms, atoms + kept)
                extend(work.key, self.rules.text(found.rule), self.rules.length(found.rule))
                found.item = self.words.find_hashed(work.key.data(), work.key.size(), hashed)
                if found.item >= 0:
                    found.cost = self.rules.weights[rule, min(max(kept - 3, 0), GRADES - 1)]
                    work.found.push_back(found)
        return 0

    cdef inline bint _spells(self, int32_t word, const atom_t* atoms, Py_ssize_t n) noexcept nogil:
        return self.words.length(word) == n and same_atoms(self.words.get(word), atoms, n)


@cython.final
cdef class RewritingModel(FormModel):
    cdef Lexicon lexicon
    cdef Rules known  # base forms of whole morphs, for where the lexicon is of no help
    cdef StringTable contexts
    cdef const float[::1] log_shares  # by word
    cdef double least_share  # of the words after those
    cdef const float[::1] log_unlisted  # by context
    cdef double letter_cost

    def __cinit__(
        self,
        Lexicon lexicon not None,
        Rules known not None,
        StringTable contexts not None,
        const float[::1] log_shares not None,
        const float[::1] log_unlisted not None,
        double letter_cost,
    ):
        if log_unlisted.shape[0] != Context.FIRST_MORPH + len(contexts):
            raise ValueError("the arrays do not fit together")
        self.least_share = np.min(log_shares, initial=0)
        self.lexicon, self.known, self.contexts = lexicon, known, contexts
        self.log_shares, self.log_unlisted, self.letter_cost = log_shares, log_unlisted, letter_cost

    cdef int find_stem(self, Workspace work) except -1 nogil:
        cdef const atom_t* atoms = work.word.atoms.data()
        cdef Py_ssize_t start, length = work.word.length
        cdef int32_t lemma = self.lexicon.find_lemma(
            atoms, length, work.word.constraints.data(), work, &start
        )
        work.stem.assign(atoms, atoms + (length if lemma < 0 else start))
        if lemma >= 0:
            extend(work.stem, self.lexicon.words.get(lemma), self.lexicon.words.length(lemma))
            # The base form of a rare compound may itself be listed, under another lemma.
            lemma = -1
            if start:
                lemma = self.lexicon.words.find(work.stem.data(), work.stem.size())
        if lemma >= 0:
            lemma = self.lexicon.lemmas[lemma]
            work.stem.clear()
            extend(work.stem, self.lexicon.words.get(lemma), self.lexicon.words.length(lemma))
        return 0

    cdef int read(self, Workspace work) except -1 nogil:
        cdef const atom_t* atoms = work.word.atoms.data()
        cdef Py_ssize_t morph, start, end, last, n
        cdef const atom_t* stem
        if work.ends.empty():
            work.worker.model.solve(work.word, work.worker.lattice)
            for morph in range(work.worker.lattice.path_size):
                work.ends.push_back(work.worker.lattice.path_ends[morph])
        if not work.stem_is_given:
            self.find_stem(work)
        stem, last, n = work.stem.data(), _last_in_stem(work), work.ends.size()
        for morph in range(n):
            start, end = work.start(morph), work.ends[morph]
            if morph == last and (
                <size_t>end != work.stem.size()
                or not same_atoms(stem + start, atoms + start, end - start)
            ):
                work.add_base(stem + start, work.stem.size() - start)
            elif morph < last and not same_atoms(stem + start, atoms + start, end - start):
                work.add_base(stem + start, end - start)
            elif morph < last and self._restore(work, morph):
                pass
            elif n == 1 or not self.known.replace(
                Context.SUFFIXES if morph else Context.PREFIXES, atoms + start, end - start, work
            ):
                work.add_base(atoms + start, end - start)
        return 0

    cdef int _restore(self, Workspace work, Py_ssize_t morph) except -1 nogil:
        """Add the base form of a morph that another follows, if it is not the morph itself."""
        cdef const atom_t* atoms = work.word.atoms.data()
        cdef Py_ssize_t first, start, viable, begin = work.start(morph), end = work.ends[morph]
        cdef int32_t word, context = self.contexts.find(atoms + end, work.ends[morph + 1] - end)
        cdef double score, best
        cdef Found found
        context = Context.FIRST_MORPH + context if context >= 0 else Context.ANY_MORPH
        for first in range(max(morph - 3, 0), morph + 1):
            start, word = work.start(first), -1
            if end - start < SHORTEST_BASE + (first > 0):
                break
            best = self.log_unlisted[context] - self.letter_cost * (end - start)
            viable = self.lexicon.bloom_filter.longest_prefix(
                atoms + start, end - start, work.hashes
            )
            self.lexicon.rewrite(context, atoms + start, end - start, viable, work)
            for found in work.found:
                score = found.cost + (
                    self.log_shares[found.item]
                    if found.item < self.log_shares.shape[0]
                    else self.least_share
                )
                if score > best and start + found.at > begin and (
                    self.lexicon.lemmas[found.item] == found.item
                    or self.lexicon._spells(found.item, atoms + start, end - start)
                ):
                    best, word = score, found.item
            if word >= 0:
                if self.lexicon._spells(word, atoms + start, end - start):
                    return False
                work.add_base(
                    self.lexicon.words.get(word) + begin - start,
                    self.lexicon.words.length(word) - begin + start,
                )
                return True
        return self.known.replace(context, atoms + begin, end - begin, work)


cdef Py_ssize_t _last_in_stem(Workspace work) noexcept nogil:
    """The morph in which the stem ends. The earlier ones are as long in the stem as in the word."""
    cdef const atom_t* atoms = work.word.atoms.data()
    cdef Py_ssize_t size = work.stem.size(), both = min(size, work.word.length)
    cdef Py_ssize_t morph, start, shared = 0, last = 0
    cdef bint changed = False
    while shared < both:
        if atoms[shared] != work.stem[shared]:
            if changed or shared + 1 == both or atoms[shared + 1] != work.stem[shared + 1]:
                break
            changed = True
        shared += 1
    for morph in range(1, <Py_ssize_t>work.ends.size()):
        start = work.start(morph)
        if 2 * (shared - start) > work.ends[morph] - start or (
            shared > start and size - start >= SHORTEST_BASE
        ):
            last = morph
    return last
