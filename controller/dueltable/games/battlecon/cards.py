"""The card file: a row for each fighter, style, base and overdrive."""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from dueltable.errors import nearest, quote, suggest
from dueltable.games.battlecon.effect_parser import read_effects
from dueltable.games.battlecon.fighters import Card, Fighter
from dueltable.games.cards import CardError, CardFormat, Column, Mistakes, Translation, one_of
from dueltable.messages.wire import Json

KINDS = ("fighter", "style", "base", "overdrive")
FEWEST = 3
"""Two styles and two bases are always cooling down, so a third is needed to play."""
MOST = 12
LONGEST_NAME = 40
_EFFECTS = ("ability", "effect", "abilities", "unique ability", "special power", "card text")
_RANGE = re.compile(r"([+-]?[0-9]{1,2})(?:(?:~|-|to)([+-]?[0-9]{1,2}))?")

COLUMNS = (
    Column("kind", str, "fighter, style, base or overdrive", required=True, aliases=("type",)),
    Column("name", str, "the card's name", required=True, aliases=("card", "card name")),
    Column("fighter", str, "whose card; empty for a shared one", aliases=("character", "owner")),
    Column("priority", int, "the higher total attacks first", aliases=("speed",)),
    Column("min_range", int, "a base without a range never hits", aliases=("range_min",)),
    Column("max_range", int, "the same as min_range if empty on a base", aliases=("range_max",)),
    Column("power", int, "damage on a hit"),
    Column("guard", int, "this much damage stuns", aliases=("stun_guard",)),
    Column("effects", str, 'such as "Before: advance 1-2. Hit: push 1"', aliases=_EFFECTS),
    Column("token", str, "what a fighter's tokens are called"),
    Column("tokens", int, "how many a fighter starts each duel with"),
    Column("max_tokens", int, "how many a fighter can hold"),
    Column("about", str, "a line on how a fighter plays", aliases=("description",)),
)
_HOLDS = {column.name: column.holds for column in COLUMNS}


def check(rows: Sequence[Json]) -> list[Json]:
    mistakes = Mistakes()
    sound: dict[int, Json] = {}
    for index, row in enumerate(rows):
        with mistakes.collect():
            sound[index] = _check_row(index, row)
    checked = list(sound.values())
    names = {row["name"].casefold(): row["name"] for row in checked if row["kind"] == "fighter"}
    faulty = {str(row.get("name", "")).casefold() for i, row in enumerate(rows) if i not in sound}
    owners: dict[tuple[str, str], set[str | None]] = {}
    for index, row in sound.items():
        with mistakes.collect():
            if (owner := row.get("fighter", "")).casefold() in names:
                row["fighter"] = names[owner.casefold()]
            # The fighter may be in a row that is faulty, or whose name could not be read.
            elif owner and faulty.isdisjoint((owner.casefold(), "")):
                advice = suggest_name(owner, names.values())
                raise CardError(index, "fighter", f"No fighter is named {quote(owner)}. {advice}")
            _check_repeat(index, row, owners)
    mistakes.raise_any()
    if len(names) < 2:
        raise CardError(None, None, f"A set needs at least 2 fighters, and this has {len(names)}.")
    for index, row in enumerate(checked):
        if row["kind"] == "fighter":
            with mistakes.collect():
                _check_fighter(index, _fighter(row, checked))
    mistakes.raise_any()
    return checked


def _split_range(given: Json) -> Translation:
    row = dict(given)
    printed = row.pop("range", "")
    if (text := re.sub("[–\u2212]", "-", printed).replace(" ", "").lower()) in ("", "-", "n/a"):
        return Translation(row)
    if not (found := _RANGE.fullmatch(text)):
        raise CardError(None, "range", f"It should look like 2, 1~3 or +0~1, not {quote(printed)}.")
    for column, figure in (("min_range", found[1]), ("max_range", found[2] or found[1])):
        if row.setdefault(column, int(figure)) != int(figure):
            raise CardError(None, "range", f'It differs from "{column}". Keep one of them.')
    return Translation(row)


def suggest_name(wanted: str, names: Collection[str]) -> str:
    """As `suggest`, for names that have capitals."""
    lowered = {name.lower(): name for name in names}
    close = nearest(wanted, lowered)
    return f'Did you mean "{lowered[close]}"?' if close else suggest(wanted, names)


def roster(rows: Sequence[Json]) -> Mapping[str, Fighter]:
    """The fighters of a set, by name. Raises CardError."""
    return _roster(json.dumps(rows))


@lru_cache(maxsize=8)
def _roster(text: str) -> Mapping[str, Fighter]:
    rows = check(json.loads(text))
    return {row["name"]: _fighter(row, rows) for row in rows if row["kind"] == "fighter"}


def _fighter(own: Json, rows: Sequence[Json]) -> Fighter:
    cards = [Card(row) for row in rows if row.get("fighter") in (None, own["name"])]
    styles, bases, overdrives = (
        {card.name: card for card in cards if card.row["kind"] == kind} for kind in KINDS[1:]
    )
    overdrive = max(overdrives.values(), key=lambda card: "fighter" in card.row, default=None)
    return Fighter(Card(own), styles, bases, overdrive)


def _check_row(index: int, given: Json) -> Json:
    row = _typed(index, given)
    for column in ("kind", "name"):
        if column not in row:
            raise CardError(index, column, f"Every card needs a {column}.")
    kind = row["kind"] = one_of(index, "kind", row["kind"].lower(), KINDS)
    try:
        read_effects(row.get("effects", ""))
    except ValueError as error:
        raise CardError(index, "effects", str(error)) from None
    if kind == "fighter":
        _check_tokens(index, row)
        if row.pop("fighter", row["name"]).casefold() != row["name"].casefold():
            raise CardError(index, "fighter", "A fighter belongs to nobody. Leave this empty.")
    elif stray := next((key for key in ("token", "tokens", "max_tokens") if row.get(key)), None):
        raise CardError(index, stray, "Only a fighter has tokens. Leave this empty.")
    if kind == "style" and "fighter" not in row:
        raise CardError(index, "fighter", "A style needs the name of its fighter.")
    if kind in ("base", "overdrive"):
        _check_range(index, row)
    return row


def _typed(index: int, given: Json) -> Json:
    row = {}
    for column, value in given.items():
        if column not in _HOLDS:
            message = f"There is no column {quote(column)}. {suggest(column, _HOLDS)}"
            raise CardError(index, column, message)
        if type(value) is not _HOLDS[column]:
            wanted = "text" if _HOLDS[column] is str else "a whole number"
            raise CardError(index, column, f"This should be {wanted}, not {quote(value)}.")
        if isinstance(value, str):
            value = "; ".join(value.splitlines()) if column == "effects" else value
            value = " ".join(value.split())
            longest = 300 if column in ("effects", "about") else LONGEST_NAME
            if len(value) > longest:
                raise CardError(index, column, f"This may have at most {longest} characters.")
        elif abs(value) > 99:
            raise CardError(index, column, f"This should be from -99 to 99, not {quote(value)}.")
        if value != "":
            row[column] = value
    return row


def _check_tokens(index: int, row: Json) -> None:
    start: int = row.get("tokens", 0)
    most: int = row.setdefault("max_tokens", start)
    if not 0 <= start <= 9:
        raise CardError(index, "tokens", f"A fighter starts with 0 to 9 tokens, not {start}.")
    if not start <= most <= 9:
        raise CardError(index, "max_tokens", f"This should be from {start} to 9, not {most}.")


def _check_range(index: int, row: Json) -> None:
    if "min_range" in row:
        if row.setdefault("max_range", row["min_range"]) < row["min_range"]:
            raise CardError(index, "max_range", "This is less than min_range.")
    elif "max_range" in row or row.get("power"):
        raise CardError(index, "min_range", "An attack needs a range. Give its minimum.")


def _check_repeat(index: int, row: Json, owners: dict[tuple[str, str], set[str | None]]) -> None:
    kind, owner = row["kind"], row.get("fighter")
    if kind == "overdrive":
        earlier = owners.setdefault((kind, ""), set())
        if owner in earlier:
            message = "A set has one shared overdrive, and at most one for each fighter."
            raise CardError(index, "fighter", message)
    else:
        earlier = owners.setdefault((kind, row["name"].casefold()), set())
        if earlier and (owner is None or earlier & {None, owner}):
            raise CardError(index, "name", f"There is already a {kind} {quote(row['name'])}.")
    earlier.add(owner)


def _check_fighter(index: int, fighter: Fighter) -> None:
    name = quote(fighter.name)
    for kind, cards in (("styles", fighter.styles), ("bases", fighter.bases)):
        if not FEWEST <= len(cards) <= MOST:
            message = f"{name} needs {FEWEST} to {MOST} {kind}, and has {len(cards)}."
            raise CardError(index, "name", message)
    if not any(base.stats.strikes for base in fighter.bases.values()):
        raise CardError(index, "name", f"{name} has no base with a range, so could never hit.")
    uses_tokens = any(
        effect.trigger == "ante"
        or effect.condition == "anted"
        or any(action.verb == "gain" or action.per == "token" for action in effect.actions)
        for card in (fighter.ability, *fighter.styles.values())
        for effect in card.effects
    )
    if uses_tokens and not fighter.max_tokens:
        raise CardError(index, "max_tokens", f"{name}'s cards use tokens. Say how many fit.")


def _example(kind: str, name: str, **cells: object) -> Json:
    return {"kind": kind, "name": name, **cells}


EXAMPLES = (
    _example("base", "Jab", priority=4, min_range=1, power=3, effects="Before: advance 1-2"),
    _example("base", "Swing", priority=3, min_range=1, max_range=2, power=4),
    _example("base", "Throw", priority=2, min_range=3, max_range=5, power=3),
    _example("overdrive", "Haymaker", priority=5, min_range=1, max_range=2, power=8),
    _example("fighter", "Boxer", token="Wind", tokens=3, effects="Ante: +1 power"),
    _example("style", "Quick", fighter="Boxer", priority=2, power=-1),
    _example("style", "Covered", fighter="Boxer", guard=5),
    _example("style", "Heavy", fighter="Boxer", power=1, effects="Hit: push 1-2"),
    _example("fighter", "Archer", effects="Hit if far: +1 power"),
    _example("style", "Long", fighter="Archer", min_range=1, max_range=2),
    _example("style", "Wary", fighter="Archer", priority=1, effects="After: retreat 1"),
    _example("style", "Aimed", fighter="Archer", priority=-1, power=2),
)

FORMAT = CardFormat(
    COLUMNS,
    check,
    EXAMPLES,
    printed=(Column("range", str, "min_range and max_range as the card prints them, such as 1~3"),),
    translate=_split_range,
)
