"""The real services on a real Mosquitto, under the installed accounts and access list."""

import os
import re
import sys

import pytest

from dueltable.bus.address import BrokerAddress
from dueltable.bus.broker import free_port
from dueltable.services.runner.loop import run_loop
from dueltable.tools.doctor.broker_probe import probe_broker
from dueltable.tools.doctor.checks import run_checks
from dueltable.tools.doctor.target import Machine, load_target
from live import START, dueltable, wait_until
from tools.doctor.threaded_node import ThreadedNode, wired_table

TABLE_ID = ' Bo"s %u $club @TABLE@ é '
WIRELESS = '[[sensor]]\nid = "goal"\nrole = "goal"\nmqtt = true\n'
LIT_PANEL = """
[[node]]
id = "panel"
port = "{port}"
[[panel]]
id = "lit"
node = "panel"
buttons = {{ ok = 8 }}
"""
TOPICS = [
    *("command", "result", "state", "event", "probe", "seat/A", "match/1", "echo/1"),
    *("reading/shared", "reading/keyboard", "reading/goal", "heard/bridge", "ack/bridge"),
    *("health/daemon", "health/bridge", "health/display", "health/web", "join"),
    *("reading/camera", "heard/camera", "ack/camera", "health/camera"),
]
PUBLIC = {"state", "event", "match/1"} | {topic for topic in TOPICS if "health" in topic}


def denials(mosquitto):
    return [line for line in mosquitto.errors().splitlines() if "Denied" in line]


@pytest.fixture
def node(lab):
    return lab.enter_context(ThreadedNode(lab.folder))


@pytest.fixture
def mosquitto(stage, lab, node):
    lit_panel = LIT_PANEL.format(port=lab.enter_context(ThreadedNode(lab.folder, "panel")).port)
    stage.install(wired_table(node.port, TABLE_ID) + WIRELESS + lit_panel, port=free_port())
    with (stage / "etc/mosquitto/conf.d/dueltable.conf").open("a") as settings:
        settings.write("log_type all\n")
    return stage.start_mosquitto(lab)


def test_an_installed_table_plays_and_spectators_see_no_secret(stage, lab, node, mosquitto):
    operator, spectator = (lab.watch(stage.url(n), TABLE_ID) for n in ("operator", "spectator"))
    data = stage / "var/lib/dueltable"

    def start(name):
        table = stage / "etc/dueltable/table.toml"
        secrets = {"DUELTABLE_BROKER": stage.url(name), "SDL_VIDEODRIVER": "dummy"}
        command = (sys.executable, "-m", "dueltable", name, table, "--data", data)
        command += ("--web", "0") * (name == "web")
        return lab.spawn(*command, env=os.environ | secrets | {"SDL_AUDIODRIVER": "dummy"})

    services = {name: start(name) for name in ("daemon", "bridge", "display", "web")}
    operator.wait("health/display", lambda health: health["online"])
    operator.wait("health/bridge", lambda h: all(node["online"] for node in h["nodes"].values()))
    operator.wait("join")
    operator.do(START, {"do": "activate", "disc": "A1"})
    node.press(8)
    spectator.wait("state", lambda state: state["turn"] and state["turn"]["seat"] == "B")
    operator.wait("ack/bridge", lambda ack: ack["seq"] >= 2)
    match = operator.do("abandon")["match"]
    spectator.wait(f"match/{match}")

    findings = run_loop(run_checks(load_target(None, None, None, Machine(stage.root))))
    assert [finding for finding in findings if finding.status == "failure"] == []
    running = [finding.summary for finding in findings if "is running" in finding.summary]
    assert running == [f"The {name} is running." for name in ("daemon", "bridge", "overlay")]
    history = dueltable("history", env=os.environ | {"XDG_DATA_HOME": str(data.parent)})
    assert match[:8] in history.stdout

    for name, process in services.items():
        process.kill()
        spectator.wait(f"health/{name}", lambda health: health == {"online": False})
    assert denials(mosquitto) == []
    bridge = re.search(r"connected from \S+ as (\S+) .*u'bridge'", mosquitto.errors())[1]
    assert re.search(rf"Sending PUBLISH to {bridge} .*/state'", mosquitto.errors())
    seen = lambda watcher: {topic.partition("/")[0] for topic, _ in watcher.messages}  # noqa: E731
    assert seen(spectator) == {"state", "match", "event", "health", "stats"}
    assert seen(operator) >= {"reading", "command", "result", "seat", "heard", "probe"}


def test_each_account_reads_and_writes_only_its_own_topics(stage, lab, mosquitto):
    may_write = {
        "spectator": set(),
        "display": {"reading/keyboard", "health/display"},
        "web": {"command", "join", "health/web"},
        "bridge": {"reading/shared", "heard/bridge", "health/bridge"},
        "camera": {"reading/camera", "heard/camera", "health/camera"},
        "device": {"reading/goal", "heard/bridge", "heard/camera"},
        "daemon": {"result", "state", "event", "probe", "seat/A", "match/1", "ack/bridge"}
        | {"health/daemon", "ack/camera"},
        "operator": {"command", "probe", "echo/1"} | {t for t in TOPICS if "reading" in t},
    }
    may_read = {
        "spectator": PUBLIC,
        "display": PUBLIC - {"match/1"} | {"ack/bridge", "ack/camera", "seat/A", "join"},
        "web": {"state", "seat/A", "result", "event", "health/daemon"},
        "bridge": {"state", "ack/bridge"},
        "camera": {"ack/camera"},
        "device": {"ack/bridge", "ack/camera"},
        "daemon": {"command", "probe", "heard/bridge", "heard/camera", "health/daemon"}
        | {t for t in TOPICS if "reading" in t},
        "operator": set(TOPICS),
    }
    clients = {name: lab.watch(stage.url(name), TABLE_ID) for name in may_write}
    for name, client in clients.items():
        for topic in TOPICS:
            client.publish(topic, {"by": name})
    # Between them these reach every account, and the broker keeps its order.
    last = {"by": "the end"}
    for topic in ("state", "ack/bridge", "ack/camera", "probe"):
        clients["daemon"].publish(topic, last)
    for name, client in clients.items():
        wait_until(lambda c=client: last in [said for _, said in c.messages], name)
        assert {topic for topic, _ in client.messages} == may_read[name], name
    for name, topics in may_write.items():
        assert {t for t, said in clients["operator"].messages if said["by"] == name} == topics
    assert any("/command" in line for line in denials(mosquitto))


def test_guests_and_wrong_passwords_are_refused(stage, mosquitto):
    port = BrokerAddress.parse(stage.url("operator")).port
    for account in ((None, None), ("operator", "guess")):
        found = run_loop(probe_broker(BrokerAddress("127.0.0.1", port, *account), TABLE_ID))
        assert "Not authorized" in found.problem
