"""What the camera saw of one still scene. Frames never cross the bus; this does.

Places are table millimetres from the north-west corner: x runs east and y south. An angle is
in degrees from east towards south. A piece that is absent has left the table only if the place
where it would be is not hidden.
"""

import math
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from dueltable.messages.base import Omitted

CAMERA = "camera"
"""The device whose readings carry a sight."""

UNNAMED = "#"
"""The id of a piece that the camera has only followed begins with this. The table names it."""

Condition = Literal["ok", "unplugged", "covered", "moved"]
TROUBLES = {
    "unplugged": "gives no picture",
    "covered": "cannot see the table",
    "moved": "was moved",
}
"""Each condition has several causes, so its words claim no more than is known."""
Cause = Literal["hand", "glare", "dark", "terrain", "unread"]
"""`terrain` is the ground behind a block. `unread` looks like a piece, but its id is unsure."""

Seconds = Annotated[float, Field(gt=-1e12, lt=1e12)]
Millimetres = Annotated[float, Field(ge=-10_000, le=10_000)]
Point = tuple[Millimetres, Millimetres]
Name = Annotated[str, Field(min_length=1, max_length=64)]


class _Seen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Piece(_Seen):
    id: Name
    """A disc (`A1`), `ball`, `shot` or `crate-1` to `crate-6`."""
    x: Millimetres
    y: Millimetres
    flipped: bool = False
    angle: Annotated[float, Field(ge=0, le=360)] = 0
    """How it is turned. A graze may spin a disc more than it moves it."""
    shape: Omitted[Literal["", "shot", "cube"]] = ""
    """Of an unnamed piece that is smaller than a disc."""
    look: Omitted[Annotated[str, Field(pattern="^([A-Za-z0-9+/]{144})?$")]] = ""
    """Its picture in 36 spots of colour, the first time that an unnamed piece is reported."""
    sticker: Omitted[Name | None] = None
    """The name that an unnamed piece's sticker gives it."""
    covered: Omitted[bool] = False
    """It is hidden, and this is where it was."""


class Block(_Seen):
    id: Name
    """Its terrain sensor's id, if it has one."""
    x: Millimetres
    y: Millimetres
    angle: Annotated[float, Field(ge=0, le=360)]
    """Of its length."""
    length: Annotated[float, Field(gt=0, le=10_000)]
    width: Annotated[float, Field(gt=0, le=10_000)]
    outline: Omitted[Annotated[tuple[Point, ...], Field(max_length=24)]] = ()
    """If it is no rectangle. The other keys then give the smallest one round it."""

    @property
    def corners(self) -> list[Point]:
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        halves = [(a * self.length / 2, b * self.width / 2) for a, b in signs]
        return [(self.x + a * cos - b * sin, self.y + a * sin + b * cos) for a, b in halves]


class Hidden(_Seen):
    """Where the centre of a piece could lie without the piece being read."""

    cause: Cause
    outline: Annotated[tuple[Point, ...], Field(min_length=3, max_length=64)]

    def holds(self, x: float, y: float) -> bool:
        edges = zip(self.outline, (*self.outline[1:], self.outline[0]), strict=True)
        crossings = sum(
            (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
            for (x1, y1), (x2, y2) in edges
        )
        return crossings % 2 == 1


Milliseconds = Annotated[int, Field(ge=0, le=600_000)]
Chance = Annotated[float, Field(ge=0, le=1)]


class TrackedContact(_Seen):
    ms: Milliseconds
    pair: tuple[Name, Name]
    """The second may be `terrain`."""
    chance: Chance = 1


class TrackedFlick(_Seen):
    """A flick that the camera followed frame by frame. Its times count from its start."""

    first: Name
    paths: Annotated[
        dict[
            Name,
            Annotated[
                tuple[tuple[Milliseconds, int, int], ...], Field(min_length=1, max_length=16)
            ],
        ],
        Field(max_length=16),
    ]
    """For each piece that moved, the time and the place of each end of a straight leg."""
    contacts: Annotated[tuple[TrackedContact, ...], Field(max_length=32)] = ()
    fell: Annotated[tuple[Name, ...], Field(max_length=16)] = ()
    trust: Chance = 1
    """The chance that nothing else happened."""


class Observation(_Seen):
    """One is sent each time the table comes to rest, and each time the condition changes.

    Unless the condition is `ok`, it holds nothing and says nothing of any piece.
    """

    condition: Condition = "ok"
    began: Seconds
    """When the motion before it began, on the source's clock. A hand's motion counts."""
    rested: Seconds
    """When that motion ended. It is also the reading's `t`."""
    pieces: Annotated[tuple[Piece, ...], Field(max_length=128)] = ()
    terrain: Annotated[tuple[Block, ...], Field(max_length=32)] = ()
    hidden: Annotated[tuple[Hidden, ...], Field(max_length=64)] = ()
    tracked: Omitted[bool] = False
    """The camera followed all that moved since the last one, so without `flick` hands did it."""
    flick: Omitted[TrackedFlick | None] = None

    def piece(self, piece_id: str) -> Piece | None:
        return next((piece for piece in self.pieces if piece.id == piece_id), None)

    def hides(self, x: float, y: float) -> bool:
        """Whether a piece centred there could have gone unseen."""
        return self.condition != "ok" or any(region.holds(x, y) for region in self.hidden)
