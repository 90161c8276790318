import pytest

from dueltable.services.bridge.service import Hardware
from dueltable.tools.doctor.target import Machine, load_target
from tools.install.staging import TABLE, Stage


@pytest.fixture
def stage(tmp_path):
    """A machine's /dev, /sys and /etc, to be filled by the test."""
    return Stage(tmp_path)


@pytest.fixture
def target(stage, lab):
    def make(table=TABLE, broker=None, data=lab.data, pins=None, **machine):
        hardware = Hardware(pin_factory=pins, list_ports=list)
        return load_target(
            lab.table_file(table), broker, data, Machine(stage.root, hardware, **machine)
        )

    return make
