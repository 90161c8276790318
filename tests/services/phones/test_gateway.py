"""The HTTP interface, against a real broker and daemon."""

import json
import stat

import pytest

from live import START, dueltable, wait_until
from services.phones.phones import CLUB, Phone, WebTable


def code_of(reply):
    status, answer = reply
    return status, answer["error"]["code"]


def test_without_a_token_nothing_is_commanded_or_shown(web_table):
    seq = web_table.bus.do(START)["seq"]
    for token in (None, "guess", "é"):
        for path in ("/api/command", "/api/name", "/api/leave"):
            assert web_table.request(path, {"do": "abandon"}, token)[0] == 401
        assert web_table.request("/api/command", b"not json", token)[0] == 401
        assert web_table.request("/api/seat", token=token)[0] == 401
    assert web_table.bus.state["seq"] == seq


def test_the_public_state_is_the_one_on_the_bus(web_table):
    state = web_table.bus.do(CLUB)
    wait_until(lambda: web_table.request("/api/state") == (200, state))


def test_a_token_acts_for_its_own_seat_only(web_table):
    web_table.bus.do(START)
    ana, bo = web_table.seated("A"), web_table.seated("B")
    activate = ana.choice("A1")
    assert code_of(bo.send(activate)) == (403, "not-your-seat")
    assert code_of(bo.send(activate, seat="A")) == (403, "not-your-seat")
    assert not bo.send({"do": "activate", "disc": "A1", "seat": None})[1]["ok"]
    for verb in ("time", "phones", "tally-mode", "start", "name-seat"):
        assert code_of(ana.send({"do": verb})) == (403, "not-your-seat")
    assert code_of(ana.send(activate, match="another")) == (409, "stale")
    assert ana.send(activate)[0] == 200
    web_table.bus.wait("state", lambda state: state["turn"]["disc"] == "A1")


def test_a_retry_is_applied_once_and_ids_are_each_seats_own(web_table):
    web_table.bus.do(START)
    ana, bo = web_table.seated("A"), web_table.seated("B")
    activate = ana.choice("A1") | {"id": 1}
    first = ana.send(activate)
    assert first == (200, {"id": 1, "ok": True, "seq": first[1]["seq"]})
    assert ana.send(activate) == first
    assert not bo.send(activate)[1]["ok"]
    assert web_table.bus.state["seq"] == first[1]["seq"]


def test_a_seat_taken_in_the_lobby_starts_the_match_under_its_name(web_table):
    ana = web_table.seated("A")
    assert code_of(ana.send(CLUB)) == (409, "prompt-closed")
    assert web_table.request("/api/name", {"name": "a\tb"}, ana.token)[0] == 400
    assert web_table.request("/api/name", {"name": " <b>Zoë</b> "}, ana.token)[0] == 200
    assert ana.send(ana.choice("Rematch"))[0] == 200
    assert ana.view(lambda view: not view["over"])["players"][0]["name"] == "<b>Zoë</b>"
    assert code_of(web_table.request("/api/name", {"name": "X"}, ana.token)) == (
        409,
        "not-in-lobby",
    )


def test_a_rematch_takes_no_scan_but_the_old_token_is_dead(web_table):
    web_table.bus.do(CLUB)
    ana = web_table.seated("A")
    old = ana.token
    web_table.bus.do("abandon")
    assert code_of(ana.send(ana.choice("Rematch"))) == (403, "match-over")
    web_table.bus.do(CLUB)
    web_table.link("A")
    assert ana.send({"do": "back"})[0] == web_table.request("/api/seat", token=old)[0] == 401
    assert code_of(Phone(web_table, "A").scan()) == (403, "old-code")
    assert ana.scan()[0] == 200
    assert ana.view()["match"] == web_table.bus.state["match"]
    assert web_table.request("/api/seat", token=old)[0] == 401


def test_a_held_seat_moves_only_by_its_replacement_code_and_all_are_told(web_table):
    web_table.bus.do(CLUB)
    link, lost, new = web_table.link("A"), web_table.seated("A"), Phone(web_table, "A")
    assert code_of(new.scan(link, replace=True)) == (409, "seat-taken")
    replacement = web_table.link("A", taken=True)
    assert code_of(new.scan(replacement)) == (409, "confirm")
    lost.view()
    assert new.scan(replacement, replace=True)[0] == 200
    assert lost.send({"do": "back"})[0] == 401
    assert code_of(lost.scan(replacement, replace=True)) == (403, "old-code")
    web_table.bus.wait("join", lambda join: join["notice"] == "Seat A has moved to another phone.")


def test_codes_and_tokens_stay_off_every_other_topic(web_table):
    codes = [web_table.link(seat).partition("#")[2] for seat in "AB"]
    phones = [web_table.seated(seat) for seat in "AB"]
    web_table.bus.do(CLUB)
    phones[0].view(lambda view: not view["over"])
    assert phones[0].send(phones[0].choice())[0] == 200
    elsewhere = json.dumps([said for topic, said in web_table.bus.messages if topic != "join"])
    elsewhere += json.dumps(web_table.request("/api/state"))
    assert [code for code in codes if code in elsewhere] == []
    everywhere = elsewhere + json.dumps(web_table.bus.all("join"))
    assert [p for p in phones if p.token in everywhere or p.key in everywhere] == []


@pytest.mark.parametrize(
    "body", [b"", b"[]", b'{"seat":"AA","key":"0123456789abcdef"}', b'{"seat":"A","key":"short"}']
)
def test_a_bad_request_to_join_is_refused_in_words(web_table, body):
    status, answer = web_table.request("/api/join", body)
    assert status == 400
    assert answer["error"]["message"]


def test_the_phones_command_lists_the_links(web_table):
    listed = dueltable("phones", "--broker", web_table.broker, "--seat", "b")
    assert f"B {web_table.link('B')}\n" in listed.stdout
    assert "█" in listed.stdout


def test_seats_outlive_the_web_server_and_a_stopped_table_is_said_to_be(lab):
    broker = lab.mosquitto().url
    daemon = lab.service("daemon", "--broker", broker)
    server = lab.service("web", "--broker", broker, "--web", "0")
    web_table = WebTable(lab, broker)
    assert web_table.url.startswith("http://127.0.0.1:")
    wait_until(lambda: "Only this computer" in server.errors())
    web_table.bus.do(CLUB)
    ana = web_table.seated("A")
    assert stat.S_IMODE((lab.data / "main.phones").stat().st_mode) == 0o600
    server.kill()
    server.wait()
    lab.service("web", "--broker", broker, "--web", web_table.url.removeprefix("http://"))
    assert ana.send(ana.choice())[0] == 200
    daemon.kill()
    wait_until(lambda: web_table.request("/api/state")[1].get("stale") == "The table has stopped.")
    assert code_of(ana.send({"do": "back"})) == (503, "offline")


def test_the_table_learns_which_seats_are_on_phones(web_table):
    web_table.bus.do(CLUB | {"game": "gladiator", "players": [{"name": name} for name in "ABC"]})
    web_table.seated("C")
    ana, _ = web_table.seated("A"), web_table.seated("B")
    web_table.bus.wait(
        "state", lambda state: (state["phones"], state["at_panel"]) == ([*"ABC"], None)
    )
    web_table.request("/api/leave", {}, ana.token)
    web_table.bus.wait(
        "state", lambda state: (state["phones"], state["at_panel"]) == ([*"BC"], "A")
    )
