"""`health/<service>`: whether each service runs, and what is wrong with it."""

from typing import Annotated

from pydantic import Field

from dueltable.messages.base import Count, Model, Omitted, one_of


class Health(Model):
    online: bool


class DaemonHealth(Health):
    version: str = ""
    instance: str | None = None
    """The daemon's: it is new at each start."""
    uptime: float | None = None
    problem: str | None = None
    """The daemon's: why it cannot write its journal."""


class NodeHealth(Model):
    online: bool = False
    port: str | None = None
    firmware: str | None = None
    lost: Count = 0
    reboots: Count = 0
    bad_lines: Count = 0


class SensorHealth(Model):
    condition: Annotated[str, one_of("ok", "offline", "stuck", "chattering")] = "ok"


class BridgeHealth(Health):
    nodes: dict[str, NodeHealth] = Field(default_factory=dict)
    """The bridge's."""
    sensors: dict[str, SensorHealth] = Field(default_factory=dict)
    """The bridge's."""
    warnings: tuple[str, ...] = ()
    """Each present fault, as a sentence."""

    def warnings_about(self, subject: str) -> list[str]:
        return [warning for warning in self.warnings if warning.startswith(subject)]


class CameraHealth(Health):
    condition: str = "starting"
    """The camera's."""
    warnings: tuple[str, ...] = ()
    disc_px: Annotated[int | float | None, Field(exclude_if=lambda px: px is None)] = None
    advice: Annotated[tuple[str, ...] | None, Field(exclude_if=lambda it: it is None)] = None


class WebHealth(Health):
    version: str = ""
    url: str = ""
    """The web server's."""


class DisplayHealth(Health):
    source: Omitted[str] = ""
    """The overlay's name as a source of readings."""
    sound: Omitted[str] = ""
    """Where the overlay's sound goes, unless it is off."""
    sound_problem: Omitted[str] = ""


class AnyHealth(DaemonHealth, BridgeHealth, CameraHealth, WebHealth, DisplayHealth):
    """A service that has stopped or died says only that it is not `online`."""
