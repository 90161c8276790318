"""The table as it is published."""

from dueltable.games.protocol import Event
from dueltable.messages import events
from dueltable.messages.base import Seated
from dueltable.messages.state import Offer, Request, Ruling, SeatState, Waiting
from dueltable.messages.wire import Json
from dueltable.table import idle, lessons
from dueltable.table.match import shelf, table_rules
from dueltable.table.match.start import title_of
from dueltable.table.match.timeline import log_of
from dueltable.table.public_view import public_view
from dueltable.table.state import SEAT_MENU, MatchInfo, OpenPrompt, Step, TableState

_REGULARS_SHOWN = 40
_A_GAME_MAY_REPLACE = {"game", "mode", "title", "over", "winners", "players"}


def view(state: TableState, seat: str | None = None) -> Json:
    """The public state; with a seat, that seat's secrets too, until the match ends."""
    match, head, peek, unfinished = state.match, state.head, state.peek, state.unfinished
    seat = seat if unfinished else None
    seen = [p for p in state.prompts if not p.secret or (seat and p.page.seat == seat)]
    menu = next((p for p in seen if p.key.startswith(SEAT_MENU)), None)
    seen = [prompt for prompt in seen if prompt is not menu]
    result, asked = table_rules.result_of(head) if head else None, state.request
    teaching = lessons.are_given(state)
    message = SeatState(
        epoch=state.epoch,
        seq=state.seq,
        match=match.id if match else None,
        game=match.game.id if match else None,
        mode=match.setup.mode if match else None,
        title=title_of(match) if match else None,
        over=bool(match and not unfinished),
        abandoned=bool(head and head.abandoned),
        winners=tuple(result.winners) if result else (),
        log=log_of(state, head) if head else (),
        ruling=Ruling(**head.ruling) if head and head.ruling else None,
        prompts=tuple(p.page.with_id(p.id) for p in seen if not _is_a_second_thought(p)),
        second_thoughts=tuple(p.page.with_id(p.id) for p in seen if _is_a_second_thought(p)),
        waiting=tuple(Waiting(seat=whom, text=text) for whom, text in state.awaited),
        at_panel=state.at_panel,
        peeking=peek.seat if peek else None,
        peeking_from=peek.source if peek else None,
        phones=state.phones,
        names=dict(state.names),
        regulars=() if unfinished else state.regulars[:_REGULARS_SHOWN],
        typing=bool(state.players_menu and state.players_menu.typing),
        idle=idle.is_unattended(state),
        shelved=tuple(shelf.described(state, each) for each in state.shelved),
        correcting=state.correcting,
        corrections=menu.page.with_id(menu.id) if menu else None,
        request=Request(seat=asked.seat, text=asked.text, detail=asked.detail) if asked else None,
        offer=Offer.model_validate(state.offer) if state.offer else None,
        ref=match.setup.ref if match else None,
        time_called=bool(head and head.last_round is not None),
        tier=state.tier,
        map=state.live_map,
        warnings=state.warnings,
        can_undo=bool(head and head.undo_to),
        can_redo=bool(state.redo),
        paused=state.paused,
        volume=state.volume,
        speech=state.speech,
        teaching=teaching,
        lessons=state.teaching.showing if teaching else (),
    ).dump()
    own = _games_view(match, head, seat) if match and head else {"phase": None, "turn": None}
    return message | {k: v for k, v in own.items() if k not in message or k in _A_GAME_MAY_REPLACE}


def _games_view(match: MatchInfo, head: Step, seat: str | None) -> Json:
    """It is published unchecked, as the game wrote it."""
    own = match.game.view(head.game_state, seat) if seat else public_view(head)
    if head.cut_short:
        own = {key: v for key, v in own.items() if key != "asking"}
        own |= {"phase": "over", "turn": None}
    players = zip(own["players"], match.setup.players, strict=True)
    seated = [shown | {"bot": player.bot} for shown, player in players]
    if head.conceded:
        seated = [
            each | {"out": True} if each["seat"] in head.conceded else each for each in seated
        ]
    return own | {"players": seated}


def _is_a_second_thought(prompt: OpenPrompt) -> bool:
    """Kept out of `prompts`, or a program that answers them all would change its mind for ever."""
    return prompt.secret and prompt.page.aside and prompt.page.optional


def announcement(state: TableState, event: Event) -> Json:
    """As `event` carries it."""
    match = state.match.id if state.match else None
    message = events.Event(kind=event.kind, seq=state.seq, match=match, text=event.text)
    return {**event.data, **message.dump()}


def ending(state: TableState) -> Json:
    """How the current match stands, as `match/<id>` tells it. A game's figures are not checked."""
    match, head = state.match, state.head
    assert match is not None and head is not None
    result = table_rules.result_of(head)
    players = public_view(head)["players"]
    return events.Standing.model_construct(
        match=match.id,
        game=match.game.id,
        mode=match.setup.mode,
        over=not state.unfinished,
        abandoned=head.abandoned,
        winners=tuple(result.winners) if result else (),
        places=dict(result.places) if result else {},
        scores=dict(result.scores) if result else {p["seat"]: p["score"] for p in players},
        players=tuple(Seated(seat=player["seat"], name=player["name"]) for player in players),
        ref=match.setup.ref,
        on_time=head.ran_out,
    ).dump()
