"""Disc Duelers: a line of facts, the mode's own board, and the active disc below."""

from pygame import Rect

from dueltable.phrases import counted
from dueltable_display.frame import Frame
from dueltable_display.games.disc_duelers.active_disc import draw_active_disc, draw_instruction_line
from dueltable_display.games.disc_duelers.draft import draw_open_draft, draw_secret_draft
from dueltable_display.games.disc_duelers.ending import draw_ending
from dueltable_display.games.disc_duelers.live_map import make_room
from dueltable_display.games.disc_duelers.model import Match
from dueltable_display.games.disc_duelers.race import draw_race
from dueltable_display.games.disc_duelers.roster import draw_roster
from dueltable_display.games.disc_duelers.sports import draw_soccer, draw_volleyball
from dueltable_display.games.disc_duelers.tiles import draw_tiles
from dueltable_display.paint.boxes import cut_bottom, cut_right, cut_top, inset
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import LIGHT, MUTED
from dueltable_display.view import View

__all__ = ["draw", "draw_ending", "wants_height"]

_DRAFTS = {
    "pass-left": "Draft: keep one, and pass the rest left",
    "deal-three": "Draft: keep one of three",
    "open": "Draft: take turns to pick",
    "by-hand": "Name the cards that you drafted",
}


def wants_height(view: View, screen: Rect) -> bool:
    """Prompts are of every length, and beside the scene they move no disc."""
    return screen.w > screen.h * 0.9


def draw(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    match, gap = view.game_keys(Match), canvas.gap * 0.7
    box = make_room(canvas, box, view, frame)
    if match.is_plain:
        # The line is always there, so that an instruction moves no tile.
        line, tiles = cut_top(box, 52 * canvas.unit, gap / 2)
        if view.instructions:
            draw_instruction_line(canvas, line, view)
        else:
            _facts(canvas, inset(line, 8 * canvas.unit, 5 * canvas.unit), match)
        draw_tiles(canvas, tiles, view, frame)
        return
    facts, board = cut_top(box, 42 * canvas.unit, gap / 2)
    _facts(canvas, inset(facts, 8 * canvas.unit, 0), match)
    if view.phase != "draft":
        strip, board = cut_bottom(board, min(176 * canvas.unit, box.h * 0.24), gap)
        draw_active_disc(canvas, strip, match, view, frame)
    draw_board(canvas, board, match, view, frame)


def draw_board(canvas: Canvas, box: Rect, match: Match, view: View, frame: Frame) -> None:
    """Each board arranges itself for the box that it is given, wide or tall."""
    head_to_head = len(match.sides) == 2
    if match.draft and match.draft.style == "open":
        draw_open_draft(canvas, box, match, match.draft, frame)
    elif match.draft and match.draft.style != "by-hand":
        draw_secret_draft(canvas, box, match, match.draft, view, frame)
    elif view.phase == "draft":
        draw_roster(canvas, box, match, frame)
    elif match.race:
        draw_race(canvas, box, match, match.race, frame)
    elif match.soccer and head_to_head:
        draw_soccer(canvas, box, match, match.soccer, frame)
    elif match.volleyball and head_to_head:
        draw_volleyball(canvas, box, match, match.volleyball, frame)
    else:
        draw_roster(canvas, box, match, frame)


def _facts(canvas: Canvas, box: Rect, match: Match) -> None:
    if match.house_cards:
        label, box = cut_right(box, 170 * canvas.unit, canvas.gap)
        canvas.text("House set", label, MUTED, size=32, bold=False, align="right")
    facts = [_aim(match), counted(match.crates, "crate") if match.crates else ""]
    canvas.text("  ·  ".join(filter(None, facts)), box, LIGHT, shrink=0.6)


def _aim(match: Match) -> str:
    if match.draft:
        return _DRAFTS.get(match.draft.style, "Draft")
    if race := match.race:
        course = f"{counted(race.laps, 'lap')} of {counted(race.gates, 'gate')}"
        several = all(len(side.discs) > 1 for side in match.sides)
        return f"Round {race.round}  ·  {course}" + "  ·  two discs home to win" * several
    if match.target is None:
        return "The last player with a disc wins"
    aim = f"First to {counted(match.target, 'goal' if match.soccer else 'point')}"
    if match.volleyball and match.volleyball.best_of > 1:
        return f"{aim}  ·  best of {match.volleyball.best_of} games"
    return aim
