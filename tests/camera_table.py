"""A camera table whose pieces a test lays out by hand."""

from random import Random

from pymunk import Vec2d

from dueltable.messages.observations import Observation
from dueltable.sim.arena import Arena
from dueltable.sim.noise import NOISES
from dueltable.sim.rig import VirtualRig
from dueltable.sim.simulate import Plan
from dueltable.sim.table import SimTable
from dueltable.table_file.model import Camera, Pitch

POSITIONS = {"A1": (300, 600), "A2": (200, 1000), "B1": (500, 600), "B2": (1000, 200)}


def camera_file(undeclared="ask", **pitch):
    camera = Camera(undeclared=undeclared)
    return Plan(0).table_file().model_copy(update={"camera": camera, "pitch": Pitch(**pitch)})


class CameraTable(SimTable):
    def __init__(self, file=None, rig=None):
        file = file or camera_file()
        super().__init__(file, rig or VirtualRig(file), NOISES["clean"], Random(3))
        sensors = [sensor.id for sensor in file.sensors]
        never = {"times": 0, "trials": 300}
        hits, alarms = dict.fromkeys(sensors, never | {"times": 295}), dict.fromkeys(sensors, never)
        self.send("calibrate", rates={"hits": hits, "false_alarms": alarms, "undeclared": never})
        self.arena = Arena(1220, 1220, 0, Random(3))
        self.arena.stickered = True

    def begin(self, positions=POSITIONS, blocks=(), mode="classic", players=2, discs=2, **options):
        seats = [{"name": f"P{n}", "discs": discs} for n in range(players)]
        self.send(
            "start", game="disc-duelers", mode=mode, players=seats, first="A", options=options
        )
        for x, y, across, down in blocks:
            self.arena.add_block(Vec2d(x, y), Vec2d(across, down) / 2)
        self.put(**positions)
        if self.state["phase"] == "setup":
            self.press("ok")
        self.advance(2)
        return self

    def put(self, **places):
        for piece, place in places.items():
            self.arena.place(piece, place, margin=1)
        self.observe_changes()

    def attack(self, disc, toward, slide):
        self.press("attack")
        self.advance(2)
        return self.flick(disc, toward, slide)

    def camera_is(self, condition):
        self.rig.see(Observation(condition=condition, began=0, rested=0))

    def observe(self, hand=None, began=-2):
        scene = self.overhead.scene(self.arena, hand and Vec2d(*hand))
        self.rig.see(scene.model_copy(update={"began": began}))

    @property
    def answers(self):
        return [choice["label"] for choice in self.prompt["choices"]]

    @property
    def ruling(self):
        assert not self.asking, self.prompt
        return self.state["ruling"] and self.state["ruling"]["text"]
