"""A touch on a disc's tile, which does in one press what the disc's number would."""

import re
from collections.abc import Iterator

from dueltable.games.protocol import Choice, Prompt
from dueltable.table.pages import on_buttons

_A_DISC = re.compile(r"[A-Z]\d+\b")
_NAMES_A_DISC = ("activate", "answer", "adjust", "stuck", "hit", "effect")


def way_to(disc: str, page: Prompt) -> tuple[tuple[str, ...], Choice] | None:
    """The buttons that lead from this page to that disc's choice, through a side or "More"."""
    for buttons, choice in _choices(page, 3):
        names_it = choice.label.partition(" ")[0] == disc
        if names_it and (callable(choice.then) or choice.then["do"] in _NAMES_A_DISC):
            return buttons, choice
    return None


def _choices(page: Prompt, depth: int) -> Iterator[tuple[tuple[str, ...], Choice]]:
    numbered = {button: c for button, c in on_buttons(page).items() if button.isdigit()}
    yield from (((button,), choice) for button, choice in numbered.items())
    for button, choice in numbered.items() if depth > 1 else ():
        # A side's page and a "More" page ask the same question again.
        if (
            callable(choice.then)
            and not _A_DISC.match(choice.label)
            and (later := choice.then()).text == page.text
        ):
            yield from (((button, *way), found) for way, found in _choices(later, depth - 1))
