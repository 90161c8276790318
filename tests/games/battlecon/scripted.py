"""A match to script, with the house bases and fighters made to order."""

from dueltable.games.battlecon.game import BattleCon
from dueltable.games.bots import offered
from tabletop import setup_of

GAME = BattleCon()
HOUSE = setup_of(GAME).cards
SHARED = [row for row in HOUSE if row["kind"] in ("base", "overdrive")]
FIGHTERS = [row["name"] for row in HOUSE if row["kind"] == "fighter"]
PLAIN = ("One", "Two", "Three", "Four")


def fighter(name, own=None, special=None):
    """Four styles that add nothing, and one called Special."""
    styles = [{"name": style} for style in PLAIN] + [{"name": "Special", **(special or {})}]
    rows = [{"kind": "style", "fighter": name, **style} for style in styles]
    return [{"kind": "fighter", "name": name, **(own or {})}, *rows]


class ScriptedMatch:
    """Ana is A and first player, Bo is B. `a` and `b` are their Special styles."""

    def __init__(self, a=None, b=None, *, ana=None, bo=None, at=None, more=(), **options):
        cards = [*SHARED, *more, *fighter("Red", ana, a), *fighter("Blue", bo, b)]
        players = [{"name": "Ana", "fighter": "Red"}, {"name": "Bo", "fighter": "Blue"}]
        self.setup = setup_of(GAME, players, first="A", cards=cards, options=options)
        self.state, self.events = GAME.start(self.setup)
        if at:
            self.put("space", *at)

    def put(self, field, *values):
        pairs = zip(self.state.sides, values, strict=True)
        sides = tuple(side._replace(**{field: value}) for side, value in pairs)
        self.state = self.state._replace(sides=sides)
        return self

    def do(self, verb, player, **fields):
        self.state, events = GAME.apply(self.state, {"do": verb, "player": player, **fields})
        self.events += events
        return self

    def lock(self, player, attack):
        """A base alone takes any plain style that is in hand."""
        if attack == "overdrive":
            return self.do("overdrive", player)
        style, _, base = attack.rpartition(" ")
        style = style or next(c["style"] for c in self.offered(player) if c["style"] in PLAIN)
        return self.do("lock", player, style=style, base=base)

    def beat(self, a, b):
        return self.lock("A", a).lock("B", b)

    def idle(self, beats=1):
        """Beats in which nobody hits or moves: at a distance of 6, these bases all fall short."""
        for _ in range(beats):
            self.put("space", 1, 7)
            for seat in "AB":
                bases = {command.get("base") for command in self.offered(seat)}
                self.lock(seat, next(b for b in ("Strike", "Shot", "Grasp") if b in bases))
        return self

    def prompt(self, seat):
        return next(prompt for prompt in GAME.prompts(self.state) if prompt.seat == seat)

    def offered(self, seat):
        return offered(self.prompt(seat))

    def each(self, key):
        return tuple(player[key] for player in self.view["players"])

    @property
    def view(self):
        return GAME.view(self.state, None)

    @property
    def lives(self):
        return self.each("life")

    @property
    def spaces(self):
        return self.each("space")

    @property
    def log(self):
        return [event.text for event in self.events if event.text]
