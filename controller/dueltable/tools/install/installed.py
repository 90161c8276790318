"""Reads the installed table's choices from its files, so that a new install keeps them."""

import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

from dueltable.services.web.address import WebAddress
from dueltable.tools.install import paths
from dueltable.tools.install.contents import Choices


def installed_choices(root: Path, python: Path) -> Choices:
    def find(place: PurePosixPath, pattern: str) -> re.Match[str] | None:
        file = paths.under(root, place)
        return re.search(pattern, file.read_text("utf-8"), re.M) if file.exists() else None

    choices = Choices(python)
    if not paths.under(root, paths.TARGET).exists():
        return choices
    if listener := find(paths.BROKER_SETTINGS, r"^listener (\d+)( \S+)?$"):
        choices = replace(choices, port=int(listener[1]), on_network=not listener[2])
    if web := find(paths.unit("web"), r"^ExecStart=.* --web (\S+)"):
        choices = replace(choices, web=WebAddress.parse(web[1]))
    if display := find(paths.unit("display"), r"^ExecStart=.* --layout=(\w+)( --mute)?"):
        return replace(choices, layout=display[1], mute=bool(display[2]))
    return replace(choices, with_display=paths.under(root, paths.unit("display")).exists())
