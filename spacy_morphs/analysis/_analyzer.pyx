cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_GET_ITEM

from .._core.lattice cimport Lattice
from .._core.strings cimport StringTable, append_text, extend, plain_text, prefetch, to_text
from ..segmentation._decoder cimport EdgeModel, cut
from ..text._normalizer cimport Normalizer

from .._core.edits import shortest_edits
from ..errors import InputError
from ..segmentation.compounds import part_ranges
from ..text.addresses import find_addresses
from ..text.characters import has_special_letters
from ..text.variants import JOINERS
from .mutations import shared_mutation
from .results import Analysis


cdef enum Depth:
    # How much is known of a token, and so what the cache holds for it.
    STEM  # the stem
    BASE_FORMS  # a tuple of the stem, where the morphs end, and their base forms
    EVERYTHING  # that tuple, followed by the other fields of an `Analysis`

cdef enum:
    CACHE_SIZE = 1 << 18  # a whole analysis counts as four
    LONGEST_CACHED = 64
    SHORTEST_RESPELLED = 4  # as the last part of a longer word
    AHEAD = 8

cdef object NO_CHANGE = shared_mutation(())
cdef object new_tuple = tuple.__new__


@cython.final
cdef class Workspace:
    cdef int add_base(self, const atom_t* atoms, Py_ssize_t length) except -1 nogil:
        extend(self.bases, atoms, length)
        self.base_ends.push_back(self.bases.size())
        return 0


cdef class FormModel:
    cdef int find_stem(self, Workspace work) except -1 nogil:
        return self.read(work)

    cdef int read(self, Workspace work) except -1 nogil:
        with gil:
            raise NotImplementedError


@cython.final
cdef class WordAnalyzer:
    cdef Normalizer normalizer
    cdef EdgeModel edges
    cdef FormModel model
    cdef StringTable misspelled
    cdef list spellings, idle
    cdef dict capitalized, fixed, cache
    cdef object categories, relabel, characters
    cdef bint has_variants  # of spelling, which the first text rules lack
    cdef Py_ssize_t cache_load

    def __cinit__(
        self,
        Normalizer normalizer not None,
        EdgeModel edges not None,
        FormModel model not None,
        spelling=None,
        overrides=None,
        categories=None,
    ):
        spellings = spelling.respellings((<object>normalizer).fold) if spelling else {}
        self.normalizer, self.edges, self.model = normalizer, edges, model
        self.misspelled, self.spellings = StringTable(spellings), list(spellings.values())
        self.capitalized = dict(spelling.capitalized) if spelling else {}
        self.fixed = overrides.records if overrides else {}
        self.relabel = overrides.relabel if overrides and overrides.labeller else None
        self.categories, self.idle, self.cache = categories, [], {}
        self.characters, self.has_variants = normalizer.characters, normalizer.text_rules > 1

    def stem(self, word):
        return self._stem(word)

    def lemma(self, word):
        stem = self._stem(word)
        return self._lemma(plain_text(word), stem)

    def analyze(self, word):
        return _as_analysis(word, self._cached(word, EVERYTHING))

    def describe(self, word, ends=None, categories=()):
        cdef list labels = []
        entry = self._answer(plain_text(word), EVERYTHING, ends, categories, labels)
        return _as_analysis(word, entry), labels

    def read(self, word, ends=None):
        return self._answer(plain_text(word), BASE_FORMS, ends, (), None)

    def map(self, list words not None, bint with_base_forms):
        cdef Py_ssize_t i
        cdef list answers = []
        for i, word in enumerate(words):
            if i + AHEAD < len(words):
                prefetch(PyList_GET_ITEM(words, i + AHEAD))
            answers.append(self._cached(word, BASE_FORMS) if with_base_forms else self._stem(word))
            if i % 2048 == 0:
                PyErr_CheckSignals()
        return answers

    def spell(self, text):
        cdef vector[atom_t] atoms
        append_text(atoms, self.normalizer.fold(text))
        return self._spell(atoms.data(), atoms.size(), "", True)

    cdef inline object _stem(self, word):
        entry = self._cached(word, STEM)
        return (<tuple>entry)[0] if type(entry) is tuple else entry

    cdef inline object _cached(self, word, Depth depth):
        if not isinstance(word, str):
            raise InputError(f"words must be strings, not {type(word).__name__}")
        word = plain_text(word)
        entry = self.cache.get(word)
        if entry is None or depth != STEM and _depth_of(entry) < depth:
            entry = self._answer(word, depth, None, (), [] if depth == EVERYTHING else None)
            if self.cache_load >= CACHE_SIZE:
                self.cache, self.cache_load = {}, 0
            if len(<str>word) <= LONGEST_CACHED:
                self.cache[word] = entry
                self.cache_load += 4 if depth == EVERYTHING else 1
        return entry

    cdef object _answer(self, str word, Depth depth, given_ends, categories, list labels):
        """`categories` stand if the morphs do end at `given_ends`. Fills `labels`, by morph."""
        cdef Workspace work = self.idle.pop() if self.idle else self._new_workspace()
        cdef DecoderWorker worker = work.worker
        worker.text.clear()
        append_text(worker.text, word)
        cdef bint is_read = worker.normalize(worker.text.data(), worker.text.size())
        if is_read:
            entry = self._read(word, work, depth, given_ends)
        else:
            entry = (word, (len(word),), (word,)) if word else (word, (), ())
        if depth == EVERYTHING and not (categories and entry[1] == given_ends):
            tagger = self.categories.edges if is_read else None
            categories = worker.categorize(word, entry[1], tagger, False)
        if is_read:  # or else it may have grown large
            self.idle.append(work)
        return self._complete(word, entry, categories, labels) if depth == EVERYTHING else entry

    cdef Workspace _new_workspace(self):
        cdef Workspace work = Workspace()
        work.worker = DecoderWorker(self.normalizer, self.edges)
        work.word = work.worker.word
        return work

    cdef object _read(self, str word, Workspace work, Depth depth, ends):
        cdef Word token = work.word
        cdef Py_ssize_t i, size, start = 0
        fixed = self.fixed.get(to_text(token.atoms.data(), token.length)) if self.fixed else None
        if fixed is None and token.host_end - token.host_start < token.length:
            return self._read_host(word, work, depth, ends)
        work.ends.clear()
        work.bases.clear()
        work.base_ends.clear()
        if ends is not None:
            _impose(work, ends)
        elif fixed is not None and fixed[1]:
            _impose(work, [token.origins[min(end, token.length)] for end in fixed[1]])
        work.stem_is_given = fixed is not None
        if fixed is not None:
            work.stem.clear()
            append_text(work.stem, self.normalizer.fold(fixed[0]))
        if depth != STEM:
            self.model.read(work)
        elif token.learnable and fixed is None:
            self.model.find_stem(work)
        stem = word
        if fixed is not None:
            stem = fixed[0]
        elif token.learnable:
            stem = self._spell(work.stem.data(), work.stem.size(), word, True)
        elif self.has_variants:
            stem = self._unanalyzed(word)
        if depth == STEM:
            return stem
        ends = work.worker.origins_of(work.ends.data(), work.ends.size())
        if fixed is not None and <list>work.ends == list(fixed[1]):
            bases = fixed[2]
        elif not token.learnable:
            bases = [stem] if self.has_variants and len(ends) == 1 else cut(word, ends)
        else:
            bases = []
            for i in range(len(ends)):
                size = work.base_ends[i] - start
                bases.append(self._spell(work.bases.data() + start, size, word, len(ends) == 1))
                start = work.base_ends[i]
        if self.has_variants:
            if token.learnable and fixed is None:
                bases = self._respelled(word, work, bases)
        elif not word.isascii() and has_special_letters(word):
            bases = [self._like(morph, base) for morph, base in zip(cut(word, ends), bases)]
        return stem, ends, tuple(bases)

    cdef object _read_host(self, str word, Workspace work, Depth depth, ends):
        """The stem is that of the word between the clitics, which are their own base forms."""
        cdef Word token = work.word
        cdef Lattice lattice = work.worker.lattice
        cdef Py_ssize_t start = token.origins[token.host_start]
        cdef Py_ssize_t stop = token.origins[token.host_end]
        cdef str host = word[start:stop]
        if depth == STEM:
            return self._stem(host)
        if ends is None and type(self.edges) is not EdgeModel:
            self.edges.solve(token, lattice)
            ends = work.worker.origins_of(lattice.path_ends.data(), lattice.path_size)
        if ends is None or not {start, stop} <= {0, *ends}:
            stem, inner, bases = self._answer(host, BASE_FORMS, None, (), None)
            if ends is not None:  # another model's cuts, which ignore the clitics
                return stem, tuple(ends), tuple(map(self.characters.spell, cut(word, ends)))
            ends = [start, len(word)]
        else:
            inner = [end - start for end in ends if start < end <= stop]
            stem, inner, bases = self._answer(host, BASE_FORMS, inner, (), None)
        before = [end for end in ends if 0 < end <= start]
        ends = (*before, *[start + end for end in inner], *[end for end in ends if end > stop])
        morphs, spell = cut(word, ends), self.characters.spell
        after = morphs[len(before) + len(bases):]
        return stem, ends, (*map(spell, morphs[:len(before)]), *bases, *map(spell, after))

    cdef str _unanalyzed(self, str word):
        """A word of another script is in lower case. An address or an emoji is as it is."""
        if word.isascii() and word == word.lower():
            return word
        if not any(map(str.isalnum, word)) or any(find_addresses(word)):
            return word
        return self.characters.spell(word)

    cdef list _respelled(self, str word, Workspace work, list bases):
        """As in the word's usual spelling if the model knows one, and else as in the token."""
        cdef Py_ssize_t index = self.misspelled.find(work.word.atoms.data(), work.word.length)
        if index < 0 and (word.isascii() or not self.characters.is_respelled(word)):
            return bases
        usual = self.spellings[index] if index >= 0 else self.characters.spell(word)
        morphs = self.normalizer.cut_as_key(usual, work.ends) or bases
        bases = [
            morph.strip(JOINERS) if self._are_alike(morph, base) else self._like(morph, base)
            for morph, base in zip(morphs, bases)
        ]
        last = bases.pop()
        return [*bases, last.removesuffix("σ") + "ς" if last.endswith("σ") else last]

    cdef bint _are_alike(self, str first, str second) except -1:
        return first == second or self.normalizer.fold(first) == self.normalizer.fold(second)

    cdef tuple _complete(self, str word, tuple entry, categories, list labels):
        cdef list mutations = []
        stem, ends, bases = entry
        morphs = cut(word, ends)
        for morph, base, category in zip(morphs, bases, categories, strict=True):
            mutations.append(NO_CHANGE if base == morph else self._mutation(base, morph))
            # A morph that was never labelled has its base form, with + where an affix attaches.
            label = "+" + base if category == "suffix" else base
            labels.append((label + "+" if category == "prefix" else label,))
        if self.relabel is not None:
            self.relabel(labels, morphs, bases)
        return entry + (
            tuple(morphs),
            tuple(mutations),
            categories,
            tuple([label for own in labels for label in own]),
            tuple(self._parts(stem, morphs, bases, categories)),
            self._lemma(word, stem),
        )

    cdef object _mutation(self, base, morph):
        edits = shortest_edits(self.normalizer.fold(base), self.normalizer.fold(morph), True)
        return shared_mutation(tuple(edits))

    cdef list _parts(self, str stem, list morphs, tuple bases, categories):
        if categories.count("stem") < 2:
            return [stem] if stem else []
        # A long suffix can pass for a stem, but is no part if the word's stem has lost it.
        size = len(self.normalizer.fold(stem))
        if self.has_variants and not morphs[0].isalpha():
            size += self.normalizer.host("".join(morphs))[0]
        texts = [
            "".join(morphs[first:stop]) if stop - first > 1 else bases[first]
            for first, stop in part_ranges(categories)
            if len(self.normalizer.fold("".join(morphs[:first]))) < size
        ]
        return [self._stem(text) for text in texts] if len(texts) > 1 else [stem]

    cdef str _lemma(self, str word, str stem):
        key = self.normalizer.fold(stem) if self.capitalized and not stem.isascii() else stem
        if name := self.capitalized.get(key):
            return name
        # Words that share a key can differ, as ή and η do.
        if self.has_variants and word != stem and not word.isascii():
            # Greek capitals show no accents.
            if not (word.isupper() and "Σ" in word) and self._are_alike(word, stem):
                return self.characters.spell(word) if self.characters.is_respelled(word) else stem
        return self._like(word, stem)

    cdef str _like(self, str model, str text):
        """`text`, with as much of its start as possible spelled as `model` spells it."""
        if text == model or not has_special_letters(model) or has_special_letters(text):
            return text
        if self.has_variants and "ß" not in model.lower():
            return text
        lower, key = self.characters.spell(model), self.normalizer.fold(text)
        for size in range(len(lower), 0, -1):
            start = self.normalizer.fold(lower[:size])
            if key.startswith(start):
                return lower[:size] + key[len(start):]
        return text

    cdef str _spell(self, const atom_t* atoms, Py_ssize_t length, str word, bint is_word):
        """The same folded text always gets the same spelling, so that it can serve as a key."""
        cdef Py_ssize_t start, index
        if self.misspelled.size():
            for start in range(max(length - SHORTEST_RESPELLED, 0) + 1):
                index = self.misspelled.find(atoms + start, length - start)
                # Only ß is as good in a compound or an affix as in the word that it is from.
                if index >= 0 and (
                    not self.has_variants
                    or start == 0 and (is_word or length >= SHORTEST_RESPELLED)
                    or "ß" in self.spellings[index]
                ):
                    return to_text(atoms, start) + self.spellings[index]
        if self.has_variants and is_word and length > 1 and <Py_UCS4>atoms[length - 1] == "σ":
            return to_text(atoms, length - 1) + "ς"
        if length != len(word):
            return to_text(atoms, length)
        for index in range(length):
            if atoms[index] != <atom_t>word[index]:
                return to_text(atoms, length)
        return word


cdef inline Depth _depth_of(entry) noexcept:
    if type(entry) is not tuple:
        return STEM
    return BASE_FORMS if len(<tuple>entry) == 3 else EVERYTHING


cdef object _as_analysis(word, tuple entry):
    """With lists of its own, so that no caller can change a later answer."""
    stem, _, bases, morphs, mutations, categories, labels, parts, lemma = entry
    return new_tuple(
        Analysis,
        (word, [*morphs], [*bases], [*mutations], [*categories], [*labels], stem, [*parts], lemma),
    )


cdef int _impose(Workspace work, ends) except -1:
    """Take cuts that are offsets into the token. Those inside a folded character are dropped."""
    cdef Word word = work.word
    cdef Py_ssize_t at = 0, end
    for end in ends:
        while at < word.length and word.origins[at] < end:
            at += 1
        if work.start(work.ends.size()) < at < word.length and word.origins[at] == end:
            work.ends.push_back(at)
    work.ends.push_back(word.length)
    return 0
