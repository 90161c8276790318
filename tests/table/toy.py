"""Odds and evens: the least game that has secrets, pages, a reveal and a bot."""

from functools import partial
from typing import NamedTuple

from dueltable.errors import Refusal
from dueltable.games import registry
from dueltable.games.protocol import REVEAL, Choice, Event, ModeInfo, Offer, Prompt, Result

OFFERS = (
    Offer("rounds", "Rounds", [("two", 2), ("one", 1), ("nine", 9)]),
    Offer("applause", "Applause", [("off", False), ("on", True)]),
)
FINGERS = range(1, 9)


class Match(NamedTuple):
    setup: object
    picks: dict
    totals: tuple = ()
    applauding: bool = False


class Toy:
    id, title, rules_version, state_version = "toy", "Toy", 1, 1
    modes = (
        ModeInfo("plain", "Plain", range(2, 22), OFFERS),
        ModeInfo("pair", "Pair", [2]),
        ModeInfo("crowd", "Crowd", [12, 15, 21]),
    )

    def start(self, setup):
        return Match(setup, {}), [Event("start", "Hands behind backs")]

    def apply(self, match, command):
        if command["do"] == "applaud":
            return match._replace(applauding=False), []
        if command.get("seat", command["player"]) != command["player"]:
            raise Refusal("not-your-seat", "Show your own fingers.")
        if command.get("fingers") not in FINGERS:
            raise Refusal("bad-command", "Show from 1 to 8 fingers.")
        picks = match.picks | {command["player"]: command["fingers"]}
        if len(picks) < len(match.setup.seats):
            return match._replace(picks=picks), []
        total, applause = sum(picks.values()), match.setup.options.get("applause", False)
        after = Match(match.setup, {}, (*match.totals, total), applause)
        return after, [Event(REVEAL, f"{total} fingers")]

    def prompts(self, match):
        if match.applauding:
            return [Prompt("A", "Applaud", [Choice("Clap", {"do": "applaud"})], anyone=True)]
        return [self._show(seat, seat in match.picks) for seat in match.setup.seats]

    def _show(self, seat, locked):
        command = partial(dict, do="show", player=seat)
        choices = [Choice(f"{n} up", command(fingers=n, sign=f"sign {n}")) for n in FINGERS]
        text = "Change it?" if locked else "How many?"
        secrecy = {"secret": True, "waiting": "choosing fingers"}
        return Prompt(seat, text, choices, optional=locked, aside=locked, **secrecy)

    def view(self, match, seat):
        players = zip(match.setup.seats, match.setup.players, strict=True)
        shown = {"players": [{"seat": s, "name": p.name, "score": 0} for s, p in players]}
        shown |= {"phase": "play", "turn": None, "totals": list(match.totals)}
        if seat in match.picks:
            shown["secrets"] = [{"title": "Yours", "cards": [{"name": str(match.picks[seat])}]}]
        return shown

    def result(self, match):
        if len(match.totals) < match.setup.options.get("rounds", 2):
            return None
        return Result(["AB"[sum(match.totals) % 2]], {}, {})

    def corrections(self, match):
        return []

    def bot(self, view, seat, commands, chance):
        return commands[chance.below(len(commands))[0]]

    def save(self, match):
        return {"picks": match.picks, "totals": match.totals, "applauding": match.applauding}

    def restore(self, setup, saved, version):
        return Match(setup, saved["picks"], tuple(saved["totals"]), saved["applauding"])


def install(monkeypatch):
    """Beside the default game, for one test."""
    games = {game.id: game for game in (registry.find_game(registry.DEFAULT_GAME), Toy())}
    monkeypatch.setattr("dueltable.table.prompts.lobby.working_games", lambda: list(games.values()))
    for module in ("table.match.start", "storage.serialization"):
        monkeypatch.setattr(f"dueltable.{module}.find_game", games.get)
    return games["toy"]


def start(table, seats="pp", **options):
    """Each of `seats` is p for a person or b for a bot."""
    players = [{"name": f"P{n}", "bot": kind == "b"} for n, kind in enumerate(seats)]
    table.send("start", game="toy", players=players, options=options)


def match_of(table):
    return table.rig.table_state.head.game_state


def waiting(table):
    return "".join(each["seat"] for each in table.state["waiting"])
