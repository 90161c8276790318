"""Frames that are made once for the whole crowd, as a WebSocket client reads them."""

import asyncio
import contextlib
from random import Random

import aiohttp
import pytest

from dueltable.services.hub.pages import broadcast
from dueltable.services.web.address import WebAddress
from dueltable.services.web.site import listening, new_app


class Board:
    """A browser's place is how many of its texts it has had. It is told only the latest."""

    def __init__(self):
        self.texts, self.asked = ["hello"], 0
        self.crowd = broadcast.Broadcast(lambda opening: 0, self.news)

    def news(self, had):
        self.asked += 1
        return self.texts[-1].encode() if had < len(self.texts) else b"", len(self.texts)

    def show(self, text):
        self.texts.append(text)
        self.crowd.tell_all()


@contextlib.asynccontextmanager
async def watched(*compressions):
    board, app = Board(), new_app()
    app.router.add_get("/live", board.crowd.serve)
    async with (
        asyncio.timeout(60),
        listening(app, WebAddress(port=0)) as address,
        aiohttp.ClientSession(address.url) as session,
    ):
        sockets = [await session.ws_connect("/live", compress=bits) for bits in compressions]
        for socket in sockets:
            await socket.send_str("{}")
            assert await socket.receive_str() == "hello"
        yield board, sockets


@pytest.mark.parametrize("length", [125, 126, 2**16 - 1, 2**16, 2**18])
def test_one_message_is_made_for_all_browsers_however_they_compress(length):
    async def check():
        async with watched(0, 9, 15, 15) as (board, sockets):
            for seed in (1, 1, 2):
                board.asked = 0
                board.show(text := Random(seed).randbytes(length).hex()[:length])
                assert board.asked == 1
                assert [await socket.receive_str() for socket in sockets] == [text] * 4

    asyncio.run(check())


def test_no_news_is_an_empty_pulse(monkeypatch):
    async def check():
        async with watched(0, 15) as (board, sockets):
            monkeypatch.setattr(broadcast, "PULSE_SECONDS", 0)
            board.crowd.tell_all()
            assert [await socket.receive_str() for socket in sockets] == ["", ""]

    asyncio.run(check())


def test_nothing_queues_for_a_browser_that_is_behind_and_it_catches_up():
    async def check():
        async with watched(0) as (board, (socket,)):
            for _ in range(64):
                board.show("x" * 2**20)
            board.show("the end")
            received = 0
            while True:
                board.crowd.tell_all()
                with contextlib.suppress(TimeoutError):
                    if await socket.receive_str(timeout=0.1) == "the end":
                        return received
                    received += 1

    assert 0 < asyncio.run(check()) < 32
