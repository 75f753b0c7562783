# The lattice: all the ways to cut a sequence into pieces, each piece in one of a few states.
#
# A model calls `reset`, then writes the cost in nats of every edge: `row(state, end)[start]` for
# each start from `first[end]` up to `end`, INFINITY where there is none. A path costs its edges
# plus its transitions. Transitions are a square matrix, from by to, in which the last index is the
# edge of the sequence. A lattice belongs to one thread.
#
# `best` and `nbest` add costs. `sum`, `sample` and `flow` multiply weights, which `weigh` makes
# from the costs. A trainer may write weights in place of costs, if they cannot underflow.

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libcpp.utility cimport pair
from libcpp.vector cimport vector


cdef enum:
    MAX_STATES = 8

cdef enum Constraint:
    # What may happen before an atom.
    FREE = 0
    FORBIDDEN = 1
    FORCED = 2


cdef struct Ending:
    # The pieces from `start` to the end of the sequence, for the n-best search.
    int32_t start
    int32_t rest  # the ending that follows the first piece
    double ahead[MAX_STATES]  # their cost after each state, less the least of those


cdef struct Path:
    vector[int32_t] ends
    double cost


@cython.final
cdef class Lattice:
    cdef int32_t length
    cdef int32_t n_states
    cdef const double* transitions  # borrowed from the model; NULL for one state and no cost
    cdef vector[int32_t] first
    cdef vector[double] edges
    cdef double[(MAX_STATES + 1) * (MAX_STATES + 1)] transition_weights
    # Forward costs or weights, by state and position: of leaving a piece, and of starting one.
    cdef vector[double] leaving
    cdef vector[double] entering
    cdef vector[double] backward
    cdef double total
    # The result of `best` and `sample`.
    cdef int32_t path_size
    cdef vector[int32_t] path_ends
    cdef vector[uint8_t] path_states
    # Scratch space for `nbest`.
    cdef vector[Ending] endings
    cdef vector[pair[double, int32_t]] queue  # minus the cost, and the ending; in rising order

    # `constraints` has length + 1 entries, or is NULL if all are free. A piece is longer than
    # `longest` only where no cut is allowed inside it.
    cdef int reset(
        self,
        int32_t length,
        const uint8_t* constraints,
        int32_t longest,
        int32_t n_states,
        const double* transitions,
    ) except -1 nogil
    # The least cost. Ties go to the longer last piece. With no path, the whole is one piece.
    cdef double best(self) noexcept nogil
    # Replaces costs by weights, exp(-sharpness * cost) up to a scale. A path's cost times
    # sharpness is the returned number less the log of its weight.
    cdef double weigh(self, double sharpness) noexcept nogil
    # The total weight of all paths.
    cdef double sum(self) noexcept nogil
    # After a positive `sum`: draws a path.
    cdef void sample(self, uint64_t* random) noexcept nogil
    # After a positive `sum`: replaces each edge by its probability, and writes that of a cut at
    # each position from 0 to length.
    cdef void flow(self, double* cuts) noexcept nogil
    # Fills empty `paths` with the cheapest distinct ways to cut, each in its best states.
    cdef int nbest(self, size_t n, vector[Path]& paths) except -1 nogil

    cdef int _extend(self, int32_t index, double cost, size_t wanted) except -1 nogil
    cdef double _enter(self, int32_t position, int32_t state) noexcept nogil
    cdef void _trace(self, uint64_t* random) noexcept nogil

    cdef inline double* row(self, Py_ssize_t state, Py_ssize_t end) noexcept nogil:
        return self.edges.data() + (end * self.n_states + state) * self.length

    cdef inline double transition(self, int32_t source, int32_t target) noexcept nogil:
        if self.transitions == NULL:
            return 0
        return self.transitions[source * (self.n_states + 1) + target]
