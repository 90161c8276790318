"""The daemon's answers: `result` to a command, and `ack/<source>` to readings."""

from typing import Annotated, Literal

from pydantic import Field, RootModel

from dueltable.messages.base import Count, Model
from dueltable.messages.readings import Boot

CommandId = Annotated[str, Field(min_length=1, max_length=200)] | int | float


class Ack(Model):
    """Every reading of that boot, up to `seq`, is in the journal."""

    boot: Boot
    seq: Annotated[int, Field(ge=-1, strict=True)]


class Accepted(Model):
    id: CommandId
    ok: Literal[True] = True
    seq: Count


class Reason(Model):
    code: str
    message: str
    """A sentence for people."""


class Refused(Model):
    id: CommandId | None
    """Null if the command had none that could be read."""
    ok: Literal[False] = False
    error: Reason


class Result(RootModel[Accepted | Refused], defer_build=True):
    """The answer to a command."""
