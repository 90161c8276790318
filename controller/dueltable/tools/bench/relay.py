"""The least that any design must do for a press: serial read, publish, one committed row, publish.

It is the baseline for latency, so it is two plain paho-mqtt loops, and uses nothing of the table's.
"""

import contextlib
import socket
import sqlite3
import sys
import threading
from typing import Any

import serial
from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion

from dueltable.bus.address import BrokerAddress
from dueltable.messages.serial_lines import BAUD

TABLE_ID = "bench-relay"
_READING, _STATE = f"dueltable/{TABLE_ID}/reading", f"dueltable/{TABLE_ID}/state"


def publish_presses(link: serial.Serial, client: Client) -> None:
    client.loop_start()
    with contextlib.suppress(OSError):
        while data := link.read(1):
            if b"PIN" in (data := data + link.read(link.in_waiting)):
                client.publish(_READING, data, qos=1)


def commit_presses(database: str, client: Client) -> None:
    db = sqlite3.connect(database, isolation_level=None)
    db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE lines (line)")

    def commit(client: Client, _: Any, message: MQTTMessage) -> None:
        row = db.execute("INSERT INTO lines VALUES (?)", (message.payload,)).lastrowid
        client.publish(_STATE, f'{{"seq":{row}}}', qos=1, retain=True)

    client.on_message = commit
    client.on_subscribe = lambda *_: print("The relay is ready.", flush=True)
    client.subscribe(_READING, qos=1)
    client.loop_forever()


def _connect(broker: BrokerAddress) -> Client:
    client = Client(CallbackAPIVersion.VERSION2)
    client.username_pw_set(broker.username, broker.password)
    client.connect(broker.host, broker.port)
    sock = client.socket()
    assert isinstance(sock, socket.socket)
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return client


def main(port: str, database: str, url: str) -> None:
    broker, link = BrokerAddress.parse(url), serial.serial_for_url(port, BAUD)
    threading.Thread(target=publish_presses, args=(link, _connect(broker)), daemon=True).start()
    commit_presses(database, _connect(broker))


if __name__ == "__main__":
    main(*sys.argv[1:])
