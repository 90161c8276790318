"""One cell: from what a person typed to the value that its column holds."""

import csv
import io
import re
from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import category, normalize

from dueltable.errors import quote

Value = str | int | bool
Holds = type[str] | type[int] | type[bool]

LONGEST_CELL = 2000

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u200e\u200f"))
_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,9})(?:[.,](0*))?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,20})?[Ee][+-]?0{0,2}[0-8]")
_FORMULA = re.compile(r"'*[=+\-@]")
_NO_FIGURE = ("-", "–", "—", "n/a")
_YES = ("yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔", "wahr", "ja", "vrai", "oui", "sí")
_NO = ("no", "n", "false", "f", "0", "0.0", "-", "falsch", "nein", "faux", "non", "falso")


class Unreadable(NamedTuple):
    """A workbook's cell that holds no usable value."""

    why: str


def tidy(text: str) -> str:
    """On one line, with no padding, and with accents composed."""
    text = normalize("NFC", text.translate(_INVISIBLE)).replace("\xa0", " ")
    return re.sub(r"[\t\n\r\v]+", " ", text).strip()


def heading_key(text: str) -> str:
    """The same for "Stun Guard", " stun_guard " and "STUN-GUARD*"."""
    return re.sub(r"[\s_\-.()]+", "", normalize("NFKC", tidy(text)).casefold()).strip("*:#'\"")


def is_empty(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not tidy(cell))


def says_nothing(cell: object, holds: Holds) -> bool:
    """People put a dash where a figure does not apply."""
    return is_empty(cell) or (holds is int and tidy(str(cell)).lower() in _NO_FIGURE)


def value_of(cell: object, holds: Holds) -> Value:
    """Raises ValueError with a sentence."""
    if isinstance(cell, Unreadable):
        raise ValueError(cell.why)
    if not isinstance(cell, str | int | float):
        raise ValueError(f"It should be one plain value, not {quote(cell)}.")
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    text = str(cell).lower() if isinstance(cell, bool) else str(cell)
    if len(text) > LONGEST_CELL:
        raise ValueError(f"It is longer than {LONGEST_CELL:,} characters. Is a quote left open?")
    text = tidy(text)
    if holds is bool:
        if text.casefold() not in _YES + _NO:
            raise ValueError(f"It should be yes or no, not {quote(text)}.")
        return text.casefold() in _YES
    if holds is int:
        return _whole_number(text)
    if any(category(character) in ("Cc", "Cs") for character in text):
        raise ValueError(f"{quote(text)} holds a control character.")
    return text


def _whole_number(text: str) -> int:
    if _SCIENTIFIC.fullmatch(text) and (real := float(text.replace(",", "."))).is_integer():
        return int(real)
    found = _WHOLE.fullmatch(normalize("NFKC", text).replace("\u2212", "-").replace("–", "-"))
    if not found:
        raise ValueError(f"It should be a whole number, not {quote(text)}.")
    number = int(found[1] + found[2])
    if number and found[3] == "000":
        raise ValueError(f"{quote(text)} could be {number} or {number}000. Write just the digits.")
    return number


def guarded(text: str) -> str:
    """With an apostrophe before anything that a spreadsheet would take for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    """The inverse of `guarded`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_bytes(header: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    """With the mark that tells Excel it is UTF-8. No text can be taken for a formula."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(header)
    for row in rows:
        writer.writerow(guarded(cell) if isinstance(cell, str) else cell for cell in row)
    return file.getvalue().encode("utf-8-sig")
