"""A Wi-Fi sensor gone wild, at a loopback broker. It stops at a line on stdin, and prints its rate.

It writes MQTT's packets itself, since a client library would cost more than the table under test.
"""

import select
import socket
import struct
import sys
import time

from dueltable.bus.address import LOOPBACK

_CONNECT, _PUBLISH_QOS_1, _PUBACK_BYTES = 0x10, 0x32, 4


def _packet(kind: int, body: bytes) -> bytes:
    assert len(body) < 128
    return bytes([kind, len(body)]) + body


def _text(text: str) -> bytes:
    return struct.pack(">H", len(text)) + text.encode()


def flood(port: int, topic: str, per_second: int) -> float:
    """The rate at which the broker confirmed them."""
    with socket.create_connection((LOOPBACK, port)) as link:
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        link.sendall(_packet(_CONNECT, _text("MQTT") + b"\x04\x02\x00\x00" + _text("flooder")))
        link.recv(4)
        print("Flooding.", flush=True)
        began, sent, confirmed = time.monotonic(), 0, 0
        while sys.stdin not in (ready := select.select([link, sys.stdin], [], [], 0)[0]):
            if ready:
                confirmed += len(link.recv(65536))
            due = int((time.monotonic() - began) * per_second)
            link.sendall(b"".join(_reading(topic, number) for number in range(sent, due)))
            sent = due
            time.sleep(0.002)
        return confirmed / _PUBACK_BYTES / (time.monotonic() - began)


def _reading(topic: str, number: int) -> bytes:
    packet_id, payload = (
        struct.pack(">H", number % 65535 + 1),
        b'{"value":%d}' % (100 + number % 300),
    )
    return _packet(_PUBLISH_QOS_1, _text(topic) + packet_id + payload)


if __name__ == "__main__":
    print(flood(int(sys.argv[1]), sys.argv[2], int(sys.argv[3])))
