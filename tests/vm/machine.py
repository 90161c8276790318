"""A virtual machine with no network, reached through its serial ports and QEMU's monitor."""

import contextlib
import json
import socket
import subprocess
import threading
import time

from node import Node

PATIENCE_SECONDS = 600
"""For steps that have no time limit of their own. Software emulation is slow."""
KEYS = {" ": "spc", "\n": "ret", "/": "slash", "-": "minus", ".": "dot"}


class Failure(Exception):
    pass


def expect(condition, complaint):
    if not condition:
        raise Failure(complaint)


class Machine:
    def __init__(self, root, disk, sockets, results, accelerator):
        self.results, self._sockets = results, sockets
        self._process = self.node = None
        kernel, initrd = (max(root.glob(f"boot/{name}-*")) for name in ("vmlinuz", "initrd.img"))
        options = [
            f"-accel {accelerator} -machine q35 -cpu Nehalem -smp 2 -m 2048",
            "-nodefaults -nic none -display none -no-reboot",
            "-device virtio-vga,xres=800,yres=480 -device qemu-xhci -device usb-kbd",
            "-device usb-serial,chardev=node -serial chardev:console -mon monitor,mode=control",
            "-device virtio-serial -device virtserialport,chardev=agent,name=agent",
        ]
        self._command = [
            *("qemu-system-x86_64", *" ".join(options).split()),
            *("-kernel", kernel, "-initrd", initrd),
            # With fixed addresses, QEMU translates each program once, and not at every start.
            *("-append", "root=/dev/vda console=ttyS0 quiet mitigations=off norandmaps"),
            *("-drive", f"file={disk},format=raw,if=virtio"),
            *("-chardev", f"file,id=console,path={results / 'console.log'},append=on"),
        ]
        for name in ("node", "agent", "monitor"):
            server = f"socket,id={name},path={sockets / name},server=on,wait=off"
            self._command += ["-chardev", server]

    def power_on(self):
        self.messages, self.latest = [], {}
        for old in self._sockets.iterdir():
            old.unlink()
        self._process = subprocess.Popen(self._command)
        self._monitor = self._connect("monitor")
        self._monitor.readline()
        self.monitor("qmp_capabilities")
        self._agent = self._connect("agent")
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        self.plug_node()
        self.wait(lambda: "agent" in self.latest, "the guest to boot")

    def cut_power(self):
        if self._process:
            self._process.kill()
            self._process.wait()
        if self.node:
            self.node.unplug()
            self._listener.join()

    @property
    def is_on(self):
        return self._process.poll() is None

    def plug_node(self):
        self.node = Node(self._sockets / "node", "north")

    def wait(self, condition, what, seconds=PATIENCE_SECONDS):
        deadline = time.monotonic() + seconds
        while True:
            was_on = self.is_on
            if found := condition():
                return found
            expect(was_on, f"The machine stopped while we waited for {what}.")
            expect(time.monotonic() < deadline, f"Waited {seconds} s for {what}.")
            time.sleep(0.05)

    def heard(self, topic, since=0):
        return [payload for name, payload in self.messages[since:] if name == topic]

    def send(self, topic, payload):
        self._agent.write(json.dumps([topic, payload]).encode() + b"\n")
        self._agent.flush()

    def ask(self, topic, payload, answer_topic, is_answer):
        since = len(self.messages)
        self.send(topic, payload)
        return self.wait(lambda: [*filter(is_answer, self.heard(answer_topic, since))], payload)[0]

    def shell(self, script, check=True):
        done = self.ask("shell", script, "shell", lambda done: done["script"] == script)
        expect(not (check and done["code"]), f"`{script}` failed:\n{done['output']}")
        return done["output"].strip()

    def command(self, command):
        return self.ask("command", command, "result", lambda result: result["id"] == command["id"])

    def monitor(self, name, **arguments):
        self._monitor.write(json.dumps({"execute": name, "arguments": arguments}).encode() + b"\n")
        self._monitor.flush()
        while "event" in (answer := json.loads(self._monitor.readline())):
            pass
        expect("return" in answer, f"QEMU refused {name}: {answer}")

    def press(self, *keys):
        self.monitor("send-key", keys=[{"type": "qcode", "data": key} for key in keys])

    def type(self, text):
        for letter in text:
            self.press(KEYS.get(letter, letter))
            time.sleep(0.15)

    def screenshot(self, name):
        path = self.results / f"{name}.png"
        self.monitor("screendump", filename=str(path), format="png")
        return path

    def _connect(self, name):
        link = socket.socket(socket.AF_UNIX)
        self.wait(lambda: link.connect_ex(str(self._sockets / name)) == 0, f"QEMU's {name}")
        with link:
            return link.makefile("rwb")

    def _listen(self):
        with contextlib.suppress(OSError), (self.results / "bus.log").open("ab", 0) as log:
            for line in self._agent:
                # A power cut may end the last line early.
                if line.endswith(b"\n"):
                    log.write(time.strftime("%T ").encode() + line)
                    topic, payload = json.loads(line)
                    self.latest[topic] = payload
                    self.messages.append((topic, payload))
