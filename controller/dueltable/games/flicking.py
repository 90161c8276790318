"""What the referee asks of a game that is played by flicking discs.

Such a game takes the commands `activate`, `declare`, `flick` and `end-turn`, and `answer` if it
asks for measurements. The referee knows the physical things named here: discs, terrain, a ball,
crates and a separate shot. It knows three kinds of flick, of which a game may use any.
"""

from collections.abc import Hashable, Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple, Protocol, TypeVar

from dueltable.games.protocol import Choice, Game, Prompt
from dueltable.messages.wire import Json

State = TypeVar("State")

TERRAIN, BALL, CRATE = "terrain", "ball", "crate"
CRATE_IDS = tuple(f"{CRATE}-{number}" for number in range(1, 7))
SHOT = "shot"
"""The red disc of a ranged attack."""
SOME_DISC = "disc"
"""Stands in `contacts` for a disc whose identity changes nothing."""
FLICKED = "flicked"
"""Stands in a report's `contacts` for the acting disc, or for its shot."""
NOUNS = {"move": "move", "attack": "attack", "ranged": "shot"}
"""What each kind of flick is called on screen."""


class Target(NamedTuple):
    disc: str
    seat: str
    number: int
    friendly: bool
    life: int


class ActiveTurn(NamedTuple):
    """Who is flicking, and at what."""

    seat: str
    player: str
    actor: str
    actions: Mapping[str, int]
    """Flicks left, by kind."""
    declared: str | None
    targets: Sequence[Target]
    """Every other disc on the table."""
    harmless_kinds: frozenset[str]
    """Kinds of flick in which it does not matter which disc was merely bumped."""
    ball: bool = False
    crates: int = 0
    goals: Sequence[str] = ()
    """The seats for which a goal can count."""
    gates_ahead: Mapping[str, Sequence[int]] = MappingProxyType({})
    """In a race, the next few gates of each disc on the table."""

    @property
    def vague_kinds(self) -> frozenset[str]:
        """Kinds of flick whose outcome does not tell which impacts there were."""
        return frozenset(NOUNS) - (set() if self.ball or self.crates else {"attack"})


class Measurement(NamedTuple):
    """A question of the rules that the pieces' places can answer."""

    about: Literal["ball", "zone", "order"]
    options: Sequence[str]
    number: int = 0
    """The team that may score in the zone, or the gate that the discs make for."""
    zone_mm: float = 0
    """How far the zone reaches from the far edge."""


class PiecesInPlay(NamedTuple):
    """What a camera must know of the match."""

    pieces: Sequence[str]
    """On the table, by the rules."""
    crates: Sequence[str]
    """Ids of the crates that could be on the table."""
    next_actors: Sequence[str]
    """Between turns, the discs that may act."""
    handled: bool
    """The players have been told to move pieces by hand."""
    chained: bool
    """The red disc is flicked on from where it lies."""
    return_mm: float | None
    """How near the edge a fallen disc must be put back. None if it goes elsewhere."""
    lines: Literal["goal", "gate", "court"] | None
    measurement: Measurement | None
    teammates: Sequence[str] = ()
    """Discs that may flick while the acting one keeps its actions."""
    only_paused: bool = False
    """Every one of `next_actors` has begun its turn, and `end-turn` would end them all."""
    characters: Mapping[str, str] = MappingProxyType({})
    """For each disc that has a picture of its own, that character's name."""
    drafts: Mapping[str, Json] = MappingProxyType({})
    """By character, the command that says it was drafted by hand."""


class TurnChoices(NamedTuple):
    """What the players can press in a turn, besides MOVE, ATTACK and OK."""

    actor: str
    """As the screen names it."""
    numbered: Sequence[Choice]
    hint: str
    others: Sequence[Choice] = ()
    """Those for which no button is left. They go in the menu behind BACK."""
    own_panels: Mapping[str, Sequence[Choice]] = MappingProxyType({})
    """By seat, for the players whose turn it is not."""


class FlickGame(Game[State], Protocol[State]):
    def active_turn(self, state: State) -> ActiveTurn | None:
        """None while no disc is acting."""

    def pieces_in_play(self, state: State) -> PiecesInPlay: ...

    def turn_choices(self, state: State, latest: State) -> TurnChoices:
        """While a disc is acting. Their commands may be the table's `hit` and `report`.

        `latest` is the match with the flick that is being entered, if there is one.
        """

    def instructions(self, state: State) -> str:
        """What should be done with the pieces before the next flick, if anything."""

    def placing(self, state: State) -> bool:
        """Whether the players are still laying out the table."""

    def is_harmless(self, state: State, flick: Json) -> bool:
        """Whether it would change nothing but the count of actions, so that it may go untold."""

    def outcome(self, state: State, flick: Json, turn_ends: bool) -> Hashable:
        """Equal for flicks that would leave the match alike, whichever action they use up.

        `turn_ends`: no other flick will follow it in this turn.
        """

    def describe(self, state: State, flick: Json) -> str:
        """What that flick would do, in a few words."""

    def flick_entry(self, state: State, kind: str | None) -> Prompt:
        """A series of prompts that can end in any legal flick."""


def as_flick_game(game: Game[State]) -> FlickGame[State] | None:
    return game if hasattr(game, "active_turn") else None  # type: ignore[return-value]


def is_disc_id(name: str) -> bool:
    return name[:1].isupper() and name[1:].isdigit()


def hit(disc: str) -> Json:
    return {"do": "hit", "disc": disc}


def report(**facts: object) -> Json:
    """Keys for the flick that is being entered. Lists are added to it, and other values are set.

    `kind` is only the likeliest, and the keys in `defaults` give way to any other report's.
    """
    return {"do": "report", "facts": facts}


def declarations(actions: Mapping[str, int], under_way: str | None = None) -> list[Choice]:
    """MOVE and ATTACK, if any is left after the flick under way. ATTACK shoots if it must."""
    strike = "attack" if actions.get("attack") else "ranged"
    choices = []
    if actions.get("move", 0) > (under_way == "move"):
        choices.append(Choice("Move", {"do": "declare", "kind": "move"}, "move"))
    if actions.get(strike, 0) > (under_way in ("attack", "ranged")):
        label = "Attack" if strike == "attack" else "Shoot"
        choices.append(Choice(label, {"do": "declare", "kind": strike}, "attack"))
    return choices
