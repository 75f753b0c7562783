cimport cython
from libc.string cimport memcmp

from .buckets cimport allocate, claim, find, home, value_of
from .strings cimport prefetch

cdef enum:
    BATCH = 64


cdef struct IndexEntry:
    int32_t number
    uint32_t head  # or, for a long token, where its copy is


cdef int widen(const Token* token, vector[atom_t]& atoms) except -1 nogil:
    cdef uint8_t* end = <uint8_t*>token.data + token.size
    atoms.clear()
    if token.width == 1:
        atoms.insert(atoms.end(), <uint8_t*>token.data, end)
    elif token.width == 2:
        atoms.insert(atoms.end(), <uint16_t*>token.data, <uint16_t*>end)
    else:
        atoms.insert(atoms.end(), <atom_t*>token.data, <atom_t*>end)
    return 0


cdef inline void _aim(BucketTable table, Token* tokens, int n) noexcept:
    cdef int i
    for i in range(n):
        tokens[i].bucket = home(table, tokens[i].key)
        prefetch(table.buckets + tokens[i].bucket)


@cython.final
cdef class TokenIndex:
    def __cinit__(self, StringTable strings not None):
        cdef vector[uint8_t] space
        cdef Token[BATCH] tokens
        cdef int32_t first, i, n, length
        cdef Py_ssize_t at
        self.strings = strings
        self.copies.push_back(0)
        # A small table can afford the room that keeps most keys in their own buckets.
        self.memory = allocate(&self.table, strings.size() + min(2 * strings.size(), 1 << 14))
        for first in range(0, strings.size(), BATCH):
            n = min(strings.size() - first, BATCH)
            at = 0
            for i in range(n):
                at += 4 * <Py_ssize_t>strings.length(first + i)
            space.resize(max(<size_t>at, space.size()))
            at = 0
            for i in range(n):
                length = strings.length(first + i)
                describe_copy(&tokens[i], strings.get(first + i), length, space.data() + at)
                at += 4 * <Py_ssize_t>length
            _aim(self.table, tokens, n)
            for i in range(n):
                self._index(&tokens[i], first + i)

    cdef int look_up(self, Token* tokens, int n, int32_t* numbers, int32_t first) except -1:
        cdef BucketTable table = self.table
        cdef const IndexEntry* entry
        cdef Token* token
        cdef int32_t number
        cdef int i, found, kept = 0, missing = 0
        _aim(table, tokens, n)
        # A short token that is there is done with. The copies of long ones are fetched together.
        for i in range(n):
            token = &tokens[i]
            found = find(table, &token.bucket, token.key)
            entry = <IndexEntry*>value_of(table, token.bucket, found)
            numbers[token.place] = first + entry.number
            if not ((found != 0) & (token.size <= SHORT) & (entry.head == token.head)):
                prefetch(self.copies.data() + entry.head * ((found != 0) & (token.size > SHORT)))
                tokens[kept] = token[0]
                kept += 1
        for i in range(kept):
            number = self._number(&tokens[i])
            numbers[tokens[i].place] = first + number
            tokens[missing] = tokens[i]
            missing += number < 0
        return missing

    cdef int learn(self, Token* tokens, int n, int32_t* numbers, int32_t first) except -1:
        cdef int32_t i, number
        n = self.look_up(tokens, n, numbers, first)
        while self.strings.size() + n > 2 * <Py_ssize_t>self.table.size:
            self._grow()
            _aim(self.table, tokens, n)
        for i in range(n):
            number = self._number(&tokens[i])  # it may have come earlier in this batch
            if number < 0:
                widen(&tokens[i], self.scratch)
                number = self.strings.add(self.scratch.data(), self.scratch.size())
                self._index(&tokens[i], number)
            numbers[tokens[i].place] = first + number
        return 0

    cdef inline int32_t _number(self, Token* token) except -2:
        cdef int found = find(self.table, &token.bucket, token.key)
        cdef const IndexEntry* entry = <IndexEntry*>value_of(self.table, token.bucket, found)
        cdef const uint32_t* copy
        if not found:
            return -1
        if token.size > SHORT:
            copy = &self.copies[entry.head]
            if copy[0] == token.size and memcmp(copy + 1, token.data, token.size) == 0:
                return entry.number
        elif entry.head == token.head:
            return entry.number
        return _search(self.strings, token)

    cdef int _index(self, Token* token, int32_t number) except -1:
        cdef IndexEntry entry = IndexEntry(number, token.head)
        cdef size_t at = self.copies.size()
        if find(self.table, &token.bucket, token.key):
            return 0
        if token.size > SHORT:
            entry.head = 0  # with no room for its copy, the string table decides
            if at + token.size < 1LL << 32:
                entry.head = at
                self.copies.resize(at + 1 + (token.size + 3) // 4)
                self.copies[at] = token.size
                memcpy(&self.copies[at + 1], token.data, token.size)
        cdef int found = claim(self.table, token.bucket, token.key)
        (<IndexEntry*>value_of(self.table, token.bucket, found))[0] = entry
        return 0

    cdef int _grow(self) except -1:
        cdef BucketTable table
        cdef uint64_t key, old
        cdef uint32_t bucket
        cdef int place, found
        memory = allocate(&table, 4 * self.table.size + BATCH)
        for old in range(self.table.size):
            for place in range(4):
                key = self.table.buckets[old].keys[place]
                if key:
                    bucket = home(table, key)
                    find(table, &bucket, key)
                    found = claim(table, bucket, key)
                    memcpy(value_of(table, bucket, found), value_of(self.table, old, place + 1), 8)
        self.table, self.memory = table, memory
        return 0


cdef int32_t _search(StringTable strings, const Token* token) except -2:
    cdef vector[atom_t] atoms
    widen(token, atoms)
    return strings.find(atoms.data(), atoms.size())
