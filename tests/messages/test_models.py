"""What every published message's model does: it leaves out empty keys, and reads leniently."""

import copy

import pytest

from dueltable.messages.health import BridgeHealth
from dueltable.messages.prompts import Choice, Page
from dueltable.messages.state import State


def test_a_published_prompt_names_itself_in_each_command_and_has_only_its_true_marks():
    page = Page(text="Go?", aside=True, choices=[Choice(button="ok", command={"do": "go"})])
    assert page.with_id(7).dump() == {
        "id": 7,
        "seat": None,
        "kind": "play",
        "text": "Go?",
        "detail": "",
        "back": None,
        "choices": [{"button": "ok", "label": "", "command": {"do": "go", "prompt": 7}}],
        "aside": True,
    }
    assert page.choices[0].command == {"do": "go"}


def test_only_the_wrong_values_of_a_state_are_lost():
    said = {
        "seq": 3,
        "log": ["Ana wins", 4],
        "map": {"width": "wide", "depth": 900},
        "players": [{"seat": "A", "name": "Ana", "score": "lots"}],
    }
    untouched = copy.deepcopy(said)
    assert State.read(said) == State(seq=3, players=[{"seat": "A", "name": "Ana"}])
    assert said == untouched


def test_a_newer_senders_words_are_kept():
    assert State.read({"v": 2, "seq": 1, "tier": "radar", "novel": 1}).tier == "radar"
    health = BridgeHealth.read({"online": True, "sensors": {"gate": {"condition": "wet"}}})
    assert health.sensors["gate"].condition == "wet"


@pytest.mark.parametrize("junk", [b"", b"\xff", b"[]", b"{}", b'{"seq":"x"}'])
def test_what_is_no_state_is_not_read(junk):
    assert State.read(junk) is None
