"""A bot that plays from its seat's view: it closes in, and works round to a side or the rear."""

from collections.abc import Callable, Sequence

from dueltable.games.chance import Chance
from dueltable.games.duel import evaluation
from dueltable.games.duel.card_set import FACE_COLUMNS, Path, Tables
from dueltable.games.duel.evaluation import Matchup, Weapon, against
from dueltable.games.duel.hexes import COMPASS, TURNS, Hex, Position, distance
from dueltable.games.duel.movement import Route, routes, walk
from dueltable.games.duel.state import SEATS
from dueltable.messages.wire import Json

_CAUTION = (0.9, 0.9, 0.9, 0.5, 0.5, 0.5, 0.0)
"""By rounds since dice were last rolled. Nothing in the rules ends a stand-off, so the bot must."""
_WHIM, _WHIM_PER_QUIET_ROUND = 0.03, 0.01
_MOST_ROUTES = 10
"""Beyond this many, only those that end nearest the opponent are thought through."""


def bot(view: Json, seat: str, commands: Sequence[Json], chance: Chance) -> Json:
    verb = commands[0]["do"]
    if verb == "weighting":
        commands = [command for command in commands if command["weighting"] != "back"] or commands
    if verb not in _WORTH:
        # Dice above all: a bot that is asked for a roll must not pick its favourite.
        return commands[chance.below(len(commands))[0]]
    board = _Board(view, SEATS.index(seat))
    # A path is a guess at the other's guess, so it must not be predictable.
    whim = _WHIM * (4 if verb == "path" else 0.3) + _WHIM_PER_QUIET_ROUND * board.quiet
    worths = []
    for command in commands:
        luck, chance = chance.below(1000)
        worths.append(_WORTH[verb](board, command) + whim * luck / 1000)
    return commands[worths.index(max(worths))]


class _Board:
    def __init__(self, view: Json, who: int) -> None:
        self.own, self.other = view["players"][who], view["players"][1 - who]
        self.radius: int = view["radius"]
        self.paths = {
            path["number"]: Path(path["number"], "", _turns(path["legs"]), _turns(path["facings"]))
            for path in view["paths"]
        }
        self.quiet: int = view["round"] - 1 - (view["exchange"] or {"round": 0})["round"]
        hit, parry = (
            tuple(view[table][face] for face in FACE_COLUMNS if face in view[table])
            for table in ("to_hit", "to_parry")
        )
        self.matchup = Matchup(
            _arms(self.own),
            _arms(self.other),
            Tables(hit, parry),
            view["advantage"] == SEATS[who],
            _CAUTION[min(self.quiet, len(_CAUTION) - 1)],
        )
        self._ends: dict[tuple[str, int, Hex], list[Position]] = {}

    def stance(self, command: Json) -> float:
        place, weapon = evaluation.stances(_place(self.own), self.matchup.own)[command["change"]]
        return evaluation.after_stance(self.matchup, place, weapon, _place(self.other))

    def move(self, command: Json) -> float:
        other, path = _place(self.other), self.paths[self.own["path"]]
        route = walk(_place(self.own), path, command["legs"], other.hex, self.radius)
        place = Position(route.end, COMPASS.index(command["facing"]))
        if self.matchup.first:
            return self._moving_first(place, self.other["path"])
        return evaluation.after_moves(self.matchup, place, other)

    def path(self, command: Json) -> float:
        guesses = self.other["open_paths"]
        return sum(self._paths(command["path"], guess) for guess in guesses) / len(guesses)

    def _paths(self, own: int, other: int) -> float:
        if self.matchup.first:
            places = self._places(self.own, own, _place(self.other).hex)
            return max(self._moving_first(place, other) for place in places)
        replies = [
            max(
                evaluation.after_moves(self.matchup, place, theirs)
                for place in self._places(self.own, own, theirs.hex)
            )
            for theirs in self._places(self.other, other, _place(self.own).hex)
        ]
        return against(replies)

    def _moving_first(self, place: Position, their_path: int) -> float:
        replies = self._places(self.other, their_path, place.hex)
        return against([evaluation.after_moves(self.matchup, place, reply) for reply in replies])

    def _places(self, player: Json, number: int, opponent: Hex) -> list[Position]:
        key = (player["seat"], number, opponent)
        if key not in self._ends:
            start, path = _place(player), self.paths[number]
            found: Sequence[Route] = routes(
                start, path, player["initiative"], opponent, self.radius
            )
            found = sorted(found, key=lambda route: distance(route.end, opponent))[:_MOST_ROUTES]
            self._ends[key] = [Position(r.end, facing) for r in found for facing in r.facings]
        return self._ends[key]


def _turns(names: Sequence[str]) -> tuple[int, ...]:
    return tuple(map(TURNS.index, names))


def _place(player: Json) -> Position:
    return Position((player["hex"][0], player["hex"][1]), COMPASS.index(player["facing"]))


def _arms(player: Json) -> Weapon:
    return Weapon(player["sheet"]["attack"], player["sheet"]["modifier"], player["weighting"])


_WORTH: dict[str, Callable[[_Board, Json], float]] = {
    "path": _Board.path,
    "move": _Board.move,
    "stance": _Board.stance,
}
