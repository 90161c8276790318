"""What lies on and over the simulated table, and how good the camera is."""

from collections.abc import Sequence
from typing import NamedTuple

from dueltable.messages.observations import Block, Piece

Place = tuple[float, float]


class Hand(NamedTuple):
    fingertip: Place
    shoulder: Place
    """Off the table, where the arm comes from."""
    skin: int = 0
    """Which of five tones."""


class Glare(NamedTuple):
    place: Place
    radius: float = 60
    """Of the part that is burnt out. A haze reaches about twice as far."""


class Scene(NamedTuple):
    pieces: Sequence[Piece] = ()
    """One whose id has no sticker is drawn bare."""
    terrain: Sequence[Block] = ()
    """Each has the id of a terrain sensor, or `terrain-N` for a number that no sensor has."""
    hands: Sequence[Hand] = ()
    glare: Sequence[Glare] = ()
    light: float = 1
    """The share of the usual light. The camera makes up some of it with gain, and so noise."""
    covered: bool = False


class ImageQuality(NamedTuple):
    tilt: float
    """Degrees from straight down."""
    barrel: float
    """The lens's k1."""
    blur: float
    """Sigma in pixels, on top of each pixel's own width."""
    noise: float
    """Sigma in levels of 255."""
    dimmest: float
    """The light at one side of the table, as a share of that at the other."""
    sheen: float
    """A lamp's reflection, as a share of white."""
    jpeg: int


_TYPICAL = ImageQuality(tilt=5, barrel=-0.1, blur=0.8, noise=4, dimmest=0.5, sheen=0.1, jpeg=75)
IMAGE_QUALITIES = {
    "clean": ImageQuality(
        tilt=1, barrel=-0.03, blur=0.5, noise=1.5, dimmest=0.85, sheen=0, jpeg=92
    ),
    "typical": _TYPICAL,
    "deaf": _TYPICAL,
    "harsh": ImageQuality(
        tilt=12, barrel=-0.22, blur=1.1, noise=8, dimmest=0.25, sheen=0.3, jpeg=55
    ),
}
