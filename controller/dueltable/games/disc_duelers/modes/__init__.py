"""The modes, by id. The first is the default."""

from dueltable.games.disc_duelers.modes.capture import PointCapture, TeamPlay
from dueltable.games.disc_duelers.modes.classic import Classic
from dueltable.games.disc_duelers.modes.mode import Mode
from dueltable.games.disc_duelers.modes.racing import Racing, TeamRacing
from dueltable.games.disc_duelers.modes.soccer import Soccer
from dueltable.games.disc_duelers.modes.volleyball import Volleyball
from dueltable.games.disc_duelers.state import Match

MODES: dict[str, Mode] = {
    mode.info.id: mode()
    for mode in (Classic, PointCapture, TeamPlay, Soccer, Volleyball, Racing, TeamRacing)
}


def mode_of(match: Match) -> Mode:
    """The mode's rules. The match itself holds only its settings."""
    return MODES[match.lineup.mode.info.id]
