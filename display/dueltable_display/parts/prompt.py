"""The open prompt. The referee's question is the only light panel on a dark screen."""

from pygame import Rect

from dueltable.messages.prompts import Prompt
from dueltable.messages.state import Turn
from dueltable_display.frame import Frame
from dueltable_display.paint.boxes import (
    centred,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    grid,
    inset,
)
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.text import width_of
from dueltable_display.paint.theme import (
    AMBER,
    DARK,
    FAINT,
    LIGHT,
    MUTED,
    PANEL,
    RAISED,
)
from dueltable_display.parts.choices import NAMED_ROW, WIDE_PANEL, draw_choices, named_rows
from dueltable_display.parts.paragraphs import draw_paragraphs
from dueltable_display.view import View

_COLUMN = 800
_TALL = 560
_UNDO_HINT = "hold to undo".replace(" ", "\N{NO-BREAK SPACE}")


def draw_prompt(canvas: Canvas, box: Rect, prompt: Prompt, view: View, frame: Frame) -> None:
    unit = canvas.unit
    if prompt.is_question:
        canvas.panel(box, AMBER)
        canvas.panel(inset(box, 8 * unit), LIGHT, 15)
    else:
        canvas.panel(box, PANEL)
    box = inset(box, 24 * unit, (20 if prompt.is_question else 12) * unit)
    column = box.w < _COLUMN * unit and box.h > box.w and any(p.discs for p in view.players)
    box, second_row = _draw_foot(canvas, box, prompt, view, column)
    box = _heading(canvas, box, prompt, view, column)
    others = (other.text for other in view.table_prompts[1:] if other.text != prompt.text)
    if prompt.to_read:
        keys, page = cut_bottom(box, 110 * unit, canvas.gap)
        draw_paragraphs(canvas, page, prompt.detail)
        box = keys
    elif detail := " · ".join(filter(None, (prompt.detail, *others))):
        rows = min(_rows(detail, 34 * unit, box), 5 if column else 2)
        line, box = cut_top(box, (18 + 30 * rows) * unit, 8 * unit)
        ink = RAISED if prompt.is_question else MUTED
        canvas.text(detail, line, ink, size=42, bold=False, lines=max(rows, 2))
    if prompt.choices:
        draw_choices(canvas, box, second_row, prompt, frame)
    else:
        _lately(canvas, box, view)


def _rows(text: str, size: float, box: Rect) -> int:
    return int(width_of(text, size, bold=False) / max(box.w, 1)) + 1


def _lately(canvas: Canvas, box: Rect, view: View) -> None:
    """With nothing to press, there is room for what led up to the log's latest line."""
    rows = 1 if box.w > WIDE_PANEL * canvas.unit else 2
    height = (12 + 36 * rows) * canvas.unit
    for line in reversed(view.log[:-1]):
        if box.h < height:
            break
        place, box = cut_bottom(box, height)
        canvas.text(view.with_short_names(line), place, MUTED, size=38, bold=False, lines=rows)


def _draw_foot(
    canvas: Canvas, box: Rect, prompt: Prompt, view: View, column: bool
) -> tuple[Rect, Rect]:
    """Draws the back hint. Returns the room above, and a row for the named buttons."""
    unit = canvas.unit
    hint = " · ".join(filter(None, (prompt.back, _UNDO_HINT if view.can_undo else None)))
    height = NAMED_ROW * unit * named_rows(prompt, column, box.h > _TALL * canvas.unit)
    if hint and height and box.w > WIDE_PANEL * unit:
        row, box = cut_bottom(box, height, 10 * unit)
        place, row = cut_left(row, row.w * 0.3, canvas.gap)
        _back_hint(canvas, place, hint, prompt)
        return box, row
    if hint:
        place, box = cut_bottom(box, 46 * unit, 10 * unit)
        _back_hint(canvas, place, hint, prompt)
    row, box = cut_bottom(box, height, 10 * unit if height else 0)
    return box, row


def _heading(canvas: Canvas, box: Rect, prompt: Prompt, view: View, column: bool) -> Rect:
    """Returns the room below. In a column, the words have more lines and the actions their own."""
    unit, height = canvas.unit, (96 if prompt.is_question else 82) * canvas.unit
    lines = min(max(_rows(prompt.text, 46 * unit, box), 3), 7) if column else 2
    box, below = cut_top(box, 42 * lines * unit if column else height, 4 * unit)
    if prompt.is_question or prompt.seat:
        mark, box = cut_left(box, height * 0.82, canvas.gap)
        mark = centred(mark, mark.w, height)
        if prompt.is_question:
            canvas.figure("circle", mark, DARK)
            canvas.label("?", inset(mark, 0, mark.h * 0.1), AMBER)
        elif prompt.seat:
            canvas.emblem(prompt.seat, mark)
    if view.turn.disc and prompt.seat and not prompt.is_question:
        if column:
            actions, below = cut_top(below, 76 * unit, 4 * unit)
        else:
            actions, box = cut_right(box, min(box.w * 0.36, 640 * unit), canvas.gap)
        _actions_left(canvas, actions, view.turn)
    ink = DARK if prompt.is_question else LIGHT
    canvas.text(prompt.text, box, ink, size=76, lines=lines, shrink=0.42)
    return below


def _actions_left(canvas: Canvas, box: Rect, turn: Turn) -> None:
    counts = {"move": turn.moves, "attack": turn.attacks}
    cells = grid(inset(box, 0, box.h * 0.06), 2, 2, canvas.gap / 2)
    for (action, count), cell in zip(counts.items(), cells, strict=True):
        colour, ink = (canvas.colour_of(turn.seat or ""), LIGHT) if count else (FAINT, FAINT)
        if turn.declared == action:
            canvas.panel(cell, colour, 14)
            colour = ink = DARK
        if cell.w > cell.h * 3:
            cell, word = cut_left(cell, cell.w * 0.44)
            canvas.text(action + "s" * (count != 1), word, ink, size=44, bold=False)
        canvas.tally(action, count, cell, colour, ink)


def _back_hint(canvas: Canvas, box: Rect, hint: str, prompt: Prompt) -> None:
    cap, rest = cut_left(box, 112 * canvas.unit, canvas.gap * 0.8)
    cap = centred(cap, cap.w, min(cap.h, 46 * canvas.unit))
    canvas.panel(cap, RAISED, 10)
    canvas.label("BACK", inset(cap, cap.w * 0.08, cap.h * 0.08))
    ink = DARK if prompt.is_question else MUTED
    words = canvas.text(hint, rest, ink, size=36, bold=False, lines=2)
    canvas.buttons.append((cap.union(words), "back"))
