import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from display.screens import OUTCOMES, question, state
from dueltable.messages.wire import encode
from dueltable_display.frame_builder import TOPICS, FrameBuilder
from dueltable_display.picture import draw_frame


def live_builder():
    builder = FrameBuilder()
    builder.connected(0)
    builder.receive("state", encode(state()), 0)
    return builder


@pytest.fixture
def builder():
    return live_builder()


def test_an_older_state_counts_only_in_a_new_epoch(builder):
    builder.receive("state", encode(state(seq=3)), 1)
    assert builder.frame(1).view.seq == 4
    builder.receive("state", encode(state(seq=1, epoch="restored")), 1)
    assert builder.frame(1).view.seq == 1


def test_five_silent_seconds_make_the_state_stale_until_the_daemon_is_heard(builder):
    assert builder.frame(4.9).stale is None
    assert builder.frame(5).stale == "The daemon is not answering."
    builder.receive("health/daemon", b'{"online":true}', 6)
    assert builder.frame(6).stale is None


def test_a_stopped_daemon_is_stale_at_once(builder):
    builder.receive("health/daemon", b'{"online":false}', 1)
    assert builder.frame(1).stale == "The daemon has stopped."


def test_warnings_come_from_the_daemon_the_bridge_and_the_state(builder):
    builder.receive("state", encode(state(warnings=["Deaf block."])), 0)
    builder.receive("health/daemon", b'{"online":true,"problem":"Disk full."}', 0)
    builder.receive("health/bridge", b'{"online":true,"warnings":["Loose cable."]}', 0)
    assert builder.frame(0).warnings == ("Disk full.", "Loose cable.", "Deaf block.")
    builder.receive("health/bridge", b'{"online":false}', 0)
    assert "bridge is offline" in builder.frame(0).warnings[1]


def test_the_frame_settles_after_a_notice_and_a_hit(builder):
    before = builder.frame(0)
    builder.receive("event", b'{"kind":"notice","text":"Not now."}', 0)
    for _ in range(2):
        builder.receive("event", b'{"kind":"damage","disc":"B1","amount":1}', 0)
    assert builder.frame(0.5).toast == "Not now."
    assert builder.frame(0.5).effect("damage", "B1").amount == 2
    assert builder.frame(4) == before


def test_a_new_question_dims_its_numbers_for_400_ms(builder):
    builder.receive("state", encode(question(2, OUTCOMES) | {"seq": 5}), 1)
    assert builder.frame(1.39).effect("question")
    builder.receive("state", encode(question(2, OUTCOMES) | {"seq": 6}), 1.39)
    assert not builder.frame(1.41).effect("question")


@pytest.mark.parametrize("junk", [b"\xff", b"[]", b"{}", b'{"seq":"x"}', b"[" * 9000, b"1" * 70000])
def test_junk_keeps_the_last_state_and_marks_it(builder, junk):
    for topic in TOPICS:
        builder.receive(topic, junk, 1)
    assert builder.frame(1).view.seq == 4
    assert builder.frame(1).stale == "The latest state could not be read."


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


ODD_VALUES = st.sampled_from([None, True, -1, 999_999, 10**30, 0.5, "", [], {}, [{}]]) | st.text()


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(st.integers(0, 999), ODD_VALUES), max_size=30), st.booleans())
def test_a_state_with_wrong_values_is_still_drawn(damage, over):
    broken = state(over=over, winners=["A"])
    found = list(slots(broken))
    for index, value in damage:
        holder, key = found[index % len(found)]
        holder[key] = value
    builder = live_builder()
    builder.receive("state", encode(broken | {"seq": 9}), 0)
    assert builder.frame(0).view.seq == 9
    surface = pygame.Surface((800, 480), depth=32)
    picture = draw_frame(surface, builder.frame(0))
    assert all(surface.get_rect().contains(written.box) for written in picture.written)
