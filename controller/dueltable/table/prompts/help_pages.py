"""The present game's help, as pages of the menu behind BACK."""

from collections.abc import Sequence
from functools import partial

from dueltable.games.help import HelpPage, pages_of, terms_of
from dueltable.games.protocol import Choice, Prompt
from dueltable.table.lesson_state import Teaching
from dueltable.table.lessons import has_lessons
from dueltable.table.state import MatchInfo

_TERMS_ON_A_PAGE = 5
_CLOSE = Choice("Back to the match", {"do": "back", "all": True}, "ok")


def help_choice(match: MatchInfo, teaching: Teaching) -> list[Choice]:
    if not (pages_of(match.game) or terms_of(match.game)):
        return []
    label = "Help and lessons" if has_lessons(match) else "Help"
    return [Choice(label, partial(_contents, match, teaching))]


def _contents(match: MatchInfo, teaching: Teaching) -> Prompt:
    pages = [p for p in pages_of(match.game) if not p.modes or match.setup.mode in p.modes]
    topics = len(pages) + 1
    terms = [f"{term.capitalize()}: {meaning}" for term, meaning in terms_of(match.game).items()]
    for first in range(0, len(terms), _TERMS_ON_A_PAGE):
        text = "\n".join(terms[first : first + _TERMS_ON_A_PAGE])
        pages.append(HelpPage("More words" if first else "Words", text))
    choices = [Choice(p.title, partial(_page, pages, n)) for n, p in enumerate(pages[:topics])]
    if has_lessons(match):
        choices += _switches(teaching)
    return Prompt(None, f"Help: {match.game.title}", [*choices, _CLOSE])


def _switches(teaching: Teaching) -> list[Choice]:
    now = "Stop lessons" if teaching.on else "Give lessons"
    always = "Never teach" if teaching.wanted else "Teach newcomers"
    return [
        Choice(now, {"do": "lessons", "on": not teaching.on}, "move"),
        Choice(always, {"do": "lessons", "on": not teaching.wanted, "scope": "table"}, "attack"),
    ]


def _page(pages: Sequence[HelpPage], number: int) -> Prompt:
    page, choices = pages[number], [_CLOSE]
    if later := pages[number + 1 :]:
        choices.append(Choice(f"Next: {later[0].title}", partial(_page, pages, number + 1), "move"))
    return Prompt(None, page.title, choices, page.text, to_read=True)
