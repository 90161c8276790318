"""Runs in the guest. Over a serial port, it runs commands and relays the table's bus."""

import json
import subprocess
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

from paho.mqtt.client import CallbackAPIVersion, Client

PORT = Path("/dev/virtio-ports/agent")
ACCOUNT = Path("/etc/dueltable/operator.env")
PREFIX = "dueltable/main/"
TOPICS = ("state", "result", "event", "health/+", "reading/+")


def main():
    port, lock = PORT.open("r+b", buffering=0), threading.Lock()

    def tell(topic, payload):
        data = json.dumps([topic, payload]).encode() + b"\n"
        with lock:
            while data:
                data = data[port.write(data) :]

    def relay(_client, _data, message):
        tell(message.topic.removeprefix(PREFIX), json.loads(message.payload or "null"))

    def join_bus():
        while not ACCOUNT.exists():
            time.sleep(1)
        broker = urlsplit(ACCOUNT.read_text().strip().partition("=")[2])
        bus.username_pw_set(broker.username, broker.password)
        bus.connect_async(broker.hostname, broker.port)
        bus.loop_forever(retry_first_connection=True)

    def shell(script):
        done = subprocess.run(
            script, shell=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        tell("shell", {"script": script, "code": done.returncode, "output": done.stdout})

    bus = Client(CallbackAPIVersion.VERSION2)
    bus.reconnect_delay_set(1, 1)
    bus.on_connect = lambda *_: bus.subscribe([(PREFIX + topic, 1) for topic in TOPICS])
    bus.on_message = relay
    threading.Thread(target=join_bus, daemon=True).start()
    tell("agent", "ready")
    for line in open(port.fileno(), "rb", closefd=False):  # noqa: SIM115
        kind, payload = json.loads(line)
        if kind == "shell":
            threading.Thread(target=shell, args=[payload]).start()
        else:
            bus.publish(PREFIX + kind, json.dumps(payload), qos=1)


if __name__ == "__main__":
    main()
