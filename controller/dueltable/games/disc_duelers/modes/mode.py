"""The questions on which the modes differ, with the answers that most of them share."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from dueltable.errors import Refusal
from dueltable.games.disc_duelers.commands import Flick
from dueltable.games.disc_duelers.contacts import Contacts
from dueltable.games.disc_duelers.lookup import on_table
from dueltable.games.disc_duelers.mode_settings import ModeSettings
from dueltable.games.disc_duelers.state import Match
from dueltable.games.disc_duelers.tasks import TaskHandler
from dueltable.games.disc_duelers.working_match import WorkingMatch
from dueltable.games.protocol import Offer
from dueltable.messages.wire import Json

USUAL_OFFERS = (
    Offer(
        "draft",
        "Characters",
        (
            ("dealt by the table", "deal"),
            ("drafted by hand", "by-hand"),
            ("plain discs", "plain"),
            ("random teams", "random"),
        ),
    ),
    Offer("items", "Items", (("off", False), ("on", True))),
)


def number_offer(option: str, label: str, *values: int) -> Offer:
    return Offer(option, label, [(str(value), value) for value in values])


class Mode(ModeSettings):
    handlers: Mapping[str, TaskHandler] = MappingProxyType({})
    """For the kinds of task that only this mode has."""

    def begin(self, match: WorkingMatch) -> None:
        """The first turn is about to be taken."""

    def candidates(self, match: Match) -> list[int]:
        """The discs that may be activated now."""
        slots, discs = match.lineup.players[match.turn.player].slots, match.discs
        return [slot for slot in slots if discs[slot].ready and discs[slot].status == "table"]

    def may_cut_in(self, match: Match) -> list[int]:
        """The discs that may be activated while another is acting."""
        return []

    def left_paused(self, match: Match) -> list[int]:
        """Between discs, those whose paused turns are all that keeps the side's turn open."""
        return []

    def why_not(self, match: Match, slot: int) -> Refusal:
        disc, side = match.id_of(slot), match.sides[match.turn.player]
        on_table(match, disc)
        if match.side(slot) != side:
            message = f"It is {match.side_name(side)}'s turn, and {disc} is not theirs."
            return Refusal("not-your-turn", message)
        return Refusal("unready", f"{disc} is not ready: the rest of its team must act first.")

    def activate(self, match: WorkingMatch, slot: int) -> None:
        match.change(slot, ready=False)

    def describe_flick(self, match: Match, flick: Flick, contacts: Contacts) -> list[str]:
        """What it does besides damage. Raises Refusal if the mode's own keys are wrong."""
        return []

    def after_flick(self, match: WorkingMatch, flick: Flick, contacts: Contacts) -> None:
        """The damage has been dealt."""

    def knock_out(self, match: WorkingMatch, slot: int) -> None:
        match.change(slot, ready=False, status="defeated")

    def after_defeats(
        self, match: WorkingMatch, slots: Sequence[int], by: Mapping[int, int]
    ) -> None:
        """Those discs were beaten by one blow, some of them `by` another disc's power."""

    def after_turn(self, match: WorkingMatch) -> None:
        """A disc's turn is over, and its falls are paid for."""

    def stalled(self, match: WorkingMatch) -> None:
        """The player in turn has no disc to activate."""
        self.after_turn(match)

    def after_adjusting(self, match: WorkingMatch) -> None:
        """A life or a score was set by hand."""

    def winners(self, match: Match) -> list[int] | None:
        """None while the match goes on."""
        return self.leaders(match) if max(match.scores) >= match.lineup.options.target else None

    def leaders(self, match: Match) -> list[int]:
        best = max(match.scores)
        return [player for player, score in enumerate(match.scores) if score == best]

    def rank(self, match: Match, player: int) -> tuple[int, ...]:
        """Higher is better."""
        return (match.scores[player],)

    def final_scores(self, match: Match) -> Sequence[int]:
        return match.scores

    def shown(self, match: Match) -> Json:
        """Its own keys of the view."""
        return {"target": match.lineup.options.target}

    def goal(self, match: WorkingMatch, player: int) -> None:
        raise Refusal("wrong-mode", f"There are no goals in {self.info.title}.")

    def pass_gate(self, match: WorkingMatch, slot: int) -> None:
        raise Refusal("wrong-mode", f"There are no gates in {self.info.title}.")

    def set_gates(self, match: WorkingMatch, slot: int, gates: int) -> None:
        self.pass_gate(match, slot)

    def repair(self, match: WorkingMatch, slot: int) -> None:
        raise Refusal("wrong-mode", f"Discs repair only in a race, not in {self.info.title}.")
