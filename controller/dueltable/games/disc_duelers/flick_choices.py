"""Choices that report what a flick did besides damage, in a press or two."""

from functools import partial

from dueltable.games.disc_duelers.lookup import flicked_piece
from dueltable.games.disc_duelers.modes import mode_of
from dueltable.games.disc_duelers.modes.racing import gate_name, next_gate
from dueltable.games.disc_duelers.modes.sport import Sport
from dueltable.games.disc_duelers.modes.volleyball import places
from dueltable.games.disc_duelers.pickers import Picker, seat_in_turn
from dueltable.games.disc_duelers.state import NOBODY, Match
from dueltable.games.disc_duelers.uses import usable
from dueltable.games.flicking import BALL
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.wire import Json
from dueltable.phrases import counted


def flick_choices(match: Match) -> list[Choice]:
    """During a disc's turn."""
    actor, keys = match.turn.actor, match.lineup.mode.flick_keys
    assert actor is not None
    choices = _goals(match) + _gates(match, actor)
    if "goal" in keys:
        kick = _kick(match, "move")
        choices += _receivers(match, "Pass or intercept", kick)
        choices.append(Choice("Ball off the table", kick | {"fell": [BALL]}))
    if "side" in keys:
        choices += _volleys(match, _kick(match, "attack"))
    if match.actions.get("ranged") and match.actions["attack"]:
        choices.append(Choice("Shoot", {"do": "declare", "kind": "ranged"}))
    choices += _crate(match, actor)
    choices += [Choice(f"Use {u.name}", u.command, None, u.detail) for u in usable(match)]
    # A declared flick is settled first, or it would never be paid for.
    if not match.turn.declared and (teammates := mode_of(match).may_cut_in(match)):
        text = f"Who flicks now? {match.id_of(actor)} keeps its actions"
        choices.append(Choice("A teammate flicks", activations(match, text, teammates).prompt))
    return choices


def activations(match: Match, text: str, slots: list[int]) -> Picker:
    def detail(slot: int) -> str:
        if left := match.discs[slot].paused:
            return f"{counted(left.moves, 'move')} and {counted(left.attacks, 'attack')} left"
        return match.card(slot).text

    details = {match.id_of(slot): detail(slot) for slot in slots}
    return Picker(match, text, slots, lambda disc: {"do": "activate", "disc": disc}, details)


def late_choices(match: Match) -> list[Choice]:
    """Between turns: the last flick may have ended its turn before anyone could report it."""
    last = match.course.last_actor
    if last == NOBODY or match.discs[last].status != "table":
        return _goals(match) if match.course.begun else []
    return _goals(match) + _gates(match, last) + _crate(match, last)


def likeliest_kind(match: Match, usual: str) -> str:
    left = match.actions
    kinds = (match.turn.declared, usual, "attack", "ranged", "move")
    return next(kind for kind in kinds if kind and left.get(kind))


def _goals(match: Match) -> list[Choice]:
    return [
        Choice(f"Goal for {player.name}", {"do": "goal", "player": player.seat})
        for player in match.lineup.players
        if "goal" in match.lineup.mode.flick_keys
    ]


def _gates(match: Match, slot: int) -> list[Choice]:
    if "gates" not in match.lineup.mode.flick_keys:
        return []
    disc, others = match.id_of(slot), [other for other in match.on_table() if other != slot]
    own = Choice(f"{disc} passed {gate_name(next_gate(match, slot))}", _through_a_gate(disc))
    picker = Picker(match, "Which disc was shoved through its gate?", others, _through_a_gate)
    return [own, Choice("Another disc passed", picker.prompt)] if others else [own]


def _through_a_gate(disc: str) -> Json:
    return {"do": "gate", "disc": disc}


def _crate(match: Match, slot: int) -> list[Choice]:
    if not match.course.crates or match.power(slot).has("no-items"):
        return []
    disc = match.id_of(slot)
    return [Choice(f"{disc} opened a crate", {"do": "open-crate", "disc": disc})]


def _kick(match: Match, usual: str) -> Json:
    assert match.turn.actor is not None
    kind = likeliest_kind(match, usual)
    piece = flicked_piece(match, kind)
    return {"do": "flick", "kind": kind, "contacts": [[piece, BALL]]}


def _receivers(match: Match, label: str, kick: Json) -> list[Choice]:
    mode = mode_of(match)
    assert isinstance(mode, Sport)

    def reaching(disc: str) -> Json:
        return kick | {"contacts": [*kick["contacts"], [BALL, disc]]}

    among = mode.receivers(match, match.on_table())
    picker = Picker(match, "Which disc did the ball reach?", among, reaching)
    return [Choice(label, picker.prompt)] if among else []


def _volleys(match: Match, kick: Json) -> list[Choice]:
    far_side = 1 - match.turn.player
    if match.course.ball == far_side:
        return [Choice("Touched the ball: penalty", kick)]
    seat = match.lineup.players[far_side].seat
    elsewhere = [Choice(label, kick | {"side": side}) for side, label in places(match).items()]
    elsewhere += [
        Choice("Off the table", kick | {"fell": [BALL]}),
        Choice("Touched again over the line", kick | {"foul": True}),
    ]
    return [
        Choice("Ball crossed", kick | {"side": seat}),
        Choice("Ball elsewhere", partial(Prompt, seat_in_turn(match), "Where is it?", elsewhere)),
        *_receivers(match, "Pass or intercept", kick),
    ]
