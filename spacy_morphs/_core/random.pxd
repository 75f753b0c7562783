# Seeded random numbers (SplitMix64). The whole state is one integer that the caller owns.

from libc.stdint cimport uint64_t


cdef inline uint64_t scramble(uint64_t value) noexcept nogil:
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9ULL
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBULL
    return value ^ (value >> 31)


cdef inline uint64_t next_bits(uint64_t* state) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    return scramble(state[0])


cdef inline double next_uniform(uint64_t* state) noexcept nogil:
    """In [0, 1)."""
    return (next_bits(state) >> 11) * (1.0 / 9007199254740992.0)


cdef inline Py_ssize_t next_below(uint64_t* state, Py_ssize_t bound) noexcept nogil:
    return <Py_ssize_t>(next_uniform(state) * bound)
