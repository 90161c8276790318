import math
from random import Random

import pytest

from dueltable.messages.host_lines import Tuning, capture_line, piezo_line
from dueltable.messages.waveforms import WaveformReader, waveform_lines
from hardware.firmware.helpers import RATE, knock, only, poke, readings

PIEZOS = range(6)


@pytest.mark.parametrize("piezo", PIEZOS)
def test_a_knock_is_one_hit_with_its_piezo_onset_and_peak(chip, piezo):
    onset = knock(chip, piezo, 300, after=0.003, hertz=400)
    (hit,) = only("HIT", chip.run(0.2))
    assert readings("HIT", [hit]) == [(piezo, pytest.approx(300, rel=0.1))]
    assert 0 <= hit.line.micros / 1e6 - onset < 0.0003


def test_the_longest_hit_line_has_left_within_4_ms_even_beside_a_beat(chip):
    poke(chip, "next_seq", 60_000, 2)
    poke(chip, "elapsed_micros", 2_000_000_000, 4)
    poke(chip, "due", 2_000_000_000, 4)
    beat = only("BEAT", chip.run(0.3))[-1].t
    delays = []
    for step in range(1, 41):
        chip.run_until(beat + 0.25 * step - 0.01)
        onset = knock(chip, step % 6, after=0.004 + step * 0.000_15)
        (hit,) = only("HIT", chip.run(0.02))
        assert len(hit.raw) == 33
        delays.append(hit.t - onset)
    assert max(delays) < 0.004


def test_six_simultaneous_hits_all_arrive(chip):
    for piezo in PIEZOS:
        onset = knock(chip, piezo, 100 + 50 * piezo, after=0.001, hertz=400)
    sent = chip.run(0.1)
    assert sorted(readings("HIT", sent)) == [
        (piezo, pytest.approx(100 + 50 * piezo, rel=0.1)) for piezo in PIEZOS
    ]
    assert [each.line.seq for each in sent] == [1, 2, 3, 4, 5, 6]
    assert all(abs(each.line.micros / 1e6 - onset) < 0.0003 for each in sent)


def test_each_piezo_is_sampled_at_over_5_khz(chip):
    before = chip.probes.conversions
    chip.run(0.1)
    assert (chip.probes.conversions - before) / 6 / 0.1 > 5000


@pytest.mark.parametrize(
    ("hertz", "fades_in", "beat"),
    [(120, 0.04, 1.6), (300, 0.03, 1.1), (900, 0.15, 1.04), (2200, 0.02, 1.37)],
)
def test_a_long_beating_ring_is_one_hit(chip, hertz, fades_in, beat):
    knock(chip, 0, 400, hertz=hertz, fades_in=fades_in, beat=beat)
    assert len(only("HIT", chip.run(7 * fades_in))) == 1


def test_a_knock_that_hits_the_rails_has_the_highest_peak(chip):
    knock(chip, 0, 2000)
    assert readings("HIT", chip.run(0.2)) == [(0, 511)]


def test_equal_knocks_30_ms_apart_are_each_heard(chip):
    for index in range(5):
        knock(chip, 0, after=0.03 * index)
    assert len(only("HIT", chip.run(0.3))) == 5


@pytest.mark.parametrize(("tuning", "heard"), [(Tuning(), 1), (Tuning(decay_ms=10), 2)])
def test_a_shorter_decay_hears_a_soft_hit_after_a_hard_one(chip, tuning, heard):
    chip.tell(piezo_line(0, tuning))
    knock(chip, 0, 400)
    knock(chip, 0, 60, after=0.05)
    assert len(only("HIT", chip.run(0.2))) == heard


@pytest.mark.parametrize(("mask_ms", "heard"), [(10, 2), (80, 1)])
def test_nothing_is_heard_under_the_mask(chip, mask_ms, heard):
    chip.tell(piezo_line(0, Tuning(mask_ms=mask_ms)))
    knock(chip, 0, 60)
    knock(chip, 0, 400, after=0.05)
    assert len(only("HIT", chip.run(0.2))) == heard


@pytest.mark.parametrize(("scan_us", "peak"), [(1500, 100), (5000, 300)])
def test_the_peak_is_the_loudest_of_the_scan(chip, scan_us, peak):
    chip.tell(piezo_line(0, Tuning(scan_us=scan_us)))
    chip.play(0, [489] * 48 + [-1466] * 16, RATE, at=chip.now)
    assert readings("HIT", chip.run(0.1)) == [(0, pytest.approx(peak, abs=2))]


def test_each_piezo_has_its_own_threshold_and_0_turns_it_off(chip):
    chip.tell(piezo_line(1, Tuning(threshold=150)), piezo_line(2, Tuning(threshold=0)))
    for piezo in range(3):
        knock(chip, piezo, 100, after=0.002)
    assert [piezo for piezo, _ in readings("HIT", chip.run(0.1))] == [0]


def test_hum_and_hiss_are_no_hits_but_a_knock_above_them_is(chip):
    rng = Random(1)
    hum = [150 * math.sin(2 * math.pi * 50 * i / RATE) + rng.gauss(0, 15) for i in range(2 * RATE)]
    chip.play(0, map(round, hum), RATE, at=chip.now)
    chip.run(0.1)
    onset = knock(chip, 0, after=1.0)
    (hit,) = only("HIT", chip.run(1.8))
    assert hit.line.micros / 1e6 == pytest.approx(onset, abs=0.001)


@pytest.mark.parametrize("millivolts", [2200, 2800])
def test_a_bias_off_mid_rail_is_learnt_at_boot(chip, millivolts):
    chip.set_bias(0, millivolts)
    chip.reset()
    knock(chip, 0, 30, after=0.1, hertz=400)
    assert readings("HIT", chip.run(0.3)) == [(0, pytest.approx(30, abs=4))]


def test_a_panel_node_has_no_piezos(panel):
    knock(panel, 4)
    assert only("HIT", panel.run(0.1)) == []


def waveforms(sent):
    return list(filter(None, map(WaveformReader().take, (each.line for each in sent))))


def test_a_capture_holds_the_next_hit_of_that_piezo_once(chip):
    chip.tell(capture_line(3))
    knock(chip, 2, after=0.01)
    ramp = [round(1000 - 1000 * index / 320) for index in range(320)]
    for after in (0.05, 0.4):
        chip.play(3, ramp, RATE, at=chip.now + after)
    sent = chip.run(0.7)
    (waveform,) = waveforms(sent)
    assert waveform.piezo == 3
    assert waveform.onset_micros == pytest.approx(only("HIT", sent)[1].line.micros, abs=8)
    for t, counts in waveform.points():
        assert counts == pytest.approx(205 * (1 - t / 0.02) if 0 <= t < 0.02 else 0, abs=5)
    assert [(kind, tuple(map(str, fields))) for kind, fields in waveform_lines(waveform)] == [
        (each.line.kind, each.line.fields) for each in sent if each.line.kind in ("WAVE", "RAW")
    ]


def test_hits_get_through_while_a_capture_is_sent(chip):
    chip.tell(capture_line(0, "now"))
    for piezo in PIEZOS:
        knock(chip, piezo, after=0.07)
    sent = chip.run(0.3)
    assert only("RAW", sent)[0].t < only("HIT", sent)[0].t < only("RAW", sent)[-1].t
    assert len(only("HIT", sent)) == 6
    assert {counts for _, counts in waveforms(sent)[0].points()} == {0}


def test_a_capture_with_a_line_missing_is_dropped(chip):
    chip.tell(capture_line(0, "now"))
    sent = chip.run(0.3)
    assert len(waveforms(sent)) == 1
    sent.remove(only("RAW", sent)[5])
    assert waveforms(sent) == []
