"""Writes a video of flicks on a table with no stickers, and what truly happened beside it.

Run `PYTHONPATH=tests python -m tools.flick_videos OUT.mp4 --seed 101`. The labels go to OUT.json,
and their `shots` have the shape of the flicks that `dueltable track --json` prints.
"""

import argparse
import json
import math
from pathlib import Path
from random import Random

import cv2
import numpy as np
from pymunk import Vec2d

from dueltable.sim.aim import Aim
from dueltable.sim.arena import RADIUS, Arena
from dueltable.sim.camera.video import VideoRenderer
from dueltable.sim.noise import NOISES
from dueltable.sim.overhead import Overhead
from dueltable.sim.webcam.hands import Hands
from dueltable.table_file.model import TableFile

DISCS = [f"{seat}{number}" for seat in "AB" for number in range(1, 6)]
SMALL = ["shot", "crate-1", "crate-2"]
FAINT_MM_A_SECOND, FAINT_MM = 100, 3


class Recorder:
    def __init__(self, path, renderer, fps):
        codec = cv2.VideoWriter.fourcc(*("MJPG" if path.suffix == ".avi" else "mp4v"))
        self.writer = cv2.VideoWriter(str(path), codec, fps, renderer.optics.size)
        if not self.writer.isOpened():
            raise SystemExit(f"{path}: cannot be written.")
        self.renderer, self.fps, self.frames, self.t = renderer, fps, 0, 0.0

    def play(self, clips):
        for clip in clips:
            while (t := self.frames / self.fps) < self.t + clip.seconds:
                self.writer.write(self.renderer.render(clip, t - self.t, t))
                self.frames += 1
            self.t += clip.seconds


def put_down(arena, piece, rng):
    arena.place(piece, (rng.uniform(0, arena.width), rng.uniform(0, arena.depth)), margin=120)


def next_flick(arena, aim, rng):
    """Two in three are at one of the nearest pieces, and the rest go anywhere."""
    places = arena.positions
    disc = rng.choice([piece for piece in places if not piece.startswith("crate")])
    here = places.pop(disc)
    if rng.random() < 2 / 3:
        goal = rng.choice(sorted(places.values(), key=here.get_distance)[:2])
        return disc, aim.slide(arena, goal - here, rng.uniform(100, 700))
    goal = Vec2d(rng.uniform(0, arena.width), rng.uniform(0, arena.depth))
    return disc, aim.slide(arena, (goal - here) * 0.6)


def label(disc, motion, recorder):
    def frame(t):
        return round((recorder.t + t) * recorder.fps)

    def pixel(at):
        return at and recorder.renderer.pixel(at).round(1).tolist()

    before, after = motion.frames[0][1], motion.frames[-1][1]
    fell = {fall.disc for fall in motion.falls}
    ends = {p: None if p in fell else after[p] for p in before if after.get(p) != before[p]}
    hardest = {}
    for impact in motion.impacts:
        pair = frozenset((impact.disc, impact.other if impact.other in before else "terrain"))
        hardest[pair] = max(hardest.get(pair, 0), impact.speed)
    return {
        "frames": [frame(0), frame(motion.duration)],
        "first": disc,
        "pieces": {p: {"from": pixel(before[p]), "to": pixel(to)} for p, to in ends.items()},
        "contacts": [
            {"frame": frame(impact.t), "pair": pair}
            for impact, pair in zip(motion.impacts, motion.as_flick("")["contacts"], strict=True)
        ],
        "faint": any(speed < FAINT_MM_A_SECOND for speed in hardest.values())
        or any(to and to.get_distance(before[p]) < FAINT_MM for p, to in ends.items()),
    }


def write_video(path, options):
    rng = Random(options.seed)
    size = {"width_px": options.height * 16 // 9, "height_px": options.height}
    top = {"shape": "round", "diameter_mm": 1100} if options.round else {"depth_mm": 900}
    table = TableFile.model_validate({"table": top, "camera": size})
    width, depth = table.table.width_mm, table.table.depth_mm
    arena = Arena(width, depth, options.terrain, rng, is_round=options.round, household=True)
    renderer = VideoRenderer(table, options.noise, rng, options.top)
    recorder, hands, aim = Recorder(path, renderer, options.fps), Hands(rng), Aim(rng)
    nudges, shots = Overhead((), NOISES[options.noise], rng), []
    if not options.laid:
        recorder.play(hands.wait(1))
        recorder.play(hands.arrange(arena, {}))
        recorder.play(hands.wait(1))
    for piece in DISCS + SMALL * options.small:
        put_down(arena, piece, rng)
    if options.laid:
        hands.lay(arena)
    for _ in range(options.flicks):
        recorder.play(hands.arrange(arena, arena.positions))
        recorder.play(hands.wait(rng.uniform(0.4, 1) if shots else 1.5))
        disc, velocity = next_flick(arena, aim, rng)
        nudges.nudge(arena, disc)
        motion = arena.flick(disc, velocity, film=True)
        recorder.play(hands.aim(arena, disc, motion))
        shots.append(label(disc, motion, recorder))
        recorder.play(hands.flick(arena, motion))
        for fall in motion.falls:
            recorder.play(hands.wait(0.6))
            put_down(arena, fall.disc, rng)
    recorder.play(hands.wait(1))
    recorder.writer.release()
    area = cv2.contourArea(renderer.corners.astype(np.float32))
    labels = {
        "fps": options.fps,
        "disc_px": round(math.sqrt(area / width / depth) * 2 * RADIUS, 1),
        "corners": renderer.corners.round(1).tolist(),
        "table_mm": [width, depth],
        "round": options.round,
        "complete": True,
        "shots": shots,
    }
    path.with_suffix(".json").write_text(json.dumps(labels))


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="an .mp4 or .avi file")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--flicks", type=int, default=25)
    parser.add_argument("--height", type=int, default=1080, help="of the picture, in pixels")
    parser.add_argument("--fps", type=int, default=30)
    parser.add_argument("--noise", choices=NOISES, default="typical")
    parser.add_argument("--top", type=int, choices=range(4), help="pine, walnut, green or white")
    parser.add_argument("--terrain", type=int, default=5, help="how many blocks, cups and books")
    parser.add_argument("--round", action="store_true", help="a round table")
    parser.add_argument("--laid", action="store_true", help="begin with everything on the table")
    parser.add_argument("--small", action="store_true", help="add the red disc and two cubes")
    options = parser.parse_args(arguments)
    write_video(options.out, options)


if __name__ == "__main__":
    main()
