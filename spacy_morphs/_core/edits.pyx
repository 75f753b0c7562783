from .strings cimport append_text, plain_text, to_text


NO_LETTER_ATOM = NO_LETTER

cdef enum:
    NEVER = 1 << 20


cdef int find_edits(
    const atom_t* source,
    Py_ssize_t n,
    const atom_t* target,
    Py_ssize_t m,
    bint may_insert,
    vector[int32_t]& table,
    vector[atom_t]& edits,
) except -1 nogil:
    cdef Py_ssize_t i, j, k, width, previous
    cdef int32_t cost, insertion = 1 if may_insert else NEVER
    cdef atom_t old, new
    edits.clear()
    if m > n and not may_insert:
        return False
    while n and m and source[0] == target[0]:
        source, target, n, m = source + 1, target + 1, n - 1, m - 1
    width = m + 1
    table.resize((n + 1) * width)
    for i in range(n + 1):
        table[i * width] = i
        for j in range(1, width):
            cost = min(table[i * width + j - 1] + insertion, <int32_t>NEVER)
            if i:
                cost = min(cost, table[(i - 1) * width + j] + 1)
                cost = min(cost, table[(i - 1) * width + j - 1] + (source[i - 1] != target[j - 1]))
            table[i * width + j] = cost
    i, j, previous = n, m, n
    while i or j:
        cost = table[i * width + j]
        if i and j and source[i - 1] == target[j - 1] and table[(i - 1) * width + j - 1] == cost:
            i, j = i - 1, j - 1
            continue
        if i and table[(i - 1) * width + j] + 1 == cost:
            i, old, new = i - 1, source[i - 1], NO_LETTER
        elif i and j and table[(i - 1) * width + j - 1] + 1 == cost:
            i, j, old, new = i - 1, j - 1, source[i - 1], target[j - 1]
        else:
            j, old, new = j - 1, NO_LETTER, target[j - 1]
        edits.push_back(old == NO_LETTER)
        for k in range(i, previous):
            edits[edits.size() - 1] += old == NO_LETTER or source[k] == old
        edits.push_back(old)
        edits.push_back(new)
        previous = i
    return True


cdef Py_ssize_t apply_edits(
    const atom_t* edits, Py_ssize_t size, vector[atom_t]& text
) except -2 nogil:
    cdef Py_ssize_t i, left, at = text.size()
    cdef atom_t old, new
    for i in range(0, size, 3):
        left, old, new = edits[i], edits[i + 1], edits[i + 2]
        left -= old == NO_LETTER
        while left > 0 and at > 0:
            at -= 1
            left -= old == NO_LETTER or text[at] == old
        if left or not edits[i]:
            return -1
        if old == NO_LETTER:
            text.insert(text.begin() + at, new)
        elif new == NO_LETTER:
            text.erase(text.begin() + at)
        else:
            text[at] = new
    return at


def edit_text(edits, text):
    cdef vector[atom_t] atoms, flat
    flat = [atom for nth, old, new in edits for atom in (nth, _atom(old), _atom(new))]
    append_text(atoms, plain_text(text))
    if apply_edits(flat.data(), flat.size(), atoms) < 0:
        return None
    return to_text(atoms.data(), atoms.size())


def shortest_edits(source, target, bint may_insert):
    cdef vector[atom_t] atoms, edits
    cdef vector[int32_t] table
    cdef Py_ssize_t n = len(source)
    cdef size_t i
    append_text(atoms, plain_text(source + target))
    if not find_edits(atoms.data(), n, atoms.data() + n, len(target), may_insert, table, edits):
        return None
    return [
        (edits[i], _letter(edits[i + 1]), _letter(edits[i + 2])) for i in range(0, edits.size(), 3)
    ]


cdef str _letter(atom_t atom):
    return "" if atom == NO_LETTER else chr(atom)


cdef atom_t _atom(str letter) except? 0:
    return ord(letter) if letter else NO_LETTER
