"""Lists and numbers as a sentence has them."""

from collections.abc import Iterable
from unicodedata import combining, normalize

_BASE_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"}
)
"""Letters that Unicode does not split into a base and an accent."""


def series(words: Iterable[str], last_join: str = "and") -> str:
    """As in "Ana, Bo and Cy"."""
    listed = list(words)
    if len(listed) < 2:
        return "".join(listed)
    return f"{', '.join(listed[:-1])} {last_join} {listed[-1]}"


def alphabetical(name: str) -> tuple[str, str]:
    """A sort key in which case and accents only break ties: César, Clive, Łukasz, Mia."""
    letters = normalize("NFKD", name.casefold()).translate(_BASE_LETTERS)
    return "".join(letter for letter in letters if not combining(letter)), name


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
