from ._decoder import Decoder

def mark_cuts(decoder: Decoder, text: str, opener: str, joiner: str, closer: str) -> str:
    """The text with `joiner` at every cut, and the other two around every token."""
