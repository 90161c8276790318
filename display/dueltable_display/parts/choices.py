"""A prompt's buttons. A number keeps its place whichever others are on offer."""

from pygame import Rect

from dueltable.messages.prompts import Choice, Prompt
from dueltable.messages.readings import NUMBER_BUTTONS
from dueltable_display.frame import Frame
from dueltable_display.paint.boxes import centred, cut_left, cut_top, grid, inset, square
from dueltable_display.paint.cache import cached_drawing
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.text import Align, width_of
from dueltable_display.paint.theme import (
    AMBER,
    DARK,
    FAINT,
    LIGHT,
    PANEL,
    PAPER_SHADE,
    RAISED,
    Colour,
    mix,
    seat_colour,
)
from dueltable_display.view import LONGEST_NAME_IN_A_SENTENCE

NAMED_BUTTONS = ("move", "attack", "ok")
LONGEST_SHORT_LABEL = LONGEST_NAME_IN_A_SENTENCE
WIDE_PANEL = 1200
"""From this many units, six keys fit in a row."""


def needs_room(prompt: Prompt) -> bool:
    """Whether the choices are sentences, to be listed, rather than a row of keys."""
    numbered = _on(prompt, NUMBER_BUTTONS)
    wordy = any(choice.detail or len(choice.label) > LONGEST_SHORT_LABEL for choice in numbered)
    return prompt.is_question or wordy


def needs_two_rows(prompt: Prompt) -> bool:
    """Whether numbers and named buttons are both on offer, and too many to share a row."""
    numbered, named = _on(prompt, NUMBER_BUTTONS), _on(prompt, NAMED_BUTTONS)
    return bool(numbered and named) and int(numbered[-1].button) + len(named) > 2


def draw_choices(canvas: Canvas, box: Rect, second_row: Rect, prompt: Prompt, frame: Frame) -> None:
    """`second_row` is used only by a prompt that needs two."""
    numbered, named = _on(prompt, NUMBER_BUTTONS), _on(prompt, NAMED_BUTTONS)
    offered = {choice.button: choice for choice in (*named, *numbered)}
    if needs_two_rows(prompt):
        places = ["ok"] if named[0].button == "ok" else list(NAMED_BUTTONS)
        cells = _row(canvas, second_row, places) | _number_cells(canvas, box, prompt)
    elif named:
        cells = _row(canvas, box, list(offered))
    else:
        cells = _number_cells(canvas, box, prompt)
    for button, cell in cells.items():
        if button in offered:
            _button(canvas, cell, offered[button], _colours(button, prompt, frame))
        elif offered and not prompt.is_question:
            canvas.panel(cell, mix(PANEL, DARK, 0.45), 16)


@cached_drawing
def _button(
    canvas: Canvas, box: Rect, choice: Choice, colours: tuple[Colour, Colour, Colour]
) -> None:
    """A key cap with the button's name, and what it does. `colours` are ground, cap and words."""
    ground, cap_colour, ink = colours
    button, label = choice.button, choice.label
    canvas.buttons.append((box, button))
    canvas.panel(box, ground, 16)
    pad = min(box.h * 0.1, 12 * canvas.unit)
    inner, name = inset(box, pad), button.upper()
    numbered = button in NUMBER_BUTTONS
    stacked = box.w < box.h * 1.6 and box.h > 150 * canvas.unit
    icon = button if label.casefold() == button and button in ("move", "attack") else None
    if stacked:
        cap, words = cut_top(inner, inner.h * 0.5, pad / 2)
    else:
        tall = min(inner.h, 110 * canvas.unit)
        wide = tall * 0.85 if numbered or icon else width_of(name, tall * 0.5) + tall * 0.4
        cap, words = cut_left(inner, min(wide, inner.w * (0.33 if numbered else 0.45)), pad * 1.3)
    canvas.panel(cap, cap_colour, 11)
    on_cap = LIGHT if cap_colour in (DARK, FAINT) else DARK
    if icon:
        canvas.figure(icon, square(cap, 0.72), on_cap)
    else:
        lettering = inset(cap, cap.w * 0.08, 0 if numbered else cap.h * 0.14)
        canvas.text(name, lettering, on_cap, size=110, align="centre", shrink=0.1)
    align: Align = "centre" if stacked else "left"
    # The key cap already says the 3 of "3 players".
    label = name if icon else label.removeprefix(f"{button} ")
    if not choice.detail:
        canvas.text(label, words, ink, size=60, lines=3, shrink=0.4, align=align)
        return
    words = centred(words, words.w, min(words.h + pad, 170 * canvas.unit))
    one_line = width_of(choice.detail, min(36 * canvas.unit, words.h * 0.3), bold=False) < words.w
    title, detail = cut_top(words, words.h * (0.56 if one_line else 0.4))
    canvas.text(label, title, ink, size=56, shrink=0.5, align=align)
    faded = mix(ink, ground, 0.2)
    canvas.text(choice.detail, detail, faded, size=36, bold=False, lines=3, shrink=0.5, align=align)


def _on(prompt: Prompt, buttons: tuple[str, ...]) -> list[Choice]:
    offered = {choice.button: choice for choice in prompt.choices}
    return [offered[button] for button in buttons if button in offered]


def _row(canvas: Canvas, box: Rect, buttons: list[str]) -> dict[str, Rect]:
    cells = grid(box, len(buttons), len(buttons) if box.w > box.h * 3 else 1, canvas.gap * 0.6)
    return dict(zip(buttons, cells, strict=True))


def _number_cells(canvas: Canvas, box: Rect, prompt: Prompt) -> dict[str, Rect]:
    if needs_room(prompt):
        count = max([2, *(int(choice.button) for choice in _on(prompt, NUMBER_BUTTONS))])
        columns = 2 if count > 3 and box.w > box.h * 2.2 else 1
    else:
        count, columns = 6, 6 if box.w > WIDE_PANEL * canvas.unit else 3
        columns = 2 if box.h > box.w * 1.7 else columns
    return dict(zip(NUMBER_BUTTONS, grid(box, count, columns, canvas.gap * 0.6), strict=False))


def _colours(button: str, prompt: Prompt, frame: Frame) -> tuple[Colour, Colour, Colour]:
    if prompt.is_question:
        cap = FAINT if button in NUMBER_BUTTONS and frame.effect("question") else DARK
        if button in frame.held:
            return DARK, LIGHT, LIGHT
        likeliest = button == prompt.choices[0].button and not prompt.follow_up
        return AMBER if likeliest else PAPER_SHADE, cap, DARK
    accent = seat_colour(prompt.seat) if prompt.seat else LIGHT
    if button in frame.held:
        return accent, DARK, DARK
    return RAISED, accent, LIGHT
