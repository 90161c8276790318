"""Real piezo recordings, which the repository may not hold. See docs/firmware.md."""

import json
import os
from pathlib import Path

import pytest

from live import dueltable

FOLDER = os.environ.get("DUELTABLE_RECORDINGS")
SAME_HIT_SECONDS = 0.005


@pytest.mark.skipif(not FOLDER, reason="DUELTABLE_RECORDINGS names no folder of recordings")
@pytest.mark.usefixtures("emulator")
def test_every_labelled_hit_is_found_with_at_most_two_extra():
    labels, extra = json.loads(Path(FOLDER, "onsets.json").read_text()), 0
    assert labels
    for name, onsets in labels.items():
        played = dueltable("emulate", "--wav", Path(FOLDER, f"{name}.wav"), "--json")
        found = [hit["t"] for hit in json.loads(played.stdout)["hits"]]
        assert [t for t in onsets if all(abs(t - hit) > SAME_HIT_SECONDS for hit in found)] == []
        extra += len(found) - len(onsets)
    assert extra <= 2
