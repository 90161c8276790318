"""Lays labels out at true scale on the pages of a PDF, each page with a ruler."""

import io
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple, Protocol

import pymupdf_fonts  # type: ignore[import-untyped]
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
RULER_MM = 100
_MARGIN, _GAP, _HEADING = 12.0, 1.0, 22.0
_CAP_HEIGHT = 0.69


class Label(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def size(self) -> tuple[float, float]: ...

    def draw(self, pdf: Canvas) -> None:
        """In millimetres around its centre. The pen is set for a cutting line."""


class Placed(NamedTuple):
    label: Label
    x: float
    y: float


def lay_out(labels: Iterable[Label], paper: str) -> list[list[Placed]]:
    """Pages of rows. A label of another size starts a new row."""
    page_width, page_height = PAPERS[paper]
    pages: list[list[Placed]] = []
    left, top, row_size = _MARGIN, 0.0, (0.0, 0.0)
    for label in labels:
        width, height = label.size
        if label.size != row_size or left + width > page_width - _MARGIN:
            left, top, row_size = _MARGIN, top - row_size[1] - _GAP, label.size
        if top - height < _MARGIN:
            pages.append([])
            top = page_height - _MARGIN - _HEADING
        pages[-1].append(Placed(label, left + width / 2, top - height / 2))
        left += width + _GAP
    return pages


def pdf_of(pages: Sequence[Sequence[Placed]], paper: str) -> bytes:
    width, height = PAPERS[paper]
    file = io.BytesIO()
    pdf = Canvas(file, pagesize=(width * mm, height * mm), invariant=True)
    pdf.setTitle("Duel Table markers")
    pdf.setViewerPreference("PrintScaling", "None")
    for number, page in enumerate(pages, 1):
        pdf.scale(mm, mm)
        pdf.setLineWidth(0.15)
        _draw_heading(pdf, height - _MARGIN, f"Duel Table markers, page {number} of {len(pages)}")
        pdf.setStrokeGray(0.45)
        for label, x, y in page:
            pdf.saveState()
            pdf.translate(x, y)
            label.draw(pdf)
            pdf.restoreState()
        pdf.showPage()
    pdf.save()
    return file.getvalue()


def write_centred(pdf: Canvas, text: str, y: float, size: float, width: float) -> None:
    """At that size, or as much smaller as fits the width."""
    size = min(size, width / max(_font().stringWidth(text, 1), 0.01))
    pdf.setFont(_font().fontName, size)
    pdf.setFillGray(0)
    pdf.drawCentredString(0, y - size * _CAP_HEIGHT / 2, text)


def can_print(text: str) -> bool:
    return all(ord(character) in _font().face.charToGlyph for character in text)


@cache
def _font() -> TTFont:
    """The overlay's own."""
    font = TTFont("FiraGO-Bold", io.BytesIO(pymupdf_fonts.myfont("figbo")))
    registerFont(font)
    return font


def _draw_heading(pdf: Canvas, top: float, title: str) -> None:
    pdf.setFont(_font().fontName, 3.2)
    pdf.drawString(_MARGIN, top - 3, f"{title}. Print at 100%, not “fit to page”.")
    base = top - 12
    pdf.drawString(_MARGIN + RULER_MM + 5, base, f"This ruler must measure {RULER_MM} mm.")
    pdf.line(_MARGIN, base, _MARGIN + RULER_MM, base)
    pdf.setFont(_font().fontName, 2.5)
    for tick in range(RULER_MM + 1):
        length = 4 if tick % 10 == 0 else 2.8 if tick % 5 == 0 else 1.6
        pdf.line(_MARGIN + tick, base, _MARGIN + tick, base + length)
        if tick % 10 == 0:
            pdf.drawCentredString(_MARGIN + tick, base - 3.2, str(tick))
