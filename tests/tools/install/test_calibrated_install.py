"""From a calibrated table to an installed one, and calibrating it again."""

import contextlib
import json
import os
from pathlib import Path

from dueltable.hardware import gpio
from dueltable.storage.journal import Journal
from live import dueltable

TABLE = '[[sensor]]\nid = "top"\nrole = "surface"\ngpio = 17\n'


def rates_in(folder):
    with contextlib.closing(Journal(folder / "main.sqlite3")) as journal:
        return journal.load().calibration


def calibrate(lab, *more, **options):
    file = lab.table_file(TABLE)
    return dueltable(
        "calibrate", file, "--simulate", "--quick", "--data", lab.data, *more, **options
    )


def test_a_first_install_brings_the_calibration_and_a_second_leaves_the_journal_alone(lab):
    stage = lab.folder / "stage"
    for noise in ("clean", "deaf"):
        assert calibrate(lab, "--save", "--noise", noise).returncode == 0
        done = dueltable("install", lab.folder / "table.toml", "--data", lab.data, "--root", stage)
        assert done.returncode == 0, done.stderr
    installed, latest = (
        rates_in(stage / "var/lib/dueltable").hits["top"],
        rates_in(lab.data).hits["top"],
    )
    assert latest.times < installed.times == installed.trials


def test_a_folder_that_is_only_readable_is_refused_before_the_first_shot_and_spares_the_plot(lab):
    assert calibrate(lab, "--save").returncode == 0
    options = {"env": os.environ | {"XDG_CACHE_HOME": str(lab.folder / "cache")}}
    if os.geteuid() == 0:
        options["preexec_fn"] = obey_permissions
    lab.data.chmod(0o550)
    refused, plotted = calibrate(lab, "--save", **options), calibrate(lab, "--json", **options)
    lab.data.chmod(0o750)
    assert (refused.returncode, "stop only dueltable-bridge" in refused.stderr) == (1, True)
    assert Path(json.loads(plotted.stdout)["report"]).parent == lab.folder / "cache/dueltable"


def obey_permissions():
    """Root gives up its right to write anywhere, for the program that it is about to start."""
    import ctypes

    drop_capability, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


def test_opening_the_pins_leaves_the_working_directory_where_it_was(tmp_path, monkeypatch):
    monkeypatch.setenv("LG_WD", str(tmp_path))
    monkeypatch.setattr(gpio, "_open_pins", lambda: os.chdir(os.environ["LG_WD"]))
    before = Path.cwd()
    gpio._pin_factory()
    assert Path.cwd() == before
