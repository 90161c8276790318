"""Putting a match right: the `adjust` command, and the prompts that lead to it."""

from collections.abc import Callable
from functools import partial

from dueltable.errors import Refusal
from dueltable.games.common.number_picker import number_picker
from dueltable.games.duel.card_set import LIMITS
from dueltable.games.duel.commands import MOST_SCORE, Adjust
from dueltable.games.duel.lineup import check_can_move
from dueltable.games.duel.state import BOTH, SEATS, Match
from dueltable.games.protocol import Choice, Event, Prompt

_TITLES = {"life": "Wounds", "score": "Score", "initiative": "Initiative", "attack": "Attack"}


def adjust(match: Match, who: int, command: Adjust, events: list[Event]) -> Match:
    given = command.model_dump(include=set(_TITLES), exclude_none=True)
    if not given:
        raise Refusal("bad-command", f"adjust: give a new value for one of {', '.join(_TITLES)}.")
    if match.fighters[who].picking:
        raise Refusal("wrong-phase", f"{match.name(who)} has yet to pick a sheet.")
    for key, value in given.items():
        change = f"{_TITLES[key]} {value} (was {_value(match, who, key)})"
        events.append(Event("adjust", f"Corrected: {match.name(who)} has {change}"))
        if key in ("life", "score"):
            match = match.with_fighter(who, **{key: value})
        else:
            match = match.with_fighter(
                who, sheet=match.fighters[who].sheet._replace(**{key: value})
            )
    check_can_move(match.fighters[who].sheet, match.lineup.card_set, "bad-command")
    if "attack" in given and match.phase == "duel":
        # What was entered so far belongs to a pool of another size.
        match = match.with_fighter(who, dice=())
    return match


def corrections(match: Match) -> list[Choice]:
    if match.phase == "sheet":
        return []
    return [Choice("Adjust a fighter", partial(_whom, match))]


def _value(match: Match, who: int, key: str) -> int:
    fighter = match.fighters[who]
    return int(getattr(fighter if key in ("life", "score") else fighter.sheet, key))


def _whom(match: Match) -> Prompt:
    choices = [Choice(match.name(who), partial(_what, match, who)) for who in BOTH]
    return Prompt(None, "Adjust which fighter?", choices)


def _what(match: Match, who: int) -> Prompt:
    choices = [Choice(title, _new_value(match, who, key)) for key, title in _TITLES.items()]
    detail = "A new Initiative counts from the next round"
    return Prompt(None, f"Adjust what for {match.name(who)}?", choices, detail)


def _new_value(match: Match, who: int, key: str) -> Callable[[], Prompt]:
    least, most = {"life": (0, LIMITS["wounds"][1]), "score": (0, MOST_SCORE), **LIMITS}[key]
    if key == "initiative":
        sheet, card_set = match.fighters[who].sheet, match.lineup.card_set
        while not card_set.paths_for(sheet._replace(initiative=least).initiative_with("front")):
            least += 1
    what, now = f"{match.name(who)}'s {_TITLES[key]}", _value(match, who, key)
    return number_picker(lambda n: f"{what}: {n}", SEATS[who], key, now, (least, most))
