"""A prompt's buttons. They are in the panel's order, and one that is not on offer takes no room."""

from math import ceil

from pygame import Rect

from dueltable.messages.prompts import Choice, Prompt
from dueltable.messages.readings import NUMBER_BUTTONS
from dueltable_display.frame import Frame
from dueltable_display.paint.boxes import (
    centred,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    grid,
    inset,
    square,
)
from dueltable_display.paint.cache import cached_drawing
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.text import Align, size_that_fits, width_of
from dueltable_display.paint.theme import (
    DARK,
    FAINT,
    LIGHT,
    PAPER_SHADE,
    RAISED,
    Colour,
    mix,
)
from dueltable_display.view import LONGEST_NAME_IN_A_SENTENCE

NAMED_BUTTONS = ("move", "attack", "ok")
LONGEST_SHORT_LABEL = LONGEST_NAME_IN_A_SENTENCE
WIDE_PANEL = 1200
"""From this many units, six keys fit in a row."""
NAMED_ROW = 72
_LOWEST_WITH_DETAIL, _TALLEST_BUTTON = 80, 260
_ROW_WITH_DETAIL = 1.45
_LABEL_SIZE, _EASILY_READ = 60, 36
_LABEL_LINES = 3


def needs_room(prompt: Prompt) -> bool:
    """Whether the choices are sentences, to be listed, rather than a row of keys."""
    numbered = _on(prompt, NUMBER_BUTTONS)
    wordy = any(choice.detail or len(choice.label) > LONGEST_SHORT_LABEL for choice in numbered)
    return prompt.is_question or wordy


def named_rows(prompt: Prompt, in_column: bool, is_tall: bool) -> float:
    """The rows that named buttons need below the numbers. In a column, OK has its own.

    In a tall panel, so has each that comes with a detail.
    """
    numbered, named = _on(prompt, NUMBER_BUTTONS), _on(prompt, NAMED_BUTTONS)
    if not (numbered and named) or len(numbered) + len(named) <= 2:
        return 0
    if is_tall and any(choice.detail for choice in named):
        return sum(height for _, height in _rows_by_detail(named))
    return 2 if in_column and len(named) > 1 and named[-1].button == "ok" else 1


def draw_choices(canvas: Canvas, box: Rect, below: Rect, prompt: Prompt, frame: Frame) -> None:
    """`below` has no height unless the prompt has `named_rows`."""
    numbered, named = _on(prompt, NUMBER_BUTTONS), _on(prompt, NAMED_BUTTONS)
    if below.h:
        groups = [(named, _named_cells(canvas, below, named))]
        groups.append((numbered, _best_cells(canvas, box, numbered)))
    else:
        groups = [(named + numbered, _best_cells(canvas, box, named + numbered))]
    for choices, cells in groups:
        # Labels of very different sizes would seem to differ in importance.
        size = min(_smallest_label(canvas, choices, cells) * 1.25, _LABEL_SIZE)
        for choice, cell in zip(choices, cells, strict=True):
            _button(canvas, cell, choice, size, _colours(canvas, choice.button, prompt, frame))


def _is_stacked(canvas: Canvas, box: Rect) -> bool:
    return box.w < box.h * 1.6 and box.h > 150 * canvas.unit


def _has_icon(choice: Choice) -> bool:
    return choice.label.casefold() == choice.button and choice.button in ("move", "attack")


def _label(choice: Choice) -> str:
    """The key cap already says the 3 of "3 players"."""
    button = choice.button
    return button.upper() if _has_icon(choice) else choice.label.removeprefix(f"{button} ")


def _padding(canvas: Canvas, box: Rect) -> float:
    return min(box.h * 0.1, 12 * canvas.unit)


def _cap_and_words(canvas: Canvas, box: Rect, choice: Choice) -> tuple[Rect, Rect]:
    pad, numbered = _padding(canvas, box), choice.button in NUMBER_BUTTONS
    inner = inset(box, pad)
    if _is_stacked(canvas, box):
        return cut_top(inner, inner.h * 0.5, pad / 2)
    tall = min(inner.h, (110 if numbered or not choice.detail else 64) * canvas.unit)
    wide = width_of(choice.button.upper(), tall * 0.5) + tall * 0.4
    wide = tall * 0.85 if numbered or _has_icon(choice) else wide
    return cut_left(inner, min(wide, inner.w * (0.33 if numbered else 0.4)), pad * 1.3)


@cached_drawing
def _button(
    canvas: Canvas, box: Rect, choice: Choice, size: float, colours: tuple[Colour, Colour, Colour]
) -> None:
    """A key cap with the button's name, and what it does. `colours` are ground, cap and words."""
    ground, cap_colour, ink = colours
    button, label = choice.button, _label(choice)
    canvas.buttons.append((box, button))
    canvas.panel(box, ground, 16)
    cap, words = _cap_and_words(canvas, box, choice)
    canvas.panel(cap, cap_colour, 11)
    on_cap = LIGHT if cap_colour in (DARK, FAINT) else DARK
    if _has_icon(choice):
        canvas.figure(button, square(cap, 0.72), on_cap)
    else:
        lettering = inset(cap, cap.w * 0.08, 0 if button in NUMBER_BUTTONS else cap.h * 0.14)
        canvas.text(button.upper(), lettering, on_cap, size=110, align="centre", shrink=0.1)
    if "card" in choice.command and not _is_stacked(canvas, box):
        face, words = cut_left(words, min(words.h, words.w * 0.16), _padding(canvas, box))
        canvas.portrait(choice.label, face)
    align: Align = "centre" if _is_stacked(canvas, box) else "left"
    if not choice.detail:
        canvas.text(label, words, ink, size=size, lines=_LABEL_LINES, shrink=0, align=align)
        return
    words = centred(words, words.w, min(words.h + _padding(canvas, box), 170 * canvas.unit))
    one_line = width_of(choice.detail, min(36 * canvas.unit, words.h * 0.3), bold=False) < words.w
    title, detail = cut_top(words, words.h * (0.56 if one_line else 0.4))
    canvas.text(label, title, ink, size=56, shrink=0, align=align)
    faded = mix(ink, ground, 0.2)
    canvas.text(choice.detail, detail, faded, size=36, bold=False, lines=3, shrink=0.5, align=align)


def _on(prompt: Prompt, buttons: tuple[str, ...]) -> list[Choice]:
    offered = {choice.button: choice for choice in prompt.choices}
    return [offered[button] for button in buttons if button in offered]


def _rows_by_detail(named: list[Choice]) -> list[tuple[list[Choice], float]]:
    """Each row's choices, and its height in rows. OK's is the last."""
    plain = [choice for choice in named if not choice.detail]
    rows = [([choice], _ROW_WITH_DETAIL) for choice in named if choice.detail]
    rows += [(plain, 1)] if plain else []
    return sorted(rows, key=lambda row: named.index(row[0][-1]))


def _named_cells(canvas: Canvas, box: Rect, named: list[Choice]) -> list[Rect]:
    """OK keeps its corner, so that it never slides under a finger that was on ATTACK."""
    gap, others = canvas.gap * 0.6, len(named) - 1
    rows = _rows_by_detail(named)
    heights = sum(height for _, height in rows)
    if any(choice.detail for choice in named) and box.h > NAMED_ROW * canvas.unit * (heights - 0.2):
        cells, each = dict[Choice, Rect](), (box.h - gap * (len(rows) - 1)) / heights
        for choices, height in rows:
            row, box = cut_top(box, each * height, gap)
            cells.update(zip(choices, grid(row, len(choices), len(choices), gap), strict=True))
        return [cells[choice] for choice in named]
    if named[-1].button != "ok" or not others:
        return grid(box, len(named), len(named), gap)
    if box.h > NAMED_ROW * 1.5 * canvas.unit:
        ok, rest = cut_bottom(box, (box.h - gap) / 2, gap)
    else:
        ok, rest = cut_right(box, box.w / 3, gap)
    return [*grid(rest, others, others, gap), ok]


def _best_cells(canvas: Canvas, box: Rect, choices: list[Choice]) -> list[Rect]:
    """In the fewest columns that are easily read, or else in those that read best."""
    count = len(choices)
    if any(choice.detail for choice in choices):
        cramped = count > 3 or (count > 1 and box.h < count * _LOWEST_WITH_DETAIL * canvas.unit)
        return _cells(canvas, box, count, 2 if cramped and box.w > box.h * 2.2 else 1)
    layouts = (_cells(canvas, box, count, columns) for columns in sorted({1, 2, 3, count or 1}))
    return max(
        layouts, key=lambda cells: min(_smallest_label(canvas, choices, cells), _EASILY_READ)
    )


def _cells(canvas: Canvas, box: Rect, count: int, columns: int) -> list[Rect]:
    """The last row's cells widen to fill it."""
    gap, cells = canvas.gap * 0.6, list[Rect]()
    rows = ceil(count / columns)
    for row in grid(cut_top(box, rows * _TALLEST_BUTTON * canvas.unit)[0], rows, 1, gap):
        across = min(columns, count - len(cells))
        cells += grid(row, across, across, gap)
    return cells


def _smallest_label(canvas: Canvas, choices: list[Choice], cells: list[Rect]) -> float:
    """In units."""
    largest = _LABEL_SIZE * canvas.unit
    sizes = (
        size_that_fits(_label(c), _cap_and_words(canvas, cell, c)[1], largest, _LABEL_LINES)
        for c, cell in zip(choices, cells, strict=True)
        if _label(c)
    )
    return min(sizes, default=largest) / canvas.unit if canvas.unit else 0


def _colours(
    canvas: Canvas, button: str, prompt: Prompt, frame: Frame
) -> tuple[Colour, Colour, Colour]:
    if prompt.is_question:
        cap = FAINT if button in NUMBER_BUTTONS and frame.effect("question") else DARK
        return (DARK, LIGHT, LIGHT) if button in frame.held else (PAPER_SHADE, cap, DARK)
    accent = canvas.colour_of(prompt.seat) if prompt.seat else LIGHT
    if button in frame.held:
        return accent, DARK, DARK
    return RAISED, accent, LIGHT
