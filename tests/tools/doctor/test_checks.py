"""Each check of the machine, made to fail."""

import itertools
import json

import pytest

from dueltable.bus.address import BrokerAddress
from dueltable.messages.health import AnyHealth, BridgeHealth
from dueltable.tools.doctor import disk, inputs
from dueltable.tools.doctor.broker import check_services
from dueltable.tools.doctor.broker_probe import BrokerReport
from dueltable.tools.doctor.display import check_display
from dueltable.tools.doctor.gpio import check_gpio
from dueltable.tools.doctor.permissions import check_permissions
from tools.doctor.threaded_node import wired_table

NO_PINS = BridgeHealth(
    online=True, warnings=["GPIO inputs are offline: GPIO 17 cannot be opened (busy)."]
)


def nothing(path):
    return False


def says(findings, status, *phrases):
    findings = [findings] if hasattr(findings, "status") else list(findings)
    texts = [f"{f.summary} {f.remedy}" for f in findings if f.status == status]
    assert any(all(phrase in text for phrase in phrases) for text in texts), findings


def test_a_closed_port_or_chip_names_its_group(target, stage):
    port, _ = stage.put("dev/ttyUSB0"), stage.put("dev/gpiochip0")
    closed = target(wired_table(port), may_write=nothing)
    says(check_permissions(closed, bridge_is_running=False), "failure", "ttyUSB0", "-aG dialout")
    closed = target(may_write=nothing)
    says(check_permissions(closed, bridge_is_running=False), "failure", "gpiochip0", "-aG gpio")
    says(check_permissions(target(), bridge_is_running=False), "ok", "gpiochip0")


def test_an_installed_table_needs_the_operators_account(target, stage):
    stage.install()
    assert target().broker.username == "operator"
    (stage / "etc/dueltable/operator.env").unlink()
    says(check_permissions(target(), bridge_is_running=True), "failure", "dueltable install")


def test_no_gpio_chip(target):
    says(check_gpio(target(), NO_PINS), "failure", "no GPIO chip")


@pytest.mark.parametrize(
    ("lgpio", "phrases"),
    [
        ("", ["empty package", "Python 3.13", "pip uninstall lgpio"]),
        ("raise ImportError('no liblgpio')", ["no liblgpio", "apt install python3-lgpio"]),
        ("gpiochip_open = None", ["GPIO 17", "gpioinfo"]),
    ],
)
def test_why_the_pins_would_not_open(target, stage, monkeypatch, lgpio, phrases):
    stage.put("dev/gpiochip0")
    monkeypatch.setenv("PYTHONPATH", str(stage.put("site/lgpio.py", lgpio).parent))
    says(check_gpio(target(), NO_PINS), "failure", *phrases)


def test_brltty_is_blamed_only_for_a_ch340_that_has_no_port(target, stage):
    table, health = target(wired_table("/none")), BridgeHealth(online=True, nodes={"north": {}})
    blamed = lambda: "brltty" in str(list(inputs.check_ports(table, health)))  # noqa: E731
    stage.put("sys/bus/usb/devices/1-2/idVendor", "1a86\n")
    assert not blamed()
    stage.put("usr/bin/brltty")
    says(inputs.check_ports(table, health), "failure", "USB 1-2", "sudo apt remove brltty")
    stage.put("sys/bus/usb/devices/1-2/1-2:1.0/ttyUSB0/uevent")
    assert not blamed()


def test_a_poor_cable_and_a_bridge_with_another_table_file(target):
    table = target(wired_table("/none"))
    lossy = BridgeHealth(online=True, nodes={"north": {"online": True, "lost": 4}})
    says(inputs.check_ports(table, lossy), "warning", "Lost lines: 4", "powered hub")
    says(inputs.check_ports(table, BridgeHealth(online=True)), "failure", "another table file")


def test_faulty_sensors_and_buttons(target):
    health = BridgeHealth(
        online=True,
        sensors={"gate": {"condition": "stuck"}, "block": {"condition": "chattering"}},
        warnings=['Button "ok" of panel "shared" is stuck.'],
    )
    for phrases in (("gate", "beam"), ("block", "loose wire"), ('"ok"', "Free the button")):
        says(inputs.check_sensors(target(), health), "warning", *phrases)


def test_a_sensor_that_the_daemon_found_dead(target):
    state = json.dumps({"seq": 1, "warnings": ['Sensor "block" seems dead.', "Tally by hand."]})
    (finding,) = inputs.check_sensors(target(), BridgeHealth(online=True), state.encode())
    says(finding, "warning", '"block" seems dead', "wires")


def test_low_voltage(target, stage):
    stage.put("sys/class/hwmon/hwmon1/name", "rpi_volt\n")
    for alarm, status in (("0\n", "ok"), ("1\n", "warning")):
        stage.put("sys/class/hwmon/hwmon1/in0_lcrit_alarm", alarm)
        says(inputs.check_power(target().machine), status, "voltage")


def test_services_that_are_stopped_frozen_or_out_of_disk(target, stage):
    found = BrokerReport(
        BrokerAddress(), health={"daemon": AnyHealth(online=True, problem="No room.")}
    )
    says(check_services(target(), found), "failure", "daemon is frozen")
    found.heard.add("daemon")
    says(check_services(target(), found), "failure", "No room.", "Free some space")
    says(check_services(target(), found), "warning", "bridge is not running", "dueltable run")
    stage.install()
    says(check_services(target(), found), "failure", "journalctl -u dueltable-bridge")


def test_a_driver_that_shows_nothing(target, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    says(check_display(target(), None), "warning", "offscreen driver shows nothing", "Unset it")


def test_pygame_in_place_of_pygame_ce(target, stage, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(stage.put("site/pygame.py").parent))
    says(check_display(target(), None), "failure", "pip uninstall pygame")


def test_why_an_installed_overlay_has_no_screen(target, stage):
    stage.install()
    # A retained "online" that nothing repeats is left over from before a power cut.
    found = BrokerReport(BrokerAddress(), health={"display": AnyHealth(online=True)})
    says(check_display(target(), found), "failure", "dtoverlay=vc4-kms-v3d")
    stage.put("dev/dri/card1")
    stage.put("sys/class/drm/card1-HDMI-A-1/status", "disconnected\n")
    says(check_display(target(), found), "failure", "No monitor")
    stage.put("sys/class/drm/card1-HDMI-A-1/status", "connected\n")
    (stage / "etc/systemd/system/display-manager.service").symlink_to("lightdm.service")
    says(check_display(target(), found), "failure", "set-default multi-user.target")
    stage.install(with_display=False)
    says(check_display(target(), found), "skipped", "without a screen")


def test_a_folder_that_cannot_hold_the_journal(target, stage):
    says(disk.check_disk(target(data=stage.put("file") / "data")), "failure", "not a folder")
    says(disk.check_disk(target(may_write=nothing)), "failure", "may not write", "chown")
    stage.put("proc/self/mounts", "/dev/mmcblk0p2 / ext4 ro,noatime 0 0")
    says(disk.check_disk(target()), "failure", "read-only")
    stage.put("proc/self/mounts", f"/dev/sda / ext4 ro 0 0\ntmpfs {stage.root.parent} tmpfs rw 0 0")
    says(disk.check_disk(target()), "warning", "kept in memory")


def test_a_journal_that_was_damaged(target, stage):
    folder = stage.put("data/club.sqlite3.damaged-1").parent
    says(disk.check_disk(target(data=folder)), "warning", "damaged-1", "Shut down")


@pytest.mark.parametrize(("megabytes", "status"), [(5, "failure"), (200, "warning"), (900, "ok")])
def test_free_space(tmp_path, megabytes, status):
    says(disk.judge_space(tmp_path, megabytes * 10**6), status, f"{megabytes} MB free")


@pytest.mark.parametrize(("seconds", "status"), [(0.02, "ok"), (0.12, "warning"), (0.9, "failure")])
def test_a_slow_card(target, seconds, status):
    clock = itertools.count(step=seconds).__next__
    says(disk.check_commit(target(), clock), status, f"{seconds * 1000:.1f} ms")


def test_a_commit_that_cannot_be_made(target, monkeypatch):
    def full_disk(*_, **__):
        raise disk.sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(disk.sqlite3, "connect", full_disk)
    says(disk.check_commit(target()), "failure", "disk is full")
