# Training Allomorfessor Baseline (thesis 6.4.2.3 and 6.4.2.4).
#
# A node is a string. It is a morpheme, or it splits into a left node, a transformation of that
# node's string, and a right node. A transformation is counted with the morpheme that follows it,
# so a node passes those that reach it to its left child. Each word counts once.
#
# A trial changes no counts. It is priced by its own morphemes and by the going rates of the cost's
# global terms. `cost` is exact.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport log
from libc.stdint cimport int32_t, int64_t, uint8_t
from libcpp.algorithm cimport lexicographical_compare
from libcpp.vector cimport vector

import numpy as np

from ..._core.code_lengths cimport (
    counts_cost,
    lexicon_cost,
    log_binomial,
    log_factorial,
    n_log_n,
    sequences_cost,
)
from ..._core.edits cimport NO_LETTER, find_edits
from ..._core.lattice cimport FORBIDDEN, FORCED
from ..._core.strings cimport StringTable, atom_t, same_atoms, to_text
from ...segmentation._word_list cimport WordList


cpdef enum Limit:
    MOST_TRANSFORMATIONS = 1024

cdef enum:
    MOST_OPTIONS = 50
    SHORTEST_CHANGED = 4
    LONGEST_SUFFIX = 5
    MOST_DELETED = 2
    DEEPEST = 40  # nodes on one path, past which a lemma is not tried
    SETTLED_COUNT = 8  # a commoner node is searched only once in an epoch


cdef struct AllomorphNode:
    int64_t count
    int32_t left  # -1 in a morpheme
    int32_t right
    int32_t transformation  # 0 is the empty one
    int32_t epoch


cdef struct Use:
    int32_t transformation
    int64_t count


cdef struct Uses:
    const Use* first
    Py_ssize_t size


cdef inline Uses _view(const vector[Use]& uses) noexcept nogil:
    return Uses(uses.const_data(), uses.size())


cdef struct AllomorphTotals:
    double tokens
    double morphemes
    double letters
    double transformed  # tokens that follow a transformation that is not empty
    double transformations  # in use, with the empty one


cdef struct Option:
    double cost
    int32_t cut  # 0 for none
    int32_t lemma  # the left node, if it is transformed


@cython.final
cdef class AllomorphTrainer:
    cdef StringTable strings
    cdef vector[uint8_t] constraints  # beside the atoms of `strings`
    cdef vector[AllomorphNode] nodes
    cdef vector[vector[Use]] uses  # by node: the transformations that reach it, but the empty one
    cdef vector[int32_t] lemmas  # the words, by length and then alphabetically
    cdef StringTable transformations
    cdef vector[int64_t] transformation_counts
    cdef vector[int64_t] letter_counts
    cdef vector[atom_t] alphabet
    cdef AllomorphTotals totals
    cdef double n_words
    cdef double weight
    cdef int32_t epoch
    # The going rates: of a token, a new morpheme, each letter, and a transformed token.
    cdef double token_rate
    cdef double morpheme_rate
    cdef vector[double] letter_rates
    cdef double transformed_rate
    cdef double transformation_rate
    cdef int64_t stale_in
    cdef vector[int32_t] table
    cdef vector[atom_t] edits
    cdef readonly Py_ssize_t n_parts

    def __cinit__(self, WordList words not None, double corpus_weight):
        cdef Py_ssize_t at, node, start = 0
        cdef vector[Use] none
        self.strings, self.transformations = StringTable(), StringTable()
        self.transformations.add(self.edits.data(), 0)
        self.transformation_counts.push_back(0)
        self.weight, self.n_words, self.totals.transformations = corpus_weight, words.size(), 1
        self.alphabet = np.flatnonzero(np.bincount(words.atoms)).tolist()
        self.letter_counts.resize(self.alphabet.back() + 1)
        self.letter_rates.resize(self.letter_counts.size())
        for at in range(1, words.constraints.shape[0]):
            if words.constraints[at] == FORCED:
                node = self._node(&words.atoms[start], &words.constraints[start], at - start)
                self._add(node, 1, none, 1)
                start = at
                PyErr_CheckSignals()
        self.n_parts = self.nodes.size()
        texts, by_length = self.strings.texts(), {}
        for node in range(self.n_parts):
            by_length.setdefault(self.strings.length(node), []).append(node)
        for length in sorted(by_length):
            PyErr_CheckSignals()
            for node in sorted(by_length[length], key=texts.__getitem__):
                self.lemmas.push_back(node)

    def improve(self, const int64_t[::1] parts not None, int32_t epoch):
        cdef Py_ssize_t i
        self.epoch = epoch
        with nogil:
            for i in range(parts.shape[0]):
                self._optimize(parts[i], 0)

    def cost(self):
        cdef double total = self._global_cost(self.totals), unchanged
        cdef size_t node, i
        cdef Use use
        for node in range(self.nodes.size()):
            if self.nodes[node].left < 0:
                unchanged = self.nodes[node].count
                for use in self.uses[node]:
                    unchanged -= use.count
                    total -= self.weight * n_log_n(use.count)
                total -= self.weight * n_log_n(unchanged)
        for i in range(self.alphabet.size()):
            total -= n_log_n(self.letter_counts[self.alphabet[i]])
        for i in range(1, self.transformation_counts.size()):
            if self.transformation_counts[i]:
                total += self._form_cost(
                    self.transformations.get(i), self.transformations.length(i)
                )
        return total

    def morphemes(self):
        cdef size_t node
        cdef Use u
        return [
            (
                to_text(self.strings.get(node), self.strings.length(node)),
                self.nodes[node].count,
                {self._edits(u.transformation): u.count for u in self.uses[node] if u.count},
            )
            for node in range(self.nodes.size())
            if self.nodes[node].left < 0 and self.nodes[node].count
        ]

    cdef tuple _edits(self, int32_t index):
        cdef Py_ssize_t i, size = self.transformations.length(index)
        return tuple([self.transformations.get(index)[i] for i in range(size)])

    cdef double _global_cost(self, AllomorphTotals t) noexcept nogil:
        """All but the terms of single morphemes, letters and forms (equations 6.42 to 6.46)."""
        cdef double total = self.weight * sequences_cost(t.tokens, self.n_words, 0), letters = 0
        cdef size_t i
        for i in range(self.alphabet.size()):
            letters += self.letter_counts[self.alphabet[i]] > 0
        total += lexicon_cost(t.morphemes, t.letters, letters, 0)
        total += counts_cost(t.tokens, t.morphemes) + log(max(t.tokens - t.morphemes, 0) + 1)
        total += counts_cost(t.transformed, t.transformations - 1)
        for i in range(1, self.transformation_counts.size()):
            if self.transformation_counts[i]:
                total += log_binomial(
                    self.transformation_counts[i] + t.morphemes - 1, t.morphemes - 1
                )
        return total - log_factorial(t.transformations)

    cdef void _refresh_rates(self) noexcept nogil:
        cdef AllomorphTotals now = self.totals, more
        cdef size_t i
        cdef int64_t count
        cdef double letter_rate, base = self._global_cost(now)
        more, more.tokens = now, now.tokens + 1
        self.token_rate = self._global_cost(more) - base
        more.morphemes += 1
        self.morpheme_rate = self._global_cost(more) - base - self.token_rate
        more, more.letters = now, now.letters + 1
        letter_rate = self._global_cost(more) - base
        more, more.transformed = now, now.transformed + 1
        self.transformed_rate = self._global_cost(more) - base
        more.transformations += 1
        self.transformation_rate = self._global_cost(more) - base - self.transformed_rate
        for i in range(self.alphabet.size()):
            count = self.letter_counts[self.alphabet[i]]
            self.letter_rates[self.alphabet[i]] = letter_rate - n_log_n(count + 1) + n_log_n(count)
        self.stale_in = <int64_t>(now.morphemes / 64)

    cdef double _form_cost(self, const atom_t* edits, Py_ssize_t size) noexcept nogil:
        """Equations 6.47 and 6.48."""
        cdef double total = size // 3
        cdef Py_ssize_t i
        for i in range(0, size, 3):
            total += edits[i] + log(2)
            total += log(self.alphabet.size()) * (1 + (edits[i + 2] != NO_LETTER))
        return total

    cdef int32_t _node(
        self, const atom_t* atoms, const uint8_t* constraints, int32_t n
    ) except -1 nogil:
        cdef int32_t node = self.strings.add(atoms, n)
        if <size_t>node == self.nodes.size():
            self.nodes.push_back(AllomorphNode(0, -1, -1, 0, 0))
            self.uses.resize(node + 1)
            self.constraints.insert(self.constraints.end(), constraints, constraints + n)
        return node

    cdef int _add(
        self, int32_t node, int64_t count, const vector[Use]& reaching, int sign
    ) except -1 nogil:
        """Add or remove `count` uses of a node, some of which follow transformations."""
        cdef AllomorphNode before = self.nodes[node]
        cdef vector[Use] inner
        cdef size_t i
        self.nodes[node].count += sign * count
        for i in range(reaching.size()):
            self._use(node, reaching[i].transformation)[0] += sign * reaching[i].count
        if before.left < 0:
            self.totals.tokens += sign * count
            if not before.count or not self.nodes[node].count:
                self.totals.morphemes += sign
                self.totals.letters += sign * self.strings.length(node)
                for i in range(<size_t>self.strings.length(node)):
                    self.letter_counts[self.strings.get(node)[i]] += sign
            return 0
        if before.transformation:
            inner.push_back(Use(before.transformation, count))
            self.totals.transformed += sign * count
            self.totals.transformations -= self.transformation_counts[before.transformation] > 0
            self.transformation_counts[before.transformation] += sign * count
            self.totals.transformations += self.transformation_counts[before.transformation] > 0
        self._add(before.left, count, reaching, sign)
        self._add(before.right, count, inner, sign)
        if not self.nodes[node].count:
            self.nodes[node].left = -1
        return 0

    cdef int64_t* _use(self, int32_t node, int32_t transformation) except NULL nogil:
        cdef size_t i
        for i in range(self.uses[node].size()):
            if self.uses[node][i].transformation == transformation:
                return &self.uses[node][i].count
        self.uses[node].push_back(Use(transformation, 0))
        return &self.uses[node].back().count

    cdef double _price(
        self,
        int32_t node,
        const atom_t* atoms,
        int32_t n,
        int64_t count,
        Uses reaching,
    ) noexcept nogil:
        """Of `count` more uses of a string, whose node is -1 if it has none."""
        cdef Use inner, use
        cdef double had, unchanged, total = count * self.token_rate, plain = count
        cdef Py_ssize_t i, j
        cdef AllomorphNode known = self.nodes[node] if node >= 0 else AllomorphNode(0, -1, -1, 0, 0)
        if known.left >= 0:
            total = self._price_node(known.left, count, reaching)
            inner = Use(known.transformation, count)
            if known.transformation:
                total += self._transformation_price(known.transformation, count)
            return total + self._price_node(
                known.right, count, Uses(&inner, known.transformation != 0)
            )
        unchanged = known.count
        if not known.count:
            total += self.morpheme_rate
            for i in range(n):
                total += self.letter_rates[atoms[i]]
        else:
            for j in range(<Py_ssize_t>self.uses[node].size()):
                unchanged -= self.uses[node][j].count
        for i in range(reaching.size):
            use = reaching.first[i]
            had, plain = 0, plain - use.count
            for j in range(<Py_ssize_t>self.uses[node].size() if known.count else 0):
                if self.uses[node][j].transformation == use.transformation:
                    had = self.uses[node][j].count
            total -= self.weight * (n_log_n(had + use.count) - n_log_n(had))
        return total - self.weight * (n_log_n(unchanged + plain) - n_log_n(unchanged))

    cdef inline double _price_node(self, int32_t node, int64_t count, Uses reaching) noexcept nogil:
        return self._price(node, self.strings.get(node), self.strings.length(node), count, reaching)

    cdef double _transformation_price(self, int32_t index, int64_t count) noexcept nogil:
        """Index -1 is a new one."""
        cdef double had = self.transformation_counts[index] if index >= 0 else 0
        cdef double others = max(self.totals.morphemes - 1, 0)
        cdef double total = log_binomial(had + count + others, others)
        return total - log_binomial(had + others, others) + count * self.transformed_rate

    cdef bint _leads_to(self, int32_t node, int32_t target, int depth) noexcept nogil:
        """Also true if the path is too long to take further."""
        if node == target or depth > DEEPEST:
            return True
        return self.nodes[node].left >= 0 and (
            self._leads_to(self.nodes[node].left, target, depth + 1)
            or self._leads_to(self.nodes[node].right, target, depth + 1)
        )

    cdef Py_ssize_t _first_lemma(
        self, Py_ssize_t length, const atom_t* start, Py_ssize_t n
    ) noexcept nogil:
        cdef Py_ssize_t middle, low = 0, high = self.lemmas.size()
        cdef int32_t lemma
        while low < high:
            middle = (low + high) // 2
            lemma = self.lemmas[middle]
            if self.strings.length(lemma) < length or (
                self.strings.length(lemma) == length
                and lexicographical_compare(
                    self.strings.get(lemma), self.strings.get(lemma) + n, start, start + n
                )
            ):
                low = middle + 1
            else:
                high = middle
        return low

    cdef int _optimize(self, int32_t node, int depth) except -1 nogil:
        cdef int64_t count = self.nodes[node].count
        cdef Py_ssize_t cut, n = self.strings.length(node), start = self.strings.extents[node].start
        cdef vector[Use] reaching
        cdef int32_t left, right, options = 1
        cdef const atom_t* atoms = self.strings.get(node)
        cdef Option best
        cdef Use use
        cdef double cost
        if not count or n < 2 or count > SETTLED_COUNT and self.nodes[node].epoch == self.epoch:
            return 0
        for use in self.uses[node]:
            if use.count:
                reaching.push_back(use)
        self.nodes[node].epoch = self.epoch
        self._add(node, count, reaching, -1)
        self.stale_in -= 1
        if self.stale_in < 0:
            self._refresh_rates()
        best = Option(self._price(node, atoms, n, count, _view(reaching)), 0, -1)
        for cut in range(1, n):
            if self.constraints[start + cut] != FORBIDDEN:
                left, right = self.strings.find(atoms, cut), self.strings.find(atoms + cut, n - cut)
                cost = self._price(left, atoms, cut, count, _view(reaching))
                cost += self._price(right, atoms + cut, n - cut, count, Uses(NULL, 0))
                options += 1
                if cost <= best.cost and not self._returns(left, right, node):
                    best = Option(cost, cut, -1)
        if n >= SHORTEST_CHANGED and depth < DEEPEST:
            self._try_lemmas(node, count, reaching, MOST_OPTIONS - options, &best)
        if best.cut:
            self._split(node, best)
        self._add(node, count, reaching, 1)
        if best.cut:
            left, right = self.nodes[node].left, self.nodes[node].right
            self._optimize(left, depth + 1)
            if right != left:
                self._optimize(right, depth + 1)
        return 0

    cdef inline bint _returns(self, int32_t left, int32_t right, int32_t node) noexcept nogil:
        """A lemma can be longer than its word, so a split might lead back to the word."""
        return (left >= 0 and self._leads_to(left, node, 0)) or (
            right >= 0 and self._leads_to(right, node, 0)
        )

    cdef int _try_lemmas(
        self, int32_t node, int64_t count, const vector[Use]& reaching, int options, Option* best
    ) except -1 nogil:
        """GETALLOMORPHANALYSES of figure 6.18: short suffixes first, and then long lemmas."""
        cdef const atom_t* atoms = self.strings.get(node)
        cdef Py_ssize_t cut, length, at, n = self.strings.length(node)
        cdef Py_ssize_t kept = n - (4 if n >= 6 else 3)
        cdef int32_t suffix, lemma, index
        cdef Use inner
        cdef double cost
        for cut in range(n - 1, max(n - LONGEST_SUFFIX, 1) - 1, -1):
            suffix = self.strings.find(atoms + cut, n - cut)
            if suffix < 0 or not self.nodes[suffix].count or self.nodes[suffix].left >= 0:
                continue
            if self.constraints[self.strings.extents[node].start + cut] == FORBIDDEN:
                continue
            for length in range(cut + MOST_DELETED, max(cut, kept, SHORTEST_CHANGED) - 1, -1):
                for at in range(self._first_lemma(length, atoms, kept), self.n_parts):
                    lemma = self.lemmas[at]
                    if self.strings.length(lemma) != length or not same_atoms(
                        self.strings.get(lemma), atoms, kept
                    ):
                        break
                    options -= 1
                    if options < 0:
                        return 0
                    cost = self._price_node(lemma, count, _view(reaching))
                    if cost >= best.cost or self._leads_to(lemma, node, 0):
                        continue
                    index = self._find_transformation(lemma, atoms, cut)
                    if index == 0:
                        continue
                    if index < 0 or not self.transformation_counts[index]:
                        if self._is_full():
                            continue
                        cost += self.transformation_rate
                        cost += self._form_cost(self.edits.data(), self.edits.size())
                    inner = Use(index, count)
                    cost += self._price_node(suffix, count, Uses(&inner, 1))
                    if cost < best.cost:
                        cost += self._transformation_price(index, count)
                    if cost < best.cost:
                        best[0] = Option(cost, cut, lemma)
        return 0

    cdef inline bint _is_full(self) noexcept nogil:
        return self.totals.transformations >= <int>Limit.MOST_TRANSFORMATIONS

    cdef int32_t _find_transformation(
        self, int32_t lemma, const atom_t* atoms, Py_ssize_t n
    ) except -2 nogil:
        """Leaves its edits in `edits`."""
        find_edits(
            self.strings.get(lemma), self.strings.length(lemma), atoms, n, False, self.table,
            self.edits,
        )
        return self.transformations.find(self.edits.data(), self.edits.size())

    cdef int _split(self, int32_t node, Option option) except -1 nogil:
        # Copies, as adding a node can move what the tables hold.
        cdef Py_ssize_t n = self.strings.length(node), start = self.strings.extents[node].start
        cdef vector[atom_t] atoms
        cdef vector[uint8_t] constraints
        cdef int32_t right, left = option.lemma, transformation = 0, cut = option.cut
        atoms.assign(self.strings.get(node), self.strings.get(node) + n)
        constraints.assign(self.constraints.begin() + start, self.constraints.begin() + start + n)
        if left < 0:
            left = self._node(atoms.data(), constraints.data(), cut)
        else:
            self._find_transformation(left, atoms.data(), cut)
            transformation = self.transformations.add(self.edits.data(), self.edits.size())
            self.transformation_counts.resize(self.transformations.size())
        right = self._node(atoms.data() + cut, constraints.data() + cut, n - cut)
        self.nodes[node] = AllomorphNode(0, left, right, transformation, self.epoch)
        return 0
