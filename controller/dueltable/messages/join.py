"""`join`: the codes with which phones take their seats."""

from typing import Annotated

from pydantic import Field

from dueltable.messages.base import Model, Seated


class JoinSeat(Seated):
    url: str = ""
    """What its QR code holds. It is a secret. For a seat that is taken, it replaces that phone."""
    taken: bool = False


class Join(Model):
    """How phones join."""

    url: str
    loopback: bool = False
    """Only the table's own computer can reach `url`."""
    match: str | None = None
    opening: bool = False
    """The match has just begun, so screens show the codes of the free seats."""
    notice: str = ""
    seats: Annotated[tuple[JoinSeat, ...], Field(max_length=26)] = ()
