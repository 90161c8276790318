"""Soccer's pitch and Volleyball's court. They list each side's discs, and are not maps."""

from pygame import Rect

from dueltable_display.frame import Frame
from dueltable_display.games.disc_duelers.model import (
    Match,
    Side,
    Soccer,
    Volleyball,
)
from dueltable_display.games.disc_duelers.roster import draw_gain, draw_header
from dueltable_display.games.disc_duelers.rows import draw_rows
from dueltable_display.paint.boxes import (
    centred,
    cut_left,
    cut_right,
    cut_top,
    grid,
    inset,
    square,
)
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import (
    AMBER,
    DARK,
    FAINT,
    LIGHT,
    MUTED,
    Colour,
    mix,
)

GOALLESS_ROUNDS = 3
_GRASS: Colour = (14, 58, 40)
_COURT: Colour = (16, 48, 84)


def draw_soccer(canvas: Canvas, box: Rect, match: Match, soccer: Soccer, frame: Frame) -> None:
    notes, middle, box = _scoreboard(canvas, box, match, frame)
    for side, note in zip(match.sides, notes, strict=True):
        if side.seat == soccer.possession:
            mark, words = cut_left(note, note.h, note.h * 0.2)
            _ball(canvas, square(mark, 0.9), "star")
            canvas.text("Possession", words, LIGHT, size=32)
    if soccer.sudden_death:
        canvas.label("Next goal wins", middle, AMBER)
    else:
        goalless = f"Goalless {soccer.goalless} of {GOALLESS_ROUNDS}"
        canvas.label(goalless, middle, AMBER if soccer.goalless else MUTED)
    _pitch(canvas, box)
    # A benched disc keeps its row, so that a substitution moves no other.
    for side, half in zip(match.sides, _halves(canvas, box, 24), strict=True):
        draw_rows(canvas, half, side.discs, match, frame, max(len(s.discs) for s in match.sides))


def draw_volleyball(
    canvas: Canvas, box: Rect, match: Match, volleyball: Volleyball, frame: Frame
) -> None:
    notes, middle, box = _scoreboard(canvas, box, match, frame)
    canvas.label(f"Rally {sum(side.score for side in match.sides) + 1}", middle, MUTED)
    for side, note in zip(match.sides, notes, strict=True):
        if volleyball.best_of > 1:
            games, note = cut_right(note, note.w * 0.6)
            _games(canvas, games, volleyball.games.get(side.seat, 0), volleyball.best_of // 2 + 1)
        if side.seat == volleyball.server:
            canvas.text("Server", note, LIGHT, size=32)
    _field(canvas, box, _COURT)
    net = centred(box, max(6 * canvas.unit, 2), box.h)
    for knot in grid(net, 15, 1, 6 * canvas.unit):
        canvas.painter.fill(LIGHT, knot)
    lane = min(box.w * 0.15, box.h * 0.6)
    for side, half in zip(match.sides, _halves(canvas, box, lane / canvas.unit), strict=True):
        draw_rows(canvas, half, side.discs, match, frame)
    ball = centred(box, lane * 0.42, lane * 0.42)
    lean = {match.sides[0].seat: -1, match.sides[1].seat: 1}.get(volleyball.ball)
    if lean is None:
        tag = centred(box, lane * 0.96, lane * 0.36)
        canvas.panel(tag, AMBER, 10)
        canvas.label("Ball out", inset(tag, tag.w * 0.06, 0), DARK)
        return
    crossing = frame.effect("turn", volleyball.ball)
    flown = crossing.progress * 2 - 1 if crossing else 1
    _ball(canvas, ball.move(lean * flown * lane * 0.27, (flown**2 - 1) * lane * 0.4), "swirl")


def _scoreboard(
    canvas: Canvas, box: Rect, match: Match, frame: Frame
) -> tuple[list[Rect], Rect, Rect]:
    """Returns a line under each name, a line under the score, and the room below them."""
    strip, box = cut_top(box, min(box.h * 0.26, box.w * 0.14, 150 * canvas.unit), canvas.gap / 2)
    width = strip.w * 0.36
    left, rest = cut_left(strip, width, canvas.gap)
    right, middle = cut_right(rest, width, canvas.gap)
    notes = []
    for side, place in zip(match.sides, (left, right), strict=True):
        header, note = cut_top(place, place.h * 0.68, place.h * 0.04)
        draw_header(canvas, header, side, side.has(match.turn.seat), frame)
        notes.append(inset(note, canvas.gap, 0))
    score, line = cut_top(middle, middle.h * 0.74)
    draw_score(canvas, score, match.sides, frame)
    return notes, line, box


def draw_score(canvas: Canvas, box: Rect, sides: list[Side], frame: Frame) -> None:
    canvas.panel(centred(box, box.w * 0.08, max(box.h * 0.08, 2)), FAINT, 2)
    for side, cell in zip(sides, grid(box, 2, 2, box.w * 0.12), strict=True):
        if not draw_gain(canvas, cell, side, frame):
            canvas.label(str(side.score), cell, side.colour)


def _games(canvas: Canvas, box: Rect, won: int, needed: int) -> None:
    stars, word = cut_right(box, box.h * needed, box.h * 0.2)
    canvas.text("Games", word, MUTED, size=32, bold=False, align="right")
    for game, cell in enumerate(grid(stars, needed, needed)):
        canvas.figure("star", cell, AMBER if game < won else FAINT)


def _halves(canvas: Canvas, field: Rect, apart: float) -> list[Rect]:
    return grid(inset(field, 16 * canvas.unit, 12 * canvas.unit), 2, 2, apart * canvas.unit)


def _field(canvas: Canvas, box: Rect, ground: Colour) -> Colour:
    """Returns the colour of its lines, which is faint enough to be written over."""
    line = mix(ground, LIGHT, 0.2)
    canvas.panel(box, line)
    canvas.panel(inset(box, max(4 * canvas.unit, 1)), ground, 18)
    return line


def _pitch(canvas: Canvas, box: Rect) -> None:
    line, edge = _field(canvas, box, _GRASS), max(round(4 * canvas.unit), 1)
    for stripe in grid(inset(box, 22 * canvas.unit, edge), 11, 11)[1::2]:
        canvas.painter.fill(mix(_GRASS, LIGHT, 0.025), stripe)
    circle = square(box, 0.36)
    canvas.figure("circle", circle, line)
    canvas.figure("circle", inset(circle, edge), _GRASS)
    canvas.painter.fill(line, centred(box, edge, box.h))
    goal = centred(box, edge * 2.5, box.h * 0.34)
    for end in (goal.move_to(left=box.left), goal.move_to(right=box.right)):
        canvas.painter.fill(LIGHT, end)


def _ball(canvas: Canvas, box: Rect, pattern: str) -> None:
    canvas.figure("circle", box, LIGHT)
    canvas.figure(pattern, square(box, 0.9), DARK if pattern == "star" else AMBER)
