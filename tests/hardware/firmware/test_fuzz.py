"""The firmware's parser, under the emulator, against whatever a host might send."""

from random import Random

from dueltable.messages.host_lines import WHO, Tuning, name_line, piezo_line, role_line
from dueltable.messages.serial_lines import frame
from dueltable.tools.bench.faults.cable import spoilt
from hardware.firmware.helpers import address_of, knock, only

KINDS = ["NAME", "ROLE", "PIEZO", "INPUT", "CAPTURE", "LEDS", "WHO", "", "PIEZ"]
FIELDS = [0, 1, 5, 6, 9, 10, 200, 511, 1500, 65535, 65536, 2**32 + 1, -1, "", "x" * 24, "x" * 45]
FIELDS += ["sensor", "panel", "button", "high", "now", "hit", "é", "*", "\0", "%s"]
TOP_OF_RAM = 0x8FF


def test_no_line_from_the_host_resets_a_node_or_makes_it_speak_nonsense(chip):
    rng, sent = Random(1), []
    for _ in range(400):
        line = frame(rng.choice(KINDS), *rng.choices(FIELDS, k=rng.choice([1, 1, 2, 2, 5, 9])))
        chip.send(line := spoilt(line, rng) if rng.random() < 0.3 else line)
        sent += chip.run(0.002 + len(line) * 50e-6)
    chip.send(b"\n")
    sent += chip.run(0.3)
    # Each `line` is parsed, checksum and all. A reset would begin seq again.
    numbers = [each.line.seq for each in sent]
    assert numbers == sorted(set(numbers)) and numbers[0] > 0
    assert min(len(only(kind, sent)) for kind in ("ACK", "NAK")) > 5
    assert chip.probes.deepest_stack < TOP_OF_RAM - address_of("__bss_end") - 64

    chip.tell(name_line("north"), role_line("sensor"), piezo_line(0, Tuning()))
    chip.run(0.2)
    chip.send(WHO)
    knock(chip, 0, after=0.01)
    sent = chip.run(0.1)
    assert (only("HELLO", sent)[0].line.fields[0], len(only("HIT", sent))) == ("north", 1)
