"""Lays a prompt's choices onto a panel's buttons, in pages when there are more than six."""

from dataclasses import replace
from itertools import count, starmap
from typing import NamedTuple

from dueltable.games.protocol import Choice, Prompt
from dueltable.messages import prompts

NUMBERS = 6
PAGE = NUMBERS - 1
"""Choices on a page that must keep a button for "more"."""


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
    return page | {str(NUMBERS): Choice("More", lambda: replace(prompt, choices=later))}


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


def laid_out(root: Prompt, page: Prompt, back: str | None) -> prompts.Page:
    def on_button(button: str, choice: Choice) -> prompts.Choice:
        then = choice.then
        command = then if isinstance(then, dict) else {"do": "choose", "button": button}
        return prompts.Choice(
            button=button, label=choice.label, command=command, detail=choice.detail
        )

    return prompts.Page(
        seat=root.seat,
        kind=root.kind,
        text=page.text,
        detail=page.detail,
        back=back,
        choices=tuple(starmap(on_button, on_buttons(page, secret=root.secret).items())),
        aside=root.aside,
        secret=root.secret,
        optional=root.optional,
        anyone=root.anyone,
        follow_up=page is not root,
    )
