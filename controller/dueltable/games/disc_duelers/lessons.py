"""The rules that a newcomer needs, each at the point where it begins to matter."""

from collections.abc import Collection, Iterator

from dueltable.games.disc_duelers.state import Match
from dueltable.games.help import path, shape
from dueltable.messages.lessons import Lesson, Shape
from dueltable.phrases import counted

_STRIKE = (shape("disc", 12, 20), path(22, 20, 42, 20))
_KICK = (shape("disc", 10, 20), shape("ball", 24, 20))


def lessons(match: Match, happened: Collection[str]) -> Iterator[Lesson]:
    if match.phase not in ("setup", "play") or match.draft:
        return
    options = match.lineup.options
    if "fall" in happened:
        yield _falls(match)
    if "defeat" in happened:
        yield _defeats(match)
    yield _goal(match)
    if match.phase == "setup":
        return
    if options.hit_damage:
        yield _moves(options.hit_damage)
    yield _attacks(options.hit_damage, options.terrain_damage)
    own = (match.discs[slot] for slot in match.slots_of(match.sides[match.turn.player]))
    if match.turn.actor is None and any(d.status == "table" and not d.ready for d in own):
        yield _readying(match)
    if match.turn.actor is None:
        return
    if match.actions.get("ranged"):
        yield _SHOTS
    if match.turn.bonus in ("pass", "intercept"):
        yield _PASSES
    if match.course.crates:
        yield _CRATES


def _lesson(name: str, title: str, text: str, *picture: Shape) -> Lesson:
    return Lesson(id=name, title=title, text=text, picture=picture)


def _hurt(x: int, y: int, amount: int) -> Shape:
    return shape("hurt", x, y, f"\N{MINUS SIGN}{amount}" if amount else "")


def _goal(match: Match) -> Lesson:
    mode, target = match.lineup.mode, match.lineup.options.target
    picture: tuple[Shape, ...]
    if "gates" in mode.flick_keys:
        text = "Flick your discs through the gates in order. The first side with two home wins."
        gate = (shape("block", 50, 6), shape("block", 50, 34), shape("flag", 88, 20))
        picture = (shape("disc", 12, 20), path(22, 20, 76, 20), *gate)
    elif "goal" in mode.flick_keys:
        text = (
            f"Knock the ball between your rival's posts. First to {counted(target, 'goal')} wins."
        )
        picture = (*_KICK, path(31, 20, 94, 20), shape("block", 82, 6), shape("block", 82, 34))
    elif mode.has_ball:
        text = "Knock the ball over the line, and keep it in the court. "
        text += f"First to {counted(target, 'point')} wins."
        far_side = Shape(kind="floor", at=(50, 0), to=(100, 40))
        picture = (far_side, *_KICK, path(31, 20, 70, 20), shape("rival", 88, 12))
    elif "target" in mode.options:
        text = f"Each rival disc that you defeat is a point. First to {target} wins."
        picture = (*_STRIKE, shape("beaten", 54, 20), shape("heal", 80, 20, "+1"))
    else:
        text = "Flick your discs into your rivals' to take their life. The last side left wins."
        picture = (*_STRIKE, shape("beaten", 54, 20), shape("crown", 82, 20))
    return _lesson("goal", "How to win", text, *picture)


def _moves(damage: int) -> Lesson:
    return _lesson(
        "moves",
        "Moves avoid discs",
        f"A move is a flick to a better place. Terrain is safe, but bumping a disc costs you "
        f"{damage} life.",
        *(shape("disc", 10, 28), path(20, 28, 52, 28), shape("disc", 62, 28)),
        *(shape("rival", 80, 28), shape("burst", 71, 28), _hurt(62, 9, damage)),
    )


def _attacks(hit: int, terrain: int) -> Lesson:
    risk = f" If your disc touches terrain, it loses {terrain}." if terrain else ""
    blocked = (shape("disc", 34, 31), shape("block", 50, 31), shape("burst", 43, 31))
    return _lesson(
        "attacks",
        "Attacks avoid terrain" if terrain else "Attacks",
        f"An attack is a flick at a rival. Each disc that it hits loses {hit} life.{risk}",
        *(shape("disc", 10, 10), path(20, 10, 60, 10), shape("rival", 72, 10)),
        *(shape("burst", 64, 10), _hurt(90, 10, hit)),
        *((*blocked, _hurt(14, 31, terrain)) if terrain else ()),
    )


def _falls(match: Match) -> Lesson:
    damage = match.lineup.options.fall_damage
    cost = f"loses {damage} life, and " if damage else ""
    return _lesson(
        "falls",
        "Stay on the table",
        f"A disc that falls {cost}is put back after the turn. If it was acting, its turn is over.",
        *(Shape(kind="floor", at=(0, 0), to=(58, 40)), shape("disc", 14, 16)),
        *(path(24, 17, 64, 24), shape("spent", 73, 26), _hurt(89, 14, damage)),
    )


def _readying(match: Match) -> Lesson:
    until = "the next reset" if match.lineup.mode.has_ball else "all of yours have had one"
    if "gates" in match.lineup.mode.flick_keys:
        until = "the next round"
    return _lesson(
        "readying",
        "Each disc in turn",
        f"A disc that has had a turn rests until {until}. Choose one that is still ready.",
        *(shape("spent", 20, 20), shape("disc", 50, 20), shape("disc", 80, 20)),
    )


def _defeats(match: Match) -> Lesson:
    mode, heal = match.lineup.mode, match.lineup.options.heal_on_defeat
    picture = [shape("beaten", 20, 24), shape("disc", 52, 26), shape("disc", 80, 26)]
    if mode.heals_on_defeat:
        text = "Take a disc with no life off the table. Its teammates are all ready again"
        text += f", and heal {heal}." if heal else "."
        picture += [shape("heal", x, 8, f"+{heal}") for x in (52, 80) if heal]
    elif "gates" in mode.flick_keys:
        text = "A disc with no life stays on the track, and spends its next turn on a repair."
    elif mode.has_ball:
        text = "A disc with no life is out of play for now. The others play on without it."
    else:
        text = "Take a disc with no life off the table. It comes back, whole, for its next turn."
    return _lesson("defeats", "Out of life", text, *picture)


_SHOTS = _lesson(
    "shots",
    "This disc can shoot",
    "Put the red disc within 1 in of it, and flick that instead. A shot uses up an attack.",
    *(shape("disc", 10, 20), shape("shot", 24, 20), path(31, 20, 68, 20), shape("rival", 80, 20)),
)
_PASSES = _lesson(
    "passes",
    "The ball gives a bonus",
    "A disc that the ball touches acts at once, whoever owns it. Then the turn goes on.",
    *(*_KICK, path(31, 20, 52, 20), shape("disc", 62, 20), path(71, 17, 94, 8)),
)
_CRATES = _lesson(
    "crates",
    "Crates hold items",
    "The first disc to touch a crate draws an item. A crate never hurts.",
    *(shape("disc", 14, 20), path(24, 20, 62, 20), shape("crate", 76, 20)),
)
