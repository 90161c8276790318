"""Goes through a recording, and sets the second referee's verdicts beside the real ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from dueltable.table.state import Step
from dueltable.table.trace import CameraFlick, Checkpoint, TraceEntry, Verdict, WindowInput
from dueltable.tools.rejudge.recording import Recording
from dueltable.tools.rejudge.second_referee import SecondReferee
from dueltable.tools.rejudge.settings import Settings


@dataclass(eq=False)
class Comparison:
    """One lot of sounds. Without a verdict, they were dropped as noise, or told by presses."""

    head: Step
    was: Verdict | None
    now: Verdict | None
    told: bool
    """The players' presses came before the verdict that is missing."""


@dataclass
class Segment:
    """From one checkpoint of the real match to the next."""

    comparisons: list[Comparison]
    led_to: Step


def compare(recording: Recording, settings: Settings) -> Iterator[Segment]:
    trace = recording.trace
    starts = [(index, entry) for index, entry in enumerate(trace) if isinstance(entry, Checkpoint)]
    whole = starts[0][1]
    assert whole.config is not None
    settings.check(whole.config)
    ends = [*starts[1:], (len(trace), starts[-1][1])]
    for (start, checkpoint), (end, following) in zip(starts, ends, strict=True):
        whole = replace(
            checkpoint,
            config=checkpoint.config or whole.config,
            calibration=checkpoint.calibration or whole.calibration,
        )
        head, entries = recording.steps[checkpoint.head], trace[start:end]
        real = [entry for entry in entries if isinstance(entry, Verdict)]
        told = False
        if checkpoint.asking:
            # What is heard under an open question, or among presses, is left as it was.
            second = list(real)
        elif checkpoint.camera:
            referee = SecondReferee(recording.match, head, whole, settings)
            for entry in entries:
                if isinstance(entry, CameraFlick):
                    referee.judge_seen(entry)
            second = referee.verdicts
        else:
            referee = SecondReferee(recording.match, head, whole, settings)
            for given in _window_inputs(entries, 0):
                referee.follow(given)
            if real:
                referee.finish(_window_inputs(trace, end))
            second, told = referee.verdicts, referee.told
        yield Segment(_paired(head, real, second, told), recording.steps[following.head])


def _window_inputs(trace: Sequence[TraceEntry], start: int) -> Iterator[WindowInput]:
    entries = (trace[index] for index in range(start, len(trace)))
    return (entry for entry in entries if isinstance(entry, WindowInput))


def _paired(head: Step, real: list[Verdict], second: list[Verdict], told: bool) -> list[Comparison]:
    """Two verdicts are on the same flick when they share the most readings."""
    comparisons, unpaired = [], list(second)
    for was in real:
        times = {knock.t for knock in was.knocks}
        shared = [len(times & {knock.t for knock in other.knocks}) for other in unpaired]
        now = unpaired.pop(shared.index(max(shared))) if unpaired else None
        comparisons.append(Comparison(head, was, now, told))
    return comparisons + [Comparison(head, None, now, told) for now in unpaired]
