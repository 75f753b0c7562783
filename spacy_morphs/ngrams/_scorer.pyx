# An n-gram model as a trie in one hash table, keyed by history and unit.
#
# A walk down the trie starts at every place in the text, and all walks take their steps together,
# an order at a time. So no step waits for another, and their cache misses overlap even within one
# sentence. A step that finds its n-gram overwrites the probability that a shorter one gave. A step
# that does not adds the back-off weight of its history, and ends the walk.
#
# The shared trie does not serve here: with thousands of units its double array is mostly holes.
#
# In a clustered model the trie holds only histories. A second table maps a cluster and a unit to
# the unit's own share, which each step interpolates with what the shorter ones gave (thesis, 4.66).

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport exp, log
from libc.stdint cimport int32_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from .._core.buckets cimport BucketTable, allocate, claim, find, home, pair, value_of
from ._token_reader cimport FORGET, START, UNKNOWN, CharacterModel, TokenReader
from .._core.token_index cimport TokenIndex
from .._core.strings cimport prefetch

import numpy as np

cdef enum:
    WINDOW = 512  # places that walk together
    LONGEST = 64  # MAX_ORDER
    AHEAD = 32
    BLOCK = 1 << 20  # units between two looks at Ctrl-C
    LONGEST_KEPT = 1 << 16  # of a spare reader's buffers
    NO_UNIT = 0x7FFFFFFF  # in place of <s>, so that no walk goes on into the next sentence


cdef struct Values:
    float log_prob
    float backoff  # LEAF if it is zero and the n-gram is the history of none


cdef struct Walk:
    uint64_t key  # of its next step
    uint32_t bucket
    int32_t place
    float backoff


cdef float LEAF = 1e30


cdef inline uint32_t _aim(BucketTable table, uint64_t key) noexcept nogil:
    """A step that is bound to fail looks into the first bucket, which is in the cache."""
    return home(table, key) * (<uint32_t>key != NO_UNIT)


cdef uint32_t _insert(BucketTable table, uint64_t key, Values values) except? 0 nogil:
    """Returns the slot."""
    cdef uint32_t bucket = home(table, key)
    if find(table, &bucket, key):
        with gil:
            raise ValueError("an n-gram is there twice")
    cdef int found = claim(table, bucket, key)
    (<Values*>value_of(table, bucket, found))[0] = values
    return 4 * bucket + found - 1


@cython.final
cdef class NgramScorer:
    # As a history, the unigram of w is 1 + w, and the n-gram in slot s is 1 + n_units + s.
    cdef BucketTable ngrams, shares
    cdef object ngram_memory, share_memory
    cdef vector[Values] unigrams
    cdef vector[int32_t] clusters  # by history; empty unless the model is clustered
    cdef int32_t n_units
    cdef int32_t unknown  # how a walk sees <unk>: as NO_UNIT if no longer n-gram ends in it

    def __cinit__(
        self,
        int32_t n_units,
        const int32_t[::1] parents not None,
        const int32_t[::1] units not None,
        const float[::1] log_probs not None,
        const float[::1] backoffs not None,
        clusters=None,
    ):
        cdef Py_ssize_t node, later, size = parents.shape[0]
        # First 1 for each node with children, then its number as a history.
        cdef vector[uint32_t] histories = vector[uint32_t](size, clusters is not None)
        cdef Values values
        cdef uint64_t key
        self.n_units, self.unknown = n_units, NO_UNIT if clusters is None else UNKNOWN
        self.ngram_memory = allocate(&self.ngrams, size - n_units)
        with nogil:
            for node in range(1, size):
                histories[parents[node]] = 1
            for node in range(1, size):
                if node % BLOCK == 0:
                    with gil:
                        PyErr_CheckSignals()
                later = min(node + AHEAD, size - 1)
                key = pair(histories[parents[later]], units[later])
                prefetch(self.ngrams.buckets + home(self.ngrams, key))
                values = Values(log_probs[node], backoffs[node])
                if not histories[node] and values.backoff == 0:
                    values.backoff = LEAF
                if node <= n_units:
                    self.unigrams.push_back(values)
                    histories[node] = node
                else:
                    if units[node] == UNKNOWN:
                        self.unknown = UNKNOWN
                    key = pair(histories[parents[node]], units[node])
                    histories[node] = 1 + n_units + _insert(self.ngrams, key, values)
        if clusters is not None:
            self._add_clusters(histories, clusters[0], clusters[1], clusters[2], clusters[3])

    def log_probs(self, const int32_t[::1] text not None):
        cdef float[::1] found = np.empty(text.shape[0], np.float32)
        cdef Py_ssize_t start
        for start in range(0, text.shape[0], BLOCK):
            with nogil:
                self._score(&text[0], start, min(start + BLOCK, text.shape[0]), &found[0])
            PyErr_CheckSignals()
        return np.asarray(found)

    cdef int _add_clusters(
        self,
        const vector[uint32_t]& histories,
        const int32_t[::1] of_nodes,
        const int32_t[::1] of_shares,
        const int32_t[::1] units,
        const float[::1] shares,
    ) except -1:
        cdef Py_ssize_t i
        self.share_memory = allocate(&self.shares, shares.shape[0])
        for i in range(shares.shape[0]):
            _insert(self.shares, pair(of_shares[i], units[i]), Values(shares[i], 0))
        self.clusters.resize(1 + self.n_units + 4 * self.ngrams.size)
        for i in range(1, of_nodes.shape[0]):
            self.clusters[histories[i]] = of_nodes[i]
        return 0

    cdef double _score(
        self, const int32_t* text, Py_ssize_t start, Py_ssize_t stop, float* found
    ) noexcept nogil:
        """The sum over these places. `found`, if it is there, gets each."""
        cdef float[LONGEST + WINDOW + 1] window
        cdef Py_ssize_t place, first, end
        cdef double total = 0
        while start < stop:
            first, end = start, min(start + WINDOW, stop)
            while first > max(start - LONGEST, 0) and not _opens(text[first]):
                first -= 1
            self._walk(text + first, end - first, window)
            for place in range(start, end):
                window[place - first] *= not _opens(text[place])
                total += window[place - first]
                if found:
                    found[place] = window[place - first]
            start = end
        return total

    cdef void _walk(self, const int32_t* text, int32_t size, float* found) noexcept nogil:
        cdef int32_t[LONGEST + WINDOW + 2] following
        cdef Walk[LONGEST + WINDOW + 1] walks
        cdef BucketTable table = self.ngrams
        cdef Walk walk
        cdef Values values
        cdef float[2] outcomes
        cdef int32_t i, unit, going, n = 0
        cdef uint64_t key
        cdef uint32_t bucket
        cdef int hit
        for i in range(size):
            unit = text[i] if <uint32_t>text[i] < <uint32_t>self.n_units else UNKNOWN
            following[i] = NO_UNIT if _opens(text[i]) else unit if unit else self.unknown
            found[i] = self.unigrams[unit].log_prob
            walks[n] = Walk(pair(1 + unit, 0), 0, i + 1, self.unigrams[unit].backoff)
            n += (walks[n].backoff < LEAF) & (text[i] != FORGET)
        following[size], following[size + 1], found[size] = NO_UNIT, NO_UNIT, 0
        # From here on nothing branches on the data, as no guess would be right for long.
        for i in range(n):
            walks[i].key |= following[walks[i].place]
            walks[i].bucket = _aim(table, walks[i].key)
            prefetch(table.buckets + walks[i].bucket)
        while n:
            if not self.clusters.empty():
                self._interpolate(walks, n, found)
            going = 0
            for i in range(n):
                walk, bucket = walks[i], walks[i].bucket
                hit = find(table, &bucket, walk.key)
                values = (<Values*>value_of(table, bucket, hit))[0]
                if self.clusters.empty():
                    outcomes[0], outcomes[1] = found[walk.place] + walk.backoff, values.log_prob
                    found[walk.place] = outcomes[hit != 0]
                key = pair(self.n_units + 4 * <uint64_t>bucket + hit, following[walk.place + 1])
                hit = (hit != 0) & (values.backoff < LEAF)
                bucket = _aim(table, key) * hit
                prefetch(table.buckets + bucket)
                walks[going] = Walk(key, bucket, walk.place + 1, values.backoff)
                going += hit
            n = going

    cdef void _interpolate(self, const Walk* walks, int32_t n, float* found) noexcept nogil:
        cdef int32_t i, cluster
        cdef uint64_t key
        cdef uint32_t bucket
        cdef double share
        cdef int hit
        for i in range(n):
            found[walks[i].place] += walks[i].backoff
            cluster = self.clusters[walks[i].key >> 32]
            key = pair(cluster, <uint32_t>walks[i].key)
            bucket = home(self.shares, key)
            hit = find(self.shares, &bucket, key) if cluster else 0
            share = (<Values*>value_of(self.shares, bucket, hit)).log_prob if hit else 0
            if share > 0:
                found[walks[i].place] = log(share + exp(found[walks[i].place]))


@cython.final
cdef class SentenceScorer:
    cdef NgramScorer scorer
    cdef TokenIndex vocabulary
    cdef CharacterModel character_model
    cdef TokenReader spare  # the GIL keeps two threads from taking it

    def __cinit__(
        self, NgramScorer scorer not None, TokenIndex index not None, CharacterModel character_model
    ):
        self.scorer, self.vocabulary, self.character_model = scorer, index, character_model

    def log_prob(self, tokens):
        """The natural log probability of one sentence, with its end."""
        cdef TokenReader reader = self.spare
        self.spare = None
        if reader is None:
            reader = TokenReader(self.vocabulary, None, self.character_model)
        reader.add(tokens)
        cdef Py_ssize_t size = reader.numbers.size()
        cdef double total = self.scorer._score(reader.numbers.data(), 0, size, NULL)
        total += reader.spelled
        if size + reader.narrowed.size() + reader.atoms.capacity() < LONGEST_KEPT:
            reader.numbers.clear()
            reader.spelled, self.spare = 0, reader
        return total


cdef inline bint _opens(int32_t number) noexcept nogil:
    return (number == START) | (number == FORGET)
