"""The real firmware on an emulated ATmega328P, whose time moves only when it is told to run."""

import contextlib
import subprocess
from array import array
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self

from dueltable.errors import DuelTableError
from dueltable.hardware.firmware.build import emulator_program, firmware_image
from dueltable.messages.host_lines import answer_to
from dueltable.messages.serial_lines import NodeLine, parse
from dueltable.table_file.pin_map import pin_map

BOOT_SECONDS = 0.1
"""By now the firmware has found each piezo's bias and each input's level."""
_ANSWER_SECONDS = 2.0


class Sent(NamedTuple):
    """A line from the node."""

    t: float
    """When its last byte had left, in emulated seconds."""
    raw: bytes

    @property
    def line(self) -> NodeLine:
        line = parse(self.raw.rstrip(b"\n"))
        assert line is not None, "every line of our firmware has a seq and a time"
        return line


class Probes(NamedTuple):
    """What instruments on the board would show. All but the first two count from power-on."""

    micros: int = 0
    leds: int = 0
    carrier_cycles: int = 0
    conversions: int = 0
    receive_overruns: int = 0
    eeprom_writes: int = 0
    hasty_eeprom_writes: int = 0
    deepest_stack: int = 0


class Emulator:
    def __init__(self, image: Path | None = None) -> None:
        """`image` is a raw flash image, if not the one built from the shipped sources."""
        self.probes = Probes()
        self._process = subprocess.Popen(
            [emulator_program(), image or firmware_image().bin],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Ctrl-C is for the program that owns it; it ends when its input does.
            start_new_session=True,
        )
        assert self._process.stdin and self._process.stdout
        self._commands, self._answers = self._process.stdin, self._process.stdout

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        self._answers.close()
        with contextlib.suppress(BrokenPipeError):
            self._commands.close()

    @property
    def now(self) -> float:
        return self.probes.micros / 1e6

    def run(self, seconds: float) -> list[Sent]:
        return self.run_until(self.now + seconds)

    def run_until(self, t: float) -> list[Sent]:
        self.command("run", round(t * 1e6))
        sent = []
        for answer in self._answers:
            kind, *fields = answer.decode().split() or [""]
            if kind == "line":
                sent.append(Sent(int(fields[0]) / 1e6, bytes.fromhex(fields[1])))
            elif kind == "done":
                self.probes = Probes(*map(int, fields))
                return sent
        raise DuelTableError("The emulator stopped unexpectedly.")

    def send(self, data: bytes) -> None:
        self.command("send", data.hex())

    def tell(self, *lines: bytes) -> None:
        """Run until the node has obeyed each line. Whatever else it says meanwhile is dropped."""
        for line in lines:
            self.send(line)
            deadline = self.now + _ANSWER_SECONDS
            while not any(answer_to(line, sent.line) for sent in self.run(0.002)):
                if self.now > deadline:
                    raise DuelTableError(f"The node did not accept {line.decode().strip()}.")

    def play(self, piezo: int, millivolts: Iterable[int], rate: int, at: float) -> None:
        """Add a sound, as swings around the bias, to whatever else that piezo feels."""
        samples = array("h", millivolts)
        arguments = (_adc_input(piezo), round(at * 1e6), rate, len(samples))
        self.command("play", *arguments, data=samples.tobytes())

    def hush(self) -> None:
        self.command("hush")

    def set_bias(self, piezo: int, millivolts: int) -> None:
        self.command("bias", _adc_input(piezo), millivolts)

    def set_input(self, number: int, *, high: bool) -> None:
        self.command("input", number, int(high))

    def reset(self) -> None:
        self.command("reset")

    def command(self, *words: object, data: bytes = b"") -> None:
        """One of those listed in `firmware/emulator/main.c`."""
        # An emulator that has died is reported by the next run.
        with contextlib.suppress(BrokenPipeError):
            self._commands.write(" ".join(map(str, words)).encode() + b"\n" + data)
            self._commands.flush()


def _adc_input(piezo: int) -> int:
    return int(pin_map().piezos[piezo].removeprefix("A"))
