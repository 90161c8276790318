from itertools import pairwise
from random import Random

import pytest

from dueltable import __version__
from dueltable.hardware.firmware.build import firmware_image
from dueltable.messages.host_lines import (
    SAVE,
    WHO,
    Tuning,
    answer_to,
    capture_line,
    input_line,
    name_line,
    piezo_line,
    role_line,
)
from dueltable.messages.serial_lines import frame
from dueltable.table_file.node_settings import NodeSettings
from hardware.firmware.helpers import address_of, knock, only, poke, readings

WDTCSR, RESET_AFTER_250_MS = 0x60, 0x0C


def name_after_reset(chip):
    chip.reset()
    return chip.run(0.1)[0].line.fields[0]


def test_a_new_node_says_hello_with_seq_0_and_then_beats_every_250_ms(chip):
    chip.reset()
    hello, *beats = (each.line for each in chip.run(1.1))
    assert (hello.kind, hello.seq, hello.fields) == ("HELLO", 0, ("unnamed", "1", __version__))
    assert [(beat.kind, beat.seq) for beat in beats] == [("BEAT", seq) for seq in (1, 2, 3, 4)]
    assert [beat.micros for beat in beats] == pytest.approx([25e4, 50e4, 75e4, 100e4], abs=500)


@pytest.mark.parametrize("who", [b"$WHO*E610\n", b"$WHO*E610\r\n", b"\xff$PIE$WHO*E610\n"])
def test_who_gets_a_hello_that_carries_on_the_seq(chip, who):
    chip.send(who)
    assert [(each.line.kind, each.line.seq) for each in chip.run(0.01)] == [("HELLO", 1)]


def test_bad_and_unknown_lines_are_ignored(chip):
    chip.send(b"$WHO*E611\n$WHO\nWHO*E610\n$*0000\n" + frame("DANCE", 1) + frame("WHO", "x" * 70))
    chip.send(Random(1).randbytes(2000) + b"\n")
    assert chip.run(0.14) == []
    chip.send(WHO)
    assert len(only("HELLO", chip.run(0.01))) == 1


@pytest.mark.parametrize(
    "body",
    [
        "PIEZO,6,10,1500,10,46",
        "PIEZO,0,512,1500,10,46",
        "PIEZO,0,65546,1500,10,46",
        "PIEZO,0,10,1500,10,0",
        "PIEZO,0,-1,1500,10,46",
        "PIEZO,0,10",
        "INPUT,10,button",
        "INPUT,0,loud",
        "ROLE,referee",
        "NAME,",
        "NAME,a,b",
        "NAME," + "x" * 25,
        "CAPTURE,6,hit",
    ],
)
def test_a_value_out_of_range_is_refused(chip, body):
    chip.send(line := frame(body))
    assert [answer_to(line, each.line) for each in chip.run(0.01)] == [False]


def test_seq_and_time_wrap_and_the_longest_hello_fits(chip):
    chip.tell(name_line("x" * 24))
    for symbol in ("elapsed_micros", "due"):
        poke(chip, symbol, 2**32 - 100_000, 4)
    poke(chip, "next_seq", 65_534, 2)
    sent = chip.run(0.01)
    chip.send(WHO)
    knock(chip, 0, after=0.12)
    sent += chip.run(0.3)
    assert [(each.line.kind, each.line.seq) for each in sent] == [
        ("BEAT", 65_534),
        ("HELLO", 65_535),
        ("HIT", 0),
        ("BEAT", 1),
    ]
    assert sent[2].line.micros == pytest.approx(30_000, abs=1000)


def test_a_full_send_buffer_shows_at_once_as_a_gap_in_seq(chip):
    chip.send(WHO * 20)
    sent = chip.run(0.05)
    hellos = only("HELLO", sent)
    assert 6 < len(hellos) < 20
    lost = sum(after.line.seq - before.line.seq - 1 for before, after in pairwise(sent))
    assert len(hellos) + lost == 20


def test_the_stack_stays_clear_of_the_variables_at_the_busiest(chip):
    chip.tell(capture_line(0))
    for _ in range(10):
        for number in range(10):
            chip.set_input(number, high=chip.probes.micros // 30_000 % 2)
            knock(chip, number % 6, after=0.01)
        chip.send(b"".join(NodeSettings.defaults("sensor").lines()) + WHO)
        chip.run(0.03)
    top_of_ram = 0x8FF
    assert 30 < chip.probes.deepest_stack < top_of_ram - address_of("__bss_end") - 64


def test_the_image_fits_beside_the_old_bootloader(emulator):
    assert 2000 < firmware_image().bin.stat().st_size <= 30 * 1024


def test_settings_outlast_a_reset_only_once_saved(chip):
    chip.tell(name_line("north"))
    assert name_after_reset(chip) == "unnamed"
    chip.tell(name_line("nörth"), piezo_line(1, Tuning(threshold=300)), input_line(4, "high"), SAVE)
    chip.reset()
    for piezo in (0, 1):
        knock(chip, piezo, after=0.1)
    sent = chip.run(0.2)
    assert sent[0].line.fields[0] == "nörth"
    assert readings("PIN", sent) == [(4, 1)]
    assert [piezo for piezo, _ in readings("HIT", sent)] == [0]


def test_the_role_outlasts_a_reset(chip):
    chip.tell(role_line("panel"), SAVE)
    chip.reset()
    conversions = chip.probes.conversions
    chip.run(0.1)
    assert chip.probes.conversions == conversions


def test_saving_the_same_settings_again_wears_nothing(chip):
    lines = NodeSettings.defaults("sensor").lines()
    chip.tell(*lines)
    writes = chip.probes.eeprom_writes
    chip.reset()
    chip.run(0.1)
    chip.tell(*lines)
    assert chip.probes.eeprom_writes == writes > 0


def test_hits_are_heard_during_a_save(chip):
    chip.send(SAVE)
    onset = knock(chip, 0, after=0.05)
    sent = chip.run(1)
    assert only("HIT", sent)[0].t - onset < 0.004
    assert only("ACK", sent)[0].t > onset


def test_a_reset_in_mid_save_leaves_the_old_name_or_the_new(chip):
    names = set()
    for milliseconds in range(2, 100, 7):
        chip.tell(name_line("north"), SAVE, name_line("west"))
        chip.send(SAVE)
        chip.run(milliseconds / 1000)
        names.add(name_after_reset(chip))
    assert names == {"north", "west"}


@pytest.mark.parametrize("interrupts", ["alive", "dead"])
def test_the_watchdog_restarts_a_hung_node(chip, interrupts):
    chip.tell(name_line("north"), SAVE)
    chip.command("jump", address_of("__stop_program" if interrupts == "alive" else "_exit"))
    if interrupts == "dead":
        # Silicon goes from an unserved watchdog interrupt to a reset by itself; simavr does not.
        chip.command("poke", WDTCSR, RESET_AFTER_250_MS)
    hung = chip.now
    (hello,) = only("HELLO", chip.run(1.5))
    assert (hello.line.seq, hello.line.fields[0]) == (0, "north")
    assert hello.t - hung == pytest.approx(0.25, abs=0.03)
    knock(chip, 2)
    chip.set_input(5, high=False)
    sent = chip.run(0.05)
    assert (len(only("HIT", sent)), readings("PIN", sent)) == (1, [(5, 1)])
