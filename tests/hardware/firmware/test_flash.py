import json
import os

import pytest
import serial

from dueltable import __version__
from dueltable.errors import DuelTableError
from dueltable.hardware.firmware import flash as flashing
from dueltable.hardware.firmware.build import firmware_image
from dueltable.messages.host_lines import name_line
from hardware.firmware.bootloader import Board
from hardware.firmware.helpers import knock, readings
from live import dueltable
from system import needs_program

TABLE = """
[[node]]
id = "north"

[[sensor]]
id = "block-1"
role = "terrain"
node = "north"
piezo = 2
"""


@pytest.fixture(autouse=True)
def avrdude(emulator):
    needs_program("avrdude", "avrdude")


@pytest.mark.parametrize(("baud", "bootloader"), [(115_200, "new"), (57_600, "old")])
def test_either_bootloader_is_found_and_the_node_keeps_its_name(tmp_path, baud, bootloader):
    (table := tmp_path / "table.toml").write_text(TABLE)
    with Board(tmp_path, baud) as board:
        done = dueltable("flash", "north", "--port", board.port, "--table", table, "--json")
        assert done.returncode == 0, done.stderr
        assert json.loads(done.stdout) == {
            "id": "north",
            "port": board.port,
            "bootloader": bootloader,
            "firmware": __version__,
        }
        assert board.flash.startswith(firmware_image().bin.read_bytes())
        board.unplug()
        board.chip.reset()
        for piezo in (1, 2):
            knock(board.chip, piezo, after=0.1)
        sent = board.chip.run(0.2)
        assert sent[0].line.fields[0] == "north"
        assert [piezo for piezo, _ in readings("HIT", sent)] == [2]


def test_a_hello_with_another_name_is_a_failure(tmp_path):
    with (
        Board(tmp_path, 115_200) as board,
        pytest.raises(DuelTableError, match="HELLO says south"),
    ):
        flashing.flash("north", [name_line("south")], board.port, ["new"], print)


def test_another_chip_is_left_alone_and_avrdude_is_quoted(tmp_path):
    with Board(tmp_path, 115_200, signature=b"\x1e\x94\x06") as board:
        done = dueltable("flash", "north", "--port", board.port, "--bootloader", "new")
    assert (done.returncode, set(board.flash)) == (1, {0xFF})
    assert "the upload failed" in done.stderr
    assert "signature" in done.stderr


def test_a_port_that_a_bridge_is_reading_is_left_alone(tmp_path):
    with Board(tmp_path, 115_200) as board, serial.Serial(board.port, exclusive=True):
        done = dueltable("flash", "north", "--port", board.port)
    assert (done.returncode, set(board.flash)) == (1, {0xFF})
    assert "another program has the port" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["north"], 1, "it is not plugged in"),
        (["x" * 25], 2, "1 to 24 bytes"),
        (["nort", "--table", "table.toml"], 2, 'Did you mean "north"?'),
    ],
)
def test_bad_input_is_explained(tmp_path, arguments, code, words):
    (tmp_path / "table.toml").write_text(TABLE)
    done = dueltable("flash", *arguments, "--port", tmp_path / "absent", cwd=tmp_path)
    assert done.returncode == code
    assert words in done.stderr


@pytest.mark.parametrize(("ports", "words"), [([], "Plug the board in"), (["a", "b"], "a, b")])
def test_without_port_it_needs_exactly_one_board(monkeypatch, ports, words):
    monkeypatch.setattr(flashing, "usb_serial_ports", lambda: ports)
    with pytest.raises(DuelTableError, match=words):
        flashing.only_board()


def test_missing_tools_get_the_apt_line(tmp_path):
    done = dueltable("flash", "north", env=os.environ | {"PATH": str(tmp_path)})
    assert done.returncode == 1
    assert "sudo apt install gcc-avr avr-libc avrdude" in done.stderr
