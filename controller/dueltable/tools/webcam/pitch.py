"""The fourth step: goals, gates and the court, drawn on the picture."""

from collections.abc import Iterator

import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.tools.webcam.draft import Draft, Line
from dueltable.tools.webcam.feed import Feed
from dueltable.tools.webcam.window import BACK, NEXT, Mark, Page, Pointer, Window
from dueltable_display.paint.theme import AMBER, seat_colour

UNDO = "Rub out last"
_GOAL = "Drag from one post to the other, of the goal that {} defends."
_HALF = "Drag between opposite corners of {}'s half of the volleyball court."
_GATE = (
    "Drag across each gate from its left end to its right, as a racer comes to it. Draw the finish "
    "first. The arrow shows the way through."
)
_TOOLS = {
    "Goal A": ("goals", "A", _GOAL),
    "Goal B": ("goals", "B", _GOAL),
    "Gates": ("gates", "", _GATE),
    "Half A": ("court", "A", _HALF),
    "Half B": ("court", "B", _HALF),
}
_SHORTEST, _MOST_GATES = 0.025, 50


def draw_pitch(window: Window, feed: Feed, draft: Draft) -> bool:
    tool, ends = "Goal A", list[Array]()
    while True:
        key, seat, how = _TOOLS[tool]
        lines = [*draft.lines, *[(key, seat, np.array(ends))] * bool(ends)]
        words = [
            "Only soccer, races and volleyball need them. Click Next to go on.",
            how.format(seat),
        ]
        picture = feed.picture([draft.edge, *_marks(draft, lines)])
        heading, buttons = "4 of 5. Draw goals and gates, if you like", [BACK, *_TOOLS, UNDO, NEXT]
        for action in window.show(Page(heading, words, [picture], buttons, tool)):
            if action in (BACK, NEXT):
                return action == NEXT
            if action == UNDO:
                draft.lines, ends = draft.lines[:-1], []
            elif isinstance(action, str):
                tool, ends = action, []
            elif isinstance(action, Pointer):
                at = draft.on_table(action.at)[0]
                if action.kind == "down" and not ends and (np.abs(at - 0.5) < 0.55).all():
                    ends = [at.clip(0, 1)] * 2
                elif ends:
                    ends = [ends[0], at.clip(0, 1)]
                # After a mere click, the line follows the mouse until the next one.
                if action.kind == "up" and ends and np.hypot(*(ends[1] - ends[0])) > _SHORTEST:
                    _add(draft, (*_TOOLS[tool][:2], np.array(ends)))
                    tool, ends = tool.replace(" A", " B"), []


def _add(draft: Draft, line: Line) -> None:
    if line[1]:
        draft.lines = [*(each for each in draft.lines if each[:2] != line[:2]), line]
    elif sum(key == "gates" for key, _, _ in draft.lines) < _MOST_GATES:
        draft.lines = [*draft.lines, line]


def _marks(draft: Draft, lines: list[Line]) -> Iterator[Mark]:
    gates, size = 0, np.array(draft.size_mm)
    for key, seat, ends in lines:
        colour, middle = seat_colour(seat) if seat else AMBER, ends.mean(axis=0)
        if key == "court":
            (west, north), (east, south) = ends
            box = np.array([(west, north), (east, north), (east, south), (west, south)])
            yield Mark(draft.in_picture(box), "loop", colour)
            yield Mark(draft.in_picture(middle), "label", colour, f"Half {seat}")
            continue
        along = complex(*(ends[1] - ends[0]) * size)
        ahead = -1j * along / max(abs(along), 1e-6) * 0.06 * size[0]
        arrow = np.array([0, 1, 0.7 + 0.25j, 1, 0.7 - 0.25j, -0.7]) * ahead
        places = draft.in_picture(middle + np.stack([arrow.real, arrow.imag], axis=1) / size)
        yield Mark(draft.in_picture(ends), "line", colour)
        name = f"Goal {seat}"
        if key == "gates":
            yield Mark(places[:-1], "line", colour)
            name, gates = f"Gate {gates}" if gates else "Finish", gates + 1
        yield Mark(places[-1:], "label", colour, name)
