"""Disc Volleyball: the turn follows the ball, and whoever is left with it loses the point."""

from collections.abc import Sequence
from types import MappingProxyType

from dueltable.errors import Refusal, quote
from dueltable.games.disc_duelers.commands import Flick
from dueltable.games.disc_duelers.contacts import Contacts
from dueltable.games.disc_duelers.mode_settings import DraftSizes
from dueltable.games.disc_duelers.modes.mode import USUAL_OFFERS, number_offer
from dueltable.games.disc_duelers.modes.sport import Sport, begin_bonus, queue_bonuses
from dueltable.games.disc_duelers.state import NOBODY, Match, Task
from dueltable.games.disc_duelers.tasks import Question, TaskHandler, automatic
from dueltable.games.disc_duelers.working_match import WorkingMatch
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


def _place_ball(match: WorkingMatch, task: Task, picked: Sequence[str]) -> None:
    """On the line it stays with whoever flicked last."""
    seats = {player.seat: index for index, player in enumerate(match.lineup.players)}
    match.advance(ball=(seats | {LINE: match.turn.player, OUT: NOBODY})[picked[0]])


def _ask_before_a_point(match: Match, task: Task) -> Question | None:
    """A return may have gone untold, unless nobody was left to make one."""
    crossed = match.course.ball == 1 - match.turn.player
    nobody_played = match.course.last_actor == NOBODY and not match.living(match.turn.player)
    if crossed or nobody_played:
        return None
    return _where_is_the_ball(match, task)._replace(default_label="It was not returned")


def _judge(match: WorkingMatch, task: Task, picked: Sequence[str]) -> None:
    if picked:
        _place_ball(match, task, picked)
    other = 1 - match.turn.player
    if match.course.ball == other:
        _give_the_ball(match, other)
    else:
        _point(match, other, "the ball is out" if match.course.ball == NOBODY else "no return")


def _give_the_ball(match: WorkingMatch, player: int) -> None:
    match.advance(ball=player, last_actor=NOBODY)
    match.make_ready(match.living(player))
    match.give_turn(player)


def _point(match: WorkingMatch, player: int, reason: str) -> None:
    match.award(player, 1, f"Point for {match.side_name(player)}: {reason}")
    match.advance(server=1 - player)
    match.halt("reset")


def _reset(match: WorkingMatch, task: Task) -> None:
    new_game = max(match.scores) >= match.lineup.options.target
    if new_game:
        winner = match.scores.index(max(match.scores))
        text = f"{match.side_name(winner)} takes game {len(match.course.games) + 1}"
        match.say("game", text, seat=match.lineup.players[winner].seat)
        match.advance(games=(*match.course.games, winner), server=1 - winner)
        match.scores = (0, 0)
    for slot, disc in enumerate(match.discs):
        full = match.full_life(slot)
        match.heal(slot, full if new_game else 1 if disc.life else max(full - _INJURY, 1))
        match.change(slot, ready=True, status="table")
    server, other = (
        match.side_name(side) for side in (match.course.server, 1 - match.course.server)
    )
    match.say("reset", f"{server} serves")
    text = f"{server}: set the ball on your side, and your discs. Then {other} sets theirs"
    match.instruct(text, "rearrange")
    if match.lineup.items:
        match.instruct(f"Clear the crates, and drop {CRATES}")
    match.advance(round=match.course.round + 1, crates=CRATES * bool(match.lineup.items))
    _give_the_ball(match, match.course.server)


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
        about="Knock the ball back over the line",
    )
    options = frozenset({"target", "best_of"})
    flick_keys = frozenset({"side", "foul"})
    handlers = MappingProxyType(
        {
            "reset": automatic(_reset),
            "ball": TaskHandler(_place_ball, _where_is_the_ball),
            "judge": TaskHandler(_judge, _ask_before_a_point),
            "bonus": automatic(lambda match, task: begin_bonus(match, task.disc, 1, 1)),
        }
    )
    target = 11
    ball_hurts_movers = True
    refills_crates = False
    may_pass = True
    beaten = "is injured"

    def draft_sizes(self, players: int) -> DraftSizes:
        return DraftSizes(6, 3)

    def begin(self, match: WorkingMatch) -> None:
        match.advance(server=match.lineup.first)
        match.new_tasks.append(Task("reset"))

    def describe_flick(self, match: Match, flick: Flick, contacts: Contacts) -> list[str]:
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

    def after_flick(self, match: WorkingMatch, flick: Flick, contacts: Contacts) -> None:
        if match.turn.bonus in ("pass", "intercept") and contacts.kind != "move":
            # Its move comes first, or not at all.
            match.turn = match.turn._replace(moves=0)
        if not contacts.ball_touched:
            return
        if fault := _fault(match, flick, contacts):
            _point(match, 1 - match.turn.player, fault)
            return
        if flick.side:
            _place_ball(match, Task("ball"), [flick.side])
        else:
            match.new_tasks.insert(0, Task("ball"))
        queue_bonuses(match, self.receivers(match, contacts.on_ball))

    def stalled(self, match: WorkingMatch) -> None:
        match.new_tasks.append(Task("judge"))

    def after_adjusting(self, match: WorkingMatch) -> None:
        game_won = max(match.scores) >= match.lineup.options.target
        if game_won and self.winners(match) is None:
            match.halt("reset")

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
