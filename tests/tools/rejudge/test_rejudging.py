import contextlib
import itertools
import json
from random import Random

import pytest

import live
from dueltable.errors import DuelTableError
from dueltable.referee.calibration.rates import Calibration
from dueltable.sim.noise import NOISES
from dueltable.sim.simulate import Plan
from dueltable.sim.table import SimTable
from dueltable.storage.history import whole_match
from dueltable.table_file.loader import parse_table
from dueltable.tools.rejudge.recording import load_recording, recording_lines
from dueltable.tools.rejudge.report import rejudge
from dueltable.tools.rejudge.settings import Settings
from tools.rejudge.journalled_rig import JournalledRig


@contextlib.contextmanager
def journalled(folder, noise="clean", seed=0):
    file = Plan(seed).table_file()
    with contextlib.closing(JournalledRig(file, folder)) as rig:
        yield SimTable(file, rig, NOISES[noise], Random(seed))


def export(folder):
    lines = recording_lines(whole_match(folder, "last", force=True))
    (path := folder / "match.jsonl").write_text("".join(f"{json.dumps(x)}\n" for x in lines))
    return path


def changes(folder, **settings):
    report = rejudge(load_recording(export(folder)), Settings(**settings))
    return [
        (c["was"]["verdict"], c["now"]["verdict"], c["now"]["right"]) for c in report["changes"]
    ]


@pytest.fixture
def match(tmp_path):
    """A1 is acting on a calibrated table."""
    with journalled(tmp_path) as table:
        sensors = [sensor.id for sensor in table.file.sensors]
        never = {"times": 0, "trials": 300}
        hits = dict.fromkeys(sensors, never | {"times": 300})
        alarms = dict.fromkeys(sensors, never)
        table.send("calibrate", rates={"hits": hits, "false_alarms": alarms, "undeclared": never})
        table.send("terrain", unsensed=False)
        table.start()
        table.advance(1)
        table.send("activate", disc="A1")
        yield table


def attack(table, *sensors, **how):
    table.press("attack")
    table.advance(2)
    table.knock(*sensors, **how)
    table.settle()


@pytest.mark.parametrize(
    ("noise", "declare", "calibrated"),
    [("typical", "all", True), ("harsh", "attacks", True), ("typical", "needed", False)],
)
def test_unchanged_settings_change_no_ruling_in_a_whole_match(tmp_path, noise, declare, calibrated):
    plan, flicks = Plan(5, noise=noise, declare=declare, calibrated=calibrated), itertools.count(1)
    with journalled(tmp_path, noise, 5) as table:
        bots = plan.prepare(table)
        play_turn = bots.play_turn

        def eventful_turn():
            play_turn()
            turn = next(flicks)
            table.rig.down = ["block-2"] if turn % 9 == 0 else []
            if turn % 7 == 0:
                table.rig.restart()
            if turn % 5 == 0 and not table.state["over"]:
                table.send("undo")
                table.send("redo")
                steps = table.rig.journalled.state.head.lineage()
                last = next(s.command for s in steps if s.command["do"] == "flick")
                table.rig.send(last | {"do": "amend"})

        bots.play_turn = eventful_turn
        # Presses tell many flicks before the referee does, so the match must be a long one.
        players = [{"name": name, "discs": [{"life": 8}] * 5} for name in ("Ana", "Bo")]
        bots.play_match({"do": "start", "seed": 5, "players": players})
    recording = load_recording(export(tmp_path))
    report = rejudge(recording, Settings())
    assert any(step.amended for step in recording.steps.values())
    assert any(step.evidence and step.evidence.presses for step in recording.steps.values())
    assert report["judged"] > 40
    assert report["changes"] == []
    assert report["was"]["wrong"] <= sum(cost.silent_error for cost in bots.figures.flicks) + 1


def test_more_confidence_turns_a_ruling_into_a_question(match, tmp_path):
    attack(match, "block-1")
    assert match.life("A1") == 4
    assert changes(tmp_path, confidence=1) == [("ruled", "asked", None)]


def test_an_uncalibrated_referee_would_have_asked(match, tmp_path):
    attack(match, "block-1")
    assert changes(tmp_path, calibration=Calibration()) == [("ruled", "asked", None)]


def test_a_threshold_that_hides_one_hit_leaves_the_next_flick_alone(match, tmp_path):
    attack(match, "block-1", peak=200)
    attack(match, "block-1", peak=300)
    assert match.life("A1") == 3
    ((was, now, right),) = changes(tmp_path, thresholds={"block-1": 201}, confidence=0.6)
    assert (was, now, right) == ("ruled", "ruled", False)
    assert changes(tmp_path, thresholds={"block-1": 200}) == []


def test_a_table_file_gives_its_thresholds_and_roles(match, tmp_path):
    attack(match, "block-1")
    sensor = '[[sensor]]\nid = "block-1"\nrole = "surface"\ngpio = 4'
    assert changes(tmp_path, table=parse_table(sensor)) == [("ruled", "asked", None)]


def test_a_longer_settle_time_joins_sounds_that_were_judged_apart(match, tmp_path):
    attack(match, "block-1", "surface-north", apart=1.5)
    report = rejudge(load_recording(export(tmp_path)), Settings(settle_ms=2000))
    assert report["changes"][0]["was"]["heard"] == "block-1 rang, no clack"
    assert report["changes"][0]["now"]["heard"] == "block-1 rang, then a clack"


def test_a_shorter_settle_time_splits_a_flick(match, tmp_path):
    attack(match, "block-1", "block-2", apart=0.7)
    report = rejudge(load_recording(export(tmp_path)), Settings(settle_ms=200))
    assert report["judged"] == 2
    assert report["changes"][-1]["was"]["verdict"] == "dropped"


@pytest.mark.parametrize("mend", ["undo", "amend", "remove"])
def test_a_ruling_that_the_players_mended_counts_as_wrong(match, tmp_path, mend):
    attack(match, "block-1")
    if mend == "undo":
        match.send("undo")
        match.send("flick", kind="attack", contacts=[["A1", "B2"]])
    else:
        attack(match, "block-2")
    if mend == "amend":
        match.send("amend", flick=2, contacts=[["A1", "B2"]])
    elif mend == "remove":
        match.send("amend", flick=2, remove=True)
    report = rejudge(load_recording(export(tmp_path)), Settings(confidence=1))
    if mend == "remove":  # Two like flicks: either may be the one that went.
        assert sorted(change["was"]["right"] for change in report["changes"]) == [False, True]
    else:
        later = [True] * (mend == "amend")
        assert [change["was"]["right"] for change in report["changes"]] == [False, *later]
        assert report["changes"][0]["settled"]["flick"]["contacts"] == [["A1", "B2"]]


def test_a_question_that_becomes_a_ruling_is_held_against_the_answer(match, tmp_path):
    proved = match.rig.journalled.state.calibration
    match.send("calibrate", rates={})
    attack(match, "block-1")
    if not match.asking:
        match.press("ok")
    match.send("flick", kind="attack", contacts=[["A1", "terrain"]])
    assert changes(tmp_path, calibration=proved) == [("asked", "ruled", True)]


def test_a_flick_that_was_pressed_before_its_ruling_is_held_against_the_presses(match, tmp_path):
    match.press("attack")
    match.advance(2)
    match.knock("block-1")
    match.advance(0.2)
    match.press(6)
    match.advance(6)
    assert match.life("A1") == 4
    assert changes(tmp_path) == []
    assert changes(tmp_path, settle_ms=200) == [("pressed", "ruled", True)]


def test_a_press_that_adds_to_a_ruling_shows_it_wrong_and_a_later_one_does_not(match, tmp_path):
    attack(match, "block-1")
    match.press(2)
    match.advance(20)
    attack(match, "block-2")
    match.advance(20)
    match.press("move", 6)
    assert changes(tmp_path) == []
    report = rejudge(load_recording(export(tmp_path)), Settings(confidence=1))
    assert [change["was"]["right"] for change in report["changes"]] == [False, True]
    assert ["A1", "B2"] in report["changes"][0]["settled"]["flick"]["contacts"]


def test_a_flick_that_is_ruled_on_again_counts_once_and_as_wrong(match, tmp_path):
    attack(match, "block-1")
    match.press("move")
    match.advance(1)
    match.choose("Last flick was a move")
    report = rejudge(load_recording(export(tmp_path)), Settings())
    assert (report["judged"], report["was"]["wrong"], report["changes"]) == (1, 1, [])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text.replace('"v": 1', '"v": 2', 1), "newer Duel Table"),
        (lambda text: text[: text.rindex("\n", 0, -1)], "heading promises"),
        (lambda text: text[:-30], "one JSON object on each line"),
        (lambda text: '{"do": "start"}', "not a recording"),
        (lambda text: text.replace('"disc": "A1"', '"disc": "Z9"'), "line 3"),
        (lambda text: text.replace('"peak": 200.0', '"peak": "loud"'), "peak"),
        (lambda text: "", "is empty"),
    ],
)
def test_a_spoilt_recording_is_refused_in_words(match, tmp_path, spoil, words):
    attack(match, "block-1")
    path = export(tmp_path)
    path.write_text(spoil(path.read_text()))
    with pytest.raises(DuelTableError, match=words):
        load_recording(path)


@pytest.mark.wired
def test_export_and_rejudge_a_match_that_came_through_the_bridge(table, tmp_path):
    table.start()
    table.send("activate", disc="A1")
    attack(table, "block-1")
    exporting = ("export", "last", "--readings", "--data", tmp_path)
    assert "--force" in live.dueltable(*exporting).stderr
    text = live.dueltable(*exporting, "--force").stdout
    assert "reading/block-1" in [json.loads(line).get("topic") for line in text.splitlines()]
    (path := tmp_path / "saved.jsonl").write_text(text, encoding="utf-16", newline="\r\n")

    assert "None of 1 rulings would change" in live.dueltable("rejudge", path).stdout
    report = json.loads(live.dueltable("rejudge", path, "--confidence", 1, "--json").stdout)
    assert report["now"] == {"ruled": 0, "asked": 1, "dropped": 0, "wrong": 0}
    refused = live.dueltable("rejudge", path, "--threshold", "blok-1=9")
    assert (refused.returncode, 'Did you mean "block-1"' in refused.stderr) == (2, True)
