"""The table's public state at each kind of moment in a match of Duel."""

from functools import cache

from dueltable.cards.house import house_cards
from dueltable.sim.rig import VirtualRig
from dueltable.table.view import view
from dueltable.table_file.model import TableFile

GIANT = {"name": "G" * 60, "initiative": 12, "attack": 12, "wounds": 99, "modifier": -1}


class TableMatch:
    def __init__(self, names=("Ana", "Bo"), sheet=None, **options):
        self.rig = VirtualRig(TableFile())
        players = [{"name": name} | ({"sheet": sheet} if sheet else {}) for name in names]
        options = {"dice": "physical"} | options
        start = {"do": "start", "game": "duel", "seed": 1, "first": "A"}
        self.rig.send(start | {"players": players, "options": options})

    def do(self, verb, player, **fields):
        self.rig.send({"do": verb, "player": player, **fields})
        return self.rig.state

    def press(self, button):
        self.rig.advance(1)
        self.rig.signal("keyboard", 1, button)
        self.rig.signal("keyboard", 0, button)
        return self.rig.state

    def seen_by(self, seat):
        return view(self.rig.table_state, seat)


def _match(at, attack):
    yield "weighting", at.do("weighting", "A", weighting="centre")
    at.do("weighting", "B", weighting="back")
    yield "path", at.do("path", "A", path=1)
    at.do("path", "B", path=2)
    yield "move", at.do("move", "A", legs=[4], facing="east")
    yield "facing", at.press("1")
    yield "stance", at.do("move", "B", legs=[1, 3], facing="north-west")
    at.do("stance", "A", change="none")
    at.do("stance", "B", change="none")
    yield "entering", at.do("roll", "A", dice=[6, 4, 1] * (attack // 3))
    yield "rolled", at.do("roll", "B", dice=[5, 3, 2] * (attack // 3))
    at.do("roll", "A", dice=[1])
    yield "next-round", at.do("roll", "B", dice=[6])
    at.rig.send({"do": "undo"})
    while at.rig.state["round"] > 1:
        at.rig.send({"do": "undo"})
    at.do("adjust", "B", life=1)
    yield "won", at.do("roll", "B", dice=[5, 2, 2] * (attack // 3))


@cache
def sample_states():
    two_sheets = [*house_cards("duel"), {"kind": "sheet", **GIANT}]
    return dict(_match(TableMatch(), 3)) | {"sheet": TableMatch(cards=two_sheets).rig.state}


@cache
def crowded_states():
    """Long names, and as many dice as a sheet may have."""
    names = ("Maximiliana Wolfeschlegelsteinhausen-Bergerdorff y Ruiz", "W" * 80)
    found = dict(_match(TableMatch(names, GIANT), 12))
    return found | {"huge": TableMatch(names, GIANT, radius=10).rig.state}
