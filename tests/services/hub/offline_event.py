"""An event with no bus and no file: the hub's own decisions, and tables that only report."""

from dueltable.games.setup import SEATS
from dueltable.services.hub import bookings, progress
from dueltable.services.hub.actions import act
from dueltable.services.hub.event_state import EventState, Header, KnownTable
from dueltable.services.hub.flags import flags
from dueltable.services.hub.formats.standings import standings

NAMES = ["Ana", "Bo", "Cleo", "Dev", "Edie", "Femi", "Gus", "Hana"]


class OfflineEvent:
    """Players go by name. Unless a test says otherwise, the one who was entered first wins."""

    def __init__(self, players=4, format=None, tables=8, **begin):
        self.event = EventState(
            Header("test"), spots={str(n): KnownTable(str(n)) for n in range(tables)}
        )
        self.names = [*NAMES, *(f"P{n}" for n in range(9, players + 1))][:players]
        self.do("add-players", names=self.names)
        if format:
            self.do("begin", format=format, seeded=True, **{"game": "duel"} | begin)

    def do(self, verb, **fields):
        trial = self.event.copy()
        line = act(trial, {"do": verb, **fields})
        self.event = trial
        self._settle()
        return line

    def _settle(self):
        progress.settle(self.event)
        bookings.book(self.event, self.event.spots, 0)

    def id(self, name):
        return next(player.id for player in self.event.players.values() if player.name == name)

    def named(self, fixture):
        return tuple(self.event.players[player].name for player in fixture.players)

    @property
    def at_tables(self):
        return [self.named(fixture) for fixture, _ in bookings.under_way(self.event)]

    @property
    def fixtures(self):
        return list(self.event.fixtures.values())

    def booking(self, name):
        return next(b for f, b in bookings.under_way(self.event) if name in self.named(f))

    def press_ok(self, name):
        booking = self.booking(name)
        return bookings.began(self.event, booking, f"match-{booking.id}", 0)

    def report(self, booking, *order, rev=1, **said):
        """What that booking's table publishes. `order` is best first; none is a draw."""
        seats = {
            self.event.players[player].name: seat
            for seat, player in zip(SEATS, booking.players, strict=False)
        }
        ending = {
            "match": f"match-{booking.id}",
            "rev": rev,
            "game": "duel",
            "winners": [seats[name] for name in order[:1]],
            "places": {seats[name]: place for place, name in enumerate(order, 1)},
            "players": [{"seat": seat, "name": name} for name, seat in seats.items()],
            "ref": bookings.ref_of(self.event, booking),
        }
        taken = bookings.take_result(self.event, booking.table, bookings.Ending(**ending | said), 0)
        self._settle()
        return taken

    def wins(self, *order):
        self.report(booking := self.booking(order[0]), *order)
        return booking

    def play_out(self, order=lambda names: names):
        while self.at_tables:
            self.wins(*order(sorted(self.at_tables[0], key=self.id)))

    @property
    def rows(self):
        return {row.name: row for row in standings(self.event, self.event.tournament)}

    @property
    def ranks(self):
        return {name: row.rank for name, row in self.rows.items()}

    @property
    def flags(self):
        return flags(self.event)

    def undo(self, back=1):
        return self.do("undo", step=list(self.event.steps)[-back])

    def remedy(self, label):
        action = dict(dict(self.flags[0].remedies)[label])
        self.do(action.pop("do"), **action)
