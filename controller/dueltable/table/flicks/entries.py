"""A flick that the players tell by presses. Each press shows at once, and all count together."""

from dataclasses import replace

from dueltable.errors import Refusal, quote
from dueltable.games.flicking import ActiveTurn
from dueltable.games.protocol import Event
from dueltable.referee.evidence import FlickEvidence, Press
from dueltable.referee.presses import fits, tally
from dueltable.referee.sounds import Knock
from dueltable.table.context import Context
from dueltable.table.flick_machine import (
    MOST_PENDING,
    Answered,
    Declared,
    Emptied,
    Entered,
    Entry,
    Pressed,
    Queued,
)
from dueltable.table.flicks import interpretation, rulings
from dueltable.table.flicks.learning import learn
from dueltable.table.state import FLICK_PROMPT, Step

ONE_FLICK_SECONDS = 2.0
"""Presses no further apart tell of one flick."""
OFFER_SECONDS = 5.0
"""How long an entry stays open when the sensors suggest more than was pressed."""
ADDS_SECONDS, CONFIRMS_SECONDS = 5.0, 15.0
"""How long after a ruling a press still adds to it, or may only be saying the same again."""
MOST_PRESSES = 60
_LAG_SECONDS = 0.5
"""The screen may still show an entry for this long after it should have closed."""


def base_of(ctx: Context) -> Step:
    """The step from which the flick is reckoned."""
    entry, head = ctx.state.flicks.entry, ctx.current()[1]
    return head.parent if entry and entry.place == "played" and head.parent else head


def press(ctx: Context, told: Press) -> None:
    state, at = ctx.state, _now(ctx)
    if state.flicks.entry and at > state.flicks.entry.until + _LAG_SECONDS:
        close(ctx)
        rulings.ask_next(ctx)
    flicks = state.flicks
    if entry := flicks.entry:
        _enter(ctx, _with(entry.evidence, told), behind=entry.place == "last")
    elif flicks.pending and not flicks.pending[0].presses and ctx.active_turn():
        ctx.on(Answered())
        _enter(ctx, _with(flicks.pending[0], told))
    elif evidence := _ruling_that_it_follows(ctx, told):
        ctx.on(Entered(Entry(evidence, at, "played")))
        _enter(ctx, _with(evidence, told))
    else:
        _check(_turn(ctx), told)
        ctx.on(Pressed(told, at))
        if not ctx.source.awaits_evidence(state):
            ctx.source.close(ctx, "press")


def confirms_last_turn(ctx: Context, disc: str) -> bool:
    """Whether that number only repeats the camera's ruling, which has just ended the turn."""
    head, window = ctx.current()[1], ctx.state.flicks.window
    fresh = _now(ctx) - window.ruled_at < ADDS_SECONDS
    if not (ctx.source.sees_pieces and fresh and head.evidence and head.command["do"] == "flick"):
        return False
    by_referee = head.ruling is not None and head.ruling["by"] == "referee"
    return by_referee and any(disc in pair for pair in head.command.get("contacts", ()))


def begin(ctx: Context, evidence: FlickEvidence) -> None:
    """The window has closed with presses in it."""
    ctx.on(Emptied(), Declared(None))
    _enter(ctx, evidence, behind=bool(ctx.state.flicks.pending) or ctx.active_turn() is None)


def takes(ctx: Context, knock: Knock) -> bool:
    """Whether it belongs to the entry, as when a player presses before the disc has fallen."""
    entry = ctx.state.flicks.entry
    if entry is None or ctx.state.flicks.window.knocks:
        return False
    heard = entry.evidence.knocks
    if not heard or knock.t - heard[-1].t > ctx.config.settle:
        return False
    evidence = replace(entry.evidence, knocks=(*heard, knock))
    _enter(ctx, evidence, behind=entry.place == "last", until=entry.until)
    return True


def time_passes(ctx: Context) -> None:
    entry = ctx.state.flicks.entry
    if entry is None or ctx.state.heard_until <= entry.until:
        return
    partway = FLICK_PROMPT in ctx.state.paths or ctx.state.correcting
    until = ctx.state.flicks.window.touched_at + OFFER_SECONDS
    if partway and until > ctx.state.now:
        # Someone is still naming a disc.
        ctx.on(Entered(replace(entry, until=until)))
    else:
        close(ctx)


def close(ctx: Context, *, turn_ends: bool = False) -> None:
    """No more presses are added. If they can mean more than one thing, the players are asked."""
    state, entry = ctx.state, ctx.state.flicks.entry
    if entry is None:
        return
    head = ctx.current()[1]
    state.head = base_of(ctx)
    ctx.on(Entered(None))
    if entry.place == "played" and (turn := ctx.active_turn()):
        flicks = interpretation.flicks_meant(ctx, turn, entry.evidence, turn_ends=turn_ends)
        if interpretation.is_certain(flicks):
            state.head = head
            learn(ctx, entry.evidence, head.command, turn.vague_kinds)
            return
        ctx.events.append(Event("retract"))
    if len(state.flicks.pending) < MOST_PENDING or entry.place != "last":
        ctx.on(Queued(entry.evidence, first=entry.place != "last"))
    else:
        ctx.notice(rulings.TOO_MANY)


def _now(ctx: Context) -> float:
    return ctx.state.now if ctx.pressed_at is None else ctx.pressed_at


def _with(evidence: FlickEvidence, told: Press) -> FlickEvidence:
    if len(evidence.presses) >= MOST_PRESSES:
        raise Refusal("too-many-presses", f"One flick takes at most {MOST_PRESSES} presses.")
    return replace(evidence, presses=(*evidence.presses, told))


def _turn(ctx: Context) -> ActiveTurn:
    ctx.current()
    if (turn := ctx.active_turn()) is None:
        raise Refusal("no-disc", "No disc is acting, so none can have been hit.")
    return turn


def _check(turn: ActiveTurn, told: Press) -> None:
    if told.disc not in (None, turn.actor, *(target.disc for target in turn.targets)):
        raise Refusal("off-table", f"There is no disc {quote(told.disc)} on the table.")


def _ruling_that_it_follows(ctx: Context, told: Press) -> FlickEvidence | None:
    """The latest flick's evidence, if the referee or another player has just told of it."""
    state, head, game = ctx.state, ctx.current()[1], ctx.flick_game()
    evidence, window = head.evidence, state.flicks.window
    if not (game and evidence and head.parent and head.ruling and head.command["do"] == "flick"):
        return None
    newer = window.knocks or window.presses or ctx.source.has_evidence(state)
    if newer or state.flicks.pending or ctx.source.awaits_evidence(state):
        return None
    if head.ruling["by"] == "referee":
        evidence = replace(evidence, ruled=head.command)
    elif not evidence.presses or any(press.by == told.by for press in evidence.presses):
        return None
    age, turn = _now(ctx) - window.ruled_at, game.active_turn(head.parent.game_state)
    again = turn is not None and fits(head.command, turn.actor, tally([told]))
    if again and age < (CONFIRMS_SECONDS if evidence.ruled else ADDS_SECONDS):
        return evidence
    return evidence if age < ADDS_SECONDS else None


def _enter(
    ctx: Context, evidence: FlickEvidence, *, behind: bool = False, until: float | None = None
) -> None:
    """Play the flick as it now stands, in place of what its earlier presses made of it."""
    state, earlier = ctx.state, ctx.current()[1]
    closes = _now(ctx) + ONE_FLICK_SECONDS if until is None else until
    if behind:
        ctx.on(Entered(Entry(evidence, closes, "last")))
        return
    state.head = base = base_of(ctx)
    turn = _turn(ctx)
    _check(turn, evidence.presses[-1])
    flick = interpretation.flicks_meant(ctx, turn, evidence)[0]
    if flick.get("extra"):
        if earlier is not base:
            ctx.events.append(Event("retract"))
        ctx.on(Entered(Entry(evidence, closes, "first")))
        return
    offer, told = interpretation.offer(ctx, turn, evidence, flick), len(ctx.events)
    rulings.play(ctx, evidence, flick, by="players", learns=False)
    if earlier is not base:
        if until is None and ctx.current()[1].command == earlier.command:
            ctx.notice("That was already counted.")
        before = ctx.current()[0].game.apply(base.game_state, earlier.command)[1]
        ctx.events[told:] = _news(ctx.events[told:], list(before))
    goes_on = (now := ctx.active_turn()) is not None and now.actor == turn.actor
    if offer and goes_on and until is None:
        closes = _now(ctx) + OFFER_SECONDS
    ctx.on(Entered(Entry(evidence, closes, "played", offer)))


def _news(events: list[Event], told: list[Event]) -> list[Event]:
    """Without what was announced for the earlier presses, so that amounts still add up."""

    def subject(event: Event) -> tuple[object, ...]:
        return event.kind, event.data.get("disc"), event.data.get("seat")

    news = []
    for event in events:
        same = next((old for old in told if subject(old) == subject(event)), None)
        if same:
            told.remove(same)
        was, now = (each and each.data.get("amount") for each in (same, event))
        if event.kind == "flick":
            news.append(event._replace(data={**event.data, "replaces": True}))
        elif same is None or (now is None and event.data != same.data):
            news.append(event)
        elif isinstance(was, int) and isinstance(now, int) and now > was:
            news.append(event._replace(data={**event.data, "amount": now - was}))
    return news
