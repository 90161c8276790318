"""The third step: one length, which gives the picture its scale."""

import re

import numpy as np

from dueltable.tools.webcam.disc_size import disagreement, disc_share
from dueltable.tools.webcam.draft import LONGEST_MM, SHORTEST_MM, Draft
from dueltable.tools.webcam.feed import Feed
from dueltable.tools.webcam.window import BACK, ERASE, NEXT, Mark, Page, Typed, Window
from dueltable_display.paint.theme import AMBER

CHANGE, KEEP = "Change the length", "The length is right"
_UNITS = {"cm": 10.0, "inches": 25.4}
_STEPS = {"-10": -10, "-1": -1, "+1": 1, "+10": 10}
_DISC_MM = (15, 100)


def give_length(window: Window, feed: Feed, draft: Draft) -> bool:
    unit, typed, fresh = "cm", f"{draft.width_mm / 10:g}", True
    ends = [(0, 0.5), (1, 0.5)] if draft.is_round else [(0, 0), (1, 0)]
    line = draft.in_picture(np.array(ends))
    label = Mark(line.mean(axis=0)[None], "label", AMBER, "This length")
    marks = [draft.edge, Mark(line, "line", AMBER), Mark(line, "handles", AMBER), label]
    draft.has_length, offered = False, typed
    while True:
        _, told = _try_length(draft, typed, unit)
        words = [
            "Measure it with a tape. Type the number, or click the buttons.",
            "Put three or more discs on the table, since their size is a check on it.",
            told,
        ]
        other = "cm" if unit == "inches" else "inches"
        buttons = [BACK, *_STEPS, f"Use {other}", NEXT]
        heading, field = "3 of 5. How long is the yellow line?", f"{typed or '…'} {unit}"
        for action in window.show(Page(heading, words, [feed.picture(marks)], buttons, "", field)):
            if action == BACK:
                return False
            if action == NEXT and _try_length(draft, typed, unit)[0]:
                if _agrees_with_the_discs(window, feed, draft, marks):
                    draft.has_length = True
                    return True
                fresh = True
                break
            if isinstance(action, Typed):
                kept = "" if fresh and action.text != ERASE else typed
                wanted = kept[:-1] if action.text == ERASE else kept + action.text.replace(",", ".")
                if re.fullmatch(r"[0-9]{0,4}(\.[0-9]{0,2})?", wanted):
                    typed, fresh = wanted, False
            elif isinstance(action, str) and action in _STEPS:
                typed, fresh = f"{max(_number(typed) + _STEPS[action], 0):g}", True
            elif action == f"Use {other}":
                # A number that was just typed was meant in the other unit.
                was_offered = typed == offered
                typed = f"{draft.width_mm / _UNITS[other]:.4g}" if was_offered else typed
                unit, offered = other, typed if was_offered else ""


def _number(typed: str) -> float:
    return float(f"0{typed}")


def _try_length(draft: Draft, typed: str, unit: str) -> tuple[bool, str]:
    mm, each = round(_number(typed) * _UNITS[unit]), _UNITS[unit]
    if SHORTEST_MM <= mm <= LONGEST_MM:
        draft.width_mm = mm
        if SHORTEST_MM <= (depth := draft.size_mm[1]) <= LONGEST_MM:
            other = f"By the picture, the other side is then {depth / each:.1f} {unit}."
            return True, "" if draft.is_round else other
    least, most = SHORTEST_MM / each, LONGEST_MM / each
    return False, f"Each side must be from {least:.0f} to {most:.0f} {unit} long."


def _agrees_with_the_discs(window: Window, feed: Feed, draft: Draft, marks: list[Mark]) -> bool:
    share = None if feed.frame is None else disc_share(feed.frame, draft)
    if share is None or (warning := disagreement(share, draft)) is None:
        return True
    measured = round(share * draft.width_mm)
    possible = _DISC_MM[0] <= measured <= _DISC_MM[1]
    advice = "Measure the yellow line again, and check the unit."
    advice += f" If it is right, the table will look for discs of {measured} mm." * possible
    while True:
        heading = "3 of 5. The discs' size disagrees with that length"
        page = Page(heading, [warning, advice], [feed.picture(marks)], [KEEP, CHANGE])
        for action in window.show(page):
            if action in (CHANGE, BACK, KEEP):
                draft.disc_mm = measured if action == KEEP and possible else draft.disc_mm
                return action == KEEP
