import asyncio
import contextlib

import aiohttp
import pytest

from dueltable.errors import DuelTableError, UsageError
from dueltable.services.web import address as addresses
from dueltable.services.web import site
from dueltable.services.web.address import WebAddress


@contextlib.asynccontextmanager
async def client_of(app):
    async with (
        site.listening(app, WebAddress(port=0)) as address,
        aiohttp.ClientSession(address.url) as client,
    ):
        yield client, address


async def echo(request):
    return site.answer(await site.body_of(request))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("0.0.0.0:80", "0.0.0.0:80"),
        ("9000", "127.0.0.1:9000"),
        (":9000", "127.0.0.1:9000"),
        ("table.local", "table.local:8080"),
        ("[::1]:0", "[::1]:0"),
    ],
)
def test_an_address_is_loopback_unless_it_names_a_host(text, meant):
    assert str(WebAddress.parse(text)) == meant


@pytest.mark.parametrize("text", ["", "a:b", "a:99999", "http://a:1", "a:1/b", "a b:1", "u@a:1"])
def test_a_bad_address_is_refused_with_an_example(text):
    with pytest.raises(UsageError, match=r"0\.0\.0\.0:8080"):
        WebAddress.parse(text)


def test_listening_everywhere_is_told_as_an_address_that_phones_reach(monkeypatch):
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["192.168.4.1", "10.0.0.2"])
    assert WebAddress("0.0.0.0", 80).as_others_see_it().url == "http://192.168.4.1:80"
    assert WebAddress().as_others_see_it().is_loopback
    monkeypatch.setattr(addresses, "network_addresses", list)
    assert WebAddress("0.0.0.0", 80).as_others_see_it().is_loopback


def test_requests_are_guarded():
    async def check():
        app = site.new_app()
        app.router.add_post("/echo", echo)
        async with client_of(app) as (client, address):

            async def status(data, **headers):
                return (await client.post("/echo", data=data, headers=headers)).status

            assert await status("{}") == await status("{}", Origin=address.url) == 200
            assert await status("{}", Origin="http://elsewhere.example") == 403
            assert await status("{}", Origin="null") == 403
            assert await status("[") == 400
            assert await status(" " * 70_000) == 413
            script = await client.get("/shared/dom.js")
            assert script.content_type == "text/javascript"
            assert "default-src 'none'" in script.headers["Content-Security-Policy"]
            assert (await client.get("/shared/..%2F..%2Fsite.py")).status == 404
            with pytest.raises(DuelTableError, match="already in use"):
                async with site.listening(site.new_app(), address):
                    pass

    asyncio.run(check())
