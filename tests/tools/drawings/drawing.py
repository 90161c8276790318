"""A titled drawing, in the build guide's style."""

from dueltable.tools.svg import Point, Svg

INK, GREY, PALE, WHITE = "#1b2230", "#667085", "#eef1f6", "#ffffff"
RED, BLUE, GREEN, ORANGE = "#c62828", "#1259b8", "#1b7a43", "#b85c00"


class Drawing(Svg):
    def __init__(self, title: str, width: int, height: int) -> None:
        self._height = height
        font = "DejaVu Sans, Verdana, sans-serif"
        super().__init__(width, height, font_family=font, stroke_linejoin="round")
        self.add("title", title)
        # Opaque, so that it reads on a dark page too.
        self.add("rect", width=width, height=height, fill=WHITE)
        self.text(20, 28, title, size=18, bold=True)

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
            self.add("text", line, x=x, y=baseline, fill=colour, font_size=size, **style)

    def notes(self, *lines: str) -> None:
        self.text(20, self._height - 6 - 17.5 * len(lines), "\n".join(lines), colour=GREY)

    def line(
        self, *points: Point, colour: str = INK, width: float = 2, dashed: bool = False
    ) -> None:
        dashes = {"stroke_dasharray": "6 5"} if dashed else {}
        self.add_points(
            "polyline", points, fill="none", stroke=colour, stroke_width=width, **dashes
        )

    def shape(self, *points: Point, fill: str) -> None:
        self.add_points("polygon", points, fill=fill, stroke=INK, stroke_width=1.5)

    def box(self, x: float, y: float, width: float, height: float, fill: str = PALE) -> None:
        self.shape((x, y), (x + width, y), (x + width, y + height), (x, y + height), fill=fill)

    def dot(self, x: float, y: float, radius: float = 4, fill: str = INK, edge: str = INK) -> None:
        self.add("circle", cx=x, cy=y, r=radius, fill=fill, stroke=edge, stroke_width=1.5)

    def callout(self, part: Point, at: Point, text: str, anchor: str = "start") -> None:
        self.line(part, at, colour=GREY, width=1)
        self.dot(*part, 2, GREY, GREY)
        self.text(at[0] + (6 if anchor == "start" else -6), at[1], text, anchor)
