"""The table as it is published."""

from dueltable.games.protocol import Event
from dueltable.messages.wire import Json
from dueltable.table.match import time_limit
from dueltable.table.match.start import mode_of
from dueltable.table.match.timeline import log_of
from dueltable.table.prompts import offers
from dueltable.table.state import OpenPrompt, TableState

VERSION = 1


def view(state: TableState, seat: str | None = None) -> Json:
    """The public state; with a seat, that seat's secrets too, until the match ends."""
    seat = seat if state.unfinished else None
    seen = [p for p in state.prompts if not p.secret or (seat and p.shown["seat"] == seat)]
    second_thoughts = [_published(prompt) for prompt in seen if _is_a_second_thought(prompt)]
    return {
        "v": VERSION,
        "epoch": state.epoch,
        "seq": state.seq,
        **_match(state, seat),
        "prompts": [_published(prompt) for prompt in seen if not _is_a_second_thought(prompt)],
        **({"second_thoughts": second_thoughts} if second_thoughts else {}),
        "waiting": [{"seat": whom, "text": text} for whom, text in state.awaited],
        "at_panel": state.at_panel,
        "peeking": state.peek and state.peek.seat,
        "peeking_from": state.peek and state.peek.source,
        "phones": list(state.phones),
        "correcting": state.correcting,
        "offer": offers.shown(state),
        "ref": state.match and state.match.setup.ref,
        "time_called": bool(state.head and state.head.last_round is not None),
        "tier": state.tier,
        **({"map": state.live_map} if state.live_map else {}),
        "warnings": list(state.warnings),
        "can_undo": bool(state.head and state.head.undo_to),
        "can_redo": bool(state.redo),
        "paused": state.paused,
    }


def _match(state: TableState, seat: str | None) -> Json:
    match, head = state.match, state.head
    if match is None or head is None:
        nothing = dict.fromkeys(("match", "game", "mode", "title", "phase", "turn", "ruling"))
        return nothing | {
            "over": False,
            "abandoned": False,
            "winners": [],
            "players": [],
            "log": [],
        }
    result, own = time_limit.result_of(match, head), match.game.view(head.game_state, seat)
    ran_out = match.ran_out(head.last_round, head.game_state)
    if head.abandoned or ran_out:
        own = {key: v for key, v in own.items() if key != "asking"} | {
            "phase": "over",
            "turn": None,
        }
    players = zip(own["players"], match.setup.players, strict=True)
    return {
        "match": match.id,
        "game": match.game.id,
        "mode": match.setup.mode,
        "title": f"{match.game.title}: {mode_of(match.game, match.setup.mode).title}",
        "over": not state.unfinished,
        "abandoned": head.abandoned,
        "winners": list(result.winners) if result else [],
        **own,
        "players": [shown | {"bot": player.bot} for shown, player in players],
        "log": list(log_of(state, head)),
        "ruling": head.ruling,
    }


def _is_a_second_thought(prompt: OpenPrompt) -> bool:
    """Kept out of `prompts`, or a program that answers them all would change its mind for ever."""
    return prompt.secret and {"aside", "optional"} <= prompt.shown.keys()


def _published(prompt: OpenPrompt) -> Json:
    choices = [
        choice | {"command": choice["command"] | {"prompt": prompt.id}}
        for choice in prompt.shown["choices"]
    ]
    return {"id": prompt.id, **prompt.shown, "choices": choices}


def announcement(state: TableState, event: Event) -> Json:
    """As `event` carries it."""
    match = state.match and state.match.id
    said = {**event.data, "kind": event.kind, "seq": state.seq, "match": match}
    return said | {"text": event.text} if event.text else said


def ending(state: TableState) -> Json:
    """How the current match stands, as `match/<id>` tells it."""
    match, head = state.match, state.head
    assert match is not None and head is not None
    result = time_limit.result_of(match, head)
    players = match.game.view(head.game_state, None)["players"]
    return {
        "match": match.id,
        "game": match.game.id,
        "mode": match.setup.mode,
        "over": not state.unfinished,
        "abandoned": head.abandoned,
        "winners": list(result.winners) if result else [],
        "places": dict(result.places) if result else {},
        "scores": dict(result.scores) if result else {p["seat"]: p["score"] for p in players},
        "players": [{"seat": player["seat"], "name": player["name"]} for player in players],
        "ref": match.setup.ref,
        **({"on_time": True} if match.ran_out(head.last_round, head.game_state) else {}),
    }
