"""Failures that are told to a person in a sentence, never as a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class DuelTableError(Exception):
    exit_code = 1


class UsageError(DuelTableError):
    """The command line or the table file is wrong."""

    exit_code = 2


class Refusal(DuelTableError):
    """A command or message was not accepted, and nothing changed."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    matches = get_close_matches(word[:80].lower(), list(known), n=1, cutoff=cutoff)
    return matches[0] if matches else None


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that leads from a mistyped word to a known one."""
    options = list(known)
    if match := nearest(word, options):
        return f'Did you mean "{match}"?'
    return f"Use one of: {', '.join(options)}." if options else "None is defined."


def quote(value: object) -> str:
    """A user's value, short and printable enough to stand in a message."""
    text = "".join(c if c.isprintable() else "?" for c in str(value)[:61])
    text = text if len(text) <= 60 else text[:59] + "…"
    return f'"{text}"' if isinstance(value, str) else text
