"""Disc Volleyball: the turn follows the ball, and whoever is left with it loses the point."""

from collections.abc import Sequence
from types import MappingProxyType

from dueltable.errors import Refusal, quote
from dueltable.games.disc_duelers.commands import Flick
from dueltable.games.disc_duelers.contacts import Contacts
from dueltable.games.disc_duelers.duties import Duty, Question, unasked
from dueltable.games.disc_duelers.modes.mode import USUAL_OFFERS, DraftSizes, number_offer
from dueltable.games.disc_duelers.modes.sport import Sport, begin_bonus, queue_bonuses
from dueltable.games.disc_duelers.play import Play
from dueltable.games.disc_duelers.state import NOBODY, Match, Task
from dueltable.games.protocol import ModeInfo
from dueltable.messages.wire import Json
from dueltable.phrases import series

LINE, OUT = "line", "out"
CRATES = 2
_INJURY = 2


def places(match: Match) -> dict[str, str]:
    """Where the ball can lie."""
    sides = {player.seat: f"On {player.name}'s side" for player in match.lineup.players}
    return sides | {LINE: "On the line", OUT: "Out of the court"}


def ball_place(match: Match) -> str:
    ball = match.course.ball
    return OUT if ball == NOBODY else match.lineup.players[ball].seat


def _where_is_the_ball(match: Match, task: Task) -> Question:
    default = [ball_place(match)]
    text = "Where does the ball lie?"
    return Question(match.turn.player, text, places(match), default=default, anyone=True)


def _place_ball(play: Play, task: Task, picked: Sequence[str]) -> None:
    """On the line it stays with whoever flicked last."""
    seats = {player.seat: index for index, player in enumerate(play.lineup.players)}
    play.advance(ball=(seats | {LINE: play.turn.player, OUT: NOBODY})[picked[0]])


def _ask_before_a_point(match: Match, task: Task) -> Question | None:
    """A return may have gone untold, unless nobody was left to make one."""
    crossed = match.course.ball == 1 - match.turn.player
    nobody_played = match.course.last_actor == NOBODY and not match.living(match.turn.player)
    return None if crossed or nobody_played else _where_is_the_ball(match, task)


def _judge(play: Play, task: Task, picked: Sequence[str]) -> None:
    if picked:
        _place_ball(play, task, picked)
    other = 1 - play.turn.player
    if play.course.ball == other:
        _give_the_ball(play, other)
    else:
        _point(play, other, "the ball is out" if play.course.ball == NOBODY else "no return")


def _give_the_ball(play: Play, player: int) -> None:
    play.advance(ball=player, last_actor=NOBODY)
    play.make_ready(play.living(player))
    play.give_turn(player)


def _point(play: Play, player: int, reason: str) -> None:
    play.award(player, 1, f"Point for {play.side_name(player)}: {reason}")
    play.advance(server=1 - player)
    play.halt("reset")


def _reset(play: Play, task: Task) -> None:
    new_game = max(play.scores) >= play.lineup.options.target
    if new_game:
        winner = play.scores.index(max(play.scores))
        text = f"{play.side_name(winner)} takes game {len(play.course.games) + 1}"
        play.say("game", text, seat=play.lineup.players[winner].seat)
        play.advance(games=(*play.course.games, winner), server=1 - winner)
        play.scores = (0, 0)
    for slot, disc in enumerate(play.discs):
        full = play.full_life(slot)
        play.heal(slot, full if new_game else 1 if disc.life else max(full - _INJURY, 1))
        play.change(slot, ready=True, status="table")
    server, other = (play.side_name(side) for side in (play.course.server, 1 - play.course.server))
    play.say("reset", f"{server} serves")
    text = f"{server}: set the ball on your side, and your discs. Then {other} sets theirs"
    play.instruct(text, "rearrange")
    if play.lineup.items:
        play.instruct(f"Clear the crates, and drop {CRATES}")
    play.advance(round=play.course.round + 1, crates=CRATES * bool(play.lineup.items))
    _give_the_ball(play, play.course.server)


class Volleyball(Sport):
    info = ModeInfo(
        "volleyball",
        "Volleyball",
        (2,),
        (
            *USUAL_OFFERS,
            number_offer("target", "Points to win", 11, 7, 5),
            number_offer("best_of", "Best of", 1, 3),
        ),
    )
    options = frozenset({"target", "best_of"})
    flick_keys = frozenset({"side", "foul"})
    duties = MappingProxyType(
        {
            "reset": unasked(_reset),
            "ball": Duty(_place_ball, _where_is_the_ball),
            "judge": Duty(_judge, _ask_before_a_point),
            "bonus": unasked(lambda play, task: begin_bonus(play, task.disc, 1, 1)),
        }
    )
    target = 11
    ball_hurts_movers = True
    refills_crates = False
    may_pass = True
    beaten = "is injured"

    def draft_sizes(self, players: int) -> DraftSizes:
        return DraftSizes(6, 3)

    def begin(self, play: Play) -> None:
        play.advance(server=play.lineup.first)
        play.fresh.append(Task("reset"))

    def flick_in_words(self, match: Match, flick: Flick, contacts: Contacts) -> list[str]:
        if flick.side not in (None, *places(match)):
            known = ", ".join(map(quote, places(match)))
            raise Refusal(
                "bad-command", f'flick: "side" is one of {known}, not {quote(flick.side)}.'
            )
        if not contacts.ball_touched:
            return []
        if fault := _fault(match, flick, contacts):
            return [fault]
        reached = [match.id_of(slot) for slot in self.receivers(match, contacts.on_ball)]
        does = [f"reaches {series(reached)}"] * bool(reached)
        if flick.side:
            place = places(match)[flick.side]
            does.append(f"lies {place[0].lower()}{place[1:]}")
        return [f"the ball {' and '.join(does) or 'moves'}"]

    def after_flick(self, play: Play, flick: Flick, contacts: Contacts) -> None:
        if play.turn.bonus in ("pass", "intercept") and contacts.kind != "move":
            # Its move comes first, or not at all.
            play.turn = play.turn._replace(moves=0)
        if not contacts.ball_touched:
            return
        if fault := _fault(play, flick, contacts):
            _point(play, 1 - play.turn.player, fault)
            return
        if flick.side:
            _place_ball(play, Task("ball"), [flick.side])
        else:
            play.fresh.insert(0, Task("ball"))
        queue_bonuses(play, self.receivers(play, contacts.on_ball))

    def stalled(self, play: Play) -> None:
        play.fresh.append(Task("judge"))

    def after_adjusting(self, play: Play) -> None:
        game_won = max(play.scores) >= play.lineup.options.target
        if game_won and self.winners(play) is None:
            play.halt("reset")

    def winners(self, match: Match) -> list[int] | None:
        leaders = super().winners(match)
        if leaders and match.course.games.count(leaders[0]) >= match.lineup.options.best_of // 2:
            return leaders
        return None

    def rank(self, match: Match, player: int) -> tuple[int, ...]:
        return self._games_won(match, player), match.scores[player]

    def final_scores(self, match: Match) -> Sequence[int]:
        """Of several games, the games won."""
        if match.lineup.options.best_of == 1:
            return match.scores
        return [self._games_won(match, player) for player in range(2)]

    def shown(self, match: Match) -> Json:
        players = match.lineup.players
        return super().shown(match) | {
            "volleyball": {
                "ball": ball_place(match),
                "server": players[match.course.server].seat,
                "best_of": match.lineup.options.best_of,
                "games": {p.seat: self._games_won(match, n) for n, p in enumerate(players)},
            }
        }

    def _games_won(self, match: Match, player: int) -> int:
        won_this = match.scores[player] >= match.lineup.options.target
        return match.course.games.count(player) + won_this


def _fault(match: Match, flick: Flick, contacts: Contacts) -> str:
    if flick.foul or match.course.ball == 1 - match.turn.player:
        return "the ball is touched on the far side"
    return "the ball falls off" if contacts.ball_fell else ""
