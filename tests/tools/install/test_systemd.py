"""The staged files, as systemd's own tools read them."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from dueltable.services.web.address import WebAddress
from dueltable.tools.install.install import Site, uninstall
from system import needs_program
from tools.install.staging import TABLE

UNITS = "etc/systemd/system"


def analyze(stage, *arguments):
    command = [needs_program("systemd-analyze", "systemd"), *map(str, arguments)]
    environment = os.environ | {"SYSTEMD_UNIT_PATH": f"{stage / UNITS}:"}
    return subprocess.run(command, capture_output=True, text=True, env=environment)


def complaints(stage):
    """It exits with 0 even after an unknown key, and also reports on the machine's own units."""
    units = [path for path in (stage / UNITS).iterdir() if path.is_file()]
    done = analyze(stage, "verify", *units)
    return [line for line in (done.stdout + done.stderr).splitlines() if "dueltable" in line]


def test_the_units_verify_whatever_the_names_hold(stage, tmp_path):
    (python := tmp_path / "100%n of @TABLE@").symlink_to(sys.executable)
    stage.install(TABLE.replace('"club"', r'"Bo\"s 100%n club"'), python=python, web=WebAddress())
    assert complaints(stage) == []
    python.unlink()
    assert "100%n of @TABLE@ is not executable" in complaints(stage)[0]


def test_a_mistake_in_the_shared_settings_would_show(stage):
    stage.install()
    shared = stage / UNITS / "dueltable-.service.d/dueltable.conf"
    shared.write_text(shared.read_text().replace("WatchdogSec", "Watchdog"))
    assert len(complaints(stage)) == 3


@pytest.mark.parametrize("service", ["daemon", "bridge", "display", "web", "camera"])
def test_each_service_is_confined_and_not_root(stage, service):
    stage.install(TABLE + "[camera]", web=WebAddress())
    unit = stage / UNITS / f"dueltable-{service}.service"
    report = analyze(stage, "security", "--offline=true", unit).stdout
    assert "static non-root user" in report
    assert float(re.search(r"Overall exposure level for \S+ ([\d.]+)", report)[1]) <= 2.5


def test_the_shared_settings_override_none_of_a_units_own(stage):
    stage.install(web=WebAddress())
    keys = lambda path: set(re.findall(r"^(\w+)=", path.read_text(), re.M))  # noqa: E731
    shared = keys(stage / UNITS / "dueltable-.service.d/dueltable.conf")
    own = set().union(*map(keys, (stage / UNITS).glob("dueltable-*.service")))
    lists_that_add_up = {"After", "Environment", "RestrictAddressFamilies", "SupplementaryGroups"}
    assert shared & own == lists_that_add_up


def test_every_user_and_group_that_a_unit_names_is_made(stage):
    stage.install(TABLE + "[camera]", web=WebAddress())
    usual = ("dialout", "video", "input", "audio")
    stage.put("etc/group", "".join(f"{name}:x:{20 + n}:\n" for n, name in enumerate(usual)))
    command = [needs_program("systemd-sysusers", "systemd"), f"--root={stage.root}", "--dry-run"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    made = re.findall(r"Creating (?:user|group) '?([\w-]+)", done.stdout + done.stderr)
    units = "".join(path.read_text() for path in (stage / UNITS).rglob("*") if path.is_file())
    named = " ".join(re.findall(r"^(?:User|Group|SupplementaryGroups)=(.*)", units, re.M)).split()
    assert set(named) - set(usual) == set(made)


def test_the_udev_rules_are_well_formed(stage):
    stage.install()
    rules = stage / "etc/udev/rules.d/70-dueltable.rules"
    lines = [line for line in rules.read_text().splitlines() if line and not line.startswith("#")]
    term = r'[A-Z]+(\{\w+\})?(==|=)"[^"]*"'
    assert lines and all(re.fullmatch(f"{term}(, {term})*", line) for line in lines)
    # udevadm has `verify` from version 254; Debian 12 has 252.
    udevadm = shutil.which("udevadm")
    if udevadm and int(subprocess.check_output([udevadm, "--version"]).split()[0]) >= 254:
        command = [udevadm, "verify", "--resolve-names=never", rules]
        done = subprocess.run(command, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")


def test_the_daemons_request_to_shut_down_is_watched_until_it_is_uninstalled(stage):
    stage.install()
    text = lambda name: (stage / UNITS / name).read_text()  # noqa: E731
    request = re.search(r"--shutdown-file (\S+)", text("dueltable-daemon.service"))[1]
    assert f"PathExists={request}\n" in text("shut-down-dueltable.path")
    assert f"rm -f {request}\n" in text("shut-down-dueltable.service")
    assert "Wants=shut-down-dueltable.path" in text("dueltable.target")
    uninstall(Site(stage.root, say=lambda line: None))
    assert not list((stage / UNITS).glob("shut-down-*"))


def test_no_service_is_held_to_systemds_usual_start_limit(stage):
    """Five slow starts at once took over its 90 s in a virtual machine, and were all killed."""
    stage.install(TABLE + "[camera]", web=WebAddress())
    units = [path.read_text() for path in (stage / UNITS).glob("dueltable-*.service")]
    limits = [re.findall(r"^TimeoutStartSec=(.*)", unit, re.M) for unit in units]
    assert sorted(limits) == [["5min"]] * 4 + [["infinity"]]
