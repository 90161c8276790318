"""Evidence from a camera, with any piezos: a flick is over when the table is seen at rest."""

from dataclasses import replace

from dueltable.games.flicking import CRATE, SHOT, SOME_DISC
from dueltable.games.protocol import Event
from dueltable.messages.observations import Observation
from dueltable.messages.wire import Json
from dueltable.referee.evidence import FlickEvidence
from dueltable.referee.impact.outcomes import Ending
from dueltable.referee.sounds import Knock
from dueltable.referee.vision.positions import Positions
from dueltable.table.camera_state import CameraState, DeferredPress
from dueltable.table.context import Context
from dueltable.table.flick_machine import NEVER, Emptied, Knocked
from dueltable.table.flicks import (
    camera_outcomes,
    declarations,
    detection,
    entries,
    judge,
    measurements,
    naming,
    rulings,
)
from dueltable.table.flicks.detection import Detected
from dueltable.table.flicks.live_map import map_of
from dueltable.table.flicks.next_kind import next_kind
from dueltable.table.match import shelf, timeline
from dueltable.table.state import TableState
from dueltable.table.trace import CameraFlick, checkpoint

TAIL_SECONDS = 0.25
"""A disc that fell lands in its tray after the table has come to rest."""
LEAD_SECONDS = 0.3
"""The camera notices motion a frame or two late."""
PATIENCE_SECONDS = 2.5
"""For an observation that is late, or for a hand to be taken away."""
LONGEST_STIR_SECONDS = 15
AIMED_SECONDS = 0.7
PRESS_SECONDS = 4.0
"""How long a disc's number waits for the observation of the flick that it tells of."""


def release_press(ctx: Context, *, at_once: bool = False) -> None:
    """Act on a deferred press, once there is no more reason to wait."""
    state, press = ctx.state, ctx.state.camera.pressed
    if press is None:
        return
    patient = ctx.source.sees_pieces and state.now < press.t + PATIENCE_SECONDS
    arrived = state.camera.due is not None and not _observation_is_coming(state)
    if patient and not (at_once or arrived):
        return
    state.camera = replace(state.camera, pressed=None)
    if press.kind and ctx.flick_game():
        declarations.declare_now(ctx, press.kind)
    elif ctx.active_turn():
        declarations.finish_now(ctx)


class CameraSource:
    detects_flicks = True
    sees_pieces = True

    def observe(self, ctx: Context, observation: Observation, t: float) -> None:
        """`t` is when the table came to rest. It is judged once every piezo is heard to `due`."""
        earlier = ctx.state.camera.observation if ctx.state.camera.due is not None else None
        if earlier and earlier.flick and observation.flick and ctx.source.sees_pieces:
            self.close(ctx, "quiet")
        elif earlier and earlier.flick and observation.condition == "ok":
            return self._keep(
                ctx, naming.named(ctx, observation).model_copy(update={"flick": earlier.flick}), t
            )
        return self._keep(ctx, naming.named(ctx, observation), t)

    def _keep(self, ctx: Context, observation: Observation, t: float) -> None:
        state, camera = ctx.state, ctx.state.camera
        began = t - max(observation.rested - observation.began, 0)
        if camera.observation and camera.due is not None:
            began = min(began, camera.observation.began)
        observation = observation.model_copy(update={"began": began, "rested": t})
        if observation.condition != "ok":
            state.camera = CameraState(observation.condition, pressed=camera.pressed)
        elif not ctx.source.sees_pieces:
            # Whatever was played meanwhile was judged without it.
            positions = Positions().updated(observation)
            state.camera = CameraState("ok", positions, observation, pressed=camera.pressed)
        else:
            patience = t + PATIENCE_SECONDS if camera.due is None else camera.patient_until
            due = t + _tail(ctx, observation)
            state.camera = replace(camera, observation=observation, due=due, patient_until=patience)

    def hear(self, ctx: Context, knock: Knock) -> None:
        """Between turns too, since the camera may find that a turn has begun."""
        state, turn = ctx.state, ctx.active_turn()
        pressed, begun = state.camera.pressed, state.flicks.window.knocks
        owed = turn and turn.declared
        if pressed and not (begun or owed) and knock.t > pressed.t + AIMED_SECONDS:
            # It was only a hand that the camera saw at the press, and this is the declared flick.
            release_press(ctx, at_once=True)
        if turn and not state.flicks.window.knocks:
            ctx.events.append(Event("listening"))
        if knock.t >= state.flicks.window.turn_began and ctx.flick_game():
            ctx.on(Knocked(knock))

    def time_passes(self, ctx: Context) -> None:
        state, camera, window = ctx.state, ctx.state.camera, ctx.state.flicks.window
        if window.presses:
            if not self.awaits_evidence(state) or state.now > window.pressed_at + PRESS_SECONDS:
                self.close(ctx, "press")
        elif camera.pressed or state.flicks.entry:
            return
        elif camera.due is not None:
            if state.heard_until >= camera.due:
                self.close(ctx, "quiet")
        elif window.knocks:
            # A tracker itself waits for a hand to uncover a disc.
            late = PATIENCE_SECONDS * (2 if ctx.config.camera and ctx.config.camera.tracking else 1)
            patience = LONGEST_STIR_SECONDS if _is_stirring(state) else late
            if state.heard_until >= window.end + patience or window.overlong:
                self.close(ctx, "quiet")

    def has_evidence(self, state: TableState) -> bool:
        return state.camera.due is not None

    def awaits_evidence(self, state: TableState) -> bool:
        return _observation_is_coming(state)

    def defers(self, ctx: Context, kind: str | None) -> bool:
        state, earlier = ctx.state, ctx.state.camera.pressed
        if not (earlier or _observation_is_coming(state)):
            return False
        press = DeferredPress(kind, earlier.t if earlier else state.now)
        state.camera = replace(state.camera, pressed=press)
        return True

    def close(self, ctx: Context, ending: Ending) -> None:
        entries.close(ctx)
        state, camera, window = ctx.state, ctx.state.camera, ctx.state.flicks.window
        observation = camera.observation
        assert observation is not None
        knocks, later = (*window.held, *window.knocks), tuple[Knock, ...]()
        if camera.due is not None:
            # What rang while all lay still was a bump, and what rang since is the next flick's.
            began = observation.began - LEAD_SECONDS
            end = observation.rested + 2 * TAIL_SECONDS if ending == "quiet" else state.now
            later = tuple(knock for knock in knocks if knock.t > end)
            knocks = tuple(knock for knock in knocks if began <= knock.t <= end)
        patient = ending == "quiet" and camera.due is not None and camera.due < camera.patient_until
        hands = not observation.tracked and any(
            region.cause == "hand" for region in observation.hidden
        )
        if _close_flick(ctx, window.evidence(knocks), ending, may_wait=patient and hands):
            ctx.on(*map(Knocked, later))
            state.camera = replace(state.camera, due=None, patient_until=NEVER)
        else:
            state.camera = replace(camera, due=camera.patient_until)

    def after_ruling(self, ctx: Context, evidence: FlickEvidence, actor: str, flick: Json) -> None:
        state, fell = ctx.state, flick.get("fell", ())
        camera, in_play = state.camera, ctx.pieces_in_play() if fell else None
        if in_play and evidence.seen:
            naming.doubt_the_fallen(ctx, evidence.seen.after.keys() & fell, in_play)
        if in_play and in_play.return_mm is not None:
            camera = replace(camera, returning=tuple(dict.fromkeys((*camera.returning, *fell))))
        # Of the pieces that were hidden, only those in the flick can have moved.
        named = {actor, *fell, *(piece for pair in flick.get("contacts", ()) for piece in pair)}
        only_flick = not evidence.again and len(state.flicks.pending) <= 1
        if camera.positions.unsure and only_flick and named.isdisjoint((SOME_DISC, CRATE)):
            unsure = tuple(piece for piece in camera.positions.unsure if piece in named)
            camera = replace(camera, positions=replace(camera.positions, unsure=unsure))
        state.camera = camera

    def measure(self, ctx: Context) -> None:
        naming.follow_the_match(ctx)
        if (wanted := ctx.state.put_back) is None:
            measurements.answer_the_rules(ctx)
        elif (now := map_of(ctx)) and shelf.all_in_place(wanted, now):
            ctx.state.put_back = None


def _tail(ctx: Context, observation: Observation) -> float:
    return TAIL_SECONDS if ctx.config.piezos or not observation.tracked else 0


def _close_flick(ctx: Context, heard: FlickEvidence, ending: Ending, *, may_wait: bool) -> bool:
    """False: the observation is unclear, and nothing has changed. Wait for another."""
    state, camera, in_play = ctx.state, ctx.state.camera, ctx.pieces_in_play()
    assert camera.observation is not None
    positions = camera.positions.updated(camera.observation)
    if in_play is None or state.put_back:
        ctx.on(Emptied())
        state.camera = replace(camera, positions=positions)
        return True
    turn = ctx.active_turn()
    if turn and not (heard.kind or state.flicks.pending) and next_kind(ctx, turn) == "ranged":
        heard = replace(heard, kind="ranged")
    if camera.due is not None and (tracked := camera.observation.flick):
        # A shot needs no declaration, since the camera sees which piece was flicked.
        kind = "ranged" if tracked.first == SHOT else None if heard.kind == "ranged" else heard.kind
        heard = replace(heard, tracked=tracked, kind=kind)
    evidence = detection.with_displacements(ctx, heard, in_play)
    detector = detection.Detector(ctx, evidence, in_play, positions, ending)
    moves = detector.moves
    found, decision = detector.detect(may_wait=may_wait), None
    if heard.presses:
        evidence = found.evidence if isinstance(found, Detected) and not found.strikers else heard
    elif isinstance(found, Detected) and not found.strikers:
        decision = judge.by_camera(ctx, found.evidence, ending, may_wait=found.may_wait)
        if isinstance(decision, judge.Wait) and found.evidence.seen:
            return False
    elif isinstance(found, judge.Wait):
        return False

    steps, pending = len(ctx.steps), state.flicks.pending
    ctx.on(Emptied())
    # As after a flick, so that a ruling can build on it.
    out = tuple(disc for disc in camera.returning if disc not in moves.before)
    state.camera = replace(camera, positions=positions.doubting(moves.hidden), returning=out)
    if heard.presses:
        entries.begin(ctx, evidence)
    elif isinstance(found, Detected):
        _act_on(ctx, found, decision, ending)
    elif isinstance(found, detection.OutOfTurn):
        why = f"it is {found.actor}'s turn" if found.actor else "it may not act now"
        ctx.notice(f"{found.disc} has moved, but {why}.")
    if len(ctx.steps) == steps and state.flicks.pending is pending:
        unseen = [p for p in detector.may_have_flicked if p in moves.hidden and moves.blind > 0.5]
        state.camera = replace(camera, positions=positions.doubting(unseen))
    return True


def _act_on(ctx: Context, found: Detected, decision: judge.Decision | None, ending: Ending) -> None:
    state, evidence = ctx.state, found.evidence
    if decision is None:
        for _ in range(found.turns_ended):
            if ctx.flick_game():
                timeline.play(ctx, {"do": "end-turn"})
        if ctx.flick_game() is None:
            return  # Time had been called, and that was the last turn.
        if disc := camera_outcomes.likeliest_striker(ctx, evidence, found.strikers):
            before = state.copy()
            timeline.play(ctx, {"do": "activate", "disc": disc}, after_its_flick=True)
            ctx.trace += checkpoint(ctx.config, state, before, afresh=False)
            if not (evidence.tracked or camera_outcomes.can_trace(evidence.seen, disc)):
                evidence = detection.without_displacements(evidence)
        decision = judge.by_camera(ctx, evidence, ending, may_wait=False)
    down = tuple(sorted(state.down)) or None
    ctx.trace.append(CameraFlick("seen", state.now, evidence, ending, down))
    if isinstance(decision, judge.Wait):
        ctx.on(Emptied(held=evidence.knocks))
    else:
        rulings.carry_out(ctx, decision)


def _is_stirring(state: TableState) -> bool:
    return any(cursor.stirring and cursor.heard_to is not None for cursor in state.cursors)


def _observation_is_coming(state: TableState) -> bool:
    camera = state.camera
    if camera.due is not None:
        rested = camera.observation.rested if camera.observation else 0
        return state.heard_until < rested + TAIL_SECONDS
    impacts = [knock.t for knock in state.flicks.window.knocks if knock.kind != "F"]
    return _is_stirring(state) or state.now < max(impacts, default=NEVER) + PATIENCE_SECONDS / 2
