"""Real processes, a real Mosquitto and a plain MQTT client, for tests that look from outside."""

import contextlib
import json
import queue
import socket
import subprocess
import sys
import threading
import time
import uuid

import paho.mqtt.client as mqtt

from dueltable.bus.address import BrokerAddress
from dueltable.bus.broker import free_port
from system import needs_program

TIMEOUT = 30
START = {
    "do": "start",
    "game": "disc-duelers",
    "first": "A",
    "options": {"setup_round": False},
    "players": [{"name": "Ana", "discs": 2}, {"name": "Bo", "discs": 2}],
}


def wait_until(condition, what="the condition"):
    deadline = time.monotonic() + TIMEOUT
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.005)
    return value


def dueltable(*arguments, **options):
    """Run a command to its end."""
    command = [sys.executable, "-m", "dueltable", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Watcher:
    """Everything said about one table, as another program would see it."""

    def __init__(self, broker, table_id="main", topics="#"):
        self.messages = []
        self.prefix = f"dueltable/{table_id}/"
        address, subscribed = BrokerAddress.parse(broker), threading.Event()
        self.client = client = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2, uuid.uuid4().hex[:20])
        if address.username:
            client.username_pw_set(address.username, address.password)
        client.on_connect = lambda *_: client.subscribe(self.prefix + topics, qos=1)
        client.on_subscribe = lambda *_: subscribed.set()
        client.on_message = self._receive
        client.reconnect_delay_set(0.05, 0.2)
        client.connect(address.host, address.port)
        client.loop_start()
        assert subscribed.wait(TIMEOUT)

    def _receive(self, client, userdata, message):
        try:
            said = json.loads(message.payload) if message.payload else None
        except (ValueError, RecursionError):
            said = message.payload
        self.messages.append((message.topic.removeprefix(self.prefix), said))

    def close(self):
        self.client.disconnect()
        self.client.loop_stop()

    def all(self, topic):
        return [said for where, said in self.messages if where == topic]

    def wait(self, topic, condition=lambda said: True):
        """The latest message there, once it meets the condition."""
        return wait_until(lambda: [s for s in self.all(topic)[-1:] if s and condition(s)], topic)[0]

    @property
    def state(self):
        return self.wait("state")

    def publish(self, topic, payload, retain=False):
        data = payload if isinstance(payload, bytes) else json.dumps(payload)
        self.client.publish(self.prefix + topic, data, qos=1, retain=retain).wait_for_publish(
            TIMEOUT
        )

    def send(self, command, **more):
        command = {"id": uuid.uuid4().hex, **command, **more}
        before = len(self.all("result"))
        self.publish("command", command)
        answers = lambda: [r for r in self.all("result")[before:] if r["id"] == command["id"]]  # noqa: E731
        return wait_until(answers, f"the result of {command['do']}")[0]

    def do(self, *commands):
        """Send each, insist that it is accepted, and give the state after the last."""
        for command in commands:
            result = self.send(command if isinstance(command, dict) else {"do": command})
            assert result["ok"], result
        return self.wait("state", lambda state: state["seq"] >= result["seq"])


class Lab(contextlib.ExitStack):
    """Starts things, and stops them all when the test ends."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.data = folder / "data"

    def spawn(self, *command, **options):
        errors = self.folder / f"stderr-{uuid.uuid4().hex[:6]}"
        with errors.open("w") as file:
            process = subprocess.Popen(
                list(map(str, command)), stdout=subprocess.PIPE, stderr=file, text=True, **options
            )
        process.errors = errors.read_text
        self.callback(lambda: (process.kill(), process.communicate()))
        return process

    def service(self, *arguments, **options):
        """A `dueltable` service, once it is ready. Its `broker` is the one that it named."""
        command = (sys.executable, "-m", "dueltable", *arguments)
        process = self.spawn(
            *command, *(() if "--data" in arguments else ("--data", self.data)), **options
        )
        lines = queue.Queue()
        threading.Thread(target=lambda: lines.put(process.stdout.readline()), daemon=True).start()
        line = lines.get(timeout=TIMEOUT)
        assert "ready" in line, process.errors()
        process.broker = line.split()[-1]
        return process

    def mosquitto(self, port=None, settings="allow_anonymous true"):
        program, port = needs_program("mosquitto", "mosquitto"), port or free_port()
        file = self.folder / f"mosquitto-{port}.conf"
        file.write_text(f"listener {port} 127.0.0.1\nset_tcp_nodelay true\n{settings}\n")
        process = self.spawn(program, "-c", file)
        wait_until(lambda: listens(port), "Mosquitto")
        process.port, process.url = port, f"mqtt://127.0.0.1:{port}"
        return process

    def watch(self, broker, table_id="main"):
        return self.enter_context(contextlib.closing(Watcher(broker, table_id)))

    def table_file(self, text):
        (path := self.folder / "table.toml").write_text(text, encoding="utf-8")
        return path
