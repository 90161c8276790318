"""The names of tracked pieces, from one match and one start of the camera to the next."""

from base64 import b64encode
from random import Random

from display.tracked_matches import TrackedTable
from dueltable.messages.observations import Observation, Piece

PLACES = {"knight": (300, 600), "mage": (700, 600)}


class NamingTable(TrackedTable):
    def show(self, places, run="a", *, looks=True):
        """Each disc has its own picture, and its track lasts for a `run` of the camera."""
        pieces = [
            Piece(id=f"#{run}{disc}", x=x, y=y, look=look_of(disc) * looks)
            for disc, (x, y) in places.items()
        ]
        self.rig.see(Observation(began=-1, rested=0, pieces=pieces, tracked=True))
        self.advance(2)

    def put_each_down(self, run="a", **how):
        self.show({}, run)
        self.show({"knight": PLACES["knight"]}, run, **how)
        self.show(PLACES, run, **how)

    def two_characters(self):
        self.start(discs=None, draft="by-hand")
        cards = self.rig.table_state.head.game_state.lineup.characters
        self.send("abandon")
        return [card.name for card in cards if card.name][:2]

    def play_with(self, names):
        players = [{"name": f"P{n}", "discs": [name]} for n, name in enumerate(names)]
        self.send("start", players=players, first="A")

    @property
    def on_the_map(self):
        return {piece["id"]: tuple(piece["at"]) for piece in self.state["map"]["pieces"]}


def look_of(disc):
    return b64encode(Random(disc).randbytes(108)).decode()


def test_learnt_characters_serve_as_plain_discs_and_are_still_known_afterwards():
    table = NamingTable()
    table.play_with(names := table.two_characters())
    table.put_each_down()
    table.send("abandon")
    table.start(discs=1).put_each_down("b")
    assert table.on_the_map == {"A1": PLACES["knight"], "B1": PLACES["mage"]}
    table.send("abandon")
    table.play_with(names[::-1])
    table.show({}, "c")
    table.show(PLACES, "c")
    assert table.on_the_map == {"B1": PLACES["knight"], "A1": PLACES["mage"]}


def test_a_disc_that_was_named_without_its_picture_is_learnt_later():
    table = NamingTable()
    table.play_with(table.two_characters())
    table.put_each_down(looks=False)
    table.show({"mage": PLACES["mage"]}, looks=False)
    table.show(PLACES)
    table.show({"knight": (100, 100), "mage": (900, 900)}, "b")
    assert table.on_the_map == {"A1": (100, 100), "B1": (900, 900)}


def test_discs_that_moved_while_the_camera_was_unplugged_are_known_by_sight():
    table = NamingTable()
    table.start(discs=1).put_each_down()
    table.camera_is("unplugged")
    assert table.state["tier"] != "camera"
    table.show({"knight": PLACES["mage"], "mage": PLACES["knight"]}, "b")
    assert table.on_the_map == {"A1": PLACES["mage"], "B1": PLACES["knight"]}


def test_a_pick_by_placing_that_is_undone_stays_undone():
    table = NamingTable()
    table.play_with(table.two_characters())
    table.put_each_down()
    table.send("abandon")
    table.start(discs=None, draft="by-hand")
    table.show({"knight": PLACES["knight"]}, "b")
    assert table.rig.table_state.head.command["do"] == "draft"
    table.send("undo")
    table.show({"knight": PLACES["knight"]}, "b")
    assert table.rig.table_state.head.command["do"] == "start"
    table.camera_is("covered")
    table.show({"knight": PLACES["knight"]}, "c")
    assert table.rig.table_state.head.command["do"] == "start"
