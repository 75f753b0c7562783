"""URLs, e-mail addresses and the names of hosts and files."""

import re
from collections.abc import Iterator

# Each kind starts only where a run of its characters does, or a long run would take quadratic time.
_ADDRESS = re.compile(
    r"""
    (?<![\w.+-])
    (?: (?: [a-z][a-z0-9+.-]*:// | www\. ) \S+               # URL
      | (?: mailto: | (?<![%']) ) [\w.%+'-]+ @ [\w-]+ (?: \.[\w-]+ )+  # e-mail
      | (?: [\w-]+ \. )+ [a-z]{2,6} / \S*                     # host and path
      | (?: [\w-]+ \. )+ [a-z]{2,4} (?![\w-]) (?: :\d\S* )?   # bare host, or file name
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_CLOSING_PUNCTUATION = ".,;:!?'\"”’»>]}"


def find_addresses(text: str) -> Iterator[tuple[int, int]]:
    """The spans of URLs and e-mail addresses."""
    for match in _ADDRESS.finditer(text):
        closing = _CLOSING_PUNCTUATION + ("" if "(" in match[0] else ")")
        yield match.start(), match.start() + len(match[0].rstrip(closing))
