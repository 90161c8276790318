"""The shapes of the commands that Gladiator takes."""

from typing import Annotated

from pydantic import Field

from dueltable.errors import Refusal
from dueltable.games.common.commands import CommandReader, PlayerCommand
from dueltable.games.gladiator.lineup import MOST_TOKENS
from dueltable.games.gladiator.state import Passing
from dueltable.games.setup import SEATS
from dueltable.messages.wire import Json

MOST_BOUGHT = 3


class Keep(PlayerCommand):
    cards: list[str]


class Roll(PlayerCommand):
    dice: Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(min_length=2, max_length=2)]


class Attack(PlayerCommand):
    target: str


class Play(PlayerCommand):
    card: str
    uses: int | None = None
    """Tells copies apart by the uses that they have left. Without it, the most worn is played."""
    target: str | None = None


class Pass(PlayerCommand):
    scope: Passing | None = None


class Rejoin(PlayerCommand):
    pass


class Buy(PlayerCommand):
    tokens: Annotated[int, Field(ge=1, le=MOST_BOUGHT)]


class Swap(PlayerCommand):
    discard: str
    take: str | None = None
    """Without it, the top card of the deck."""


class Done(PlayerCommand):
    pass


class Adjust(PlayerCommand):
    score: Annotated[int, Field(ge=0, le=MOST_TOKENS)]


MODELS = {
    model.__name__.lower(): model
    for model in (Keep, Roll, Attack, Play, Pass, Rejoin, Buy, Swap, Done, Adjust)
}
_READER = CommandReader("Gladiator", MODELS)


def read_command(command: Json) -> PlayerCommand:
    if command.get("do") == "adjust" and "life" in command:
        raise Refusal("bad-command", 'Gladiator has tokens, not life. Adjust "score".')
    return _READER.read(command)


def command_for(who: int, verb: str, **fields: object) -> Json:
    """A command for a prompt to offer."""
    return {"do": verb, "player": SEATS[who], **fields}
