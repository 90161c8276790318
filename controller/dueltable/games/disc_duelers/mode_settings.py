"""What is fixed about a mode. What it does in a match is in `modes/`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from dueltable.games.protocol import ModeInfo


class DraftSizes(NamedTuple):
    deal: int
    keep: int


class ModeSettings:
    info: ModeInfo
    options: frozenset[str] = frozenset()
    """Beyond those that every mode takes."""
    flick_keys: frozenset[str] = frozenset()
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
    heals_on_defeat = False
    beaten = "is defeated"
    after_a_fall = "within 6 in of where {it} left"
    """Where a fallen disc goes."""

    def draft_sizes(self, players: int) -> DraftSizes:
        return DraftSizes(8, 5) if players == 2 else DraftSizes(6, 4 if players <= 4 else 3)

    def sizes_for(self, players: int, team_size: int | None) -> DraftSizes:
        """A team of another size leaves as many cards over as the usual one."""
        deal, keep = self.draft_sizes(players)
        more = (team_size or keep) - keep
        return DraftSizes(deal + more * (players if self.draft == "open" else 1), keep + more)

    def splits(self, players: int) -> Sequence[int]:
        """The numbers of teams that so many players can make."""
        return (players,)
