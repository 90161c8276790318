import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dueltable.table_file.loader import parse_table
from dueltable.table_file.wiring import Terminal, Wire, wires
from dueltable.tools.init.draft import FREE_GPIO, Draft, InputSlot
from dueltable.tools.init.presets import PRESETS, preset_text

TERMINALS = [
    *(Terminal(None, "gpio", number) for number in FREE_GPIO),
    *(Terminal(node, "piezo", n) for node in ("north", "blocks", 'o"dd') for n in range(6)),
    *(Terminal(node, "pin", n) for node in ("north", "panel") for n in range(10)),
]


@pytest.mark.parametrize("preset", PRESETS)
@settings(max_examples=12)
@given(random=st.randoms(use_true_random=False))
def test_any_answers_give_a_valid_file_that_remembers_them(preset, random):
    draft, free = Draft(preset_text(preset)), list(TERMINALS)
    for wire in draft.unanswered():
        sibling = draft.panel_terminal(wire.device)
        fits = [
            terminal
            for terminal in free
            if not (wire.button and terminal.kind == "piezo")
            and (not sibling or sibling.node == terminal.node)
        ]
        answer = random.choice(["hear", "skip", "keep"])
        if answer == "skip":
            draft.answers[InputSlot.of(wire)] = None
        elif answer == "hear" and fits:
            free.remove(terminal := random.choice(fits))
            invert = not wire.button and terminal.kind != "piezo" and random.choice([True, False])
            draft.answers[InputSlot.of(wire)] = wire._replace(terminal=terminal, invert=invert)
    written = Draft(draft.text())
    assert set(written.learnt()) == set(draft.learnt())
    assert written.planned == draft.wiring()
    assert all(draft.answers.get(place, True) for place in written.planned)


def test_skipping_everything_leaves_a_keyboard_table():
    draft = Draft(preset_text("full"))
    draft.answers = dict.fromkeys(draft.planned)
    table = parse_table(draft.text())
    assert table.nodes == table.sensors == table.panels == []


def test_a_file_written_by_hand_keeps_its_comments_and_style():
    draft = Draft('# Oak\n[[panel]]\nid = "p"\nbuttons = { ok = 5, back = 6 }  # red\n')
    heard = Wire(Terminal(None, "gpio", 17), "p", "ok")
    draft.answers[InputSlot.of(heard)] = heard
    assert heard in wires(parse_table(draft.text()))
    assert draft.text() == '# Oak\n[[panel]]\nid = "p"\nbuttons = { ok = 17, back = 6 }  # red\n'


def test_a_piezo_that_turns_out_to_be_a_module_loses_its_tuning_but_not_its_comment():
    draft = Draft(
        '[[node]]\nid = "n"\n'
        '[[sensor]]\nid = "b"\nrole = "terrain"\nnode = "n"\npiezo = 0 # oak\nthreshold = 30\n'
    )
    draft.answers[InputSlot("b")] = Wire(Terminal(None, "gpio", 17), "b")
    assert "threshold" not in draft.text()
    assert "gpio = 17 # oak # learnt" in draft.text()
