"""The shapes of the commands that Gladiator takes."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from dueltable.errors import Refusal, quote
from dueltable.games.common.commands import CommandReader
from dueltable.games.gladiator.state import Match, Passing
from dueltable.games.gladiator.terms import MOST_TOKENS
from dueltable.games.setup import SEATS
from dueltable.messages.wire import Json

MOST_BOUGHT = 3


class Command(BaseModel):
    model_config = ConfigDict(strict=True)

    player: str
    seat: str | None = None


class Keep(Command):
    cards: list[str]


class Roll(Command):
    dice: Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(min_length=2, max_length=2)]


class Attack(Command):
    target: str


class Play(Command):
    card: str
    uses: int | None = None
    """Tells copies apart by the uses that they have left. Without it, the most worn is played."""
    target: str | None = None


class Pass(Command):
    scope: Passing | None = None


class Rejoin(Command):
    pass


class Buy(Command):
    tokens: Annotated[int, Field(ge=1, le=MOST_BOUGHT)]


class Swap(Command):
    discard: str
    take: str | None = None
    """Without it, the top card of the deck."""


class Done(Command):
    pass


class Adjust(Command):
    score: Annotated[int, Field(ge=0, le=MOST_TOKENS)]


MODELS = {
    model.__name__.lower(): model
    for model in (Keep, Roll, Attack, Play, Pass, Rejoin, Buy, Swap, Done, Adjust)
}
_READER = CommandReader("Gladiator", MODELS)


def read_command(command: Json) -> Command:
    if command.get("do") == "adjust" and "life" in command:
        raise Refusal("bad-command", 'Gladiator has tokens, not life. Adjust "score".')
    return _READER.read(command)


def order(who: int, verb: str, **fields: object) -> Json:
    """A command for a prompt to offer."""
    return {"do": verb, "player": SEATS[who], **fields}


def player_at(match: Match, seat: str) -> int:
    seats = list(SEATS[: len(match.players)])
    if seat not in seats:
        message = f"There is no seat {quote(seat)}. Use one of: {', '.join(seats)}."
        raise Refusal("unknown-player", message)
    return seats.index(seat)
