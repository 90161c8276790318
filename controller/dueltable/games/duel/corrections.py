"""Putting a match right: the `adjust` command, and the prompts that lead to it."""

from functools import partial

from dueltable.errors import Refusal
from dueltable.games.duel.commands import MOST_SCORE, Adjust
from dueltable.games.duel.kit import LIMITS
from dueltable.games.duel.lineup import check_can_move
from dueltable.games.duel.state import BOTH, SEATS, Match
from dueltable.games.protocol import Choice, Event, Prompt

_TITLES = {"life": "Wounds", "score": "Score", "initiative": "Initiative", "attack": "Attack"}


def adjust(match: Match, who: int, command: Adjust, events: list[Event]) -> Match:
    if command.seat is not None:
        raise Refusal("not-your-seat", 'Only the operator may send "adjust".')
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
    check_can_move(match.fighters[who].sheet, match.lineup.kit, "bad-command")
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
    choices = [
        Choice(title, partial(_new_value, match, who, key, _value(match, who, key)))
        for key, title in _TITLES.items()
    ]
    detail = "A new Initiative counts from the next round"
    return Prompt(None, f"Adjust what for {match.name(who)}?", choices, detail)


def _new_value(match: Match, who: int, key: str, value: int) -> Prompt:
    least, most = {"life": (0, LIMITS["wounds"][1]), "score": (0, MOST_SCORE), **LIMITS}[key]
    if key == "initiative":
        sheet, kit = match.fighters[who].sheet, match.lineup.kit
        while not kit.paths_for(sheet._replace(initiative=least).initiative_with("front")):
            least += 1
    choices = [
        Choice(label, partial(_new_value, match, who, key, value + change), button)
        for button, (label, change) in enumerate((("One less", -1), ("One more", 1)), 1)
        if least <= value + change <= most
    ]
    command = {"do": "adjust", "player": SEATS[who], key: min(value, most)}
    choices.append(Choice(f"Set it to {command[key]}", command, "ok"))
    return Prompt(None, f"{match.name(who)}'s {_TITLES[key]}: {value}", choices)
