"""Runs a MicroPython program on CPython: board.py PROGRAM PORT. Each input line trips its pin."""

import queue
import runpy
import sys
import threading
import time
from types import SimpleNamespace

from paho.mqtt import client as mqtt


class Pin:
    IN, PULL_UP, IRQ_FALLING = range(3)

    def __init__(self, number, mode, pull):
        pass

    def irq(self, handler, trigger):
        def watch():
            for _ in sys.stdin:
                handler(self)

        threading.Thread(target=watch, daemon=True).start()


class MQTTClient:
    """Like umqtt.simple's, it works only when called, and raises OSError once the link is lost."""

    def __init__(self, client_id, server, port, user, password):
        self._address, self._inbox = (server, port), queue.SimpleQueue()
        self._client = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2, client_id)
        self._client.username_pw_set(user, password)
        self._client.on_message = lambda client, userdata, message: self._inbox.put(message)

    def set_callback(self, callback):
        self._callback = callback

    def connect(self):
        self._client.connect(*self._address)

    def subscribe(self, topic):
        self._client.subscribe(topic)

    def publish(self, topic, payload):
        if self._client.publish(topic, payload).rc:
            raise OSError

    def check_msg(self):
        if self._client.loop(0):
            raise OSError
        if not self._inbox.empty():
            message = self._inbox.get()
            self._callback(message.topic.encode(), message.payload)


if __name__ == "__main__":
    program, port = sys.argv[1:]
    wifi = SimpleNamespace(active=lambda on: None, connect=lambda name, key: None)
    account = {"USER": "device", "PASSWORD": "secret", "WIFI": "club", "WIFI_KEY": "secret"}
    sys.modules |= {
        "machine": SimpleNamespace(Pin=Pin, reset=sys.exit),
        "network": SimpleNamespace(STA_IF=0, WLAN=lambda interface: wifi),
        "settings": SimpleNamespace(BROKER="127.0.0.1", PORT=int(port), **account),
        "umqtt.simple": SimpleNamespace(MQTTClient=MQTTClient),
    }
    time.ticks_ms = lambda: int(time.monotonic() * 1000)
    time.ticks_diff = lambda later, earlier: later - earlier
    runpy.run_path(program, run_name="__main__")
