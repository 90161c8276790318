"""A race: every disc with its place, and a track of the gates that it has passed."""

from math import ceil

from pygame import Rect

from dueltable_display.frame import Frame
from dueltable_display.games.disc_duelers.model import GameDisc, GamePlayer, Match, Race
from dueltable_display.games.disc_duelers.rows import badges, draw_badges, draw_ground, draw_life
from dueltable_display.paint.boxes import (
    best_columns,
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
    FAINT,
    LIGHT,
    MUTED,
    PANEL,
    RAISED,
    Colour,
    mix,
)
from dueltable_display.parts.disc import draw_face

_LANE_SHAPE = 5.6
_TALL_LANE = 84
_MOST_SEGMENTS = 24
_AHEAD = mix(RAISED, FAINT, 0.35)


def draw_race(
    canvas: Canvas, box: Rect, match: Match, race: Race, frame: Frame, most: int | None = None
) -> None:
    """Each disc keeps its lane, down each column. With `most`, so many leaders, in their order."""
    places = [disc for disc in race.places if disc in match.discs]
    runners = [pair for side in match.sides for pair in side.discs if pair[1].id in places]
    if most:
        runners = [match.discs[disc] for disc in places[:most]]
    few = box.h > len(runners) * _TALL_LANE * canvas.unit
    columns = 1 if few else best_columns(box, len(runners), _LANE_SHAPE)
    rows = ceil(len(runners) / columns)
    cells = grid(box, rows * columns, columns, 6 * canvas.unit)
    for index, (owner, disc) in enumerate(runners):
        cell = cells[index % rows * columns + index // rows]
        canvas.panel(cell, PANEL, 16)
        draw_ground(canvas, cell, owner.seat, disc, match.turn_of(disc), frame)
        lane = centred(cell, cell.w, min(cell.h, cell.w / 4.8, 130 * canvas.unit))
        number, lane = cut_left(inset(lane, lane.h * 0.05), lane.h * 0.8, lane.h * 0.06)
        home = disc.status == "finished"
        place = places.index(disc.id) + 1
        ink = AMBER if home or (place == 1 and disc.gates) else MUTED
        canvas.label(_ordinal(place), inset(number, 0, number.h * 0.22), ink)
        face, lane = cut_left(lane, lane.h, lane.h * 0.1)
        acting = bool(match.turn_of(disc))
        draw_face(canvas, square(face), disc, canvas.colour_of(owner.seat), acting, frame)
        _lane(canvas, lane, owner, disc, race, frame)


def _ordinal(place: int) -> str:
    """A bare figure would be taken for the disc's number."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if place % 100 in (11, 12, 13) else place % 10, "th")
    return f"{place}{ending}"


def _lane(
    canvas: Canvas, box: Rect, owner: GamePlayer, disc: GameDisc, race: Race, frame: Frame
) -> None:
    home = disc.status == "finished"
    end, box = cut_right(box, box.h * 0.85, box.h * 0.06)
    if home:
        canvas.figure("flag", square(end, 0.8), LIGHT)
    elif marks := badges(disc):
        life, below = cut_top(end, end.h * 0.58)
        draw_life(canvas, life, disc)
        draw_badges(canvas, below, marks, disc, frame)
    else:
        draw_life(canvas, inset(end, 0, end.h * 0.18), disc)
    name, below = cut_top(box, box.h * 0.6)
    roomy = box.w > box.h * 6
    if roomy and not home:
        goal, name = cut_right(name, name.w * 0.36)
        canvas.text(next_goal(disc, race), goal, MUTED, size=36, bold=False, align="right")
    if owner.team is not None:
        team, below = cut_left(below, min(below.h * 3, below.w * 0.44), below.h * 0.1)
        canvas.text(f"Team {owner.team}", team, MUTED, shrink=0.4)
    title = disc.card_name if disc.card_name and owner.team is None else owner.name
    canvas.text(title, name, size=50, lines=2, shrink=0.42)
    track = centred(below, below.w, below.h * 0.46)
    _track(canvas, track, disc.gates, race, AMBER if home else canvas.colour_of(owner.seat))


def next_goal(disc: GameDisc, race: Race) -> str:
    goal = f"gate {disc.next_gate}" if disc.next_gate else "the line"
    return f"Lap {disc.gates // race.gates + 1}, to {goal}" if race.laps > 1 else f"To {goal}"


def _track(canvas: Canvas, box: Rect, passed: int, race: Race, colour: Colour) -> None:
    """A segment for each gate and a wider gap after each lap, while they can be counted."""
    length = race.gates * race.laps
    if length > _MOST_SEGMENTS:
        canvas.panel(box, _AHEAD, 4)
        canvas.panel(cut_left(box, box.w * passed / length)[0], colour, 4)
        return
    gap = max(min(box.w / length * 0.12, 5 * canvas.unit), 1)
    laps = grid(box, race.laps, race.laps, gap * 3)
    segments = (cell for lap in laps for cell in grid(lap, race.gates, race.gates, gap))
    for gate, segment in enumerate(segments):
        canvas.panel(segment, colour if gate < passed else _AHEAD, 4)
