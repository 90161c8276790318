"""`stats`: the table's players and records, worked out from its journal."""

from dueltable.messages.base import Count, Model, Omitted, Seat


class Rated(Model):
    name: str = ""
    played: Count = 0
    won: Count = 0
    rating: float = 0
    history: Omitted[tuple[tuple[int, float], ...]] = ()
    """Only on `stats/full`, for the leaders: the league's count of matches, and the rating then."""


class League(Model):
    game: str = ""
    title: str = ""
    players: tuple[Rated, ...] = ()
    """Best first."""
    size: Count = 0
    """How many players it has, including any who are not listed."""
    matches: Count = 0
    first_date: str = ""
    last_date: str = ""


class Record(Model):
    game: str = ""
    title: str = ""
    """Such as "Most damage in one flick"."""
    name: str = ""
    value: Count = 0
    date: str = ""


class SeatFigures(Model):
    seat: Seat = "?"
    damage: Count = 0
    """Dealt to rivals."""
    hits: Count = 0
    wins: Count = 0
    """In this game's matches between these same people, this match included."""
    rating: float | None = None
    """None for a guest or a bot."""
    rating_change: float | None = None


class BestFlick(Model):
    seat: Seat = "?"
    damage: Count = 0
    text: str = ""


class MatchFigures(Model):
    match: str = ""
    seats: tuple[SeatFigures, ...] = ()
    meetings: Count = 0
    """How often these same people have finished this game. It is 0 with a guest or a bot."""
    has_flicks: bool = False
    """Without them, damage and hits are not counted."""
    best_flick: BestFlick | None = None


class Stats(Model):
    leagues: tuple[League, ...] = ()
    """The game that was played last comes first."""
    records: tuple[Record, ...] = ()
    last_match: MatchFigures | None = None
    """The table's present match, once it has ended. An abandoned one has no figures."""
    uncounted: Count = 0
    """How many stored matches the damage records have yet to take in."""
