"""Draws the manual's pictures of the overlay: `python -m tools.screenshots docs/screens`."""

import sys
from pathlib import Path

import pygame
from PIL import Image

from display.club import frame_at, lobby, overlay, stats
from display.disc_matches import acting, play_until, started
from display.screens import frame
from dueltable.messages.wire import encode
from dueltable.table.step import Command
from dueltable.table.view import announcement
from dueltable_display.picture import draw_frame

SIZE = (960, 540)


def frames():
    rig = started("classic", 2, ("Bo", "Ana"))
    play_until(rig, lambda state: acting(state) and state["turn"]["attacks"])
    striker = acting(rig.state)["id"]
    target = "B2" if striker.startswith("A") else "A2"
    contacts = [[striker, target], [target, "terrain"]]
    flick = {"do": "flick", "kind": "attack", "contacts": contacts, "fell": [target]}
    stepped = rig.take(Command(flick))
    builder = overlay(rig.state | {"lessons": []})
    for event in stepped.events:
        builder.receive("event", encode(announcement(stepped.state, event)), 0)
    won = play_until(rig, lambda state: state["over"])
    return {
        "lobby": frame_at(overlay(lobby().state), 2.2),
        "attract": frame_at(overlay(lobby().state, stats()), 2.2),
        "triple": builder.frame(1.45),
        "winner": frame(won, stats=stats(won)),
    }


def save_small(image, path):
    image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def main(folder):
    folder.mkdir(exist_ok=True)
    for name, shown in frames().items():
        surface = pygame.Surface(SIZE, depth=32)
        draw_frame(surface, shown)
        image = Image.frombytes("RGB", SIZE, pygame.image.tobytes(surface, "RGB"))
        save_small(image, folder / f"{name}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
