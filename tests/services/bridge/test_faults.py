"""Faults of real tables, through real serial bytes and mock pins."""

import pytest

from dueltable.messages.serial_lines import frame
from live import wait_until

WIRING = """
[[node]]
id = "north"
[[node]]
id = "south"
[[sensor]]
id = "surface"
role = "surface"
node = "north"
piezo = 0
[[sensor]]
id = "block"
role = "terrain"
node = "south"
piezo = 0
[[sensor]]
id = "beam"
role = "edge"
gpio = 17
[[panel]]
id = "shared"
node = "south"
buttons = { 1 = 0, 2 = 1, 3 = 2, 4 = 3, 5 = 4, 6 = 5, move = 6, attack = 7, ok = 8, back = 9 }
"""
pytestmark = [pytest.mark.wired, pytest.mark.table(toml=WIRING)]


@pytest.fixture(autouse=True)
def _a1_has_declared_a_move(table):
    table.start()
    table.press(1, "move")
    table.advance(2)


def node(table, action, name="north"):
    table.rig.call(lambda: action(table.rig.simulated.nodes[name]))


def health(table, condition):
    """Time passes until the bridge's health says so."""

    def holds():
        table.advance(0.25)
        return condition(table.rig.simulated.bridge_health)

    wait_until(holds, "the bridge's health")
    return table.rig.simulated.bridge_health


def online(name, wanted=True):
    return lambda health: health["nodes"][name]["online"] == wanted


def test_a_ten_millisecond_break_of_a_gpio_beam_is_heard(table):
    table.knock("beam")
    table.settle()
    assert table.prompt["detail"] == "Beam rang, no clack"


def test_garbage_and_unknown_lines_are_dropped_and_change_nothing(table):
    before = table.state
    garbage = b"\xff\x00\n$HIT,1,2,0,300*0000\n" + frame("TEMP", "warm") + b"x" * 3000 + b"\n"
    node(table, lambda north: north.write(garbage))
    north = health(table, lambda health: health["nodes"]["north"]["bad_lines"] == 3)["nodes"][
        "north"
    ]
    assert (north["online"], north["lost"], table.state) == (True, 0, before)


def test_a_silent_node_shows_within_three_seconds(table):
    node(table, lambda north: setattr(north, "silent", True))
    table.advance(2.75)
    warnings = wait_until(lambda: table.rig.simulated.bridge_health["warnings"])
    assert 'Node "north" is offline' in warnings[0]
    assert table.rig.simulated.bridge_health["sensors"]["surface"] == {"condition": "offline"}


@pytest.mark.parametrize("fault", ["gap", "reboot", "replug"])
def test_a_flick_that_spans_lost_data_is_always_asked(table, fault):
    if fault == "gap":
        node(table, lambda north: setattr(north, "seq", north.seq + 3))
    elif fault == "reboot":
        node(table, lambda north: north.reboot())
    else:
        node(table, lambda north: north.unplug())
        health(table, online("north", False))
        node(table, lambda north: north.plug_in())
    health(table, online("north"))
    table.advance(1)
    table.press("ok")
    assert table.asking and "may be missing" in table.prompt["detail"]


def test_nodes_that_swap_ports_are_found_by_id_and_a_press_counts_once(table):
    nodes = table.rig.simulated.nodes
    for name in nodes:
        node(table, lambda either: either.unplug(), name)
        health(table, online(name, False))
    nodes["north"].port, nodes["south"].port = nodes["south"].port, nodes["north"].port
    for name in nodes:
        node(table, lambda either: either.plug_in(), name)
        assert health(table, online(name))["nodes"][name]["port"] == nodes[name].port
    table.send("tally-mode", on=True)
    table.press("attack", 3)
    assert table.life("B3") == 4


def test_a_chattering_sensor_is_set_aside_announced_and_trusted_again_once_quiet(table):
    table.knock(*["beam"] * 60, apart=0.03)
    table.settle()
    said = health(table, lambda health: health["sensors"]["beam"]["condition"] == "chattering")
    assert said["warnings"] == ['Sensor "beam" is chattering, and is ignored.']
    assert (table.life("A1"), table.asking) == (5, False)
    health(table, lambda health: health["sensors"]["beam"]["condition"] == "ok")


def test_a_stuck_beam_is_set_aside_and_play_goes_on(table):
    table.send("end-turn")
    table.rig.signal("beam", 1)
    health(table, lambda health: health["sensors"]["beam"]["condition"] == "stuck")
    table.press(1, "attack")
    table.advance(2)
    table.knock("surface")
    table.settle()
    table.choose("A2 takes 1")
    assert table.life("A2") == 4


def test_with_every_sensor_down_the_table_drops_to_presses(table):
    table.rig.signal("beam", 1)
    for name in ("north", "south"):
        node(table, lambda either: either.unplug(), name)
    health(table, lambda _: table.state["tier"] == "panels")
    assert "press each disc" in table.state["warnings"][0]
