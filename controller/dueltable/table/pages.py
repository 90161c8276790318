"""Lays a prompt's choices onto a panel's buttons, in pages when there are more than six."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from dueltable.games.protocol import Choice, Prompt
from dueltable.messages import prompts

NUMBERS = 6
PAGE = NUMBERS - 1
"""Choices on a page that must keep a button for "more"."""


@dataclass(frozen=True, slots=True)
class _NextPage:
    prompt: Prompt
    choices: Sequence[Choice]

    def __call__(self) -> Prompt:
        return replace(self.prompt, choices=self.choices)


def on_buttons(prompt: Prompt, *, secret: bool = False) -> dict[str, Choice]:
    """The first page, in the prompt's own order.

    Beside a secret, MOVE shows the hand and ATTACK passes the panel on, so neither holds a choice.
    """
    choices = prompt.choices
    if secret:
        choices = [c._replace(key=None) if c.key in ("move", "attack") else c for c in choices]
    fixed = {choice.key for choice in choices}
    free = (number for number in count(1) if number not in fixed)
    choices = [c._replace(key=next(free)) if c.key is None else c for c in choices]
    numbers = [choice.key for choice in choices if isinstance(choice.key, int)]
    if max(numbers, default=0) <= NUMBERS:
        return {str(choice.key): choice for choice in choices}

    page = {str(c.key): c for c in choices if not isinstance(c.key, int) or c.key < NUMBERS}
    later = [
        choice._replace(key=choice.key - PAGE) if isinstance(choice.key, int) else choice
        for choice in choices
        if not isinstance(choice.key, int) or choice.key >= NUMBERS
    ]
    return page | {str(NUMBERS): Choice("More", _NextPage(prompt, later))}


class OpenPage(NamedTuple):
    """A page, and the presses that lead to it from its first."""

    root: Prompt
    page: Prompt
    buttons: tuple[str, ...] = ()


def follow(start: OpenPage, buttons: tuple[str, ...]) -> OpenPage:
    """As far as those presses still lead. They begin with the ones that led to `start`."""
    root, page, taken = start
    for button in buttons[len(taken) :]:
        choice = on_buttons(page, secret=root.secret).get(button)
        if choice is None or isinstance(choice.then, dict):
            break
        page, taken = choice.then(), (*taken, button)
    return OpenPage(root, page, taken)


def before_any_paging(place: OpenPage) -> tuple[str, ...]:
    """The way to the list from which this page was opened, for a screen that shows lists whole."""
    root, page, way = place.root, place.root, 0
    for depth, button in enumerate(place.buttons[:-1], 1):
        then = on_buttons(page, secret=root.secret)[button].then
        assert callable(then)
        page, way = then(), way if isinstance(then, _NextPage) else depth
    return place.buttons[:way]


def _on_button(button: str, choice: Choice, turns: int = 0) -> prompts.Choice:
    """`turns`: how many pages further on it lies."""
    command = choice.then
    if not isinstance(command, dict):
        command = {"do": "choose", "button": button} | ({"page": turns} if turns else {})
    return prompts.Choice(button=button, label=choice.label, command=command, detail=choice.detail)


def _further(buttons: dict[str, Choice], turns: int = 1) -> Iterator[prompts.Choice]:
    last = buttons.get(str(NUMBERS))
    if last and isinstance(last.then, _NextPage):
        later = on_buttons(last.then())
        for button, choice in later.items():
            if button.isdigit() and not isinstance(choice.then, _NextPage):
                yield _on_button(button, choice, turns)
        yield from _further(later, turns + 1)


def laid_out(root: Prompt, page: Prompt, back: str | None, *, whole: bool = False) -> prompts.Page:
    """`whole`: with the choices of the later pages too."""
    buttons = on_buttons(page, secret=root.secret)
    return prompts.Page(
        seat=root.seat,
        kind=root.kind,
        text=page.text,
        detail=page.detail,
        back=back,
        choices=tuple(_on_button(button, choice) for button, choice in buttons.items()),
        further=tuple(_further(buttons)) if whole else (),
        aside=root.aside,
        secret=root.secret,
        optional=root.optional,
        anyone=root.anyone,
        follow_up=page is not root,
        to_read=page.to_read,
    )
