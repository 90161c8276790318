"""The state's `map`: the table as the camera last saw it."""

from typing import Annotated

from dueltable.messages.base import Model, one_of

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


class MapFlick(Model):
    asked: bool = False
    """It awaits an answer, and each path runs straight from where the piece lay to where it is."""
    paths: tuple[MapPath, ...] = ()
    rang: tuple[str, ...] = ()


class Map(Model):
    """The table as the camera last saw it, in millimetres east and south of its NW corner."""

    width: int | float
    depth: int | float
    disc: int | float = 30
    pieces: tuple[MapPiece, ...] = ()
    unsure: tuple[str, ...] = ()
    """Pieces that may have moved unseen."""
    astray: tuple[str, ...] = ()
    """Fallen discs that were put back too far from the edge."""
    terrain: tuple[MapBlock, ...] = ()
    lines: tuple[MapLine, ...] = ()
    flick: MapFlick | None = None
