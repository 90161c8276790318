"""What a calibration has gathered so far. It is kept when one is cut short."""

from collections import Counter
from pathlib import Path

from pydantic import BaseModel, ValidationError

from dueltable.errors import DuelTableError
from dueltable.messages.waveforms import Waveform
from dueltable.referee.calibration.drills import Drill, Trial
from dueltable.table_file.model import TableFile
from dueltable.text_files import read_text


class Measurements(BaseModel):
    wiring: list[str]
    floors: dict[str, int] = {}
    """The threshold at which each piezo listened, if its node obeys thresholds."""
    trials: list[Trial] = []
    waveforms: dict[str, dict[str, Waveform]] = {}
    """By sensor, and then "quiet", "soft" or "hard"."""

    def taken(self, drill: Drill) -> int:
        return Counter(trial.drill for trial in self.trials)[drill]

    def save(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(self.model_dump_json(), encoding="utf-8")
        except OSError as error:
            raise DuelTableError(f"{path}: cannot be written: {error.strerror}.") from None


def new_measurements(table: TableFile) -> Measurements:
    return Measurements(wiring=[s.model_dump_json(exclude={"threshold"}) for s in table.sensors])


def earlier_measurements(table: TableFile, path: Path) -> Measurements:
    if not path.exists():
        raise DuelTableError("No calibration of this table was cut short. Leave out --resume.")
    try:
        measurements = Measurements.model_validate_json(read_text(path))
    except ValidationError:
        raise DuelTableError(f"{path}: is damaged. Leave out --resume to start again.") from None
    if measurements.wiring != new_measurements(table).wiring:
        raise DuelTableError("The sensors have changed since those shots. Leave out --resume.")
    return measurements
