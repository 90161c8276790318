"""Disc Soccer: five a side and a bench, with a reset after each goal or goalless round."""

from collections.abc import Sequence
from types import MappingProxyType

from dueltable.games.disc_duelers.commands import Flick
from dueltable.games.disc_duelers.contacts import Contacts
from dueltable.games.disc_duelers.duties import Duty, Question, slots_of, unasked, which_discs
from dueltable.games.disc_duelers.modes.mode import USUAL_OFFERS, DraftSizes, number_offer
from dueltable.games.disc_duelers.modes.sport import Sport, begin_bonus, queue_bonuses
from dueltable.games.disc_duelers.naming import find_player
from dueltable.games.disc_duelers.play import Play
from dueltable.games.disc_duelers.state import Match, Task, Turn
from dueltable.games.protocol import ModeInfo
from dueltable.messages.wire import Json

FIELDED = 5
GOALLESS_ROUNDS = 3
_BONUS_MOVES = 2
_REST_ON_THE_FIELD, _REST_ON_THE_BENCH = 1, 2


def _reset(play: Play, task: Task) -> None:
    server = play.course.server
    play.turn = Turn(server)
    play.advance(round=play.course.round + 1)
    first = Task("bench", other=server, goalless=task.goalless)
    play.fresh += (first, Task("bench", other=1 - server), Task("kick-off"))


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
        details={match.id_of(slot): f"{match.discs[slot].life} life" for slot in player.slots},
        hears_late_news=task.goalless,
    )


def _bench(play: Play, task: Task, picked: Sequence[str]) -> None:
    benched = slots_of(play, picked)
    for slot in play.lineup.players[task.other].slots:
        fielded = "table" if play.discs[slot].life else "defeated"
        play.change(slot, status="bench" if slot in benched else fielded)


def _kick_off(play: Play, task: Task) -> None:
    for slot, disc in enumerate(play.discs):
        benched = disc.status == "bench"
        play.heal(slot, _REST_ON_THE_BENCH if benched else _REST_ON_THE_FIELD)
        play.change(slot, ready=True, status="bench" if benched else "table")
    server, other = (play.side_name(side) for side in (play.course.server, 1 - play.course.server))
    play.say("reset", f"{server} has the ball")
    text = f"{server}: set the ball in your half, and your discs. Then {other} sets theirs"
    play.instruct(text, "rearrange")
    play.give_turn(play.course.server)


def _pass_the_turn(play: Play) -> bool:
    """To the other side, or to the same one if only it has a ready disc."""
    for player in (1 - play.turn.player, play.turn.player):
        if any(play.discs[slot].ready for slot in play.on_table() if play.owner(slot) == player):
            play.give_turn(player)
            return True
    if counted := play.course.goalless < GOALLESS_ROUNDS:
        play.advance(goalless=play.course.goalless + 1)
        play.say("goalless", f"Goalless round {play.course.goalless} of {GOALLESS_ROUNDS}")
    if play.course.goalless == GOALLESS_ROUNDS and play.scores[0] == play.scores[1]:
        play.say("sudden-death", "The next goal wins")
    play.fresh.append(Task("reset", goalless=counted))
    return False


def _restart(play: Play, task: Task) -> None:
    if _pass_the_turn(play):
        name = play.side_name(play.turn.player)
        text = f"{name}: set the ball and your next disc within 6 in of where the ball left"
        play.instruct(text, "rearrange")


class Soccer(Sport):
    info = ModeInfo(
        "soccer", "Soccer", (2,), (*USUAL_OFFERS, number_offer("target", "Goals to win", 7, 5, 3))
    )
    options = frozenset({"target"})
    flick_keys = frozenset({"goal"})
    duties = MappingProxyType(
        {
            "reset": unasked(_reset),
            "bench": Duty(_bench, _who_sits_out),
            "kick-off": unasked(_kick_off),
            "restart": unasked(_restart),
            "bonus": unasked(lambda play, task: begin_bonus(play, task.disc, _BONUS_MOVES, 0)),
        }
    )
    draft = "open"
    beaten = "is disabled"

    def draft_sizes(self, players: int) -> DraftSizes:
        return DraftSizes(20, 8)

    def begin(self, play: Play) -> None:
        for player in play.lineup.players:
            for slot in player.slots[FIELDED:]:
                play.change(slot, status="bench")
        play.advance(server=play.lineup.first)
        play.fresh.append(Task("reset"))

    def flick_in_words(self, match: Match, flick: Flick, contacts: Contacts) -> list[str]:
        if flick.goal:
            return [f"goal for {match.side_name(find_player(match, flick.goal))}"]
        if contacts.ball_fell:
            return ["the ball falls off"]
        return [
            f"the ball reaches {match.id_of(s)}" for s in self.receivers(match, contacts.on_ball)
        ]

    def after_flick(self, play: Play, flick: Flick, contacts: Contacts) -> None:
        if flick.goal:
            self.goal(play, find_player(play, flick.goal))
        elif contacts.ball_fell:
            play.say("penalty", f"Penalty against {play.side_name(play.main_turn.player)}")
            play.halt("restart")
        else:
            queue_bonuses(play, self.receivers(play, contacts.on_ball))

    def goal(self, play: Play, player: int) -> None:
        if play.agenda and play.agenda[0].goalless:
            # It is told late, and the round was not goalless after all.
            play.advance(goalless=play.course.goalless - 1)
        play.award(player, 1, f"Goal for {play.side_name(player)}", "goal")
        play.advance(server=1 - player)
        play.halt("reset")

    def after_turn(self, play: Play) -> None:
        _pass_the_turn(play)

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
