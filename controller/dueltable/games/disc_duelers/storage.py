"""A match as JSON. Whatever stands at its opening value is left out."""

from dueltable.errors import DuelTableError
from dueltable.games.common.serializer import restore_match, save_match
from dueltable.games.disc_duelers.lineup import read_lineup
from dueltable.games.disc_duelers.state import Match
from dueltable.games.setup import Setup
from dueltable.messages.wire import Json

_OLDEST_VERSION = 3


def save(match: Match) -> Json:
    saved = save_match(match, sparse=True)
    for slot, disc, stored in zip(match.lineup.slots, match.discs, saved["discs"], strict=True):
        stored["card"] = disc.card
        if disc.card == slot.card:
            del stored["card"]
    if not match.lineup.mode.in_teams:
        del saved["sides"]
    return {key: value for key, value in saved.items() if value not in (None, [], {})}


def restore(setup: Setup, saved: Json, version: int) -> Match:
    if version < _OLDEST_VERSION:
        raise DuelTableError(
            f"This match of Disc Duelers was saved in state version {version}, from before the "
            f"first release. Only version {_OLDEST_VERSION} and later can be opened."
        )
    if version == 3:
        # It listed the discs that had had their one bonus of the turn, a limit that has gone.
        course = {key: value for key, value in saved.get("course", {}).items() if key != "bonused"}
        saved = saved | {"course": course}
    lineup = read_lineup(setup)
    discs = [
        {"card": slot.card} | disc for slot, disc in zip(lineup.slots, saved["discs"], strict=True)
    ]
    saved = {"sides": list(range(len(lineup.players)))} | saved | {"discs": discs}
    return restore_match(Match, lineup, setup.seed, saved)
