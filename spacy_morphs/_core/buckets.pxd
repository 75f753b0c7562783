# A hash table from 64-bit keys to 8-byte values, in which a look-up reads one cache line.
#
# A caller works out `home` for many keys and prefetches their buckets before it calls `find`, so
# that the cache misses overlap. No key is 0, and nothing is ever removed.

from libc.stdint cimport int32_t, uint32_t, uint64_t, uintptr_t

from .strings cimport HASH_BASE


cdef struct Bucket:
    uint64_t keys[4]  # they fill from the left, and then the next bucket
    char values[4][8]


cdef struct BucketTable:
    Bucket* buckets
    uint64_t size


cdef inline object allocate(BucketTable* table, Py_ssize_t count):
    """Returns the owner of the memory. NumPy asks for huge pages, which make a probe cheaper."""
    import numpy

    cdef uint64_t size = min(2 * count // 3 + 1, (1 << 29) + (1 << 28))
    memory = numpy.zeros(sizeof(Bucket) * (size + 1), "uint8")
    cdef uintptr_t address = memory.ctypes.data
    table.buckets, table.size = <Bucket*>(address + -address % sizeof(Bucket)), size
    return memory


cdef inline uint64_t pair(uint64_t history, int32_t unit) noexcept nogil:
    return history << 32 | <uint32_t>unit


cdef inline uint32_t home(BucketTable table, uint64_t key) noexcept nogil:
    key *= HASH_BASE
    return (((key ^ (key >> 32)) * HASH_BASE >> 32) * table.size) >> 32


cdef inline int find(BucketTable table, uint32_t* bucket, uint64_t key) noexcept nogil:
    """Move `bucket` on to the key's, and return 1 + its place there. 0 if it is absent."""
    cdef const uint64_t* keys
    cdef int found
    while True:
        keys = table.buckets[bucket[0]].keys
        found = (keys[0] == key) + 2 * (keys[1] == key) + 3 * (keys[2] == key)
        found += 4 * (keys[3] == key)
        if (keys[3] == 0) + found:
            return found
        bucket[0] = bucket[0] + 1 if bucket[0] + 1 < table.size else 0


cdef inline int claim(BucketTable table, uint32_t bucket, uint64_t key) noexcept nogil:
    """Put a key into the bucket where `find` missed it, and return what `find` now would."""
    cdef uint64_t* keys = table.buckets[bucket].keys
    cdef int place = (keys[0] != 0) + (keys[1] != 0) + (keys[2] != 0)
    keys[place] = key
    return place + 1


cdef inline void* value_of(BucketTable table, uint32_t bucket, int found) noexcept nogil:
    """It can be read even if the key was not found, which saves a branch."""
    return table.buckets[bucket].values[(found - 1) & 3]
