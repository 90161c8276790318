"""What the players settled on for each flick, after every press, answer, undo and amendment."""

import json
from collections.abc import Sequence
from difflib import SequenceMatcher

from dueltable.messages.wire import Json
from dueltable.referee.sounds import Knock
from dueltable.table.state import Step
from dueltable.tools.rejudge.comparison import Comparison, Segment


def settled_flicks(segments: Sequence[Segment]) -> dict[Comparison, Json]:
    """A comparison that is absent came to be no flick at all."""
    origins: dict[Step, Comparison] = {}
    so_far: list[Comparison] = []
    seen: set[Step] = set()
    for segment in segments:
        so_far += segment.comparisons
        fresh = [step for step in _flicks(segment.led_to) if step not in seen]
        seen.update(fresh)
        if fresh and segment.led_to.amended and segment.led_to.undo_to:
            for old, new in _aligned(_flicks(segment.led_to.undo_to), _flicks(segment.led_to)):
                if old in origins:
                    origins[new] = origins[old]
            continue
        for step in fresh:
            if origin := _origin(step, so_far, segment):
                origins[step] = origin
    final = _flicks(segments[-1].led_to)
    return {origins[step]: step.command for step in final if step in origins}


def _flicks(head: Step) -> list[Step]:
    return [step for step in head.lineage() if step.command["do"] == "flick"][::-1]


def _origin(step: Step, so_far: Sequence[Comparison], segment: Segment) -> Comparison | None:
    if step.evidence is None:
        # Entered by hand, perhaps for sounds that the real referee dropped.
        return next((each for each in reversed(segment.comparisons) if not each.was), None)
    knocks, place = step.evidence.knocks, len(_flicks(step)) - 1
    alike = [each for each in reversed(so_far) if _is_about(each, knocks)]
    # Silent flicks all sound alike, so their place in the match tells them apart.
    in_place = next((each for each in alike if len(_flicks(each.head)) == place), None)
    if step.evidence.presses and not knocks:
        return in_place  # The referee may never have known of it.
    return in_place or next(iter(alike), None)


def _is_about(comparison: Comparison, knocks: Sequence[Knock]) -> bool:
    """Presses may keep a flick open for more sounds than a verdict rested on."""
    verdict = comparison.was or comparison.now
    assert verdict is not None
    if not verdict.knocks:
        return not knocks
    return verdict.knocks[0].t in [knock.t for knock in knocks]


def _aligned(old: list[Step], new: list[Step]) -> list[tuple[Step, Step]]:
    """An amendment makes every later step anew, and may leave some out."""
    if len(old) == len(new):
        return list(zip(old, new, strict=True))
    before, after = ([json.dumps(step.command) for step in steps] for steps in (old, new))
    spans = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return [pair for _, a, b, c, d in spans for pair in zip(old[a:b], new[c:d], strict=False)]
