"""The table's whole state. Every field is immutable, so a shallow copy is a snapshot."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from operator import attrgetter
from typing import Annotated, Any, Literal

from pydantic import Field

from dueltable.games.bots import bot_of
from dueltable.games.protocol import AnyGame
from dueltable.games.setup import Setup
from dueltable.messages.live_map import Map
from dueltable.messages.prompts import Page
from dueltable.messages.readings import Reading
from dueltable.messages.state import FULL_VOLUME
from dueltable.messages.wire import Json
from dueltable.referee.calibration.rates import Calibration
from dueltable.referee.evidence import FlickEvidence
from dueltable.table.camera_state import CameraState, Tracked
from dueltable.table.flick_machine import NEVER, FlickState
from dueltable.table.lesson_state import Teaching
from dueltable.table.pages import OpenPage
from dueltable.table.refresh import INTERNAL, shown_fields
from dueltable.table.regulars import NameChange, PlayersMenu

Tier = Literal["panels", "impact", "camera"]
MenuPage = Literal["main", "address", "doctor", "confirm", "closing", "failed"]
FLICK_PROMPT = "flick"
"""The key of the prompt on which a disc's number says that it was hit."""
SEAT_MENU = "corrections of "
"""With a seat, the key of that seat's own menu."""
SILENT_SECONDS = 3.0
"""A source that has said nothing for so long is taken to be gone."""


@dataclass(frozen=True)
class MatchInfo:
    id: str
    game: AnyGame
    setup: Setup

    @cached_property
    def people(self) -> tuple[str, ...]:
        seats = zip(self.setup.seats, self.setup.players, strict=True)
        return tuple(seat for seat, player in seats if not player.bot)

    @cached_property
    def has_bots(self) -> bool:
        return len(self.people) < len(self.setup.players)

    @cached_property
    def bots_are_played(self) -> bool:
        """By the table itself. Another program plays those of a game that brings no bot."""
        return self.has_bots and bot_of(self.game) is not None

    def renamed(self, seat: str, name: str) -> "MatchInfo":
        players = [
            player.model_copy(update={"name": name}) if own == seat else player
            for own, player in zip(self.setup.seats, self.setup.players, strict=True)
        ]
        return replace(self, setup=self.setup.model_copy(update={"players": players}))

    def name_of(self, seat: str) -> str:
        return self.setup.players[self.setup.seats.index(seat)].name

    def ran_out(self, last_round: int | None, game_state: Any) -> bool:
        """Whether it is the clock, and not the rules, that has ended it."""
        game = self.game
        late = last_round is not None and game.round(game_state) > last_round
        return late and game.result(game_state) is None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Step:
    """One command and the game after it. Steps form a tree, and none is ever removed."""

    number: int
    match: MatchInfo
    """As of this step, since a seat may be named after the start."""
    parent: "Step | None"
    undo_to: "Step | None"
    """Further back than `parent` when several commands look like one step to a player."""
    command: Json
    game_state: Any
    log: tuple[str, ...]
    ruling: Json | None = None
    evidence: FlickEvidence | None = None
    """What to ask again if this step is undone."""
    amended: bool = False
    by_bot: bool = False
    revealed: bool = False
    """Someone learnt something hidden in it."""
    last_round: int | None = None
    """The round of turns in which time was called."""
    seat: str | None = None
    """The seat that sent its command."""
    conceded: tuple[str, ...] = ()
    """The seats that have given up so far."""
    forfeited: bool = False
    """They have left only one side."""

    @property
    def abandoned(self) -> bool:
        return bool(self.command["do"] == "abandon")

    @property
    def ran_out(self) -> bool:
        return not self.forfeited and self.match.ran_out(self.last_round, self.game_state)

    @property
    def cut_short(self) -> bool:
        """The match has ended, though the game's own rules would go on."""
        return self.abandoned or self.forfeited or self.ran_out

    @property
    def first_number(self) -> int:
        """Of its match's first step."""
        return min(step.number for step in self.lineage())

    def lineage(self) -> Iterator["Step"]:
        """This step and those that led to it, newest first."""
        step: Step | None = self
        while step is not None:
            yield step
            step = step.parent


@dataclass(frozen=True, slots=True)
class Shelved:
    """A match that has been set aside."""

    head: Step
    map: Map | None = None
    """Where its pieces lay, if a camera saw them."""


@dataclass(frozen=True, slots=True)
class Amendment:
    """An amendment that waits for an answer. The match stays as it was until it is complete."""

    head: Step
    rest: tuple[Json, ...]
    """Commands still to be reapplied. The first does not fit."""
    problem: str


@dataclass(frozen=True, slots=True)
class Request:
    """A seat's correction, which waits for another person to agree."""

    seat: str
    command: Json
    text: str
    detail: str


@dataclass(frozen=True, slots=True)
class Report:
    """What a seat has just told a scorekeeper."""

    seat: str
    command: Json
    at: float


@dataclass(frozen=True, slots=True)
class OpenPrompt:
    id: int
    key: str
    """Which of the table's prompts it is a page of."""
    since: float
    """A press made earlier was meant for something else."""
    page: Annotated[Page, Field(validation_alias="shown", serialization_alias="shown")]
    anyone: bool = False
    secret: bool = False
    """Only its seat's view holds it, and it changes with no sign to anyone else."""


@dataclass(frozen=True, slots=True)
class Path:
    """A half-made choice: the buttons pressed so far, and the prompt that they started from."""

    root: str
    buttons: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Terrain:
    blocks: tuple[str, ...] | None = None
    """The blocks in play; None, until the players say, is all of them."""
    unsensed: bool = True
    tapped: tuple[str, ...] | None = None
    """While the players are tapping the blocks in play."""


@dataclass(frozen=True, slots=True)
class Cursor:
    """How far one boot of one source has been read."""

    source: str
    boot: str | int | float
    acked: int = 0
    began: bool = False
    early: tuple[tuple[str, Reading], ...] = ()
    """Readings that came ahead of a missing one."""
    early_since: float = NEVER
    taken: tuple[int, ...] = ()
    """Readings beyond `acked` that were used after waiting in vain."""
    offset: float | None = None
    """Add it to the source's clock to get the table's."""
    late: tuple[float, float] | None = None
    """Since when its messages have come late, and by how much."""
    seen_at: float = NEVER
    heard_to: float | None = None
    """None for a source that makes no such promise."""
    lost: float | None = None
    down: tuple[str, ...] = ()
    faulty: tuple[str, ...] = ()
    stirring: bool = False


@dataclass(frozen=True, slots=True)
class BackButton:
    """A back button that is down, and will undo if it stays so."""

    panel: str
    t: float
    source: str | None = None
    source_t: float | None = None
    """The press on its source's own clock, which no delay on the way can change."""


@dataclass(frozen=True, slots=True)
class ButtonPress:
    panel: str
    button: str
    t: float


@dataclass(frozen=True, slots=True)
class DroppedPresses:
    """Presses that never counted, which the players may believe did."""

    at: float
    buttons: tuple[str, ...] = ()
    """Those that are known and no secret."""


@dataclass(frozen=True, slots=True)
class Peek:
    """A button that is held to show a seat's secrets on the screen."""

    panel: str
    seat: str
    t: float
    """When that panel was last touched."""
    source: str | None = None


@dataclass(frozen=True, slots=True)
class Loss:
    """Words for what a damaged journal has lost."""

    text: str
    steps_made: int
    """They are shown through the match that takes the next step, until another starts."""


@dataclass(frozen=True, slots=True)
class TableMenu:
    page: MenuPage | None = None
    since: float = 0
    answer: tuple[str, str] | None = None
    """The page's text and detail, once the service has found them."""
    opened_by: str = ""
    """The panel that turned to this page."""


@dataclass(slots=True)
class TableState:
    epoch: str
    salt: str
    """The secret from which seeds and match ids are drawn."""
    seq: int = 0
    now: float = field(default=0, metadata=INTERNAL)
    prompts_made: int = 0
    secret_prompts_made: Mapping[str, int] = field(default_factory=dict)
    steps_made: int = 0

    offer: Json | None = None
    match: MatchInfo | None = None
    head: Step | None = None
    redo: tuple[Step, ...] = ()
    amendment: Amendment | None = None
    shelved: tuple[Shelved, ...] = ()
    put_back: Map | None = None
    """Where the pieces of a match that was shelved are still to be put."""
    paused: bool = False
    bot_due: float | None = None
    reveal_undone: bool = False
    """Something that is hidden again has been seen. It is said until the next reveal."""

    flicks: FlickState = field(default_factory=FlickState)
    calibration: Calibration = field(default_factory=Calibration)
    misses: Mapping[str, int] = field(default_factory=dict, metadata=INTERNAL)
    """By sensor: impacts that it may have missed since it last rang."""
    dead: tuple[str, ...] = ()
    terrain: Terrain = field(default_factory=Terrain)
    camera: CameraState = field(default_factory=CameraState)
    tracked: Mapping[str, Tracked] = field(default_factory=dict)
    """By the id that the camera gives each."""
    looks: Mapping[str, str] = field(default_factory=dict)
    """The picture that has been learnt for each name."""
    done_without: tuple[str, ...] = ()
    """Pieces that the players will not show to the camera in this match."""
    live_map: Map | None = None
    """While the camera judges."""
    tally_chosen: bool = False
    tier: Tier = "panels"
    warnings: tuple[str, ...] = ()
    recovery: str | None = None
    """That the journal was repaired. It is shown until the next step of a match."""
    loss: Loss | None = None

    names: Mapping[str, str] = field(default_factory=dict)
    """By seat, for the matches that the lobby starts."""
    regulars: tuple[str, ...] = ()
    """Those who have played here, the latest first."""
    name_changes: tuple[NameChange, ...] = ()
    players_menu: PlayersMenu | None = None
    last_options: Mapping[str, Json] = field(default_factory=dict)
    """What the lobby last started, by game and by game and mode."""
    idle: bool = True
    """The last players have left. It says nothing while a match is unfinished."""
    correcting: bool = False
    correcting_seats: tuple[str, ...] = ()
    """Those that have opened their own menu of corrections."""
    request: Request | None = None
    reports: tuple[Report, ...] = field(default=(), metadata=INTERNAL)
    menu: TableMenu = field(default_factory=TableMenu)
    volume: int = FULL_VOLUME
    speech: bool = True
    teaching: Teaching = field(default_factory=Teaching)
    paths: Mapping[str, Path] = field(default_factory=dict, metadata=INTERNAL)
    """When only these change, only the turned page is built again."""
    places: Mapping[str, OpenPage] = field(default_factory=dict, compare=False, repr=False)
    """Where `paths` lead. It only saves working that out again, and is not stored."""
    prompts: tuple[OpenPrompt, ...] = ()
    back_button: BackButton | None = field(default=None, metadata=INTERNAL)
    awaited: tuple[tuple[str, str], ...] = ()
    """Seats that are choosing out of sight, and what the others are told of it."""
    at_panel: str | None = None
    """The seat whose secrets a shared panel shows and chooses."""
    peek: Peek | None = None
    secret_press: ButtonPress | None = field(default=None, metadata=INTERNAL)
    """The latest press, if it made a secret choice."""
    guarded_press: ButtonPress | None = field(default=None, metadata=INTERNAL)
    """The latest press, if the same again at once would be a double tap."""
    phones: tuple[str, ...] = ()
    """The seats that a phone holds."""
    shared_seats: tuple[str, ...] = ()
    """Seats that were moved to the shared panel, though they have a phone or a panel."""
    dropped: DroppedPresses | None = None
    sensors_heard: tuple[str, ...] = ()
    """The sensors on MQTT that have ever sent a reading."""

    cursors: tuple[Cursor, ...] = field(default=(), metadata=INTERNAL)
    """Only `down` is shown of them."""
    triggered: Mapping[str, float] = field(default_factory=dict, metadata=INTERNAL)
    """By sensor: when it last fired, in a game that has `sensed`."""

    def copy(self) -> "TableState":
        return TableState(*_every_field(self))

    def with_match_at(self, head: Step) -> "TableState":
        return replace(self, match=head.match, head=head)

    @property
    def closing(self) -> bool:
        """The table is shutting down, and takes no more play."""
        return self.menu.page == "closing"

    @property
    def down(self) -> frozenset[str]:
        return frozenset(self.dead).union(*(cursor.down for cursor in self.cursors))

    @property
    def heard_until(self) -> float:
        """No reading from before this moment is still to come."""
        promised = [cursor.heard_to for cursor in self.cursors if cursor.heard_to is not None]
        gaps = [cursor.early_since - SILENT_SECONDS for cursor in self.cursors if cursor.early]
        return min([self.now, *promised, *gaps])

    def shows_the_same_as(self, other: "TableState") -> bool:
        return _shown(self) == _shown(other) and self.down == other.down

    @property
    def unfinished(self) -> bool:
        if self.match is None or self.head is None or self.head.cut_short:
            return False
        return self.match.game.result(self.head.game_state) is None


_every_field = attrgetter(*(each.name for each in fields(TableState)))
_shown = attrgetter(*shown_fields(TableState))
