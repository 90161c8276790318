"""Tells a flick from a hand that moves pieces, and finds whose it was. It changes nothing."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from dueltable.errors import Refusal
from dueltable.games.flicking import SHOT, ActiveTurn, PiecesInPlay
from dueltable.messages.observations import Point
from dueltable.referee.evidence import FlickEvidence
from dueltable.referee.impact.outcomes import Ending
from dueltable.referee.vision.displacements import Displacements
from dueltable.referee.vision.hypotheses import SURELY_STRUCK_MM, striker_of
from dueltable.referee.vision.positions import STILL_MM, Positions, is_covered
from dueltable.table.context import Context
from dueltable.table.flicks.camera_outcomes import can_trace
from dueltable.table.flicks.judge import Wait
from dueltable.table.flicks.learning import sensor_model, sounds_heard

FINGER_MM = 22
"""A disc may be set a finger's width clear of what it touches, and that is no flick."""
_BESIDE_THE_SHOOTER = 3
"""In discs: a shot this near has only been set down."""
_END_TURN = {"do": "end-turn"}


class Detected(NamedTuple):
    evidence: FlickEvidence
    may_wait: bool = False
    strikers: Sequence[str] = ()
    """If it begins a turn, the discs whose turn that may be."""
    turns_ended: int = 0


class OutOfTurn(NamedTuple):
    disc: str
    actor: str | None


Detection = Detected | OutOfTurn | Wait | None


def with_displacements(ctx: Context, flick: FlickEvidence, in_play: PiecesInPlay) -> FlickEvidence:
    camera, turn = ctx.config.camera, ctx.active_turn()
    observation, positions = ctx.state.camera.observation, ctx.state.camera.positions
    assert camera is not None and observation is not None
    pieces = [*in_play.pieces, *(crate for crate in in_play.crates if crate in positions.places)]
    if turn and (flick.kind or turn.declared) == "ranged":
        pieces.append(SHOT)
        if not in_play.chained and not _is_set_down(positions.places, turn, camera.disc_mm):
            positions = positions.doubting([SHOT])
    moves = positions.displacements(observation, pieces, camera.size, camera.disc_mm)
    standing = {block.id for block in observation.terrain}
    missing = (block for block in positions.blocks if block.id not in standing)
    gone = [block.id for block in missing if not is_covered(block, observation)]
    toppled = [f"{k.sensor} may have toppled" for k in flick.knocks if k.sensor in gone]
    return replace(flick, seen=moves, doubt=flick.doubt or next(iter(toppled), None))


def without_displacements(flick: FlickEvidence) -> FlickEvidence:
    """For a flick whose striker the camera could not follow."""
    shifted = _shifted(flick.seen) if flick.seen else []
    doubt = f"{shifted[0]} moved" if shifted else None
    return replace(flick, seen=None, doubt=flick.doubt or doubt)


def _shifted(moves: Displacements) -> list[str]:
    return [piece for piece in moves.before if moves.has_left(piece, SURELY_STRUCK_MM)]


def _is_set_down(places: Mapping[str, Point], turn: ActiveTurn, disc_mm: float) -> bool:
    return _lie_close(places, SHOT, turn.actor, disc_mm)


def _lie_close(places: Mapping[str, Point], one: str, other: str, disc_mm: float) -> bool:
    if one not in places or other not in places:
        return False
    return math.dist(places[one], places[other]) < _BESIDE_THE_SHOOTER * disc_mm


class Detector:
    def __init__(
        self,
        ctx: Context,
        flick: FlickEvidence,
        in_play: PiecesInPlay,
        positions_now: Positions,
        ending: Ending,
    ) -> None:
        camera = ctx.config.camera
        assert flick.seen is not None and camera is not None
        state, turn, sounds = ctx.state, ctx.active_turn(), sounds_heard(ctx, flick)
        self.moves: Displacements = flick.seen
        self.may_have_flicked = [turn.actor] if turn else in_play.next_actors
        self._ctx, self._flick, self._in_play = ctx, flick, in_play
        self._shot_is_out = SHOT in positions_now.places
        self._asking = bool(state.flicks.pending or state.amendment)
        self._declared = flick.kind or (turn.declared if turn and not self._asking else None)
        self._owed = bool(self._declared) and ending == "press"
        self._heard = bool(sounds) and not flick.fetching
        model = sensor_model(ctx)
        self._loud = any(not model.is_weak(sound) for sound in sounds if sound.kind != "F")
        self._shifted = _shifted(self.moves)
        self._astray = state.camera.astray(camera, in_play.return_mm)
        self._fresh = state.camera.due is not None

    def detect(self, *, may_wait: bool) -> Detection:
        ctx, moves, turn = self._ctx, self.moves, self._ctx.active_turn()
        game, observation = ctx.flick_game(), ctx.state.camera.observation
        assert game is not None and observation is not None
        handled = self._in_play.handled or game.placing(ctx.current()[1].game_state)
        before_the_turn = observation.rested < ctx.state.flicks.window.turn_began
        if self._fresh and before_the_turn and not self._owed:
            return None
        if self._flick.tracked:
            return self._as_tracked(turn, self._flick.tracked.first)
        if observation.tracked and not (self._owed or self._loud):
            return None
        if handled and not self._declared and not (turn and self._heard):
            return None
        if self._asking:
            moved = any(map(self._was_flicked, moves.before)) or moves.blind > 0.5
            struck = self._loud or (self._heard and self._shifted)
            flicked = self._owed or (moved and (struck or self._declared))
            return Detected(self._flick) if flicked else None
        if turn is None:
            return self._between_turns(may_wait)
        if handled and not self._declared:
            self._flick = replace(self._flick, doubt="pieces were to be moved by hand")
        striker = striker_of(turn.actor, self._declared)
        if self._was_flicked(striker) or (striker == SHOT and self._was_shot(turn)):
            return Detected(self._flick, may_wait)
        unsure = striker in moves.unsure and (self._heard or self._shifted)
        if can_trace(moves, striker) and not unsure:
            return self._not_the_actor(turn)
        if may_wait and (self._flick.knocks or self._shifted):
            return Wait()
        if self._flick.knocks or self._owed or self._shifted:
            return Detected(without_displacements(self._flick))
        return None

    def _as_tracked(self, turn: ActiveTurn | None, first: str) -> Detection:
        flick, in_play = self._flick, self._in_play
        assert flick.tracked is not None
        # In the setup round nothing counts. Once it is over, a disc may begin the first turn.
        if not (turn or in_play.next_actors or self._asking):
            return None
        if self._asking or (turn and first == turn.actor):
            return Detected(flick)
        if turn and first == SHOT and turn.actions.get("ranged"):
            return Detected(flick)
        if not turn and first in in_play.next_actors:
            return Detected(flick, strikers=[first])
        # A disc that was flicked from under a hand may have been taken for the one that it struck.
        moves = self.moves
        unseen = any(p in moves.hidden or moves.is_gone(p) for p in self.may_have_flicked)
        if turn and not unseen and first in (later := self._after_the_turn()):
            ended = 0 if first in in_play.teammates else later[first]
            return Detected(replace(flick, kind=self._declared), False, [first], ended)
        # One that strikes from close by may stop where it was.
        beside = turn and _lie_close(moves.before, first, turn.actor, moves.disc_mm)
        if not (unseen or flick.tracked.paths.keys() & {*in_play.pieces, *in_play.crates}):
            return None
        if first in in_play.pieces and len(flick.tracked.paths) == 1 and not unseen and not beside:
            return OutOfTurn(first, turn and turn.actor)
        who = first if first in in_play.pieces else "an unknown piece"
        return Detected(replace(flick, tracked=None, doubt=f"{who} moved first"))

    def _was_flicked(self, piece: str) -> bool:
        moves = self.moves
        shift = math.inf if moves.is_gone(piece) else moves.shift(piece) or 0
        sent_far = any(p != piece and moves.has_left(p, FINGER_MM) for p in self._shifted)
        crossed = self._declared and self._flick.beams_broken
        if crossed and piece != SHOT and shift > STILL_MM and piece in self.may_have_flicked:
            return True
        if piece == SHOT or (piece in moves.unsure and not (self._heard or self._owed or sent_far)):
            return False
        if piece in self._astray and not (self._heard or self._declared):
            return False
        struck_another = any(other != piece for other in self._shifted)
        # A disc that strikes one right beside it stops almost where it was.
        stopped = self._heard and (self._loud or struck_another) and shift > STILL_MM / 2
        return shift > FINGER_MM or stopped or (sent_far and shift > STILL_MM)

    def _was_shot(self, turn: ActiveTurn) -> bool:
        moves = self.moves
        if self._heard or any(piece != SHOT for piece in self._shifted):
            return True
        away = SHOT in moves.after and not _is_set_down(moves.after, turn, moves.disc_mm)
        return away and (SHOT not in moves.before or (moves.shift(SHOT) or 0) > FINGER_MM)

    def _between_turns(self, may_wait: bool) -> Detection:
        moves, discs = self.moves, self._in_play.next_actors
        if flicked := [disc for disc in discs if self._was_flicked(disc)]:
            # One that barely moved was nudged, if another went far.
            strikers = [disc for disc in flicked if disc in self._shifted] or flicked
            unclear = moves.hidden or any(map(moves.is_gone, strikers))
            return Wait() if may_wait and unclear else Detected(self._flick, strikers=strikers)
        unseen = [disc for disc in discs if disc in moves.hidden or disc in moves.unsure]
        fell = any(knock.kind == "F" for knock in self._flick.knocks)
        struck = self._loud or (self._heard and fell)
        struck |= bool(self._declared and (self._heard or self._shifted))
        if not (discs and struck and (unseen or self._shifted)):
            return None
        if may_wait:
            return Wait()
        # With one unseen, every other that might have acted lies where it did.
        return Detected(self._flick, strikers=unseen if len(unseen) == 1 else ())

    def _not_the_actor(self, turn: ActiveTurn) -> Detection:
        """The acting disc lies where it did."""
        moves, turns_ended = self.moves, self._after_the_turn()
        others = [disc for disc in turns_ended if self._was_flicked(disc)]
        # A disc that an undeclared shot has struck looks just like one that was flicked.
        may_have_shot = bool(turn.actions.get("ranged")) and (self._heard or self._shot_is_out)
        if others and not (self._in_play.handled or may_have_shot):
            cuts_in = len(others) == 1 and others[0] in self._in_play.teammates
            ended = 0 if cuts_in else max(turns_ended[disc] for disc in others)
            return Detected(replace(self._flick, kind=self._declared), False, others, ended)
        moved = [disc for disc in self._shifted if moves.has_left(disc, FINGER_MM)]
        if moved and (self._heard or may_have_shot):
            doubt = f"{moved[0]} moved, but {turn.actor} did not"
            return Detected(replace(self._flick, doubt=doubt))
        if self._owed:
            return Detected(self._flick)
        if self._loud and not self._fresh:
            return Detected(replace(self._flick, seen=None, doubt="the camera saw nothing move"))
        if moved and moved[0] in moves.after and moved[0] not in self._astray:
            return OutOfTurn(moved[0], turn.actor)
        return None

    def _after_the_turn(self) -> Mapping[str, int]:
        """The discs that could act if this turn had ended, and how many `end-turn`s that takes."""
        game = self._ctx.flick_game()
        assert game is not None
        try:
            ended = game.apply(self._ctx.current()[1].game_state, _END_TURN)[0]
        except Refusal:
            return {}
        after = game.pieces_in_play(ended)
        found = dict.fromkeys(() if after.handled else after.next_actors, 1)
        if after.only_paused:
            after = game.pieces_in_play(game.apply(ended, _END_TURN)[0])
            found |= dict.fromkeys(() if after.handled else after.next_actors, 2)
        return found
