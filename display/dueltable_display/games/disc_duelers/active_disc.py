"""The strip below the board: what to do with the pieces, and the card of the disc in turn."""

from pygame import Rect

from dueltable_display.frame import Frame
from dueltable_display.games.disc_duelers.model import GameDisc, GamePlayer, GameTurn, Match
from dueltable_display.games.disc_duelers.race import next_goal
from dueltable_display.games.disc_duelers.rows import ICE, Badge, conditions
from dueltable_display.paint.boxes import centred, cut_left, cut_right, cut_top, grid, inset, square
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.text import width_of
from dueltable_display.paint.theme import (
    AMBER,
    DARK,
    HEALED,
    LIGHT,
    MUTED,
    PANEL,
    mix,
)
from dueltable_display.view import View

_BONUSES = {"pass": "Pass bonus", "intercept": "Intercept", "power": "Bonus move"}
_PAUSES = {
    "order": "Settle the order",
    "bench": "Choose the benches",
    "zone": "Check the zone",
    "ball": "Find the ball",
    "judge": "Find the ball",
    "item": "Draw an item",
    "replace": "A new character joins",
}
_MOST_INSTRUCTIONS = 3
_WIDE_CARD = 1000
_QUEUE = 5


def draw_active_disc(canvas: Canvas, box: Rect, match: Match, view: View, frame: Frame) -> None:
    due = match.turn.disc or ("" if match.asking else next(iter(match.still_to_race), ""))
    featured = match.discs.get(due)
    if view.instructions:
        share = 0.5 if featured and match.turn.disc else 1
        place, box = cut_left(box, box.w * share, canvas.gap * 0.7)
        _instructions(canvas, place, view)
        if share == 1:
            return
    if featured:
        _card(canvas, box, *featured, match)
    else:
        _whose_turn(canvas, box, match, view)


def draw_instruction_line(canvas: Canvas, box: Rect, view: View) -> None:
    canvas.panel(box, AMBER, 10)
    words = view.with_short_names(". ".join(view.instructions))
    canvas.text(words, inset(box, canvas.gap, box.h * 0.04), DARK, size=40, lines=2, shrink=0.4)


def _instructions(canvas: Canvas, box: Rect, view: View) -> None:
    canvas.panel(box, AMBER)
    said = view.instructions
    said = said if len(said) <= _MOST_INSTRUCTIONS else (". ".join(said),)
    bullet, rows = box.h * 0.2, grid(inset(box, canvas.gap, box.h * 0.04), len(said), 1)
    for words, row in zip(said, rows, strict=True):
        mark, row = cut_left(row, bullet, canvas.gap)
        canvas.figure("move", square(mark), DARK)
        canvas.text(view.with_short_names(words), row, DARK, size=60, lines=5, shrink=0.35)


def _whose_turn(canvas: Canvas, box: Rect, match: Match, view: View) -> None:
    canvas.panel(box, PANEL)
    side = next((side for side in match.sides if side.has(match.turn.seat)), None)
    words = centred(box, box.w * 0.92, box.h * 0.7)
    if view.phase == "setup":
        canvas.text("Place your discs", words, size=84, align="centre")
    elif match.asking:
        pause = _PAUSES.get(match.asking.kind, "Answer to play on")
        canvas.text(pause, words, size=84, align="centre")
    elif side:
        turn = view.with_short_names(f"{side.name} to play")
        canvas.text(turn, words, side.colour, size=84, align="centre", shrink=0.4)


def _card(canvas: Canvas, box: Rect, owner: GamePlayer, disc: GameDisc, match: Match) -> None:
    colour = canvas.colour_of(owner.seat)
    canvas.panel(box, colour)
    canvas.panel(inset(box, max(4 * canvas.unit, 1)), mix(DARK, colour, 0.12), 18)
    box = inset(box, canvas.gap * 1.2, box.h * 0.05)
    lines = _lines(disc, match, 4 if box.w > _WIDE_CARD * canvas.unit else 2)
    if disc.card_name:
        face, box = cut_left(box, min(box.h * 0.94, box.w * 0.18), canvas.gap)
        canvas.portrait(disc.card_name, face)
    heading, below = cut_top(box, box.h * (0.36 if len(lines) > 1 else 0.46))
    heading = centred(heading, heading.w, min(heading.h, 96 * canvas.unit))
    for tag in _tags(match.turn, disc, match):
        size = min(heading.h * 0.56, 36 * canvas.unit)
        width = min(width_of(tag.words, size) + size, heading.w * 0.36)
        place, heading = cut_right(heading, width, canvas.gap / 2)
        place = centred(place, place.w, size * 1.5)
        canvas.panel(place, tag.colour, 10)
        canvas.label(tag.words, inset(place, size * 0.3, size * 0.1), DARK)
    canvas.text(f"{disc.id} {disc.card_name or owner.name}", heading, colour, shrink=0.4)
    columns = 2 if len(lines) > 2 else 1
    for line, cell in zip(lines, grid(below, len(lines), columns, 2 * canvas.unit), strict=True):
        mark, words = cut_left(cell, min(cell.h * 0.7, 30 * canvas.unit), canvas.gap * 0.6)
        _, words = cut_right(words, canvas.gap * (columns - 1))
        canvas.figure(line.icon, square(mark), line.colour)
        canvas.text(line.words, words, line.colour, size=42, bold=False, lines=3, shrink=0.42)


def _tags(turn: GameTurn, disc: GameDisc, match: Match) -> list[Badge]:
    shots = f"{turn.shots} shot{'s' * (turn.shots != 1)} left"
    found = (
        (turn.bonus, Badge("", AMBER, _BONUSES.get(turn.bonus, "Bonus"))),
        (turn.shots, Badge("", AMBER, shots)),
        (turn.shoots and not turn.shots, Badge("", MUTED, "Can shoot")),
        (match.race, Badge("", HEALED, next_goal(disc, match.race) if match.race else "")),
    )
    return [tag for applies, tag in found if applies] + conditions(disc)


def _lines(disc: GameDisc, match: Match, most: int) -> list[Badge]:
    """Where there would be more than `most`, items go by their names alone."""
    lines = [Badge("star", LIGHT, disc.text)] * bool(disc.text)
    lines += [Badge("star", ICE, f"Copied: {disc.copied}")] * bool(disc.copied)
    held = [f"{item.name}: {item.text}" for item in disc.items]
    if held and len(lines) + len(held) > most:
        held = [", ".join(item.name for item in disc.items)]
    lines += [Badge("crate", AMBER, words) for words in held]
    if not lines:
        figures = f"Move {disc.moves}, attack {disc.attacks}, life {disc.life} of {disc.max_life}"
        lines = [Badge("heart", LIGHT, figures)]
    later = [other for other in match.still_to_race if other != disc.id]
    if later and len(lines) < most:
        more = f" and {len(later) - _QUEUE} more" * (len(later) > _QUEUE)
        lines.append(Badge("move", MUTED, f"Then {', '.join(later[:_QUEUE])}{more}"))
    return lines
