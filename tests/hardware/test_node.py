from random import Random

import pytest

from dueltable.hardware.gpio import Debouncer
from dueltable.hardware.serial.node import Node
from dueltable.messages.serial_lines import MICROS_WRAP, SEQ_WRAP, NodeLine


def beat(seq, micros):
    return NodeLine("BEAT", seq % SEQ_WRAP, micros % MICROS_WRAP, ())


def hit(seq, micros):
    return NodeLine("HIT", seq % SEQ_WRAP, micros % MICROS_WRAP, ("2", "300"))


@pytest.mark.parametrize("rate", [0.995, 1, 1.005])
def test_a_drifting_clock_is_mapped_through_jitter_and_both_wraps(rate):
    node, rng, errors = Node("north"), Random(1), []
    for n in range(240):
        true = 1000 + n / 4
        micros = MICROS_WRAP - 30_000_000 + round(n / 4 * rate * 1e6)
        (signal,) = node.take(
            [hit(SEQ_WRAP - 100 + n, micros)], true + 0.001 + rng.expovariate(300)
        )
        errors.append(signal.t - true)
    assert max(map(abs, errors[40:])) < 0.003
    assert (node.lost, node.reboots) == (0, 0)


def test_lines_that_arrive_together_after_a_stall_keep_their_own_times():
    node = Node("north")
    node.take([beat(1, 0)], 10)
    signals = node.take([hit(2, 100_000), hit(3, 130_000), beat(4, 2_000_000)], 12)
    assert [signal.t for signal in signals] == pytest.approx([10.1, 10.13])


def test_a_gap_is_lost_data_a_repeat_counts_once_and_a_boot_restarts_the_count():
    node = Node("north")
    assert len(node.take([hit(1, 5_000_000), hit(1, 5_000_000), hit(4, 5_000_900)], 10)) == 2
    node.take([NodeLine("HELLO", 0, 70, ("north", "1", "0.1.0")), beat(1, 250_000)], 11)
    assert (node.lost, node.reboots, node.breaks) == (2, 1, 2)


def test_a_reboot_is_noticed_even_when_its_hello_is_lost():
    node = Node("north")
    node.take([beat(900, 200_000_000)], 10)
    (signal,) = node.take([hit(2, 300_000)], 11)
    assert (node.reboots, signal.t) == (1, pytest.approx(11))


def test_a_bouncing_button_is_one_press_and_a_short_pulse_is_not_swallowed():
    button = Debouncer(0.02)
    edges = [
        (1, 1.0),
        (0, 1.001),
        (1, 1.003),
        (0, 1.2),
        (1, 1.201),
        (0, 1.202),
        (1, 2.0),
        (0, 2.002),
    ]
    changes = [change for edge in edges for change in button.edge(*edge)] + button.settle(3)
    assert changes == [(1, 1.0), (0, 1.2), (1, 2.0), (0, pytest.approx(2.02))]
