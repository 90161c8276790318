"""The features that count for and against each hypothesis about a flick.

A feature is a named fact with a size: 1 for most, and for those that rest on a sensor, the
logarithm of its measured rate. `weights.txt`, fitted on simulated flicks, says what each is worth.
The odds of a hypothesis are the exponential of its weighted sum.
"""

import math
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from dueltable.referee.vision.geometry import degrees_between
from dueltable.referee.vision.hypotheses import Hypothesis, VisionEvidence
from dueltable.referee.vision.routes import band

Feature = tuple[str, float]

_SHIFTS = (0.7, 1.3, 2.2, 4, 8)
_LOUDNESS = (2.5, 6, 11)
"""Closing speeds, as roots of the millimetres that they would slide."""
_LEAST_BLIND = 0.001


@cache
def weights() -> dict[str, float]:
    lines = files(__package__).joinpath("weights.txt").read_text(encoding="ascii").splitlines()
    return {name: float(weight) for weight, name in (line.split(maxsplit=1) for line in lines)}


def features_of(evidence: VisionEvidence, hypothesis: Hypothesis) -> list[Feature]:
    traced = [(feature, 1.0) for route in hypothesis.routes.values() for feature in route.features]
    facts = (*_shape(evidence, hypothesis), *_shifts(evidence, hypothesis))
    heard = (
        *_blocks(evidence, hypothesis),
        *_clacks(evidence, hypothesis),
        *_falls(evidence, hypothesis),
    )
    return [*traced, *((fact, 1.0) for fact in facts), *heard]


def features_of_none(evidence: VisionEvidence) -> list[Feature]:
    """For the chance that no hypothesis is the true one."""
    displacements, kinds = evidence.displacements, [sound.kind for sound in evidence.sounds]
    unseen = sum(piece not in displacements.after for piece in displacements.before)
    counts = {
        "struck": len(evidence.struck),
        "blocks rang": len(evidence.rung),
        "unseen": unseen,
        "extra clacks": kinds.count("C") - len(evidence.struck),
        "extra falls": kinds.count("F") - unseen,
    }
    features = [
        (band(f"none fits, {name}", count, (1, 2, 3)), 1.0) for name, count in counts.items()
    ]
    features.append(("none fits, unheard blocks", _missed(evidence.sensor_model.rates["T"].proved)))
    return features + [("none fits, a start is unknown", 1.0)] * bool(displacements.unsure)


def _missed(proved: float) -> float:
    return math.log(1 - proved)


def _shape(evidence: VisionEvidence, hypothesis: Hypothesis) -> Iterator[str]:
    tree, displacements = hypothesis.tree, evidence.displacements
    kind = "a move" if evidence.gentle else "an attack"
    kind += " about a pitch" * evidence.aimless
    route = hypothesis.routes[tree]
    yield band(f"{kind} strikes", len(hypothesis.routes) - 1, (1, 2, 3))
    if tree.block:
        yield f"{kind} meets a block {'first' if tree.early or not tree.struck else 'later'}"
    for branch in hypothesis.routes:
        if branch.early and branch is not tree:
            yield "a struck piece goes by way of a block"
        if len(branch.struck) > 1:
            yield "one piece strikes several"
    if (
        kind != "an attack"
        or tree.piece in displacements.unsure
        or tree.piece not in displacements.before
    ):
        return
    start = route.places[0]
    aims = [
        complex(*displacements.before[piece]) - start
        for piece in evidence.aims
        if piece in displacements.before
    ]
    if tree.struck and not tree.early:
        whom = "mark" if tree.struck[0].piece in evidence.aims else "bystander"
        yield f"an attack first strikes a {whom}"
    elif route.heading is None:
        # It fell, so all that is known is whether a miss had an open way to the edge.
        yield band("missed and fell, from its mark", min(map(abs, aims), default=0), (150, 300))
    elif aims:
        heading = route.heading
        wide = min(degrees_between(heading, aim) + abs(aim) / 60 for aim in aims)
        exact = route.speed is not None
        yield band(f"{'a' if exact else 'a rough'} miss is wide by", wide, (12, 18, 26, 36, 55))
        if route.speed is not None:
            nearest = min(aims, key=lambda aim: degrees_between(heading, aim) + abs(aim) / 60)
            force = route.speed**2 / (abs(nearest) or 1)
            yield band("a miss has the force to go, of the way", force, (0.6, 1, 1.5, 2.5, 5))


def _shifts(evidence: VisionEvidence, hypothesis: Hypothesis) -> Iterator[str]:
    """Only for the pieces on which hypotheses differ."""
    displacements = evidence.displacements
    for branch in hypothesis.routes:
        piece = branch.piece
        if piece == evidence.striker:
            continue
        if piece in displacements.unsure:
            yield "struck, though it may have moved before"
            if (displacements.shift(piece) or 0) > _SHIFTS[-1]:
                yield "struck, and far from where it was last seen"
        elif piece in displacements.hidden:
            yield "struck, though hidden"
        elif (shift := displacements.shift(piece)) is not None:
            yield band("struck, and shifted by", shift, _SHIFTS)


def _blocks(evidence: VisionEvidence, hypothesis: Hypothesis) -> Iterator[Feature]:
    sensor_model, rung = evidence.sensor_model, evidence.rung
    met = [(branch, route) for branch, route in hypothesis.routes.items() if branch.block]
    clacks = [sound.t for sound in evidence.sounds if sound.kind == "C"]
    rings = {block: [s for s in evidence.sounds if s.sensor == block] for block in rung}
    for block in rung:
        on_it = [branch for branch, _ in met if branch.block == block]
        if not on_it:
            loud = not rings[block] or not all(map(sensor_model.is_weak, rings[block]))
            company = "beside another" if met else "alone"
            yield f"a block rang {'loudly' if loud else 'faintly'} for nothing, {company}", 1
            yield (
                f"false alarms of blocks, {company}",
                math.log(sensor_model.rates["T"].false_alarms),
            )
        elif len(rings[block]) > len(on_it):
            yield "a block rang again", 1
    for branch, route in met:
        block, force = str(branch.block), route.on_block
        how = "unknown" if force is None else band("speed", force, _LOUDNESS)
        if ring := rings.get(block):
            yield f"a heard block, {how}", 1
            first = branch is hypothesis.tree and (branch.early or not branch.struck)
            if clacks and hypothesis.tree.struck:
                in_order = ring[0].t < clacks[-1] if first else ring[-1].t > clacks[0]
                yield f"a {'first' if first else 'later'} ring is out of order", not in_order
            rings[block] = ring[1:]
        elif block not in evidence.displacements.shifted:
            yield f"an unheard block, {how}", 1
            if block in evidence.wired:
                yield f"misses of blocks, {how}", _missed(sensor_model.rates["T"].proved)


def _clacks(evidence: VisionEvidence, hypothesis: Hypothesis) -> Iterator[Feature]:
    sensor_model, rate = evidence.sensor_model, evidence.sensor_model.rates["C"]
    heard = sorted((s for s in evidence.sounds if s.kind == "C"), key=lambda sound: -sound.peak)
    struck = [
        route.speed for branch, route in hypothesis.routes.items() if branch is not hypothesis.tree
    ]
    forces = sorted(struck, key=lambda speed: -(_LOUDNESS[-1] if speed is None else speed))
    for order, force in enumerate(forces):
        how = "unknown" if force is None else band("speed", force, _LOUDNESS)
        if order < len(heard):
            yield f"a heard clack, {how}", 1
        else:
            yield f"misses of clacks, {how}", _missed(rate.proved)
    mute = [p for p in hypothesis.routes if p.block and p.block not in evidence.rung]
    for order, sound in enumerate(heard[len(forces) :]):
        if order < len(mute) and mute[order].block not in evidence.wired:
            yield "a clack from a block with no sensor", 1
        else:
            company = "beside others" if forces else "alone"
            yield f"a clack for nothing, {company}", 1
            yield f"false alarms of clacks, {company}", math.log(rate.false_alarms)
            yield (
                f"a clack for nothing sounds like noise, {company}",
                math.log(sensor_model.noisiness(sound)),
            )


def _falls(evidence: VisionEvidence, hypothesis: Hypothesis) -> Iterator[Feature]:
    displacements, rate = evidence.displacements, evidence.sensor_model.rates["F"]
    unheard = len(hypothesis.fell) - sum(sound.kind == "F" for sound in evidence.sounds)
    yield "a fall", len(hypothesis.fell)
    if unheard > 0:
        yield "misses of falls", unheard * _missed(rate.proved)
    elif unheard < 0:
        yield "a tray rang for nothing", -unheard
    for branch in hypothesis.routes:
        if branch.piece not in displacements.after and branch.piece not in hypothesis.fell:
            yield "a piece lies unseen", 1
            yield "a piece lies unseen, though nothing is hidden", not displacements.blind
            yield (
                "the share of the table that is hidden",
                math.log(displacements.blind + _LEAST_BLIND),
            )
