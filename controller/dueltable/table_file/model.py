"""The table file's schema: which sensors and panels a table has, and where they are wired."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from dueltable.errors import quote
from dueltable.messages.host_lines import HIGHEST, LOWEST
from dueltable.messages.readings import Button

Role = Literal["surface", "terrain", "edge", "goal", "gate"]


def _usable_id(text: str) -> str:
    if not text.strip() or len(text) > 64:
        raise ValueError("should have 1 to 64 characters.")
    if not text.isprintable() or any(mark in text for mark in "/+#"):
        raise ValueError(f"may not hold /, +, # or control characters, as {quote(text)} does.")
    return text


def _seat_letter(text: str) -> str:
    if len(text) != 1 or not "A" <= text <= "Z":
        raise ValueError(f'should be one capital letter, such as "A", not {quote(text)}.')
    return text


Id = Annotated[str, AfterValidator(_usable_id)]
InputNumber = Annotated[int, Field(ge=0, le=255)]
Millimetres = Annotated[float, Field(ge=300, le=5000)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class TableSection(Section):
    id: Id = "main"
    width_mm: Millimetres = 1220
    depth_mm: Millimetres = 1220
    shape: Literal["rectangle", "round"] = "rectangle"
    diameter_mm: Millimetres | None = None
    settle_ms: Annotated[int, Field(ge=100, le=5000)] = 900

    @model_validator(mode="before")
    @classmethod
    def _square_round_a_circle(cls, given: Any) -> Any:
        """Places on a round table are measured from the corner of the square round it."""
        if not isinstance(given, dict) or given.get("shape") not in (None, "rectangle", "round"):
            return given
        diameter = given.get("diameter_mm")
        if (given.get("shape") == "round") != (diameter is not None):
            raise ValueError('needs both shape = "round" and diameter_mm, or neither.')
        if diameter is None:
            return given
        if {given.get("width_mm", diameter), given.get("depth_mm", diameter)} != {diameter}:
            raise ValueError("is round, so leave out width_mm and depth_mm.")
        return given | {"width_mm": diameter, "depth_mm": diameter}


class Node(Section):
    id: Id
    port: Annotated[str, Field(min_length=1)] | None = None


class Sensor(Section):
    id: Id
    role: Role
    node: str | None = None
    piezo: InputNumber | None = None
    pin: InputNumber | None = None
    gpio: InputNumber | None = None
    invert: bool = False
    """Swaps the usual sense: a GPIO input is active when low, and a node's pin when high."""
    threshold: Annotated[int, Field(ge=1, le=HIGHEST.threshold)] | None = None
    scan_us: Annotated[int, Field(ge=LOWEST.scan_us, le=HIGHEST.scan_us)] | None = None
    mask_ms: Annotated[int, Field(ge=LOWEST.mask_ms, le=HIGHEST.mask_ms)] | None = None
    decay_ms: Annotated[int, Field(ge=LOWEST.decay_ms, le=HIGHEST.decay_ms)] | None = None
    mqtt: bool = False
    """The device publishes its own readings, so the bridge leaves it alone."""
    seat: Annotated[str, AfterValidator(_seat_letter)] | None = None
    """Whose goal it is: a ball in it counts for the other side."""
    gate: Annotated[int, Field(ge=0, le=49)] | None = None
    """Which gate of the track it is. The finish line is 0."""


class Panel(Section):
    id: Id
    seat: Annotated[str, AfterValidator(_seat_letter)] | None = None
    node: str | None = None
    buttons: dict[Button, InputNumber] = {}
    mqtt: bool = False


def _usable_source(source: object) -> object:
    if not (type(source) is int and 0 <= source <= 255) and not (type(source) is str and source):
        # The value is not repeated, since it may hold a password.
        raise ValueError('should be a number up to 255, or a name, address or path in "quotes".')
    return source


class Lens(Section):
    """Written by `calibrate`, in OpenCV's model, for frames of this size."""

    width_px: Annotated[int, Field(ge=1, le=20_000)]
    height_px: Annotated[int, Field(ge=1, le=20_000)]
    focal_px: Annotated[float, Field(ge=50, le=100_000)]
    centre_x_px: Annotated[float, Field(ge=0, le=20_000)]
    centre_y_px: Annotated[float, Field(ge=0, le=20_000)]
    k1: Annotated[float, Field(ge=-10, le=10)] = 0
    k2: Annotated[float, Field(ge=-100, le=100)] = 0


Fraction = Annotated[list[Annotated[float, Field(ge=-1, le=2)]], Field(min_length=2, max_length=2)]


def is_convex(corners: Sequence[Sequence[float]]) -> bool:
    """Whether they go round an area in order, either way."""
    places = [complex(x, y) for x, y in corners]
    sides = [places[i] - places[i - 1] for i in range(len(places))]
    turns = [(sides[i - 1].conjugate() * sides[i]).imag for i in range(len(sides))]
    return min(turns) > 0 or max(turns) < 0


def _in_order(corners: list[Fraction]) -> list[Fraction]:
    if not is_convex(corners):
        raise ValueError("should go round the table: NW, NE, SE, SW. Remove it, and calibrate.")
    return corners


Corners = Annotated[list[Fraction], Field(min_length=4, max_length=4), AfterValidator(_in_order)]


class Camera(Section):
    source: Annotated[int | str, BeforeValidator(_usable_source), Field(repr=False)] = 0
    """A USB camera's number, name or device, "picamera", a stream, a video, or a folder."""
    width_px: Annotated[int, Field(ge=320, le=8192)] = 1920
    height_px: Annotated[int, Field(ge=240, le=8192)] = 1080
    above_mm: Annotated[float, Field(ge=300, le=10_000)] = 1600
    """From the tabletop up to the lens. Not used once the lens has been measured."""
    disc_mm: Annotated[float, Field(ge=15, le=100)] = 30
    """The diameter of the discs, the ball, the red disc and the crates."""
    disc_height_mm: Annotated[float, Field(ge=0, le=100)] = 10
    block_height_mm: Annotated[float, Field(ge=0, le=200)] = 30
    still_ms: Annotated[int, Field(ge=100, le=5000)] = 300
    """How long nothing must move before a scene is read."""
    mains_hz: Literal[50, 60] | None = None
    """For the camera's anti-flicker control. Left out, it follows the computer's time zone."""
    undeclared: Literal["ask", "move"] = "move"
    """What the referee does about a flick that nobody declared."""
    tracking: bool = False
    """Follow the pieces through each frame, which needs no stickers."""
    corners: Corners | None = None
    """For tracking: the table's NW, NE, SE and SW corners, as shares of the picture's width and
    height. Of a round table, those of the square round it."""
    lens: Lens | None = None


Place = Annotated[
    list[Annotated[float, Field(ge=-100, le=5100)]], Field(min_length=2, max_length=2)
]


def _two_places(ends: list[Place]) -> list[Place]:
    if len(ends) != 2 or ends[0] == ends[1]:
        raise ValueError("should be two different places, such as [[450, 1090], [770, 1090]].")
    return ends


Ends = Annotated[list[Place], AfterValidator(_two_places)]
Seat = Annotated[str, AfterValidator(_seat_letter)]


class Pitch(Section):
    """The lines on the table, for the camera: millimetres east and south of its NW corner."""

    goals: dict[Seat, Ends] = {}
    """The posts of the goal that each seat defends."""
    court: dict[Seat, Ends] = {}
    """Opposite corners of each seat's half."""
    gates: Annotated[list[Ends], Field(max_length=50)] = []
    """The finish line first. Each has its left end first, as a racer comes to it."""
    team_edges: Annotated[list[Literal["north", "east", "south", "west"]], Field(max_length=2)] = []
    """The first team's own edge, and then the second's."""


class TableFile(Section):
    table: TableSection = TableSection()
    nodes: list[Node] = Field(default=[], alias="node")
    sensors: list[Sensor] = Field(default=[], alias="sensor")
    panels: list[Panel] = Field(default=[], alias="panel")
    camera: Camera | None = None
    pitch: Pitch = Pitch()
    cards: dict[str, Annotated[str, Field(min_length=1)]] = {}
    """For a game's id, the card file that a match uses unless it names another."""
    house_rules: dict[str, dict[str, Any]] = {}
    """For a game's id, the options that a match has unless it gives others."""

    def with_lens(self, lens: Lens | None) -> "TableFile":
        camera = (self.camera or Camera()).model_copy(update={"lens": lens})
        return self.model_copy(update={"camera": camera})
