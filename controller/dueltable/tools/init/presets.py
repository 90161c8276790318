"""The table files that `init` starts from."""

from dueltable.errors import UsageError, quote, suggest
from dueltable.package_data import shipped

PRESETS = ("buttons", "gpio", "full", "webcam")
"""The first is the default."""


def preset_text(name: str) -> str:
    if name not in PRESETS:
        raise UsageError(f"There is no preset {quote(name)}. {suggest(name, PRESETS)}")
    return shipped(f"config/tables/{name}.toml").read_text(encoding="utf-8")


def summary(name: str) -> str:
    return preset_text(name).partition("\n")[0].removeprefix("# ")
