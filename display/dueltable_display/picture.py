"""Lays a frame out on a surface: banners, the game's scene, the last ruling and the prompt."""

from dataclasses import dataclass
from typing import Literal

import pygame
from pygame import Rect, Surface

from dueltable.messages.playout import PLAYOUT
from dueltable.messages.prompts import Prompt
from dueltable_display.attract_screen import dim, draw_attract, drifted
from dueltable_display.frame import Frame
from dueltable_display.paint.boxes import cut_bottom, cut_left, cut_right, inset
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.dirty_rects import Mark
from dueltable_display.paint.text import Written
from dueltable_display.paint.theme import DARK, RAISED
from dueltable_display.parts.banners import draw_ruling, draw_top
from dueltable_display.parts.choices import WIDE_PANEL, needs_room
from dueltable_display.parts.disc import TILE
from dueltable_display.parts.join_codes import draw_join_codes, fit_aside
from dueltable_display.parts.lessons import draw_lesson
from dueltable_display.parts.piles import draw_piles, height_for
from dueltable_display.parts.prompt import draw_prompt
from dueltable_display.playout import as_far_as_told
from dueltable_display.scene_registry import ending_for, scene_for, wants_height
from dueltable_display.scenes.aftermath import draw_side, make_room_for_figures
from dueltable_display.scenes.lobby import draw_lobby, draw_waiting
from dueltable_display.secrecy import piles_to_show, prompt_to_show
from dueltable_display.view import View

Layout = Literal["wall", "facing"]

# The prompt's height in units, on a landscape, a squarish and a portrait screen.
KEYS_HEIGHTS = (330, 390, 500)
LIST_HEIGHTS = (540, 680, 800)
QUESTION_HEIGHTS = (640, 860, 960)
NARROWEST_COLUMN = 500
SHARE_UNDER_TILES = 0.42
"""Every prompt has the same room, so that no tile moves from under a finger."""
_PLAYING_OUT = Prompt(text="The attacks play out")


@dataclass(frozen=True)
class Picture:
    """Where things went. In the facing layout, `written` covers the near half."""

    written: list[Written]
    buttons: list[tuple[Rect, str]]
    marks: list[Mark] | None = None

    def button_at(self, point: tuple[int, int]) -> str | None:
        return next((button for box, button in self.buttons if box.collidepoint(point)), None)


def draw_frame(
    surface: Surface, frame: Frame, layout: Layout = "wall", over: Picture | None = None
) -> Picture:
    """`over` is what the surface still shows, in the same layout."""
    underneath = over.marks if over else None
    if layout == "wall":
        return _draw_upright(Canvas(surface, underneath), frame)
    width, height = surface.get_size()
    near = Rect(0, height - height // 2, width, height // 2)
    half = surface.subsurface(near)
    canvas = Canvas(half, underneath)
    picture = _draw_upright(canvas, frame)

    def opposite(box: Rect) -> Rect:
        return Rect(width - box.right, near.h - box.bottom, box.w, box.h)

    surface.fill(DARK, (0, near.h, width, height % 2))
    # The divider, drawn last time, is not part of what the far side sees.
    half.fill(DARK, (0, 0, width, 1))
    surface.blit(pygame.transform.flip(half, True, True), (0, 0))
    for box in canvas.unturned:
        surface.blit(half.subsurface(box).copy(), opposite(box))
    surface.fill(RAISED, (0, near.y - 1, width, 2))
    buttons = []
    for box, button in picture.buttons:
        buttons += [(box.move(near.topleft), button), (opposite(box), button)]
    written = [words._replace(box=words.box.move(near.topleft)) for words in picture.written]
    return Picture(written, buttons, picture.marks)


def _draw_upright(canvas: Canvas, frame: Frame) -> Picture:
    canvas.painter.fill(DARK, canvas.box)
    canvas.teams = frame.view.teams if frame.view else ()
    canvas.portraits = frame.portraits
    box = inset(canvas.box, canvas.gap * 1.25, canvas.gap)
    box = draw_top(canvas, drifted(canvas, box, frame.show) if frame.show else box, frame)
    if frame.view is None:
        draw_waiting(canvas, box, frame)
    else:
        between_matches = frame.view.in_lobby or frame.show
        (_draw_lobby if between_matches else _draw_view)(canvas, box, frame.view, frame)
        if frame.show and frame.show.dozing:
            dim(canvas)
        if frame.view.over:
            canvas.buttons = [each for each in canvas.buttons if not each[1].startswith(TILE)]
        if frame.stale:
            surface = canvas.surface
            faded = pygame.transform.grayscale(surface.subsurface(box))
            faded.set_alpha(160)
            surface.fill(DARK, box)
            surface.blit(faded, box)
            canvas.buttons.clear()
    return Picture(canvas.written, canvas.buttons, canvas.painter.finish())


def _draw_lobby(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    """The prompt has one place on every page, with room for a line about each choice."""
    gap = canvas.gap * 0.7
    if canvas.box.w > canvas.box.h * 1.25:
        cut = cut_left if frame.show and frame.show.dozing and frame.show.swapped else cut_right
        panel, box = cut(box, box.w * (0.46 if frame.show else 0.52), canvas.gap)
    else:
        panel, box = cut_bottom(box, box.h * (0.5 if box.h > box.w * 1.25 else 0.6), gap)
    if frame.toast:
        strip, box = cut_bottom(box, 100 * canvas.unit, gap)
        draw_ruling(canvas, strip, view, frame)
    if room := draw_join_codes(canvas, box, view, frame):
        if frame.show:
            draw_attract(canvas, room, frame.show, frame)
        else:
            draw_lobby(canvas, room, view, frame)
    if prompt := prompt_to_show(view, frame):
        draw_prompt(canvas, panel, prompt, view, frame)


def _draw_view(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    gap, prompt = canvas.gap * 0.7, prompt_to_show(view, frame)
    if playing := frame.effect(PLAYOUT):
        prompt = _PLAYING_OUT if view.over else prompt
        view = as_far_as_told(view, playing)
    if prompt and prompt.to_read:
        draw_prompt(canvas, box, prompt, view, frame)
        return
    side_by_side = canvas.box.w > canvas.box.h * 2.6
    has_tiles = not view.over and any(player.discs for player in view.players)
    in_column = wants_height(view, canvas.box) and not view.over
    aside = None
    if prompt is None:
        panel = Rect(box.bottomleft, (0, 0))
    elif view.over and frame.stats and canvas.box.w > canvas.box.h * 1.4 and not side_by_side:
        panel, box = cut_right(box, box.w * 0.35, canvas.gap)
        if not (view.correcting or prompt.is_question) and fit_aside(view, frame):
            details = bool(prompt.detail) + sum(bool(each.detail) for each in prompt.choices)
            height = (180 + 74 * len(prompt.choices) + 70 * details) * canvas.unit
            panel, aside = cut_bottom(panel, height, gap)
    elif in_column:
        share = 0.5 if view.drafts_characters and frame.hand else 0.42 if side_by_side else 0.33
        width = max(box.w * share, NARROWEST_COLUMN * canvas.unit)
        panel, box = cut_right(box, width, canvas.gap)
    elif frame.hand and canvas.box.w > canvas.box.h * 1.4:
        # Cards have much to say, and the board must stay in sight while one is chosen.
        panel, box = cut_right(box, box.w * 0.4, canvas.gap)
    elif side_by_side:
        panel, box = cut_right(box, box.w * (0.52 if needs_room(prompt) else 0.38), canvas.gap)
    elif has_tiles:
        panel, box = cut_bottom(box, box.h * SHARE_UNDER_TILES, gap)
    else:
        panel, box = cut_bottom(box, min(_prompt_height(canvas, prompt), box.h * 0.64), gap)
    # Beside a question, the last ruling would be taken for the flick that is being asked about.
    has_ruling = not (prompt and prompt.is_question)
    if has_ruling and prompt and side_by_side:
        strip, panel = cut_bottom(panel, 110 * canvas.unit, gap)
    else:
        strip, above = cut_bottom(box, 100 * canvas.unit, gap)
        # A question leaves the scene as it was, if it has a column or the scene has tiles.
        box = above if has_ruling or ((in_column or has_tiles) and not side_by_side) else box
    box = draw_lesson(canvas, box, view, frame)
    if frame.hand and (piles := piles_to_show(frame.hand, prompt)):
        place, box = cut_bottom(box, min(height_for(canvas, box.w, piles), box.h * 0.5), gap)
        colour = canvas.colour_of(frame.hand_seat or "")
        draw_piles(canvas, place, piles, colour, portraits=view.drafts_characters)
    scene = ending_for(view) if view.over else scene_for(view)
    if aside:
        draw_side(canvas, aside, view, frame)
    if room := box if aside else draw_join_codes(canvas, box, view, frame):
        scene(canvas, make_room_for_figures(canvas, room, view, frame), view, frame)
    if has_ruling or frame.toast:
        draw_ruling(canvas, strip, view, frame)
    if prompt:
        draw_prompt(canvas, panel, prompt, view, frame)


def _prompt_height(canvas: Canvas, prompt: Prompt) -> float:
    """The same for every ordinary prompt, so that the scene stays put from press to press."""
    width = canvas.box.w / canvas.unit
    shape = 0 if width > 1650 else 1 if width > WIDE_PANEL + 100 else 2
    heights = QUESTION_HEIGHTS if prompt.is_question else LIST_HEIGHTS
    return (heights if needs_room(prompt) else KEYS_HEIGHTS)[shape] * canvas.unit
