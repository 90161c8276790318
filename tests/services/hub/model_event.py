"""The hub's own loop, with tables that are small models of real ones and can go offline."""

from dataclasses import dataclass, field

from dueltable.games.setup import SEATS
from dueltable.messages.wire import encode
from dueltable.services.hub import bookings, progress, reconcile
from dueltable.services.hub.actions import act
from dueltable.services.hub.event_state import EventState, Header, KnownTable
from dueltable.services.hub.tables import Table


@dataclass
class ModelTable:
    id: str
    online: bool = True
    offer: dict | None = None
    said: dict = field(default_factory=dict)
    """How its latest match stands."""
    unsent: list = field(default_factory=list)
    started: int = 0

    @property
    def playing(self):
        return bool(self.said) and not self.said["over"]

    def press_ok(self):
        start, self.offer = self.offer, None
        self.started += 1
        seated = [{"seat": seat} | p for seat, p in zip(SEATS, start["players"], strict=False)]
        self.said = {"match": f"{self.id}-{self.started}", "rev": 0, "over": False}
        self.said |= {"game": start["game"], "ref": start["ref"], "players": seated}

    def report(self, order=(), **said):
        """`order` is seats, best first."""
        places = {seat: place for place, seat in enumerate(order, 1)}
        self.said |= {"rev": self.said["rev"] + 1, "over": True, "abandoned": False}
        self.said |= {"winners": list(order[:1]), "places": places}
        self.said |= {"scores": {seat: 9 - place for seat, place in places.items()}} | said
        self.unsent.append(bookings.Ending(**self.said))

    def obey(self, command):
        if command["do"] == "abandon":
            self.report(abandoned=True)
        elif command["do"] == "undo":
            self.report(over=False)
        else:
            self.offer = command.get("start")

    def as_heard(self):
        table = Table(self.id)
        state = {k: v for k, v in self.said.items() if k in ("match", "ref", "over", "abandoned")}
        offer = self.offer and {"ref": self.offer["ref"]}
        table.take_state(encode(state | {"seq": 1, "offer": offer}), 0)
        if self.online:
            table.take_health("daemon", {"online": True}, 0, retained=False)
        return table


class ModelEvent:
    def __init__(self, tables):
        self.tables = [ModelTable(str(n)) for n in range(tables)]
        self.event = EventState(Header("test"), spots={t.id: KnownTable(t.id) for t in self.tables})

    def do(self, action):
        unavailable = reconcile.unavailable([table.as_heard() for table in self.tables], 1)
        trial = self.event.copy()
        act(trial, action, unavailable)
        progress.settle(trial)
        self.event = trial

    def come_to_rest(self):
        for _ in range(10):
            if not self._update():
                return
        raise AssertionError("The hub keeps sending commands.")

    def _update(self):
        event, online = self.event, [table for table in self.tables if table.online]
        before, heard = event.copy(), [table.as_heard() for table in online]
        for table in online:
            while table.unsent:
                bookings.take_result(event, table.id, table.unsent.pop(0), 0)
        reconcile.observe(event, heard, 1, 0)
        progress.settle(event)
        reconcile.book(event, heard, 1, 0, 0)
        booked = {pair[1].table: pair for pair in bookings.under_way(event)}
        due = [reconcile.due_command(event, table, booked.get(table.id), 0) for table in heard]
        for table, command in zip(online, due, strict=True):
            if command:
                table.obey(command)
        return any(due) or event != before
