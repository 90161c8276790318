import asyncio
import contextlib
import json
import os
import shutil
import signal
import sys
from xml.etree import ElementTree

import pytest

import live
from dueltable.errors import DuelTableError
from dueltable.package_data import shipped
from dueltable.sim.fake_node import FakeNode
from dueltable.sim.noise import NOISES
from dueltable.sim.tunable_node import TunableNode
from dueltable.storage.data_folder import TableFiles
from dueltable.storage.journal import Journal
from dueltable.table_file.loader import load_table
from dueltable.tools.calibrate import hardware_reader
from dueltable.tools.calibrate.run import Job, calibrate
from dueltable.tools.calibrate.simulated import SimulatedOperator

TABLE = """# Ours.
node = [{ id = "north" }]
panel = [{ id = "shared", buttons = { ok = 5 } }]

[[sensor]]
id = "top <b>&"
role = "surface"
node = "north"
piezo = 0  # under the middle

[[sensor]]
id = "tray"
role = "edge"
gpio = 17
"""


def job_for(folder, **more):
    if not (path := folder / "table.toml").exists():
        path.write_text(TABLE)
    return Job(path, load_table(path), TableFiles(folder, "main"), quick=True, **more)


def run(job, operator_type=SimulatedOperator, node_type=TunableNode):
    async def session():
        operator = operator_type(job.table, NOISES["clean"], 0)
        with operator.wired(node_type) as reader:
            return await calibrate(job, reader, operator)

    results, _ = asyncio.run(session())
    return results, {sensor["role"]: sensor for sensor in results["sensors"]}


def stored_rates(path):
    with contextlib.closing(Journal(path)) as journal:
        return journal.load().calibration


def test_thresholds_reach_the_table_file_and_rates_reach_the_journal(tmp_path):
    results, found = run(job := job_for(tmp_path))
    assert [s.threshold for s in load_table(job.path).sensors] == [
        found["surface"]["threshold"],
        None,
    ]
    assert "# under the middle" in job.path.read_text()
    assert (tmp_path / "table.toml.backup-1").read_text() == TABLE
    hits = stored_rates(job.files.journal).hits
    assert [(tally.times, tally.trials) for tally in hits.values()] == [(20, 20), (4, 4)]
    svg = ElementTree.parse(results["report"])
    assert "top <b>&: good" in [each.text for each in svg.iter()]
    assert sum(len(each.get("points", "").split()) == 256 for each in svg.iter()) == 3


def test_a_node_that_obeys_only_who_is_measured_as_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr(hardware_reader, "ANSWER_SECONDS", 0.01)
    _, found = run(job := job_for(tmp_path), node_type=FakeNode)
    assert (found["surface"]["condition"], found["surface"]["threshold"]) == ("good", None)
    assert job.path.read_text() == TABLE


def test_back_discards_a_shot_and_a_miss_counts_despite_the_thump(tmp_path):
    class Clumsy(SimulatedOperator):
        mishaps = iter([("back", 1), ("ok", 0.01)])

        async def shoot(self, drill):
            if (mishap := next(self.mishaps, None)) is None:
                return await super().shoot(drill)
            await self.wait_until(self.now + 2)
            await self._ring([(self.now, "top <b>&", 300)])
            await self.wait_until(self.now + mishap[1])
            return self._reader.push(mishap[0], True, self.now)

    _, found = run(job_for(tmp_path), Clumsy)
    assert found["surface"]["hits"] == {"times": 19, "trials": 20}


def test_a_stop_changes_nothing_and_resume_goes_on(tmp_path):
    shots = []

    class Tiring(SimulatedOperator):
        async def shoot(self, drill):
            shots.append(drill)
            if len(shots) == 8:
                return self._reader.push("stop", True, self.now)
            return await super().shoot(drill)

    with pytest.raises(DuelTableError, match="input closed"):
        run(job := job_for(tmp_path), Tiring)
    assert (job.path.read_text(), job.files.journal.exists()) == (TABLE, False)
    results, _ = run(job_for(tmp_path, resume=True), Tiring)
    assert results["shots"] == len(shots) - 1 == 41
    assert not job.measurements_path.exists()


def test_a_deaf_surface_is_named_and_the_simulation_stores_nothing(tmp_path):
    path = shutil.copy(shipped("config/simulated.toml"), tmp_path / "table.toml")
    done = live.dueltable(
        "calibrate", path, "--simulate", "--noise", "deaf", "--data", tmp_path, "--json"
    )
    deaf = [s["id"] for s in json.loads(done.stdout)["sensors"] if s["condition"] == "deaf"]
    assert deaf == ["surface-north", "surface-south"]
    assert path.read_text() == shipped("config/simulated.toml").read_text()
    assert not list(tmp_path.glob("*.sqlite3"))


def test_a_running_table_is_named_and_can_be_reached_through_its_broker(lab):
    path = lab.table_file('[[sensor]]\nid = "top"\nrole = "surface"\nmqtt = true')
    daemon = lab.service("daemon", path)
    command = ("calibrate", path, "--data", lab.data, "--simulate", "--save", "--quick")
    refused = live.dueltable(*command)
    assert (refused.returncode, "stop it first" in refused.stderr) == (1, True)
    assert live.dueltable(*command, "--broker", daemon.broker).returncode == 0
    assert stored_rates(lab.data / "main.sqlite3").hits["top"].trials == 20


@pytest.mark.parametrize("stop", ["ctrl-c", "closed input"])
def test_at_the_keyboard_a_stop_keeps_the_shots_and_changes_nothing(lab, monkeypatch, stop):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    path = lab.table_file('[[sensor]]\nid = "top"\nrole = "surface"\ngpio = 4')
    command = (sys.executable, "-m", "dueltable", "calibrate", path, "--data", lab.data)
    keys, keyboard = os.pipe()
    process = lab.spawn(*command, stdin=keys)
    os.close(keys)
    with os.fdopen(keyboard, "wb", buffering=0) as typing:
        live.wait_until(lambda: "Drill 1 of 4" in process.errors())
        typing.write(b"\n")
        live.wait_until(lambda: "1/30  nothing heard" in process.errors())
        process.send_signal(signal.SIGINT) if stop == "ctrl-c" else typing.close()
        assert process.wait(live.TIMEOUT) == 1
    assert "Shots kept: 1. Add --resume" in process.errors()
    assert "Traceback" not in process.errors()
    assert not list(lab.data.glob("*.sqlite3"))
