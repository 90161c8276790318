"""Which rulings change, and whether for the better."""

from collections import Counter
from collections.abc import Iterator

from dueltable.errors import DuelTableError, Refusal
from dueltable.games.flicking import as_flick_game
from dueltable.messages.wire import Json
from dueltable.referee.sounds import in_words, sounds_of
from dueltable.table.trace import CameraFlick, Verdict, WindowInput
from dueltable.tools.rejudge.comparison import Comparison, compare
from dueltable.tools.rejudge.recording import Recording
from dueltable.tools.rejudge.settings import Settings
from dueltable.tools.rejudge.settled import settled_flicks

_TOTALS = ("ruled", "asked", "dropped", "wrong")


def rejudge(recording: Recording, settings: Settings) -> Json:
    if as_flick_game(recording.match.game) is None:
        raise DuelTableError(f"{recording.match.game.title} has no flicks to judge.")
    segments = list(compare(recording, settings))
    settled = settled_flicks(segments)
    comparisons = [each for segment in segments for each in segment.comparisons]
    began = next(
        (entry.now for entry in recording.trace if isinstance(entry, WindowInput | CameraFlick)), 0
    )
    totals = {"was": Counter[str](), "now": Counter[str]()}
    changes = []
    for number, comparison in enumerate(comparisons, 1):
        flick = _Flick(recording, comparison, settled.get(comparison))
        sides = {"was": flick.call(comparison.was), "now": flick.call(comparison.now)}
        for side, call in sides.items():
            totals[side].update([call["verdict"], *["wrong"] * (call["right"] is False)])
        if flick.changed():
            changes.append({"number": number, **flick.facts(began), **sides})
    return {
        "match": recording.match.id,
        "judged": len(comparisons),
        **{side: {name: count[name] for name in _TOTALS} for side, count in totals.items()},
        "changes": changes,
    }


class _Flick:
    def __init__(self, recording: Recording, comparison: Comparison, settled: Json | None) -> None:
        game = as_flick_game(recording.match.game)
        assert game is not None
        self._game, self._before = game, comparison.head.game_state
        self._was, self._now, self._settled = comparison.was, comparison.now, settled
        self._pressed = comparison.told

    def changed(self) -> bool:
        was, now = self._was, self._now
        if was is None or now is None or was.kind != now.kind:
            return True
        return was.kind == "ruled" and self._effect(was.flick) != self._effect(now.flick)

    def facts(self, began: float) -> Json:
        verdict, turn = self._was or self._now, self._game.active_turn(self._before)
        assert verdict is not None
        return {
            "t": round(verdict.now - began, 1),
            "disc": turn and turn.actor,
            "settled": self._told(self._settled),
        }

    def call(self, verdict: Verdict | None) -> Json:
        """A question is neither right nor wrong."""
        if verdict is None and self._pressed:
            return {"verdict": "pressed", "right": None}
        if verdict is None:
            return {"verdict": "dropped", "right": self._settled is None}
        right = self._effect(verdict.flick) == self._effect(self._settled)
        return {
            "verdict": verdict.kind,
            "right": right if verdict.kind == "ruled" else None,
            "heard": in_words(sounds_of(verdict.knocks)),
            **self._told(verdict.flick),
        }

    def _effect(self, flick: Json | None) -> object:
        try:
            return flick and self._game.apply(self._before, flick)[0]
        except Refusal:  # An amendment has changed what came before it.
            return flick

    def _told(self, flick: Json | None) -> Json:
        if not flick:
            return {"flick": None, "text": "not a flick"}
        try:
            effect = self._game.describe(self._before, flick)
        except Refusal:
            effect = "as amended"
        return {"flick": flick, "text": f"{flick.get('kind', 'flick')}: {effect}"}


def in_lines(report: Json) -> Iterator[str]:
    for change in report["changes"]:
        minutes, seconds = divmod(int(change["t"]), 60)
        yield (
            f"{minutes}:{seconds:02}  {change['disc'] or 'Between turns'}, "
            f"settled as {change['settled']['text']}"
        )
        yield from (f"    {side}  {_call_in_words(change[side])}" for side in ("was", "now"))
    if not report["judged"]:
        yield "The referee heard no flick in this match."
        return
    yield f"{len(report['changes']) or 'None'} of {report['judged']} rulings would change."
    yield "     " + "".join(f"{name:>9}" for name in _TOTALS)
    for side in ("was", "now"):
        yield f"  {side}" + "".join(f"{report[side][name]:9}" for name in _TOTALS)


def _call_in_words(call: Json) -> str:
    entry = {True: ", right", False: ", WRONG", None: ""}[call["right"]]
    if call["verdict"] == "pressed":
        return "told by presses, before any ruling"
    if call["verdict"] == "dropped":
        return f"dropped as noise{entry}"
    ruling = f" {call['text']}" if call["verdict"] == "ruled" else ""
    return f"{call['verdict']}{ruling}{entry} ({call['heard']})"
