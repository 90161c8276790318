"""The leagues as CSV."""

from dueltable.cards.cells import csv_bytes
from dueltable.messages.stats import Stats


def as_csv(stats: Stats) -> bytes:
    rows = (
        (league.game, rank, player.name, player.played, player.won, player.rating)
        for league in stats.leagues
        for rank, player in enumerate(league.players, 1)
    )
    return csv_bytes(("game", "rank", "name", "played", "won", "rating"), rows)
