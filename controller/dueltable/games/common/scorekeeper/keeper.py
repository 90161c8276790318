"""What every way of keeping score shares: the set-up, corrections, the standing and the view."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, NamedTuple

from dueltable.errors import Refusal, quote
from dueltable.games.chance import Chance
from dueltable.games.common.commands import Command, CommandReader, match_over
from dueltable.games.common.number_picker import number_picker
from dueltable.games.common.scorekeeper.commands import AdjustScore
from dueltable.games.common.scorekeeper.state import MOST, Lineup, Match, Work, changed
from dueltable.games.common.seats import player_at
from dueltable.games.common.serializer import restore_match, save_match
from dueltable.games.protocol import Choice, Event, Offer, Prompt, Result
from dueltable.games.setup import Setup
from dueltable.messages.wire import Json
from dueltable.phrases import series
from dueltable.validation import refuse_unknown_options

NEXT = {"do": "next"}


class Option(NamedTuple):
    name: str
    label: str
    offered: Sequence[int]
    """In the lobby. The first is the default."""
    allowed: range = range(1, MOST + 1)

    def offer(self) -> Offer:
        return Offer(self.name, self.label, [(str(value), value) for value in self.offered])

    def read(self, given: Json) -> int:
        value, allowed = given.get(self.name, self.offered[0]), self.allowed
        if type(value) is not int or value not in allowed:
            span = f"a whole number from {allowed[0]} to {allowed[-1]}"
            wanted = span if allowed.step == 1 else series(map(str, allowed), "or")
            raise Refusal("bad-setup", f'"{self.name}" should be {wanted}, not {quote(value)}.')
        return value


@dataclass(frozen=True, kw_only=True)
class Keeper(ABC):
    """The Game protocol's methods for one game's scorekeeper."""

    options: Sequence[Option]
    unit: str
    """What the large figure counts."""
    round_name: str = "round"

    models: ClassVar[Mapping[str, type[Command]]]

    @abstractmethod
    def opening(self, blank: Match, first: int | None) -> Match: ...

    @abstractmethod
    def enter(self, work: Work, command: Command) -> None:
        """Any of its commands but `adjust`."""

    @abstractmethod
    def correct(self, work: Work, before: Match) -> None:
        """What follows from an `adjust`, which has already set its figures."""

    @abstractmethod
    def prompt(self, match: Match) -> Prompt: ...

    @abstractmethod
    def heading(self, match: Match) -> str:
        """How far the match has come."""

    def rank(self, match: Match, who: int) -> tuple[int, ...]:
        return who != match.loser, match.scores[who]

    def last_round(self, match: Match) -> int:
        return MOST

    def shown(self, match: Match) -> Json:
        """Further keys of the view."""
        return {}

    def figures(self, match: Match) -> Mapping[str, str]:
        """The label of each key of `adjust` that a panel can set for a player."""
        return {"score": self.unit}

    def start(self, setup: Setup) -> tuple[Match, list[Event]]:
        if bots := [s for s, player in zip(setup.seats, setup.players, strict=True) if player.bot]:
            advice = f"Seat a person at {series(bots)}, or choose another mode."
            message = f"Bots cannot play Scorekeeper, which is for real cards and dice. {advice}"
            raise Refusal("bad-setup", message)
        blank = Match(self._lineup(setup), Chance(setup.seed), (0,) * len(setup.players))
        first = None if setup.first is None else player_at(setup.seats, setup.first)
        return self.opening(blank, first), [Event("start", "The table keeps the score")]

    def _lineup(self, setup: Setup) -> Lineup:
        refuse_unknown_options(setup.options, [o.name for o in self.options], "Scorekeeper")
        options = {option.name: option.read(setup.options) for option in self.options}
        return Lineup(tuple(player.name for player in setup.players), options)

    def apply(self, state: Match, command: Json) -> tuple[Match, list[Event]]:
        read, work = CommandReader("Scorekeeper", self.models).read(command), Work(state)
        if read.seat is not None:
            player_at(state.lineup.seats, read.seat)
        if isinstance(read, AdjustScore):
            self._adjust(work, read)
        elif state.over:
            raise match_over()
        else:
            self.enter(work, read)
        result = self.result(work.match)
        if result and result != self.result(state):
            names = [state.lineup.names[state.lineup.seats.index(seat)] for seat in result.winners]
            text = f"{series(names)} win{'s' * (len(names) == 1)} the match" if names else "A draw"
            work.say("over", text, winners=list(result.winners))
        return work.finish()

    def _adjust(self, work: Work, command: AdjustScore) -> None:
        before = work.match
        names, seats = before.lineup.names, before.lineup.seats
        given = command.model_dump(exclude_none=True, exclude={"seat", "player"})
        keys = [*["life"] * bool(before.lives), "score", "round"]
        keys += ["attacker"] * (before.first is not None)
        if not given or given.keys() - keys:
            raise Refusal("bad-command", f"adjust: give {series(map(quote, keys), 'or')}.")
        for key, field in (("life", "lives"), ("score", "scores")):
            if key not in given:
                continue
            if command.player is None:
                raise Refusal("bad-command", f'adjust: "{key}" needs a "player".')
            who, values = player_at(seats, command.player), getattr(before, field)
            work.set(**{field: changed(values, who, given[key] - values[who])})
            label = self.figures(before).get(key, key)
            work.say("adjust", f"{names[who]}: {label} set to {given[key]}", seat=seats[who])
        if command.round is not None:
            if command.round > (last := self.last_round(before)):
                raise Refusal("bad-command", f"adjust: the last {self.round_name} is {last}.")
            work.set(round=command.round)
            work.say("adjust", f"The {self.round_name} is set to {command.round}")
        if command.attacker is not None:
            work.set(attacker=(who := player_at(seats, command.attacker)))
            work.say("adjust", f"It is {names[who]}'s turn", seat=seats[who])
        self.correct(work, before)

    def withdraw(self, state: Match, seat: str) -> tuple[Match, list[Event]]:
        work, who = Work(state), player_at(state.lineup.seats, seat)
        scores = changed(state.scores, who, -state.scores[who])
        work.set(withdrawn=(*state.withdrawn, who), scores=scores)
        self.correct(work, state)
        return work.finish()

    def prompts(self, state: Match) -> list[Prompt]:
        return [] if state.over else [self.prompt(state)]

    def result(self, state: Match) -> Result | None:
        return self.standing(state) if state.over else None

    def round(self, state: Match) -> int:
        return state.rounds_played

    def standing(self, state: Match) -> Result:
        """Two who are level draw. Among more, those at the top share the win."""
        seats = state.lineup.seats
        ranks = {seat: self.rank(state, who) for who, seat in enumerate(seats)}
        places = {seat: 1 + sum(r > own for r in ranks.values()) for seat, own in ranks.items()}
        leaders = [seat for seat, place in places.items() if place == 1]
        winners = [] if len(leaders) == len(seats) == 2 else leaders
        return Result(winners, places, dict(zip(seats, state.scores, strict=True)))

    def view(self, state: Match, seat: str | None) -> Json:
        seats, attacker = state.lineup.seats, None if state.over else state.attacker
        players = [
            {"seat": seats[who], "name": name, "score": state.scores[who]}
            | ({"life": state.lives[who]} if state.lives else {})
            for who, name in enumerate(state.lineup.names)
        ]
        return {
            "phase": "over" if state.over else "play",
            "turn": None if attacker is None else {"seat": seats[attacker]},
            "round": state.round,
            "players": players,
            "scorekeeper": {"heading": self.heading(state), "unit": self.unit},
        } | self.shown(state)

    def corrections(self, state: Match) -> list[Choice]:
        figures = [
            Choice(f"{name}: {label}", self._picker(state, who, key, label))
            for key, label in self.figures(state).items()
            for who, name in enumerate(state.lineup.names)
        ]
        rounds = number_picker(
            f"{self.round_name.capitalize()} {{}}".format,
            state.lineup.seats[0],
            "round",
            state.round,
            (1, self.last_round(state)),
        )
        return [
            Choice("Adjust a figure", partial(Prompt, None, "Which figure?", figures)),
            Choice(f"Set the {self.round_name}", rounds),
        ]

    def _picker(self, match: Match, who: int, key: str, label: str) -> Callable[[], Prompt]:
        name, seat = match.lineup.names[who], match.lineup.seats[who]
        now, least = (match.lives[who], -MOST) if key == "life" else (match.scores[who], 0)
        return number_picker(lambda n: f"{name}: {label} {n}", seat, key, now, (least, MOST))

    def save(self, state: Match) -> Json:
        return save_match(state)

    def restore(self, setup: Setup, saved: Json) -> Match:
        return restore_match(Match, self._lineup(setup), setup.seed, saved)


def each_player(match: Match, label: str, verb: str, among: Sequence[int]) -> list[Choice]:
    """Seat A is always on 1, B on 2, and so on. `label` has a place for the name."""
    names, seats = match.lineup.names, match.lineup.seats
    return [
        Choice(label.format(names[who]), {"do": verb, "player": seats[who]}, who + 1)
        for who in among
    ]
