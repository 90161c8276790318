"""Equipment and techniques as data: their columns, their checks and what they say."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from dueltable.errors import quote, suggest
from dueltable.games.cards import (
    SPECIAL_POWER,
    CardError,
    CardFormat,
    Column,
    Mistakes,
    Translation,
    without_special_power,
)
from dueltable.games.setup import Name
from dueltable.messages.wire import Json
from dueltable.validation import complaint

FEWEST_PLAYERS = 3
EQUIPMENT_DEALT, TECHNIQUES_DEALT, MARKET_ROW = 3, 5, 3
MOST_ROWS = 60

EFFECTS = {
    "modify": "",
    "ignore-attack": "The attacker’s equipment counts as 0",
    "ignore-defence": "The defender’s equipment counts as 0",
    "reroll-attack": "The attacker rolls again",
    "reroll-defence": "The defender rolls again",
    "redirect": "Turn the attack on someone else",
    "cancel": "Stop the technique just played",
}


class Card(NamedTuple):
    name: str
    copies: int = 1
    attack: int = 0
    defence: int = 0
    effect: str = ""
    """Empty for equipment."""
    uses: int = 1
    text: str = ""

    @property
    def says(self) -> str:
        """Made from the numbers, so that it cannot disagree with them."""
        figures = (("attack", self.attack), ("defence", self.defence))
        changes = [f"{side} {signed(n)}" for side, n in figures if n or not self.effect]
        does = EFFECTS.get(self.effect) or ", ".join(changes).capitalize()
        return f"{does}. {self.text}" if self.text else does


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "\N{MINUS SIGN}") if number else "0"


def card_of(row: Json) -> Card:
    return Card(**{key: row[key] for key in Card._fields if key in row})


class _Row(BaseModel):
    model_config = ConfigDict(strict=True)

    name: Annotated[Name, Field(max_length=40)]
    type: str
    copies: Annotated[int, Field(ge=1, le=30)] = 1
    attack: Annotated[int, Field(ge=-20, le=20)] = 0
    defence: Annotated[int, Field(ge=-20, le=20)] = 0
    effect: str = ""
    uses: Annotated[int, Field(ge=1, le=9)] | None = None
    text: Annotated[str, Field(max_length=120)] = ""


def check(rows: Sequence[Json]) -> list[Json]:
    if len(rows) > MOST_ROWS:
        raise CardError(None, None, f"A set has at most {MOST_ROWS} rows, not {len(rows)}.")
    checked: dict[str, Json] = {}
    mistakes = Mistakes()
    for index, given in enumerate(rows):
        with mistakes.collect():
            row = _check_row(index, given)
            if checked.setdefault(row["name"].casefold(), row) is not row:
                message = f'There are two rows named {quote(row["name"])}. Use "copies" for more.'
                raise CardError(index, "name", message)
    mistakes.raise_any()
    if lack := shortage([card_of(row) for row in checked.values()], FEWEST_PLAYERS):
        raise CardError(None, "copies", lack)
    return list(checked.values())


def shortage(cards: Sequence[Card], players: int) -> str | None:
    """Why so many players could not be dealt their cards, if so."""
    for kind, technique, needed in (
        ("equipment", False, EQUIPMENT_DEALT * players + MARKET_ROW),
        ("technique", True, TECHNIQUES_DEALT * players),
    ):
        held = sum(card.copies for card in cards if bool(card.effect) == technique)
        if held < needed:
            return (
                f"{players} players need {needed} {kind} cards, and the set has {held}. "
                'Add cards, or raise "copies".'
            )
    return None


def _check_row(index: int, given: Json) -> Json:
    for key in given:
        if key not in _Row.model_fields:
            advice = suggest(key, _Row.model_fields)
            raise CardError(index, key, f"There is no column {quote(key)}. {advice}")
    try:
        row = _Row.model_validate(given)
    except ValidationError as error:
        finding = error.errors()[0]
        column = str(finding["loc"][0])
        raise CardError(index, column, complaint(finding, column)) from None
    kind = row.type.strip().lower()
    if kind not in ("equipment", "technique"):
        advice = suggest(kind, ("equipment", "technique"))
        raise CardError(index, "type", f"There is no type {quote(row.type)}. {advice}")
    own = _technique(index, row) if kind == "technique" else _equipment(index, row)
    text = {"text": row.text} if row.text else {}
    return {"name": row.name.strip(), "type": kind, "copies": row.copies, **own, **text}


def _equipment(index: int, row: _Row) -> Json:
    for column, value in (("effect", row.effect), ("uses", row.uses)):
        if value:
            raise CardError(index, column, f'Only a technique has "{column}". Leave it empty.')
    return {"attack": row.attack, "defence": row.defence}


def _technique(index: int, row: _Row) -> Json:
    effect = _as_effect(row.effect) or "modify"
    figures = {side: n for side, n in (("attack", row.attack), ("defence", row.defence)) if n}
    if effect not in EFFECTS:
        advice = suggest(effect, EFFECTS)
        raise CardError(index, "effect", f"There is no effect {quote(row.effect)}. {advice}")
    if effect == "modify" and not figures:
        message = 'This technique does nothing. Give it "attack", "defence" or another effect.'
        raise CardError(index, "effect", message)
    if effect != "modify" and figures:
        message = f'The effect "{effect}" takes no number. Leave it empty, or use "modify".'
        raise CardError(index, next(iter(figures)), message)
    return {**figures, "effect": effect, "uses": row.uses or 1}


def _translate(given: Json) -> Translation:
    """A technique's printed power is applied if it names an effect, or says what one says."""
    row, unapplied = without_special_power(given)
    wording = given.get(SPECIAL_POWER.name, "").rstrip(".").replace("'", "’")
    if wording and row.get("type", "").lower() == "technique":
        for effect, says in EFFECTS.items():
            same = _as_effect(wording) in (effect, _as_effect(says))
            if same and _as_effect(row.get("effect", effect)) == effect:
                return Translation(row | {"effect": effect})
    return Translation(row, unapplied)


def _as_effect(text: str) -> str:
    return "-".join(text.lower().replace("_", " ").replace("defense", "defence").split())


FORMAT = CardFormat(
    columns=(
        Column("name", str, "Its name, used once in the set", True, ("card", "card name")),
        Column("type", str, "equipment or technique", True, ("kind", "deck", "card type")),
        Column("copies", int, "How many are in the deck; 1 if empty", False, ("count", "quantity")),
        Column("attack", int, "Added to the attack, from -20 to 20"),
        Column("defence", int, "Added to the defence, from -20 to 20", False, ("defense",)),
        Column("effect", str, f"For a technique: {', '.join(EFFECTS)}"),
        Column("uses", int, "A technique's activations; 1 if empty", False, ("activations",)),
        Column("text", str, "Words of your own, shown after what the card does"),
    ),
    check=check,
    examples=(
        {"name": "Trident", "type": "equipment", "copies": 12, "attack": 3, "defence": 0},
        {"name": "Greaves", "type": "equipment", "copies": 12, "attack": 0, "defence": 2},
        {"name": "Roar", "type": "technique", "copies": 12, "attack": 2, "effect": "modify"},
        {"name": "Slip", "type": "technique", "copies": 12, "effect": "reroll-attack", "uses": 2},
        {"name": "Foresight", "type": "technique", "copies": 6, "effect": "cancel", "uses": 1},
    ),
    printed=(SPECIAL_POWER,),
    translate=_translate,
)
