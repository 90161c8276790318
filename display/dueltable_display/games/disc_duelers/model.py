"""The keys of the state that this scene draws."""

from functools import cached_property
from typing import Annotated, NamedTuple

from pydantic import Field

from dueltable.messages.base import Model
from dueltable.messages.state import Amount, Card, Disc, Player, Turn
from dueltable_display.paint.theme import Colour, seat_colour, team_colour

Few = Annotated[int, Field(ge=0, le=99)]
Positive = Annotated[int, Field(ge=1, le=999)]


class GameDisc(Disc):
    text: str = ""
    copied: str = ""
    items: Annotated[tuple[Card, ...], Field(max_length=64)] = ()
    shield: Amount = 0
    stunned: bool = False
    repairing: bool = False
    gates: Amount = 0
    next_gate: Amount = 0


class GamePlayer(Player):
    team: Amount | None = None
    discs: Annotated[tuple[GameDisc, ...], Field(max_length=64)] = ()


class GameTurn(Turn):
    shoots: bool = False
    shots: Amount = 0
    bonus: str = ""


class Character(Card):
    moves: Amount = 0
    attacks: Amount = 0
    life: Amount = 0


class Draft(Model):
    style: str = ""
    kept: dict[str, Few] = {}  # noqa: RUF012 - pydantic copies it
    locked: tuple[str, ...] = ()
    pool: Annotated[tuple[Character, ...], Field(max_length=64)] = ()


class Asking(Model):
    kind: str = ""


class Soccer(Model):
    possession: str = ""
    goalless: Few = 0
    sudden_death: bool = False


class Volleyball(Model):
    ball: str = ""
    server: str = ""
    best_of: Annotated[int, Field(ge=1, le=9)] = 1
    games: dict[str, Few] = {}  # noqa: RUF012


class Race(Model):
    gates: Positive = 1
    laps: Positive = 1
    round: Amount = 1
    order: tuple[str, ...] = ()
    places: tuple[str, ...] = ()


class Side(NamedTuple):
    """A team, or a player who has none."""

    name: str
    members: tuple[GamePlayer, ...]

    @property
    def seat(self) -> str:
        """The one in whose name the side scores."""
        return self.members[0].seat

    @property
    def score(self) -> int:
        return self.members[0].score

    @property
    def is_team(self) -> bool:
        return self.members[0].team is not None

    @property
    def colour(self) -> Colour:
        team = self.members[0].team
        return seat_colour(self.seat) if team is None else team_colour(team)

    @property
    def discs(self) -> list[tuple[GamePlayer, GameDisc]]:
        return [(member, disc) for member in self.members for disc in member.discs]

    def has(self, seat: str | None) -> bool:
        return any(member.seat == seat for member in self.members)


class Match(Model):
    players: Annotated[tuple[GamePlayer, ...], Field(max_length=64)] = ()
    turn: GameTurn = GameTurn()
    target: Positive | None = None
    house_cards: bool = False
    crates: Amount = 0
    asking: Asking | None = None
    draft: Draft | None = None
    soccer: Soccer | None = None
    volleyball: Volleyball | None = None
    race: Race | None = None

    @cached_property
    def sides(self) -> list[Side]:
        teams = sorted({player.team for player in self.players if player.team is not None})
        return [
            Side(f"Team {team}", tuple(player for player in self.players if player.team == team))
            for team in teams
        ] + [Side(player.name, (player,)) for player in self.players if player.team is None]

    @cached_property
    def discs(self) -> dict[str, tuple[GamePlayer, GameDisc]]:
        return {disc.id: (player, disc) for player in self.players for disc in player.discs}

    @property
    def has_cards(self) -> bool:
        discs = (disc for _, disc in self.discs.values())
        return bool(self.draft or self.crates or any(d.card_name or d.text for d in discs))

    @property
    def is_plain(self) -> bool:
        """Classic, with nothing to show of a disc but its figures."""
        return not (self.has_cards or self.target or self.race)

    @property
    def still_to_race(self) -> list[str]:
        """In this round, in the order of their turns."""
        order = self.race.order if self.race else ()
        return [disc for disc in order if disc in self.discs and self.discs[disc][1].ready]

    def turn_of(self, disc: GameDisc) -> GameTurn | None:
        return self.turn if self.turn.disc == disc.id else None
