"""A table whose camera tracks, with observations that are written by hand."""

from camera_table import CameraTable, camera_file
from dueltable.messages.observations import Block, Observation, Piece, TrackedFlick
from dueltable.table_file.model import Camera

PLACES = {"A1": (300, 600), "A2": (250, 900), "B1": (600, 590), "B2": (900, 300)}
MUG = ((820, 640), (900, 620), (960, 700), (900, 700), (880, 790), (810, 740))
TERRAIN = (Block(id="terrain-1", x=880, y=700, angle=0, length=150, width=170, outline=MUG),)
PATHS = {
    "A1": ((0, 300, 600), (150, 572, 600), (500, 620, 720)),
    "B1": ((150, 600, 590), (650, 1220, 370)),
}


class TrackedTable(CameraTable):
    def __init__(self):
        super().__init__(camera_file().model_copy(update={"camera": Camera(tracking=True)}))

    def start(self, mode="classic", players=2, discs=2, **options):
        seats = [{"name": f"P{n}"} | ({"discs": discs} if discs else {}) for n in range(players)]
        self.send("start", mode=mode, players=seats, first="A", seed=3, options=options)
        self.see({})
        return self

    def see(self, places, flick=None, *, named=True):
        pieces = [
            Piece(id=f"#{piece}", x=x, y=y, sticker=piece if named else None)
            for piece, (x, y) in places.items()
        ]
        seen = {"pieces": pieces, "terrain": TERRAIN, "tracked": True, "flick": flick}
        self.rig.see(Observation(began=-1, rested=0, **seen))
        self.advance(2)
        return self

    def knock_b1_off(self, trust=1, *, to_win=False):
        others = {} if to_win else {disc: PLACES[disc] for disc in ("A2", "B2")}
        self.start(discs=1 if to_win else 2, setup_round=False, life=1 if to_win else 5)
        self.see({disc: PLACES[disc] for disc in ("A1", "B1")} | others)
        self.press(1)
        self.press("attack")
        self.advance(2)
        flick = TrackedFlick(
            first="#A1",
            paths={f"#{piece}": path for piece, path in PATHS.items()},
            contacts=[{"ms": 150, "pair": ("#A1", "#B1")}],
            fell=["#B1"],
            trust=trust,
        )
        return self.see({"A1": (620, 720)} | others, flick)
