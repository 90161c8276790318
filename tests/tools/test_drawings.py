import re
from pathlib import Path
from xml.etree import ElementTree

from dueltable.table_file.loader import parse_table
from dueltable.table_file.pin_map import pin_map
from dueltable.tools.init.presets import preset_text
from tools.drawings import nodes, pi_header
from tools.drawings.catalogue import drawings
from tools.init.builder import panel, table_of

DOCS = Path(__file__).parents[2] / "docs"


def row_of(drawing, label):
    texts = ElementTree.fromstring(drawing.svg()).findall("{*}text")
    y = next(float(text.get("y")) for text in texts if text.text == label)
    return {text.text for text in texts if abs(float(text.get("y")) - y) < 2}


def test_the_committed_drawings_are_current():
    committed = {path.name: path.read_text("utf-8") for path in (DOCS / "drawings").iterdir()}
    assert committed == drawings(), "PYTHONPATH=tests python -m tools.drawings docs/drawings"


def test_the_manual_shows_every_drawing():
    manual = "".join(page.read_text("utf-8") for page in DOCS.rglob("*.md"))
    assert set(re.findall(r"drawings/([\w-]+\.svg)\)", manual)) == set(drawings())


def test_a_changed_pin_map_moves_the_wire():
    pins = pin_map()._replace(piezos=pin_map().piezos[::-1])
    drawing = nodes.sensor_nodes(parse_table(preset_text("full")), pins)
    assert row_of(drawing, "piezo circuit, block-2") >= {"A4", "piezo = 1"}


def test_a_button_is_drawn_at_its_place_on_the_header():
    drawing = pi_header.wiring("mine", parse_table(table_of(panel(ok=17))))
    assert row_of(drawing, "button OK") >= {"GPIO 17", "11"}
