"""What is to be different this time. Anything left unset stays as it was recorded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import BaseModel

from dueltable.errors import Refusal, UsageError, quote, suggest
from dueltable.messages.serial_lines import MAX_PEAK
from dueltable.messages.wire import decode
from dueltable.referee.calibration.rates import Calibration
from dueltable.referee.sounds import BEAM, KIND_BY_ROLE, Knock
from dueltable.table.config import TableConfig
from dueltable.table_file.model import TableFile
from dueltable.text_files import read_text
from dueltable.validation import parse


class _CalibrationFile(BaseModel):
    rates: Calibration


@dataclass(frozen=True)
class Settings:
    table: TableFile | None = None
    settle_ms: int | None = None
    confidence: float | None = None
    thresholds: Mapping[str, int] = field(default_factory=dict)
    calibration: Calibration | None = None

    def config(self, recorded: TableConfig) -> TableConfig:
        config = replace(TableConfig.of(self.table), sure=recorded.sure) if self.table else recorded
        settle = config.settle if self.settle_ms is None else self.settle_ms / 1000
        return replace(config, settle=settle, sure=self.confidence or config.sure)

    def check(self, recorded: TableConfig) -> None:
        sensors = self.config(recorded).roles
        for sensor in self.thresholds:
            if sensor not in sensors:
                advice = suggest(sensor, sensors)
                raise UsageError(f"--threshold: there is no sensor {quote(sensor)}. {advice}")
        if self.table and recorded.roles and not recorded.roles.keys() & sensors:
            names = ", ".join(recorded.roles)
            raise UsageError(f"--table: it has none of the recording's sensors ({names}).")

    def hears(self, config: TableConfig, sensor: str, peak: float) -> bool:
        in_file = {s.id: s.threshold for s in self.table.sensors} if self.table else {}
        threshold = self.thresholds.get(sensor) or in_file.get(sensor) or 0
        return sensor in config.roles and peak >= threshold

    def heard(self, config: TableConfig, knocks: Sequence[Knock]) -> tuple[Knock, ...]:
        return tuple(
            replace(knock, kind=KIND_BY_ROLE.get(config.roles[knock.sensor], BEAM))
            for knock in knocks
            if self.hears(config, knock.sensor, knock.peak)
        )


def thresholds_from(pairs: Sequence[str]) -> dict[str, int]:
    thresholds = {}
    for pair in pairs:
        sensor, _, number = pair.rpartition("=")
        if not (sensor and number.isdecimal() and len(number) < 4 and 0 < int(number) <= MAX_PEAK):
            raise UsageError(
                f"--threshold should look like block-1=25, with 1 to {MAX_PEAK}, not {quote(pair)}."
            )
        thresholds[sensor] = int(number)
    return thresholds


def load_calibration(name: str) -> Calibration:
    """From what `calibrate --json` printed; "none" is a table that was never calibrated."""
    if name == "none":
        return Calibration()
    try:
        return parse(_CalibrationFile, decode(read_text(Path(name), UsageError)), "it").rates
    except Refusal as refusal:
        why = refusal.message.removeprefix("it: ")
        raise UsageError(
            f"{name}: is not what `dueltable calibrate --json` prints. {why}"
        ) from None
