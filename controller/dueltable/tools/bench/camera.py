"""The vision code against the truth of rendered frames."""

import math
import os
import platform
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import numpy as np

from dueltable.messages.observations import Observation
from dueltable.messages.wire import Json
from dueltable.sim.camera import random_scenes
from dueltable.sim.camera.scene import Scene
from dueltable.sim.camera.simulated_camera import SimCamera
from dueltable.sim.camera.surfaces import TABLETOPS
from dueltable.table_file.model import Camera, TableFile

PIECES, BLOCKS = 24, 6
_SCENES_A_MATCH = 10
_ASTRAY_MM = 8
"""A piece that is read farther than this from where it lies has been taken for another."""


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    errors: list[float] = field(default_factory=list)
    block_errors: list[float] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    def score(self, truth: Scene, visible: set[str], observation: Observation) -> None:
        counts, pieces = self.counts, {piece.id: piece for piece in truth.pieces}
        for seen in observation.pieces:
            true = pieces.get(seen.id)
            error = math.dist((seen.x, seen.y), (true.x, true.y)) if true else math.inf
            if not true or error > _ASTRAY_MM or seen.flipped != true.flipped:
                counts["wrong_ids"] += 1
            else:
                self.errors.append(error)
                counts["visible_read"] += seen.id in visible
        unseen = [piece for piece in truth.pieces if not observation.piece(piece.id)]
        counts.update(pieces=len(pieces), visible=len(visible), unseen=len(unseen))
        counts["unseen_in_the_open"] += sum(not observation.hides(p.x, p.y) for p in unseen)
        counts["scenes_refused"] += observation.condition != "ok"
        if not (truth.hands or truth.glare or unseen):
            counts["clear_scenes"] += 1
            counts["clear_scenes_doubted"] += any(r.cause != "terrain" for r in observation.hidden)
        blocks = {block.id: np.array(block.corners) for block in truth.terrain}
        for block in observation.terrain:
            if block.id in blocks:
                gaps = np.linalg.norm(blocks[block.id][:, None] - block.corners, axis=-1)
                self.block_errors += gaps.min(axis=1).tolist()
            else:
                counts["wrong_ids"] += 1


def measure(table: TableFile, scenes: int, noise: str, seed: int) -> Json:
    """The scenes are shared among cameras, one over each kind of tabletop."""
    camera, tally, rendering = table.camera or Camera(), Tally(), []
    for top in range(min(len(TABLETOPS), scenes)):
        rng = Random(f"{seed}/{top}")
        sim_camera = SimCamera(table, noise, rng, top=top)
        for scene in range(len(range(top, scenes, len(TABLETOPS)))):
            if scene % _SCENES_A_MATCH == 0:
                terrain = random_scenes.blocks(table, BLOCKS, rng)
            truth = random_scenes.spread(table, terrain, PIECES, rng)
            began = time.process_time()
            frame = sim_camera.render(truth)
            rendered = time.process_time()
            observation = sim_camera.read(frame, rested=5 * scene)
            tally.seconds.append(time.process_time() - rendered)
            rendering.append(rendered - began)
            visible = random_scenes.in_view(truth, sim_camera.renderer.optics, camera)
            tally.score(truth, {piece.id for piece in visible}, observation)
    counts = tally.counts
    names = ("pieces", "visible", "visible_read", "wrong_ids", "unseen", "unseen_in_the_open")
    report: Json = {
        "simulated": True,
        "scenes": scenes,
        "frame": f"{camera.width_px}×{camera.height_px}",
        "noise": noise,
        "seed": seed,
        **{
            n: counts[n] for n in (*names, "clear_scenes", "clear_scenes_doubted", "scenes_refused")
        },
        "position_mm": _cuts(tally.errors, 1),
        "block_corner_mm": _cuts(tally.block_errors, 1),
        "scene_cpu_ms": _cuts(tally.seconds, 1000),
        "render_cpu_ms": _cuts(rendering, 1000),
        "machine": f"{platform.machine()}, {os.cpu_count()} cores",
    }
    return report | {"missed": [name for name, _, _, met in _rows(report) if not met]}


def _cuts(values: list[float], scale: float) -> dict[str, float | None]:
    cuts = (np.percentile(values, [50, 95, 100]) * scale).round(2) if values else [None] * 3
    return dict(zip(("p50", "p95", "max"), np.array(cuts).tolist(), strict=True))


def _rows(report: Json) -> list[tuple[str, str, str, bool]]:
    read, visible, wrong = report["visible_read"], report["visible"], report["wrong_ids"]
    share, place, cpu = read / max(visible, 1), report["position_mm"], report["scene_cpu_ms"]
    spent = f"{cpu['max']:.0f} ms of CPU (median {cpu['p50']:.0f})"
    return [
        ("Visible pieces read", f"{share:.2%} of {visible:,}", "at least 99%", share >= 0.99),
        ("Wrong ids", str(wrong), "none", wrong == 0),
        (
            "Position, p95",
            f"{place['p95']} mm (worst {place['max']})",
            "at most 1 mm",
            place["p95"] is not None and place["p95"] <= 1,
        ),
        ("Slowest scene", spent, "at most 150 ms", cpu["max"] <= 150),
    ]


def print_report(report: Json) -> None:
    print("{scenes} rendered scenes of {frame}, {noise} noise, {machine}.".format(**report))
    for name, figure, target, met in _rows(report):
        print(f"  {name:<22}{figure:<32}{target:<18}{'met' if met else 'MISSED'}")
    print(
        f"  Of {report['pieces']:,} pieces, {report['unseen']} were not read, and "
        f"{report['unseen_in_the_open']} of those lay outside every hidden region.\n"
        f"  Of {report['clear_scenes']} clear scenes, {report['clear_scenes_doubted']} were said "
        f"to have something in the way. Scenes refused: {report['scenes_refused']}.\n"
        f"  Blocks' corners, p95: {report['block_corner_mm']['p95']} mm. "
        f"Rendering a frame: {report['render_cpu_ms']['p50']:.0f} ms of CPU."
    )
