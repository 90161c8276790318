"""A match as a value. Discs, players and cards are referred to by their index in the line-up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from dueltable.games.chance import Chance
from dueltable.games.disc_duelers.cards import MAX_ACTIONS, MAX_LIFE, PASSIVE, Character, Item
from dueltable.games.disc_duelers.mode_settings import DraftSizes, ModeSettings
from dueltable.games.disc_duelers.options import Options
from dueltable.games.disc_duelers.powers import Power, combined

Status = Literal["table", "fallen", "defeated", "bench", "waiting", "finished"]
Phase = Literal["draft", "setup", "play", "over"]
Handling = Literal["", "rearrange", "swap", "demolish"]
"""What an instruction does to the pieces already on the table. Most leave them where they lie."""

NOBODY = -1
_HANDS = 2
_DAMAGE_FOR_EACH_RAGE = 2


class Slot(NamedTuple):
    id: str
    owner: int
    number: int
    card: int | None
    """None: it is to be drafted."""


class Player(NamedTuple):
    seat: str
    name: str
    slots: range


@dataclass(frozen=True, slots=True, eq=False)
class Lineup:
    """All that is fixed when the match starts."""

    mode: ModeSettings
    options: Options
    players: tuple[Player, ...]
    slots: tuple[Slot, ...]
    slot_by_id: Mapping[str, int]
    first: int
    characters: tuple[Character, ...]
    """The plain disc, the card set's characters, and those written out in `start`."""
    dealable: frozenset[int]
    """Those of the card set that this match may deal."""
    dealt_from: tuple[int, ...]
    """The same, without those that `start` named."""
    items: tuple[Item, ...]
    house_cards: bool

    @property
    def seats(self) -> list[str]:
        return [player.seat for player in self.players]

    @property
    def draft_sizes(self) -> DraftSizes:
        return self.mode.sizes_for(len(self.players), self.options.team_size)

    def handicap(self, slot: int) -> int:
        """The life that its seat adds to it."""
        return self.options.handicap.get(self.players[self.slots[slot].owner].seat, 0)


class Turn(NamedTuple):
    player: int
    actor: int | None = None
    moves: int = 0
    attacks: int = 0
    declared: str | None = None
    shots: int = 0
    """Flicks left in a chained shot that is already paid for."""
    boosts: tuple[int, ...] = ()
    """Items that were used in this turn."""
    bonus: str = ""
    """Why it interrupts another turn."""
    extra: Literal["", "earned", "taken"] = ""


class Disc(NamedTuple):
    life: int
    ready: bool = True
    status: Status = "table"
    card: int = 0
    items: tuple[int, ...] = ()
    shield: int = 0
    copied: int | None = None
    spent: tuple[str, ...] = ()
    """Its once-only abilities that it has used."""
    skips: bool = False
    repairing: bool = False
    gates: int = 0
    fall_costs: int | None = None
    """What its fall will cost, where that does not depend on the turn that is running."""
    paused: Turn | None = None
    """The rest of its turn, while a teammate flicks."""
    copied_actions: int | None = None
    """The card whose moves and attacks it has in place of its own."""


class Task(NamedTuple):
    """Something that must happen, or be asked, before play goes on."""

    kind: str
    disc: int = NOBODY
    amount: int = 0
    other: int = NOBODY
    cards: tuple[int, ...] = ()
    goalless: bool = False
    """It follows a round of Soccer that was counted as goalless, which a late goal takes back."""
    ability: str = ""
    """One that may be declined, as it is written."""


class Instruction(NamedTuple):
    """Something for the players to do with the pieces before the next flick."""

    text: str
    kind: Handling = ""
    discs: tuple[str, ...] = ()
    """The ids of the two that swap, or of the one whose nearest terrain goes."""


class Deck(NamedTuple):
    cards: tuple[int, ...] = ()
    discards: tuple[int, ...] = ()


class Draft(NamedTuple):
    """Each has an entry for every player. In an open draft, the first hand is the pool."""

    hands: tuple[tuple[int, ...], ...]
    kept: tuple[tuple[int, ...], ...]
    picks: tuple[int | None, ...]


class Course(NamedTuple):
    """How far the match has come. Each mode uses the fields that it needs."""

    round: int = 0
    begun: bool = False
    last_actor: int = NOBODY
    crates: int = 0
    server: int = 0
    """Who starts the next round of a sport."""
    ball: int = 0
    """On whose side it lies. NOBODY: outside the court."""
    goalless: int = 0
    games: tuple[int, ...] = ()
    """The winner of each earlier game."""
    order: tuple[int, ...] = ()
    finished: tuple[int, ...] = ()


class Remainder(NamedTuple):
    """What the end of the match cut short. It is taken up again if a correction reopens it."""

    phase: Phase
    turns: tuple[Turn, ...]
    agenda: tuple[Task, ...]
    fallen: tuple[int, ...]


@dataclass(unsafe_hash=True)
class Match:
    """Never changed in place, except as a `WorkingMatch`."""

    lineup: Lineup
    phase: Phase
    turn: Turn
    discs: tuple[Disc, ...]
    scores: tuple[int, ...]
    exits: tuple[int, ...]
    """For each player, 0 while still in; otherwise higher the later they went out."""
    sides: tuple[int, ...]
    """Each player's team. Without teams, everyone has their own."""
    chance: Chance
    course: Course = Course()  # noqa: RUF009
    agenda: tuple[Task, ...] = ()
    suspended: tuple[Turn, ...] = ()
    """Turns that a bonus has interrupted, outermost first."""
    characters: Deck = Deck()  # noqa: RUF009
    items: Deck = Deck()  # noqa: RUF009
    draft: Draft | None = None
    instructions: tuple[Instruction, ...] = ()
    withdrawn: tuple[int, ...] = ()
    """The players who have conceded."""
    remainder: Remainder | None = field(default=None, compare=False)
    """Not compared, so that the referee never asks between two flicks that both end the match."""

    @property
    def main_turn(self) -> Turn:
        return self.suspended[0] if self.suspended else self.turn

    @property
    def last_to_play(self) -> int:
        """Between turns, what is reported belongs to the turn that has just ended."""
        turn, last = self.main_turn, self.course.last_actor
        return turn.player if turn.actor is not None or last == NOBODY else self.owner(last)

    @property
    def actions(self) -> dict[str, int]:
        """Flicks left, by kind. A shot is paid for with an attack."""
        turn = self.turn
        left = {"move": turn.moves, "attack": turn.attacks}
        if turn.actor is not None and (power := self.power(turn.actor)).shoots:
            left["ranged"] = turn.attacks + turn.shots
            left["attack"] *= not power.has("ranged-only")
        return left

    @property
    def instructions_in_words(self) -> list[str]:
        return [instruction.text for instruction in self.instructions]

    def id_of(self, slot: int) -> str:
        return self.lineup.slots[slot].id

    def card(self, slot: int) -> Character:
        return self.lineup.characters[self.discs[slot].card]

    def label(self, slot: int) -> str:
        disc, name = self.id_of(slot), self.card(slot).name
        return disc if name in (None, disc) else f"{disc} {name}"

    def owner(self, slot: int) -> int:
        return self.lineup.slots[slot].owner

    def side(self, slot: int) -> int:
        return self.sides[self.lineup.slots[slot].owner]

    def members(self, side: int) -> list[int]:
        return [player for player, own in enumerate(self.sides) if own == side]

    def slots_of(self, side: int) -> list[int]:
        players = self.lineup.players
        return [slot for player in self.members(side) for slot in players[player].slots]

    def side_name(self, side: int) -> str:
        return f"Team {side + 1}" if self.lineup.mode.in_teams else self.lineup.players[side].name

    def on_table(self) -> list[int]:
        return [slot for slot, disc in enumerate(self.discs) if disc.status == "table"]

    def living(self, player: int) -> list[int]:
        discs = self.discs
        return [slot for slot in self.lineup.players[player].slots if discs[slot].life]

    def full_life(self, slot: int) -> int:
        life = self.card(slot).life + sum(power.has("life") for power in self._passive_items(slot))
        return min(max(life + self.lineup.handicap(slot), 1), MAX_LIFE)

    def printed_actions(self, slot: int) -> tuple[int, int]:
        copied = self.discs[slot].copied_actions
        card = self.card(slot) if copied is None else self.lineup.characters[copied]
        return card.moves, card.attacks

    def item_limit(self, slot: int) -> int:
        return _HANDS + self.power(slot).has("carry")

    def allowance(self, slot: int) -> tuple[int, int]:
        """The moves and attacks of a whole turn. An item too many counts only once it is kept."""
        items = self._passive_items(slot, self.item_limit(slot))
        power = combined([self.power(slot, with_items=False), *items])
        damage = max(self.full_life(slot) - self.discs[slot].life, 0)

        def allowed(name: str, printed: int) -> int:
            rage = damage // _DAMAGE_FOR_EACH_RAGE * power.has(f"rage-{name}")
            rage += damage * power.has(f"rage-{name}-each")
            return min(max(printed + power.has(name) + rage, 0), MAX_ACTIONS)

        moves, attacks = self.printed_actions(slot)
        return allowed("moves", moves), allowed("attacks", attacks)

    def power(self, slot: int, *, with_items: bool = True) -> Power:
        """Its card's, and all that it has gained."""
        disc, lineup = self.discs[slot], self.lineup
        own = lineup.characters[disc.card].power
        if disc.copied is None and not (disc.items or self.turn.boosts):
            return own
        boosts = self.turn.boosts if slot == self.turn.actor else ()
        powers = [own] if disc.copied is None else [own, lineup.characters[disc.copied].power]
        if with_items:
            powers += self._passive_items(slot)
            powers += [lineup.items[item].power for item in boosts]
        return combined(powers) if len(powers) > 1 else own

    def _passive_items(self, slot: int, most: int | None = None) -> list[Power]:
        held = (self.lineup.items[item] for item in self.discs[slot].items[:most])
        return [item.power for item in held if item.action == PASSIVE]
