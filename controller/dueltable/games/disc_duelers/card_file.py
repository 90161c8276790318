"""The columns of a card file, and the checks on its rows."""

from collections.abc import Sequence
from unicodedata import category

from dueltable.errors import quote
from dueltable.games.cards import SPECIAL_POWER, CardError, CardFormat, Column, Mistakes, one_of
from dueltable.games.disc_duelers.cards import (
    MAX_ACTIONS,
    MAX_LIFE,
    PASSIVE,
    USUAL_LIFE,
    character_of,
    item_of,
)
from dueltable.games.disc_duelers.printed_powers import translate
from dueltable.games.setup import Setup
from dueltable.messages.wire import Json

_LONGEST = {"name": 200, "power": 400, "text": 400}
# Other headings, as the rulebook names the parts of a card.
_COUNTED = ("{}", "{}s", "{} actions", "{} points", "number of {}s", "no of {}s", "# of {}s")
_MOVES = [form.format(word) for word in ("move", "movement") for form in _COUNTED]
_ATTACKS = [form.format("attack") for form in _COUNTED]
_NAME = ("character", "card", "character name", "card name")
_LIFE = ("hp", "health", "life points", "hit points", "starting life")


def check(rows: Sequence[Json]) -> list[Json]:
    checked, mistakes = [], Mistakes()
    names: set[tuple[str, str]] = set()
    for index, row in enumerate(rows):
        with mistakes.collect():
            checked.append(_card(index, row, names))
    mistakes.raise_any()
    return checked


def _card(index: int, row: Json, names: set[tuple[str, str]]) -> Json:
    _check_words(index, row)
    kind = one_of(index, "kind", row.get("kind", "character"), ("character", "item"))
    if (name := (kind, row["name"].strip().casefold())) in names:
        raise CardError(index, "name", f"There is already a card {quote(row['name'])}.")
    names.add(name)
    figures = _character(index, row) if kind == "character" else _item(index, row)
    card = {"name": row["name"], "kind": kind, **figures}
    card |= {column: row[column] for column in ("power", "text") if column in row}
    try:
        character_of(card) if kind == "character" else item_of(card)
    except ValueError as error:
        raise CardError(index, "power", str(error)) from None
    return card


def _check_words(index: int, row: Json) -> None:
    if not row.get("name", "").strip():
        raise CardError(index, "name", "A card needs a name.")
    if any(category(character) == "Cc" for character in row["name"]):
        raise CardError(index, "name", "It holds a tab or a line break.")
    for column, longest in _LONGEST.items():
        if len(row.get(column, "")) > longest:
            raise CardError(index, column, f"It is longer than {longest} characters.")


def _character(index: int, row: Json) -> Json:
    for column in ("moves", "attacks"):
        if column not in row:
            blank = row.keys().isdisjoint(("moves", "attacks", "kind"))
            advice = ' For an item, write "item" in a column "kind".' * blank
            raise CardError(index, column, f"A character needs its number of {column}.{advice}")
    return {
        "moves": _number(index, "moves", row["moves"], 0, MAX_ACTIONS),
        "attacks": _number(index, "attacks", row["attacks"], 0, MAX_ACTIONS),
        "life": _number(index, "life", row.get("life", USUAL_LIFE), 1, MAX_LIFE),
    } | ({"needs_items": row["needs_items"]} if "needs_items" in row else {})


def _item(index: int, row: Json) -> Json:
    for column in ("moves", "attacks", "life"):
        if row.get(column):
            advice = f'What it takes to use goes in "cost", and a bonus in "power": "{column} 1".'
            raise CardError(index, column, f"An item has no {column}. {advice}")
    action = one_of(index, "action", row.get("action", PASSIVE), ("move", "attack", PASSIVE))
    if action == PASSIVE:
        if row.get("cost"):
            raise CardError(
                index, "action", "An item with a cost needs its action: move or attack."
            )
        return {"action": action, "cost": 0, "reusable": True}
    cost, reusable = _number(index, "cost", row.get("cost", 1), 0, 9), row.get("reusable", False)
    if reusable and not cost:
        raise CardError(index, "cost", "A reusable item must cost an action, or be passive.")
    return {"action": action, "cost": cost, "reusable": reusable}


def _number(index: int, column: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise CardError(index, column, f"It should be from {least} to {most}, not {value}.")
    return value


def _needed(setup: Setup) -> bool:
    options = setup.options
    teams = [(player.model_extra or {}).get("discs") for player in setup.players]
    return (
        bool(options.get("items") or options.get("rotating_roster"))
        or (None in teams and options.get("draft") != "plain")
        or any(isinstance(card, str) for team in teams if isinstance(team, list) for card in team)
    )


FORMAT = CardFormat(
    (
        Column("name", str, "The card's name.", True, _NAME),
        Column("moves", int, "A character's moves in a turn.", True, _MOVES),
        Column("attacks", int, "A character's attacks in a turn.", True, _ATTACKS),
        Column("life", int, "A character's life; 5 if empty.", aliases=_LIFE),
        Column("power", str, 'What the table applies, such as "ranged, on hit: heal 1".'),
        Column("text", str, "Words to show. Players apply what only this column says."),
        Column("needs_items", bool, "yes: leave this character out when items are off."),
        Column("kind", str, "character (the default) or item."),
        Column("action", str, "What an item is paid with: move or attack; or passive."),
        Column("cost", int, "How many such actions; 1 if empty."),
        Column("reusable", bool, "yes: the item is kept after use."),
    ),
    check,
    (
        {"name": "Brawler", "moves": 2, "attacks": 2},
        {"name": "Archer", "moves": 2, "attacks": 1, "life": 4, "power": "ranged, ranged-bonus 1"},
        {"name": "Leech", "moves": 1, "attacks": 2, "power": "on hit: heal 1"},
        {"name": "Juggler", "moves": 3, "attacks": 1, "power": "ram 1", "text": "Bumps hurt."},
        {"name": "Bandage", "kind": "item", "action": "move", "cost": 1, "power": "heal 2"},
        {"name": "Helmet", "kind": "item", "action": "passive", "power": "immune terrain"},
    ),
    _needed,
    (SPECIAL_POWER._replace(aliases=(*SPECIAL_POWER.aliases, "effect")),),
    translate,
)
