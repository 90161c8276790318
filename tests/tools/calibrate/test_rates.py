from pydantic import TypeAdapter

from dueltable.referee.calibration.drills import Drill, Trial, calibration_from
from dueltable.referee.calibration.rates import Calibration
from dueltable.referee.sounds import Knock, sounds_of
from dueltable.table_file.loader import parse_table
from dueltable.tools.calibrate.findings import conclude
from dueltable.tools.calibrate.measurements import Measurements


def clack(top, block):
    return Knock("top", "C", 0, top), Knock("block", "T", 0.001, block)


def test_measured_crosstalk_keeps_a_clack_from_passing_for_a_terrain_hit():
    rates = calibration_from([Trial(Drill("clack", ("top",)), clack(200, 40))] * 3)

    def kinds(knocks, crosstalk):
        return [sound.kind for sound in sounds_of(knocks, crosstalk)]

    assert kinds(clack(100, 22), None) == ["T"]
    assert kinds(clack(100, 22), rates.crosstalk) == ["C"]
    assert kinds(clack(100, 150), rates.crosstalk) == ["T"]
    assert rates.hits["top"].times == 3


def test_a_threshold_shuts_out_faint_noise_and_the_rates_are_taken_at_it():
    table = parse_table('[[sensor]]\nid = "top"\nrole = "surface"\ngpio = 4')
    shots = [("clack", 100), ("clack", 300), ("empty", 12), ("empty", 30), ("empty", 90)]
    trials = [Trial(Drill(shot, ("top",)), (Knock("top", "C", 0, peak),)) for shot, peak in shots]
    rates, (finding,) = conclude(table, Measurements(wiring=[], floors={"top": 5}, trials=trials))
    assert (finding.threshold, finding.condition) == (31, "noisy")
    assert (rates.false_alarms["top"].times, rates.hits["top"].times) == (1, 2)


def test_rates_stored_without_crosstalk_still_load():
    rates = TypeAdapter(Calibration).validate_json('{"hits": {"a": {"times": 1, "trials": 2}}}')
    assert (rates.hits["a"].trials, rates.crosstalk) == (2, {})


def test_a_digital_block_is_credited_when_its_neighbour_rings_first():
    knocks = (Knock("neighbour", "T", 0, 1), Knock("block", "T", 0.001, 1))
    assert calibration_from([Trial(Drill("block", ("block",)), knocks)]).hits["block"].times == 1
