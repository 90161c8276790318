"""Each limit of docs/limits.md that no other part tests, at its edge; and the parsers, fuzzed."""

import asyncio
import json
from random import Random
from types import SimpleNamespace

import pytest

from dueltable.bus.address import BrokerAddress
from dueltable.errors import DuelTableError
from dueltable.games.registry import working_games
from dueltable.hardware.serial.ports import _Link
from dueltable.messages.readings import Reading
from dueltable.messages.serial_lines import BadLine, frame, unframe
from dueltable.messages.wire import decode
from dueltable.services.bridge.faults import FaultWatch
from dueltable.services.bridge.service import Bridge, Hardware
from dueltable.services.daemon.floods import Floods
from dueltable.sim.rig import VirtualRig
from dueltable.table.replay import replay
from dueltable.table.step import DeviceReading
from dueltable.table_file.loader import parse_table
from dueltable.table_file.model import TableFile
from dueltable.text_files import read_bytes
from dueltable.tools.bench.faults.cable import spoilt
from live import START, wait_until


def file_of(size, folder):
    with (path := folder / "file").open("wb") as file:
        file.truncate(size)
    read_bytes(path, "file")


def named(length, _):
    VirtualRig(TableFile()).send(START | {"players": [{"name": "é" * length}, {"name": "Bo"}]})


@pytest.mark.parametrize(
    ("limit", "attempt", "words"),
    [
        (64 * 1024, lambda n, _: decode(b"{}".ljust(n)), "64 KiB"),
        (16, lambda n, _: decode('{"a":' * n + "1" + "}" * n), "16 deep"),
        (16 * 2**20, file_of, "16 MiB"),
        (200, named, "200"),
        (64, lambda n, _: parse_table(f'[table]\nid = "{"x" * n}"'), "64 characters"),
        (64, lambda n, _: unframe(frame("x" * (n - 7))[:-1]), "64 bytes"),
    ],
    ids=["message", "nesting", "file", "name", "id", "serial line"],
)
def test_the_limit_is_allowed_and_one_more_is_refused_in_words(limit, attempt, words, tmp_path):
    attempt(limit, tmp_path)
    with pytest.raises((DuelTableError, BadLine), match=words):
        attempt(limit + 1, tmp_path)


def test_a_device_may_send_100_readings_a_second_and_60_at_once():
    floods = Floods()
    assert all(floods.admits("steady", n / 100) for n in range(5000))
    assert [floods.admits("wild", 50) for _ in range(61)] == [True] * 60 + [False]
    assert (floods.flooding, floods.admits("steady", 50)) == (("wild",), True)
    floods.time_passes(55)
    assert floods.admits("wild", 55)


def test_a_backlog_after_an_outage_is_no_flood():
    floods = Floods()
    assert all(floods.admits("beam", 100, made=n / 10) for n in range(1000))


def test_a_chattering_wired_sensor_yields_to_readings_that_are_waiting():
    watch, sent = FaultWatch(has_level=False, may_chatter=True), 0
    for n in range(5000):
        watch.note(100, n / 5000)
        sent += watch.worth_sending(n / 5000, crowded=True)
    assert sent < 30


def test_a_flooding_sensor_is_named_judged_by_nobody_and_heard_again_after_a_restart(lab):
    file = lab.table_file('[[sensor]]\nid = "top"\nrole = "surface"\nmqtt = true')
    daemon = lab.service("daemon", file, "--broker", broker := lab.mosquitto().url)
    bus = lab.watch(broker)
    bus.do(START, {"do": "activate", "disc": "A1"})
    for _ in range(600):
        bus.client.publish("dueltable/main/reading/top", b'{"value":300}')
    assert '"top" sends more' in bus.wait("health/daemon", lambda said: said["problem"])["problem"]
    wait_until(lambda: any(state["tier"] == "panels" for state in bus.all("state")))
    daemon.kill()
    daemon.wait()
    lab.service("daemon", file, "--broker", broker)
    state = bus.wait("state", lambda state: state["tier"] == "impact")
    assert state["prompts"][0]["kind"] == "play"


@pytest.mark.parametrize(("delays", "last_counts"), [([600] * 4, True), ([9, 6, 4, 2], False)])
def test_a_source_whose_clock_slept_is_heard_again_but_a_late_one_is_not(delays, last_counts):
    rig = VirtualRig(TableFile())
    rig.send(START)
    for seq, delay in enumerate([0, *delays], 1):
        rig.advance(1)
        rig.send({"do": "back"})
        rig.send({"do": "back", "all": True})
        rig.advance(0.1)
        t = seq * 1.1 - delay
        for value in (1, 0):
            said = {"source": "pad", "boot": 1, "seq": 2 * seq - value, "t": t, "sent": t}
            rig.take(DeviceReading("keyboard", Reading(value=value, button="back", **said)))
    assert rig.state["correcting"] == last_counts


WIRED = """
node = [{ id = "north" }]
sensor = [{ id = "top", role = "surface", node = "north", piezo = 0 }]
panel = [{ id = "shared", node = "north", buttons = { ok = 1 } }]
"""
FIELDS = [0, 1, 1, 2, 255, 256, 511, 65535, 2**32 - 1, -1, "", "north", "٣", "1e3", " 1", "é"]


def test_no_bytes_from_a_node_break_the_bridge_or_keep_it_from_the_next_press():
    async def fuzz(rng):
        now = 0
        bridge = Bridge(parse_table(WIRED), BrokerAddress(), Hardware(lambda: now, None, list))
        link = _Link("port", 0)
        link.reader = SimpleNamespace(stop=lambda: None)
        bridge.ports._received(link, hello := frame("HELLO", 0, 0, "north", 1, "x"), now)
        for _ in range(300):
            kind = rng.choice(["HIT", "PIN", "BEAT", "ACK", "NAK", "HELLO", ""])
            fields = ["north", 1] * (kind == "HELLO") + rng.choices(FIELDS, k=rng.randint(0, 3))
            line = frame(kind, rng.randrange(70_000), rng.getrandbits(rng.choice([8, 32])), *fields)
            now += rng.choice([0, 0.001, 0.3])
            bridge.ports._received(link, spoilt(line, rng) if rng.random() < 0.3 else line, now)
        before = bridge.outbox.seq
        bridge.ports._received(link, b"\n" + hello + frame("PIN", 1, 5, 1, 1), now)
        assert bridge.outbox.seq == before + 1
        for _, reading in bridge.outbox._waiting:
            assert Reading(**reading).t <= now + 1

    for seed in range(20):
        asyncio.run(fuzz(Random(seed)))


ODD = [None, True, -1, 0, 10**30, 1.5, "", "A", "Z9", "\0", [], [[]], ["A1"], {}, {"name": 1}]


def mangled(value, rng):
    if not (isinstance(value, dict | list) and value) or rng.random() < 0.1:
        return rng.choice(ODD)
    value = value.copy()
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.15:
        del value[key]
    else:
        value[key] = mangled(value[key], rng)
    return value


def script_of(game, rng):
    rig = VirtualRig(TableFile())
    players = [{"name": f"P{n}"} for n in range(min(game.modes[0].player_counts))]
    rig.send({"do": "start", "game": game.id, "seed": 1, "players": players})
    while rig.table_state.steps_made < 12 and rig.table_state.unfinished:
        prompt = rng.choice(rig.table_state.prompts)
        rig.send(rng.choice(prompt.page.choices).command | {"prompt": prompt.id})
    start, *rest = [step.command for step in rig.table_state.head.lineage()][::-1]
    start = {key: value for key, value in start.items() if key not in ("cards", "rules")}
    return [start, *rest, {"do": "undo"}, {"do": "adjust", "player": "A", "score": 1}]


@pytest.mark.parametrize("game", working_games(), ids=lambda game: game.id)
def test_a_mangled_script_plays_or_is_refused_at_a_line(game):
    rng = Random(1)
    script, refusals = script_of(game, rng), 0
    for _ in range(60):
        lines = [json.dumps(command) for command in script]
        at = rng.randrange(len(lines))
        lines[at] = json.dumps(mangled(script[at], rng))
        if rng.random() < 0.2:
            lines[at] = spoilt(lines[at].encode(), rng).decode(errors="replace")
        try:
            replay("\n".join(lines), "", lambda _: None)
        except DuelTableError as error:
            assert str(error).startswith("line ")
            refusals += 1
    assert refusals > 20
