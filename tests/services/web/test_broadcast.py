"""The broadcaster, as real WebSocket clients meet it."""

import asyncio
import contextlib
from types import SimpleNamespace

import aiohttp
import pytest

from dueltable.services.web import broadcast
from dueltable.services.web.address import WebAddress
from dueltable.services.web.site import listening, new_app


class Board:
    def __init__(self):
        self.texts = {"A": "hello A", "B": "hello B"}
        self.broadcaster = broadcast.Broadcaster(self.updates_for)

    def updates_for(self, opening):
        sent = None
        while True:
            text = self.texts[opening["seat"]]
            yield b"" if text == sent else text.encode()
            sent = text

    def show(self, **texts):
        self.texts |= texts
        self.broadcaster.changed()


async def next_update(socket):
    while not (text := await socket.receive_str()):
        pass
    return text


@contextlib.asynccontextmanager
async def watched(compress=0):
    board, app = Board(), new_app()
    app.router.add_get("/live", board.broadcaster.serve)
    async with (
        asyncio.timeout(60),
        listening(app, WebAddress(port=0)) as address,
        aiohttp.ClientSession(address.url) as session,
    ):
        sockets = [await session.ws_connect("/live", compress=compress) for _ in "AB"]
        for socket, seat in zip(sockets, "AB", strict=True):
            await socket.send_json({"seat": seat})
            assert await socket.receive_str() == f"hello {seat}"
        yield board, session, *sockets


@pytest.mark.parametrize("compress", [0, 15])
def test_each_browser_gets_its_own_updates_or_a_heartbeat(compress, monkeypatch):
    async def check():
        async with watched(compress) as (board, _, a, b):
            board.show(A="news" * 2**16)
            assert await next_update(a) == "news" * 2**16
            assert await b.receive_str() == ""

    monkeypatch.setattr(broadcast, "HEARTBEAT_SECONDS", 0.05)
    asyncio.run(check())


def test_a_browser_that_is_behind_holds_up_no_other_and_skips_to_the_latest():
    async def check():
        async with watched() as (board, _, quick, slow):
            for number in range(64):
                board.show(A=str(number), B=f"{number:<{2**20}}")
                assert await next_update(quick) == str(number)
            board.show(B="the end")
            received = 0
            while await next_update(slow) != "the end":
                received += 1
            return received

    assert 0 < asyncio.run(check()) < 32


def test_another_sites_page_and_one_browser_too_many_are_refused(monkeypatch):
    async def check():
        async with watched() as (_, session, *_):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await session.ws_connect("/live", origin="http://elsewhere.example")
            with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
                await session.ws_connect("/live")

    monkeypatch.setattr(broadcast, "MOST_BROWSERS", 2)
    asyncio.run(check())


def test_an_update_is_sent_as_text_without_being_decoded_for_each_browser():
    class Shared(bytes):
        decode = None

    async def check():
        async with watched() as (board, _, a, _):
            board.show(A=SimpleNamespace(encode=lambda: Shared("Zoë".encode())))
            assert await next_update(a) == "Zoë"

    asyncio.run(check())
