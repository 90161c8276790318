"""A second flicking game, in which a puck that leaves the table is lost. Nothing has life."""

from typing import NamedTuple

from dueltable.games import Choice, Event, ModeInfo, Prompt, Refusal, Result
from dueltable.games.flicking import ActiveTurn, PiecesInPlay, Target, TurnChoices, hit

PUCKS = {"X1": "A", "X2": "A", "Y1": "B", "Y2": "B"}


class State(NamedTuple):
    pucks: tuple[str, ...] = tuple(PUCKS)
    seat: str = "A"
    actor: str | None = None
    declared: str | None = None

    def of(self, seat):
        return [puck for puck in self.pucks if PUCKS[puck] == seat]


class Sumo:
    id, title = "sumo", "Sumo"
    modes = (ModeInfo("bout", "Bout", (2,)),)
    rules_version = state_version = 1

    def start(self, setup):
        return State(), []

    def apply(self, state, command):
        verb, passed = command["do"], State(state.pucks, "B" if state.seat == "A" else "A")
        if verb == "activate" and command["disc"] in state.of(state.seat):
            return state._replace(actor=command["disc"]), []
        if state.actor is None or verb not in ("declare", "end-turn", "flick"):
            raise Refusal("bad-command", "Choose a puck, and flick it.")
        if verb != "flick":
            return (state._replace(declared="attack") if verb == "declare" else passed), []
        left = tuple(puck for puck in state.pucks if puck not in command.get("fell", ()))
        return passed._replace(pucks=left), [Event("flick", self.describe(state, command))]

    def prompts(self, state):
        pucks = [Choice(puck, {"do": "activate", "disc": puck}) for puck in state.of(state.seat)]
        return [] if self.result(state) else [Prompt(state.seat, "Which puck?", pucks)]

    def view(self, state, seat):
        players = [{"seat": s, "name": s, "score": len(state.of(s))} for s in "AB"]
        return {"players": players, "pucks": list(state.pucks)}

    def standing(self, state):
        scores = {seat: len(state.of(seat)) for seat in "AB"}
        places = {seat: 1 + (score < max(scores.values())) for seat, score in scores.items()}
        return Result([seat for seat in "AB" if places[seat] == 1], places, scores)

    def result(self, state):
        return None if state.of("A") and state.of("B") else self.standing(state)

    def round(self, state):
        return 0

    def corrections(self, state):
        return []

    def active_turn(self, state):
        if state.actor is None:
            return None
        targets = [
            Target(puck, PUCKS[puck], int(puck[1]), PUCKS[puck] == state.seat, 1)
            for puck in state.pucks
            if puck != state.actor
        ]
        actions = {"move": 0, "attack": 1}
        seat, actor = state.seat, state.actor
        return ActiveTurn(seat, seat, actor, actions, state.declared, targets, frozenset())

    def pieces_in_play(self, state):
        next_actors = [] if state.actor else state.of(state.seat)
        return PiecesInPlay(state.pucks, (), next_actors, False, False, None, None, None)

    def is_harmless(self, state, flick):
        return not flick.get("fell")

    def describe(self, state, flick):
        return f"{' and '.join(flick.get('fell', ())) or 'nobody'} is out"

    def flick_entry(self, state, kind):
        falls = [Choice(p, {"do": "flick", "kind": "attack", "fell": [p]}) for p in state.pucks]
        return Prompt(state.seat, "Who fell?", falls)

    def turn_choices(self, state, latest):
        rivals = [puck for puck in state.pucks if PUCKS[puck] != state.seat]
        return TurnChoices(state.actor, [Choice(p, hit(p), int(p[1])) for p in rivals], "")

    def outcome(self, state, flick, turn_ends):
        return self.apply(state, flick)[0]

    def instructions(self, state):
        return ""

    def placing(self, state):
        return False
