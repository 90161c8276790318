"""The screens of a club night. The names and the figures are made up."""

from dueltable.messages.join import Join
from dueltable.messages.stats import Stats
from dueltable.messages.wire import encode
from dueltable.sim.rig import VirtualRig
from dueltable.table_file.model import TableFile
from dueltable_display.frame_builder import FrameBuilder

GAME = "disc-duelers"
_LEAGUE = [
    ("Zoë", 14, 11, 1512.4),
    ("Ana", 17, 10, 1371.2),
    ("Łukasz", 9, 5, 1168.0),
    ("Bo", 12, 4, 1094.6),
]
_RECORDS = [("Most damage in one flick", "Bo", 5), ("Longest winning run", "Zoë", 6)]
JOIN = Join(
    url="http://192.168.1.20:8080",
    seats=[{"seat": seat, "url": f"http://192.168.1.20:8080/#{seat * 22}"} for seat in "ABCDEF"],
)


def stats(state=None, **figures):
    """With the figures of the match in `state`, if there is one."""
    players = [dict(zip(("name", "played", "won", "rating"), p, strict=True)) for p in _LEAGUE]
    records = [{"game": GAME, "title": t, "name": n, "value": v} for t, n, v in _RECORDS]
    league = {"game": GAME, "title": "Disc Duelers", "players": players}
    last = None
    if state:
        won = {"damage": 23, "hits": 14, "wins": 4, "rating": 1371.2, "rating_change": 42.3}
        lost = {"damage": 17, "hits": 11, "wins": 2, "rating": 1094.6, "rating_change": -18.4}
        seats = [p["seat"] for p in state["players"]]
        last = {
            "match": state.get("match", ""),
            "seats": [{"seat": s} | (won if s in state["winners"] else lost) for s in seats],
            "meetings": 6,
            "has_flicks": True,
            "best_flick": {"seat": "A", "damage": 3, "text": "A1 attacks: B2 takes 3 and falls"},
        } | figures
    return Stats(leagues=[league], records=records, last_match=last)


def lobby():
    return VirtualRig(TableFile())


def overlay(state, figures=None):
    builder = FrameBuilder()
    builder.connected(0)
    builder.receive("state", encode(state), 0)
    if figures:
        builder.receive("stats", encode(figures.dump()), 0)
    return builder


def frame_at(builder, now):
    """With the daemon's heartbeat."""
    builder.receive("health/daemon", b'{"online": true}', now)
    return builder.frame(now)
