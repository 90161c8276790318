"""Duel's card set: sheets, paths and roll tables as rows, told apart by `kind`."""

import re
from collections.abc import Callable, Sequence
from unicodedata import normalize

from dueltable.errors import quote, suggest
from dueltable.games.cards import (
    SPECIAL_POWER,
    CardError,
    CardFormat,
    Column,
    Mistakes,
    without_special_power,
)
from dueltable.games.duel.card_set import FACE_COLUMNS, LIMITS, WEIGHTINGS, CharacterSheet, turns_in
from dueltable.games.duel.hexes import ARC, TURNS
from dueltable.messages.wire import Json

MOST_PATHS, MOST_LEGS, LONGEST_NAME = 6, 4, 60
ROLLS = (1, 11)
"""Above 6, only a modifier reaches it."""

_SPELLINGS = {
    "center": "centre",
    "forward": "ahead",
    "left": "ahead-left",
    "right": "ahead-right",
    "to-hit": "hit",
    "to-parry": "parry",
}
_COLUMNS = (
    Column("kind", str, "sheet, path, hit or parry", required=True, aliases=("type",)),
    Column("name", str, "What it is called. A sheet must have one", aliases=("character",)),
    Column("initiative", int, "Sheet: 1 to 12", aliases=("init",)),
    Column(
        "attack",
        int,
        "Sheet: dice in the attack pool, 1 to 12",
        aliases=("attack pool", "attack dice"),
    ),
    Column("wounds", int, "Sheet: 1 to 99", aliases=("life",)),
    Column("modifier", int, "Sheet: added to each attack die, -5 to 5. Empty is 0"),
    Column("weighting", str, "Sheet: back, centre or front. Empty lets the player choose"),
    Column("number", int, "Path: 1 to 6, which is also the Initiative that it needs"),
    Column("legs", str, f"Path: up to {MOST_LEGS} of {', '.join(TURNS)}, with commas between"),
    Column("facings", str, "Path: how it may end facing. Empty is the last leg, or 60° off it"),
    Column("front", str, "Hit: the roll needed at their front, as 5 or 5+. Parry: at your own"),
    Column("front_side", str, "Hit and parry: the same, at either face beside the front"),
    Column("rear_side", str, "Hit: the roll needed at either face beside the rear"),
    Column("rear", str, "Hit: the roll needed at the target's rear"),
)


def check(rows: Sequence[Json]) -> list[Json]:
    checked: list[Json] = []
    taken, mistakes = set(), Mistakes()
    for index, row in enumerate(rows):
        with mistakes.collect():
            try:
                card = _check_row(row)
            except CardError as error:
                raise CardError(index, error.column, error.message) from None
            column = {"sheet": "name", "path": "number"}.get(card["kind"], "kind")
            if (key := (card["kind"], str(card[column]).casefold())) in taken:
                what = "table" if column == "kind" else f"with the {column} {quote(card[column])}"
                raise CardError(index, column, f"There is already a {card['kind']} {what}.")
            taken.add(key)
            checked.append(card)
    mistakes.raise_any()
    for kind in _KINDS:
        if not any(card["kind"] == kind for card in checked):
            message = f'No row has the kind "{kind}". Copy what you lack from the house set.'
            raise CardError(None, "kind", message)
    if ("path", "1") not in taken:
        raise CardError(None, "number", "No path has the number 1, which everyone must be offered.")
    return checked


def check_sheet(row: Json) -> Json:
    sheet: Json = {"name": _name(row, None)}
    for column, limits in LIMITS.items():
        sheet[column] = _number({"modifier": 0} | row, column, limits)
    if row.get("weighting") is not None:
        sheet["weighting"] = _word(row["weighting"], "weighting", WEIGHTINGS)
    return sheet


def _check_row(row: Json) -> Json:
    kind = _word(_cell(row, "kind"), "kind", list(_KINDS))
    read, columns = _KINDS[kind]
    for column in row:
        if column not in ("kind", "name", *columns):
            message = f"A {kind} row has no {quote(column)}. It takes {', '.join(columns)}."
            raise CardError(None, column, message)
    return {"kind": kind, **read(row)}


def _path(row: Json) -> Json:
    number, legs = _number(row, "number", (1, MOST_PATHS)), _directions(row, "legs")
    if len(legs) > MOST_LEGS:
        raise CardError(None, "legs", f"A path has at most {MOST_LEGS} legs, not {len(legs)}.")
    if "facings" in row:
        facings = list(dict.fromkeys(_directions(row, "facings")))
    else:
        facings = [TURNS[(turns_in(legs[-1])[0] + turn) % 6] for turn in (-1, 0, 1)]
    name = _name(row, f"Path {number}")
    return {"name": name, "number": number, "legs": ", ".join(legs), "facings": ", ".join(facings)}


def _table(name: str, faces: Sequence[str]) -> tuple[Callable[[Json], Json], Sequence[str]]:
    def read(row: Json) -> Json:
        return {"name": _name(row, name)} | {face: _roll(row, face) for face in faces}

    return read, faces


def _cell(row: Json, column: str) -> object:
    if column not in row:
        raise CardError(None, column, f'"{column}" is empty, and this row needs it.')
    return row[column]


def _name(row: Json, default: str | None) -> str:
    name = row.get("name", default) if default else _cell(row, "name")
    name = " ".join(name.split()) if isinstance(name, str) else name
    if not (isinstance(name, str) and 0 < len(name) <= LONGEST_NAME):
        message = f'"name" should be text of 1 to {LONGEST_NAME} characters, not {quote(name)}.'
        raise CardError(None, "name", message)
    return name


def _number(row: Json, column: str, limits: tuple[int, int]) -> int:
    value, (least, most) = _cell(row, column), limits
    if type(value) is not int or not least <= value <= most:
        message = f'"{column}" should be a whole number from {least} to {most}, not {quote(value)}.'
        raise CardError(None, column, message)
    return value


def _roll(row: Json, column: str) -> int:
    """Players write "5+" as readily as 5."""
    written = re.fullmatch(r"(\d{1,9})(?:[.,]0{1,2})? ?\+?", str(_cell(row, column)))
    return _number({column: int(written[1])} if written else row, column, ROLLS)


def _word(value: object, column: str, known: Sequence[str]) -> str:
    word = re.sub(r"[\s_\-–—]+", "-", normalize("NFKC", str(value)).strip().casefold())
    if (word := _SPELLINGS.get(word, word)) not in known:
        message = f'"{column}" cannot be {quote(value)}. {suggest(word, known)}'
        raise CardError(None, column, message)
    return word


def _directions(row: Json, column: str) -> list[str]:
    parts = re.split(r"[,;\n]|\bthen\b|\bor\b", str(_cell(row, column)), flags=re.IGNORECASE)
    return [_word(part, column, TURNS) for part in [p for p in parts if p.strip()] or [""]]


_KINDS: dict[str, tuple[Callable[[Json], Json], Sequence[str]]] = {
    "sheet": (check_sheet, CharacterSheet._fields[1:]),
    "path": (_path, ("number", "legs", "facings")),
    "hit": _table("To hit", FACE_COLUMNS),
    "parry": _table("To parry", FACE_COLUMNS[:ARC]),
}
_EXAMPLES: tuple[Json, ...] = (
    {"kind": "sheet", "name": "Fencer", "initiative": 5, "attack": 3, "wounds": 4},
    {
        "kind": "sheet",
        "name": "Ox",
        "initiative": 3,
        "attack": 4,
        "wounds": 6,
        "weighting": "front",
    },
    {"kind": "path", "name": "Charge", "number": 1, "legs": "ahead"},
    {"kind": "path", "name": "Hook", "number": 2, "legs": "ahead-left, ahead-right"},
    {"kind": "path", "name": "Give ground", "number": 3, "legs": "back", "facings": "ahead"},
    {"kind": "hit", "name": "To hit", "front": 5, "front_side": 4, "rear_side": 3, "rear": 2},
    {"kind": "parry", "name": "To parry", "front": 3, "front_side": 4},
)

CARDS = CardFormat(
    _COLUMNS, check, _EXAMPLES, printed=(SPECIAL_POWER,), translate=without_special_power
)
