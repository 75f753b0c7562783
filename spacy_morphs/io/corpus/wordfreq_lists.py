"""Word counts from the optional wordfreq package."""

import re
from collections.abc import Callable
from functools import partial

from ...errors import OptionError
from ...text.word_counts import WordCounts

# wordfreq gives frequencies down to one in this many words.
_CORPUS_SIZE = 1e8
# wordfreq itself goes up to 60, and so would give English for Swahili.
_MOST_DISTANCE = 10
_LISTS_OF_MORPHS = {"ja": "Japanese", "ko": "Korean"}
# Its case folding leaves no final sigma and no ß. In German, ß is the `ss` of these spellings.
_SHARP_S = re.compile(
    r"""stra(ss)(?:e|burg) | gr[oö](ss)(?!ist|o\b) | f[uü](ss)(?!el|y) | sp[aä](ss) | so(ss)e
      | gr[uü](ss)(?!land) | sü(ss) | bl[oö](ss)(?!om) | st[oö](ss) | mä(ss) | ge[fs]ä(ss) | bü(ss)
      | bu(ss)geld | (?:ein|geld)bu(ss)e | preu(ss) | äu(ss) | drau(ss)en | strau(ss) | drei(ss)ig
      | ma(ss)(?=nahm|st[aä]b|g[ae]b|los|voll|geschneid|regel|einheit|band|lich)
      | (?<!wass)erma(ss)en$ | (?:^|an|über|mittel|augen|mindest|höchst|straf)ma(ss)$
      | (?:aus|mut|glied)ma(ss) | (?:^s|bes|verg)a(ss)(?:en)?$ | ^a(ss)en$
      | ^au(ss)e(?:r|n(?!den|dung|det)) | sau(ss)en$
      | (?:[lgh]|s[pt]|sch|spr|gen|verdr)ie(ss)(?!eit|pi)
      | (?:[hwb]|schm|fl|schl|(?<![kpgd])r)ei(ss)(?!ag|tr|ch[ruüö]|ta[dn]|piel|ack|orte)""",
    re.VERBOSE,
)
_RESPELLINGS: dict[str, Callable[[str], str]] = {
    "el": partial(re.compile(r"(?<=\w)σ\b(?!')").sub, "ς"),
    "de": lambda word: _SHARP_S.sub(_with_sharp_s, word) if "ss" in word else word,
}


def wordfreq_counts(lang: str) -> WordCounts:
    """Take a language's fullest word list from the wordfreq package.

    Parameters
    ----------
    lang : str
        A language code. A variety finds its language's list, as `pt-BR`, `no` and `hr` do.

    Returns
    -------
    WordCounts
        Counts in a hundred million words, commonest first. A model that learns from them takes
        their language as its `lang`, unless it is given one.

    Raises
    ------
    OptionError
        If wordfreq is not installed, lacks the language, or has no whole words of it.
    """
    listed, own = _resolve(lang)
    import wordfreq
    from wordfreq.numbers import has_digit_sequence

    respell = _RESPELLINGS.get(listed)
    found: dict[str, int] = {}
    for centibels, words in enumerate(wordfreq.get_frequency_list(listed)):
        count = max(1, round(_CORPUS_SIZE * 10 ** (-centibels / 100)))
        # Words with digits stand for patterns, such as "00th", rather than for themselves.
        kept = (word for word in words if not has_digit_sequence(word))
        found.update(dict.fromkeys(map(respell, kept) if respell else kept, count))
    counts = WordCounts()
    counts.add(found)
    counts._lang = own
    return counts


def _resolve(lang: str) -> tuple[str, str]:
    """The code of the list, and the usual code of the language that was asked for."""
    try:
        import langcodes
        import wordfreq
    except ImportError:
        raise OptionError(
            "training from wordfreq needs that package: pip install wordfreq"
        ) from None
    known = sorted(wordfreq.available_languages())
    try:
        listed, _ = langcodes.closest_match(lang, known, _MOST_DISTANCE)
    except (ValueError, AttributeError, TypeError):
        listed = "und"
    if listed == "und":
        raise OptionError(
            f"wordfreq has no list for the language {lang!r}, so train on running text. "
            f"It has {', '.join(code for code in known if code not in _LISTS_OF_MORPHS)}"
        )
    if listed in _LISTS_OF_MORPHS:
        raise OptionError(
            f"wordfreq's {_LISTS_OF_MORPHS[listed]} list holds no whole words, but the morphs that "
            "MeCab cut them into, so nothing can be learned from it. Train on running text"
        )
    return listed, langcodes.Language.get(lang).language or listed


def _with_sharp_s(found: re.Match[str]) -> str:
    start, end = found.span(found.lastindex or 0)
    return f"{found.string[found.start() : start]}ß{found.string[end : found.end()]}"
