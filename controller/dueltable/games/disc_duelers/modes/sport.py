"""What Soccer and Volleyball share: a ball, and a bonus for the disc that it reaches."""

from collections.abc import Iterable

from dueltable.games.disc_duelers.modes.mode import Mode
from dueltable.games.disc_duelers.state import Match, Task, Turn
from dueltable.games.disc_duelers.working_match import WorkingMatch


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


def begin_bonus(match: WorkingMatch, slot: int, moves: int, attacks: int) -> None:
    """Unless the disc has been knocked out of it."""
    if match.discs[slot].status != "table":
        return
    own = match.owner(slot) == match.main_turn.player
    match.interrupt(
        Turn(match.owner(slot), slot, moves, attacks, bonus="pass" if own else "intercept")
    )
    does = "takes the pass" if own else "intercepts"
    match.say("bonus", f"{match.label(slot)} {does}", disc=match.id_of(slot))


def queue_bonuses(match: WorkingMatch, slots: Iterable[int]) -> None:
    match.new_tasks += [Task("bonus", slot) for slot in slots]
