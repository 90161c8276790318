"""The table file and the match that the live measurements play on."""

from collections.abc import Sequence
from pathlib import Path

from dueltable.messages.readings import BUTTONS
from dueltable.sim.fake_node import FakeNode

PANEL = "shared"
START = {
    "do": "start",
    "game": "disc-duelers",
    "first": "A",
    "options": {"setup_round": False},
    "players": [{"name": "Ana", "discs": 5}, {"name": "Bo", "discs": 5}],
}


def table_file(folder: Path, table_id: str, nodes: Sequence[FakeNode], sensors: str = "") -> Path:
    """The first node has the panel."""
    buttons = ", ".join(f"{button} = {number}" for number, button in enumerate(BUTTONS))
    lines = [f'[table]\nid = "{table_id}"']
    lines += [f"[[node]]\nid = '{node.id}'\nport = '{node.port}'" for node in nodes]
    lines += [f'[[panel]]\nid = "{PANEL}"\nnode = "{nodes[0].id}"\nbuttons = {{ {buttons} }}']
    (path := folder / "table.toml").write_text("\n".join([*lines, sensors]), encoding="utf-8")
    return path


def sensor(name: str, role: str, wire: str) -> str:
    return f'[[sensor]]\nid = "{name}"\nrole = "{role}"\n{wire}\n'
