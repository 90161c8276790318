"""Stands in for the tracker's work on pixels, and leaves the rest to the referee's motion code.

It knows only what each `Sighting` shows, and what stands on the table.
"""

import math
from collections.abc import Sequence
from itertools import count, pairwise
from random import Random

from pymunk import Vec2d

from dueltable.messages.observations import UNNAMED, Block, Hidden, Observation, Piece, Point
from dueltable.referee.motion.contacts import MOVED, Flick, flick_of
from dueltable.referee.motion.movers import (
    CARRIED,
    PATIENCE_SECONDS,
    REST_SECONDS,
    SMALL,
    Mover,
    awaits_a_hand,
    movers_of,
)
from dueltable.referee.motion.summary import summary
from dueltable.referee.motion.tracks import Follower, Resting
from dueltable.referee.vision.geometry import cross, distance_to_leg, unit
from dueltable.sim.noise import Noise
from dueltable.sim.webcam import faces
from dueltable.sim.webcam.clips import FPS, SHUTTER, Clip
from dueltable.sim.webcam.sightings import DISC_MM, Setting, Sighting, in_discs
from dueltable.table_file.model import Camera, TableFile

_BLIND_SECONDS = 0.5
_IN_DOUBT = 0.3
_OUTLINE_ERROR_MM = 1.5


class BlobObserver:
    def __init__(self, table: TableFile, noise: Noise, rng: Random) -> None:
        self._size = complex(table.table.width_mm, table.table.depth_mm) / DISC_MM
        self._is_round, above = table.table.shape == "round", (table.camera or Camera()).above_mm
        tabletop, box = rng.choice(faces.TABLETOPS), rng.getrandbits(32)
        self._setting = Setting(self._size / 2, above, tabletop, box, noise, rng)
        self._follower, self._numbers = Follower(), count(1)
        self._pieces: dict[int, Resting] = {}
        self._missing: dict[int, str] = {}
        self._reported: set[int] = set()
        self._blocks: Sequence[Sequence[Vec2d]] = ()
        self._outlines: list[list[complex]] = []
        self._seen_at = self._altered_at = -math.inf
        self._blind: bool | None = None
        self._checks = 0

    @property
    def busy(self) -> bool:
        return bool(self._follower.tracks or self._missing)

    def feed(self, clip: Clip, into: float, t: float) -> Observation | None:
        moment = clip.at(into)
        if moment.covered:
            if self._blind or t - self._seen_at < _BLIND_SECONDS:
                return None
            self._blind = True
            return Observation(condition="covered", began=t, rested=t)
        self._seen_at, seen = t, Sighting(self._setting, moment, clip.at(into + SHUTTER))
        self._check_pieces(seen, t)
        present = [piece.at for n, piece in self._pieces.items() if n not in self._missing]
        blobs = [blob for blob in seen.blobs(present) if self._is_on_the_table(blob.at)]
        self._follower.update(t, blobs, [self._pieces[number] for number in self._missing])
        self._checks += 1
        if self.busy and self._checks % 2 and (rest := self._rest(seen, t)):
            return rest
        terrain_changed = (
            moment.hand is None and not self.busy and self._update_terrain(moment.blocks)
        )
        if terrain_changed or self._blind is not False:
            return self._observation(seen, None, t, t)
        return None

    def _is_on_the_table(self, at: complex) -> bool:
        if self._is_round:
            return abs(at - self._size / 2) < self._size.real / 2 + 1 / 3
        off = at - self._size / 2
        return max(2 * abs(off.real) - self._size.real, 2 * abs(off.imag) - self._size.imag) < 2 / 3

    def _check_pieces(self, seen: Sighting, t: float) -> None:
        for number, piece in self._pieces.items():
            presence, was = seen.presence(piece), self._missing.pop(number, "present")
            if presence == "present":
                self._pieces[number] = piece._replace(seen_at=t)
                continue
            self._missing[number] = presence
            if was == "present":
                self._pieces[number] = piece._replace(from_a_hand=seen.from_the_hand(piece.at))
            if presence == "vacant" != was:
                self._altered_at = t

    def _rest(self, seen: Sighting, t: float) -> Observation | None:
        follower = self._follower
        missing = {number: self._pieces[number] for number in self._missing}
        vacant = [number for number, presence in self._missing.items() if presence == "vacant"]
        if t - self._altered_at < REST_SECONDS:
            return None
        movers = movers_of(follower.tracks, missing, vacant, t)
        sliding = [mover for mover in movers if mover.slid]
        pieces = [m for m in movers if m in sliding or m.piece in vacant or m.is_plain]
        tracks = [track for mover in pieces for track in mover.tracks]
        follower.drop(e for e in follower.tracks if t - e.last.t > 0.4 and e not in tracks)
        rested = max([self._altered_at, *(track.moved_at for track in tracks)])
        # A blob that is missed for a frame or two has not left.
        if t - rested < REST_SECONDS or any(0 < t - e.last.t < REST_SECONDS for e in tracks):
            return None
        for mover in movers:
            mover.hidden = self._is_hidden(mover, seen)
        if awaits_a_hand(movers, sliding, t, hand_in_view=bool(seen.hand_outline())):
            return None
        for mover in movers:
            if mover.end is not None:
                track = mover.tracks[-1]
                held = not (sliding or track.last.blob.free)
                held |= mover not in sliding and t - track.moved_at < 0.6 * REST_SECONDS
                mover.end = None if held else seen.locate(mover.end, 0.4)
                mover.hidden |= mover.end is None
        unmoved: list[Mover] = []
        for number, piece in self._pieces.items():
            if number not in missing and (beside := Mover(number, piece)).lay_near(sliding):
                beside.end = seen.locate(piece.at, 0.2)
                if beside.end is not None:
                    (movers if beside.shift > MOVED else unmoved).append(beside)
        flick = flick_of(movers, unmoved, self._clearance, 1 / FPS)
        if not (self._keep(movers, flick, seen, t) or flick):
            return None
        rested = max(rested, t - PATIENCE_SECONDS)
        began = min((m.samples[0].t for m in pieces if m.samples), default=rested)
        return self._observation(seen, flick, flick.began if flick else min(began, rested), rested)

    def _is_hidden(self, mover: Mover, seen: Sighting) -> bool:
        covered = mover.piece is not None and self._missing[mover.piece] == "covered"
        if not mover.tracks or mover.end is not None:
            return covered
        last, velocity = mover.tracks[-1].last, mover.tracks[-1].velocity or 0j
        for halves in range(int(min(0.6 * abs(velocity), 24)) + 1):
            at = last.at + unit(velocity) * halves / 2
            if not self._is_on_the_table(at):
                return False
            if seen.from_the_hand(at) < 0.25:
                return True
        return False

    def _keep(self, movers: Sequence[Mover], flick: Flick | None, seen: Sighting, t: float) -> bool:
        """Whether any piece has come, gone or moved."""
        altered, flicked = False, flick.paths if flick else {}
        for mover in movers:
            origin, number, end = mover.origin, mover.piece, mover.end
            left = mover in flicked or end is not None or self._missing.get(number or 0) == "vacant"
            if origin and number and left:
                del self._pieces[number]
                self._missing.pop(number, None)
                altered |= end is None or abs(end - origin.at) > MOVED
            if mover in flicked:
                mover.piece = number = number or next(self._numbers)
                self._follower.drop(mover.tracks)
            if end is None:
                continue
            carried = origin and mover not in flicked and abs(end - origin.at) > CARRIED
            if number is None or carried or mover.doubt > _IN_DOUBT:
                number, origin, altered = next(self._numbers), None, True
            size = mover.size if mover.origin else mover.tracks[-1].last.blob.size
            since = origin.since if origin else t
            self._pieces[number] = Resting(
                end, seen.colour_at(end), size if size < SMALL else 1, t, since=since
            )
            self._follower.drop(mover.tracks)
        return altered

    def _update_terrain(self, blocks: Sequence[Sequence[Vec2d]]) -> bool:
        """Whether the terrain has changed."""
        if blocks == self._blocks:
            return False
        gauss, self._blocks = self._setting.rng.gauss, blocks
        self._outlines = [
            [in_discs(at + Vec2d(*(gauss(0, _OUTLINE_ERROR_MM) for _ in "xy"))) for at in corners]
            for corners in blocks
            if corners
            for corners in [corners[:: 2 if len(corners) > 4 else 1]]
        ]
        return True

    def _clearance(self, at: complex) -> float:
        gaps = [math.inf]
        for outline in self._outlines:
            edges = list(pairwise([*outline, outline[0]]))
            inside = all(cross(b - a, at - a) > 0 for a, b in edges)
            gaps.append(0 if inside else min(distance_to_leg(at, a, b) for a, b in edges))
        return min(gaps)

    def _observation(
        self, seen: Sighting, flick: Flick | None, began: float, rested: float
    ) -> Observation:
        whole, self._blind = self._blind is False, False
        if flick:
            self._reported -= {mover.piece for mover in flick.paths}
        pieces = [self._piece(number, seen) for number in self._pieces]
        hidden = [
            Hidden(cause="unread", outline=_in_mm([at + 0.4 * 1j**turn for turn in range(4)]))
            for number in self._missing
            for at in [self._pieces[number].at]
        ]
        if (hand := seen.hand_outline()) and self._is_on_the_table(hand[0]):
            hidden.append(Hidden(cause="hand", outline=_in_mm(hand)))
        return Observation(
            began=began,
            rested=rested,
            pieces=tuple(pieces),
            terrain=tuple(map(_block, self._outlines)),
            hidden=tuple(hidden),
            tracked=whole,
            flick=flick and summary(flick, lambda m: f"{UNNAMED}{m.piece}", _mm),
        )

    def _piece(self, number: int, seen: Sighting) -> Piece:
        at = self._pieces[number].at
        x, y = _in_mm([at])[0]
        piece = Piece(id=f"{UNNAMED}{number}", x=x, y=y, covered=number in self._missing)
        if number in self._reported:
            return piece
        self._reported.add(number)
        shape = seen.shape_at(at)
        return piece.model_copy(update={"shape": shape} if shape else {"look": seen.look_at(at)})


def _mm(at: complex) -> complex:
    return at * DISC_MM


def _in_mm(places: Sequence[complex]) -> tuple[Point, ...]:
    return tuple((round(at.real, 1), round(at.imag, 1)) for at in map(_mm, places))


def _block(outline: Sequence[complex]) -> Block:
    along, middle = unit(outline[1] - outline[0]), sum(outline) / len(outline)
    turned = [_mm(at - middle) / along for at in outline]
    x, y = _in_mm([middle])[0]
    return Block(
        id=f"terrain-{x:.0f}-{y:.0f}",
        x=x,
        y=y,
        angle=math.degrees(math.atan2(along.imag, along.real)) % 360,
        length=2 * max(abs(at.real) for at in turned),
        width=2 * max(abs(at.imag) for at in turned),
        outline=_in_mm(outline),
    )
