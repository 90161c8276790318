"""What a camera is told of the table: what lies on it, who may flick, and what to measure."""

from typing import Literal

from dueltable.games.disc_duelers.drafts import choices_of, style_of
from dueltable.games.disc_duelers.modes import mode_of
from dueltable.games.disc_duelers.modes.racing import next_gate
from dueltable.games.disc_duelers.state import Match
from dueltable.games.disc_duelers.turns import open_question, past_offers
from dueltable.games.flicking import BALL, CRATE_IDS, Measurement, PiecesInPlay
from dueltable.messages.wire import Json

_ZONE_MM, _RETURN_MM = 76.2, 152.4
_LINES: dict[str, Literal["goal", "gate", "court"]] = {
    "goal": "goal",
    "gates": "gate",
    "side": "court",
}


def pieces_in_play(match: Match) -> PiecesInPlay:
    match = past_offers(match)
    mode, question = mode_of(match), open_question(match)
    pieces = [match.id_of(slot) for slot in match.on_table()] + [BALL] * mode.has_ball
    between_turns = match.phase == "play" and match.turn.actor is None and not question
    in_a_turn = match.turn.actor is not None and not question
    return PiecesInPlay(
        pieces,
        CRATE_IDS if match.course.crates else (),
        [match.id_of(slot) for slot in mode.candidates(match)] if between_turns else (),
        any(told.kind in ("rearrange", "swap") for told in match.instructions),
        bool(match.turn.shots),
        None if "own team" in mode.after_a_fall else _RETURN_MM,
        next((lines for key, lines in _LINES.items() if key in mode.flick_keys), None),
        _measurement(match, list(question.options)) if question else None,
        [match.id_of(slot) for slot in mode.may_cut_in(match)] if in_a_turn else (),
        between_turns and bool(mode.left_paused(match)),
        _characters(match),
        _drafts(match),
    )


def _characters(match: Match) -> dict[str, str]:
    """Two discs of one character are told apart as plain discs are."""
    names = [match.card(slot).name for slot in range(len(match.discs))]
    return {match.id_of(s): name for s, name in enumerate(names) if name and names.count(name) == 1}


def _drafts(match: Match) -> dict[str, Json]:
    if match.draft is None or style_of(match.lineup) != "by-hand":
        return {}
    player, cards = match.turn.player, match.lineup.characters
    names = (str(cards[card].name) for card in choices_of(match, player))
    return {name: {"do": "draft", "by": match.lineup.seats[player], "card": name} for name in names}


def _measurement(match: Match, options: list[str]) -> Measurement | None:
    task = match.agenda[0]
    if task.kind in ("ball", "judge"):
        return Measurement("ball", options)
    if task.kind == "zone":
        return Measurement("zone", options, match.sides[match.turn.player], _ZONE_MM)
    if task.kind == "order":
        return Measurement("order", options, next_gate(match, task.cards[0]))
    return None
