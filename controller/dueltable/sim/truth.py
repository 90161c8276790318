"""The match as the players know it, kept beside the table's so that the two can be compared."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from dueltable.errors import Refusal
from dueltable.games.disc_duelers.game import DiscDuelers
from dueltable.games.disc_duelers.state import Match, Turn
from dueltable.games.disc_duelers.turns import open_question
from dueltable.messages.wire import Json
from dueltable.sim.table import SimTable

RULES = DiscDuelers()
_SPARE = 9

TurnKey = tuple[int | None, str, bool]
"""What tells one run of a disc's flicks from the next: a turn, an extra turn or a bonus."""


def as_shown(table: SimTable) -> Match:
    head = table.rig.table_state.head
    if head is None or not isinstance(head.game_state, Match):
        raise Refusal("no-match", "No match of Disc Duelers is on the table.")
    return head.game_state


def turn_key_of(turn: Turn) -> TurnKey:
    return turn.actor, turn.bonus, turn.extra == "taken"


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
        events = RULES.apply(self._with_actions_to_spare, self.command)[1]
        dealt: dict[str, int] = {}
        for event in events:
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
    def _with_actions_to_spare(self) -> Match:
        turn = self.before.turn
        spare = turn._replace(moves=turn.moves + _SPARE, attacks=turn.attacks + _SPARE)
        return replace(self.before, turn=spare)

    @cached_property
    def _mid_turn(self) -> Match:
        return RULES.apply(self._with_actions_to_spare, self.command)[0]

    def without(self, key: str) -> "TrueStep":
        return TrueStep(self.before, {k: v for k, v in self.command.items() if k != key})

    def is_told_by(self, command: Json, shown: Match) -> bool:
        """Whether that answer would leave the table's match as the true flick would."""
        if command.get("kind", self.command["kind"]) != self.command["kind"]:
            return False
        try:
            told, true = (RULES.apply(shown, each)[0] for each in (command, self.command))
        except Refusal:
            return False
        return position_key_of(told) == position_key_of(true)

    def is_shown_by(
        self, shown: Match, sequels: Callable[[Match], Iterable[Match]], *, turn_ended: bool
    ) -> bool:
        """`sequels` gives a match, and what the table may rightly have made of it by itself.

        `turn_ended`: the player ended the turn after this flick, with actions to spare.
        """
        true = [self._mid_turn, self.after]
        if turn_ended and is_acting(self._mid_turn, turn_key_of(self.before.turn)):
            true.append(RULES.apply(self._mid_turn, {"do": "end-turn"})[0])
        return position_key_of(shown) in (
            position_key_of(each) for match in true for each in sequels(match)
        )
