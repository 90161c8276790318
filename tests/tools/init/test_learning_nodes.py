import pytest
import serial

from dueltable.errors import DuelTableError
from dueltable.hardware.serial import connection
from dueltable.messages.serial_lines import frame
from dueltable.table_file.loader import load_table
from tools.init.builder import QUICK, Builder, panel, sensor, table_of

pytestmark = pytest.mark.usefixtures("unanswered_settings")

BLOCKS = [sensor(f"block-{n + 1}", node="north", piezo=n) for n in range(2)]
TWO_BLOCKS = table_of(*BLOCKS, nodes=["north"])
UNHURRIED = QUICK._replace(quiet=0.3)


def rings(node, *hits):
    node.write(b"".join(frame("HIT", 1, 0, *hit) for hit in hits))


async def test_the_loudest_piezo_wins_though_crosstalk_comes_first(tmp_path):
    async with Builder(tmp_path, TWO_BLOCKS) as builder:
        north = builder.node("north")
        builder.begin(UNHURRIED)
        await builder.reads("Tap block-1")
        rings(north, (0, 40), (4, 300), (2, 90), (4, 30))
        await builder.reads("Tap block-2")
        rings(north, (4, 511), (3, 505))
        await builder.reads("Tap more softly")
        rings(north, (3, 60), (4, 200))
        await builder.reads('already sensor "block-1"')
        rings(north, (4, 60), (3, 200))
        assert await builder.finished()
    assert builder.wiring() == {
        "block-1": 'piezo 4 of node "north"',
        "block-2": 'piezo 3 of node "north"',
    }


async def test_a_node_of_another_name_takes_the_place_of_a_missing_one(tmp_path):
    async with Builder(tmp_path, TWO_BLOCKS) as builder:
        left = builder.node("left")
        builder.begin()
        await builder.reads('Node "north" was not found')
        await builder.reads("Tap block-1")
        rings(left, (5, 100))
        await builder.reads("Tap block-2")
        builder.types("")
        assert await builder.finished()
    assert builder.wiring() == {"block-1": 'piezo 5 of node "left"'}
    assert [(node.id, node.port) for node in load_table(builder.file).nodes] == [
        ("left", left.port)
    ]


async def test_a_panel_stays_on_one_board_and_its_thump_is_ignored(tmp_path):
    toml = table_of(panel("panel", ok=0, back=1), nodes=["panel", "north"])
    async with Builder(tmp_path, toml) as builder:
        buttons, north = builder.node("panel"), builder.node("north")
        builder.begin()
        await builder.reads("Press OK")
        rings(north, (0, 400))
        buttons.say("PIN", 7, 1)
        await builder.reads("Press BACK")
        builder.pulses(17)
        await builder.reads('other buttons are on node "panel"')
        buttons.say("PIN", 7, 0)
        buttons.say("PIN", 0, 1)
        assert await builder.finished()
    assert builder.wiring() == {"ok": 'pin 7 of node "panel"', "back": 'pin 0 of node "panel"'}


async def test_a_bare_pin_that_fires_by_itself_is_never_the_answer(tmp_path):
    async with Builder(tmp_path, TWO_BLOCKS) as builder:
        north = builder.node("north")
        builder.begin(UNHURRIED._replace(stillness=0.6))
        await builder.reads("Keep the table still")
        rings(north, *[(5, 400)] * 3)
        await builder.reads('Ignoring piezo 5 of node "north"')
        rings(north, (5, 400), (2, 80))
        await builder.reads("It is piezo 2")


async def test_learning_goes_on_after_a_replug(tmp_path):
    async with Builder(tmp_path, TWO_BLOCKS) as builder:
        north = builder.node("north")
        builder.begin()
        await builder.reads("Tap block-1")
        north.unplug()
        await builder.reads('Node "north" is gone')
        north.plug_in()
        await builder.reads('Node "north" is back')
        rings(north, (2, 80))
        await builder.reads("It is piezo 2")


async def test_each_unusable_port_is_explained(tmp_path):
    async with Builder(tmp_path, TWO_BLOCKS) as builder:
        new, held, _, twin = map(builder.node, ["unnamed", "south", "north", "north"])
        builder.closing.enter_context(serial.Serial(held.port, exclusive=True))
        builder.ports.append(str(tmp_path / "absent"))
        builder.begin()
        await builder.reads(f"has no name; run `dueltable flash ID --port {new.port}`")
        await builder.reads(
            f"{held.port}: another program has the port; if that is a running table"
        )
        await builder.reads(f'{twin.port}: it is a second node "north"')
        await builder.reads("absent: it is not plugged in")
        await builder.reads("Tap block-1")


async def test_with_only_a_silent_board_the_file_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "_REPEAT_SECONDS", 0.01)
    async with Builder(tmp_path, TWO_BLOCKS) as builder:
        builder.node("north").silent = True
        builder.begin()
        await builder.reads("a new board needs `dueltable flash ID`")
        with pytest.raises(DuelTableError, match="no input to listen to"):
            await builder.finished()
    assert builder.file.read_text() == TWO_BLOCKS


async def test_surface_piezos_may_ring_alike(tmp_path):
    toml = table_of(sensor("top", "surface", node="north", piezo=0), nodes=["north"])
    async with Builder(tmp_path, toml) as builder:
        north = builder.node("north")
        builder.begin(UNHURRIED)
        await builder.reads("above top")
        rings(north, (1, 200), (2, 204))
        assert "It is piezo 2" in await builder.reads("piezo")
