from random import Random

import pytest
from pymunk import Vec2d

from dueltable.messages.readings import BUTTONS
from dueltable.sim import practice
from dueltable.sim.arena import Arena
from dueltable.sim.noise import NOISES
from dueltable.sim.table import SimTable
from dueltable.table_file.loader import parse_table
from hardware.firmware.firmware_rig import firmware_rig

pytestmark = pytest.mark.usefixtures("emulator")

TABLE = """
node = [{ id = "north" }, { id = "desk" }]
sensor = [
    { id = "surface", role = "surface", node = "north", piezo = 0 },
    { id = "block", role = "terrain", node = "north", piezo = 1, threshold = 30 },
    { id = "edge-north", role = "edge", node = "north", piezo = 2 },
    { id = "edge-east", role = "edge", node = "north", piezo = 3 },
    { id = "edge-south", role = "edge", node = "north", piezo = 4 },
    { id = "edge-west", role = "edge", node = "north", pin = 7 },
]

[[panel]]
id = "shared"
node = "desk"
buttons = { 1 = 0, 2 = 1, 3 = 2, 4 = 3, 5 = 4, 6 = 5, move = 6, attack = 7, ok = 8, back = 9 }
"""


@pytest.fixture
def table(tmp_path):
    file = parse_table(TABLE)
    with firmware_rig(file, tmp_path) as rig:
        yield SimTable(file, rig, NOISES["clean"], Random(1))


def attack(table, disc, toward, slide, outcome):
    """Gives the sensors that the daemon was told of. If asked, the players confirm `outcome`."""
    table.press("attack")
    heard_before = len(table.rig.readings)
    table.flick(disc, toward, slide)
    heard = {sensor for sensor, _ in table.rig.readings[heard_before:]}
    if table.asking:
        likeliest = {choice["label"]: choice["button"] for choice in table.prompt["choices"][:2]}
        table.press(likeliest[outcome])
    return heard


def test_flicks_as_waveforms_end_in_the_right_life_totals(table):
    practice.calibrate(table)
    table.start(discs=1)
    table.send("terrain", blocks=["block"], unsensed=False)
    table.arena = arena = Arena(1220, 1220, 1, Random(1))
    block = sum(arena.blocks[0], Vec2d.zero()) / len(arena.blocks[0])
    arena.place("A1", (60, 100))
    arena.place("B1", (60, 200))
    if not table.state["turn"]["disc"]:
        table.choose("A1")

    assert attack(table, "A1", "B1", 300, "B1 takes 1") == {"surface"}
    assert (table.life("A1"), table.life("B1")) == (5, 4)

    arena.place("A1", block + Vec2d(0, 120))
    assert attack(table, "A1", tuple(block), 220, "A1 takes 1") == {"surface", "block"}
    assert (table.life("A1"), table.life("B1")) == (4, 4)

    table.press("ok")
    arena.place("A1", (60, 100))
    arena.place("B1", (160, 100))
    if not table.state["turn"]["disc"]:
        table.choose("B1")
    assert attack(table, "B1", "A1", 350, "A1 takes 1 and falls") == {"surface", "edge-west"}
    table.press("ok")
    assert (table.life("A1"), table.life("B1")) == (2, 4)

    for node_id, node in table.rig.stack.bridge.ports.nodes.items():
        probes = table.rig.chip(node_id).probes
        assert (node.lost, node.bad_lines, probes.receive_overruns) == (0, 0, 0)


def test_the_table_files_threshold_reaches_the_node_and_is_stored_once(table):
    rig, chip = table.rig, table.rig.chip("north")
    writes = chip.probes.eeprom_writes
    chip.reset()
    rig.advance(0.1)
    rig.await_briefings()
    table.knock("block", "surface", peak=20)
    rig.advance(0.15)  # Knocks at one instant are reported in either order.
    table.knock("block", peak=60)
    rig.advance_until(lambda: "block" in dict(rig.readings))
    assert rig.readings == [
        ("surface", pytest.approx(20, abs=5)),
        ("block", pytest.approx(60, abs=10)),
    ]
    assert (chip.probes.eeprom_writes, chip.probes.hasty_eeprom_writes) == (writes, 0)


def test_the_panels_leds_follow_the_prompt_and_come_back_after_a_reset(table):
    chip = table.rig.chip("desk")

    def await_lit(*buttons):
        lit = sum(1 << BUTTONS.index(button) for button in buttons)
        table.rig.advance_until(lambda: chip.probes.leds == lit)

    table.start(discs=3)
    await_lit("1", "2", "3", "back")
    table.press(2)
    offered = [choice["button"] for choice in table.prompt["choices"]]
    assert {"move", "attack", "ok"} <= set(offered)
    await_lit(*offered, "back")
    chip.reset()
    await_lit()
    await_lit(*offered, "back")
