"""From what an earlier `state_version` saved to what the present one does.

Version 1 had only plain and inline discs in Classic Elimination. Its keys mean the same in
version 2, and the keys that it lacks have the values that it implied. Version 2 saved an
instruction as its words alone, and kept a flag of each sport in a task's `amount`. Version 3
listed the discs that had had their one bonus of the turn, a limit that the rules no longer have.
"""

import re

from dueltable.messages.wire import Json

_WORDINGS = {
    "swap": re.compile(r"Swap (\w+) and (\w+)"),
    "demolish": re.compile(r"Remove the piece of terrain nearest to (\w+)"),
    "rearrange": re.compile(r"(?:.*: set the ball|Line the discs up|By hand:) .*", re.DOTALL),
}


def upgraded(saved: Json, version: int) -> Json:
    if version < 3:
        saved = _to_version_3(saved)
    if version < 4:
        course = {key: value for key, value in saved.get("course", {}).items() if key != "bonused"}
        saved = saved | {"course": course}
    return saved


def _to_version_3(saved: Json) -> Json:
    instructions = [_instruction(text) for text in saved.get("instructions", ())]
    saved = _with_named_flags(saved) | {"instructions": instructions}
    if "remainder" in saved:
        saved["remainder"] = _with_named_flags(saved["remainder"])
    return saved


def _instruction(text: str) -> Json:
    for kind, wording in _WORDINGS.items():
        if found := wording.fullmatch(text):
            return {"text": text, "kind": kind, "discs": found.groups()}
    return {"text": text}


def _with_named_flags(holder: Json) -> Json:
    return holder | {"agenda": [_task(task) for task in holder.get("agenda", ())]}


def _task(task: Json) -> Json:
    if task["kind"] in ("reset", "bench"):
        return task | {"amount": 0, "goalless": bool(task.get("amount"))}
    # Whether anyone had played is also in the course's `last_actor`.
    return task | {"amount": 0} if task["kind"] == "judge" else task
