"""Which Arduino pin each of a node's piezos and inputs is, as `firmware/pins.toml` says."""

import tomllib
from functools import cache
from typing import NamedTuple

from dueltable.package_data import shipped


class PinMap(NamedTuple):
    inputs: list[str]
    piezos: list[str]
    carrier: str
    led_data: str
    led_clock: str
    led_latch: str


@cache
def pin_map() -> PinMap:
    pins = tomllib.loads(shipped("firmware/pins.toml").read_text(encoding="utf-8"))
    return PinMap(pins["inputs"], **pins["sensor"], **pins["panel"])
