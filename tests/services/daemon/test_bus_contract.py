"""The daemon as another program sees it, on the embedded broker and on Mosquitto."""

import time

import pytest

from live import START, Watcher, dueltable, wait_until

ACTIVATE = {"do": "activate", "disc": "A1"}
WIN = [{"do": "adjust", "disc": disc, "life": 0} for disc in ("B1", "B2")]


@pytest.fixture(params=["embedded", "mosquitto"])
def bus(request, lab):
    broker = ["--broker", lab.mosquitto().url] if request.param == "mosquitto" else []
    return lab.watch(lab.service("run", "--headless", *broker).broker)


def press(seq, button="1"):
    return {
        "source": "pad",
        "boot": "b",
        "seq": seq,
        "t": time.monotonic(),
        "value": 1,
        "button": button,
    }


def test_a_match_from_lobby_to_result(bus):
    assert bus.state["game"] is None
    for service in ("daemon", "bridge"):
        assert bus.wait(f"health/{service}")["online"]
    match = bus.do(START | {"ref": {"round": 2}})["match"]
    assert bus.wait("seat/B", lambda seen: seen["match"] == match)["turn"]["seat"] == "A"

    bus.do(*WIN)
    result = bus.wait(f"match/{match}")
    assert (result["rev"], result["winners"], result["places"]) == (1, ["A"], {"A": 1, "B": 2})
    assert result["ref"] == {"round": 2}
    assert bus.wait("event", lambda event: event["kind"] == "over")["winners"] == ["A"]

    bus.do("undo")
    assert not bus.wait(f"match/{match}", lambda result: result["rev"] == 2)["over"]


def test_a_repeated_id_gets_its_first_result_and_changes_nothing(bus):
    refused = bus.send(ACTIVATE, id="early")
    bus.do(START, ACTIVATE)
    first = bus.send({"do": "tally", "disc": "B1"}, id=7)
    assert bus.send({"do": "tally", "disc": "B1"}, id=7) == first
    assert bus.send(ACTIVATE, id="early") == refused
    assert bus.send({"do": "end-turn"}, id=7)["error"]["code"] == "id-reused"
    assert bus.do("end-turn")["seq"] == first["seq"] + 1


def test_readings_count_once_and_in_order_and_only_contiguous_ones_are_acknowledged(bus):
    bus.do(START, ACTIVATE)
    readings = [press(seq) for seq in (1, 2, 3)]
    for reading in (readings[0], readings[0], readings[2]):
        bus.publish("reading/keyboard", reading)
    state = bus.do({"do": "adjust", "player": "A", "score": 1})
    assert (state["players"][1]["discs"][0]["life"], bus.wait("ack/pad")["seq"]) == (4, 1)
    bus.publish("reading/keyboard", readings[1])
    assert bus.wait("ack/pad", lambda ack: ack["seq"] == 3) == {"boot": "b", "seq": 3}
    bus.publish("reading/keyboard", {"value": 1, "button": "ok"})
    assert (
        bus.wait("state", lambda state: state["turn"]["seat"] == "B")["players"][1]["discs"][0][
            "life"
        ]
        == 2
    )


def test_bad_messages_get_clear_errors_and_kill_nothing(bus):
    seq = bus.do(START)["seq"]
    payloads = {
        b"not json": "Not JSON",
        b"[1]": "JSON object",
        b"\xff\xfe\xfd": "Not JSON",
        b'{"do":"undo"}': '"id"',
        b'{"id":"nan","do":"adjust","life":NaN}': "out of range",
        b'{"id":"half","do":"\\ud800"}': "Unicode",
        b"[" * 30_000: "nested",
        b'{"id":"big","do":"undo","x":"' + b"x" * 70_000 + b'"}': "64 KiB",
    }
    for payload, words in payloads.items():
        answered = len(bus.all("result"))
        for topic in ("reading/keyboard", "reading/nothing", "heard/x", "command"):
            bus.publish(topic, payload)
        (result,) = wait_until(lambda: bus.all("result")[answered:])  # noqa: B023
        assert not result["ok"] and words in result["error"]["message"]
    assert result["id"] == "big"
    assert bus.do(ACTIVATE)["seq"] == seq + 1


def test_a_second_daemon_is_refused_in_words_and_the_first_plays_on(bus, lab):
    address = f"mqtt://{bus.client.host}:{bus.client.port}"
    for arguments in (["--data", lab.data], ["--data", lab.folder / "other", "--broker", address]):
        second = dueltable("daemon", *arguments)
        assert (second.returncode, "Another daemon" in second.stderr) == (1, True), second.stderr
    assert bus.do(START)["seq"] and all(health["online"] for health in bus.all("health/daemon"))


def test_retained_input_is_ignored(lab):
    broker = lab.mosquitto().url
    bus = lab.watch(broker)
    bus.publish("command", START | {"id": "stale"}, retain=True)
    bus.publish("reading/keyboard", {"value": 1, "button": "2"}, retain=True)
    lab.service("daemon", "--broker", broker)
    assert bus.send({"do": "undo"})["error"]["code"] == "no-match"


def test_a_new_client_gets_nothing_that_only_others_subscribed_to(bus):
    match = bus.do(START)["match"]
    bus.wait("seat/A", lambda seen: seen["match"] == match)
    spectator = Watcher(f"mqtt://{bus.client.host}:{bus.client.port}", topics="state")
    try:
        bus.do(ACTIVATE)
        spectator.wait("state", lambda state: state["turn"]["disc"] == "A1")
    finally:
        spectator.close()
    assert {topic for topic, _ in spectator.messages} == {"state"}
