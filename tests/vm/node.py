"""The real firmware on an emulated chip, behind QEMU's USB serial adapter."""

import contextlib
import math
import queue
import socket
import threading
import time

from dueltable.hardware.firmware.emulator import BOOT_SECONDS, Emulator
from dueltable.messages.host_lines import SAVE, name_line

STEP_SECONDS = 0.01
RATE = 20_000
RING = [round(1500 * math.exp(-n / 100) * math.sin(math.tau * 600 * n / RATE)) for n in range(600)]


class Node:
    """QEMU has the adapter plugged in for as long as its socket is connected."""

    def __init__(self, path, node_id):
        self._link = socket.socket(socket.AF_UNIX)
        self._link.connect(str(path))
        self._knocks = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._serve, args=[node_id], daemon=True)
        self._thread.start()

    def knock(self, *piezos):
        """One after the other, as a disc slides from the first to the next."""
        self._knocks.put(piezos)

    def unplug(self):
        with contextlib.suppress(OSError):
            self._link.shutdown(socket.SHUT_RDWR)
        self._thread.join()

    def _serve(self, node_id):
        with self._link as link, Emulator() as chip, contextlib.suppress(OSError):
            chip.run(BOOT_SECONDS)
            chip.tell(name_line(node_id), SAVE)
            # An Arduino is reset when its port is opened. The first byte is our sign of that.
            link.recv(256)
            chip.reset()
            link.setblocking(False)
            ahead = time.monotonic() - chip.now
            while True:
                with contextlib.suppress(BlockingIOError):
                    if not (received := link.recv(256)):
                        return
                    chip.send(received)
                while not self._knocks.empty():
                    for place, piezo in enumerate(self._knocks.get()):
                        chip.play(piezo, RING, RATE, at=chip.now + STEP_SECONDS + place * 0.2)
                if sent := b"".join(line.raw for line in chip.run(STEP_SECONDS)):
                    with contextlib.suppress(BlockingIOError):
                        link.send(sent)
                time.sleep(max(ahead + chip.now - time.monotonic(), 0))
