"""Tells the names in a column or a typed list from the titles, totals and remarks among them."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from dueltable.errors import quote
from dueltable.services.hub.actions.people import LONGEST_NAME
from dueltable.services.hub.name_headings import is_heading_of_names

_MARK = re.compile(
    r"(?:#?\d{1,4} ?(?:[.):](?!\d)|[-–](?= |$))|\(\d+\)|#\d+(?= |$)|\d\ufe0f?\u20e3|\[[ xX]?\]"
    r"|\(?(?:[a-zA-Z]|[ivx]{2,5})\)"
    r"|[-–—*>+](?= |$)|-(?=[^\W\d])|[•◦▪·●☐☑✅✔✓]\ufe0f?) *"
)
_BARE_NUMBER = re.compile(r"\d{1,3}(?: +|$)")
_DOTTED_LETTER = re.compile(r"([a-zA-Z])\.(?: +|$)")
_RULE = re.compile(r"[-–—=_*.:| ]*|```\w*")
_SUMMARY = re.compile(
    r"(?:\w+ |sub)?totals?\b.*"
    r"|(?:sum|summe|gesamt|count|average|итого|amount|balance|fees|number)"
    r"(?: of)?(?: (?:players|paid|entries|participants|due|owed|fees|collected))?[:= ]*(?:\d.*)?"
    r"|\d+ (?:players|people|entries|participants|responses|(?:spots?|places?) left).*",
    re.IGNORECASE,
)
_EMPTY_PLACE = re.compile(
    r"tb[acd]|n/a|none|bye|open|free|empty|anonymous|(?:info requested ?)+|\?+", re.IGNORECASE
)
_NOT_PLAYING = re.compile(
    r"wait(?:ing)?[ -]?list(?:ed)?|reserves?|subs|substitutes|maybes?|out|absent|spectators?"
    r"|cancell?ed|refunded|declined|withdrawn|dropped(?: out)?|watching"
    r"|unconfirmed|not confirmed|pending|tentative|interested|invited|stand-?by|no reply"
    r"|not (?:attending|going|coming|playing)|can(?:no|'|’)?t (?:come|make it)",
    re.IGNORECASE,
)
_PLAYING = re.compile(
    r"sign(?:ed)?[ -]?ups?|registrations?|registered|registrants|guests|attending|attendance"
    r"|duell?ists|duell?ers|gamers|confirmed|going|coming|playing|booked|bookings|entered"
    r"|accepted|checked[ -]in|rsvps?|responses|line-?up",
    re.IGNORECASE,
)
_COMMON_NOUN = re.compile(r"\w{4,}(?:ions|ists|ers|ees|ants|ents|ings|ors)", re.IGNORECASE)
_TITLE = re.compile(
    r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|tonight|night|tournament|league|club|event"
    r"|sign[ -]?ups?|list|roster|export(?:ed)?|report|sheet|players|participants|attendees|entries"
    r"|20\d\d)\b",
    re.IGNORECASE,
)
_SEVERAL = re.compile(r"[;|/&+]| and ")
_REMARK = re.compile(
    r"[\x00-\x1f@:?!*~✅✔✓❌👍]|(?:^| )[(\[]| [-–—] |(?:^| )\d|^\W*$|(?: \S+){5}"
    r"|\b(?:thanks|please|sorry|hi|hello|maybe|paid|late|i['’]m|see you|me too)\b",
    re.IGNORECASE,
)


class Entry(NamedTuple):
    place: str
    text: str
    set_apart: bool = False
    """An empty row follows it."""
    remark: str = ""
    """What the rest of its row gives reason to doubt."""


class Review(NamedTuple):
    names: list[str]
    warnings: list[str]


def is_not_playing(text: str) -> bool:
    return bool(_NOT_PLAYING.fullmatch(_bare_heading(text)))


def _bare_heading(text: str) -> str:
    """Without its decoration, or a count such as "(3)"."""
    return re.sub(r" ?\([\d/ ]+\)$", "", text.strip(":*_-=# "))


def is_summary(text: str) -> bool:
    return bool(_SUMMARY.fullmatch(text))


def is_title(text: str) -> bool:
    return text.rstrip("*_").endswith(":") or text.startswith("# ") or bool(_TITLE.search(text))


def review(entries: Sequence[Entry], *, headed: bool) -> Review:
    """Under a heading, a cell is one name even if it holds a comma."""
    entries = [entry for entry in entries if not _RULE.fullmatch(entry.text)]
    numbered = 2 * sum(bool(_BARE_NUMBER.match(e.text)) for e in entries) > max(len(entries), 2)
    marks = [_MARK.match(e.text) or (numbered and _BARE_NUMBER.match(e.text)) for e in entries]
    marks = [mark or letter for mark, letter in zip(marks, _letters(entries), strict=True)]
    is_list = 2 * sum(map(bool, marks)) >= max(len(entries), 3)
    first_mark = next((index for index, mark in enumerate(marks) if mark), 0)
    has_marks = any(marks)
    found, section = Review([], []), ""
    for index, (entry, mark) in enumerate(zip(entries, marks, strict=True)):
        text = entry.text[mark.end() :] if mark else entry.text
        if not text or (has_marks and text.isdigit() and not mark):
            continue  # A numbered place that nobody took.
        at_top = not (headed or found.names or mark)
        if is_not_playing(text) and not mark:
            section, why = text, "it is a heading"
        elif _is_heading(text) and not mark:
            section, why = "", "it is a heading"
            if at_top and is_heading_of_names(text):
                continue
        elif section:
            why = f"it is under {quote(section)}"
        elif at_top and ((is_list and index < first_mark) or (entry.set_apart and is_title(text))):
            why = "it looks like a title"
        elif is_summary(text) or _EMPTY_PLACE.fullmatch(text):
            why = "it does not look like a player"
        else:
            apart = (
                at_top and entry.set_apart and not any(e.set_apart for e in entries[index + 1 :])
            )
            doubt = entry.remark or _doubt(text, headed)
            if apart and len(entries) > 2:
                doubt = "may be a title"
            elif at_top and _is_unlike_the_rest(text, entries[index + 1 :]):
                doubt = doubt or "may be a heading"
            elif is_list and not mark:
                doubt = doubt or "has no number or bullet, as the others have"
            found.names.append(text)
            found.warnings.extend([f"{entry.place}: {quote(text)} {doubt}."] * bool(doubt))
            continue
        found.warnings.append(f"{entry.place}: {quote(text)} is left out, as {why}.")
    return Review(found.names, found.warnings + _repeats(found.names))


def _letters(entries: Sequence[Entry]) -> list[re.Match[str] | None]:
    """The letter in "B. Li" is an initial, unless the lines run through the alphabet."""
    found = [_DOTTED_LETTER.match(entry.text) for entry in entries]
    letters = "".join(letter[1] for letter in found if letter)
    enough = len(letters) >= (2 if letters.islower() else 3)
    return found if enough and ascii_lowercase.startswith(letters.lower()) else [None] * len(found)


def _is_unlike_the_rest(first: str, rest: Sequence[Entry]) -> bool:
    """No list of headings is complete, so this goes by the form of the line."""
    above_full_names = len(rest) > 2 and " " not in first and all(" " in e.text for e in rest)
    return above_full_names or bool(_COMMON_NOUN.fullmatch(first))


def _is_heading(text: str) -> bool:
    """Somebody may go by "Player", but hardly by "Players" or "Name"."""
    if text.rstrip("*_").endswith(":") or text.startswith("# "):
        return True
    if _PLAYING.fullmatch(_bare_heading(text)):
        return True
    return is_heading_of_names(text) and bool(re.search(r"(?i)(?:names?|s)\W*$", text))


def _doubt(text: str, headed: bool) -> str:
    if len(text) > LONGEST_NAME:
        return f"is longer than {LONGEST_NAME} characters. Shorten it"
    if _SEVERAL.search(text) or text.count(",") > headed:
        return "may be more than one player"
    if is_heading_of_names(text):
        return "may be a heading"
    if _REMARK.search(re.sub(r" \d{1,2}$", "", text)) or _TITLE.search(text):
        return "may be more than a name, or no name"
    return ""


def _repeats(names: Sequence[str]) -> list[str]:
    spellings = {name.casefold(): name for name in reversed(names)}
    return [
        f"{quote(spellings[name])} is listed {count} times. "
        "Keep one, or add an initial to tell two people apart."
        for name, count in Counter(name.casefold() for name in names).items()
        if count > 1
    ]
