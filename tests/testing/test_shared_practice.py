"""Tables that are alike share one calibration, and nothing else."""

from random import Random

import pytest

from dueltable.sim import practice
from dueltable.sim.noise import NOISES
from dueltable.sim.rig import VirtualRig
from dueltable.sim.table import SimTable
from dueltable.testing._building import table_for

ONE_PIEZO = """
node = [{ id = "north" }]
sensor = [{ id = "top", role = "surface", node = "north", piezo = 0 }]
"""


@pytest.mark.parametrize(
    "settings", [{}, {"seed": 1}, {"noise": "harsh"}, {"toml": ONE_PIEZO}], ids=lambda s: "".join(s)
)
def test_a_later_table_is_as_if_it_had_practised_itself(request, monkeypatch, settings):
    request.node.add_marker(pytest.mark.table(**settings))
    with table_for(request) as first:
        file = first._sim.file
    noise, rng = NOISES[settings.get("noise", "clean")], Random(settings.get("seed", 0))
    alone = SimTable(file, VirtualRig(file), noise, rng)
    practice.calibrate(alone)
    alone.send("terrain", unsensed=False)
    monkeypatch.delattr(practice, "Practice")
    with table_for(request) as later:
        assert later._sim.rig.table_state.calibration == alone.rig.table_state.calibration
        assert later._sim.rng.getstate() == rng.getstate()
