"""What a source says about its sensors and buttons. None of it knows of games."""

from typing import Annotated, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictFloat

from dueltable.messages.observations import Observation, Seconds

Button = Literal["1", "2", "3", "4", "5", "6", "move", "attack", "ok", "back"]
BUTTONS: tuple[Button, ...] = get_args(Button)
NUMBER_BUTTONS = BUTTONS[:6]

BRIDGE = "bridge"
"""The source of every sensor and panel that is wired to the table."""
DISPLAY_PREFIX = "display-"
"""Begins the name of each overlay as a source."""
HOLD_SECONDS = 1.0
"""BACK undoes when it is held for this long."""
KEYBOARD = "keyboard"
"""The panel that every table has, whatever its table file says."""


def _number_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


SourceName = Annotated[str, Field(pattern=r"^[^/+#\x00-\x1f\x7f-\x9f\p{Cn}]+$", max_length=64)]
Boot = (
    Annotated[str, Field(max_length=64)]
    | Annotated[int, Field(gt=-(2**128), lt=2**128)]
    | StrictFloat
)
Seq = Annotated[int, Field(ge=0, lt=2**53)]


class _Message(BaseModel):
    model_config = ConfigDict(frozen=True)


class Reading(_Message):
    """Without `source`, `boot` and `seq` it is best effort: never acknowledged or resent."""

    value: Annotated[float, Field(ge=0, le=1e6)]
    button: Annotated[Button | None, BeforeValidator(_number_as_text)] = None
    disc: Annotated[str, Field(max_length=16)] | None = None
    """From a screen, in place of `button`: that disc's tile was touched."""
    text: Annotated[str, Field(max_length=40)] | None = None
    """From a keyboard, in place of `button`: what was typed while a name is being entered."""
    source: SourceName | None = None
    boot: Boot | None = None
    seq: Seq | None = None
    t: Seconds | None = None
    sent: Seconds | None = None
    """The source's clock when it published this copy, which shows how old a resent one is."""
    held: bool = False
    """The button has been down since its last reading, and still is at `t`."""
    sight: Observation | None = None
    """From the camera alone, whose `value` is 1 while it sees the table and otherwise 0."""


class Heard(_Message):
    """A source's promise that it has numbered every reading made up to `t`."""

    source: SourceName
    boot: Boot
    seq: Seq
    """The last reading numbered."""
    oldest: Seq
    """The first reading that it can still resend."""
    t: Seconds
    sent: Seconds
    lost: Seconds | None = None
    """When it last found that data had gone missing before it could be numbered."""
    down: tuple[str, ...] = ()
    """Sensors that are offline or faulty."""
    faulty: tuple[str, ...] = ()
    """Sensors whose readings mean nothing, being stuck or chattering."""
    stirring: bool = False
    """The camera sees motion, or is reading a scene: a sight is to come, and may predate `t`."""
