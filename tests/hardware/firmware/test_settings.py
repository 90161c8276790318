"""From the table file to what the bridge tells a node, without a chip."""

import json

import pytest

from dueltable.errors import DuelTableError, UsageError
from dueltable.hardware.firmware.config_header import config_header
from dueltable.messages.host_lines import SAVE, checksum_of, leds_line, role_line
from dueltable.messages.serial_lines import NodeLine
from dueltable.services.bridge.downlink import Downlink
from dueltable.table_file.loader import parse_table
from dueltable.table_file.node_settings import settings_of
from dueltable.table_file.pin_map import pin_map
from live import dueltable

NODE = '[[node]]\nid = "north"\n'
SENSOR = '[[sensor]]\nid = "block"\nrole = "terrain"\nnode = "north"\n'
PANEL = '[[panel]]\nid = "desk"\nnode = "north"\nbuttons = { 1 = 0, 2 = 1, ok = 8, back = 9 }\n'


def test_the_role_follows_from_what_is_wired_to_the_node():
    alone, mixed = (
        settings_of(parse_table(NODE + PANEL + extra))["north"]
        for extra in ("", SENSOR + "piezo = 2\ndecay_ms = 20")
    )
    assert (alone.role, mixed.role) == ("panel", "sensor")
    assert [(tuning.threshold, tuning.decay_ms) for tuning in mixed.piezos[1:3]] == [
        (0, 46),
        (10, 20),
    ]
    assert mixed.inputs[:3] == ["button", "button", "auto"]


@pytest.mark.parametrize(("invert", "mode"), [("false", "high"), ("true", "low")])
def test_a_pin_is_a_beam_unless_inverted(invert, mode):
    table = parse_table(f"{NODE}{SENSOR}pin = 4\ninvert = {invert}")
    assert settings_of(table)["north"].inputs[4] == mode


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("piezo = 6", "no piezo 6. Use 0 to 5"),
        ("pin = 10", "no pin 10. Use 0 to 9"),
        ("pin = 1\nthreshold = 20", "threshold applies only to a piezo"),
        ("piezo = 1\ninvert = true", "invert applies only"),
        ("piezo = 1\nthreshold = 512", '"threshold" should be less than or equal to 511'),
        ("piezo = 1\ntreshold = 5", 'Did you mean "threshold"'),
    ],
)
def test_what_no_node_can_have_is_refused(keys, words):
    with pytest.raises(UsageError, match=f'sensor "block": .*{words}'):
        parse_table(NODE + SENSOR + keys)


def test_check_gives_arduino_pins_and_notes_that_a_sensor_node_has_no_leds(tmp_path):
    (path := tmp_path / "table.toml").write_text(NODE + PANEL + SENSOR + "piezo = 2")
    done = dueltable("check", path)
    assert done.returncode == 0
    assert 'piezo 2 of node "north" (Arduino A2): sensor "block"' in done.stdout
    assert '(Arduino D12): panel "desk", button "back"' in done.stdout
    assert "LEDs stay dark" in done.stdout


@pytest.mark.parametrize("change", [{"carrier": "D13"}, {"led_data": "D2"}, {"led_data": "D0"}])
def test_an_impossible_pin_map_is_not_built(change):
    with pytest.raises(DuelTableError, match=r"pins\.toml"):
        config_header(pin_map()._replace(**change))


class Wire:
    def __init__(self, text):
        self.sent = []
        self.downlink = Downlink(parse_table(text), lambda _, line: self.sent.append(line))
        self.downlink.node_arrived("north", 0)

    def answer(self, kind="ACK"):
        self.downlink.take_lines("north", [NodeLine(kind, 1, 1, (checksum_of(self.sent[-1]),))], 0)

    def answer_all(self):
        while not self.downlink.briefings["north"].done:
            self.answer()

    def show(self, *prompts):
        self.downlink.take_state(json.dumps({"seq": 1, "prompts": prompts}).encode(), 0)


def prompt(seat, *buttons, **more):
    return {"seat": seat, "choices": [{"button": button} for button in buttons], **more}


def test_a_node_that_only_answers_who_is_soon_left_in_peace(caplog):
    wire = Wire(NODE + PANEL)
    wire.show(prompt("A", "1"))
    for second in range(100):
        wire.downlink.poll(second)
    assert (wire.sent, caplog.text) == ([role_line("panel")] * 5, "")


def test_each_line_waits_for_its_answer_and_a_lost_one_is_sent_again():
    wire = Wire(NODE + SENSOR + "piezo = 0")
    wire.answer()
    wire.downlink.poll(0.9)
    assert len(wire.sent) == 2
    wire.downlink.poll(1.1)
    assert wire.sent[2] == wire.sent[1]
    wire.answer_all()
    assert (len(wire.sent), wire.sent[-1]) == (19, SAVE)


def test_a_refusal_and_a_node_that_stops_answering_are_each_told_once(caplog):
    wire = Wire(NODE + SENSOR + "piezo = 0")
    wire.answer("NAK")
    for second in range(100):
        wire.downlink.poll(second)
    refused, unconfirmed = caplog.messages
    assert "refused $ROLE" in refused
    assert "did not confirm $PIEZO,0" in unconfirmed


@pytest.mark.parametrize(
    ("seat", "prompts", "lit"),
    [
        (None, [prompt("B", "2", aside=True), prompt("A", "1", "ok", "move")], [0, 8]),
        (None, [prompt("A", "1", back="Corrections")], [0, 9]),
        ("B", [prompt("A", "1"), prompt("B", "2", aside=True)], [1]),
        ("B", [prompt("A", "1", back="Corrections")], []),
        ("B", [prompt("A", "1", kind="ruling")], [0]),
        ("B", [prompt(None, "ok")], [8]),
        (None, ["nonsense"], []),
    ],
)
def test_a_panel_lights_what_its_prompt_offers(seat, prompts, lit):
    wire = Wire(NODE + PANEL + (f'seat = "{seat}"' if seat else ""))
    wire.answer_all()
    wire.show(*prompts)
    assert wire.sent[-1] == leds_line(lit)


def test_the_leds_are_repeated_before_they_go_dark_but_not_for_every_state():
    wire = Wire(NODE + PANEL)
    wire.answer_all()
    wire.sent.clear()
    for _ in range(3):
        wire.show(prompt("A", "1"))
    assert wire.sent == [leds_line([0])]
    wire.downlink.poll(2)
    assert wire.sent == [leds_line([0])] * 2
