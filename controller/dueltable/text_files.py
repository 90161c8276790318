"""The one place that reads a file a person saved, whichever editor saved it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from dueltable.errors import DuelTableError, quote

MAX_FILE_BYTES = 16 * 1024 * 1024

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "mac-roman"),
    *("cp932", "cp949", "gb18030", "big5"),
)
"""What editors and spreadsheets save. With more to choose from, chardet misreads short lists:
given the Baltic code page, it takes Zoë for Zoė."""
_COMMONEST = ("cp1250", "cp1251", "cp1252")
_PRIOR: dict[str | None, float] = {"cp1252": 1.5}
"""A few names are too little to go by, and most such files are Western European."""
_CLOSE = 0.2
"""A reading with this share of the best one's confidence is mentioned."""
_MOST_WORDS = 10


class Decoded(NamedTuple):
    text: str
    """With plain newlines."""
    doubt: str
    """A file does not say which code page it is in, so a person should check the guess."""


def read_text(path: Path, failure: type[DuelTableError] = DuelTableError) -> str:
    """The file's text with plain newlines. Raises `failure` when it cannot be read."""
    return decode_text(read_bytes(path, str(path), failure), str(path), failure).text


def read_bytes(path: Path, name: str, failure: type[DuelTableError] = DuelTableError) -> bytes:
    """`name` is what messages call the file."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise failure(f"{name}: cannot be read: {error.strerror}.") from None
    if len(raw) > MAX_FILE_BYTES:
        raise failure(f"{name}: is larger than 16 MiB.")
    return raw


def decode_text(raw: bytes, name: str, failure: type[DuelTableError] = DuelTableError) -> Decoded:
    import chardet

    raw = raw.removesuffix(b"\x1a")  # The end-of-file mark of DOS.
    guesses = chardet.detect_all(
        raw,
        ignore_threshold=True,
        max_bytes=MAX_FILE_BYTES,
        include_encodings=_ENCODINGS,
        compat_names=False,
    )
    best = max(guesses, key=lambda each: each["confidence"] * _PRIOR.get(each["encoding"], 1))
    encoding = best["encoding"]
    not_text = failure(f"{name}: is not a text file, or has control characters. Save it as UTF-8.")
    try:
        if encoding is None or "\0" in (text := raw.decode(encoding)):
            raise not_text
    except UnicodeError:
        raise not_text from None
    close = [o["encoding"] for o in guesses if o["confidence"] >= _CLOSE * best["confidence"]]
    return Decoded(
        text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"),
        _doubt(raw, encoding, [other for other in _COMMONEST if other in close]),
    )


def _doubt(raw: bytes, encoding: str, alternatives: Sequence[str]) -> str:
    """Names the words that another likely code page would spell otherwise."""
    if encoding.startswith("utf") or raw.isascii():
        return ""
    words = [word for word in dict.fromkeys(re.split(rb'[\s,;|"]+', raw)) if not word.isascii()]
    differences = []
    for word in words:
        read, *others = dict.fromkeys(word.decode(e, "replace") for e in (encoding, *alternatives))
        if others:
            differences.append(f"{quote(read)} may be {' or '.join(map(quote, others))}")
    if (more := len(differences) - _MOST_WORDS) > 0:
        differences[_MOST_WORDS:] = [f"and {more} more words differ"]
    check = f"If {quote(words[0].decode(encoding, 'replace'))} or another word looks wrong"
    if differences:
        check = f"{'; '.join(differences)}. If so"
    return f"is not UTF-8, and was read as {encoding}. {check}, save it as UTF-8."
