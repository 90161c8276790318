"""The columns of a card set, and what makes its rows into legal decks."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from dueltable.errors import quote
from dueltable.games.cards import (
    SPECIAL_POWER,
    CardError,
    CardFormat,
    Column,
    Mistakes,
    one_of,
    without_special_power,
)
from dueltable.games.duelists_club.riders import (
    MEANINGS,
    Rider,
    describe,
    read_rider,
    write_rider,
)
from dueltable.messages.wire import Json

BEATS = {"aggressive": "taunt", "defensive": "aggressive", "taunt": "defensive"}
RANKS = {"basic": 5, "advanced": 2, "mistress": 1}
"""How many of each a deck has, in each type."""
_RANK_LABELS = {"basic": "", "advanced": ", advanced", "mistress": ", Mistress"}
_THEN = {
    "aggressive": "Rival draws 1 fewer next round.",
    "defensive": "Peek at your deck.",
    "taunt": "You may remove a card.",
}
"""Every card has its type's secondary effect, but only one without a rider has room to say so."""
OUTCOMES = ("win", "draw", "lose")
LONGEST = {"name": 60, "duelist": 60, "text": 300}


class Card(NamedTuple):
    row: int
    name: str
    type: str
    rank: str
    riders: Mapping[str, Rider]
    """By outcome."""
    text: str


def read_decks(rows: Sequence[Json]) -> dict[str, tuple[Card, ...]]:
    """Each duelist's 24 cards, from checked rows."""
    decks: dict[str, tuple[Card, ...]] = {}
    for index, row in enumerate(rows):
        riders = {outcome: read_rider(row[outcome]) for outcome in OUTCOMES if outcome in row}
        label = f"{row['type'].capitalize()}{_RANK_LABELS[row['rank']]}."
        text = " ".join(
            filter(None, (label, describe(riders) or _THEN[row["type"]], row.get("text")))
        )
        card = Card(index, row["name"], row["type"], row["rank"], riders, text)
        decks[row["duelist"]] = decks.get(row["duelist"], ()) + (card,) * row["copies"]
    return decks


def check(rows: Sequence[Json]) -> list[Json]:
    if not rows:
        raise CardError(None, None, "There are no cards. A duelist needs 24.")
    checked, mistakes = [], Mistakes()
    spellings: dict[str, str] = {}
    names: set[tuple[str, str]] = set()
    counts: Counter[tuple[str, str, str]] = Counter()
    for index, given in enumerate(rows):
        with mistakes.collect():
            checked.append(row := _checked(index, given))
            duelist = spellings.setdefault(row["duelist"].casefold(), row["duelist"])
            row["duelist"] = duelist
            if (name := (duelist, row["name"].casefold())) in names:
                message = (
                    f'{duelist} already has {quote(row["name"])}. Use "copies" for more of it.'
                )
                raise CardError(index, "name", message)
            names.add(name)
            counts[group := (duelist, row["type"], row["rank"])] += row["copies"]
            if counts[group] > RANKS[row["rank"]]:
                column = "copies" if row["copies"] > 1 else "rank"
                raise CardError(index, column, _miscount(*group, counts[group]))
    mistakes.raise_any()
    for group in ((d, t, r) for d in spellings.values() for t in BEATS for r in RANKS):
        with mistakes.collect():
            if counts[group] < RANKS[group[2]]:
                raise CardError(None, None, _miscount(*group, counts[group]))
    mistakes.raise_any()
    return checked


def _miscount(duelist: str, card_type: str, rank: str, count: int) -> str:
    cards = f"{count} {rank} {card_type} card{'s' * (count != 1)}"
    return f"{quote(duelist)} has {cards}. A deck has exactly {RANKS[rank]}."


def _checked(index: int, row: Json) -> Json:
    if not row.get("name", "").strip():
        raise CardError(index, "name", "A card needs a name.")
    for column, longest in LONGEST.items():
        if len(row.get(column, "")) > longest:
            raise CardError(index, column, f"It is longer than {longest} characters.")
    card = {
        "duelist": row.get("duelist", "Duelist"),
        "name": row["name"],
        "type": _required(index, "type", row.get("type", ""), BEATS),
        "rank": _required(index, "rank", row.get("rank", "basic"), RANKS),
        "copies": row.get("copies", 1),
    }
    if not 1 <= card["copies"] <= RANKS["basic"]:
        raise CardError(index, "copies", f"It should be from 1 to 5, not {card['copies']}.")
    for outcome in OUTCOMES:
        try:
            rider = read_rider(row.get(outcome, ""))
        except ValueError as error:
            raise CardError(index, outcome, str(error)) from None
        if rider and card["rank"] == "basic":
            raise CardError(index, outcome, "A basic move has no rider. Is its rank missing?")
        if rider:
            card[outcome] = write_rider(rider)
    return card | ({"text": row["text"]} if "text" in row else {})


def _required(index: int, column: str, text: str, known: Collection[str]) -> str:
    if not text:
        raise CardError(index, column, f"A card needs a {column}: {', '.join(known)}.")
    return one_of(index, column, text, known)


def _example(name: str, card_type: str, rank: str, **riders: str) -> Json:
    copies = RANKS["basic"] if rank == "basic" else 1
    card = {"duelist": "My duelist", "name": name, "type": card_type, "rank": rank}
    return card | {"copies": copies} | riders


FORMAT = CardFormat(
    (
        Column("duelist", str, "Whose deck it is in. Leave it out for one deck.", False, ["deck"]),
        Column("name", str, "The card's name.", True, ["card", "card name"]),
        Column("type", str, "aggressive, defensive or taunt.", True, ["kind", "card type"]),
        Column("rank", str, "basic (the default), advanced or mistress: 5, 2 and 1 of each type."),
        Column("copies", int, "How many the deck has; 1 if empty.", False, ["count", "quantity"]),
        Column(
            "win", str, f'Its rider on a win, such as "score 1, hand 2": {", ".join(MEANINGS)}.'
        ),
        Column("draw", str, "Its rider on a draw."),
        Column("lose", str, "Its rider on a loss.", False, ["loss"]),
        Column("text", str, "Any other words to show on the card."),
    ),
    check,
    (
        _example("Thrust", "aggressive", "basic"),
        _example("Quick Thrust", "aggressive", "advanced", win="hand 1", draw="hand 1"),
        _example("Heavy Thrust", "aggressive", "advanced", win="hurt 1"),
        _example("Final Thrust", "aggressive", "mistress", win="score 2", lose="concede 1"),
        _example("Block", "defensive", "basic"),
        _example("Patient Block", "defensive", "advanced", win="peek 2", draw="peek 1"),
        _example("Watchful Block", "defensive", "advanced", win="expose 2"),
        _example("Perfect Block", "defensive", "mistress", win="score 1, hand 1"),
        _example("Jeer", "taunt", "basic"),
        _example("Long Jeer", "taunt", "advanced", win="remove 1"),
        _example("Sharp Jeer", "taunt", "advanced", win="mill 3"),
        _example("Last Laugh", "taunt", "mistress", win="score 1, hurt 2", lose="tire 1"),
    ),
    printed=(SPECIAL_POWER,),
    translate=without_special_power,
)
