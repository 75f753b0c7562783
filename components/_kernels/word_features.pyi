from collections.abc import Sequence

N_GROUPS: int
GROUP_SIZE: int

def feature_rows(
    word: str,
    morphs: list[str],
    categories: Sequence[str],
    stem: str | None,
    shape: str,
    n_rows: int,
) -> bytes:
    """32-bit rows in four groups: the word and its stem, its start and looks, its morphs, its end.

    `morphs` are folded. Without `stem`, the morphs up to the last of that category serve.
    """
