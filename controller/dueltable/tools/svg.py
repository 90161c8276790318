"""Writes SVG. The y axis points down."""

from collections.abc import Iterable
from xml.etree import ElementTree

Point = tuple[float, float]


class Svg:
    """In an attribute's name, `_` stands for `-`. Numbers are written to one decimal place."""

    def __init__(self, width: int, height: int, /, **attributes: str | float) -> None:
        frame = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"0 0 {width} {height}"}
        self._root = ElementTree.Element("svg", frame | _written({"width": width, **attributes}))

    def add(self, tag: str, text: str | None = None, **attributes: str | float) -> None:
        ElementTree.SubElement(self._root, tag, _written(attributes)).text = text

    def add_points(self, tag: str, points: Iterable[Point], **attributes: str | float) -> None:
        listed = " ".join(f"{_number(x)},{_number(y)}" for x, y in points)
        self.add(tag, None, points=listed, **attributes)

    def svg(self) -> str:
        ElementTree.indent(self._root, "")
        return ElementTree.tostring(self._root, encoding="unicode") + "\n"


def _written(attributes: dict[str, str | float]) -> dict[str, str]:
    return {
        name.replace("_", "-"): value if isinstance(value, str) else _number(value)
        for name, value in attributes.items()
    }


def _number(value: float) -> str:
    return f"{round(value, 1):g}"
