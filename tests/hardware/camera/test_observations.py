import pytest

from dueltable.bus.client import Message
from dueltable.bus.outbox import Outbox
from dueltable.errors import UsageError
from dueltable.messages.observations import Block, Hidden, Observation, Piece
from dueltable.messages.readings import Heard
from dueltable.messages.wire import encode
from dueltable.services.daemon import inbox
from dueltable.sim.rig import VirtualRig
from dueltable.table.step import Tick
from dueltable.table_file.loader import parse_table

HAND = Hidden(cause="hand", outline=((0, 0), (200, 0), (200, 100), (100, 100), (0, 300)))
OBSERVATION = Observation(began=1, rested=2, pieces=(Piece(id="A1", x=300, y=400),), hidden=(HAND,))


class Post(list):
    def publish(self, topic, body):
        self.append(Message(topic, encode(body), False))


def test_an_observation_travels_as_a_numbered_reading_and_is_acknowledged():
    Outbox(post := Post(), "bridge", lambda: 3.0).add_sight(OBSERVATION)
    felt = inbox.read(post[0]).given
    assert (felt.device, felt.reading.t, felt.reading.sight) == ("camera", 2, OBSERVATION)
    rig = VirtualRig(parse_table("[camera]\nsource = 0"))
    assert rig.take(felt).refusal is None
    assert [cursor.acked for cursor in rig.table_state.cursors] == [1]
    assert rig.notices == []


def test_a_camera_that_falls_silent_is_down():
    rig = VirtualRig(parse_table("[camera]"))
    rig.take(Heard(source="camera", boot="a", seq=0, oldest=1, t=0, sent=0))
    assert "camera" not in rig.table_state.down
    rig.advance(5)
    rig.take(Tick())
    assert "camera" in rig.table_state.down


def test_an_observation_says_where_a_piece_could_have_gone_unseen():
    assert OBSERVATION.hides(50, 150)
    assert not OBSERVATION.hides(150, 150)
    assert Observation(condition="covered", began=0, rested=0).hides(150, 150)


def test_a_block_knows_its_corners():
    block = Block(id="block-1", x=100, y=100, angle=90, length=80, width=20)
    assert [(round(x), round(y)) for x, y in block.corners] == [
        (110, 60),
        (110, 140),
        (90, 140),
        (90, 60),
    ]


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ("[camera]\nsorce = 1", r'\[camera\]: unknown key "sorce". Did you mean "source"'),
        ("[camera]\nsource = true", "should be a number up to 255, or a name"),
        ("[[camera]]\nsource = 1", r"under the heading \[camera\]"),
        ('[camera]\n[[sensor]]\nid="camera"\nrole="edge"\ngpio=4', "belongs to the"),
    ],
)
def test_a_mistake_in_the_camera_section_is_named(toml, complaint):
    with pytest.raises(UsageError, match=complaint):
        parse_table(toml)
