"""Reads a table file and says where it is wrong and how to mend it."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from dueltable.errors import UsageError, quote, suggest
from dueltable.messages.readings import BUTTONS
from dueltable.table_file.model import (
    Camera,
    Lens,
    Node,
    Panel,
    Pitch,
    Section,
    Sensor,
    TableFile,
    TableSection,
)
from dueltable.table_file.wiring import mistakes
from dueltable.text_files import read_text
from dueltable.validation import complaint, key_path

_SECTIONS: dict[str, type[Section]] = {
    "table": TableSection,
    "node": Node,
    "sensor": Sensor,
    "panel": Panel,
    "camera": Camera,
    "pitch": Pitch,
}
_BY_GAME = ("cards", "house_rules")


def load_table(path: Path | None) -> TableFile:
    """With no file, the keyboard-only table `main`."""
    return parse_table(read_table_text(path), str(path)) if path else TableFile()


def read_table_text(path: Path) -> str:
    """Text pasted from a web page has no-break spaces, which TOML does not allow."""
    return read_text(path, UsageError).replace("\xa0", " ")


def parse_table(text: str, name: str = "table file") -> TableFile:
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{name}: is not valid TOML: {error}.") from None
    if not data:
        raise UsageError(f'{name}: is empty. Begin it with [table] and id = "main".')
    try:
        table = TableFile.model_validate(data)
    except ValidationError as error:
        # A mistyped key is also reported as missing, and the typo is the better lead.
        findings = sorted(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        problems = [_describe(finding, data) for finding in findings]
    else:
        problems = mistakes(table)
    if problems:
        raise UsageError("\n".join(f"{name}: {problem}" for problem in problems[:10]))
    return table


def _describe(finding: ErrorDetails, data: dict[str, Any]) -> str:
    section, *keys = finding["loc"]
    assert isinstance(section, str)
    if section == "cards":
        return 'under the heading [cards], give each game a file, as in disc-duelers = "mine.csv".'
    if section == "house_rules":
        return "write house rules under a game's heading, such as [house_rules.disc-duelers]."
    if section not in _SECTIONS:
        return f"unknown key {quote(section)}. {suggest(section, [*_SECTIONS, *_BY_GAME])}"
    place = f"[{section}]"
    if keys and isinstance(index := keys[0], int):
        entry = data[section][index]
        name = entry.get("id") if isinstance(entry, dict) else None
        place = f"{section} {quote(name)}" if name else f"{section} number {index + 1}"
        keys = keys[1:]
    if not keys and finding["type"] == "value_error":
        return f"{place} {finding['ctx']['error']}"
    if not keys:
        heading = f"[{section}]" if section in ("table", "camera", "pitch") else f"[[{section}]]"
        return f"write each {section} under the heading {heading}."
    if finding["type"] == "extra_forbidden":
        known = (Lens if len(keys) > 1 else _SECTIONS[section]).model_fields
        return f"{place}: unknown key {quote(keys[-1])}. {suggest(str(keys[-1]), known)}"
    if keys[-1] == "[key]" and section == "pitch":
        return f"{place}: {complaint(finding, f'a key of {keys[0]}')}"
    if keys[-1] == "[key]":
        return f"{place}: unknown button {quote(keys[1])}. {suggest(str(keys[1]), BUTTONS)}"
    return f"{place}: {complaint(finding, key_path(keys))}"


def checked_table_id(table_id: str) -> str:
    try:
        return TableSection(id=table_id).id
    except ValidationError as error:
        raise UsageError(complaint(error.errors()[0], "--table-id")) from None
