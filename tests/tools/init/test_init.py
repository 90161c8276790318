"""`dueltable init` and its presets, from the command line."""

import json
import os
import pty
import signal
import subprocess
import sys

import psutil
import pytest

from dueltable.cli.init import init
from dueltable.errors import DuelTableError
from dueltable.package_data import shipped
from dueltable.table_file.loader import load_table
from dueltable.table_file.node_settings import notes, settings_of
from dueltable.tools.init.presets import PRESETS, preset_text
from live import dueltable, wait_until


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_is_valid_and_plays_a_match(tmp_path, preset):
    file = tmp_path / "table.toml"
    init(file, preset, learn=False)
    assert notes(load_table(file)) == []
    played = dueltable("simulate", "--table", file, "--matches", 1, "--seed", 2, "--json")
    assert json.loads(played.stdout)["finished"] == 1


def test_the_presets_are_the_tiers():
    tables = {path.stem: load_table(path) for path in shipped("config/tables").glob("*.toml")}
    assert set(tables) == set(PRESETS)
    assert not tables["buttons"].sensors and not tables["buttons"].nodes
    assert tables["gpio"].sensors and not tables["gpio"].nodes
    assert tables["webcam"].camera.tracking and not tables["webcam"].panels
    roles = sorted(node.role for node in settings_of(tables["full"]).values())
    assert roles == ["panel", "sensor", "sensor", "sensor"]


def test_with_stdin_closed_it_asks_nothing(tmp_path):
    done = dueltable("init", cwd=tmp_path, preexec_fn=lambda: os.close(0))
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "table.toml").read_text() == preset_text("buttons")


@pytest.mark.parametrize("thread", [0, -1], ids=["main thread", "keyboard thread"])
def test_at_a_terminal_it_asks_and_ctrl_c_loses_no_answer(tmp_path, thread):
    keys, terminal = pty.openpty()
    pipes = {"stdin": terminal, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, "-m", "dueltable", "init"]
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as process:
        os.write(keys, b"7\n1\n\n")
        assert any("Press 2" in line for line in process.stdout)
        running = psutil.Process(process.pid)
        wait_until(lambda: running.status() == psutil.STATUS_SLEEPING, "it to wait for a press")
        # A signal may go to any thread. Linux prefers the one whose id is given.
        os.kill(running.threads()[thread].id, signal.SIGINT)
        errors = process.communicate(timeout=20)[1]
    os.close(keys)
    os.close(terminal)
    assert process.returncode == 1
    assert errors.endswith("Go on with: dueltable init table.toml --resume\n")
    assert "1" not in load_table(tmp_path / "table.toml").panels[0].buttons


def test_only_force_replaces_a_file_and_every_old_one_is_kept(tmp_path):
    file = tmp_path / "table.toml"
    file.write_text("mine")
    with pytest.raises(DuelTableError, match="exists already"):
        init(file, "gpio", learn=False)
    assert file.read_text() == "mine"
    init(file, "gpio", learn=False, force=True)
    init(file, "full", learn=False, force=True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "table.toml": preset_text("full"),
        "table.toml.bak": "mine",
        "table.toml.bak2": preset_text("gpio"),
    }


@pytest.mark.parametrize(
    ("name", "options", "exit_code", "words"),
    [
        ("t.toml", {"preset": "ful"}, 2, 'Did you mean "full"'),
        ("absent/t.toml", {}, 1, "cannot be written: No such file"),
        (".", {"force": True}, 1, "is not a file"),
        ("t.toml", {"resume": True}, 2, "cannot be read"),
        ("t.toml", {"resume": True, "preset": "full"}, 2, "--resume"),
        ("t.toml", {"ports": ["x"], "learn": False}, 2, "--port"),
    ],
)
def test_bad_usage_names_its_cause_and_writes_nothing(tmp_path, name, options, exit_code, words):
    with pytest.raises(DuelTableError, match=words) as raised:
        init(tmp_path / name, **options)
    assert raised.value.exit_code == exit_code
    assert list(tmp_path.iterdir()) == []
