"""Writes `node_config.h`, so that the C shares the pin map and every limit with the host."""

import re
from collections.abc import Sequence
from typing import get_args

from dueltable import __version__
from dueltable.errors import DuelTableError, quote
from dueltable.messages import host_lines, serial_lines, waveforms
from dueltable.messages.host_lines import HIGHEST, LOWEST, InputMode, NodeRole, Tuning
from dueltable.table_file.pin_map import PinMap

_CARRIER_TOGGLE_BITS = {"D11": "COM2A0", "D3": "COM2B0"}


def config_header(pins: PinMap) -> str:
    _check(pins)
    defines: dict[str, object] = {
        "FIRMWARE_VERSION": f'"{__version__}"',
        "PROTOCOL": serial_lines.PROTOCOL,
        "BAUD_RATE": serial_lines.BAUD,
        "MAX_LINE": serial_lines.MAX_LINE,
        "MAX_PEAK": serial_lines.MAX_PEAK,
        "MAX_ID": host_lines.MAX_ID_BYTES,
        "UNNAMED": f'"{host_lines.UNNAMED}"',
        "LEDS_FRESH_MS": host_lines.LEDS_FRESH_SECONDS * 1000,
        "CAPTURE_SAMPLES": waveforms.CAPTURE_SAMPLES,
        "CAPTURE_LEAD": waveforms.CAPTURE_LEAD,
        "SAMPLES_PER_LINE": waveforms.SAMPLES_PER_LINE,
        "INPUT_COUNT": len(pins.inputs),
        "INPUT_PINS": _array([_pin(name) for name in pins.inputs]),
        "PIEZO_COUNT": len(pins.piezos),
        "PIEZO_ADC_INPUTS": _array([name[1:] for name in pins.piezos]),
        "CARRIER_PIN": _pin(pins.carrier),
        "CARRIER_TOGGLE_BIT": _CARRIER_TOGGLE_BITS[pins.carrier],
        "LED_DATA_PIN": _pin(pins.led_data),
        "LED_CLOCK_PIN": _pin(pins.led_clock),
        "LED_LATCH_PIN": _pin(pins.led_latch),
    }
    for name, default, lowest, highest in zip(
        Tuning._fields, Tuning(), LOWEST, HIGHEST, strict=True
    ):
        defines[f"{name.upper()}_DEFAULT"] = default
        defines[f"{name.upper()}_RANGE"] = f"{lowest}, {highest}"
    for prefix, words in (("ROLE", get_args(NodeRole)), ("MODE", get_args(InputMode))):
        defines |= {f"{prefix}_{word.upper()}": index for index, word in enumerate(words)}
        defines[f"{prefix}_WORDS"] = _array([*(f'"{word}"' for word in words), "0"])
    return "#pragma once\n" + "".join(f"#define {key} {text}\n" for key, text in defines.items())


def _check(pins: PinMap) -> None:
    leds = [pins.led_data, pins.led_clock, pins.led_latch]
    for used in ([*pins.inputs, *pins.piezos, pins.carrier], [*pins.inputs, *leds, pins.carrier]):
        for name in used:
            if not re.fullmatch(r"A[0-5]|D([2-9]|1[0-3])", name) or used.count(name) > 1:
                raise DuelTableError(f"pins.toml: {quote(name)} is not a free pin of an Uno.")
    if pins.carrier not in _CARRIER_TOGGLE_BITS or any(name[0] != "A" for name in pins.piezos):
        raise DuelTableError("pins.toml: the carrier needs D11 or D3, and a piezo needs A0 to A5.")


def _pin(name: str) -> str:
    number = int(name[1:])
    port = "C" if name[0] == "A" else "DB"[number // 8]
    return f"PIN_OF({port}, {number % 8})"


def _array(items: Sequence[str]) -> str:
    return "{" + ", ".join(items) + "}"
