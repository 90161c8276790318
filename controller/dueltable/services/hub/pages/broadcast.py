"""One WebSocket frame for a whole crowd. `web/static/shared/live.js` is the other end.

aiohttp would compress each message again for each browser, which at a large event is most of the
hub's work. So a frame is made here, once, and written to every connection that is due the same.
"""

import asyncio
import contextlib
import struct
import time
import zlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache
from typing import Generic, TypeVar

from aiohttp import WSMsgType, web

from dueltable.errors import Refusal
from dueltable.messages.wire import Json, decode
from dueltable.services.web.broadcast import MOST_BROWSERS, PULSE_SECONDS
from dueltable.services.web.site import Denial

Place = TypeVar("Place", bound=Hashable)
"""What a browser may see, and how much of it it has been told."""

_PATIENCE_SECONDS = 10.0
_WHOLE_TEXT, _DEFLATED = 0x81, 0x40
_FLUSH_MARK = b"\x00\x00\xff\xff"


def frame_of(text: bytes, window_bits: int) -> bytes:
    """RFC 6455, and RFC 7692 unless `window_bits` is 0. It refers to no earlier message."""
    kind = _WHOLE_TEXT
    if window_bits and text:
        deflater = zlib.compressobj(wbits=-window_bits)
        packed = deflater.compress(text) + deflater.flush(zlib.Z_SYNC_FLUSH)
        kind, text = kind | _DEFLATED, packed.removesuffix(_FLUSH_MARK)
    if len(text) < 126:
        return struct.pack("!BB", kind, len(text)) + text
    if len(text) < 2**16:
        return struct.pack("!BBH", kind, 126, len(text)) + text
    return struct.pack("!BBQ", kind, 127, len(text)) + text


@dataclass(slots=True)
class _Browser(Generic[Place]):
    socket: web.WebSocketResponse
    transport: asyncio.Transport
    place: Place
    told_at: float = 0

    @property
    def is_ready(self) -> bool:
        gone = self.socket.closed or self.transport.is_closing()
        return not (gone or self.transport.get_write_buffer_size())


class Broadcast(Generic[Place]):
    def __init__(
        self, begin: Callable[[Json], Place], news: Callable[[Place], tuple[bytes, Place]]
    ) -> None:
        """`begin` reads a browser's opening message. `news` gives JSON, or nothing, and the place
        to which that leads."""
        self._begin = begin
        self._news = news
        self._connections = 0
        self._browsers: dict[int, _Browser[Place]] = {}

    def tell_all(self) -> None:
        """Nothing queues: a slow browser keeps its place, and holds up no other."""
        self._tell(*self._browsers.values())

    def _tell(self, *browsers: _Browser[Place]) -> None:
        news, framed, now = cache(self._news), cache(frame_of), time.monotonic()
        for browser in browsers:
            if browser.is_ready:
                text, browser.place = news(browser.place)
                if text or now - browser.told_at >= PULSE_SECONDS:
                    browser.transport.write(framed(text, browser.socket.compress))
                    browser.told_at = now

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        """The handler of a GET route."""
        if self._connections >= MOST_BROWSERS:
            raise Denial(503, "busy", "The hub has no room for another browser. Try again later.")
        socket = web.WebSocketResponse(heartbeat=_PATIENCE_SECONDS, max_msg_size=4096, timeout=1)
        transport = request.transport
        self._connections += 1
        try:
            await socket.prepare(request)
            with contextlib.suppress(Refusal, TimeoutError, ConnectionError):
                opening = await socket.receive(timeout=_PATIENCE_SECONDS)
                if transport and opening.type is WSMsgType.TEXT:
                    browser = _Browser(socket, transport, self._begin(decode(opening.data)))
                    self._browsers[id(socket)] = browser
                    self._tell(browser)
                    # Pongs and goodbyes are noticed only while something reads.
                    async for _ in socket:
                        pass
        finally:
            self._connections -= 1
            self._browsers.pop(id(socket), None)
            # Closing would wait for a phone that has left the building to take the rest.
            if transport and transport.get_write_buffer_size():
                transport.abort()
        return socket
