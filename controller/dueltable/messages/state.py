"""`state` and `seat/<seat>`: the keys that mean the same in every game."""

from typing import Annotated, Any, Literal

from pydantic import Field

from dueltable.messages.base import Count, Model, Omitted, Seat, Seated, one_of
from dueltable.messages.lessons import Lesson
from dueltable.messages.live_map import Map
from dueltable.messages.prompts import Prompt

FULL_VOLUME = 100
Amount = Annotated[int, Field(ge=0, lt=10**6)]
"""Of life, actions or damage."""


class Disc(Model):
    id: str = "?"
    name: str = ""
    life: Amount = 0
    ready: bool = False
    status: Annotated[
        str, one_of("table", "fallen", "defeated", "bench", "waiting", "finished")
    ] = "table"
    max_life: Omitted[Amount] = 0
    moves: Omitted[Amount] = 0
    attacks: Omitted[Amount] = 0

    @property
    def defeated(self) -> bool:
        return self.status == "defeated"

    @property
    def card_name(self) -> str:
        return "" if self.name == self.id else self.name


class Player(Seated):
    score: Annotated[int, Field(gt=-(10**12), lt=10**12)] = 0
    bot: bool = False
    out: Omitted[bool] = False
    summary: Omitted[str] = ""
    """A line about the player, for a screen that does not know the game."""
    discs: Omitted[Annotated[tuple[Disc, ...], Field(max_length=64)]] = ()

    @property
    def discs_life(self) -> int:
        return sum(disc.life for disc in self.discs if not disc.defeated)

    @property
    def discs_left(self) -> int:
        return sum(not disc.defeated for disc in self.discs)


class Turn(Model):
    seat: Seat | None = None
    disc: Omitted[str | None] = None
    moves: Omitted[Amount] = 0
    attacks: Omitted[Amount] = 0
    declared: Omitted[str | None] = None


class Waiting(Model):
    seat: Seat = "?"
    text: str = ""


class Ruling(Model):
    number: Count = 0
    text: str = ""
    reason: str = ""
    by: str = ""


class Offer(Model):
    label: str = ""
    title: str = ""
    players: tuple[Seated, ...] = ()
    ref: Any = None


class Request(Model):
    seat: Seat = "?"
    text: str = ""
    detail: str = ""


class ShelvedMatch(Model):
    match: str = ""
    title: str = ""
    players: tuple[Seated, ...] = ()


class Card(Model):
    name: str = ""
    text: Omitted[str] = ""


class Pile(Model):
    title: str = ""
    cards: tuple[Card, ...] = ()


class State(Model):
    """The public state. A game adds keys of its own."""

    v: Literal[1] = 1
    epoch: str = ""
    seq: int
    """Rises with every change, and goes back only under a new `epoch`."""
    match: str | None = None
    game: str | None = None
    mode: str | None = None
    title: str | None = None
    over: bool = False
    abandoned: bool = False
    winners: tuple[Seat, ...] = ()
    phase: Omitted[str | None] = None
    turn: Omitted[Turn | None] = None
    players: Annotated[tuple[Player, ...], Field(max_length=64)] = ()
    shown: Omitted[tuple[Pile, ...]] = ()
    log: tuple[str, ...] = ()
    """The last few lines, oldest first."""
    ruling: Ruling | None = None
    """The latest flick."""
    prompts: tuple[Prompt, ...] = ()
    waiting: tuple[Waiting, ...] = ()
    """The seats that are choosing out of sight."""
    at_panel: Seat | None = None
    peeking: Seat | None = None
    peeking_from: str | None = None
    """The source of the press that began the look."""
    phones: tuple[Seat, ...] = ()
    """The seats that a phone holds."""
    names: Omitted[dict[str, str]] = Field(default_factory=dict)
    """By seat, for the matches that the lobby starts."""
    regulars: Omitted[tuple[str, ...]] = ()
    """Between matches, those who have played here lately."""
    typing: Omitted[bool] = False
    """A name is being entered, so a keyboard's letters are text."""
    idle: Omitted[bool] = False
    """Nobody is at the table, and OK leads to a quick game."""
    shelved: tuple[ShelvedMatch, ...] = ()
    correcting: bool = False
    request: Omitted[Request | None] = None
    """A seat's correction, which waits for another person to agree."""
    offer: Offer | None = None
    """A match that the players can start with OK."""
    ref: Any = None
    time_called: bool = False
    tier: Annotated[str, one_of("panels", "impact", "camera")] = ""
    map: Omitted[Map | None] = None
    """Only in the `camera` tier."""
    warnings: tuple[str, ...] = ()
    can_undo: bool = False
    can_redo: bool = False
    paused: bool = False
    volume: Annotated[int, Field(ge=0, le=FULL_VOLUME)] = FULL_VOLUME
    """Of the overlay's sounds, in percent."""
    speech: bool = True
    """Whether the overlay says rulings, questions and turns aloud."""
    teaching: Omitted[bool] = False
    """The match in play has lessons, so a screen can keep room for them."""
    lessons: Omitted[Annotated[tuple[Lesson, ...], Field(max_length=16)]] = ()
    """The rules that are being explained in this turn, the newest first."""

    @property
    def unfinished(self) -> bool:
        return self.match is not None and not self.over

    @property
    def question(self) -> str | None:
        """What the referee is asking."""
        return next((prompt.text for prompt in self.prompts if prompt.is_question), None)


class SeatState(State):
    """The state with one seat's secrets, until the match ends."""

    second_thoughts: Omitted[tuple[Prompt, ...]] = ()
    """Ways to change an answer that the seat has given. The match does not wait for them."""
    corrections: Omitted[Prompt | None] = None
    """The seat's own menu, while it has that open."""
    secrets: Omitted[Annotated[tuple[Pile, ...], Field(max_length=16)]] = ()
