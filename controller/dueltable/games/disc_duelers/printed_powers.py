"""Puts the plain wordings of printed cards, such as "Has 7 life", into the table's words."""

import re

from dueltable.games.cards import SPECIAL_POWER, CardError, Translation
from dueltable.games.disc_duelers.cards import PASSIVE
from dueltable.games.disc_duelers.power_parser import read_power
from dueltable.messages.wire import Json

_NOTHING = ("", "-", "–", "—", "none", "n/a", "no power", "no special power")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER_WORD = re.compile(rf"\b({'|'.join(_NUMBERS)})\b")
_BETWEEN_SENTENCES = re.compile(r"[.;!](?!\S)")
_BETWEEN_CLAUSES = re.compile(r", (?:and )?| and | & ")
_SUBJECT = re.compile(r"^(?:this (?:character|disc)|he|she|it) ")
_LIFE = re.compile(
    r"(?:has|(?:starts|begins)(?: the game)? with) (?:only )?([0-9]{1,2}) "
    r"(?:life(?: points?)?|lives|health|hp|hit points?)"
)
_UNSIGNED = re.compile(r"(?:life|moves?|attacks?)(?: [0-9]+)?")
"""On a card, "Life 7" may be the whole figure. To the table it would be seven more."""
_HARMS = {
    "terrain": "terrain",
    "fall": "fall(?:s|ing(?: off(?: of)?(?: the table)?)?)?",
    "melee": "melee(?: attacks?)?",
    "ranged": "ranged(?: attacks?)?",
}
_IMMUNE = (
    "(?:is )?immune to (?:all )?(?:damage from )?{0}(?: damage)?"
    "|(?:takes no|(?:does not|doesn't|never) takes?(?: any)?|no) (?:{0} damage|damage from {0})"
    "|(?:is not|cannot be) (?:damaged|hurt) by {0}"
)
_RAGE = (
    r"(?:(?:gets|gains|has) )?\+([1-9]) (move|attack)s? for (?:each|every) {0}"
    r"damage (?:on (?:it|him|her|this (?:character|disc))|(?:it|he|she) has(?: taken)?)"
)
_MOMENTS = {
    "on (?:a )?hit": "hit",
    "on (?:a )?melee hit": "melee-hit",
    "on (?:a )?ranged hit": "ranged-hit",
    "when hit by a melee attack": "melee-struck",
    "when hit by a ranged attack": "ranged-struck",
    "at the (?:start|beginning) of (?:its|his|her) turn": "start",
    "at the end of (?:its|his|her) turn": "end",
}
_DEEDS = {
    r"heals? ([1-9])(?: life| damage)?": r"heal \1",
    r"deals? ([1-9]) damage to all (?:other )?discs within 6(?: in| inches)": r"hurt-all-near \1",
    r"makes? a (move|attack)": r"\1-now 1",
    r"cop(?:y|ies) the moves and attacks of another disc": "copy-actions",
}
_WORDINGS = {
    r"(?:has |(?:can|may) (?:make|use|perform) )?(?:a )?ranged attacks?": "ranged",
    r"(?:can|may) shoot": "ranged",
    r"ranged attacks? only|(?:can )?only (?:makes? |uses? )?ranged attacks": "ranged-only",
    r"(melee|ranged) attacks (?:deal|do) \+([1-9]) damage": r"\1-bonus \2",
    r"(melee|ranged) attacks (?:deal|do) ([1-9]) (?:extra|more|additional) damage": r"\1-bonus \2",
    r"(?:cannot|can't|may not) open crates": "no-items",
    r"(?:can|may) (?:carry|hold) ([1-9]) (?:extra|more|additional) items?": r"carry \1",
    r"(?:starts|begins)(?: the game)? with an item": "start-items 1",
    r"(?:starts|begins)(?: the game)? with ([1-9]) items?": r"start-items \1",
    _RAGE.format("(?:1 )?"): r"rage-\2s-each \1",
    _RAGE.format("2 "): r"rage-\2s \1",
    r"heals? ([1-9]) (?:life|damage)": r"heal \1",
} | {_IMMUNE.format(harm): f"immune {kind}" for kind, harm in _HARMS.items()}


def translate(given: Json) -> Translation:
    """A printed power is applied if all of it is plain. What is in "power" overrules it."""
    row = dict(given)
    printed = row.pop(SPECIAL_POWER.name, "")
    printed = "" if printed.lower().rstrip(".") in _NOTHING else printed
    shown = row.get("text", "")
    if text := " ".join(filter(None, (printed, shown))):
        row["text"] = text
    if (power := row.get("power", "")).lower() not in _NOTHING:
        if not _is_power(power, row) and (words := _all_in_table_words(power, row)):
            _apply(words, row, "power")
        return Translation(row, [(SPECIAL_POWER.name, s) for s in _contradicted(printed, row)])
    _apply(words := _all_in_table_words(printed, row), row, SPECIAL_POWER.name)
    if printed:
        return Translation(row, [] if words else [(SPECIAL_POWER.name, printed.rstrip("."))])
    return Translation(row, [("text", shown)] if shown else [])


def _sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in _BETWEEN_SENTENCES.split(text) if sentence.strip()]


def _all_in_table_words(text: str, row: Json) -> list[str]:
    """Nothing unless all of it is plain, since a sentence that is not may limit the others."""
    sentences = [_in_table_words(sentence, row) for sentence in _sentences(text)]
    return [word for words in sentences for word in words] if all(sentences) else []


def _contradicted(printed: str, row: Json) -> list[str]:
    """The plain sentences that the row's own "power" and "life" leave out."""
    if not printed or not _is_power(row.get("power", ""), row):
        return []
    power = read_power(row.get("power", ""), used_item=_is_used(row))

    def is_missing(word: str) -> bool:
        if life := _LIFE.fullmatch(word):
            return int(life[1]) != row.get("life") and not power.has("life")
        return not read_power(word, used_item=_is_used(row)).traits.keys() <= power.traits.keys()

    return [s for s in _sentences(printed) if any(map(is_missing, _in_table_words(s, row)))]


def _in_table_words(sentence: str, row: Json) -> list[str]:
    """Nothing unless all of it is plain, since one clause may limit another."""
    text = _SUBJECT.sub("", " ".join(sentence.lower().replace("’", "'").split()))
    text = _NUMBER_WORD.sub(lambda word: str(_NUMBERS.index(word[0]) + 1), text)
    if ":" in text:
        return [text] if _is_power(text, row) else []
    if ability := _at_a_moment(text):
        return [ability]
    words = list(map(_reworded, _BETWEEN_CLAUSES.split(text)))
    is_character = row.get("kind", "").lower() != "item"
    plain = (
        is_character if _LIFE.fullmatch(w) else _is_power(w, row) and not _UNSIGNED.fullmatch(w)
        for w in words
    )
    return words if all(plain) else []


def _at_a_moment(sentence: str) -> str | None:
    """Such as "on a melee hit, she may heal 1"."""
    when, _, does = sentence.partition(", ")
    does = _SUBJECT.sub("", does)
    may = "may " * does.startswith("may ")
    for moment, trigger in _MOMENTS.items():
        for deed, effect in _DEEDS.items():
            if re.fullmatch(moment, when) and (found := re.fullmatch(may + deed, does)):
                return f"on {trigger}: {may}{found.expand(effect)}"
    return None


def _reworded(clause: str) -> str:
    for wording, words in _WORDINGS.items():
        if found := re.fullmatch(wording, clause):
            return found.expand(words)
    return clause


def _is_used(row: Json) -> bool:
    return bool(
        row.get("kind", "").lower() == "item" and row.get("action", PASSIVE).lower() != PASSIVE
    )


def _is_power(text: str, row: Json) -> bool:
    try:
        read_power(text, used_item=_is_used(row))
    except ValueError:
        return False
    return True


def _apply(words: list[str], row: Json, column: str) -> None:
    for life in filter(None, map(_LIFE.fullmatch, words)):
        if row.setdefault("life", int(life[1])) != int(life[1]):
            message = f'It says {life[1]} life, but "life" is {row["life"]}. Make them agree.'
            raise CardError(None, column, message)
    row.pop("power", None)
    if power := ", ".join(word for word in words if not _LIFE.fullmatch(word)):
        row["power"] = power
