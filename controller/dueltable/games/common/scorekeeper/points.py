"""Each round gives one of two players a point, or is drawn. One press ends it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from dueltable.games.common.commands import Command
from dueltable.games.common.scorekeeper.commands import AdjustScore, Next, Point, Stop
from dueltable.games.common.scorekeeper.keeper import NEXT, Keeper, each_player
from dueltable.games.common.scorekeeper.state import Match, Work, changed
from dueltable.games.common.seats import player_at
from dueltable.games.protocol import Choice, Prompt


@dataclass(frozen=True, kw_only=True)
class Points(Keeper):
    """It reads the option `target`."""

    models: ClassVar[Mapping[str, type[Command]]] = {
        "point": Point,
        "next": Next,
        "stop": Stop,
        "adjust": AdjustScore,
    }

    def opening(self, blank: Match, first: int | None) -> Match:
        return blank

    def enter(self, work: Work, command: Command) -> None:
        match = work.match
        names, seats = match.lineup.names, match.lineup.seats
        if isinstance(command, Stop):
            loser = None if command.loser is None else player_at(seats, command.loser)
            work.set(over=True, loser=loser)
            work.say("stop", "Play stops" if loser is None else f"{names[loser]} has no card")
            return
        if isinstance(command, Point):
            who = player_at(seats, command.player)
            work.set(scores=changed(match.scores, who, 1))
            work.say("point", f"{names[who]} wins round {match.round}", seat=seats[who], amount=1)
        else:
            work.say("turn", f"Round {match.round} is drawn")
        over = _reached(work.match)
        work.set(over=over, round=match.round + (not over), rounds_played=match.rounds_played + 1)

    def correct(self, work: Work, before: Match) -> None:
        stopped = before.over and not _reached(before)
        work.set(over=stopped or _reached(work.match))

    def heading(self, match: Match) -> str:
        return f"Round {match.round}. First to {match.lineup.options['target']}"

    def prompt(self, match: Match) -> Prompt:
        seats = zip(match.lineup.seats, match.lineup.names, strict=True)
        # Past the players' own numbers, which must never do anything but score.
        endings = [
            Choice(f"{name} has no card", {"do": "stop", "loser": seat}, key, "and loses")
            for key, (seat, name) in enumerate(seats, 3)
        ]
        endings.append(Choice("Only draws are left", {"do": "stop"}, 5, "The points decide"))
        choices = [
            *each_player(match, "{} scores", "point", (0, 1)),
            Choice("Cannot play on", partial(Prompt, None, "Why does play stop?", endings), "move"),
            Choice("A draw", NEXT, "ok"),
        ]
        return Prompt(None, "Who won the round?", choices, anyone=True)


def _reached(match: Match) -> bool:
    return max(match.scores) >= match.lineup.options["target"]
