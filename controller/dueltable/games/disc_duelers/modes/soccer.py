"""Disc Soccer: five a side and a bench, with a reset after each goal or goalless round."""

from collections.abc import Sequence
from types import MappingProxyType

from dueltable.games.disc_duelers.commands import Flick
from dueltable.games.disc_duelers.contacts import Contacts
from dueltable.games.disc_duelers.lookup import find_player
from dueltable.games.disc_duelers.mode_settings import DraftSizes
from dueltable.games.disc_duelers.modes.mode import USUAL_OFFERS, number_offer
from dueltable.games.disc_duelers.modes.sport import Sport, begin_bonus, queue_bonuses
from dueltable.games.disc_duelers.state import Match, Task, Turn
from dueltable.games.disc_duelers.tasks import (
    Question,
    TaskHandler,
    automatic,
    slots_of,
    which_discs,
)
from dueltable.games.disc_duelers.working_match import WorkingMatch
from dueltable.games.protocol import ModeInfo
from dueltable.messages.wire import Json

FIELDED = 5
GOALLESS_ROUNDS = 3
_BONUS_MOVES = 2
_REST_ON_THE_FIELD, _REST_ON_THE_BENCH = 1, 2


def _reset(match: WorkingMatch, task: Task) -> None:
    server = match.course.server
    match.turn = Turn(server)
    match.advance(round=match.course.round + 1)
    first = Task("bench", other=server, goalless=task.goalless)
    match.new_tasks += (first, Task("bench", other=1 - server), Task("kick-off"))


def _who_sits_out(match: Match, task: Task) -> Question | None:
    player = match.lineup.players[task.other]
    if len(player.slots) <= FIELDED:
        return None
    bench = [match.id_of(slot) for slot in player.slots if match.discs[slot].status == "bench"]
    text = f"{player.name}: who sits on the bench?"
    return which_discs(match, task.other, text, player.slots)._replace(
        least=len(player.slots) - FIELDED,
        most=len(player.slots) - 1,
        default=bench,
        default_label=f"Keep {', '.join(bench)} there",
        detail="Then a disc on the field heals 1, and one on the bench heals 2",
        details={match.label(slot): f"{match.discs[slot].life} life" for slot in player.slots},
        offer=f"Change {player.name}'s bench",
        allows_late_reports=task.goalless,
    )


def _bench(match: WorkingMatch, task: Task, picked: Sequence[str]) -> None:
    benched = slots_of(match, picked)
    for slot in match.lineup.players[task.other].slots:
        fielded = "table" if match.discs[slot].life else "defeated"
        match.change(slot, status="bench" if slot in benched else fielded)


def _kick_off(match: WorkingMatch, task: Task) -> None:
    for slot, disc in enumerate(match.discs):
        benched = disc.status == "bench"
        match.heal(slot, _REST_ON_THE_BENCH if benched else _REST_ON_THE_FIELD)
        match.change(slot, ready=True, status="bench" if benched else "table")
    server, other = (
        match.side_name(side) for side in (match.course.server, 1 - match.course.server)
    )
    match.say("reset", f"{server} has the ball")
    text = f"{server}: set the ball in your half, and your discs. Then {other} sets theirs"
    match.instruct(text, "rearrange")
    match.give_turn(match.course.server)


def _pass_the_turn(match: WorkingMatch) -> bool:
    """To the other side, or to the same one if only it has a ready disc."""
    for player in (1 - match.turn.player, match.turn.player):
        if any(match.discs[slot].ready for slot in match.on_table() if match.owner(slot) == player):
            match.give_turn(player)
            return True
    if counted := match.course.goalless < GOALLESS_ROUNDS:
        match.advance(goalless=match.course.goalless + 1)
        match.say("goalless", f"Goalless round {match.course.goalless} of {GOALLESS_ROUNDS}")
    if match.course.goalless == GOALLESS_ROUNDS and match.scores[0] == match.scores[1]:
        match.say("sudden-death", "The next goal wins")
    match.new_tasks.append(Task("reset", goalless=counted))
    return False


def _restart(match: WorkingMatch, task: Task) -> None:
    if _pass_the_turn(match):
        name = match.side_name(match.turn.player)
        text = f"{name}: set the ball and your next disc within 6 in of where the ball left"
        match.instruct(text, "rearrange")


class Soccer(Sport):
    info = ModeInfo(
        "soccer",
        "Soccer",
        (2,),
        (*USUAL_OFFERS, number_offer("target", "Goals to win", 7, 5, 3)),
        about="Flick the ball into the goal",
    )
    options = frozenset({"target"})
    flick_keys = frozenset({"goal"})
    handlers = MappingProxyType(
        {
            "reset": automatic(_reset),
            "bench": TaskHandler(_bench, _who_sits_out),
            "kick-off": automatic(_kick_off),
            "restart": automatic(_restart),
            "bonus": automatic(lambda match, task: begin_bonus(match, task.disc, _BONUS_MOVES, 0)),
        }
    )
    draft = "open"
    beaten = "is disabled"

    def draft_sizes(self, players: int) -> DraftSizes:
        return DraftSizes(20, 8)

    def begin(self, match: WorkingMatch) -> None:
        for player in match.lineup.players:
            for slot in player.slots[FIELDED:]:
                match.change(slot, status="bench")
        match.advance(server=match.lineup.first)
        match.new_tasks.append(Task("reset"))

    def describe_flick(self, match: Match, flick: Flick, contacts: Contacts) -> list[str]:
        if flick.goal:
            return [f"goal for {match.side_name(find_player(match, flick.goal))}"]
        if contacts.ball_fell:
            return ["the ball falls off"]
        return [
            f"the ball reaches {match.label(s)}" for s in self.receivers(match, contacts.on_ball)
        ]

    def after_flick(self, match: WorkingMatch, flick: Flick, contacts: Contacts) -> None:
        if flick.goal:
            self.goal(match, find_player(match, flick.goal))
        elif contacts.ball_fell:
            match.say("penalty", f"Penalty against {match.side_name(match.main_turn.player)}")
            match.halt("restart")
        else:
            queue_bonuses(match, self.receivers(match, contacts.on_ball))

    def goal(self, match: WorkingMatch, player: int) -> None:
        if match.agenda and match.agenda[0].goalless:
            # It is told late, and the round was not goalless after all.
            match.advance(goalless=match.course.goalless - 1)
        match.award(player, 1, f"Goal for {match.side_name(player)}", "goal")
        match.advance(server=1 - player)
        match.halt("reset")

    def after_turn(self, match: WorkingMatch) -> None:
        _pass_the_turn(match)

    def winners(self, match: Match) -> list[int] | None:
        if match.course.goalless >= GOALLESS_ROUNDS and match.scores[0] != match.scores[1]:
            return self.leaders(match)
        return super().winners(match)

    def shown(self, match: Match) -> Json:
        course = match.course
        return super().shown(match) | {
            "soccer": {
                "possession": match.lineup.players[course.server].seat,
                "goalless": course.goalless,
                "sudden_death": course.goalless >= GOALLESS_ROUNDS and match.phase != "over",
            }
        }
