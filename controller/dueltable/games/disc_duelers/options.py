"""The options of `start`, and which modes take them."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from dueltable.errors import Refusal, quote, suggest
from dueltable.games.disc_duelers.house_rules import HouseRules, house_rules_of
from dueltable.games.disc_duelers.mode_settings import ModeSettings
from dueltable.games.setup import Setup
from dueltable.validation import parse

_IN_EVERY_MODE = frozenset({"setup_round", "friendly_fire", "items", "draft", "cards"})


class Options(HouseRules):
    setup_round: bool = True
    friendly_fire: bool = True
    items: bool = False
    draft: Literal["deal", "by-hand", "plain", "random"] = "deal"
    rotating_roster: bool = False
    target: Annotated[int, Field(ge=1, le=999)] = 7
    teams: Any = None
    best_of: Literal[1, 3, 5] = 1
    gates: Annotated[int, Field(ge=1, le=50)] = 4
    laps: Annotated[int, Field(ge=1, le=50)] = 1
    cards: Any = None


def read_options(setup: Setup, modes: Mapping[str, ModeSettings]) -> Options:
    """Another mode's option is accepted only where it changes nothing."""
    mode, given = modes[setup.mode], {k: v for k, v in setup.options.items() if v is not None}
    for key, value in given.items():
        if key not in Options.model_fields:
            advice = suggest(key, Options.model_fields)
            raise Refusal("bad-setup", f"There is no option {quote(key)}. {advice}")
        if key not in _taken_by(mode) and value != Options.model_fields[key].default:
            others = " or ".join(f'"{m.info.id}"' for m in modes.values() if key in _taken_by(m))
            needs = " A roster rotates only under Point Capture." * (key == "rotating_roster")
            raise Refusal(
                "bad-setup",
                f'The option "{key}" is not available in {mode.info.title}.{needs} '
                f"Leave it out, or choose the mode {others}.",
            )
    implied = {"target": mode.target, "teams": _own_teams(setup) if mode.in_teams else None}
    options = parse(Options, implied | given, "options", "bad-setup")
    for seat in sorted(options.handicap.keys() - set(setup.seats)):
        raise Refusal("bad-setup", f'The option "handicap" names seat {seat}, where nobody sits.')
    return options


def _taken_by(mode: ModeSettings) -> frozenset[str]:
    return _IN_EVERY_MODE | mode.options | house_rules_of(mode)


def _own_teams(setup: Setup) -> list[list[str]] | None:
    """Players may give their `team`, as the state shows it."""
    numbers = [(player.model_extra or {}).get("team") for player in setup.players]
    if all(number is None for number in numbers):
        return None
    teams: dict[int, list[str]] = {}
    for seat, number in zip(setup.seats, numbers, strict=True):
        if type(number) is not int:
            message = f'player {seat}: "team" should be a number from 1, not {quote(number)}.'
            raise Refusal("bad-setup", f"{message} Give one for every player, or for none.")
        teams.setdefault(number, []).append(seat)
    return [teams[number] for number in sorted(teams)]
