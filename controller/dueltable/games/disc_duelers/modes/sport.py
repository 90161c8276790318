"""What Soccer and Volleyball share: a ball, and a bonus for the disc that it reaches."""

from collections.abc import Iterable

from dueltable.games.disc_duelers.modes.mode import Mode
from dueltable.games.disc_duelers.play import Play
from dueltable.games.disc_duelers.state import Match, Task, Turn


class Sport(Mode):
    has_setup_round = False
    has_ball = True
    first_round = 1
    """Each reset begins a round, and so does the opening one."""

    def receivers(self, match: Match, on_ball: Iterable[int]) -> list[int]:
        """Any but the turn's own disc, and those whose bonus is under way or waiting."""
        busy = {turn.actor for turn in (match.turn, *match.suspended)}
        busy.update(task.disc for task in match.agenda if task.kind == "bonus")
        return [slot for slot in on_ball if slot not in busy]


def begin_bonus(play: Play, slot: int, moves: int, attacks: int) -> None:
    """Unless the disc has been knocked out of it."""
    if play.discs[slot].status != "table":
        return
    own = play.owner(slot) == play.main_turn.player
    play.interrupt(
        Turn(play.owner(slot), slot, moves, attacks, bonus="pass" if own else "intercept")
    )
    does = "takes the pass" if own else "intercepts"
    play.say("bonus", f"{play.label(slot)} {does}", disc=play.id_of(slot))


def queue_bonuses(play: Play, slots: Iterable[int]) -> None:
    play.fresh += [Task("bonus", slot) for slot in slots]
