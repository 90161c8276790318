"""Builds the table that a test's markers and the project's settings ask for."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, Literal

import pytest
from pydantic import BaseModel, ConfigDict

from dueltable.errors import DuelTableError, UsageError, quote, suggest
from dueltable.messages.wire import Json
from dueltable.sim import practice
from dueltable.sim.noise import NOISES
from dueltable.sim.simulate import Plan
from dueltable.sim.table import SimTable
from dueltable.table.config import TableConfig
from dueltable.table_file.loader import parse_table
from dueltable.table_file.model import TableFile
from dueltable.testing._table import Backend, Table
from dueltable.testing._virtual import VirtualBackend
from dueltable.validation import parse

_MARK = "@pytest.mark.table"
_PRACTISED: dict[tuple[str, str, int], tuple[Json, tuple[Any, ...]]] = {}


class _Wanted(BaseModel):
    model_config = ConfigDict(strict=True)

    file: str | Path | None = None
    toml: str | None = None
    sensors: Literal["panels"] | None = None
    noise: Literal["clean", "typical", "harsh", "deaf"] = "clean"
    calibrated: bool = True
    seed: int = 0


@contextlib.contextmanager
def table_for(request: pytest.FixtureRequest) -> Iterator[Table]:
    try:
        wanted = _wanted(request)
        file = _table_file(wanted, request.config)
    except DuelTableError as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None
    with contextlib.ExitStack() as parts:
        if _is_wired(request):
            from dueltable.testing._wired import wired_backend

            folder = request.getfixturevalue("tmp_path")
            backend: Backend = parts.enter_context(wired_backend(file, folder))
        else:
            backend = VirtualBackend(file, salt=str(wanted.seed or ""))
        sim = SimTable(file, backend.rig, NOISES[wanted.noise], Random(wanted.seed))
        if wanted.calibrated and TableConfig.of(file).piezos:
            _calibrate(sim, wanted)
        yield Table(sim, backend, wanted.seed)


def _calibrate(sim: SimTable, wanted: _Wanted) -> None:
    """Practice is nearly all of a table's set-up, so tables that are alike share its result."""
    key = sim.file.model_dump_json(), wanted.noise, wanted.seed
    if key not in _PRACTISED:
        _PRACTISED[key] = practice.measured_rates(sim), sim.rng.getstate()
    rates, rng_state = _PRACTISED[key]
    # A test must play the same whether or not it was the one that practised.
    sim.rng.setstate(rng_state)
    sim.send("calibrate", rates=rates)
    sim.send("terrain", unsensed=False)


def _is_wired(request: pytest.FixtureRequest) -> bool:
    if way := getattr(request, "param", None):
        return bool(way == "wired")
    marked = request.node.get_closest_marker("wired")
    return bool(marked or request.config.getoption("--dueltable-wired"))


def _wanted(request: pytest.FixtureRequest) -> _Wanted:
    marker = request.node.get_closest_marker("table")
    given = dict(marker.kwargs) if marker else {}
    if marker and marker.args:
        if len(marker.args) > 1 or "file" in given:
            raise UsageError(f"{_MARK} takes one file. Give its other settings by name.")
        given["file"] = marker.args[0]
    for key in given.keys() - _Wanted.model_fields.keys():
        advice = suggest(key, _Wanted.model_fields)
        raise UsageError(f"{_MARK} has no setting {quote(key)}. {advice}")
    wanted = parse(_Wanted, given, _MARK)
    if wanted.file is not None and wanted.toml is not None:
        raise UsageError(f"{_MARK} takes a file or toml=, but not both.")
    return wanted


def _table_file(wanted: _Wanted, config: pytest.Config) -> TableFile:
    if wanted.toml is not None:
        file = parse_table(wanted.toml, f"{_MARK}(toml=…)")
    else:
        name = wanted.file or config.getini("dueltable_file")
        file = Plan(wanted.seed, table=config.rootpath / name if name else None).table_file()
    return file.model_copy(update={"sensors": []}) if wanted.sensors == "panels" else file
