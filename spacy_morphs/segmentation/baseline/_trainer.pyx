cimport cython
from libc.math cimport INFINITY, log
from libc.string cimport memset

import numpy as np

from ..._core.code_lengths cimport counts_cost, lexicon_cost, n_log_n, sequences_cost
from ..._core.lattice cimport FORCED, FREE
from ..._core.random cimport next_below
from ...text._normalizer cimport MAX_LENGTH, Normalizer, Word
from ..._core.strings cimport HASH_BASE, append_text, extend_hash, plain_text, prefetch


cdef enum:
    TABLE_SIZE = 1 << 16
    HEAVY = 512  # a string with more than one in this many of all tokens is priced exactly
    DRIFT = 64  # prices last while the totals can move by about one part in this many
    VISITS = 16  # a string shared by many words is reconsidered this often in an epoch
    LONGEST_VITERBI_MORPH = 30
    PINNED = 0x7FFFFFFF

cdef double MISSING_LOG_COUNT = -9999.9  # of a labelled morph that the lexicon lacks


cdef double _unlabelled_cost(
    const BaselineTotals* totals,
    const int64_t* letter_counts,
    const vector[atom_t]& alphabet,
    double weight,
) noexcept nogil:
    cdef double letters_n_log_n = 0, distinct = 0
    cdef size_t i
    if totals.morphs == 0:
        return 0
    for i in range(alphabet.size()):
        letters_n_log_n += n_log_n(letter_counts[alphabet[i]])
        distinct += letter_counts[alphabet[i]] > 0
    return (
        weight * sequences_cost(totals.tokens, totals.words, totals.sum_n_log_n)
        + counts_cost(totals.tokens, totals.morphs)
        + lexicon_cost(totals.morphs, totals.letters, distinct, letters_n_log_n)
    )


def baseline_cost(
    const int64_t[::1] morph_counts not None,
    const int64_t[::1] letter_counts not None,
    double n_words,
    double corpus_weight,
):
    cdef BaselineTotals totals
    cdef vector[atom_t] alphabet = range(letter_counts.shape[0])
    cdef Py_ssize_t i
    memset(&totals, 0, sizeof(totals))
    totals.words, totals.morphs = n_words, morph_counts.shape[0]
    for i in range(morph_counts.shape[0]):
        totals.tokens += morph_counts[i]
        totals.sum_n_log_n += n_log_n(morph_counts[i])
    for i in range(letter_counts.shape[0]):
        totals.letters += letter_counts[i]
    return _unlabelled_cost(&totals, &letter_counts[0], alphabet, corpus_weight)


@cython.final
cdef class BaselineTrainer:
    def __cinit__(
        self,
        WordList words not None,
        const int64_t[::1] weights not None,
        double corpus_weight,
        uint64_t seed,
    ):
        cdef Py_ssize_t n = weights.shape[0], i, j, word, start, end
        cdef vector[int32_t] order
        cdef int32_t root
        cdef bint divisible
        if n > words.size():
            raise ValueError("there are more weights than words")
        self.words, self.strings, self.lattice = words, StringTable(), Lattice()
        self.corpus_weight = corpus_weight
        with nogil:
            for i in range(TABLE_SIZE):
                self.n_log_n_table.push_back(n_log_n(i))
            order.resize(n)
            for i in range(n):
                j = next_below(&seed, i + 1)
                order[i] = order[j]
                order[j] = i
            self.first_roots.resize(n)
            self.strings.reserve(n + n // 4)
            self.strings.atoms.reserve(words.offsets[n])
            self.strings.extents.reserve(2 * n)
            self.constraints.reserve(words.offsets[n])
            self.roots.reserve(n)
            self.nodes.reserve(2 * n)
            for i in range(n):
                if i + 8 < n:
                    prefetch(&words.offsets[order[i + 8]])
                    prefetch(&words.atoms[words.offsets[order[i + 4]]])
                    prefetch(&words.constraints[words.offsets[order[i + 4]]])
                word = order[i]
                self.first_roots[word] = self.roots.size()
                self.totals.words += weights[word]
                start, divisible = words.offsets[word], False
                for end in range(start + 1, words.offsets[word + 1] + 1):
                    divisible |= words.constraints[end] == FREE
                    if words.constraints[end] == FORCED:
                        root = self._add_string(
                            &words.atoms[start], &words.constraints[start], end - start
                        )
                        if not divisible:
                            self.nodes[root].rests_until = PINNED
                        self.roots.push_back(root)
                        self._change(root, weights[word])
                        start, divisible = end, False
        self.rest = self.roots.size() // VISITS

    @property
    def n_parts(self):
        return self.roots.size()

    @property
    def n_morphs(self):
        return self.totals.morphs

    @property
    def n_tokens(self):
        return self.totals.tokens

    @property
    def cost(self):
        return self._cost()

    def visit(self, Py_ssize_t start, Py_ssize_t stop, bint viterbi):
        cdef Py_ssize_t i
        with nogil:
            if start == 0:
                self.prices_due = self.letter_prices_due = 0
                for i in range(<Py_ssize_t>self.nodes.size()):
                    if self.nodes[i].rests_until != PINNED:
                        self.nodes[i].rests_until = 0
            for i in range(max(start, 0), min(stop, <Py_ssize_t>self.roots.size())):
                self.clock = i
                if i + 2 < <Py_ssize_t>self.roots.size():
                    self._prefetch_parts(self.roots[i + 2])
                if self.clock >= self.prices_due:
                    self._refresh_prices()
                if viterbi:
                    self._split_by_viterbi(self.roots[i])
                else:
                    self._split_recursively(self.roots[i])

    def start_from(self, const atom_t[::1] atoms not None, const uint8_t[::1] cuts not None):
        cdef Py_ssize_t end, length, start = 0, morph_start = 0
        cdef int32_t index
        cdef StringTable morphs = StringTable()
        cdef vector[vector[Py_ssize_t]] starts  # of the parts, by length
        if cuts.shape[0] != atoms.shape[0] + 1:
            raise ValueError("there must be one more cut than atoms")
        with nogil:
            starts.resize(MAX_LENGTH + 1)
            for end in range(1, cuts.shape[0]):
                if cuts[end]:
                    morphs.add(&atoms[morph_start], end - morph_start)
                    morph_start = end
                if cuts[end] == FORCED:
                    if end - start <= MAX_LENGTH:
                        starts[end - start].push_back(start)
                    start = end
            # Short words first, so that none is split otherwise as a part of a longer one.
            for length in range(2, MAX_LENGTH + 1):
                for start in starts[length]:
                    index = self.strings.find(&atoms[start], length)
                    if index >= 0 and self.nodes[index].count:
                        self._restore(index, &cuts[start], morphs)

    def cuts(self):
        cdef Py_ssize_t word, at, root, n = self.first_roots.size()
        result = np.zeros(self.words.offsets[n] + 1, np.uint8)
        cdef uint8_t[::1] cuts = result
        with nogil:
            for word in range(n):
                at, root = self.words.offsets[word], self.first_roots[word]
                while at < self.words.offsets[word + 1]:
                    at += self._mark_cuts(self.roots[root], &cuts[at])
                    root += 1
            cuts[cuts.shape[0] - 1] = 1
        return result

    def lexicon(self):
        cdef StringTable morphs = StringTable()
        cdef int64_t[::1] counts = np.empty(self.totals.morphs, np.int64)
        cdef Py_ssize_t index
        with nogil:
            morphs.reserve(self.totals.morphs)
            for index in range(<Py_ssize_t>self.nodes.size()):
                if self.nodes[index].count and self.nodes[index].left < 0:
                    counts[morphs.size()] = self.nodes[index].count
                    morphs.add(self.strings.get(index), self.strings.length(index))
        return morphs, np.asarray(counts)

    def register(self, Normalizer normalizer not None, list morphs not None):
        cdef Word word = Word()
        cdef vector[atom_t] token
        cdef int32_t i
        indices = np.full(len(morphs), -1, np.int32)
        for position, morph in enumerate(morphs):
            token.clear()
            append_text(token, plain_text(morph))
            if token.empty() or not normalizer.normalize(token.data(), token.size(), word):
                continue
            for i in range(1, word.length):
                if word.constraints[i] == FORCED:
                    break
            else:
                indices[position] = self._add_string(
                    word.atoms.data(), word.constraints.data(), word.length
                )
        return indices

    def morph_counts(self, const int32_t[::1] indices not None):
        cdef int64_t[::1] counts = np.zeros(indices.shape[0], np.int64)
        cdef Py_ssize_t i
        for i in range(indices.shape[0]):
            if 0 <= indices[i] < self.strings.size() and self.nodes[indices[i]].left < 0:
                counts[i] = self.nodes[indices[i]].count
        return np.asarray(counts)

    def set_labels(self, const int32_t[::1] indices not None, uses, double n_words):
        cdef int32_t index
        cdef float times
        for index in self.labelled_nodes:
            self.nodes[index].labelled = 0
        self.labelled_nodes.clear()
        self.totals.labelled_words = n_words
        self.totals.labelled_tokens = self.totals.labelled_log_counts = 0
        for index, times, count in zip(indices, uses, self.morph_counts(indices), strict=True):
            if 0 <= index < self.strings.size():
                self.labelled_nodes.push_back(index)
                self.nodes[index].labelled += times
                self.totals.labelled_tokens += times
                self.totals.labelled_log_counts += times * self._log_count(count)

    # The model

    cdef int32_t _add_string(
        self, const atom_t* atoms, const uint8_t* constraints, int32_t length
    ) except -1 nogil:
        cdef int32_t i, index = self.strings.add(atoms, length)
        if self.constraints.size() < self.strings.atoms.size():
            self.constraints.insert(self.constraints.end(), constraints, constraints + length)
            for i in range(length):
                if atoms[i] >= self.letter_counts.size():
                    self.letter_counts.resize(atoms[i] + 1)
                    self.letter_prices.resize(atoms[i] + 1, -1)
                if self.letter_prices[atoms[i]] < 0:
                    self.letter_prices[atoms[i]] = 0
                    self.alphabet.push_back(atoms[i])
        return self._with_node(index)

    cdef int32_t _part(self, int32_t index, int32_t start, int32_t end) except -1 nogil:
        cdef int64_t offset = self.strings.extents[index].start
        return self._with_node(self.strings.add_part(offset + start, end - start))

    cdef inline int32_t _with_node(self, int32_t index) except -1 nogil:
        cdef SplitNode node
        if <size_t>index == self.nodes.size():
            node.count, node.left, node.right, node.labelled, node.rests_until = 0, -1, -1, 0, 0
            self.nodes.push_back(node)
        return index

    cdef inline double _n_log_n(self, int64_t n) noexcept nogil:
        return self.n_log_n_table[n] if n < TABLE_SIZE else n_log_n(n)

    cdef inline double _log_count(self, int64_t count) noexcept nogil:
        return self._n_log_n(count) / count if count else MISSING_LOG_COUNT

    cdef void _change(self, int32_t index, int64_t by) noexcept nogil:
        """Add to a string's count, and to those of its parts."""
        cdef SplitNode* node = &self.nodes[index]
        cdef int64_t old = node.count, new = old + by, sign
        cdef const atom_t* atoms
        cdef int32_t i, length
        node.count = new
        if node.left >= 0:
            self._change(node.left, by)
            self._change(node.right, by)
            if new == 0:
                node.left, node.rests_until = -1, 0
            return
        self.totals.tokens += by
        self.totals.sum_n_log_n += self._n_log_n(new) - self._n_log_n(old)
        if node.labelled:
            self.totals.labelled_log_counts += node.labelled * (
                self._log_count(new) - self._log_count(old)
            )
        if old == 0 or new == 0:
            sign = 1 if new else -1
            atoms, length = self.strings.get(index), self.strings.length(index)
            self.totals.morphs += sign
            self.totals.letters += sign * length
            for i in range(length):
                self.letter_counts[atoms[i]] += sign

    cdef int _join(self, int32_t index, int32_t cut, int64_t count) except -1 nogil:
        """Put back a string that was taken out, whole if `cut` is 0."""
        cdef int32_t left, right
        if cut:
            left = self._part(index, 0, cut)
            right = self._part(index, cut, self.strings.length(index))
            self.nodes[index].left, self.nodes[index].right = left, right
        self._change(index, count)
        return 0

    cdef double _cost(self) noexcept nogil:
        cdef BaselineTotals* totals = &self.totals
        cdef double cost = _unlabelled_cost(
            totals, self.letter_counts.data(), self.alphabet, self.corpus_weight
        )
        if totals.labelled_words:
            cost += self.annotation_weight * (
                (totals.labelled_tokens + totals.labelled_words) * log(totals.tokens + totals.words)
                - totals.labelled_words * log(totals.words)
                - totals.labelled_log_counts
            )
        return cost

    cdef int32_t _mark_cuts(self, int32_t index, uint8_t* cuts) noexcept nogil:
        cdef int32_t cut
        if self.nodes[index].left < 0:
            cuts[0] = 1
            return self.strings.length(index)
        cut = self._mark_cuts(self.nodes[index].left, cuts)
        return cut + self._mark_cuts(self.nodes[index].right, cuts + cut)

    # Prices

    cdef void _refresh_prices(self) noexcept nogil:
        cdef BaselineTotals* totals = &self.totals
        cdef double tokens = totals.tokens, morphs = totals.morphs
        cdef double symbols = tokens + totals.words, spelled = totals.letters + morphs
        cdef double repeat_price = log(tokens / (tokens - morphs + 1))
        cdef double symbol_price = (
            n_log_n(spelled + 1)
            - n_log_n(spelled)
            + log(spelled / max(spelled - self.alphabet.size(), 1))
        )
        cdef int64_t count, span = min(totals.morphs // DRIFT, 1024)
        cdef atom_t atom
        self.token_price = (
            self.corpus_weight * (log(symbols + 0.5) + 1)
            + repeat_price
            + self.annotation_weight * (totals.labelled_tokens + totals.labelled_words) / symbols
        )
        self.morph_price = (
            log(tokens / morphs)
            - repeat_price
            + symbol_price
            - (n_log_n(morphs + 1) - n_log_n(morphs))
            - log(morphs + 1)
        )
        self.prices_due = self.clock + min(span, (totals.tokens - totals.morphs) // DRIFT)
        if self.clock >= self.letter_prices_due:
            self.letter_prices_due = self.clock + max(span, <int64_t>self.alphabet.size() // 8)
            for atom in self.alphabet:
                count = self.letter_counts[atom]
                self.letter_prices[atom] = symbol_price - (n_log_n(count + 1) - n_log_n(count))

    cdef inline double _new_morph_price(self, int64_t count) noexcept nogil:
        return (
            count * self.token_price + self.morph_price - self.corpus_weight * self._n_log_n(count)
        )

    cdef double _price(self, int32_t index, int64_t count) noexcept nogil:
        """What `count` more uses of a string would cost, with its analysis as it is."""
        cdef const SplitNode* node = &self.nodes[index]
        cdef const atom_t* atoms
        cdef double price
        cdef int32_t i
        if node.left >= 0:
            return self._price(node.left, count) + self._price(node.right, count)
        if node.count:
            price = count * self.token_price - self.corpus_weight * (
                self._n_log_n(node.count + count) - self._n_log_n(node.count)
            )
        else:
            price, atoms = self._new_morph_price(count), self.strings.get(index)
            for i in range(self.strings.length(index)):
                price += self.letter_prices[atoms[i]]
        if node.labelled:
            price -= (
                self.annotation_weight
                * node.labelled
                * (self._log_count(node.count + count) - self._log_count(node.count))
            )
        return price

    # Search

    cdef inline void _prefetch_parts(self, int32_t index) noexcept nogil:
        cdef const SplitNode* node = &self.nodes[index]
        if node.left >= 0:
            prefetch(&self.nodes[node.left])
            prefetch(&self.nodes[node.right])
            prefetch(&self.strings.extents[node.left])
            prefetch(&self.strings.extents[node.right])

    cdef int32_t _best_cut(self, int32_t index, int64_t count) noexcept nogil:
        # A hash collision could misprice a cut here, but `_join` looks strings up in full.
        cdef const atom_t* atoms = self.strings.get(index)
        cdef const uint8_t* constraints = &self.constraints[self.strings.extents[index].start]
        cdef int32_t length = self.strings.length(index), best = 0, left, right
        cdef uint64_t[MAX_LENGTH + 1] left_hashes, right_hashes
        cdef int32_t[MAX_LENGTH + 1] lefts, rights, cuts
        cdef double[MAX_LENGTH + 1] spelling
        cdef uint64_t hashed = 0, tail = 0, power = HASH_BASE
        cdef double price, least, new_morph = self._new_morph_price(count), spelled = 0
        cdef Py_ssize_t cut, i, n = 0
        for cut in range(1, length):
            hashed = extend_hash(hashed, atoms[cut - 1])
            tail += (<uint64_t>atoms[length - cut] + 1) * power
            power *= HASH_BASE
            spelled += self.letter_prices[atoms[cut - 1]]
            left_hashes[cut], right_hashes[length - cut], spelling[cut] = hashed, tail, spelled
            prefetch(self.strings.home(hashed))
            prefetch(self.strings.home(tail))
        spelled += self.letter_prices[atoms[length - 1]]
        least = self._price(index, count) if self.nodes[index].labelled else new_morph + spelled
        # Otherwise two new morphs cost more than one.
        cdef bint weighs_all = new_morph <= 0 or self.nodes[index].labelled != 0
        for cut in range(1, length):
            lefts[n] = left = self.strings.guess(left_hashes[cut])
            rights[n] = right = self.strings.guess(right_hashes[cut])
            prefetch(self.nodes.data() + max(left, 0))
            prefetch(self.nodes.data() + max(right, 0))
            cuts[n] = cut
            n += (constraints[cut] == FREE) & (
                weighs_all | (max(left, right) >= 0) | (left_hashes[cut] == right_hashes[cut])
            )
        for i in range(n):
            cut, left, right = cuts[i], lefts[i], rights[i]
            if left_hashes[cut] == right_hashes[cut]:
                price = self._new_morph_price(2 * count) + spelling[cut]
                if left >= 0:
                    price = self._price(left, 2 * count)
            else:
                price = self._price(left, count) if left >= 0 else new_morph + spelling[cut]
                if price > least and not self.totals.labelled_words:  # only labels earn anything
                    continue
                price += (
                    self._price(right, count) if right >= 0 else new_morph + spelled - spelling[cut]
                )
            if price <= least:
                least, best = price, cut
        return best

    cdef int32_t _best_cut_exactly(self, int32_t index, int64_t count) except -1 nogil:
        cdef int32_t cut, best = 0
        cdef double cost, least = INFINITY
        cdef BaselineTotals before = self.totals
        for cut in range(self.strings.length(index)):
            if cut == 0 or self.constraints[self.strings.extents[index].start + cut] == FREE:
                self._join(index, cut, count)
                cost = self._cost()
                self._change(index, -count)
                self.totals = before  # without the rounding errors
                if cost <= least:
                    least, best = cost, cut
        return best

    cdef int _split_recursively(self, int32_t index) except -1 nogil:
        cdef int64_t count = self.nodes[index].count
        cdef int32_t cut, left = self.nodes[index].left, right = self.nodes[index].right
        cdef bint heavy = count > self.totals.tokens // HEAVY
        if self.nodes[index].rests_until > self.clock or self.strings.length(index) == 1:
            return 0
        self._change(index, -count)
        cut = self._best_cut_exactly(index, count) if heavy else self._best_cut(index, count)
        if left >= 0 and cut == self.strings.length(left):  # as before, so no need to look it up
            self.nodes[index].left, self.nodes[index].right = left, right
            self._change(index, count)
        else:
            self._join(index, cut, count)
        self.nodes[index].rests_until = self.clock + self.rest + 1
        if cut:
            left, right = self.nodes[index].left, self.nodes[index].right
            self._split_recursively(left)
            self._split_recursively(right)
        return 0

    cdef int _split_by_viterbi(self, int32_t index) except -1 nogil:
        cdef int64_t count = self.nodes[index].count
        cdef int32_t length = self.strings.length(index), start, end, part
        cdef const atom_t* atoms = self.strings.get(index)
        cdef uint8_t[MAX_LENGTH + 1] constraints
        cdef double spelled, new_morph = self._new_morph_price(count)
        cdef double* row
        if self.nodes[index].rests_until > self.clock:
            return 0
        for end in range(length):
            constraints[end] = self.constraints[self.strings.extents[index].start + end]
        constraints[length] = FORCED
        self.lattice.reset(length, constraints, LONGEST_VITERBI_MORPH, 1, NULL)
        self._change(index, -count)
        for end in range(1, length + 1):
            row, spelled = self.lattice.row(0, end), 0
            for start in range(end - 1, self.lattice.first[end] - 1, -1):
                spelled += self.letter_prices[atoms[start]]
                part = self.strings.find(atoms + start, end - start)
                if part < 0:
                    row[start] = new_morph + spelled
                elif self.nodes[part].left < 0:
                    row[start] = self._price(part, count)
                else:
                    row[start] = INFINITY
        self.lattice.best()
        self._change(index, count)
        self.nodes[index].rests_until = self.clock + self.rest + 1
        memset(constraints, 0, length)
        for part in range(self.lattice.path_size):
            constraints[self.lattice.path_ends[part]] = 1
        return self._impose(index, constraints)

    cdef int _impose(self, int32_t index, const uint8_t* cuts) except -1 nogil:
        """Split a morph where `cuts` is not 0, as far as its endings have no analysis yet."""
        cdef int32_t cut, length
        cdef int64_t count
        while self.nodes[index].left < 0 and self.nodes[index].rests_until != PINNED:
            cut, length, count = 1, self.strings.length(index), self.nodes[index].count
            while cut < length and not (
                cuts[cut] and self.constraints[self.strings.extents[index].start + cut] == FREE
            ):
                cut += 1
            if cut == length:
                break
            self._change(index, -count)
            self._join(index, cut, count)
            index, cuts = self.nodes[index].right, cuts + cut
        return 0

    # Earlier analyses, of which only the cuts are known and not the order they were made in

    cdef int _restore(
        self, int32_t index, const uint8_t* cuts, StringTable morphs
    ) except -1 nogil:
        """Split a string where `cuts` is not 0, into halves that upset no other analysis."""
        cdef const atom_t* atoms = self.strings.get(index)
        cdef int32_t cut, chosen = 0, length = self.strings.length(index)
        cdef int64_t count = self.nodes[index].count
        if self.nodes[index].left >= 0 or self.nodes[index].rests_until == PINNED:
            return 0
        if morphs.find(atoms, length) >= 0:
            return 0
        for cut in range(1, length):
            if cuts[cut] and self.constraints[self.strings.extents[index].start + cut] == FREE:
                chosen = cut
                if self._agrees(atoms, cut, cuts, morphs) and self._agrees(
                    atoms + cut, length - cut, cuts + cut, morphs
                ):
                    break
        if chosen:
            self._change(index, -count)
            self._join(index, chosen, count)
            self._restore(self.nodes[index].left, cuts, morphs)
            self._restore(self.nodes[index].right, cuts + chosen, morphs)
        return 0

    cdef bint _agrees(
        self, const atom_t* atoms, int32_t length, const uint8_t* cuts, StringTable morphs
    ) noexcept nogil:
        """Whether a string has these cuts, or is still free to get them."""
        cdef uint8_t[MAX_LENGTH + 1] present
        cdef int32_t cut, index = self.strings.find(atoms, length)
        memset(present, 0, length)
        if index >= 0 and self.nodes[index].left >= 0:
            self._mark_cuts(index, present)
        elif morphs.find(atoms, length) < 0:
            return True
        for cut in range(1, length):
            if present[cut] != (cuts[cut] != 0):
                return False
        return True
