import pytest

from dueltable.services.bridge.service import Hardware
from dueltable.tools.doctor.target import Machine, admit
from tools.install.staging import TABLE, Stage


@pytest.fixture
def stage(tmp_path):
    """A machine's /dev, /sys and /etc, to be filled by the test."""
    return Stage(tmp_path)


@pytest.fixture
def patient(stage, lab):
    def make(table=TABLE, broker=None, data=lab.data, pins=None, **machine):
        hardware = Hardware(pin_factory=pins, list_ports=list)
        return admit(lab.table_file(table), broker, data, Machine(stage.root, hardware, **machine))

    return make
