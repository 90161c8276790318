"""Moments of every Disc Duelers mode, reached by playing offered choices through the real table."""

from functools import cache
from random import Random

from dueltable.sim.noise import NOISES
from dueltable.sim.rig import VirtualRig
from dueltable.sim.simulate import Plan
from dueltable.sim.table import SimTable
from dueltable.table.flicks.entries import OFFER_SECONDS
from dueltable.table.view import view
from dueltable.table_file.model import TableFile

NAMES = (
    "Ana", "Bo", "Zoë", "Łukasz", "Nguyễn", "Δήμητρα", "Gus", "Hanneke", "Ife", "Jonathan", "Kai",
    "Leocadia", "Mo", "Noor", "Oskar", "Priya", "Quentin", "Rosa", "Sven", "Tomoko", "Uma",
)  # fmt: skip


def started(mode, players, names=NAMES, **options):
    rig = VirtualRig(TableFile())
    seats = [{"name": names[place % len(names)]} for place in range(players)]
    start = {"do": "start", "mode": mode, "seed": 3, "first": "A", "players": seats}
    rig.send(start | {"options": options})
    return rig


def play_until(rig, reached):
    rng = Random(1)
    for _ in range(6000):
        if reached(rig.state):
            return rig.state
        assert not rig.state["over"], "The match ended first."
        prompt = next(p for p in rig.table_state.prompts if not p.page.aside)
        rig.send(rng.choice(prompt.page.choices).command | {"prompt": prompt.id})
        if rig.table_state.flicks.entry:
            rig.advance(OFFER_SECONDS + 1)
    raise AssertionError("The moment never came.")


def discs(state):
    return [disc for player in state["players"] for disc in player["discs"]]


def acting(state):
    turn = state["turn"] or {}
    return next((disc for disc in discs(state) if disc["id"] == turn.get("disc")), {})


def flicking(state):
    return acting(state) and ": flick" in state["prompts"][0]["text"]


def scored(points):
    return lambda state: flicking(state) and max(p["score"] for p in state["players"]) >= points


def equipped(state):
    return flicking(state) and acting(state).get("items") and acting(state).get("text")


def kept(cards):
    return lambda state: sum(state.get("draft", {}).get("kept", {}).values()) >= cards


def locked(seats):
    return lambda state: len(state.get("draft", {}).get("locked", ())) >= seats


def instructed(state):
    return state["phase"] == "play" and state.get("instructions") and not state.get("asking")


def over(state):
    return state["over"]


# Each match is played once, through its moments in order.
MATCHES = {
    "classic": (
        ("classic", 2, {"items": True}),
        {
            "draft": lambda s: kept(4)(s) and locked(1)(s),
            "setup": lambda s: s["phase"] == "setup",
            "choose": lambda s: s["phase"] == "play",
            "card": equipped,
            "over": over,
        },
    ),
    "by-hand": (("classic", 4, {"draft": "by-hand"}), {"draft": kept(6), "play": flicking}),
    "capture": (
        ("point-capture", 6, {"items": True, "target": 3}),
        {"draft": locked(4), "play": scored(1), "over": over},
    ),
    "team-8": (("team", 8, {}), {"play": scored(1), "over": over}),
    "team-14": (("team", 14, {"items": True}), {"play": flicking}),
    "team-16": (
        ("team", 16, {"target": 3, "items": True}),
        {
            "draft": locked(5),
            "choose": lambda s: s["phase"] == "play",
            "play": scored(1),
            "over": over,
        },
    ),
    "soccer": (
        ("soccer", 2, {"items": True}),
        {
            "pool": lambda s: "draft" in s,
            "draft": kept(7),
            "bench": lambda s: s.get("asking"),
            "kick-off": instructed,
            "play": scored(2),
            "bonus": lambda s: flicking(s) and s["turn"].get("bonus"),
            "over": over,
        },
    ),
    "volleyball": (
        ("volleyball", 2, {"target": 5, "best_of": 3}),
        {
            "serve": instructed,
            "play": lambda s: scored(2)(s) and any(s["volleyball"]["games"].values()),
            "over": over,
        },
    ),
    "race-2": (
        ("racing", 2, {"laps": 2, "gates": 3}),
        {"start": instructed, "play": scored(1), "over": over},
    ),
    "race-6": (("racing", 6, {"items": True}), {"play": scored(1)}),
    "race-21": (
        ("team-racing", 21, {"gates": 3, "laps": 2}),
        {
            "draft": locked(9),
            "start": instructed,
            "asked": lambda s: s.get("asking", {}).get("kind") == "order",
            "play": scored(1),
            "over": over,
        },
    ),
}


@cache
def moments(match, names=NAMES):
    """The public state at each moment. For a secret draft, also the first seat's own."""
    (mode, players, options), wanted = MATCHES[match]
    rig, found = started(mode, players, names, **options), {}
    for name, reached in wanted.items():
        found[name] = play_until(rig, reached)
        if found[name]["waiting"]:
            found["hand"] = view(rig.table_state, found[name]["at_panel"])
    return found


_CAST = [{"name": name, "power": "retaliate 1"} for name in ("Quartermaster", "Gunslinger") * 3]
TABLES = {
    "plain": ("classic", 2, 5),
    "cards": ("classic", 2, _CAST[:5]),
    "plain-4": ("classic", 4, 4),
    "cards-4": ("classic", 4, _CAST[:4]),
    "teams": ("team", 8, _CAST[:1]),
    "soccer": ("soccer", 2, _CAST[:5]),
    "volleyball": ("volleyball", 2, _CAST[:3]),
    "race": ("racing", 3, _CAST[:2]),
}


@cache
def pressed_moments(name):
    """A table with piezos: in a turn, under the referee's question, and after presses under it."""
    mode, count, team = TABLES[name]
    file = Plan(1).table_file()
    table = SimTable(file, VirtualRig(file), NOISES["clean"], Random(1))
    players = [{"name": name, "discs": team} for name in NAMES[:count]]
    table.send("start", mode=mode, seed=3, first="A", players=players)
    found = {"turn": play_until(table.rig, flicking)}
    table.press("attack")
    table.knock(*table.sensors.surface[:1] * 2, table.sensors.blocks[0])
    table.settle()
    found["question"] = table.state
    table.press("ok")
    found["else"] = table.state
    table.press("back")
    for _ in range(2):
        table.press(2)
    table.advance(6)
    found["pressed"] = table.state
    return found
