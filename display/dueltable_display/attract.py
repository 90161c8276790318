"""Paces an idle table's show: which flick plays, and how far it has got. Time is passed in."""

from dueltable_display.exhibition import FLICKS, Clip, exchange
from dueltable_display.frame import Show
from dueltable_display.games.disc_duelers.live_map import map_of
from dueltable_display.replay import replay_of
from dueltable_display.view import View

FRAMES_A_SECOND = 15
CLIP_SECONDS = 6
DOZE_SECONDS = 20 * 60
"""After this long the screen dims, and a flick plays only now and then."""
DOZING_CLIP_SECONDS = 30
_MOST_KEPT = 12
_FEWEST_ALONE = 3
"""With fewer real flicks than this, made-up ones take turns with them."""


class Attract:
    def __init__(self) -> None:
        self._seen: dict[tuple[str | None, int], Clip] = {}
        self._since: float | None = None

    def follow(self, view: View, now: float) -> None:
        if not view.attracts:
            self._since = None
        elif self._since is None:
            self._since = now
        if view.match is None or view.abandoned:
            return
        # What an undo has taken back is not shown again.
        latest = view.ruling.number if view.ruling else -1
        kept = [(k, c) for k, c in self._seen.items() if k[0] != view.match or k[1] <= latest]
        self._seen = dict(kept[-_MOST_KEPT:])
        table, key = map_of(view, replaying=True), (view.match, latest)
        flick = table and table.flick
        if view.ruling and table and flick and not flick.asked and replay_of(flick):
            if key in self._seen:
                self._seen[key] = self._seen[key]._replace(caption=view.ruling.text)
            elif flick.contacts and all(c.table.flick != flick for c in self._seen.values()):
                bare = table.model_copy(update={"ringed": None, "unnamed": ()})
                self._seen[key] = Clip(bare, view.ruling.text)

    def show(self, now: float) -> Show | None:
        if self._since is None:
            return None
        idle = max(now - self._since, 0)
        dozing = idle >= DOZE_SECONDS
        clips, seconds = divmod(idle, DOZING_CLIP_SECONDS if dozing else CLIP_SECONDS)
        number, seen = int(clips), list(self._seen.values())
        place = number if len(seen) >= _FEWEST_ALONE else number % (len(seen) + FLICKS)
        real = len(seen) >= _FEWEST_ALONE or place < len(seen)
        if real:
            clip = seen[place % len(seen)]
        else:
            clip = exchange(number // (len(seen) + FLICKS))[place - len(seen)]
        replay = replay_of(clip.table.flick)
        assert replay is not None
        haste = max(replay.seconds / CLIP_SECONDS, 1)
        ms = replay.ms_at(int(seconds * FRAMES_A_SECOND) / FRAMES_A_SECOND * haste)
        return Show(clip, real, ms, number, dozing)
