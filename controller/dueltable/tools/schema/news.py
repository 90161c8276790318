"""The models of all that the services publish besides the state."""

from typing import Annotated, Any, Literal

from pydantic import Field, RootModel

from dueltable.messages.readings import Boot
from dueltable.tools.schema.base import CommandId, Count, Said, Seat, Seated


class Ack(Said):
    """Every reading of that boot, up to `seq`, is in the journal."""

    boot: Boot
    seq: Annotated[int, Field(ge=-1)]


class Accepted(Said):
    id: CommandId
    ok: Literal[True]
    seq: Count


class Reason(Said):
    code: str
    message: str
    """A sentence for people."""


class Refused(Said):
    id: CommandId | None
    """Null if the command had none that could be read."""
    ok: Literal[False]
    error: Reason


class Result(RootModel[Accepted | Refused]):
    """The answer to a command."""


class Ending(Said):
    """How a match ended. The highest `rev` stands."""

    match: str
    rev: Annotated[int, Field(ge=1)]
    game: str
    mode: str
    over: bool
    """False once the end has been undone."""
    abandoned: bool
    winners: list[Seat]
    places: dict[str, Annotated[int, Field(ge=1)]]
    scores: dict[str, int]
    players: list[Seated]
    ref: Any
    on_time: bool = False


class Event(Said):
    """Something public that happened. A game adds kinds and keys of its own."""

    kind: Annotated[str, Field(min_length=1)]
    seq: Count
    match: str | None
    text: str = ""
    seat: Seat | None = None
    disc: str | None = None
    action: str | None = None
    amount: int | None = None
    winners: tuple[Seat, ...] = ()


class NodeHealth(Said):
    online: bool
    port: str | None
    firmware: str | None
    lost: Count
    reboots: Count
    bad_lines: Count


class SensorHealth(Said):
    condition: Literal["ok", "offline", "stuck", "chattering"]


class Health(Said):
    """A service that has stopped or died says only that it is not `online`."""

    online: bool
    version: str = ""
    warnings: tuple[str, ...] = ()
    """Each present fault, as a sentence."""
    problem: str | None = None
    """The daemon's: why it cannot write its journal."""
    nodes: dict[str, NodeHealth] = Field(default_factory=dict)
    """The bridge's."""
    sensors: dict[str, SensorHealth] = Field(default_factory=dict)
    """The bridge's."""
    url: str = ""
    """The web server's."""
    condition: str = ""
    """The camera's."""


class JoinSeat(Seated):
    url: str
    """What its QR code holds. It is a secret."""
    taken: bool


class Join(Said):
    """How phones join."""

    url: str
    match: str | None
    seats: list[JoinSeat]
