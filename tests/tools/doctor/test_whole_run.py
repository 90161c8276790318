"""The doctor against real brokers, ports and running tables."""

import json
import socket

import serial
from gpiozero.pins.mock import MockFactory

from dueltable.bus.address import BrokerAddress
from dueltable.services.runner.loop import run_loop
from dueltable.tools.doctor.broker import check_broker
from dueltable.tools.doctor.broker_probe import probe_broker
from dueltable.tools.doctor.checks import run_checks
from live import START, dueltable
from tools.doctor.threaded_node import ThreadedNode, wired_table


def judged(url):
    return check_broker(run_loop(probe_broker(BrokerAddress.parse(url), "club")))


def of(findings, check):
    return [finding for finding in findings if finding.check == check]


def test_a_machine_with_no_table_is_fit_and_is_left_as_it_was(lab):
    table = lab.table_file('[table]\nid = "bare"')
    done = dueltable("doctor", table, "--json", "--data", lab.data)
    report = json.loads(done.stdout)
    assert (done.returncode, done.stderr, report["ok"]) == (0, "", True)
    statuses = {check["check"]: check["status"] for check in report["checks"]}
    assert set(statuses) >= {"broker", "ports", "permissions", "gpio", "display", "disk", "commit"}
    assert list(lab.folder.iterdir()) == [table]


def test_an_absent_broker_fails_and_no_port_is_opened(lab):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"mqtt://ana:hush@127.0.0.1:{closed.getsockname()[1]}"
        done = dueltable("doctor", lab.table_file(wired_table("/none")), "--broker", url)
    assert (done.returncode, done.stderr) == (1, "")
    for phrase in ("cannot be reached", "Remedy: ", "Nothing was opened", "1 failure,"):
        assert phrase in done.stdout
    assert "hush" not in done.stdout
    assert " \n" not in done.stdout


def test_nagles_delay_is_measured(lab):
    slow = judged(lab.mosquitto(settings="allow_anonymous true\nset_tcp_nodelay false").url)
    assert slow.status == "warning"
    assert "set_tcp_nodelay true" in slow.remedy
    assert judged(lab.mosquitto().url).status == "ok"


def test_a_broker_that_wants_an_account(lab):
    finding = judged(lab.mosquitto(settings="allow_anonymous false").url)
    assert finding.status == "failure"
    assert "refuses guests" in finding.summary


def test_each_missing_node_gets_its_own_remedy(lab, target):
    ids = {"north": "north", "east": "stranger", "south": "south"}
    ports = {
        name: lab.enter_context(ThreadedNode(lab.folder, said)).port for name, said in ids.items()
    }
    ports["west"] = lab.folder / "unplugged"
    lab.enter_context(serial.Serial(ports["south"], exclusive=True))
    table = "".join(f'[[node]]\nid = "{name}"\nport = "{port}"\n' for name, port in ports.items())
    table += '[[panel]]\nid = "shared"\nbuttons = { ok = 17 }'
    findings = run_loop(run_checks(target(table, pins=MockFactory())))
    north, east, south, west = of(findings, "ports")
    assert north.status == of(findings, "gpio")[0].status == "ok"
    assert {east.status, south.status, west.status} == {"failure"}
    assert "Correct the id" in east.remedy
    assert "serial monitor" in south.remedy
    assert "Plug it in" in west.remedy


def test_a_running_table_is_asked_and_not_disturbed(lab, target):
    node, url = lab.enter_context(ThreadedNode(lab.folder)), lab.mosquitto().url
    table = target(wired_table(node.port))
    lab.service("run", lab.folder / "table.toml", "--headless", "--broker", url)
    bus = lab.watch(url, "club")
    health = bus.wait("health/bridge", lambda health: health["nodes"]["north"]["online"])
    state = bus.do(START)

    def files():
        return {path.name: path.stat().st_mtime_ns for path in lab.data.iterdir()}

    # The referee's last word on the node's arrival must not be taken for the doctor's doing.
    bus.wait("heard/bridge", lambda heard: not heard["lost"] or heard["sent"] - heard["lost"] > 0.5)
    before = files()
    findings = run_loop(run_checks(table))
    for check in ("services", "ports", "sensors"):
        assert {finding.status for finding in of(findings, check)} == {"ok"}
    assert (files(), bus.state, bus.wait("health/bridge")) == (before, state, health)
