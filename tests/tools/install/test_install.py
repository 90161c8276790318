"""What installing does to files, seen in a staging folder."""

import os
import subprocess
from pathlib import Path

import pytest

from dueltable.errors import DuelTableError, UsageError
from dueltable.services.web.address import WebAddress
from dueltable.tools.install import accounts, prerequisites
from dueltable.tools.install import install as installing
from live import dueltable
from tools.install.staging import TABLE

DISPLAY_UNIT = "etc/systemd/system/dueltable-display.service"


def passwords(stage):
    return [accounts.stored_account(stage.root, name).password for name in accounts.NAMES]


def ready_machine(stage):
    """A site that counts as real, and only notes the commands that it is given."""
    stage.put("run/systemd/system/running")
    stage.put("usr/sbin/mosquitto")
    ran = []
    return stage.site(run=lambda command: ran.append(" ".join(command))), ran


def test_the_command_stages_a_table_and_shows_no_password(stage):
    stage.table_file.write_text(TABLE)
    done = dueltable("install", stage.table_file, "--root", stage.root, "--layout=facing", "--lan")
    assert done.returncode == 0, done.stderr
    assert "not run systemctl restart dueltable.target" in done.stdout
    assert "--fullscreen --layout=facing\n" in (stage / DISPLAY_UNIT).read_text()
    assert "listener 1883\n" in (stage / "etc/mosquitto/conf.d/dueltable.conf").read_text()
    assert not any(password in done.stdout for password in passwords(stage))


def test_the_broker_stays_on_loopback_unless_asked(stage):
    stage.install()
    assert "listener 1883 127.0.0.1" in (stage / "etc/mosquitto/conf.d/dueltable.conf").read_text()


def test_each_password_is_in_one_private_file(stage):
    stage.install()
    assert len(set(passwords(stage))) == len(accounts.NAMES)
    for password in passwords(stage):
        (holder,) = [path for path, data in stage.files().items() if password.encode() in data]
        assert holder.stat().st_mode & 0o077 == 0


def test_a_table_file_with_a_cameras_password_is_for_the_services_alone(stage):
    table, owners = stage / "etc/dueltable/table.toml", stage / "etc/tmpfiles.d/dueltable.conf"
    stage.install(TABLE + "[camera]")
    assert table.stat().st_mode & 0o004 and "table.toml 0644" in owners.read_text()
    stage.install(TABLE + '[camera]\nsource = "rtsp://ana:secret@127.0.0.1/live"')
    assert table.stat().st_mode & 0o077 == 0
    assert "table.toml 0640 root dueltable-settings" in owners.read_text()


def test_a_dry_run_writes_nothing(stage):
    stage.install(site=stage.site(dry_run=True))
    assert not stage.root.exists()
    assert f"create  {stage / DISPLAY_UNIT}" in stage.said


def test_installing_again_changes_nothing(stage):
    stage.install()
    before = stage.files()
    stage.install()
    assert stage.files() == before
    assert "No file needs to change." in stage.said


def test_an_upgrade_keeps_passwords_and_matches_and_backs_up_the_rest(stage):
    stage.install()
    before, journal = passwords(stage), stage.put("var/lib/dueltable/club.sqlite3", "matches")
    stage.install(TABLE.replace("17", "18"), port=1884)
    assert passwords(stage) == before
    assert stage.url("bridge").endswith(":1884")
    assert journal.read_text() == "matches"
    backup = stage / "var/backups/dueltable/1"
    assert (backup / "etc/dueltable/table.toml").read_text() == TABLE
    assert backup.stat().st_mode & 0o077 == 0


def test_a_deleted_account_gets_a_new_password_and_a_spoiled_one_is_named(stage):
    stage.install()
    before = passwords(stage)
    (stage / "etc/dueltable/spectator.env").unlink()
    stage.install()
    assert [old == new for old, new in zip(before, passwords(stage), strict=True)].count(False) == 1
    stage.put("etc/dueltable/bridge.env", "DUELTABLE_BROKER=what://")
    with pytest.raises(DuelTableError, match=r"bridge\.env: does not hold .* Delete it"):
        stage.install()


def test_a_password_file_that_was_opened_up_is_closed_again(stage):
    stage.install()
    (path := stage / "etc/dueltable/daemon.env").chmod(0o644)
    stage.install()
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_strict_umask_does_not_shut_the_services_out(stage):
    before = os.umask(0o077)
    try:
        stage.install()
    finally:
        os.umask(before)
    assert (stage / "etc/dueltable").stat().st_mode & 0o777 == 0o755


def test_going_headless_stops_and_removes_the_overlay(stage):
    stage.install()
    site, ran = ready_machine(stage)
    stage.install(site=site, with_display=False, operator="ana")
    assert ran[:3] == [
        "systemctl stop dueltable-display.service",
        "systemd-sysusers /etc/sysusers.d/dueltable.conf",
        "usermod -aG dueltable,dueltable-settings -- ana",
    ]
    assert not (stage / DISPLAY_UNIT).exists()
    assert "display" not in (stage / "etc/systemd/system/dueltable.target").read_text()


def test_the_web_server_is_installed_only_while_it_is_asked_for(stage):
    unit = stage / "etc/systemd/system/dueltable-web.service"
    with pytest.raises(UsageError, match="cannot have port 80"):
        stage.install(web=WebAddress("0.0.0.0", 80))
    stage.install(web=WebAddress("0.0.0.0", 8080))
    assert "--web 0.0.0.0:8080\n" in unit.read_text()
    site, ran = ready_machine(stage)
    stage.install(site=site)
    assert ran[0] == "systemctl stop dueltable-web.service"
    assert not unit.exists()


def test_removing_leaves_only_the_table_its_passwords_and_its_matches(stage):
    stage.install()
    stage.put("var/lib/dueltable/club.sqlite3")
    installing.uninstall(stage.site())
    left = {str(path.parent.relative_to(stage.root)) for path in stage.files()}
    assert {f for f in left if "backups" not in f} == {"etc/dueltable", "var/lib/dueltable"}
    with pytest.raises(DuelTableError, match="No table is installed"):
        installing.uninstall(stage.site())


@pytest.mark.parametrize(
    ("place", "text", "complaint"),
    [
        ("usr/sbin/mosquitto", None, "sudo apt install mosquitto"),
        ("etc/mosquitto/conf.d/mine.conf", "password_file /x", "mine.conf sets password_file"),
        ("etc/mosquitto/conf.d/mine.conf", "allow_anonymous true", "sets allow_anonymous"),
        ("etc/mosquitto/conf.d/mine.conf", "listener 1883", "sets listener"),
        ("etc/mosquitto/conf.d/mine.conf", "persistence true", "turns persistence on again"),
        ("etc/mosquitto/mosquitto.conf", "persistence true", "Add the line: include_dir"),
    ],
)
def test_an_obstacle_stops_it_before_any_change(stage, place, text, complaint):
    site, ran = ready_machine(stage)
    stage.put(place, text) if text else (stage / place).unlink()
    before = stage.files()
    with pytest.raises(DuelTableError, match=complaint):
        stage.install(site=site)
    assert (stage.files(), ran) == (before, [])


def test_other_broker_settings_are_no_obstacle(stage):
    site, ran = ready_machine(stage)
    stage.put("etc/mosquitto/mosquitto.conf", "# acl_file x\ninclude_dir /etc/mosquitto/conf.d/\n")
    stage.put("etc/mosquitto/conf.d/mine.conf", "listener 9001\nallow_anonymous false\n")
    stage.install(site=site)
    assert "systemctl restart dueltable.target" in ran


def test_a_program_that_the_services_cannot_read_is_refused(stage, tmp_path):
    site, _ = ready_machine(stage)
    with pytest.raises(DuelTableError, match=r"/home is hidden from them.* /opt/dueltable"):
        stage.install(site=site, program=[Path("/home/no-such-user/venv/bin/python")])
    (private := tmp_path / "venv").mkdir(0o700)
    assert f"{private} is closed" in next(prerequisites.out_of_reach([private / "python"]))
    assert not list(prerequisites.out_of_reach([Path("/bin/sh")]))


def test_a_desktop_is_pointed_out(stage):
    stage.install()
    assert not any("set-default" in line for line in stage.said)
    (stage / "etc/systemd/system/display-manager.service").symlink_to("lightdm.service")
    stage.install()
    assert "set-default multi-user.target" in stage.said[-1]


def test_bad_input_is_named(stage):
    with pytest.raises(UsageError, match="ends in a space"):
        stage.install(TABLE.replace('"shared"', '"shared "'))
    with pytest.raises(UsageError, match="plainer name"):
        stage.install(python="/opt/ana's/bin/python")
    with pytest.raises(UsageError, match="staging folder"):
        installing.site(Path("/"), print, dry_run=True)
    stage.root.write_text("a file")
    with pytest.raises(DuelTableError, match="Not a directory"):
        stage.install()


def test_a_failing_system_command_is_quoted():
    with pytest.raises(DuelTableError, match="failed: no such unit"):
        installing.run_command(["sh", "-c", "echo no such unit >&2; exit 5"])
    with pytest.raises(DuelTableError, match="no-such-tool cannot be run"):
        installing.run_command(["no-such-tool"])


def test_the_launcher_leads_commands_to_the_installed_table(stage):
    probe = 'echo "$XDG_DATA_HOME $DUELTABLE_BROKER $5"'
    (python := stage.put("opt/my table/python", f"#!/bin/sh\n{probe}")).chmod(0o755)
    stage.install(python=python)
    script = (
        (stage / "usr/local/bin/dueltable").read_text().replace(" /etc/", f" {stage.root}/etc/")
    )

    def launched(*words):
        return subprocess.check_output(["sh", "-c", script, "sh", *words], text=True, env={})

    assert launched("export", "a b") == f"/var/lib {stage.url('operator')} a b\n"
    assert launched("demo").strip() == ""


@pytest.mark.parametrize("screen", [["--layout=facing", "--mute"], ["--headless"]])
def test_installing_again_keeps_the_flags_that_it_is_not_given(stage, screen):
    def install(*flags):
        done = dueltable("install", stage.table_file, "--root", stage.root, *flags)
        assert done.returncode == 0, done.stderr
        return done.stdout

    stage.table_file.write_text(TABLE)
    install("--web", "0.0.0.0:8080", "--lan", "--port", "1884", *screen)
    assert "No file needs to change." in install()
    install("--no-web")
    assert not (stage / "etc/systemd/system/dueltable-web.service").exists()
    assert "listener 1884\n" in (stage / "etc/mosquitto/conf.d/dueltable.conf").read_text()


def test_portraits_are_installed_for_the_overlay_to_read(stage):
    (source := stage.table_file.parent / "portraits").mkdir()
    for name in ("Brisk Wren.PNG", "notes.txt", ".hidden.png"):
        (source / name).write_text(name)
        (source / name).chmod(0o600)
    stage.install(site=stage.site(dry_run=True))
    assert not (stage / "etc/dueltable/portraits").exists()
    kept = stage.put("etc/dueltable/portraits/Old.jpg")
    stage.install()
    copy = kept.with_name("Brisk Wren.PNG")
    assert set(kept.parent.iterdir()) == {kept, copy}
    assert (copy.read_text(), copy.stat().st_mode & 0o777) == (copy.name, 0o644)
