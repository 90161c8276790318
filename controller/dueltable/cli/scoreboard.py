"""The public state as text, for a terminal."""

from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any

from dueltable.phrases import series

State = Mapping[str, Any]


def outcome(state: State) -> str:
    if not state["over"]:
        return "unfinished"
    if state["abandoned"]:
        return "abandoned"
    names = [player["name"] for player in state["players"] if player["seat"] in state["winners"]]
    if not names:
        return "a draw"
    return f"{series(names)} {'wins' if len(names) == 1 else 'win'}"


def standings(state: State) -> list[str]:
    width = max(len(player["name"]) for player in state["players"])
    lines = []
    for player in state["players"]:
        discs = "  ".join(_disc(disc) for disc in player.get("discs", ()))
        score = f"  score {player['score']}" if player["score"] or not discs else ""
        if not discs and player.get("life") is not None:
            score += f"  life {player['life']}"
        lines.append(f"  {player['seat']} {player['name']:<{width}}  {discs}{score}".rstrip())
    return lines


def scoreboard(state: State) -> str:
    lines = [*state["log"], "", f"{state['title']}: {outcome(state)}", *standings(state)]
    for prompt in state["prompts"]:
        choices = "  ".join(f"[{c['button']}] {c['label']}" for c in prompt["choices"])
        lines.append(f"{prompt['text']}  {choices}")
    names = {player["seat"]: player["name"] for player in state["players"]}
    lines += [f"{names[waiting['seat']]}: {waiting['text']}" for waiting in state["waiting"]]
    return "\n".join(lines)


def _disc(disc: State) -> str:
    if disc["status"] == "defeated":
        return f"{disc['id']}:out"
    note = "" if disc["status"] == "table" else f"({disc['status']})"
    return f"{disc['id']}:{disc['life']}{note}"


class Commentary:
    """Prints a match as it goes, from one state after another."""

    def __init__(self) -> None:
        self._log: list[str] = []
        self._standings: list[str] = []

    def tell(self, state: State) -> None:
        log = list(state["log"])
        # The log is a sliding window: skip the part that overlaps what was already told.
        told = next(n for n in range(len(log), -1, -1) if not n or self._log[-n:] == log[:n])
        same = SequenceMatcher(None, self._log, log, autojunk=False).find_longest_match()
        # A further press replaces the last lines, and a question takes them back for a while.
        replaced = same.size > told and same.a + same.size < len(self._log)
        told = same.b + same.size if same.size > told else told
        if log[told:]:
            self._log, now = log[:], standings(state)
            log[told] = f"Instead: {log[told]}" if replaced else log[told]
            print(*log[told:], *(now if now != self._standings else ()), sep="\n", flush=True)
            self._standings = now
        if state["over"] and log[told:]:
            print(f"{state['title']}: {outcome(state)}.")
