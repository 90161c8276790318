"""The `start` command: what every game is told when a match begins."""

from string import ascii_uppercase
from typing import Annotated, Any
from unicodedata import category

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

SEATS = ascii_uppercase


def unnamed(seat: str) -> str:
    return f"Player {seat}"


def _readable_name(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty.")
    if any(category(character) == "Cc" for character in text):
        raise ValueError("holds a control character, such as a tab or a line break.")
    return text


Name = Annotated[str, Field(max_length=200), AfterValidator(_readable_name)]


class Naming(BaseModel):
    model_config = ConfigDict(strict=True)

    player: Annotated[str, Field(pattern="^[A-Z]$")]
    name: Name | None


class PlayerSetup(BaseModel):
    """Keys beyond these are the game's to read, from `model_extra`."""

    model_config = ConfigDict(frozen=True, strict=True, extra="allow")

    name: Name
    bot: bool = False


class Setup(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True)

    game: str
    mode: str
    seed: int
    players: Annotated[list[PlayerSetup], Field(max_length=len(SEATS))]
    first: str | None = None
    options: dict[str, Any] = {}
    ref: Any = None
    cards: list[dict[str, Any]] | None = None
    """The checked rows of the set that the option `cards` names. The table fills them in."""

    @property
    def house_cards(self) -> bool:
        return self.options.get("cards") in (None, "house")

    @property
    def seats(self) -> list[str]:
        return list(SEATS[: len(self.players)])
