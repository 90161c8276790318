import json
import os
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from live import START, dueltable

ROOT = Path(__file__).parents[2]
SCRIPT = """\
{"do":"start","game":"disc-duelers","mode":"classic","seed":1,"first":"A","options":{"setup_round":false},"players":[{"name":"Zoë","discs":2},{"name":"Bo","discs":[{"name":"Tank","moves":1,"attacks":1,"life":7},{"name":"Scout","moves":3,"attacks":1}]}]}
{"do":"activate","disc":"A1"}
{"do":"flick","kind":"attack","contacts":[["A1","B2"],["B2","terrain"]],"fell":["B2"]}
{"do":"end-turn"}
"""


def replay(tmp_path, script, encoding="utf-8"):
    (path := tmp_path / "script.jsonl").write_bytes(script.encode(encoding))
    return dueltable("replay", path, "--json")


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n\r\n"), ("utf-16", "\r\n")]
)
def test_replay_prints_the_final_state_however_the_script_was_saved(tmp_path, encoding, newline):
    state = json.loads(replay(tmp_path, SCRIPT.replace("\n", newline), encoding).stdout)
    scout = state["players"][1]["discs"][1]
    assert (scout["life"], scout["status"], state["players"][0]["name"]) == (2, "table", "Zoë")
    assert (state["seq"], state["prompts"][0]["text"]) == (4, "Bo: choose a disc")
    assert "A1 attacks: B2 Scout takes 2 and falls" in state["log"]


@pytest.mark.parametrize(
    ("extra", "error"),
    [('\n{"do":"activate","disc":"A2"}', "line 6: It is Bo's turn"), ("{oops", "line 5: Not JSON")],
)
def test_replay_stops_at_a_refusal_with_its_line(tmp_path, extra, error):
    run = replay(tmp_path, SCRIPT + extra)
    assert (run.returncode, run.stdout, run.stderr.startswith(error)) == (1, "", True)


def test_replay_warns_of_another_rules_version(tmp_path):
    run = replay(tmp_path, SCRIPT.replace('"seed":1', '"seed":1,"rules":0'))
    assert (run.returncode, "rules version 0" in run.stderr) == (0, True)


def test_export_gives_the_surviving_commands_and_an_unfinished_match_only_by_force(lab):
    bus = lab.watch(lab.service("daemon").broker)
    activate = {"do": "activate", "disc": "A2"}
    match = bus.do(START, {"do": "activate", "disc": "A1"}, "undo", activate)["match"]
    refused = dueltable("export", match, "--data", lab.data)
    assert (refused.returncode, "--force" in refused.stderr) == (1, True)
    lines = dueltable("export", "last", "--force", "--data", lab.data).stdout.splitlines()
    start, *rest = map(json.loads, lines)
    assert (rest, start["rules"], start["seed"].bit_length() > 100) == ([activate], 2, True)
    assert "Ana v Bo: unfinished" in dueltable("history", "--data", lab.data).stdout


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["check", "nowhere.toml"], 2, "cannot be read"),
        (["run", "nowhere.toml"], 2, "cannot be read"),
        (["run", "--broker", "http://localhost"], 2, "mqtt://"),
        (["simulate", "--players", "7"], 2, "not 7"),
        (["simulate", "--option", "friendly"], 2, "--option"),
        (["simulate", "--matches", "1", "--flicks", "1"], 2, "not both"),
        (["demo", "--game", "chess"], 2, 'no game "chess"'),
        (["export", "nothing"], 1, "no match"),
    ],
)
def test_a_mistake_gets_a_sentence_and_an_exit_code(arguments, code, words):
    run = dueltable(*arguments)
    assert (run.returncode, words in run.stderr, "Traceback" in run.stderr) == (code, True, False)


def test_simulate_prints_one_json_value():
    report = json.loads(
        dueltable("simulate", "--flicks", 50, "--sensors", "impact", "--json").stdout
    )
    assert (report["flicks"], report["matches"], report["finished"]) == (50, 1, 1)


def test_with_no_screen_the_demo_says_so_and_plays_in_the_terminal():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    probe = "from dueltable_display.screen import why_no_screen as w; exit(w() is None)"
    if subprocess.run([sys.executable, "-c", probe], env=environment).returncode:
        pytest.skip("this machine shows windows without DISPLAY")
    run = dueltable("demo", "--seed", 2, env=environment)
    assert (run.returncode, "no screen" in run.stderr) == (0, True), run.stderr
    assert run.stdout.rstrip().endswith(("wins.", "a draw."))


def test_the_demo_runs_from_a_built_wheel_and_saves_a_screenshot(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site := tmp_path / "site")
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    where = [sys.executable, "-c", "import dueltable; print(dueltable.__file__)"]
    assert str(site) in subprocess.check_output(where, text=True, **options)
    short = ("--mode", "point-capture", "--option", "target=1", "--seed", 2)
    run = dueltable("demo", "--headless", *short, "--screenshot", "shot.png", **options)
    assert (run.returncode, run.stderr) == (0, "")
    assert struct.unpack(">II", (tmp_path / "shot.png").read_bytes()[16:24]) == (1920, 1080)


def test_bench_reports_every_figure():
    report = json.loads(dueltable("bench", "--quick", "--presses", 10, "--json").stdout)
    figures = [report[name] for name in ("applies_per_s", "flicks_per_s", "ready_s", "memory_mib")]
    assert min(*figures, report["ratio"]["p50"], report["state_to_screen_ms"]["p99"]) > 0
    assert report["tracker_cpu_percent"] > 0
