cimport cython
from libc.math cimport INFINITY, exp, log
from libcpp.algorithm cimport pop_heap, push_heap, reverse
from libcpp.utility cimport pair

from .random cimport next_uniform


cdef struct Ending:
    # The pieces from `start` to the end of the sequence, for the n-best search.
    int32_t start
    int32_t rest  # the ending that follows the first piece
    double ahead[MAX_STATES]  # their cost after each state, less the least of those


cdef inline double _least(
    const double* a, const double* b, Py_ssize_t i, Py_ssize_t stop
) noexcept nogil:
    cdef double least = INFINITY, cost
    while i < stop:
        cost = a[i] + b[i]
        least = least if least < cost else cost
        i += 1
    return least


cdef inline double _summed(
    const double* a, const double* b, double scale, Py_ssize_t first, Py_ssize_t stop
) noexcept nogil:
    """Minus the log of the sum of exp(-(a + scale * b))."""
    cdef double least = INFINITY, mass = 0
    cdef Py_ssize_t i
    for i in range(first, stop):
        least = min(least, a[i] + scale * b[i])
    if least == INFINITY:
        return least
    for i in range(first, stop):
        mass += exp(least - a[i] - scale * b[i])
    return least - log(mass)


cdef inline Py_ssize_t _choose(
    const double* a,
    const double* b,
    double scale,
    Py_ssize_t first,
    Py_ssize_t stop,
    uint64_t* random,
) noexcept nogil:
    """The first cheapest index or, given a generator, a draw."""
    cdef Py_ssize_t i, chosen = first
    cdef double cost, least = INFINITY, left, total
    for i in range(first, stop):
        cost = a[i] + scale * b[i]
        chosen = i if cost < least else chosen
        least = least if least < cost else cost
    if random != NULL:
        left, total = next_uniform(random), _summed(a, b, scale, first, stop)
        for i in range(first, stop):
            left -= exp(total - a[i] - scale * b[i])
            if left < 0:
                return i
    return chosen


cdef inline void _gather(
    Lattice lattice, int32_t position, int32_t target, double* costs, double* transitions
) noexcept nogil:
    cdef int32_t state
    for state in range(lattice.n_states):
        costs[state] = lattice.leaving[state * (lattice.length + 1) + position]
        transitions[state] = lattice.transition(state, target)


@cython.final
cdef class Lattice:
    cdef int reset(
        self,
        int32_t length,
        const uint8_t* gaps,
        int32_t longest,
        int32_t n_states,
        const double* transitions,
    ) except -1 nogil:
        cdef size_t nodes = <size_t>(length + 1) * n_states
        cdef int32_t end, forced = 0, allowed = 0
        if self.edges.size() < nodes * length:
            self.edges.resize(nodes * length)
        if self.leaving.size() < nodes:
            self.first.resize(nodes)
            self.leaving.resize(nodes)
            self.entering.resize(nodes)
            self.path_ends.resize(nodes)
            self.path_states.resize(nodes)
        self.length, self.n_states, self.transitions = length, n_states, transitions
        cdef int32_t* first = self.first.data()
        for end in range(1, length + 1):
            if gaps != NULL and gaps[end] == FORBIDDEN:
                first[end] = end
                continue
            first[end] = min(max(forced, end - longest), allowed)
            allowed = end
            if gaps != NULL and gaps[end] == FORCED:
                forced = end
        return 0

    cdef double _enter(self, int32_t position, int32_t state, double sharpness) noexcept nogil:
        """The forward cost of going on in `state`: summed, or the least if sharpness is 0."""
        cdef double costs[MAX_STATES]
        cdef double transitions[MAX_STATES]
        if position == 0:
            return self.transition(self.n_states, state) * (sharpness if sharpness else 1)
        _gather(self, position, state, costs, transitions)
        if sharpness:
            return _summed(costs, transitions, sharpness, 0, self.n_states)
        return _least(costs, transitions, 0, self.n_states)

    cdef double best(self) noexcept nogil:
        cdef Py_ssize_t end, state, stride = self.length + 1
        cdef double* leaving = self.leaving.data()
        cdef double* entering = self.entering.data()
        cdef const int32_t* first = self.first.data()
        cdef double cost = 0
        if self.transitions == NULL:
            entering[0] = 0
            for end in range(1, stride):
                cost = _least(entering, self.row(0, end), first[end], end)
                entering[end] = leaving[end] = cost
        else:
            for end in range(1, stride):
                for state in range(self.n_states):
                    entering[state * stride + end - 1] = self._enter(end - 1, state, 0)
                for state in range(self.n_states):
                    leaving[state * stride + end] = _least(
                        entering + state * stride, self.row(state, end), first[end], end
                    )
            cost = self._enter(self.length, self.n_states, 0)
        if cost < INFINITY:
            self._trace(1, NULL)
        else:
            self.path_size, self.path_ends[0], self.path_states[0] = 1, self.length, 0
        return cost

    cdef double total(self, double sharpness) noexcept nogil:
        cdef Py_ssize_t end, state, stride = self.length + 1
        for end in range(1, stride):
            for state in range(self.n_states):
                self.entering[state * stride + end - 1] = self._enter(end - 1, state, sharpness)
            for state in range(self.n_states):
                self.leaving[state * stride + end] = _summed(
                    &self.entering[state * stride],
                    self.row(state, end),
                    sharpness,
                    self.first[end],
                    end,
                )
        return self._enter(self.length, self.n_states, sharpness)

    cdef void sample(self, double sharpness, uint64_t* random) noexcept nogil:
        if self._enter(self.length, self.n_states, sharpness) < INFINITY:
            self._trace(sharpness, random)
        else:
            self.best()

    cdef void _trace(self, double sharpness, uint64_t* random) noexcept nogil:
        cdef double costs[MAX_STATES]
        cdef double transitions[MAX_STATES]
        cdef int32_t end = self.length, size = 0
        cdef int32_t state = 0 if self.transitions == NULL else self.n_states
        while end > 0:
            if self.transitions != NULL:
                _gather(self, end, state, costs, transitions)
                state = _choose(costs, transitions, sharpness, 0, self.n_states, random)
            self.path_ends[size], self.path_states[size] = end, state
            size += 1
            end = _choose(
                &self.entering[state * (self.length + 1)],
                self.row(state, end),
                sharpness,
                self.first[end],
                end,
                random,
            )
        reverse(self.path_ends.begin(), self.path_ends.begin() + size)
        reverse(self.path_states.begin(), self.path_states.begin() + size)
        self.path_size = size

    cdef int cut_probabilities(self, double* probabilities) except -1 nogil:
        # Probability flows back from the end, split at each node as `sample` would split it.
        cdef Py_ssize_t end, start, state, source, at, stride = self.length + 1
        cdef vector[double] entered
        cdef double left, total = self.total(1)
        entered.resize(stride * self.n_states)
        for end in range(self.length, 0, -1):
            probabilities[end] = 0
            for source in range(self.n_states):
                at = source * stride + end
                if self.leaving[at] == INFINITY:
                    continue
                left = 0
                if end == self.length and total < INFINITY:
                    left = exp(total - self.leaving[at] - self.transition(source, self.n_states))
                for state in range(self.n_states):
                    if entered[state * stride + end] > 0:
                        left += entered[state * stride + end] * exp(
                            self.entering[state * stride + end]
                            - self.leaving[at]
                            - self.transition(source, state)
                        )
                probabilities[end] += left
                for start in range(self.first[end], end):
                    entered[source * stride + start] += left * exp(
                        self.leaving[at]
                        - self.entering[source * stride + start]
                        - self.row(source, end)[start]
                    )
        probabilities[0] = probabilities[self.length] = 1
        return 0

    cdef list nbest(self, Py_ssize_t n):
        # A* from the end, with the forward costs as an exact guide. An ending ranks by what it
        # loses against its best sibling, so ties stay exact and are followed depth first.
        cdef vector[Ending] endings
        cdef vector[pair[double, int32_t]] heap  # minus the cost, and the ending
        cdef vector[double] costs
        cdef double through[MAX_STATES]
        cdef Ending ending, longer
        cdef int32_t index, start, state, source, stride = self.length + 1
        cdef double least, cost = self.best()
        cdef size_t k
        results = []
        if cost == INFINITY:
            return [([self.length], cost)]
        ending.start, ending.rest = self.length, -1
        for state in range(self.n_states):
            ending.ahead[state] = self.transition(state, self.n_states)
        endings.push_back(ending)
        heap.push_back(pair[double, int32_t](-cost, 0))
        while not heap.empty() and len(results) < n:
            pop_heap(heap.begin(), heap.end())
            cost, index = -heap.back().first, heap.back().second
            heap.pop_back()
            ending = endings[index]
            if ending.start == 0:
                ends = []
                while ending.rest >= 0:
                    ending = endings[ending.rest]
                    ends.append(ending.start)
                results.append((ends, cost))
                continue
            costs.clear()
            for start in range(ending.start - 1, self.first[ending.start] - 1, -1):
                least = INFINITY
                for state in range(self.n_states):
                    through[state] = self.row(state, ending.start)[start] + ending.ahead[state]
                    least = min(least, self.entering[state * stride + start] + through[state])
                if least == INFINITY:
                    continue
                costs.push_back(least)
                longer.start, longer.rest, least = start, index, INFINITY
                for source in range(self.n_states):
                    longer.ahead[source] = INFINITY
                    for state in range(self.n_states):
                        longer.ahead[source] = min(
                            longer.ahead[source], self.transition(source, state) + through[state]
                        )
                    least = min(least, longer.ahead[source])
                if least < INFINITY:
                    for source in range(self.n_states):
                        longer.ahead[source] -= least
                endings.push_back(longer)
            least = INFINITY
            for k in range(costs.size()):
                least = min(least, costs[k])
            for k in range(costs.size()):
                index = endings.size() - costs.size() + k
                heap.push_back(pair[double, int32_t](-cost - (costs[k] - least), index))
                push_heap(heap.begin(), heap.end())
        return results
