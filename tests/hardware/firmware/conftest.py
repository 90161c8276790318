import pytest

from dueltable.hardware.firmware import tools
from dueltable.hardware.firmware.emulator import BOOT_SECONDS, Emulator
from dueltable.messages.host_lines import role_line
from system import needs


@pytest.fixture(scope="session")
def toolchain(tmp_path_factory):
    """The cache folder of a build that is made afresh, once for all tests."""
    absent = tools.missing(tools.TO_EMULATE)
    needs(not absent, " ".join(absent))
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def emulator(toolchain, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(toolchain))


@pytest.fixture
def chip(emulator):
    """A new sensor node, booted."""
    with Emulator() as chip:
        chip.run(BOOT_SECONDS)
        yield chip
        assert chip.probes.receive_overruns == chip.probes.hasty_eeprom_writes == 0


@pytest.fixture
def panel(chip):
    chip.tell(role_line("panel"))
    chip.run(BOOT_SECONDS)
    return chip
