"""A board on a pty: a stand-in for its STK500v1 bootloader, then whatever was uploaded to it."""

import contextlib
import os
import select
import termios
import threading
import tty

from dueltable.hardware.firmware.emulator import Emulator

IN_SYNC, OK, NO_SYNC, END = b"\x14", b"\x10", b"\x15", b" "
ARGUMENT_BYTES = {b"A": 1, b"B": 20, b"U": 2, b"V": 4, b"d": 3, b"t": 3}
ATMEGA328P = b"\x1e\x95\x0f"


class Unplugged(Exception):
    pass


class Board:
    def __init__(self, folder, baud, signature=ATMEGA328P):
        self.flash = bytearray(b"\xff" * 32 * 1024)
        self.chip = None
        self._image = folder / "uploaded.bin"
        self._speed = getattr(termios, f"B{baud}")
        self._signature = signature
        self._address = 0
        self._ours, self._theirs = os.openpty()
        tty.setraw(self._theirs)
        self.port = os.ttyname(self._theirs)
        self._unplugged = threading.Event()
        self._thread = threading.Thread(target=self._run)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.unplug()
        os.close(self._ours)
        os.close(self._theirs)
        if self.chip:
            self.chip.__exit__()

    def unplug(self):
        self._unplugged.set()
        self._thread.join()

    def _run(self):
        with contextlib.suppress(Unplugged):
            while not (self._answer() == b"Q" and self.flash[0] != 0xFF):
                pass
            self._image.write_bytes(self.flash)
            self.chip = Emulator(self._image)
            while True:
                if self._has_input(0.005):
                    self.chip.send(os.read(self._ours, 256))
                os.write(self._ours, b"".join(sent.raw for sent in self.chip.run(0.01)))

    def _has_input(self, seconds):
        if self._unplugged.is_set():
            raise Unplugged
        return select.select([self._ours], [], [], seconds)[0]

    def _read(self, count):
        data = b""
        while len(data) < count:
            data += os.read(self._ours, count - len(data)) if self._has_input(0.02) else b""
        return data

    def _answer(self):
        command = self._read(1)
        if termios.tcgetattr(self._theirs)[4] != self._speed:
            os.write(self._ours, b"\xe0")
            return None
        arguments = self._read(ARGUMENT_BYTES.get(command, 0))
        page = slice(self._address, self._address + int.from_bytes(arguments[:2], "big"))
        answer = {b"A": b"\x04", b"V": b"\0", b"u": self._signature}.get(command, b"")
        if command == b"E":
            self._read(self._read(1)[0] - 1)
        elif command == b"U":
            self._address = 2 * int.from_bytes(arguments, "little")
        elif command == b"d":
            self.flash[page] = self._read(page.stop - page.start)
        elif command == b"t":
            answer = self.flash[page]
        os.write(self._ours, IN_SYNC + answer + OK if self._read(1) == END else NO_SYNC)
        return command
