"""Two fighters wear down each other's life. Nobody has lost until the round is ended."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from dueltable.errors import Refusal
from dueltable.games.common.commands import Command
from dueltable.games.common.scorekeeper.commands import AdjustScore, Damage, Next
from dueltable.games.common.scorekeeper.keeper import NEXT, Keeper
from dueltable.games.common.scorekeeper.state import MOST, Match, Work, changed
from dueltable.games.common.seats import player_at
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.wire import Json

BOTH = (0, 1)
AMOUNTS = (1, 2, 3)


@dataclass(frozen=True, kw_only=True)
class Life(Keeper):
    """It reads the option `life`. With `best_of` the score is duels won, and else damage dealt."""

    round_limit: int | None = None
    """After it, more life wins the duel."""
    below_zero: bool = False
    """If both fall, more life wins, and then the active player loses. Otherwise it is a draw."""

    models: ClassVar[Mapping[str, type[Command]]] = {
        "damage": Damage,
        "next": Next,
        "adjust": AdjustScore,
    }

    def opening(self, blank: Match, first: int | None) -> Match:
        return blank._replace(lives=(blank.lineup.options["life"],) * 2, round=1, loser=None)

    def enter(self, work: Work, command: Command) -> None:
        match = work.match
        if isinstance(command, Damage):
            self._hurt(work, player_at(match.lineup.seats, command.player), command.amount)
            return
        assert isinstance(command, Next)
        active = None if command.active is None else player_at(match.lineup.seats, command.active)
        if self._needs_tie_break(match):
            if active is None:
                message = 'Both have fallen to the same life, so "active" must name who was active.'
                raise Refusal("bad-command", message)
            work.set(loser=active)
        work.set(rounds_played=match.rounds_played + 1)
        self._end_round(work)

    def _hurt(self, work: Work, who: int, amount: int) -> None:
        match = work.match
        life = match.lives[who]
        left = max(life - amount, -MOST if self.below_zero else 0)
        work.set(lives=changed(match.lives, who, left - life))
        if not _wins_needed(match):
            work.set(scores=changed(match.scores, 1 - who, life - left))
        text = f"{match.lineup.names[who]} takes {amount}, and has {left}"
        work.say("damage", text, seat=match.lineup.seats[who], amount=amount)

    def _needs_tie_break(self, match: Match) -> bool:
        return self.below_zero and match.lives[0] == match.lives[1] <= 0

    def _ends_duel(self, match: Match) -> bool:
        return min(match.lives) <= 0 or match.round == self.round_limit

    def _end_round(self, work: Work) -> None:
        match = work.match
        if not self._ends_duel(match):
            work.set(round=match.round + 1, over=False)
            work.say("turn", f"{self.round_name.capitalize()} {match.round} is over")
        elif not _wins_needed(match):
            work.set(over=True)
        else:
            if (winner := _duel_winner(match)) is None:
                work.say("duel-over", f"Duel {match.duel} is drawn")
            else:
                work.set(scores=changed(match.scores, winner, 1))
                text = f"{match.lineup.names[winner]} wins duel {match.duel}"
                work.say("duel-over", text, seat=match.lineup.seats[winner])
            self._after_duel(work)

    def _after_duel(self, work: Work) -> None:
        match = work.match
        if max(match.scores) >= _wins_needed(match):
            work.set(over=True)
        else:
            work.match = self.opening(match._replace(duel=match.duel + 1, over=False), None)

    def correct(self, work: Work, before: Match) -> None:
        """A round that is open stays so. One that ended the match is judged again."""
        if not self.below_zero and min(work.match.lives) < 0:
            raise Refusal("bad-command", 'adjust: "life" cannot be below 0.')
        match, needed = work.match, _wins_needed(before)
        judged = before.over and self._ends_duel(before)
        if needed and match.scores != before.scores:
            if min(match.scores) >= needed or max(match.scores) > needed:
                raise Refusal("bad-command", f"adjust: the match ends when one has won {needed}.")
            if judged:
                self._after_duel(work)
            else:
                work.set(over=max(match.scores) >= needed)
        elif judged and (match.lives, match.round) != (before.lives, before.round):
            if needed and (winner := _duel_winner(before)) is not None:
                scores = changed(match.scores, winner, -min(match.scores[winner], 1))
                work.set(scores=scores, over=False, loser=None)
            if not self._needs_tie_break(match):
                self._end_round(work)

    def rank(self, match: Match, who: int) -> tuple[int, ...]:
        return match.scores[who] if _wins_needed(match) else 0, match.lives[who]

    def last_round(self, match: Match) -> int:
        return self.round_limit or MOST

    def figures(self, match: Match) -> Mapping[str, str]:
        return {"life": self.unit} | ({"score": "duels won"} if _wins_needed(match) else {})

    def heading(self, match: Match) -> str:
        limit = f" of {self.round_limit}" if self.round_limit else ""
        rounds = f"{self.round_name} {match.round}{limit}"
        best_of = match.lineup.options.get("best_of", 1)
        if best_of == 1:
            return rounds.capitalize()
        return f"Duel {match.duel}, {rounds}. Best of {best_of}"

    def prompt(self, match: Match) -> Prompt:
        names, seats = match.lineup.names, match.lineup.seats
        choices = [
            Choice(f"{names[who]} -{amount}", _damage(seats[who], amount), 2 * row + who + 1)
            for row, amount in enumerate(AMOUNTS)
            for who in BOTH
        ]
        end = Choice(f"End the {self.round_name}", NEXT, "ok")
        if self._needs_tie_break(match):
            # Here as before, a player's own number makes that player lose.
            actives = [Choice(names[who], NEXT | {"active": seats[who]}) for who in BOTH]
            why = "Both have fallen to the same life, so the active player loses"
            end = end._replace(then=partial(Prompt, None, "Who was active?", actives, why))
        # There is always a detail, or its coming would move a phone's buttons.
        detail = f"Enter it all, then end the {self.round_name}"
        if self._ends_duel(match):
            detail = f"Enter it all: this {self.round_name} ends the duel"
        return Prompt(None, "Who takes damage?", [*choices, end], detail, anyone=True)


def _damage(seat: str, amount: int) -> Json:
    return {"do": "damage", "player": seat, "amount": amount}


def _wins_needed(match: Match) -> int:
    """0 in a game that has no series of duels."""
    return (match.lineup.options.get("best_of", 0) + 1) // 2


def _duel_winner(match: Match) -> int | None:
    one, other = ((match.lives[who], who != match.loser) for who in BOTH)
    return None if one == other else int(other > one)
