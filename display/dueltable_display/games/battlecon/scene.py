"""BattleCON: life above, the track in the middle, and the cards below."""

from pygame import Rect

from dueltable.messages.playout import PLAYOUT
from dueltable_display.frame import Frame
from dueltable_display.games.battlecon.cards import NARROW, draw_attack, draw_hand
from dueltable_display.games.battlecon.fight import fight_of
from dueltable_display.games.battlecon.headers import draw_clock, draw_header
from dueltable_display.games.battlecon.model import Duel
from dueltable_display.games.battlecon.roster import draw_roster
from dueltable_display.games.battlecon.track import draw_track
from dueltable_display.paint.boxes import cut_bottom, cut_left, cut_right, cut_top, grid
from dueltable_display.paint.canvas import Canvas
from dueltable_display.view import View

_ROOM_FOR_CARDS = 400


def draw(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    duel, unit, gap = view.game_keys(Duel), canvas.unit, canvas.gap * 0.7
    if duel.phase == "pick":
        draw_roster(canvas, box, duel)
        return
    fight = fight_of(duel, frame.effect(PLAYOUT))
    narrow = box.w / 2 < NARROW * unit
    has_cards = box.h > _ROOM_FOR_CARDS * unit
    top, track = cut_top(box, min(box.h * (0.19 if has_cards else 0.36), 130 * unit), gap)
    left, rest = cut_left(top, top.w * 0.435, gap)
    right, clock = cut_right(rest, left.w, gap)
    draw_clock(canvas, clock, fight, duel)
    for state, header in zip(fight.fighters, (left, right), strict=True):
        draw_header(canvas, header, state, duel, on_left=header is left)
    if has_cards:
        share = 0.5 if fight.fighters[0].attack else 0.6
        below, track = cut_bottom(track, min(track.h * share, (480 if narrow else 300) * unit), gap)
        for state, place in zip(fight.fighters, grid(below, 2, 2, gap), strict=True):
            if state.attack:
                draw_attack(canvas, place, state, state.attack, fight)
            else:
                draw_hand(canvas, place, state.fighter)
    draw_track(canvas, track, fight)
