"""A sheet of SVG to draw on. The y axis points down."""

from xml.etree import ElementTree

Point = tuple[float, float]

INK, GREY, PALE, WHITE = "#1b2230", "#667085", "#eef1f6", "#ffffff"
RED, BLUE, GREEN, ORANGE = "#c62828", "#1259b8", "#1b7a43", "#b85c00"


class Drawing:
    def __init__(self, title: str, width: int, height: int) -> None:
        self._height = height
        self._root = ElementTree.Element(
            "svg",
            {
                "xmlns": "http://www.w3.org/2000/svg",
                "viewBox": f"0 0 {width} {height}",
                "width": str(width),
                "font-family": "DejaVu Sans, Verdana, sans-serif",
                "stroke-linejoin": "round",
            },
        )
        self._add("title").text = title
        # Opaque, so that it reads on a dark page too.
        self._add("rect", width=width, height=height, fill=WHITE)
        self.text(20, 28, title, size=18, bold=True)

    def svg(self) -> str:
        ElementTree.indent(self._root, "")
        return ElementTree.tostring(self._root, encoding="unicode") + "\n"

    def text(
        self,
        x: float,
        y: float,
        text: str,
        anchor: str = "start",
        colour: str = INK,
        size: int = 13,
        *,
        bold: bool = False,
    ) -> None:
        """`y` is the middle of the first line."""
        for number, line in enumerate(text.split("\n")):
            baseline = y + size * (0.35 + 1.35 * number)
            style = {"text_anchor": anchor, "font_weight": "bold" if bold else "normal"}
            self._add("text", x=x, y=baseline, fill=colour, font_size=size, **style).text = line

    def notes(self, *lines: str) -> None:
        self.text(20, self._height - 6 - 17.5 * len(lines), "\n".join(lines), colour=GREY)

    def line(
        self, *points: Point, colour: str = INK, width: float = 2, dashed: bool = False
    ) -> None:
        dashes = {"stroke_dasharray": "6 5"} if dashed else {}
        path = _listed(points)
        self._add("polyline", points=path, fill="none", stroke=colour, stroke_width=width, **dashes)

    def shape(self, *points: Point, fill: str) -> None:
        self._add("polygon", points=_listed(points), fill=fill, stroke=INK, stroke_width=1.5)

    def box(self, x: float, y: float, width: float, height: float, fill: str = PALE) -> None:
        self.shape((x, y), (x + width, y), (x + width, y + height), (x, y + height), fill=fill)

    def dot(self, x: float, y: float, radius: float = 4, fill: str = INK, edge: str = INK) -> None:
        self._add("circle", cx=x, cy=y, r=radius, fill=fill, stroke=edge, stroke_width=1.5)

    def callout(self, part: Point, at: Point, text: str, anchor: str = "start") -> None:
        self.line(part, at, colour=GREY, width=1)
        self.dot(*part, 2, GREY, GREY)
        self.text(at[0] + (6 if anchor == "start" else -6), at[1], text, anchor)

    def _add(self, tag: str, **attributes: str | float) -> ElementTree.Element:
        written = {
            name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 1):g}"
            for name, value in attributes.items()
        }
        return ElementTree.SubElement(self._root, tag, written)


def _listed(points: tuple[Point, ...]) -> str:
    return " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in points)
