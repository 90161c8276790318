"""What is said, and the sound itself: the real espeak-ng, captured by SDL's disk driver."""

import time
from array import array

import pytest

from display.screens import frame, question, state
from display.test_app import Table
from dueltable.messages.playout import PLAYOUT
from dueltable_display.frame import Effect
from dueltable_display.narrator import LONGEST_PHRASE, Narrator
from dueltable_display.sounds import Speaker
from dueltable_display.speech import Speech, synthesise
from dueltable_display.view import View

pytestmark = pytest.mark.table(sensors="panels")


class Listener:
    def __init__(self, table):
        self.table, self.narrator, self.now = table, Narrator(), 0.0
        self.after(0)

    def after(self, seconds=5):
        """What is said within so long of the table's present state."""
        self.narrator.follow(View.lenient(self.table.state), self.now)
        self.now += seconds
        return self.narrator.words(self.now)


def test_turns_rulings_undos_and_the_result_are_said(table):
    hear = Listener(table).after
    table.start(discs=1, life=2)
    assert hear() == "Ana's turn."
    table.press(1)
    assert hear() == ""
    table.press(1)
    assert hear() == "B1 takes 1."
    table.undo()
    assert hear() == "Undone."
    table.press(1)
    assert hear(0.3) == ""
    table.press("ok")
    assert hear() == "B1 takes 1. Bo's turn."
    table.send("concede", player="B")
    assert hear() == "Ana wins."


def test_the_presses_of_one_flick_are_said_once(table):
    table.start()
    table.press(1)
    hear = Listener(table).after
    for button in (1, 2):
        table.press(button)
        assert hear(0.6) == ""
    assert hear(0.6) == "B1 takes 1, B2 takes 1."
    table.press(3)
    assert hear() == "B3 takes 1."


def test_a_question_is_said_once_and_not_after_its_answer():
    asked, narrator = View.lenient(question(2, ["B2 takes 1"]) | {"match": "m"}), Narrator()
    narrator.follow(View.lenient(state(match="m")), 0)
    narrator.follow(asked, 0)
    assert narrator.words(1) == "What did A1's flick do?"
    narrator.follow(asked.model_copy(), 1)
    assert narrator.words(2) == ""
    for view in (View.lenient(state(match="m")), asked, View.lenient(state(match="m"))):
        narrator.follow(view, 2)
    assert narrator.words(3) == ""


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Zoë O’Neil", "Zoë O'Neil's turn."),
        ("李小龍", "Player A's turn."),
        ("[[h@loU]] <b>", "h loU b's turn."),
        ("Maximiliana Wolfeschlegelsteinhausen", "Maximiliana's turn."),
        ("W" * 80, "W" * 20 + "'s turn."),
    ],
)
def test_a_name_stays_a_few_plain_words(table, name, said):
    hear = Listener(table).after
    table.start(name, "Bo")
    assert hear() == said


def test_a_long_ruling_is_cut_and_a_name_like_an_option_is_only_read():
    narrator = Narrator()
    narrator.follow(View.lenient(state(match="m")), 0)
    ruling = {"number": 2, "text": "\x01 takes 1" * 99}
    narrator.follow(View.lenient(state(match="m", log=["new"], ruling=ruling)), 0)
    words = narrator.words(5)
    assert words.startswith("takes 1 takes 1")
    assert len(words) <= LONGEST_PHRASE + 1
    assert max(array("h", synthesise("--version"))) > 5000


@pytest.mark.parametrize("secret", [1, 3])
def test_the_same_is_said_whichever_secret_is_chosen(table, secret):
    hear = Listener(table).after
    table.start(game="duel")
    assert hear() == "Both players, choose."
    table.press_looking(secret)
    assert hear() == "Ana locks in a weighting."


def test_each_rounds_result_is_said_whatever_the_log_has_after_it(table):
    table.start(game="duelists-club")
    hear, said = Listener(table).after, ""
    while not table.state["log"][-1].endswith("reshuffles"):
        prompt = next(
            p for seat in "AB" for p in table.view(seat)["prompts"] if not p.get("optional")
        )
        table.send(**prompt["choices"][0]["command"])
        said += hear()
    rounds = table.state["flip"]["round"]
    assert [said.count(f"Round {n + 1},") for n in range(rounds)] == [1] * rounds
    assert said.count(" beats ") + said.count("a draw") == rounds
    assert "reshuffles" not in said


@pytest.fixture
def captured(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(file := tmp_path / "sound.raw"))
    return lambda: file.read_bytes() if file.exists() else b""


def opening_of(words):
    return synthesise(words)[:12_000]


def turn_of(seat, seq, **more):
    return state(seq=seq, match="m", turn={"seat": seat}, **more)


def test_the_overlay_speaks_and_newer_words_cut_older_ones_short(captured):
    table = Table()
    long = "Was that the very longest question that anybody has ever been asked at this table?"
    asked = [{"id": 9, "kind": "ruling", "text": long}]
    first, whole, second = opening_of(long), synthesise(long), opening_of("Bo's turn.")

    def script():
        table.publish("state", turn_of("A", 5, prompts=asked))
        yield lambda: first in captured()
        table.publish("state", turn_of("B", 6))
        yield lambda: second in captured()

    try:
        table.play(script())
    finally:
        table.close()
    assert captured().index(second) - captured().index(first) < len(whole) / 2


@pytest.fixture
def speaking(captured):
    speaker = Speaker()
    speaker.switch(True)
    speech = Speech(speaker)
    speech.follow(frame(turn_of("A", 1)), 0)
    yield speech, speaker
    speech.close()
    speaker.switch(False)


def until_heard(speech, shown, heard):
    deadline = time.monotonic() + 10
    while not heard():
        assert time.monotonic() < deadline, "nothing was said"
        speech.follow(shown, time.monotonic())
        time.sleep(0.01)


@pytest.mark.parametrize("silenced_by", ["table", "key", "hand", "playout"])
def test_what_must_not_be_said_is_not_in_the_sound(speaking, captured, silenced_by, monkeypatch):
    speech, asked = speaking[0], []
    spy = lambda words: asked.append(words) or synthesise(words)  # noqa: E731
    monkeypatch.setattr("dueltable_display.speech.synthesise", spy)
    shown = {
        "table": frame(turn_of("B", 2, speech=False)),
        "key": frame(turn_of("B", 2)),
        "hand": frame(turn_of("A", 2), hand=View.lenient(turn_of("B", 2)), hand_seat="B"),
        "playout": frame(turn_of("B", 2), effects=(Effect(PLAYOUT, "", 0, 0),)),
    }[silenced_by]
    assert silenced_by != "key" or speech.switch() == "Speech off"
    for now in (1, 5, 9):
        speech.follow(shown, now)
    assert silenced_by != "key" or speech.switch() == "Speech on"
    speech.follow(frame(turn_of("A", 3)), 10)
    words = opening_of("Match abandoned.")
    until_heard(
        speech, frame(turn_of("A", 4, over=True, abandoned=True)), lambda: words in captured()
    )
    assert asked == ["Match abandoned."]


def test_the_volume_applies(speaking, captured):
    speech, speaker = speaking
    speaker.loudness = 0.25
    full = synthesise("Bo's turn.")

    def whole_of_it():
        sound = captured()
        return len(sound.lstrip(b"\0")) > len(full)

    until_heard(speech, frame(turn_of("B", 2)), whole_of_it)
    assert max(array("h", captured())) == pytest.approx(max(array("h", full)) / 4, rel=0.05)


def test_without_the_program_play_goes_on(speaking, monkeypatch, tmp_path, caplog):
    caplog.set_level("INFO")
    monkeypatch.setenv("PATH", str(tmp_path))
    until_heard(speaking[0], frame(turn_of("B", 2)), lambda: "There is no speech" in caplog.text)
    assert speaking[0].switch() == "For speech, install espeak-ng"
