"""Prepare a corpus, a sentence on each line, for translation or speech recognition.

python examples/prepare_corpus.py corpus.txt 8000 prepared
"""

import sys
from collections import Counter
from pathlib import Path

import spacy_morphs as sm

if len(sys.argv) != 4:
    sys.exit(__doc__)
# Not splitlines, which also breaks at U+2028 and the like, and would misalign a parallel corpus.
with open(sys.argv[1], encoding="utf-8-sig") as file:
    lines = [line.rstrip("\n") for line in file]
size, folder = int(sys.argv[2]), Path(sys.argv[3])
folder.mkdir(parents=True, exist_ok=True)


def write(name, rows):
    (folder / name).write_text("".join(f"{row}\n" for row in rows), "utf-8")


# Both tasks want a vocabulary of a set size, which Baseline can aim at.
segmenter = sm.train_segmenter(sm.count_words(lines), method="baseline", target_morphs=size)
segmenter.save(folder / "segmenter.morphs")

# Translation: walk@@ ed, with case and punctuation. sm.join_text restores the system's output.
write("translation.txt", map(segmenter.segment_text, lines))

# Speech recognition: <w> walk ed <w>, folded and without punctuation.
to_words = sm.TextUnits(segmenter, "words", split_joints=False)
spoken = [segmenter.segment_text(" ".join(to_words(line)), "boundary") for line in lines]
write("speech.txt", spoken)

# The recogniser also needs each unit's spelling, and a language model over the units.
units = Counter(unit for line in spoken for unit in line.split() if unit != "<w>")
write("lexicon.txt", (f"{unit}\t{' '.join(unit)}" for unit, _ in units.most_common()))
sm.export(sm.train_ngrams(spoken, order=4), folder / "speech.arpa")
print(f"Wrote {len(lines):,} lines with {len(units):,} distinct units to {folder}")
