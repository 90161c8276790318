"""Finds the presets that ship with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def shipped(relative: str) -> Path:
    """A wheel holds `config/` under `_data`; a checkout holds it at the top."""
    installed = _PACKAGE / "_data"
    return (installed if installed.is_dir() else _PACKAGE.parent.parent) / relative
