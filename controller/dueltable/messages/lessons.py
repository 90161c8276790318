"""A rule that the table is explaining, with a picture that any screen can draw."""

from typing import Annotated

from pydantic import Field

from dueltable.messages.base import Model, Omitted, one_of

PICTURE_WIDTH, PICTURE_HEIGHT = 100, 40
Place = Annotated[int, Field(ge=0, le=PICTURE_WIDTH)]
SHAPES = (
    *("disc", "rival", "spent", "beaten", "ball", "shot", "crate", "block", "floor"),
    *("path", "burst", "hurt", "heal", "key", "crown", "flag"),
)


class Shape(Model):
    kind: Annotated[str, one_of(*SHAPES)] = ""
    at: tuple[Place, Place] = (0, 0)
    """Its centre, in a picture that is 100 wide and 40 high."""
    to: Omitted[tuple[Place, Place] | None] = None
    """Where a path ends, or the far corner of a floor that begins at `at`."""
    text: Omitted[str] = ""


class Lesson(Model):
    id: str = ""
    title: str = ""
    text: str = ""
    picture: Annotated[tuple[Shape, ...], Field(max_length=32)] = ()
