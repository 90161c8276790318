"""The shapes of the commands that Duelist's Club takes."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from dueltable.games.common.commands import CommandReader
from dueltable.games.duelists_club.state import Source

HIGHEST_SCORE = 99


class Command(BaseModel):
    model_config = ConfigDict(strict=True)

    player: str
    seat: str | None = None


class Pick(Command):
    duelist: str


class Play(Command):
    card: str


class Remove(Command):
    card: str
    source: Source = Field(alias="from")


class Adjust(Command):
    score: Annotated[int, Field(ge=0, le=HIGHEST_SCORE)]


MODELS: dict[str, type[Command]] = {
    "pick": Pick,
    "play": Play,
    "remove": Remove,
    "discard": Command,
    "pass": Command,
    "adjust": Adjust,
}
read_command = CommandReader("Duelist's Club", MODELS).read
