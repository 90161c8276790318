import pytest

from dueltable.sim.simulate import Plan, simulate

LONG_TURN = [{"moves": 50, "attacks": 50, "life": 99}]


@pytest.fixture(autouse=True)
def _a1_is_acting(table):
    table.start(discs=LONG_TURN)
    table.press(1)


def flick(table, kind, *rang, was):
    table.press(kind)
    table.advance(3)
    table.knock(*rang, apart=0.001)
    table.settle() if rang else table.press("ok")
    if table.asking:
        table.send("flick", kind=kind, **was)


def hit_rate(table, sensor):
    tally = table.rig.table_state.calibration.hits[sensor]
    return tally.times / tally.trials


@pytest.mark.table(calibrated=False)
def test_an_uncalibrated_table_proves_its_sensors_in_play(table):
    assert table.state["warnings"]
    for _ in range(5):
        flick(table, "attack", "surface-north", was={"contacts": [["A1", "B1"]]})
    assert (hit_rate(table, "surface-north"), hit_rate(table, "surface-south")) == (1, 0)
    assert not any("may not hear" in warning for warning in table.state["warnings"])


@pytest.mark.table(calibrated=False)
def test_an_uncalibrated_table_still_puts_the_likeliest_answer_first(table):
    table.press("attack")
    table.advance(3)
    table.knock("block-2")
    table.settle()
    table.choose("Something else", "More")
    assert table.prompt["choices"][0]["label"].endswith("A1 takes 1")


@pytest.mark.parametrize("correction", ["undo", "amend"])
def test_a_correction_lowers_the_rate_of_the_sensor_that_missed(table, correction):
    flick(table, "attack", was={})
    before = hit_rate(table, "surface-north")
    if correction == "undo":
        table.send("undo")
    table.send("flick" if correction == "undo" else "amend", contacts=[["A1", "B1"]])
    assert (table.life("B1"), hit_rate(table, "surface-north") < before) == (98, True)


def test_a_surface_sensor_gone_quiet_is_noticed_from_answers_and_cleared_by_a_tap(table):
    for _ in range(3):
        assert not table.state["warnings"]
        table.knock("surface-south")
        table.settle()
        table.send("flick", kind="attack", contacts=[["A1", "B1"]])
    assert table.state["warnings"] == [
        'Sensor "surface-north" seems dead, and is set aside. Tap it to try it.'
    ]
    table.knock("surface-north")
    assert not table.state["warnings"]


def test_a_dead_block_is_told_from_those_that_still_ring(table):
    into_terrain = {"contacts": [["A1", "terrain"]]}
    for _ in range(20):
        if table.state["warnings"]:
            break
        flick(table, "attack", was=into_terrain)
        for number in (1, 2, 3, 5, 6):
            table.knock(f"block-{number}")
        table.settle()
    assert table.rig.table_state.dead == ("block-4",)


def test_an_uncalibrated_table_asks_more_and_is_not_wrong_more():
    calibrated, raw = (simulate(Plan(8, calibrated=flag), 2, None) for flag in (True, False))
    assert raw["auto"] < calibrated["auto"] and raw["silent_errors"] <= 0.01
