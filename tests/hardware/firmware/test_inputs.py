import pytest

from dueltable.messages.host_lines import SAVE, input_line, leds_line, role_line
from hardware.firmware.helpers import only, readings


def drive(chip, number, *stretches):
    """Each stretch is a level and its milliseconds."""
    sent = []
    for high, milliseconds in stretches:
        chip.set_input(number, high=high)
        sent += chip.run(milliseconds / 1000)
    return sent


BOUNCE = [(0, 0.3), (1, 0.4), (0, 2.5), (1, 3), (0, 0.2), (1, 1)]


def test_each_of_ten_bouncing_buttons_is_pressed_and_released_once(panel):
    for number in range(10):
        sent = drive(panel, number, *BOUNCE, (0, 60), (1, 2), *BOUNCE, (1, 40))
        assert readings("PIN", sent) == [(number, 1), (number, 0)]


def test_a_press_has_left_within_4_ms(panel):
    pressed = panel.now
    (sent,) = drive(panel, 8, (0, 10))
    assert sent.t - pressed < 0.004


def test_a_glitch_is_no_press(panel):
    assert only("PIN", drive(panel, 0, *[(0, 0.5), (1, 3.1)] * 20)) == []


def test_a_button_held_through_a_reset_is_not_pressed_again(panel):
    panel.tell(SAVE)
    assert readings("PIN", drive(panel, 3, (0, 50))) == [(3, 1)]
    panel.reset()
    assert readings("PIN", panel.run(0.2)) == []
    assert readings("PIN", drive(panel, 3, (1, 50), (0, 50))) == [(3, 0), (3, 1)]


@pytest.mark.parametrize(("mode", "active"), [("high", 1), ("low", 0)])
def test_a_beam_that_is_broken_for_3_ms_is_seen(chip, mode, active):
    chip.set_input(9, high=not active)
    chip.tell(input_line(9, mode))
    broken = chip.now
    sent = only("PIN", drive(chip, 9, (active, 3), (not active, 20)))
    assert readings("PIN", sent) == [(9, 1), (9, 0)]
    assert [each.line.micros / 1e6 - broken for each in sent] == pytest.approx(
        [0.0005, 0.0035], abs=0.0008
    )


def test_a_beam_that_is_blocked_at_boot_says_so(chip):
    chip.tell(input_line(2, "high"), SAVE)
    chip.reset()
    assert readings("PIN", chip.run(0.1)) == [(2, 1)]


def test_a_new_node_takes_each_level_at_boot_for_rest(chip):
    chip.set_input(1, high=False)
    chip.reset()
    assert only("PIN", chip.run(0.1)) == []
    assert readings("PIN", drive(chip, 1, (1, 10)) + drive(chip, 2, (0, 10))) == [(1, 1), (2, 1)]


def carrier_hertz(chip):
    before = chip.probes.carrier_cycles
    chip.run(0.1)
    return (chip.probes.carrier_cycles - before) * 10


def test_only_a_sensor_node_makes_the_carrier(chip):
    assert carrier_hertz(chip) == pytest.approx(38_000, rel=0.005)
    chip.tell(role_line("panel"))
    assert carrier_hertz(chip) == 0


def test_each_led_has_the_number_of_its_input(panel):
    for lit in ([0], [9], [1, 2, 7, 8], []):
        panel.send(leds_line(lit))
        panel.run(0.005)
        assert [number for number in range(16) if panel.probes.leds >> number & 1] == lit


def test_the_leds_go_dark_when_the_host_falls_silent(panel):
    panel.send(leds_line([4]))
    panel.run(4.9)
    assert panel.probes.leds == 1 << 4
    panel.run(0.2)
    assert panel.probes.leds == 0
