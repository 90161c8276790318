"""Keeps many browsers up to date over WebSockets. `static/shared/live.js` is the other end.

A browser opens with one JSON object, which is where a token goes. From then on it is sent updates,
and an empty message as a heartbeat while there are none. Each has a task of its own, which asks for
an update only when the last has gone: a slow browser skips ahead, and holds up no other.
"""

import asyncio
import contextlib
from collections.abc import Callable, Iterator

from aiohttp import WSMsgType, web

from dueltable.errors import Refusal
from dueltable.messages.wire import Json, decode
from dueltable.services.web.site import Denial

HEARTBEAT_SECONDS = 2.0
MOST_BROWSERS = 500
_TIMEOUT_SECONDS = 10.0


class Broadcaster:
    def __init__(self, updates_for: Callable[[Json], Iterator[bytes]]) -> None:
        """From a browser's opening message to its updates: JSON, or empty if nothing is new."""
        self._updates_for = updates_for
        self._wakers: set[asyncio.Event] = set()

    def changed(self) -> None:
        for waker in self._wakers:
            waker.set()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        """The handler of a GET route."""
        if len(self._wakers) >= MOST_BROWSERS:
            raise Denial(503, "busy", "Too many browsers are watching. Try again later.")
        socket = web.WebSocketResponse(heartbeat=_TIMEOUT_SECONDS, max_msg_size=4096, timeout=1)
        transport = request.transport
        self._wakers.add(waker := asyncio.Event())
        try:
            await socket.prepare(request)
            with contextlib.suppress(Refusal, TimeoutError, ConnectionError):
                opening = await socket.receive(timeout=_TIMEOUT_SECONDS)
                if opening.type is WSMsgType.TEXT:
                    await _send_updates(socket, self._updates_for(decode(opening.data)), waker)
        finally:
            self._wakers.discard(waker)
            # Closing would wait for a phone that is out of range to take the rest.
            if transport and transport.get_write_buffer_size():
                transport.abort()
        return socket


async def _send_updates(
    socket: web.WebSocketResponse, updates: Iterator[bytes], waker: asyncio.Event
) -> None:
    # Pongs and goodbyes are noticed only while something reads.
    reading = asyncio.create_task(_read_to_the_end(socket))
    reading.add_done_callback(lambda _: waker.set())
    clock, heartbeat_at = asyncio.get_running_loop().time, 0.0
    try:
        while not reading.done():
            waker.clear()
            if (update := next(updates)) or clock() >= heartbeat_at:
                async with asyncio.timeout(_TIMEOUT_SECONDS):
                    await socket.send_frame(update, WSMsgType.TEXT)
                heartbeat_at = clock() + HEARTBEAT_SECONDS
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout_at(heartbeat_at):
                    await waker.wait()
    finally:
        reading.cancel()


async def _read_to_the_end(socket: web.WebSocketResponse) -> None:
    with contextlib.suppress(ConnectionError):
        async for _ in socket:
            pass
