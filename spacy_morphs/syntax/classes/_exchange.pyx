# Word classes by the exchange algorithm.
#
# With f(n) = n ln n, the class-bigram log-likelihood of a text is the sum of f over the counts of
# class pairs, less twice its sum over the counts of classes, plus its sum over the counts of words.
# A sweep takes each word out of its class, and puts it where that is highest. Word 0, the sentence
# end, stays alone in class 0.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, int64_t, uint32_t
from libcpp.vector cimport vector

from ..._core.code_lengths cimport n_log_n
from ..._core.strings cimport to_array


cdef enum:
    TABLE = 1 << 15
    DEALT = 10
    STEP = 1 << 22  # roughly, operations between two looks at Ctrl-C

cdef double LEAST_GAIN = 1e-6  # so that rounding moves no word to and fro


cdef struct Neighbour:
    int32_t word
    int32_t count


@cython.final
cdef class Contexts:
    """The words on one side of each word, and the pairs of classes as seen from that side."""
    cdef vector[int64_t] firsts
    cdef vector[Neighbour] neighbours
    cdef vector[int32_t] pairs  # a row for the neighbour's class, a column for the word's
    cdef vector[double] values  # f of each of `pairs`
    cdef vector[int32_t] counts  # of the current word's neighbours, by class
    cdef vector[int32_t] present  # the classes where those are not 0

    cdef int32_t gather(self, int32_t word, const int32_t* classes) noexcept nogil:
        """Count the neighbours by class. Those that are the word itself are returned instead."""
        cdef int32_t group, repeats = 0
        cdef int64_t i
        for group in self.present:
            self.counts[group] = 0
        self.present.clear()
        for i in range(self.firsts[word], self.firsts[word + 1]):
            if self.neighbours[i].word == word:
                repeats = self.neighbours[i].count
                continue
            group = classes[self.neighbours[i].word]
            if self.counts[group] == 0:
                self.present.push_back(group)  # reserved
            self.counts[group] += self.neighbours[i].count
        return repeats


@cython.final
cdef class Exchange:
    cdef Contexts after, before
    cdef int32_t n_words, n_classes
    cdef vector[int32_t] word_counts, class_counts, classes, members
    cdef vector[double] table, gains

    def __cinit__(self, const uint32_t[::1] text not None, int32_t n_words, int32_t n_classes):
        cdef int32_t word, i
        cdef int64_t at
        cdef Contexts side
        if n_classes < 2 or n_words < 2 or text.shape[0] < 2:
            raise ValueError("there must be a class, a word and a text")
        self.n_words, self.n_classes = n_words, n_classes
        self.after, self.before = Contexts(), Contexts()
        for side in (self.after, self.before):
            side.pairs.resize(n_classes * n_classes)
            side.values.resize(n_classes * n_classes)
            side.counts.resize(n_classes)
            side.present.reserve(n_classes)
        self.class_counts.resize(n_classes)
        self.members.resize(n_classes)
        self.gains.resize(n_classes)
        for i in range(TABLE):
            self.table.push_back(n_log_n(i))
        with nogil:
            self._count_successors(&text[0], text.shape[0] - 1)
            self._transpose()
            # Common words are dealt out in turn, as one that started alone would never leave its
            # class. The others start together, in the last.
            for word in range(n_words):
                i = 1 + (word - 1) % (n_classes - 1) if word < DEALT * n_classes else n_classes - 1
                self.classes.push_back(i if word else 0)
                self.class_counts[self.classes[word]] += self.word_counts[word]
                self.members[self.classes[word]] += 1
            for word in range(n_words):
                for at in range(self.after.firsts[word], self.after.firsts[word + 1]):
                    self._add_pair(
                        self.classes[word],
                        self.classes[self.after.neighbours[at].word],
                        self.after.neighbours[at].count,
                    )

    def sweep(self, int32_t stop):
        cdef int32_t word = 1
        cdef int64_t work, moved = 0
        stop = min(stop, self.n_words)
        while word < stop:
            with nogil:
                work = 0
                while word < stop and work < STEP:
                    moved += self._visit(word)
                    work += (self.after.present.size() + 2) * self.n_classes
                    word += 1
            PyErr_CheckSignals()
        return moved

    def log_likelihood(self):
        cdef double value, total = 0
        cdef int32_t count
        for value in self.after.values:
            total += value
        for count in self.class_counts:
            total -= 2 * n_log_n(count)
        for count in self.word_counts:
            total += n_log_n(count)
        return total

    def word_classes(self):
        return to_array(self.classes.data(), self.n_words, "int32")

    def class_pairs(self):
        pairs = to_array(self.before.pairs.data(), self.before.pairs.size(), "int32")
        return pairs.reshape(self.n_classes, self.n_classes)

    cdef int _count_successors(self, const uint32_t* text, int64_t size) except -1 nogil:
        cdef uint32_t last = self.n_words - 1
        cdef vector[int64_t] ends = vector[int64_t](self.n_words)
        cdef vector[int32_t] counts = vector[int32_t](self.n_words)
        cdef vector[int32_t] successors = vector[int32_t](size)
        cdef Neighbour neighbour
        cdef int64_t i, at = 0
        cdef int32_t word
        self.word_counts.resize(self.n_words)
        for i in range(size):
            self.word_counts[min(text[i], last)] += 1
        for word in range(1, self.n_words):
            ends[word] = ends[word - 1] + self.word_counts[word - 1]
        for i in range(size):
            word = min(text[i], last)
            successors[ends[word]] = min(text[i + 1], last)
            ends[word] += 1
        self.after.firsts.push_back(0)
        for word in range(self.n_words):
            for i in range(at, ends[word]):
                if counts[successors[i]] == 0:
                    neighbour.word = successors[i]
                    self.after.neighbours.push_back(neighbour)
                counts[successors[i]] += 1
            for i in range(self.after.firsts.back(), <int64_t>self.after.neighbours.size()):
                self.after.neighbours[i].count = counts[self.after.neighbours[i].word]
                counts[self.after.neighbours[i].word] = 0
            self.after.firsts.push_back(self.after.neighbours.size())
            at = ends[word]
        return 0

    cdef int _transpose(self) except -1 nogil:
        cdef Neighbour neighbour
        cdef int32_t word
        cdef int64_t i, at
        # Each entry is first the start of the word before, and filling moves it on to its own.
        self.before.firsts.resize(self.n_words + 2)
        self.before.neighbours.resize(self.after.neighbours.size())
        cdef int64_t* firsts = self.before.firsts.data()
        for neighbour in self.after.neighbours:
            firsts[neighbour.word + 2] += 1
        for word in range(self.n_words):
            firsts[word + 2] += firsts[word + 1]
        for word in range(self.n_words):
            for i in range(self.after.firsts[word], self.after.firsts[word + 1]):
                neighbour = self.after.neighbours[i]
                at = firsts[neighbour.word + 1]
                firsts[neighbour.word + 1] += 1
                self.before.neighbours[at].word = word
                self.before.neighbours[at].count = neighbour.count
        return 0

    cdef inline double _f(self, int32_t n) noexcept nogil:
        return self.table[n] if n < TABLE else n_log_n(n)

    cdef inline void _add_pair(self, int32_t first, int32_t second, int32_t count) noexcept nogil:
        cdef int32_t at = first * self.n_classes + second, mirror = second * self.n_classes + first
        count += self.before.pairs[at]
        self.before.pairs[at] = self.after.pairs[mirror] = count
        self.before.values[at] = self.after.values[mirror] = self._f(count)

    cdef void _shift(self, int32_t word, int32_t repeats, int32_t sign) noexcept nogil:
        cdef int32_t other, group = self.classes[word]
        for other in self.after.present:
            self._add_pair(group, other, sign * self.after.counts[other])
        for other in self.before.present:
            self._add_pair(other, group, sign * self.before.counts[other])
        self._add_pair(group, group, sign * repeats)
        self.class_counts[group] += sign * self.word_counts[word]
        self.members[group] += sign

    cdef void _price(self, Contexts side) noexcept nogil:
        cdef int32_t other, group, count
        cdef const int32_t* pairs
        cdef const double* values
        cdef double* gains = self.gains.data()
        cdef double own
        for other in side.present:
            pairs = side.pairs.data() + other * self.n_classes
            values = side.values.data() + other * self.n_classes
            count, own = side.counts[other], gains[other]
            for group in range(1, self.n_classes):
                gains[group] += self._f(pairs[group] + count) - values[group]
            gains[other] = own  # the pair of a class with itself is priced once, for both sides

    cdef bint _visit(self, int32_t word) noexcept nogil:
        cdef int32_t group, at, added, old = self.classes[word], best = old
        if self.members[old] == 1:  # merging two classes never raises the likelihood
            return False
        cdef int32_t repeats = self.after.gather(word, self.classes.data())
        self.before.gather(word, self.classes.data())
        self._shift(word, repeats, -1)
        for group in range(1, self.n_classes):
            at = group * (self.n_classes + 1)
            added = repeats + self.after.counts[group] + self.before.counts[group]
            self.gains[group] = 2 * (
                self._f(self.class_counts[group])
                - self._f(self.class_counts[group] + self.word_counts[word])
            )
            if added:
                self.gains[group] += self._f(self.after.pairs[at] + added) - self.after.values[at]
        self._price(self.after)
        self._price(self.before)
        self.gains[old] += LEAST_GAIN
        for group in range(1, self.n_classes):
            if self.gains[group] > self.gains[best]:
                best = group
        self.classes[word] = best
        self._shift(word, repeats, 1)
        return best != old
