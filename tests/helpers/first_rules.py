"""What the saved models say about text that the first text rules read differently."""

import spacy_morphs as sm

LINES = [
    "Mr. Walker's cats, e.g. these, walked. then the pre- and post-war §:n came",
    "L'église pel·lícula 🇫🇮🇫🇮 😂😂 walk_ed ab12/cd345 Москва ﬁts ＷＡＬＫＥＤ",
    "walked\u200e wal\u200bked \u200ewalked carriеd oraşul ёлки ΤΗΣ كِتَاب घरों e‑mails don´t",
    "as adj1 as. once upon a time, as Mr. as",
]


def answers(folder):
    analyzer, phrases, lm = (
        sm.load(folder / f"1-{name}.morphs") for name in ("families", "constructions", "ngrams")
    )
    units = sm.TextUnits(analyzer, "words+stems+morphs")
    analyses = [analyzer.analyze(word) for line in LINES for word in line.split()]
    return {
        "analyses": [[a.morphs, a.base_forms, a.categories, a.stem, a.lemma] for a in analyses],
        "units": list(map(units, LINES)),
        "matches": [[[m.start, m.end, m.pattern] for m in phrases.find_text(x)] for x in LINES],
        "ngrams": list(map(lm.units, LINES)),
    }
