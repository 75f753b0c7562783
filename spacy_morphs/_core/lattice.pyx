cimport cython
from libc.math cimport INFINITY, exp
from libcpp.algorithm cimport lower_bound, reverse

from .random cimport next_uniform


cdef inline double _least(
    const double* a, const double* b, Py_ssize_t i, Py_ssize_t stop
) noexcept nogil:
    cdef double least = INFINITY, cost
    while i < stop:
        cost = a[i] + b[i]
        least = least if least < cost else cost
        i += 1
    return least


cdef inline double _dot(
    const double* a, const double* b, Py_ssize_t i, Py_ssize_t stop
) noexcept nogil:
    cdef double total = 0
    while i < stop:
        total += a[i] * b[i]
        i += 1
    return total


cdef inline Py_ssize_t _choose(
    const double* a, const double* b, Py_ssize_t first, Py_ssize_t stop, uint64_t* random
) noexcept nogil:
    """The first cheapest index or, given a generator, a draw by weight."""
    cdef Py_ssize_t i, chosen = first
    cdef double cost, left, least = INFINITY
    if random == NULL:
        for i in range(first, stop):
            cost = a[i] + b[i]
            chosen = i if cost < least else chosen
            least = least if least < cost else cost
        return chosen
    left = next_uniform(random) * _dot(a, b, first, stop)
    for i in range(first, stop):
        chosen = i if (left >= 0) & (a[i] * b[i] > 0) else chosen
        left -= a[i] * b[i]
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
        const uint8_t* constraints,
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
            self.backward.resize(nodes)
            self.path_ends.resize(nodes)
            self.path_states.resize(nodes)
        self.length, self.n_states, self.transitions = length, n_states, transitions
        cdef int32_t* first = self.first.data()
        for end in range(1, length + 1):
            if constraints != NULL and constraints[end] == FORBIDDEN:
                first[end] = end
                continue
            first[end] = min(max(forced, end - longest), allowed)
            allowed = end
            if constraints != NULL and constraints[end] == FORCED:
                forced = end
        return 0

    cdef inline double _enter(self, int32_t position, int32_t state) noexcept nogil:
        """The least cost of going on in `state`."""
        cdef double costs[MAX_STATES]
        cdef double transitions[MAX_STATES]
        if position == 0:
            return self.transition(self.n_states, state)
        _gather(self, position, state, costs, transitions)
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
                    entering[state * stride + end - 1] = self._enter(end - 1, state)
                for state in range(self.n_states):
                    leaving[state * stride + end] = _least(
                        entering + state * stride, self.row(state, end), first[end], end
                    )
            cost = self._enter(self.length, self.n_states)
        if cost < INFINITY:
            self._trace(NULL)
        else:
            self.path_size, self.path_ends[0], self.path_states[0] = 1, self.length, 0
        return cost

    cdef double weigh(self, double sharpness) noexcept nogil:
        # Costs are measured against the best way to each position, so that none underflows.
        cdef Py_ssize_t i, start, end, state, stride = self.length + 1
        cdef double* levels = self.backward.data()
        cdef double* row
        self.best()
        levels[0] = 0
        for end in range(1, stride):
            levels[end] = INFINITY
            for state in range(self.n_states):
                levels[end] = min(levels[end], self.leaving[state * stride + end])
            for state in range(self.n_states):
                row = self.row(state, end)
                for start in range(self.first[end], end):
                    row[start] += levels[start]
                    row[start] = (
                        exp(sharpness * (levels[end] - row[start])) if row[start] < INFINITY else 0
                    )
        if self.transitions != NULL:
            for i in range((self.n_states + 1) * (self.n_states + 1)):
                self.transition_weights[i] = exp(-sharpness * self.transitions[i])
            self.transitions = self.transition_weights
        return sharpness * levels[self.length]

    cdef double sum(self) noexcept nogil:
        cdef Py_ssize_t end, state, source, n = self.n_states, stride = self.length + 1
        cdef double* leaving = self.leaving.data()
        cdef double* entering = self.entering.data()
        cdef double[MAX_STATES + 1] going_on
        cdef double weight
        for state in range(n):
            going_on[state] = 1 if self.transitions == NULL else self.transition(n, state)
        going_on[n] = 0
        for end in range(1, stride):
            for state in range(n):
                entering[state * stride + end - 1], going_on[state] = going_on[state], 0
            going_on[n] = 0
            for source in range(n):
                weight = _dot(
                    entering + source * stride, self.row(source, end), self.first[end], end
                )
                leaving[source * stride + end] = weight
                if self.transitions == NULL:
                    going_on[0] = going_on[1] = weight
                else:
                    for state in range(n + 1):
                        going_on[state] += weight * self.transitions[source * (n + 1) + state]
        self.total = going_on[n]
        return self.total

    cdef void sample(self, uint64_t* random) noexcept nogil:
        self._trace(random)

    cdef void _trace(self, uint64_t* random) noexcept nogil:
        cdef double costs[MAX_STATES]
        cdef double transitions[MAX_STATES]
        cdef int32_t end = self.length, size = 0
        cdef int32_t state = 0 if self.transitions == NULL else self.n_states
        while end > 0:
            if self.transitions != NULL:
                _gather(self, end, state, costs, transitions)
                state = _choose(costs, transitions, 0, self.n_states, random)
            self.path_ends[size], self.path_states[size] = end, state
            size += 1
            end = _choose(
                &self.entering[state * (self.length + 1)],
                self.row(state, end),
                self.first[end],
                end,
                random,
            )
        reverse(self.path_ends.begin(), self.path_ends.begin() + size)
        reverse(self.path_states.begin(), self.path_states.begin() + size)
        self.path_size = size

    cdef void flow(self, double* cuts) noexcept nogil:
        # `backward` is the weight of all ways to finish, from starting a piece, over the total.
        cdef Py_ssize_t end, start, state, source, n = self.n_states, stride = self.length + 1
        cdef double* backward = self.backward.data()
        cdef double* row
        cdef double ahead
        for start in range(stride * n):
            backward[start] = 0
        for end in range(self.length, 0, -1):
            cuts[end] = 0
            for source in range(n):
                if end == self.length:
                    ahead = (1 if self.transitions == NULL else self.transition(source, n))
                    ahead /= self.total
                elif self.transitions == NULL:
                    ahead = backward[end]
                else:
                    ahead = 0
                    for state in range(n):
                        ahead += self.transition(source, state) * backward[state * stride + end]
                cuts[end] += ahead * self.leaving[source * stride + end]
                row = self.row(source, end)
                for start in range(self.first[end], end):
                    backward[source * stride + start] += row[start] * ahead
                    row[start] *= ahead * self.entering[source * stride + start]
        cuts[0] = 1

    cdef int nbest(self, size_t n, vector[Path]& paths) except -1 nogil:
        # A* from the end, with the forward costs as an exact guide. An ending ranks by what it
        # loses against its best sibling, so ties stay exact and are followed depth first.
        cdef Ending ending
        cdef int32_t index, state
        cdef double cost = self.best()
        cdef Path* path
        paths.reserve(n)
        if cost == INFINITY:
            paths.resize(1)
            paths[0].ends.push_back(self.length)
            paths[0].cost = cost
            return 0
        ending.start, ending.rest = self.length, -1
        for state in range(self.n_states):
            ending.ahead[state] = self.transition(state, self.n_states)
        self.endings.assign(1, ending)
        self.queue.assign(1, pair[double, int32_t](-cost, 0))
        while not self.queue.empty() and paths.size() < n:
            cost, index = -self.queue.back().first, self.queue.back().second
            self.queue.pop_back()
            if self.endings[index].start:
                self._extend(index, cost, n - paths.size())
                continue
            paths.resize(paths.size() + 1)
            path = &paths.back()
            path.cost = cost
            path.ends.reserve(self.length)
            while self.endings[index].rest >= 0:
                index = self.endings[index].rest
                path.ends.push_back(self.endings[index].start)
        return 0

    cdef int _extend(self, int32_t index, double cost, size_t wanted) except -1 nogil:
        """Queue the endings that are a piece longer. Each leads to a path of just its cost."""
        cdef Ending longer, ending = self.endings[index]
        cdef double* costs = self.backward.data()
        cdef double through[MAX_STATES]
        cdef int32_t start, state, source, first = self.first[ending.start]
        cdef double least, best = INFINITY
        cdef pair[double, int32_t] entry
        for start in range(first, ending.start):
            costs[start] = INFINITY
            for state in range(self.n_states):
                least = self.row(state, ending.start)[start] + ending.ahead[state]
                least += self.entering[state * (self.length + 1) + start]
                costs[start] = min(costs[start], least)
            best = min(best, costs[start])
        for start in range(ending.start - 1, first - 1, -1):
            entry.first, entry.second = -cost - (costs[start] - best), self.endings.size()
            if costs[start] == INFINITY or self.queue.size() >= wanted and entry < self.queue[0]:
                continue
            for state in range(self.n_states):
                through[state] = self.row(state, ending.start)[start] + ending.ahead[state]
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
            self.endings.push_back(longer)
            self.queue.insert(lower_bound(self.queue.begin(), self.queue.end(), entry), entry)
            if self.queue.size() > wanted:
                self.queue.erase(self.queue.begin())
        return 0
