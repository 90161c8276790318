"""Tells a flick from a hand that moves pieces, finds whose it was, and acts on the verdict."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from dueltable.games.flicking import SHOT, Bearings, Scene
from dueltable.messages.errors import Refusal
from dueltable.messages.sights import Point
from dueltable.referee.sight.accounts import SURELY_STRUCK_MM, striker_of
from dueltable.referee.sight.lay import STILL_MM, is_covered
from dueltable.referee.sight.look import Look
from dueltable.referee.sounds import BEAM
from dueltable.referee.verdict import Ending
from dueltable.referee.window import HeardFlick
from dueltable.table import judging, seeing, timeline
from dueltable.table.learning import hearing, sounds_heard
from dueltable.table.trail import Seen, standing
from dueltable.table.work import Work

FINGER_MM = 22
"""A disc may be set a finger's width clear of what it touches, and that is no flick."""
_BESIDE_THE_SHOOTER = 3
"""In discs: a red disc this near has only been set down."""
_END_TURN = {"do": "end-turn"}


def judge(work: Work, ending: Ending, *, may_wait: bool) -> bool:
    """Deal with the window and the latest sight. False: it is unclear, so wait for another."""
    state, watch, bearings = work.state, work.state.watch, seeing.bearings(work)
    assert watch.sight is not None
    window, steps, waiting = state.window, len(work.steps), state.waiting
    lay = watch.lay.updated(watch.sight)
    if bearings is None:
        state.window, state.watch = window.emptied(), replace(watch, lay=lay)
        return True
    flick = _flick(work, bearings)
    look, spotter = flick.seen, _Spotter(work, flick, bearings, ending)
    assert look is not None
    hands = any(region.cause == "hand" for region in watch.sight.hidden)
    state.window = window.emptied()
    # As after a flick, so that a ruling can build on it.
    out = tuple(disc for disc in watch.returning if disc not in look.before)
    state.watch = replace(watch, lay=lay.doubting(look.hidden), returning=out)
    if not spotter.act(may_wait=may_wait and hands):
        return False
    if len(work.steps) == steps and state.waiting is waiting:
        unseen = [p for p in spotter.may_have_flicked if p in look.hidden and look.blind > 0.5]
        state.watch = replace(watch, lay=lay.doubting(unseen))
    return True


def _flick(work: Work, bearings: Bearings) -> HeardFlick:
    state, camera, scene = work.state, work.layout.camera, work.scene()
    sight, lay, flick = state.watch.sight, state.watch.lay, state.window.flick()
    assert camera is not None and sight is not None
    pieces = [*bearings.pieces, *(crate for crate in bearings.crates if crate in lay.places)]
    if scene and (flick.kind or scene.declared) == "ranged":
        pieces.append(SHOT)
        if not bearings.chained and not _is_set_down(lay.places, scene, camera.disc_mm):
            lay = lay.doubting([SHOT])
    look = lay.look(sight, pieces, camera.size, camera.disc_mm)
    standing_now = {block.id for block in sight.terrain}
    gone = [b.id for b in lay.blocks if b.id not in standing_now and not is_covered(b, sight)]
    toppled = [f"{k.sensor} may have toppled" for k in flick.knocks if k.sensor in gone]
    return replace(flick, seen=look, doubt=flick.doubt or next(iter(toppled), None))


def _is_set_down(places: Mapping[str, Point], scene: Scene, disc_mm: float) -> bool:
    if SHOT not in places or scene.actor not in places:
        return False
    return math.dist(places[SHOT], places[scene.actor]) < _BESIDE_THE_SHOOTER * disc_mm


class _Spotter:
    def __init__(self, work: Work, flick: HeardFlick, bearings: Bearings, ending: Ending) -> None:
        assert flick.seen is not None
        self._work, self._flick, self._bearings, self._ending = work, flick, bearings, ending
        self._look: Look = flick.seen
        scene, ears = work.scene(), hearing(work)
        self._asking = bool(work.state.waiting or work.state.amendment)
        self._declared = flick.kind or (scene.declared if scene and not self._asking else None)
        self._owed = bool(self._declared) and ending == "press"
        sounds = sounds_heard(work, flick)
        self._heard = bool(sounds) and not flick.fishing
        self._loud = any(not ears.is_weak(sound) for sound in sounds if sound.kind != "F")
        self._shifted = [p for p in self._look.before if self._look.has_left(p, SURELY_STRUCK_MM)]
        self._astray = work.state.watch.astray(self._look.size, self._look.disc_mm)
        self._fresh = work.state.watch.due is not None
        self.may_have_flicked = [scene.actor] if scene else bearings.next_actors

    def act(self, *, may_wait: bool) -> bool:
        work, look, scene = self._work, self._look, self._work.scene()
        game = work.flick_game()
        assert game is not None
        handled = self._bearings.handled or game.placing(work.current()[1].game_state)
        sight = work.state.watch.sight
        if self._fresh and sight and sight.rested < work.state.window.turn_began and not self._owed:
            return True
        if handled and not self._declared and not (scene and self._heard):
            return True
        if self._asking:
            moved = any(map(self._was_flicked, look.before)) or look.blind > 0.5
            struck = self._loud or (self._heard and self._shifted)
            if self._owed or (moved and (struck or self._declared)):
                self._put(self._flick)
            return True
        if scene is None:
            return self._between_turns(may_wait)
        if handled and not self._declared:
            self._flick = replace(self._flick, doubt="pieces were to be moved by hand")
        striker = striker_of(scene.actor, self._declared)
        if self._was_flicked(striker) or (striker == SHOT and self._was_shot(scene)):
            return self._put(self._flick, may_wait=may_wait)
        if not seeing.can_trace(look, striker) or (
            striker in look.unsure and (self._heard or self._shifted)
        ):
            if may_wait and (self._flick.knocks or self._shifted):
                return False
            if self._flick.knocks or self._owed or self._shifted:
                self._put(self._unseen())
            return True
        return self._not_the_actor(scene)

    def _was_flicked(self, piece: str) -> bool:
        look = self._look
        shift = math.inf if look.is_gone(piece) else look.shift(piece) or 0
        sent_far = any(p != piece and look.has_left(p, FINGER_MM) for p in self._shifted)
        crossed = self._declared and any(knock.kind == BEAM for knock in self._flick.knocks)
        if crossed and piece != SHOT and shift > STILL_MM and piece in self.may_have_flicked:
            return True
        if piece == SHOT or (piece in look.unsure and not (self._heard or self._owed or sent_far)):
            return False
        if piece in self._astray and not (self._heard or self._declared):
            return False
        struck_another = any(other != piece for other in self._shifted)
        # A disc that strikes one right beside it stops almost where it was.
        stopped = self._heard and (self._loud or struck_another) and shift > STILL_MM / 2
        return shift > FINGER_MM or stopped or (sent_far and shift > STILL_MM)

    def _was_shot(self, scene: Scene) -> bool:
        look = self._look
        if self._heard or any(piece != SHOT for piece in self._shifted):
            return True
        away = SHOT in look.after and not _is_set_down(look.after, scene, look.disc_mm)
        return away and (SHOT not in look.before or (look.shift(SHOT) or 0) > FINGER_MM)

    def _between_turns(self, may_wait: bool) -> bool:
        look, discs = self._look, self._bearings.next_actors
        flicked = [disc for disc in discs if self._was_flicked(disc)]
        # One that barely moved was nudged, if another went far.
        far = [disc for disc in flicked if look.has_left(disc, SURELY_STRUCK_MM)]
        if flicked:
            return self._begin_turn(far or flicked, may_wait)
        unseen = [disc for disc in discs if disc in look.hidden or disc in look.unsure]
        fell = any(knock.kind == "F" for knock in self._flick.knocks)
        struck = self._loud or (self._heard and fell)
        struck |= bool(self._declared and (self._heard or self._shifted))
        if not (discs and struck and (unseen or self._shifted)):
            return True
        if may_wait:
            return False
        if len(unseen) == 1:
            # Every other that might have acted lies where it did.
            return self._begin_turn(unseen, False)
        return self._put(self._flick)

    def _not_the_actor(self, scene: Scene) -> bool:
        """The acting disc lies where it did."""
        work, look = self._work, self._look
        turns_ended = self._after_the_turn()
        others = [disc for disc in turns_ended if self._was_flicked(disc)]
        # A disc that an undeclared shot has struck looks just like one that was flicked.
        may_have_shot = bool(scene.actions.get("ranged")) and (
            self._heard or SHOT in work.state.watch.lay.places
        )
        if others and not (self._bearings.handled or may_have_shot):
            self._flick = replace(self._flick, kind=self._declared)
            cuts_in = len(others) == 1 and others[0] in self._bearings.teammates
            for _ in range(0 if cuts_in else max(turns_ended[disc] for disc in others)):
                if work.flick_game():
                    timeline.play(work, _END_TURN)
            # If time had been called, that may have been the last turn.
            return work.flick_game() is None or self._begin_turn(others, False)
        moved = [disc for disc in self._shifted if look.has_left(disc, FINGER_MM)]
        if moved and (self._heard or may_have_shot):
            doubt = f"{moved[0]} moved, but {scene.actor} did not"
            self._put(replace(self._flick, doubt=doubt))
        elif self._owed:
            self._put(self._flick)
        elif self._loud and not self._fresh:
            self._put(replace(self._flick, seen=None, doubt="the camera saw nothing move"))
        elif moved and moved[0] in look.after and moved[0] not in self._astray:
            work.notice(f"{moved[0]} has moved, but it is {scene.actor}'s turn.")
        return True

    def _after_the_turn(self) -> Mapping[str, int]:
        """The discs that could act if this turn had ended, and how many `end-turn`s that takes."""
        game = self._work.flick_game()
        assert game is not None
        try:
            ended = game.apply(self._work.current()[1].game_state, _END_TURN)[0]
        except Refusal:
            return {}
        after = game.bearings(ended)
        found = dict.fromkeys(() if after.handled else after.next_actors, 1)
        if after.only_paused:
            after = game.bearings(game.apply(ended, _END_TURN)[0])
            found |= dict.fromkeys(() if after.handled else after.next_actors, 2)
        return found

    def _begin_turn(self, flicked: Sequence[str], may_wait: bool) -> bool:
        work, state, look = self._work, self._work.state, self._look
        if may_wait and (look.hidden or any(look.is_gone(disc) for disc in flicked)):
            return False
        if disc := seeing.likeliest_striker(work, self._flick, flicked):
            before, window = state.copy(), state.window
            timeline.play(work, {"do": "activate", "disc": disc})
            state.window = window
            work.trail += standing(work.layout, state, before, afresh=False)
            if not seeing.can_trace(look, disc):
                return self._put(self._unseen())
        return self._put(self._flick)

    def _unseen(self) -> HeardFlick:
        doubt = f"{self._shifted[0]} moved" if self._shifted else None
        return replace(self._flick, seen=None, doubt=self._flick.doubt or doubt)

    def _put(self, flick: HeardFlick, *, may_wait: bool = False) -> bool:
        work, state = self._work, self._work.state
        window, head, waiting = state.window, state.head, state.waiting
        state.window = replace(window, ahead=None, declared_at=None)
        mark = Seen("seen", state.now, flick, self._ending, tuple(sorted(state.down)) or None)
        trail = len(work.trail)
        work.trail.append(mark)
        settled = judging.judge_with_camera(work, flick, self._ending, may_wait=may_wait)
        if not settled and flick.seen:
            del work.trail[trail:]
            return False
        if state.head is head and state.waiting is waiting:
            # Noise uses up no declaration, and a weak sound may yet prove to be the flick.
            state.window = replace(window, held=() if settled else flick.knocks)
        return True
