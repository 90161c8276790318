"""Keeps many browsers up to date over WebSockets. `static/shared/live.js` is the other end.

A browser opens with one JSON object, which is where a token goes. From then on it is sent its whole
picture whenever that differs, and an empty message as a pulse when it does not. Nothing queues: a
slow browser skips to the latest picture, and holds up no other.
"""

import asyncio
import contextlib
from collections.abc import Callable

from aiohttp import WSMsgType, web

from dueltable.errors import Refusal
from dueltable.messages.wire import Json, decode, encode
from dueltable.services.web.site import Denial

PULSE_SECONDS = 2.0
MOST_BROWSERS = 500
_PATIENCE_SECONDS = 10.0

Picture = Callable[[Json], object]
"""From a browser's opening message to what it may see now. Asked again at every change.
Bytes are JSON that was encoded once for everyone."""


class Audience:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._wakers: set[asyncio.Event] = set()

    def changed(self) -> None:
        for waker in self._wakers:
            waker.set()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        """The handler of a GET route."""
        if len(self._wakers) >= MOST_BROWSERS:
            raise Denial(503, "busy", "Too many browsers are watching. Try again later.")
        socket = web.WebSocketResponse(heartbeat=_PATIENCE_SECONDS, max_msg_size=4096, timeout=1)
        await socket.prepare(request)
        self._wakers.add(waker := asyncio.Event())
        try:
            with contextlib.suppress(Refusal, TimeoutError, ConnectionError):
                opening = await socket.receive(timeout=_PATIENCE_SECONDS)
                if opening.type is WSMsgType.TEXT:
                    await self._keep_up(socket, decode(opening.data), waker)
        finally:
            self._wakers.discard(waker)
        return socket

    async def _keep_up(
        self, socket: web.WebSocketResponse, opening: Json, waker: asyncio.Event
    ) -> None:
        # Pongs and goodbyes are noticed only while something reads.
        reading = asyncio.create_task(_read_to_the_end(socket))
        reading.add_done_callback(lambda _: waker.set())
        sent = None
        try:
            while not reading.done():
                waker.clear()
                drawn = self._picture(opening)
                picture = (drawn if isinstance(drawn, bytes) else encode(drawn)).decode()
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await socket.send_str("" if picture == sent else picture)
                sent = picture
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(PULSE_SECONDS):
                        await waker.wait()
        finally:
            reading.cancel()


async def _read_to_the_end(socket: web.WebSocketResponse) -> None:
    with contextlib.suppress(ConnectionError):
        async for _ in socket:
            pass
