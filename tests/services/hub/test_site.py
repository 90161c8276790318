"""The hub's addresses, as other programs meet them."""

import asyncio

import aiohttp
import pytest

from dueltable.services.hub.pages.login import ATTEMPTS, WINDOW_SECONDS, Login
from dueltable.services.hub.tables import Table
from dueltable.services.web.site import Denial
from live import wait_until

PAUSE = {"do": "pause", "paused": False}


def test_tables_are_listed_with_their_public_state(live_event):
    tables = live_event.organiser.sees(
        "/api/tables", lambda tables: all(t["state"] for t in tables)
    )
    assert [(table["id"], table["online"]) for table in tables] == [("1", True), ("2", True)]
    assert tables[1]["state"] == live_event.tables["2"].bus.state


@pytest.mark.parametrize("path", ["/api/action", "/api/command", "/api/names"])
def test_nothing_changes_without_a_token_or_from_another_origin(live_event, path):
    post = live_event.organiser.post
    assert post(path, PAUSE, Authorization="")[0] == 401
    assert post(path, PAUSE, Authorization=f"Bearer 9{live_event.organiser.token}")[0] == 401
    assert post(path, PAUSE, Origin="http://other.example")[0] == 403


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ({"do": "pase"}, '"pause"'),
        ({"do": "drop", "player": 999}, "no player 999"),
        ({"do": "add-players", "names": "Ana"}, "names"),
        ({"do": "walk-up", "names": ["Ana"], "game": "go"}, "go"),
    ],
)
def test_a_bad_action_is_refused_with_its_cause(live_event, action, cause):
    status, said = live_event.organiser.post("/api/action", action)
    assert status == 400 and cause in said["error"]["message"]


def test_nonsense_on_the_bus_does_not_stop_the_hub(live_event):
    for topic in ("state", "match/x", "event", "health/bridge", "hub/result", "hub/link"):
        for payload in (b"\xff", b"[]", b'{"seq":"x","sensors":1,"id":[],"rev":null}'):
            live_event.tables["1"].bus.publish(topic, payload)
    live_event.tables["1"].bus.messages.clear()
    seq = live_event.tables["1"].bus.do({"do": "name-seat", "player": "A", "name": "Ana"})["seq"]
    live_event.organiser.sees("/api/tables", lambda tables: tables[0]["state"]["seq"] == seq)


def test_the_round_clock_calls_time_and_the_standing_decides(live_event):
    organiser = live_event.organiser
    organiser.do("walk-up", names=["Ana", "Bo"], game="duel", minutes=0.01)
    # A hub that has just started books whichever table it has caught up with first.
    (table,) = wait_until(lambda: [t for t in live_event.tables.values() if t.bus.state["offer"]])
    table.press_ok()
    table.bus.do({"do": "adjust", "player": "A", "life": 4})
    table.bus.wait("state", lambda state: state["time_called"])
    while not table.bus.state["over"]:
        # A seat's own view holds its secret prompts. The last choice is to move on.
        views = [
            table.bus.wait(f"seat/{s}", lambda v: v["seq"] == table.bus.state["seq"]) for s in "AB"
        ]
        choices = next(p["choices"] for v in views for p in v["prompts"] if not p.get("optional"))
        table.bus.send(next((c for c in choices if c["button"] == "ok"), choices[0])["command"])
    rows = organiser.sees("/api/results.json", len)
    assert [(r["name"], r["result"], r["how"]) for r in rows] == [
        ("Ana", "loss", "time"),
        ("Bo", "win", "time"),
    ]


def test_a_command_made_on_an_old_state_is_refused(live_event):
    seq = live_event.tables["2"].bus.state["seq"]
    late = {"table": "2", "if_seq": seq - 1, "command": {"do": "undo"}}
    assert live_event.organiser.post("/api/command", late)[1]["error"]["code"] == "stale"


def test_wrong_passwords_lock_out_one_address_for_a_minute(tmp_path):
    now = [0.0]
    login = Login(tmp_path, lambda: now[0])
    for _ in range(ATTEMPTS):
        with pytest.raises(Denial, match="not the password"):
            login.attempt("guess", "phone")
    with pytest.raises(Denial, match="Try again in 60 s"):
        login.attempt(login.password, "phone")
    assert login.accepts(login.attempt(login.password, "laptop"))
    now[0] += WINDOW_SECONDS
    assert login.accepts(login.attempt(login.password, "phone"))


def test_a_token_outlasts_a_restart_but_not_a_new_password(tmp_path):
    first = Login(tmp_path)
    token = first.attempt(first.password, "laptop")
    assert first.file.stat().st_mode & 0o077 == 0
    assert Login(tmp_path).accepts(token)
    first.file.write_text("my own\r\n")
    assert (Login(tmp_path).password, Login(tmp_path).accepts(token)) == ("my own", False)


def test_logging_out_ends_that_login_for_good_and_no_other(live_event):
    organiser = live_event.organiser
    token = organiser.post("/api/login", {"password": organiser.password})[1]["token"]
    assert organiser.post("/api/logout", {}, Authorization=f"Bearer {token}")[0] == 200
    assert organiser.post("/api/action", PAUSE, Authorization=f"Bearer {token}")[0] == 401
    restarted = Login(live_event.data / "hub")
    assert (restarted.accepts(token), restarted.accepts(organiser.token)) == (False, True)


def test_the_feed_gives_each_browser_only_its_own_share(live_event):
    async def first_messages(*openings):
        async with aiohttp.ClientSession(live_event.organiser.url) as session:
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await session.ws_connect("/api/live", origin="http://other.example")
            sockets = [await session.ws_connect("/api/live", compress=15) for _ in openings]
            for socket, opening in zip(sockets, openings, strict=True):
                await socket.send_json(opening)
            return [await socket.receive_json(timeout=60) for socket in sockets]

    openings = (
        {"token": live_event.organiser.token},
        {"token": "guess"},
        {"table": "2"},
        {"table": [1]},
    )
    organiser, spectator, overlay, odd = asyncio.run(first_messages(*openings))
    assert "log" in organiser and "log" not in spectator
    assert sorted(board["id"] for board in spectator["tables"]) == ["1", "2"]
    assert [board["id"] for board in overlay["tables"]] == ["2"]
    assert "tables" not in odd


def test_a_state_that_is_not_strict_json_is_not_passed_on():
    table = Table("1")
    assert table.whole_state() is None
    table.take_state(b'{"seq":1,"more":[2]}', 0)
    assert table.whole_state() == {"seq": 1, "more": [2]}
    table.take_state(b'{"seq":2,"more":NaN}', 0)
    assert table.whole_state() is None
