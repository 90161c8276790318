"""The shapes of the commands that Duelist's Club takes."""

from typing import Annotated

from pydantic import Field

from dueltable.games.common.commands import CommandReader, PlayerCommand
from dueltable.games.duelists_club.state import Source

HIGHEST_SCORE = 99


class Pick(PlayerCommand):
    duelist: str


class Play(PlayerCommand):
    card: str


class Remove(PlayerCommand):
    card: str
    source: Source = Field(alias="from")


class Adjust(PlayerCommand):
    score: Annotated[int, Field(ge=0, le=HIGHEST_SCORE)]


MODELS: dict[str, type[PlayerCommand]] = {
    "pick": Pick,
    "play": Play,
    "remove": Remove,
    "discard": PlayerCommand,
    "pass": PlayerCommand,
    "adjust": Adjust,
}
read_command = CommandReader("Duelist's Club", MODELS).read
