"""An owner's first day, in order. Each check returns a few words on what it saw."""

import json
import random
import time
import uuid

import pygame
from image import CLONE, OWNER, manual_commands
from machine import expect

from dueltable_display.paint.theme import SEAT_COLOURS

SERVICES = ("daemon", "bridge", "display", "web", "camera")
REPLUG_SECONDS = 5
BLOCK, SURFACE = 0, 1


def as_owner(script):
    return f"su --login {OWNER} -c 'cd {CLONE} && {script}'"


def unit(vm, service, key):
    return vm.shell(f"systemctl show --value -p {key} dueltable-{service}")


def state(vm):
    return vm.latest["state"]


def health(vm, service):
    return vm.latest.get(f"health/{service}") or {}


def node_is_online(vm):
    return health(vm, "bridge").get("nodes", {}).get("north", {}).get("online")


def await_table(vm):
    for service in SERVICES:
        vm.wait(lambda s=service: health(vm, s).get("online"), f"the {service}")
    vm.wait(lambda: node_is_online(vm) and "state" in vm.latest, "the node")
    vm.wait(lambda: unit(vm, "display", "ActiveState") == "active", "the overlay's first frame")


def order(vm, **command):
    result = vm.command({"id": uuid.uuid4().hex} | command)
    expect(result["ok"], f"{command} was refused: {result}")
    vm.wait(lambda: state(vm)["seq"] >= result["seq"], "the state")


def press(vm, button):
    seq = state(vm)["seq"]
    vm.press({"ok": "ret", "back": "backspace", "move": "m", "attack": "a"}.get(button, button))
    vm.wait(lambda: state(vm)["seq"] > seq, f"the key {button} to count", 60)


def choices(vm):
    return [choice for prompt in state(vm)["prompts"][:1] for choice in prompt["choices"]]


def choose(vm, **command):
    def offered():
        return [c["button"] for c in choices(vm) if command.items() <= c["command"].items()]

    press(vm, vm.wait(offered, f"a choice with {command}", 60)[0])


def start_match(vm, life):
    if state(vm)["match"] and not state(vm)["over"]:
        order(vm, do="abandon")
    disc = {"name": "Plain", "moves": 1, "attacks": 1, "life": life}
    players = [{"name": name, "discs": [disc, disc]} for name in ("Ana", "Bo")]
    order(vm, do="start", first="A", options={"setup_round": False}, players=players)


def lives(vm):
    return {disc["id"]: disc["life"] for p in state(vm)["players"] for disc in p["discs"]}


def installs(vm):
    (line,) = (line for line in manual_commands() if " install table.toml" in line)
    said = vm.shell(as_owner(f"{line} --web 0.0.0.0:8080"))
    await_table(vm)
    return said.splitlines()[-2]


def start_again(vm):
    began = time.monotonic()
    vm.power_on()
    await_table(vm)
    return f"up by itself in {time.monotonic() - began:.0f} s"


def started_at_the_first_attempt(vm):
    restarts = vm.shell("systemctl show --value -p NRestarts 'dueltable-*.service'").split()
    expect(restarts == ["0"] * len(SERVICES), f"Services had to be restarted: {restarts}")
    failed = vm.shell("systemctl --failed --no-legend")
    expect(not failed, f"Units failed: {failed}")
    return "no restart, and no failed unit"


def is_unprivileged(vm):
    for service in SERVICES:
        process = f"/proc/{unit(vm, service, 'MainPID')}"
        found = vm.shell(f"stat -c %U {process}; grep -E 'CapEff|NoNewPrivs' {process}/status")
        wanted = [f"dueltable-{service}", "CapEff:", "0" * 16, "NoNewPrivs:", "1"]
        expect(found.split() == wanted, f"The {service} runs as {found}")
    return "five users, no capabilities"


def opens_its_devices(vm):
    for service, device in (
        ("bridge", "/dev/ttyUSB"),
        ("display", "/dev/dri/card0"),
        ("display", "/dev/snd/pcm"),
    ):
        held = vm.shell(f"readlink /proc/{unit(vm, service, 'MainPID')}/fd/*", check=False)
        expect(device in held, f"The {service} has not opened {device}")
    latency = vm.shell("cat /sys/bus/usb-serial/devices/*/latency_timer")
    expect(latency == "1", f"The udev rule left the adapter's latency at {latency} ms")
    return "serial, screen and sound"


def reads_the_camera(vm):
    def condition():
        return health(vm, "camera").get("condition", "starting")

    vm.wait(lambda: condition() != "starting", "the camera's first picture", 150)
    expect(condition() != "unplugged", f"No pictures: {health(vm, 'camera')}")
    return f'it calls the test pattern "{condition()}"'


def keeps_the_systems_numpy(vm):
    script = "import cv2, numpy; print(numpy.__version__, numpy.__file__)"
    found = vm.shell(f"/opt/dueltable/bin/python -c '{script}'")
    expect(" /usr/lib/" in found, f"Picamera2 would meet numpy {found}")
    return found.split()[0]


def overlay_is_shown(vm, name):
    time.sleep(1)  # Each screenshot holds the guest up.
    picture = pygame.image.load(vm.screenshot(name))
    masks = (pygame.mask.from_threshold(picture, colour, (8, 8, 8)) for colour in SEAT_COLOURS[:4])
    a, b, _, d = (mask.count() > 200 for mask in masks)
    return a and b and not d  # The lobby shows every seat's colour.


def shows_the_overlay(vm):
    start_match(vm, life=2)
    vm.wait(lambda: overlay_is_shown(vm, "overlay"), "both seats' colours on the screen", 60)
    return str(vm.results / "overlay.png")


def play_turn(vm):
    """An attack drives a disc into a block. Only a knock tells of the second point of damage."""
    choose(vm, do="activate")
    seat, since = state(vm)["turn"]["seat"], len(vm.messages)
    target, life = next(item for item in lives(vm).items() if item[1] and item[0][0] != seat)
    choose(vm, do="declare", kind="attack")
    vm.node.knock(SURFACE, BLOCK)
    vm.wait(lambda: vm.heard("reading/block-1", since), "the knock", 60)
    vm.wait(lambda: state(vm)["prompts"][0]["kind"] == "ruling", "the referee's question", 60)
    choose(vm, do="hit", disc=target)
    expect(lives(vm)[target] == life - 2, f"{target} went from {life} to {lives(vm)[target]}")
    if not state(vm)["over"]:
        press(vm, "ok")


def plays_a_match(vm):
    start_match(vm, life=2)
    for _ in range(3):
        play_turn(vm)
    expect(state(vm)["winners"] == ["A"], f"The winners are {state(vm)['winners']}")
    return "A won in three turns"


def finds_a_replugged_node(vm):
    taken = []
    for _ in range(3):
        vm.node.unplug()
        vm.wait(lambda: not node_is_online(vm), "the node to be missed", 60)
        began = time.monotonic()
        vm.plug_node()
        vm.wait(lambda: node_is_online(vm), "the node to return", 120)
        taken.append(time.monotonic() - began)
    words = ", ".join(f"{seconds:.1f} s" for seconds in taken)
    expect(max(taken) <= REPLUG_SECONDS, f"{words}; the limit is {REPLUG_SECONDS} s")
    return words


def restarts_hung_services(vm):
    before = {service: unit(vm, service, "MainPID") for service in SERVICES}
    shown, began = state(vm), time.monotonic()
    vm.shell(f"kill -STOP {' '.join(before.values())}")
    for service, pid in before.items():
        vm.wait(lambda s=service, p=pid: unit(vm, s, "MainPID") not in (p, "0"), f"a new {service}")
    seconds = time.monotonic() - began
    await_table(vm)
    expect(state(vm)["match"] == shown["match"], "The match was lost")
    return f"all five, within {seconds:.0f} s"


def passes_doctor(vm):
    report = json.loads(vm.shell(as_owner("dueltable doctor --json 2>/dev/null")))
    warnings = [check["summary"] for check in report["checks"] if check["status"] == "warning"]
    return f"warnings: {' '.join(warnings) or 'none'}"


def answers_in_the_table_menu(vm):
    def answer(page):
        choose(vm, do="table-menu", page=page)
        vm.wait(lambda: shown() not in ("Table", "Checking…"), f"the page {page}", 120)
        words = shown()
        choose(vm, do="table-menu", page="main")
        return words

    def shown():
        return state(vm)["prompts"][0]["text"]

    start_match(vm, life=2)
    press(vm, "back")
    press(vm, "6")
    choose(vm, do="table-menu", page="main")
    address, summary = answer("address"), answer("doctor")
    time.sleep(1)  # A quicker OK is taken for a double tap.
    choose(vm, do="table-menu", page=None)
    expect(address == "Not on a network", f"The address is {address}")
    expect(summary.startswith(("No fault", "0 failures")), f"doctor's summary is {summary}")
    return f"{address}; {summary}"


def gives_a_shell(vm):
    def on_console(words):
        vm.wait(lambda: words in vm.shell("cat /dev/vcs1"), f'"{words}" on the console', 120)

    start_match(vm, life=2)
    vm.press("ctrl", "q")
    on_console("login:")
    vm.type(f"{OWNER}\n")
    on_console("Password:")
    vm.type(f"{OWNER}\n")
    on_console(f"{OWNER}@table")
    vm.type("id\n")
    on_console(f"({OWNER})")
    vm.screenshot("shell")
    vm.type("exit\n")
    await_table(vm)
    vm.wait(lambda: overlay_is_shown(vm, "after-shell"), "the overlay to return", 60)
    choose(vm, do="activate")
    return "Ctrl+Q, a login, and the overlay again at logout"


def survives_a_power_cut(vm, number):
    rng = random.Random(number)
    if number == 1:
        # As a power cut can leave it.
        store = "/var/lib/mosquitto/mosquitto.db"
        vm.shell(f"dd if=/dev/zero of={store} count=8 && chown mosquitto {store} && sync")
        start_match(vm, life=99)
        play_turn(vm)
    since, sent = len(vm.messages), {}
    ends = time.monotonic() + rng.uniform(2, 6)
    for count in range(90):
        command = {"id": f"cut-{number}-{count}", "do": "adjust", "disc": "B2", "life": 10 + count}
        sent[command["id"]] = command
        vm.send("command", command)
        time.sleep(rng.uniform(0.08, 0.2))
        if time.monotonic() > ends and vm.heard("result", since):
            break
    vm.cut_power()
    played = lives(vm)
    shown, results = state(vm), [r for r in vm.heard("result", since) if r["ok"]]
    expect(results, "No command was accepted before the cut")
    started = start_again(vm)
    resumed = state(vm)
    expect(resumed["match"] == shown["match"], "The match was lost")
    expect(resumed["seq"] >= shown["seq"], f"Step {shown['seq']} went back to {resumed['seq']}")
    last = sent[results[-1]["id"]]["life"]
    expect(lives(vm)["B2"] >= last, f"Life was set to {last}, and is {lives(vm)['B2']}")
    expect(lives(vm) | {"B2": 0} == played | {"B2": 0}, f"{played} became {lives(vm)}")
    for result in results:
        again = vm.command(sent[result["id"]])
        expect(again == result, f"{result} was forgotten: it now gets {again}")
    play_turn(vm)
    return f"{started}, with all {len(results)} acknowledged commands of {len(sent)} sent"


def shuts_down_from_the_panel(vm):
    start_match(vm, life=2)
    match = state(vm)["match"]
    press(vm, "back")
    press(vm, "6")
    choose(vm, do="table-menu", page="main")
    choose(vm, do="table-menu", page="confirm")
    time.sleep(1)  # A quicker press is taken for a slip.
    choose(vm, do="shut-down")
    vm.wait(lambda: not vm.is_on, "the power to go off")
    last_words = (vm.results / "console.log").read_text(errors="replace")[-200:]
    expect("Power down" in last_words, f"It stopped with: {last_words}")
    vm.cut_power()
    start_again(vm)
    expect(state(vm)["match"] == match, "The match was lost")
    choose(vm, do="activate")
    return "and the match goes on at the next start"


BEFORE_CUTS = (
    started_at_the_first_attempt,
    is_unprivileged,
    opens_its_devices,
    keeps_the_systems_numpy,
    shows_the_overlay,
    plays_a_match,
    finds_a_replugged_node,
    reads_the_camera,
    passes_doctor,
    answers_in_the_table_menu,
)
AFTER_CUTS = (gives_a_shell, restarts_hung_services, shuts_down_from_the_panel)
