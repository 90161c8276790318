"""What has happened: `event`, and `match/<id>` for the end of a match."""

from typing import Annotated, Any

from pydantic import Field

from dueltable.messages.base import Count, Model, Omitted, Seat, Seated


class Event(Model):
    """Something public that happened. A game adds kinds and keys of its own."""

    kind: Annotated[str, Field(json_schema_extra={"minLength": 1})]
    seq: Count = 0
    match: str | None = None
    text: Omitted[str] = ""
    seat: Omitted[Seat | None] = None
    disc: Omitted[str | None] = None
    action: Omitted[str | None] = None
    amount: Omitted[int | None] = None
    winners: Omitted[tuple[Seat, ...]] = ()
    replaces: Omitted[bool] = False
    """Of a flick: a further press has played the latest flick anew."""


class Standing(Model):
    """How a match stands."""

    match: str
    game: str = ""
    mode: str = ""
    over: bool
    """False once the end has been undone."""
    abandoned: bool = False
    winners: tuple[Seat, ...] = ()
    places: dict[str, Annotated[int, Field(ge=1)]] = Field(default_factory=dict)
    scores: dict[str, int] = Field(default_factory=dict)
    players: tuple[Seated, ...] = ()
    ref: Any = None
    on_time: Omitted[bool] = False


class Ending(Standing):
    """How a match ended. The highest `rev` stands."""

    rev: Annotated[int, Field(ge=1)]
