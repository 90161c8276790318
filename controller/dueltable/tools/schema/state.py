"""The models of `state` and `seat/<seat>`: the keys that mean the same in every game."""

from typing import Any, Literal

from dueltable.messages.readings import Button
from dueltable.table.state import Tier
from dueltable.tools.schema.base import Count, Said, Seat, Seated


class Disc(Said):
    id: str
    name: str
    life: Count
    ready: bool
    status: Literal["table", "fallen", "defeated", "bench", "waiting", "finished"]
    max_life: Count = 0
    moves: Count = 0
    attacks: Count = 0


class Player(Seated):
    score: int
    bot: bool
    out: bool = False
    summary: str = ""
    """A line about the player, for a screen that does not know the game."""
    discs: tuple[Disc, ...] = ()


class Turn(Said):
    seat: Seat | None
    disc: str | None = None
    moves: Count = 0
    attacks: Count = 0
    declared: str | None = None


class OfferedCommand(Said):
    """Add an `id`, and publish it on `command`."""

    do: str
    prompt: Count


class Choice(Said):
    button: Button
    label: str
    command: OfferedCommand
    detail: str = ""


class Prompt(Said):
    id: Count
    """Never used again."""
    seat: Seat | None
    """Null if it is for the whole table."""
    kind: Literal["play", "ruling"]
    text: str
    detail: str
    back: str | None
    """What the back button does."""
    choices: list[Choice]
    follow_up: bool = False
    """It is a later page of a half-made choice."""
    aside: bool = False
    """It is for a seat's own panel."""
    optional: bool = False
    """The match does not wait for it."""
    anyone: bool = False
    """Any seat may answer it."""
    secret: bool = False


class PublicPrompt(Prompt):
    secret: Literal[False] = False


class Waiting(Said):
    seat: Seat
    text: str


class Ruling(Said):
    number: Count
    text: str
    reason: str
    by: str


class Offer(Said):
    label: str
    title: str
    players: list[Seated]
    ref: Any


class Card(Said):
    name: str
    text: str = ""


class Pile(Said):
    title: str
    cards: list[Card]


Place = tuple[float, float]


class MapPiece(Said):
    id: str
    at: Place


class MapBlock(Said):
    id: str
    corners: list[Place]


class MapLine(Said):
    kind: Literal["goal", "gate", "court"]
    ends: tuple[Place, Place]
    """Of half a court, opposite corners."""


class MapPath(Said):
    id: str
    points: list[Place]
    gone: bool


class MapFlick(Said):
    asked: bool
    """It awaits an answer, and each path runs straight from where the piece lay to where it is."""
    paths: list[MapPath]
    rang: list[str]


class Map(Said):
    """The table as the camera last saw it, in millimetres east and south of its NW corner."""

    width: float
    depth: float
    disc: float
    pieces: list[MapPiece]
    unsure: list[str]
    """Pieces that may have moved unseen."""
    astray: list[str]
    """Fallen discs that were put back too far from the edge."""
    terrain: list[MapBlock]
    lines: list[MapLine]
    flick: MapFlick | None


class _View(Said):
    v: Literal[1]
    epoch: str
    seq: Count
    """Rises with every change, and goes back only under a new `epoch`."""
    match: str | None
    game: str | None
    mode: str | None
    title: str | None
    over: bool
    abandoned: bool
    winners: list[Seat]
    players: list[Player]
    log: list[str]
    """The last few lines, oldest first."""
    ruling: Ruling | None
    """The latest flick."""
    waiting: list[Waiting]
    """The seats that are choosing out of sight."""
    at_panel: Seat | None
    peeking: Seat | None
    peeking_from: str | None
    """The source of the press that began the look."""
    phones: list[Seat]
    """The seats that a phone holds."""
    correcting: bool
    offer: Offer | None
    """A match that the players can start with OK."""
    ref: Any
    time_called: bool
    tier: Tier
    warnings: list[str]
    can_undo: bool
    can_redo: bool
    paused: bool
    phase: str | None = None
    turn: Turn | None = None
    map: Map | None = None
    """Only in the `camera` tier."""
    shown: tuple[Pile, ...] = ()


class State(_View):
    """The public state. A game adds keys of its own."""

    prompts: list[PublicPrompt]


class SeatState(_View):
    """The state with one seat's secrets, until the match ends."""

    prompts: list[Prompt]
    second_thoughts: tuple[Prompt, ...] = ()
    """Ways to change an answer that the seat has given. The match does not wait for them."""
    secrets: tuple[Pile, ...] = ()
