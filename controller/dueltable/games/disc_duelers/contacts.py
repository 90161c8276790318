"""Follows a flick's contacts in time order, to find who struck what."""

import re
from dataclasses import dataclass, field

from dueltable.errors import Refusal, quote, suggest
from dueltable.games.disc_duelers.commands import Flick
from dueltable.games.disc_duelers.lookup import on_table
from dueltable.games.disc_duelers.state import Match
from dueltable.games.flicking import BALL, CRATE, SHOT, SOME_DISC, TERRAIN

_A_CRATE = re.compile(rf"{CRATE}(-[1-6])?")
"""Where a flick touches several crates, numbers tell them apart."""
_THINGS = (TERRAIN, SOME_DISC, BALL, SHOT)


@dataclass(slots=True)
class Contacts:
    actor: int
    kind: str
    struck: list[int] = field(default_factory=list)
    """In an attack, its target and then each disc down the chain. In a move, those it bumped."""
    bumped: bool = False
    on_terrain: set[int] = field(default_factory=set)
    fallen: list[int] = field(default_factory=list)
    """Off the table or stuck. They pay when the turn ends."""
    shot_spent: bool = False
    spared: frozenset[int] = frozenset()
    """Those that only a spent shot moved. Neither terrain nor a fall hurts them."""
    ball_touched: bool = False
    on_ball: list[int] = field(default_factory=list)
    ball_fell: bool = False
    crates: dict[str, int] = field(default_factory=dict)
    """Who opened each."""
    crates_fell: int = 0
    traps: list[tuple[int, str]] = field(default_factory=list)


def contacts_of(match: Match, actor: int, kind: str, flick: Flick) -> Contacts:
    found, is_disc = Contacts(actor, kind), match.lineup.slot_by_id
    grazed: set[int] = set()
    if kind == "ranged":
        _check_shooter(match, match.id_of(actor), flick)
    for one, other in flick.contacts:
        if one == other:
            raise Refusal("bad-contact", f"{quote(one)} cannot touch itself.")
        if one not in is_disc:
            one, other = other, one
        if other not in is_disc:
            _check_piece(match, kind, other)
        if one not in is_disc:
            _check_piece(match, kind, one)
            _between_pieces(found, {one, other})
        elif other in is_disc:
            pair = on_table(match, one), on_table(match, other)
            _between_discs(found, *pair)
            if not grazed.isdisjoint(pair):
                grazed.update(pair)
        else:
            _with_a_piece(match, found, on_table(match, one), other, grazed)
    for disc in (*flick.toppled, *(disc for disc, _ in flick.traps)):
        _with_a_piece(match, found, on_table(match, disc), TERRAIN, grazed)
    found.spared = frozenset(grazed.difference(found.struck))
    found.on_terrain -= found.spared
    for disc, trap in dict.fromkeys(map(tuple, flick.traps)):
        if trap not in (known := match.lineup.options.traps):
            advice = suggest(trap, known) if known else "This match has none."
            raise Refusal("bad-contact", f"There is no trap {quote(trap)}. {advice}")
        if is_disc[disc] not in found.spared:
            found.traps.append((is_disc[disc], trap))
    for piece in dict.fromkeys((*flick.fell, *flick.stuck)):
        _falls(match, found, piece)
    found.fallen.sort()
    found.ball_touched |= found.ball_fell or flick.foul or bool(flick.goal or flick.side)
    return found


def _check_shooter(match: Match, shooter: str, flick: Flick) -> None:
    """A hit that is put down to the shooter would be lost in silence."""
    if any(SHOT in pair for pair in flick.contacts):
        return
    touched = {piece for pair in flick.contacts if shooter in pair for piece in pair} - {shooter}
    if not touched.isdisjoint((BALL, *match.lineup.slot_by_id)):
        message = f'In a ranged attack only the red disc is flicked: name it "{SHOT}".'
        raise Refusal("bad-contact", message)


def _check_piece(match: Match, kind: str, piece: str) -> None:
    if piece == SHOT and kind != "ranged":
        raise Refusal("bad-contact", "There is no red disc in this flick: only a shot has one.")
    if piece == BALL and not match.lineup.mode.has_ball:
        raise Refusal("bad-contact", "There is no ball in this match.")
    if piece not in _THINGS:
        if not _A_CRATE.fullmatch(piece):
            on_table(match, piece)
        check_for_crates(match, 1)


def check_for_crates(match: Match, wanted: int) -> None:
    if not match.lineup.options.items:
        raise Refusal("bad-contact", "There is no crate in this match: items are off.")
    if wanted > match.course.crates:
        raise Refusal("bad-contact", f"The table has {match.course.crates} unopened crates.")


def _between_pieces(found: Contacts, pieces: set[str]) -> None:
    found.ball_touched |= BALL in pieces
    found.shot_spent |= SHOT in pieces and not pieces.isdisjoint((TERRAIN, BALL))


def _between_discs(found: Contacts, one: int, other: int) -> None:
    actor, struck = found.actor, found.struck
    for cause, moved in ((one, other), (other, one)):
        if moved == actor or moved in struck:
            continue
        by_actor = cause == actor and found.kind != "ranged"
        if by_actor or (cause in struck and found.kind != "move"):
            struck.append(moved)
            found.bumped = True
            return


def _with_a_piece(match: Match, found: Contacts, disc: int, piece: str, grazed: set[int]) -> None:
    if piece == TERRAIN:
        if found.kind == "attack" or disc != found.actor:
            found.on_terrain.add(disc)
    elif piece == SOME_DISC:
        if found.kind != "move":
            raise Refusal("bad-contact", "An attack must name each disc that it hits.")
        found.bumped |= disc == found.actor
    elif piece == BALL:
        found.ball_touched = True
        if disc not in found.on_ball:
            found.on_ball.append(disc)
    elif piece == SHOT:
        if found.shot_spent:
            grazed.add(disc)
        elif disc != found.actor:
            found.struck.append(disc)
            found.shot_spent = True
    elif not match.power(disc).has("no-items"):
        found.crates.setdefault(piece, disc)
        check_for_crates(match, len(found.crates))


def _falls(match: Match, found: Contacts, piece: str) -> None:
    if piece in match.lineup.slot_by_id or piece in (TERRAIN, SOME_DISC):
        found.fallen.append(on_table(match, piece))
        return
    _check_piece(match, found.kind, piece)
    if piece == SHOT:
        found.shot_spent = True
    elif piece == BALL:
        found.ball_fell = True
    elif piece not in found.crates:
        found.crates_fell += 1
