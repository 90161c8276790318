"""Text that stays in its box: it wraps, then shrinks, and only then is cut short."""

import re
from bisect import bisect_right
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import Rect, Surface

from dueltable_display.paint.dirty_rects import DirtyRectPainter
from dueltable_display.paint.fonts import printable, runs
from dueltable_display.paint.theme import LIGHT, Colour

Align = Literal["left", "centre", "right"]

LINE_HEIGHT = 1.2
_ASCENT = 0.94
_MEASURING_SIZE = 96
# Opening a font is slow, so only these sizes are used.
_SIZES = sorted({round(6 * 1.07**step) for step in range(68)})
_BETWEEN_CLAUSES = re.compile(r"(?<=[,:;]) ")
# A figure stays with the word before it, as in "takes 1".
_BETWEEN_WORDS = re.compile(r"(?<![^\W\d]) | (?!\d)")


class Written(NamedTuple):
    text: str
    box: Rect
    size: int
    whole: bool


def write(
    surface: Surface | DirtyRectPainter,
    text: str,
    box: Rect,
    size: float,
    colour: Colour = LIGHT,
    *,
    bold: bool = True,
    align: Align = "left",
    lines: int = 1,
    shrink: float = 0.6,
) -> Written:
    """Centres the text vertically, at `size` pixels or down to `shrink` times that."""
    largest = min(size, box.h / LINE_HEIGHT)
    fitted, rows, whole = _fit(text, box.w, box.h, largest, largest * shrink, bold, lines)
    pitch = int(fitted * LINE_HEIGHT)
    top = box.y + (box.h - pitch * len(rows)) // 2
    covered = []
    for number, row in enumerate(rows):
        image = _line(row, fitted, colour, bold, box.w)
        spare = box.w - image.get_width()
        left = box.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
        covered.append(Rect(left, top + number * pitch, image.get_width(), pitch))
        surface.blit(image, (left, covered[-1].y - _headroom(fitted)))
    used = covered[0].unionall(covered) if covered else Rect(box.topleft, (0, 0))
    return Written(" ".join(rows), used, fitted, whole)


def size_that_fits(text: str, box: Rect, size: float, lines: int) -> int:
    """The largest size up to `size` at which bold text is whole."""
    return _fit(text, box.w, box.h, min(size, box.h / LINE_HEIGHT), 0, True, lines)[0]


def rows_of(text: str, size: float, width: int) -> int:
    """How many lines plain text needs at that size."""
    words = _BETWEEN_WORDS.split(printable(text))
    return len(_wrap(words, width / max(size, 1), len(words), False))


@lru_cache(maxsize=1024)
def width_of(text: str, size: float, bold: bool = True) -> float:
    return _ems(printable(text), bold) * size + 2


@lru_cache(maxsize=1024)
def _fit(
    text: str, width: int, height: int, largest: float, smallest: float, bold: bool, lines: int
) -> tuple[int, tuple[str, ...], bool]:
    text = printable(text)
    allowed = _SIZES[: bisect_right(_SIZES, largest)]
    if not (text and allowed and width > 0):
        return 0, (), not text
    for size in [size for size in reversed(allowed) if size >= smallest] or allowed[-1:]:
        most_rows = min(lines, int(height / size / LINE_HEIGHT))
        for breaks in (_BETWEEN_CLAUSES, _BETWEEN_WORDS):
            rows = _wrap(breaks.split(text), width / size, most_rows, bold)
            if all(_ems(row, bold) <= width / size for row in rows):
                return size, rows, True
    return size, tuple(_shorten(row, width / size, bold) for row in rows), False


def _wrap(pieces: list[str], ems: float, most_rows: int, bold: bool) -> tuple[str, ...]:
    first, *words = pieces
    rows = [first]
    for word in words:
        if len(rows) >= most_rows or _ems(f"{rows[-1]} {word}", bold) <= ems:
            rows[-1] += f" {word}"
        else:
            rows.append(word)
    return tuple(rows)


def _shorten(row: str, ems: float, bold: bool) -> str:
    if _ems(row, bold) <= ems:
        return row
    kept = bisect_right(range(1, len(row)), ems, key=lambda n: _ems(row[:n] + "…", bold))
    return row[:kept].rstrip() + "…"


@lru_cache(maxsize=4096)
def _ems(text: str, bold: bool) -> float:
    pixels = sum(run.font(_MEASURING_SIZE).size(run.text)[0] for run in runs(text, bold))
    return pixels / _MEASURING_SIZE


def _headroom(size: int) -> int:
    """Room above and below a line, for stacked accents and for taller fallback fonts."""
    return size // 4


@lru_cache(maxsize=512)
def _line(text: str, size: int, colour: Colour, bold: bool, widest: int) -> Surface:
    pieces = []
    for run in runs(text, bold):
        font = run.font(size)
        if font.size(run.text)[0]:
            # SDL_ttf lowers the baseline when an accent rises above the font's ascent.
            tops = [glyph[3] for glyph in font.metrics(run.text) if glyph]
            pieces.append((font.render(run.text, True, colour), max([font.get_ascent(), *tops])))
    width = sum(piece.get_width() for piece, _ in pieces)
    height = int(size * LINE_HEIGHT) + 2 * _headroom(size)
    image = Surface((width, height), pygame.SRCALPHA)
    image.fill((*colour, 0))
    left, baseline = 0, _headroom(size) + round(size * _ASCENT)
    for piece, ascent in pieces:
        image.blit(piece, (left, baseline - ascent))
        left += piece.get_width()
    # Hinting can make a line a few pixels wider than it measured.
    return pygame.transform.smoothscale(image, (widest, height)) if width > widest else image
