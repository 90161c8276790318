"""The questions on which the modes differ, with the answers that most of them share."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple

from dueltable.errors import Refusal
from dueltable.games.disc_duelers.commands import Flick
from dueltable.games.disc_duelers.contacts import Contacts
from dueltable.games.disc_duelers.duties import Duty
from dueltable.games.disc_duelers.naming import on_table
from dueltable.games.disc_duelers.play import Play
from dueltable.games.disc_duelers.state import Match
from dueltable.games.protocol import ModeInfo, Offer
from dueltable.messages.wire import Json

USUAL_OFFERS = (
    Offer(
        "draft",
        "Characters",
        (("dealt by the table", "deal"), ("drafted by hand", "by-hand"), ("plain discs", "plain")),
    ),
    Offer("items", "Items", (("off", False), ("on", True))),
)


def number_offer(option: str, label: str, *values: int) -> Offer:
    return Offer(option, label, [(str(value), value) for value in values])


class DraftSizes(NamedTuple):
    deal: int
    keep: int


class Mode:
    info: ModeInfo
    options: frozenset[str] = frozenset()
    """Beyond those that every mode takes."""
    flick_keys: frozenset[str] = frozenset()
    duties: Mapping[str, Duty] = MappingProxyType({})
    draft: Literal["pass-left", "deal-three", "open"] = "pass-left"
    target = 7
    first_round = 0
    in_teams = False
    has_setup_round = True
    has_ball = False
    ball_hurts_movers = False
    refills_crates = True
    may_pass = False
    """Whether a player may end their turn with discs still to act."""
    revives_ready = False
    beaten = "is defeated"
    after_a_fall = "within 6 in of where {it} left"
    """Where a fallen disc goes."""

    def draft_sizes(self, players: int) -> DraftSizes:
        return DraftSizes(8, 5) if players == 2 else DraftSizes(6, 4 if players <= 4 else 3)

    def splits(self, players: int) -> Sequence[int]:
        """The numbers of teams that so many players can make."""
        return (players,)

    def begin(self, play: Play) -> None:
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

    def activate(self, play: Play, slot: int) -> None:
        play.change(slot, ready=False)

    def flick_in_words(self, match: Match, flick: Flick, contacts: Contacts) -> list[str]:
        """What it does besides damage. Raises Refusal if the mode's own keys are wrong."""
        return []

    def after_flick(self, play: Play, flick: Flick, contacts: Contacts) -> None:
        """The damage has been dealt."""

    def knock_out(self, play: Play, slot: int) -> None:
        play.change(slot, ready=False, status="defeated")

    def after_defeats(self, play: Play, slots: Sequence[int], by: Mapping[int, int]) -> None:
        """Those discs were beaten by one blow, some of them `by` another disc's power."""

    def after_turn(self, play: Play) -> None:
        """A disc's turn is over, and its falls are paid for."""

    def stalled(self, play: Play) -> None:
        """The player in turn has no disc to activate."""
        self.after_turn(play)

    def after_adjusting(self, play: Play) -> None:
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

    def goal(self, play: Play, player: int) -> None:
        raise Refusal("wrong-mode", f"There are no goals in {self.info.title}.")

    def pass_gate(self, play: Play, slot: int) -> None:
        raise Refusal("wrong-mode", f"There are no gates in {self.info.title}.")

    def set_gates(self, play: Play, slot: int, gates: int) -> None:
        self.pass_gate(play, slot)

    def repair(self, play: Play, slot: int) -> None:
        raise Refusal("wrong-mode", f"Discs repair only in a race, not in {self.info.title}.")
