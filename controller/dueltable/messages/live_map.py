"""The state's `map`: the table as the camera last saw it."""

from typing import Annotated

from dueltable.messages.base import Model, Omitted, one_of

Point = tuple[int | float, int | float]


class MapPiece(Model):
    id: str
    at: Point


class MapBlock(Model):
    id: str = ""
    corners: tuple[Point, ...] = ()


class MapLine(Model):
    kind: Annotated[str, one_of("goal", "gate", "court")] = ""
    ends: tuple[Point, Point]
    """Of half a court, opposite corners."""


class MapPath(Model):
    id: str
    points: tuple[Point, ...] = ()
    gone: bool = False
    ms: Omitted[tuple[int, ...]] = ()
    """When it was at each point, if the camera followed it."""


class MapContact(Model):
    ms: int = 0
    pair: tuple[str, str]


class MapFlick(Model):
    asked: bool = False
    """It awaits an answer. A path without `ms` then only joins where its piece lay and lies."""
    paths: tuple[MapPath, ...] = ()
    rang: tuple[str, ...] = ()
    contacts: Omitted[tuple[MapContact, ...]] = ()


class Map(Model):
    """The table as the camera last saw it, in millimetres east and south of its NW corner."""

    width: int | float
    depth: int | float
    round: Omitted[bool] = False
    disc: int | float = 30
    pieces: tuple[MapPiece, ...] = ()
    unsure: tuple[str, ...] = ()
    """Pieces that may have moved unseen."""
    astray: tuple[str, ...] = ()
    """Fallen discs that were put back too far from the edge."""
    unnamed: Omitted[tuple[Point, ...]] = ()
    """Discs that the table does not know yet."""
    ringed: Omitted[Point | None] = None
    """The one of them that it is asking about."""
    put_back: Omitted[tuple[MapPiece, ...]] = ()
    """Where the pieces of a match that was shelved belong."""
    put_back_terrain: Omitted[tuple[MapBlock, ...]] = ()
    terrain: tuple[MapBlock, ...] = ()
    lines: tuple[MapLine, ...] = ()
    flick: MapFlick | None = None
