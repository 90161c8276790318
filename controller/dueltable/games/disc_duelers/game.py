"""Disc Duelers behind the Game protocol."""

from collections.abc import Sequence
from types import MappingProxyType

from dueltable.games.disc_duelers import house_rules, rules, storage
from dueltable.games.disc_duelers.active_turn import active_turn
from dueltable.games.disc_duelers.card_file import FORMAT
from dueltable.games.disc_duelers.commands import MODELS, read_command
from dueltable.games.disc_duelers.corrections import corrections
from dueltable.games.disc_duelers.flick_choices import turn_choices
from dueltable.games.disc_duelers.flick_entry import flick_entry
from dueltable.games.disc_duelers.flicks import describe_flick
from dueltable.games.disc_duelers.help import HELP, TERMS
from dueltable.games.disc_duelers.lessons import lessons
from dueltable.games.disc_duelers.lineup import read_lineup
from dueltable.games.disc_duelers.modes import MODES, mode_of
from dueltable.games.disc_duelers.opening import open_match
from dueltable.games.disc_duelers.outcomes import outcome
from dueltable.games.disc_duelers.pieces_in_play import pieces_in_play
from dueltable.games.disc_duelers.prompts import instructions, prompts
from dueltable.games.disc_duelers.state import Match
from dueltable.games.disc_duelers.turns import run_agenda
from dueltable.games.disc_duelers.view import view
from dueltable.games.flicking import BALL
from dueltable.games.protocol import Event, ModeInfo, Offer, Result
from dueltable.games.setup import Setup
from dueltable.memo import last_result
from dueltable.messages.wire import Json


class DiscDuelers:
    id = "disc-duelers"
    title = "Disc Duelers"
    about = "Flick your discs at your rivals'"
    quick_options = MappingProxyType({"draft": "random", "setup_round": False})
    modes: Sequence[ModeInfo] = tuple(mode.info for mode in MODES.values())
    rules_version = 2
    state_version = 4
    cards = FORMAT
    command_models = MODELS
    help = HELP
    terms = TERMS

    prompts = staticmethod(prompts)
    view = staticmethod(view)
    lessons = staticmethod(lessons)
    corrections = staticmethod(corrections)
    withdraw = staticmethod(rules.withdraw)
    save = staticmethod(storage.save)
    restore = staticmethod(storage.restore)
    active_turn = staticmethod(last_result(active_turn))
    pieces_in_play = staticmethod(last_result(pieces_in_play))
    turn_choices = staticmethod(last_result(turn_choices))
    outcome = staticmethod(outcome)
    instructions = staticmethod(instructions)
    describe = staticmethod(describe_flick)
    flick_entry = staticmethod(flick_entry)

    def start(self, setup: Setup) -> tuple[Match, list[Event]]:
        match = open_match(read_lineup(setup), setup.seed)
        run_agenda(match)
        return match.finish()

    def apply(self, state: Match, command: Json) -> tuple[Match, list[Event]]:
        return rules.apply(state, read_command(command))

    def house_offers(self, mode: str, seats: Sequence[str]) -> list[Offer]:
        return house_rules.house_offers(MODES[mode], seats)

    def usual_options(self, mode: str, seats: Sequence[str], of_the_table: Json) -> Json:
        return house_rules.usual_options(MODES[mode], seats, of_the_table)

    def result(self, state: Match) -> Result | None:
        if state.phase != "over":
            return None
        return _ranked(state, mode_of(state).winners(state) or ())

    def round(self, state: Match) -> int:
        return max(state.course.round, state.lineup.mode.first_round)

    def standing(self, state: Match) -> Result:
        if result := self.result(state):
            return result
        level = _ranked(state, ())
        leaders = [seat for seat, place in level.places.items() if place == 1]
        sides = {
            side
            for side, place in zip(state.sides, level.places.values(), strict=True)
            if place == 1
        }
        return level._replace(winners=leaders if len(sides) == 1 else [])

    def is_harmless(self, state: Match, flick: Json) -> bool:
        if flick["fell"] or any(BALL in pair for pair in flick["contacts"]):
            return False
        return all(event.kind not in ("damage", "item") for event in self.apply(state, flick)[1])

    def placing(self, state: Match) -> bool:
        unbegun = state.phase == "play" and not state.course.begun
        return state.phase == "setup" or (unbegun and not state.lineup.mode.has_setup_round)


def _ranked(match: Match, winners: Sequence[int]) -> Result:
    """A team shares its place, and the next team has the next."""
    mode, seats = mode_of(match), match.lineup.seats
    ranks = {side: (p in winners, mode.rank(match, p)) for p, side in enumerate(match.sides)}
    places = [1 + sum(other > ranks[side] for other in ranks.values()) for side in match.sides]
    return Result(
        [seats[winner] for winner in winners],
        dict(zip(seats, places, strict=True)),
        dict(zip(seats, mode.final_scores(match), strict=True)),
    )
