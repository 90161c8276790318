"""Secrets are planted wherever the report looks, and none may come out."""

import json
import os

import pytest

from dueltable import __version__
from dueltable.bus.broker import free_port
from dueltable.errors import UsageError
from dueltable.tools.doctor.redaction import scrub
from dueltable.tools.doctor.report import check_destination
from live import dueltable

TOKEN, SALT = "Zk3_vQx-9LmTfR2aYwHn0BcDeUgJiKoP", "9f3c" * 16
SECRETS = ("hunter two", "hushhush", "wifi-word", "812734", "K7QXM", "Fire Drake", TOKEN, SALT)
TABLE = """
# The club's Wi-Fi is wifi-word
[table]
id = "club"
width_mm = 915
[camera]
source = "rtsp://ana:hushhush@127.0.0.1:9/stream?auth=wifi-word"
"""
LOG = {
    "init.scope": ["dueltable-daemon.service: Watchdog timeout (limit 20s)!"],
    "mosquitto.service": ["Client hunter two disconnected, not authorised."],
    "dueltable-bridge.service": [
        'Node "north" did not confirm SET. Replug it.',
        "--broker mqtt://bridge:hushhush@127.0.0.1:1883",
        f"Saw {TOKEN} and {SALT}, with seed=812734",
        "See http://table.local:8080/#K7QXM",
    ],
    "dueltable-daemon.service": [
        "Ignored a message on command: Fire Drake is not in your hand.",
        "Traceback (most recent call last):",
        '  File "/opt/dueltable/table/step.py", line 41, in step',
        "KeyError: 'Fire Drake'",
        "Fire Drake",
        "Dealt from 812734",
        list(b"Fire Drake\xff"),
    ],
    "dueltable-web.service": [f"GET /join/K7QXM {TOKEN}", "Seat A joined with K7QXM"],
}


def with_log(folder):
    entries = (
        {"_SYSTEMD_UNIT": unit, "MESSAGE": line, "__REALTIME_TIMESTAMP": "1700000000000000"}
        for unit, lines in LOG.items()
        for line in lines
    )
    (folder / "log").write_text("\n".join(map(json.dumps, entries)))
    (folder / "journalctl").write_text(f"#!/bin/sh\ncat {folder}/log\n")
    (folder / "journalctl").chmod(0o755)
    return os.environ | {"PATH": f"{folder}:{os.environ['PATH']}"}


def test_a_report_has_what_a_maintainer_needs_and_no_secret(lab):
    report, url = lab.folder / "report.txt", f"mqtt://ana:hunter%20two@127.0.0.1:{free_port()}"
    arguments = (lab.table_file(TABLE), "--report", report, "--broker", url, "--data", lab.data)
    done = dueltable("doctor", *arguments, "--json", env=with_log(lab.folder))
    assert (done.returncode, json.loads(done.stdout)["ok"]) == (1, False), done.stderr
    text = report.read_text()
    assert [secret for secret in SECRETS if secret in text] == []
    for wanted in (
        f"dueltable {__version__}",
        "pygame-ce 2.",
        "failure broker",
        "width_mm = 915",
        "Watchdog timeout",
        'Node "north" did not confirm',
        "Ignored a message on [removed]: [removed]",
        'step.py", line 41, in step',
        "KeyError",
    ):
        assert wanted in text


@pytest.mark.parametrize(
    "line", ["rtsp://ana:hunter two@camera/1", "ana:hunter@camera", "absent?token=hunter"]
)
def test_an_account_is_removed_however_it_is_written(line):
    assert "hunter" not in scrub(f'source = "{line}"')


def test_a_table_file_that_does_not_load_still_gets_a_report(lab):
    table, report = (
        lab.table_file('[table]\nwidth_mm = "hushhush"\ndepth_mm = 812734'),
        lab.folder / "report.txt",
    )
    done = dueltable("doctor", table, "--report", report)
    assert done.returncode == 2
    assert "width_mm" in report.read_text()
    assert [secret for secret in SECRETS if secret in report.read_text()] == []


def test_a_report_never_replaces_another_kind_of_file(lab):
    table = lab.table_file(TABLE)
    done = dueltable("doctor", "--report", table)
    assert (done.returncode, table.read_text()) == (2, TABLE)
    assert "is not a report" in done.stderr


def test_a_report_does_not_replace_a_file_that_it_cannot_read(lab, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    table = lab.table_file(TABLE)
    monkeypatch.setattr(type(table), "read_text", refuse)
    with pytest.raises(UsageError, match="is not a report"):
        check_destination(table)
