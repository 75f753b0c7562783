"""Word counts from the optional wordfreq package."""

from ...checks import require_choice
from ...errors import OptionError

# wordfreq gives frequencies down to one in this many words.
_CORPUS_SIZE = 1e8


def wordfreq_counts(lang: str) -> dict[str, int]:
    """Take a language's fullest word list from the wordfreq package.

    Parameters
    ----------
    lang : str
        One of wordfreq's language codes.

    Returns
    -------
    dict
        Counts in a hundred million words, commonest first.

    Raises
    ------
    OptionError
        If wordfreq is not installed, or lacks the language.
    """
    try:
        import wordfreq
        from wordfreq.numbers import has_digit_sequence
    except ImportError:
        raise OptionError(
            "training from wordfreq needs that package: pip install wordfreq"
        ) from None
    require_choice("the wordfreq language", lang, sorted(wordfreq.available_languages()))
    counts: dict[str, int] = {}
    for centibels, words in enumerate(wordfreq.get_frequency_list(lang)):
        count = max(1, round(_CORPUS_SIZE * 10 ** (-centibels / 100)))
        # Words with digits stand for patterns, such as "00th", rather than for themselves.
        counts.update((word, count) for word in words if not has_digit_sequence(word))
    return counts
