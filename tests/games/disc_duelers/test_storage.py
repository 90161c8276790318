"""Stored states that cannot be opened. Those that can are in tests/storage/."""

import pytest

from dueltable.errors import DuelTableError
from games.disc_duelers.rules import GAME, Rules


@pytest.mark.parametrize("version", [1, 2])
def test_a_version_from_before_the_first_release_is_refused_by_number(version):
    match = Rules().start(1, 1)
    with pytest.raises(DuelTableError, match=f"state version {version}, from before"):
        GAME.restore(match.setup, GAME.save(match.state), version)


def test_a_key_that_is_not_known_is_an_error():
    match = Rules().start(1, 1)
    saved = GAME.save(match.state) | {"course": {"laps": 2}}
    with pytest.raises(DuelTableError, match='holds "laps"'):
        GAME.restore(match.setup, saved, GAME.state_version)
