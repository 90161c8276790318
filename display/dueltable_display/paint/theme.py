"""The palette, and the colour and shape of each seat."""

Colour = tuple[int, int, int]
Teams = tuple[tuple[str, int], ...]
"""Each seat that is in a team, with that team's number."""

DARK: Colour = (11, 16, 28)
PANEL: Colour = (24, 32, 51)
RAISED: Colour = (43, 55, 82)
FAINT: Colour = (96, 109, 138)
MUTED: Colour = (168, 180, 205)
LIGHT: Colour = (247, 244, 234)
PAPER_SHADE: Colour = (222, 216, 198)
AMBER: Colour = (255, 190, 40)
ALARM: Colour = (200, 32, 48)
HURT: Colour = (255, 92, 102)
HEALED: Colour = (110, 235, 150)

# All light enough to carry dark text. Seven colours against six shapes: no two seats share both.
SEAT_COLOURS: tuple[Colour, ...] = (
    (255, 133, 92),
    (82, 196, 255),
    (250, 224, 96),
    (190, 156, 255),
    (84, 222, 164),
    (255, 150, 204),
    (200, 214, 226),
)
SEAT_SHAPES = ("circle", "square", "triangle", "diamond", "hexagon", "shield")


def seat_colour(seat: str) -> Colour:
    """Takes a seat, or the id of one of its discs."""
    return SEAT_COLOURS[_place(seat) % len(SEAT_COLOURS)]


def team_colour(team: int) -> Colour:
    return SEAT_COLOURS[(team - 1) % len(SEAT_COLOURS)]


def side_colour(seat: str, teams: Teams) -> Colour:
    """The colour of the team, if the seat has one. Takes a seat, or the id of one of its discs."""
    team = dict(teams).get(seat[:1])
    return seat_colour(seat) if team is None else team_colour(team)


def seat_shape(seat: str) -> str:
    return SEAT_SHAPES[_place(seat) % len(SEAT_SHAPES)]


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def _place(seat: str) -> int:
    return ord(seat[:1] or "A") - ord("A")
