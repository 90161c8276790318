"""Frames of real matches, for the overlay's tests."""

from dueltable.messages.playout import PLAYOUT
from dueltable.sim.rig import VirtualRig
from dueltable.sim.simulate import Plan
from dueltable.table.view import view
from dueltable_display.frame import Effect, Frame
from dueltable_display.view import View


class Match:
    """Ana is Cindrel and first player, and Bo is Gaffer."""

    def __init__(self, names=("Ana", "Bo"), fighters=("Cindrel", "Gaffer"), **options):
        self.rig = VirtualRig(Plan(seed=0, sensors="panels").table_file())
        players = [{"name": n, "fighter": f} for n, f in zip(names, fighters, strict=True)]
        start = {"game": "battlecon", "players": players, "first": "A", "options": options}
        self.rig.send({"do": "start", "seed": 1, **start})

    def do(self, verb, player, **fields):
        self.rig.send({"do": verb, "player": player, **fields})
        return self

    def lock(self, player, attack):
        style, base = attack.split()
        return self.do("lock", player, style=style, base=base)

    def beat(self, a, b):
        return self.lock("A", a).lock("B", b).do("ante", "A", tokens=0)

    def frame(self, moment=None, progress=0.7, seat=None):
        effects = () if moment is None else (Effect(PLAYOUT, "", moment, progress),)
        hand = seat and View.lenient(view(self.rig.table_state, seat))
        return Frame(
            View.lenient(self.rig.state),
            None,
            (),
            effects=effects,
            hand=hand,
            hand_seat=seat,
        )


def screens(names=("Ana", "Bo")):
    shown = {"pick": Match(names, ("Kiln", None)).frame()}
    match = Match(names).beat("Searing Drive", "Hooked Shot")
    shown |= {"flip": match.frame(0, 0.1), "move": match.frame()}
    match.do("move", "A", space=4)
    shown |= {"bolt": match.frame(3, 0.15), "hit": match.frame(3), "stun": match.frame(4)}
    shown |= {"hand": match.frame(seat="B"), "locked": match.lock("A", "Kindled Shot").frame()}
    shown["ante"] = match.lock("B", "Barbed Burst").frame()
    match.do("ante", "A", tokens=0).do("move", "B", space=7)
    shown["miss"] = Match(names).beat("Searing Strike", "Barbed Shot").frame(2)
    match.do("adjust", "B", life=1)
    shown["overdrive"] = match.frame()
    shown["clash"] = Match(names).beat("Searing Shot", "Netted Shot").frame(1)
    last = Match(names, best_of=1).do("adjust", "B", life=2).beat("Searing Shot", "Netted Burst")
    shown["knockout"] = last.frame(4)
    return shown
