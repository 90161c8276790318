"""The end of a match that teams played, that was scored, or that was a race."""

from math import ceil

from pygame import Rect

from dueltable_display.frame import Frame
from dueltable_display.games.disc_duelers.live_map import make_room
from dueltable_display.games.disc_duelers.model import Match, Side
from dueltable_display.games.disc_duelers.race import draw_race
from dueltable_display.games.disc_duelers.roster import draw_header
from dueltable_display.paint.boxes import cut_bottom, grid
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import AMBER, DARK, LIGHT
from dueltable_display.scenes.result import draw_confetti, draw_result, draw_tie, draw_winners
from dueltable_display.view import View

_PLACES_SHOWN = 6


def draw_ending(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    match, box = view.game_keys(Match), make_room(canvas, box, view, frame)
    if not (match.target or match.race):
        draw_result(canvas, box, view, frame)
        return
    winners = [side for side in match.sides if side.seat in view.winners]
    ranked = sorted(match.sides, key=lambda side: (side not in winners, -_result(side, match)))
    count = min(len(match.discs), _PLACES_SHOWN) if match.race else len(ranked)
    columns = max(min(count, 3 if box.w > box.h * 2.6 and count != 4 else 2), 1)
    height = min(box.h * 0.42, ceil(count / columns) * 104 * canvas.unit)
    table, headline = cut_bottom(box, height, canvas.gap)
    if match.race:
        draw_race(canvas, table, match, match.race, frame, _PLACES_SHOWN)
    else:
        for side, header in zip(ranked, grid(table, count, columns, canvas.gap * 0.6), strict=True):
            won = side in winners
            score = draw_header(canvas, header, side, won, frame, header.h * 1.8)
            colours = (DARK, DARK) if won else (AMBER, LIGHT)
            canvas.tally("star", _result(side, match), score, *colours)
    if not winners:
        draw_tie(canvas, headline)
        return
    members = [member for side in winners for member in side.members]
    names = " & ".join(side.name for side in winners)
    verb = ("WINS" if len(winners) == 1 else "WIN") + _margin(ranked, match)
    roll = view.with_short_names(", ".join(m.name for m in members)) * winners[0].is_team
    seats = [member.seat for member in members]
    draw_winners(canvas, headline, seats, names, verb, AMBER if roll else winners[0].colour, roll)
    if party := frame.effect("over"):
        draw_confetti(canvas, box, party.progress)


def _result(side: Side, match: Match) -> int:
    """Of several games, the games won."""
    if match.volleyball and match.volleyball.best_of > 1:
        return match.volleyball.games.get(side.seat, 0)
    return side.score


def _margin(ranked: list[Side], match: Match) -> str:
    if match.race or len(ranked) != 2:
        return ""
    games = " in games" if match.volleyball and match.volleyball.best_of > 1 else ""
    return f" {_result(ranked[0], match)}–{_result(ranked[1], match)}{games}"
