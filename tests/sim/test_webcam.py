"""A table with no stickers, from the hands over it to the ruling."""

import json
from random import Random

import pytest
from pymunk import Vec2d

from dueltable.sim.arena import Arena
from dueltable.sim.noise import NOISES
from dueltable.sim.rig import VirtualRig
from dueltable.sim.sensors import Ring
from dueltable.sim.simulate import Plan, simulate
from dueltable.sim.table import SimTable
from dueltable.sim.wired_rig import wired_rig
from dueltable.table_file.model import TableFile
from dueltable.testing import Table
from dueltable.testing._virtual import VirtualBackend

PLACES = {"A1": (300, 600), "A2": (200, 1000), "B1": (500, 600), "B2": (1000, 200)}
RINGED = "Which disc is ringed on the map?"
FILE = TableFile.model_validate({"camera": {"tracking": True}})


class WebcamTable(SimTable):
    def __init__(self, file=FILE, rig=None):
        super().__init__(file, rig or VirtualRig(file), NOISES["clean"], Random(3))
        self.arena = Arena(file.table.width_mm, file.table.depth_mm, 0, Random(3))

    def begin(self, places=PLACES, discs=2):
        self.start(discs=discs)
        self.put(**places)
        return self

    def put(self, **places):
        for piece, place in places.items():
            self.arena.place(piece, place, margin=1)
        self.observe_changes()

    def drop(self, **places):
        """All in the same moment."""
        for piece, place in places.items():
            self.arena.place(piece, place)
        self.webcam.hands.lay(self.arena)
        self.show(self.webcam.watch(self.webcam.hands.wait(0.5)))

    def name_the_ringed_disc(self):
        self.advance(1)
        self.choose(next(d for d, at in PLACES.items() if at == (*self.state["map"]["ringed"],)))

    def attack(self, disc, toward, slide):
        self.press("attack")
        return self.flick(disc, toward, slide)

    @property
    def ruling(self):
        assert not self.asking, self.prompt
        return self.state["ruling"] and self.state["ruling"]["text"]

    def has_a_true_map(self):
        shown = {piece["id"]: piece["at"] for piece in self.state["map"]["pieces"]}
        true = self.arena.positions
        return shown.keys() == true.keys() and all(true[p].get_distance(shown[p]) < 8 for p in true)


@pytest.fixture
def table():
    return WebcamTable()


def test_discs_that_are_put_down_as_the_screen_asks_are_learnt_with_no_press(table):
    table.begin({})
    for disc, place in PLACES.items():
        assert table.prompt["text"] == f"Put {disc} on the table"
        table.put(**{disc: place})
    assert table.has_a_true_map()
    assert (table.prompt["text"], table.presses) == ("Ana: choose a disc", 0)


def test_two_that_are_put_down_at_once_are_asked_about(table):
    table.begin({"A1": PLACES["A1"], "A2": PLACES["A2"]})
    table.drop(B1=PLACES["B1"], B2=PLACES["B2"])
    assert table.prompt["text"] == RINGED
    table.name_the_ringed_disc()
    assert not table.asking, "the last one can only be the other"
    assert table.has_a_true_map()


def test_a_learnt_character_names_itself_in_a_draft_by_hand(table):
    table.start(discs=None, draft="by-hand")
    names = [
        card.name for card in table.rig.table_state.head.game_state.lineup.characters if card.name
    ][:2]
    table.send("abandon")
    players = [{"name": "Ana", "discs": names[:1]}, {"name": "Bo", "discs": names[1:]}]
    table.send("start", game="disc-duelers", players=players, options={"setup_round": False})
    table.webcam.hands.pictures = {"A1": names[0], "B1": names[1]}
    table.put(A1=(300, 600), B1=(500, 600))
    table.send("abandon")
    for disc in ("A1", "B1"):
        table.arena.remove(disc)
    table.start(discs=None, draft="by-hand")
    table.webcam.hands.pictures = {"A1": names[1]}
    table.put(A1=(700, 300))
    match = table.rig.table_state.head.game_state
    assert table.rig.table_state.head.command == {"do": "draft", "by": "A", "card": names[1]}
    assert (match.phase, table.presses) == ("draft", 0)


def test_a_hit_is_ruled_and_stored_in_under_two_kilobytes(table):
    table.begin(PLACES | {"B2": (640, 610)}).attack("A1", "B1", 700)
    assert table.ruling == "A1 attacks: B1 takes 1, B2 takes 1"
    tracked = table.rig.table_state.head.evidence.tracked
    assert tracked.paths.keys() == {"A1", "B1", "B2"}
    assert len(tracked.model_dump_json()) < 2000


def test_a_fallen_disc_that_is_put_back_is_known_again(table):
    table.begin(PLACES | {"A1": (900, 600), "B1": (1100, 600)}).attack("A1", "B1", 700)
    assert table.ruling == "A1 attacks: B1 takes 1 and falls"
    table.press("ok")
    table.put(B1=(1120, 620))
    assert table.has_a_true_map()
    assert not table.asking


@pytest.mark.parametrize("to", [(325, 620), (700, 300)], ids=["pushed", "lifted"])
def test_a_disc_that_is_moved_by_hand_is_no_flick(table, to):
    table.begin().choose("A1")
    table.press("attack")
    table.put(A1=to)
    table.settle()
    assert table.ruling is None
    assert table.has_a_true_map()


def test_a_shot_needs_no_declaration(table):
    table.begin(
        discs=[{"moves": 2, "attacks": 2, "power": "ranged"}, {"moves": 2, "attacks": 2}]
    ).choose("A1")
    table.put(shot=(340, 600))
    table.flick("shot", "B1", 700)
    assert table.ruling == "A1 shoots: B1 takes 1"


def test_a_covered_camera_drops_a_tier_with_a_notice_and_recovers(table):
    webcam = table.begin().webcam
    table.show(webcam.watch(webcam.hands.cover(2), to_rest=False))
    assert table.state["tier"] == "panels"
    warning = "The camera cannot see the table: the table judges without it."
    assert table.state["warnings"] == [warning]
    table.show(webcam.watch(webcam.hands.wait(1)))
    assert (table.state["tier"], table.state["warnings"]) == ("camera", [])
    table.attack("A1", "B1", 400)
    assert table.ruling == "A1 attacks: B1 takes 1"


def test_a_restart_of_the_daemon_keeps_the_names(tmp_path):
    with wired_rig(FILE, data=tmp_path) as rig:
        table = WebcamTable(rig=rig).begin()
    with wired_rig(FILE, data=tmp_path) as table.rig:
        table.put(A2=(220, 1000))
        assert table.has_a_true_map()
        table.attack("A1", "B1", 400)
        assert table.ruling == "A1 attacks: B1 takes 1"


def alter_flicks(table, changes):
    """Alter what the camera reports of each flick."""
    see = table.rig.see
    table.rig.see = lambda seen: see(seen.model_copy(update=changes(seen)) if seen.flick else seen)


def crossed_over(seen, **more):
    """The two pieces of a flick end in each other's places."""
    one, other = map(seen.piece, seen.flick.paths)
    swapped = {one.id: other, other.id: one}
    pieces = [swapped.get(p.id, p).model_copy(update={"id": p.id}) for p in seen.pieces]
    return {"pieces": tuple(pieces), "flick": seen.flick.model_copy(update=more)}


def test_discs_that_were_hardly_followed_are_asked_about(table):
    def with_no_pictures(seen):
        pieces = tuple(piece.model_copy(update={"look": ""}) for piece in seen.pieces)
        return crossed_over(seen.model_copy(update={"pieces": pieces}), trust=0.3)

    alter_flicks(table.begin(), with_no_pictures)
    table.attack("A1", "B1", 400)
    table.touch("B1")
    table.advance(3)
    assert table.prompt["text"] == RINGED


def test_pictures_put_right_two_discs_that_were_taken_for_each_other(table):
    looks = table.begin().rig.table_state.looks

    def with_pictures(seen):
        true = dict(zip(seen.flick.paths, (looks["A1"], looks["B1"]), strict=True))
        pieces = tuple(p.model_copy(update={"look": true.get(p.id, "")}) for p in seen.pieces)
        return crossed_over(seen.model_copy(update={"pieces": pieces}))

    alter_flicks(table, with_pictures)
    table.attack("A1", "B1", 400)
    assert table.ruling == "A1 attacks: B1 takes 1"
    assert table.has_a_true_map()


def test_a_disc_that_has_just_been_named_does_not_fall_at_the_next_press(table):
    table.begin({})
    table.drop(**PLACES)
    for _ in range(3):
        table.name_the_ringed_disc()
    table.choose("A1")
    table.press("move", "attack")
    table.settle()
    assert "falls" not in (table.ruling or "")
    assert table.has_a_true_map()


def test_a_disc_that_is_struck_off_the_edge_between_two_frames_has_fallen(table):
    table.begin(PLACES | {"A1": (1050, 600), "B1": (1218, 600)}).attack("A1", "B1", 600)
    assert table.asking or "B1 takes 1 and falls" in table.ruling


def test_cups_and_the_edge_of_a_round_table_are_round():
    arena = Arena(1000, 1000, 0, Random(1), is_round=True)
    arena.add_cup(Vec2d(500, 500), 40)
    for disc, place in {"A1": (300, 447), "A2": (300, 557)}.items():
        arena.place(disc, place)
    assert [i.other for i in arena.flick("A1", Vec2d(1200, 0)).impacts] == [0]
    assert not arena.flick("A2", Vec2d(1200, 0)).impacts
    arena.place("B1", (200, 200))
    assert arena.flick("B1", Vec2d(-600, -600)).falls
    assert arena.last_seen["B1"].x > 120


@pytest.mark.parametrize("sensors", ["webcam", "webcam+piezos"])
def test_bots_finish_a_match(sensors):
    report = simulate(Plan(7, sensors=sensors, calibrated=False), 1, None)
    assert (report["sensors"], report["finished"]) == (sensors, 1)
    assert report["auto"] > 0.8


def test_rendered_video_goes_through_the_tracker_to_a_ruling():
    pytest.importorskip("cv2")
    from dueltable.sim.camera.video_observer import VideoObserver

    camera = {"tracking": True, "width_px": 640, "height_px": 480}
    file = TableFile.model_validate({"table": {"width_mm": 700, "depth_mm": 500}, "camera": camera})
    table = WebcamTable(file)
    table.webcam.observer = VideoObserver(file, "typical", Random(2))
    table.begin({"A1": (150, 250), "B1": (300, 260)}, discs=1).attack("A1", "B1", 350)
    assert table.ruling == "A1 attacks: B1 takes 1"
    assert table.has_a_true_map()


def test_a_video_is_written_with_its_labels(tmp_path):
    cv2 = pytest.importorskip("cv2")
    from tools import flick_videos

    video = tmp_path / "flicks.avi"
    flick_videos.main([str(video), "--seed=2", "--flicks=1", "--height=360", "--laid", "--round"])
    (shot,) = json.loads(video.with_suffix(".json").read_text())["shots"]
    capture, frames = cv2.VideoCapture(str(video)), []
    while (frame := capture.read()[1]) is not None:
        frames.append(frame.astype(int))
    x, y = map(round, shot["pieces"][shot["first"]]["from"])
    assert len(frames) > shot["frames"][1]
    assert abs(frames[0] - frames[-1])[y - 2 : y + 3, x - 2 : x + 3].mean() > 10


@pytest.mark.parametrize("rang", [False, True])
def test_a_block_that_rings_puts_a_plain_video_in_doubt(rang):
    table = WebcamTable(Plan(0, sensors="webcam+piezos").table_file())
    table.arena.add_block(Vec2d(600, 640), Vec2d(60, 20))
    table.begin().press("attack")
    table.advance(2)
    motion = table.launch("A1", Vec2d(1300, 0))
    table.play_out(motion, [Ring(0.3, table.sensors.blocks[0], 400)] * rang)
    plain = not table.asking and table.ruling == "A1 attacks: B1 takes 1"
    assert plain != rang


def test_the_table_fixture_puts_discs_down_under_a_round_webcam_table():
    top = {"shape": "round", "diameter_mm": 1000}
    file = TableFile.model_validate({"table": top, "camera": {"tracking": True}})
    backend = VirtualBackend(file, "")
    table = Table(SimTable(file, backend, NOISES["clean"], Random(1)), backend, 1)
    table.start(discs=1)
    table.place("A1", 350, 350)
    table.place("B1", 220, 220)
    table.press("attack")
    table.flick("A1", "B1", 500)
    assert table.state["ruling"]["text"] == "A1 attacks: B1 takes 1 and falls"
