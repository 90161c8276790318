"""The one place that reads a file a person saved, whichever editor saved it."""

import re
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


class Decoded(NamedTuple):
    text: str
    """With plain newlines."""
    encoding: str

    @property
    def doubt(self) -> str:
        """A file does not say which code page it is in, so a person should check the guess."""
        words = (word for word in re.split(r'[\s,;|"]+', self.text) if not word.isascii())
        if self.encoding.startswith("utf") or not (sample := next(words, "")):
            return ""
        return (
            f"is not UTF-8, and was read as {self.encoding}. "
            f"If {quote(sample)} or another word looks wrong, save it as UTF-8."
        )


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
    encoding = chardet.detect(
        raw, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    not_text = failure(f"{name}: is not a text file, or has control characters. Save it as UTF-8.")
    try:
        if encoding is None or "\0" in (text := raw.decode(encoding)):
            raise not_text
    except UnicodeError:
        raise not_text from None
    return Decoded(text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), encoding)
