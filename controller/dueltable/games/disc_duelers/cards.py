"""Character and item cards."""

from typing import NamedTuple

from dueltable.games.disc_duelers.power_parser import read_power
from dueltable.games.disc_duelers.powers import NO_POWER, Power, in_words
from dueltable.messages.wire import Json

MAX_LIFE = MAX_ACTIONS = 99
USUAL_LIFE = 5
PASSIVE = "passive"


class Character(NamedTuple):
    name: str | None = None
    moves: int = 2
    attacks: int = 2
    life: int = USUAL_LIFE
    power: Power = NO_POWER
    text: str = ""
    needs_items: bool = False

    @property
    def is_text_only(self) -> bool:
        return bool(self.text) and self.power is NO_POWER

    @property
    def detail(self) -> str:
        figures = f"Move {self.moves}, attack {self.attacks}, life {self.life}."
        return f"{figures} {self.text}".strip()


class Item(NamedTuple):
    name: str
    action: str
    cost: int
    reusable: bool
    power: Power
    wording: str = ""

    @property
    def text(self) -> str:
        for_the_turn = self.action != PASSIVE and self.power.traits
        return self.wording or ("This turn: " if for_the_turn else "") + in_words(self.power)

    @property
    def detail(self) -> str:
        if self.action == PASSIVE:
            return f"Always on. {self.text}".strip()
        cost = f"{self.cost} {self.action}{'s' * (self.cost != 1)}" if self.cost else "Free"
        return f"{cost}, {'reusable' if self.reusable else 'one use'}. {self.text}".strip()


def character_of(row: Json, usual_life: int = USUAL_LIFE) -> Character:
    """Only a card that departs from the game's 5 life keeps its own under a house rule."""
    power = read_power(row.get("power", ""))
    printed = usual_life if row["life"] == USUAL_LIFE else row["life"]
    life = min(max(printed + power.has("life"), 1), MAX_LIFE)
    needs_items = row.get("needs_items", power.needs_items)
    figures = row["moves"], row["attacks"], life
    return Character(
        row.get("name"), *figures, power, row.get("text") or in_words(power), needs_items
    )


def item_of(row: Json) -> Item:
    power = read_power(row.get("power", ""), used_item=row["action"] != PASSIVE)
    use = row["action"], row["cost"], row["reusable"]
    return Item(row["name"], *use, power, row.get("text", ""))
