"""The match as the players know it, kept beside the table's so that the two can be compared."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, replace
from functools import cached_property

from dueltable.errors import Refusal
from dueltable.games.disc_duelers.game import DiscDuelers
from dueltable.games.disc_duelers.modes.volleyball import ball_place
from dueltable.games.disc_duelers.outcomes import (
    TurnKey,
    doomed,
    open_turns,
    position,
    turn_key_of,
    with_turns_ended,
)
from dueltable.games.disc_duelers.state import Match, Turn
from dueltable.games.disc_duelers.turns import open_question
from dueltable.games.protocol import Event
from dueltable.messages.wire import Json
from dueltable.sim.table import SimTable

RULES = DiscDuelers()
_SPARE = 9

Measure = Callable[[Match], Match | None]
"""Gives the match after the true answer to its question about the pieces' places, if it has one."""


def as_shown(table: SimTable) -> Match:
    head = table.rig.table_state.head
    if head is None or not isinstance(head.game_state, Match):
        raise Refusal("no-match", "No match of Disc Duelers is on the table.")
    return head.game_state


def is_acting(match: Match, turn_key: TurnKey) -> bool:
    return turn_key_of(match.turn) == turn_key and open_question(match) is None


def position_key_of(match: Match) -> Hashable:
    """All but the actions left: the table need not have noticed every harmless flick."""
    course = match.course
    at_issue = match.turn.actor, match.agenda, course.ball, course.crates, course.finished
    return match.discs, match.scores, at_issue


@dataclass
class TrueStep:
    """A flick, or the use of a power, as it truly went."""

    before: Match
    command: Json

    @cached_property
    def after(self) -> Match:
        return RULES.apply(self.before, self.command)[0]

    @cached_property
    def damage(self) -> dict[str, int]:
        """By disc, counting a fall at once."""
        dealt: dict[str, int] = {}
        for event in self._with_actions_to_spare[1]:
            if event.kind == "return":
                break
            if event.kind in ("damage", "fall"):
                disc = str(event.data["disc"])
                dealt[disc] = dealt.get(disc, 0) + int(str(event.data.get("amount", 1)))
        return dealt

    @cached_property
    def matters(self) -> bool:
        return position_key_of(self._mid_turn) != position_key_of(self.before)

    @cached_property
    def actions_left(self) -> Turn | None:
        """None if the stint is over, whatever was left of it."""
        turn_key, mid_turn = turn_key_of(self.before.turn), self._mid_turn
        for turn in (mid_turn.turn, *mid_turn.suspended):
            if turn_key_of(turn) == turn_key:
                moves, attacks = (max(left - _SPARE, 0) for left in (turn.moves, turn.attacks))
                return turn._replace(moves=moves, attacks=attacks)
        return None

    @cached_property
    def _with_actions_to_spare(self) -> tuple[Match, list[Event]]:
        turn = self.before.turn
        spare = turn._replace(moves=turn.moves + _SPARE, attacks=turn.attacks + _SPARE)
        return RULES.apply(replace(self.before, turn=spare), self.command)

    @property
    def _mid_turn(self) -> Match:
        return self._with_actions_to_spare[0]

    def is_told_by(self, command: Json, shown: Match) -> bool:
        """Whether that answer would leave the table's match as the true flick would."""
        if not set(command.get("fell", ())) <= set(self.command.get("fell", ())):
            return False
        try:
            told = RULES.outcome(shown, command, False)
            return told == RULES.outcome(shown, self.command | {"extra": True}, False)
        except Refusal:
            return False

    def is_shown_by(self, shown: Match, measure: Measure) -> bool:
        """Whether the table's match will stand as the true one does when this turn has ended."""
        true = self._mid_turn
        if position_key_of(shown) == position_key_of(true):
            return True
        turns = open_turns(self.before)
        both_go_on = all(turn_key_of(match.turn) in turns for match in (shown, true))
        if both_go_on and (doomed(shown) != doomed(true) or _fallen(shown) - _fallen(true)):
            return False
        return position(_ended(shown, turns, measure)) == position(_ended(true, turns, measure))

    def ball_afterwards(self, measure: Measure) -> str | None:
        """Where it lies, if the rules ask and that is somewhere new."""
        asks = self._mid_turn.agenda and self._mid_turn.agenda[0].kind == "ball"
        if not asks or (placed := measure(self._mid_turn)) is None:
            return None
        return ball_place(placed) if placed.course.ball != self.before.course.ball else None


def _fallen(match: Match) -> set[int]:
    return {slot for slot, disc in enumerate(match.discs) if disc.status == "fallen"}


def _ended(match: Match, turns: Collection[TurnKey], measure: Measure) -> Match:
    while measured := measure(match := with_turns_ended(match, turns)):
        match = measured
    # A race's order is a measurement of all the discs, and no ruling on this flick.
    return replace(match, course=match.course._replace(order=()))
