"""Finds which piece each of the camera's tracks is: by its picture, by its place, or by asking."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from pydantic import BaseModel, ConfigDict

from dueltable.errors import Refusal, quote
from dueltable.games.flicking import BALL, CRATE_IDS, SHOT, TERRAIN, PiecesInPlay, is_disc_id
from dueltable.games.protocol import Choice, Event, Prompt
from dueltable.messages.observations import UNNAMED, Observation, Piece, Point, TrackedFlick
from dueltable.messages.wire import Json
from dueltable.referee.vision import looks
from dueltable.table.camera_state import Tracked
from dueltable.table.context import Context
from dueltable.table.match import timeline
from dueltable.validation import parse

KEY = "naming"
_SAME_PLACE_MM = 6
_WITH_AN_UNKNOWN_PIECE = 0.3
"""How far a flick is trusted in which something moved that is not in play."""
_HARDLY_FOLLOWED = 0.9
"""In a flick that is trusted less, two discs may have been taken for each other."""
_SMALL_PIECES = (SHOT, *CRATE_IDS)
"""These are known by their shapes, and have no pictures."""


class NamePiece(BaseModel):
    """Only as a prompt offers it."""

    model_config = ConfigDict(strict=True)

    track: str | None = None
    piece: str | None = None


def name_of(piece: str, in_play: PiecesInPlay) -> str:
    return in_play.characters.get(piece, piece)


def named(ctx: Context, observation: Observation) -> Observation:
    """The observation, with each track under its id in the match. Unnamed ones are left out."""
    state = ctx.state
    if not (ctx.config.camera and ctx.config.camera.tracking and observation.condition == "ok"):
        return observation
    before, in_play = state.tracked, ctx.pieces_in_play()
    followed = [piece for piece in observation.pieces if piece.id.startswith(UNNAMED)]
    tracked = {
        p.id: replace(before.get(p.id, Tracked((0, 0), p.look)), at=(round(p.x, 1), round(p.y, 1)))
        for p in followed
    }
    if tracked != before:
        state.tracked = tracked
    new = [piece for piece in followed if piece.id not in before]
    gone = [
        piece for track, piece in before.items() if track not in tracked and piece.name is not None
    ]
    for piece in new:
        if (name := _name_without_asking(ctx, piece, gone, in_play)) is not None:
            _give_name(ctx, piece.id, name)
            # In a draft, a disc is picked by putting it down alone where it did not lie before.
            lay_there = any(was.name == name and _lies_where(piece, was) for was in gone)
            if in_play and name in in_play.drafts and len(new) == 1 and not lay_there:
                timeline.play(ctx, in_play.drafts[name])
                in_play = ctx.pieces_in_play()
    unknown = [piece for piece in new if state.tracked[piece.id].name is None and not piece.shape]
    if in_play and len(unknown) == 1 and (name := _the_one_expected(ctx, in_play)):
        _give_name(ctx, unknown[0].id, name)
    if in_play:
        _doubt_those_out_of_play(ctx, in_play, gone, observation.flick)
    ids = _ids({**before, **state.tracked}, in_play)
    flick = observation.flick and _flick_in_play(observation.flick, ids, in_play)
    moved = [p for p in followed if flick and ids.get(p.id) in flick.paths and p.id in before]
    in_the_flick = {p.name for t, p in before.items() if flick and ids.get(t) in flick.paths}
    by_sight = _names_by_sight(ctx, moved, in_the_flick)
    if flick and _rename(ctx, by_sight):
        # The paths have crossed over, so only the places before and after can be trusted.
        flick, ids = flick.model_copy(update={"trust": 0.0}), _ids(state.tracked, in_play)
    pieces = [
        Piece(id=ids[p.id], x=p.x, y=p.y) if p.id in ids else p
        for p in observation.pieces
        if not p.covered and (p.id in ids or not p.id.startswith(UNNAMED))
    ]
    unconfirmed = [p.id for p in moved if p.id not in by_sight and is_disc_id(ids.get(p.id, ""))]
    confirmed = by_sight and len(unconfirmed) < 2
    if flick and not confirmed and _may_be_mixed_up(ctx, flick, [piece.id for piece in pieces]):
        _drop_names(ctx, unconfirmed)
    return observation.model_copy(update={"pieces": tuple(pieces), "flick": flick})


def _names_by_sight(
    ctx: Context, moved: Iterable[Piece], names: Collection[str | None]
) -> dict[str, str]:
    """By track, for those whose pictures the camera has sent again."""
    pictures = {name: look for name, look in ctx.state.looks.items() if name in names}
    return {p.id: name for p in moved if (name := looks.recognised(p.look, pictures))}


def _rename(ctx: Context, names: Mapping[str, str]) -> bool:
    """Gives each track its name, and says if any changed. Two tracks may swap names."""
    state, before = ctx.state, ctx.state.tracked
    for track, name in names.items():
        if (was := state.tracked[track].name) != name:
            holder = next((t for t, piece in state.tracked.items() if piece.name == name), None)
            _give_name(ctx, track, name)
            if holder and was:
                _give_name(ctx, holder, was)
    return state.tracked is not before


def _may_be_mixed_up(ctx: Context, flick: TrackedFlick, seen: Collection[str]) -> bool:
    """Two discs that meet head on can be taken for each other, and a wrong name would last."""
    turn, discs = ctx.active_turn(), [piece for piece in flick.paths if is_disc_id(piece)]
    if turn and flick.first in discs and flick.first != turn.actor:
        return turn.actor in discs or turn.actor not in seen
    return len(discs) > 1 and flick.trust < _HARDLY_FOLLOWED


def _doubt_those_out_of_play(
    ctx: Context, in_play: PiecesInPlay, gone: Iterable[Tracked], flick: TrackedFlick | None
) -> None:
    """Two were mixed up if a defeated disc is flicked, or stays while another is taken away."""
    absent = {name_of(piece, in_play) for piece in _absent(ctx, in_play)}
    if flick:
        suspects = [flick.first] if absent else []
    else:
        suspects = list(ctx.state.tracked) if any(was.name in absent for was in gone) else []
    playing = {*_SMALL_PIECES, *(name_of(piece, in_play) for piece in in_play.pieces)}
    _drop_names(
        ctx, [t for t, p in ctx.state.tracked.items() if t in suspects and p.name not in playing]
    )


def doubt_the_fallen(ctx: Context, fell: Iterable[str], in_play: PiecesInPlay) -> None:
    """If the players say that a disc fell, then the one that lies there in its name is another."""
    names = {name_of(piece, in_play) for piece in fell}
    _drop_names(ctx, [track for track, piece in ctx.state.tracked.items() if piece.name in names])


def _drop_names(ctx: Context, tracks: Iterable[str]) -> None:
    tracked = ctx.state.tracked
    if unnamed := {t: replace(tracked[t], name=None) for t in tracks if tracked[t].name}:
        ctx.state.tracked = {**tracked, **unnamed}


def _ids(tracked: Mapping[str, Tracked], in_play: PiecesInPlay | None) -> dict[str, str]:
    by_character = {name: piece for piece, name in in_play.characters.items()} if in_play else {}
    return {
        track: by_character.get(piece.name, piece.name)
        for track, piece in tracked.items()
        if piece.name and (piece.name in by_character or _is_an_id(piece.name, in_play))
    }


def _is_an_id(name: str, in_play: PiecesInPlay | None) -> bool:
    plain = is_disc_id(name) and not (in_play and name in in_play.characters)
    return plain or name in (BALL, *_SMALL_PIECES)


def _name_without_asking(
    ctx: Context, piece: Piece, gone: Iterable[Tracked], in_play: PiecesInPlay | None
) -> str | None:
    state = ctx.state
    lying = {each.name for each in state.tracked.values()}
    if piece.sticker:
        return name_of(piece.sticker, in_play) if in_play else piece.sticker
    if piece.shape:
        names = [SHOT] if piece.shape == "shot" else CRATE_IDS
        return next((name for name in names if name not in lying), "")
    for was in gone:
        # The camera has begun afresh, and nothing has been moved.
        unlike = was.look and piece.look and looks.distance(was.look, piece.look) > 2 * looks.ALIKE
        if _lies_where(piece, was) and not unlike and (not was.name or was.name not in lying):
            return was.name
    absent = {name: look for name, look in state.looks.items() if name not in lying}
    wanted = {name_of(each, in_play) for each in _absent(ctx, in_play)} if in_play else set()
    name = looks.recognised(piece.look, state.looks)
    if name and name in lying and wanted and wanted <= absent.keys():
        return name  # Its name had passed to another disc.
    name = looks.recognised(piece.look, absent)
    if name and in_play and any(map(is_disc_id, wanted)) and _is_left_out(name, in_play):
        name = None  # A character's disc serves as a plain one in this match.
    if name and is_disc_id(name) and wanted - state.looks.keys():
        # Plain discs may all look alike, and one that has not been shown yet may be this one.
        return None
    return name or looks.recognised(
        piece.look,
        {n: absent[n] for n in wanted & absent.keys()} if wanted <= absent.keys() else {},
    )


def _lies_where(piece: Piece, was: Tracked) -> bool:
    return math.dist(was.at, (piece.x, piece.y)) < _SAME_PLACE_MM


def _is_left_out(name: str, in_play: PiecesInPlay) -> bool:
    """A character that was learnt in another match."""
    return not (in_play.drafts or name in in_play.characters.values() or _is_an_id(name, None))


def _absent(ctx: Context, in_play: PiecesInPlay) -> list[str]:
    lying = {piece.name for piece in ctx.state.tracked.values()}
    return [piece for piece in in_play.pieces if name_of(piece, in_play) not in lying]


def _to_be_shown(ctx: Context, in_play: PiecesInPlay) -> str | None:
    """The next piece whose picture the table needs."""
    absent, state = _absent(ctx, in_play), ctx.state
    unseen = (piece for piece in absent if name_of(piece, in_play) not in state.looks)
    return next((piece for piece in unseen if piece not in state.done_without), None)


def _the_one_expected(ctx: Context, in_play: PiecesInPlay) -> str | None:
    """The piece that is the only one missing, or that the screen has asked for."""
    absent = _absent(ctx, in_play)
    asked = any(prompt.key == KEY and not prompt.page.is_question for prompt in ctx.state.prompts)
    piece = absent[0] if len(absent) == 1 else _to_be_shown(ctx, in_play) if asked else None
    return piece and name_of(piece, in_play)


def _give_name(ctx: Context, track: str, name: str) -> None:
    state = ctx.state
    piece = replace(state.tracked[track], name=name)
    others = {
        t: replace(p, name=None) if name and p.name == name else p for t, p in state.tracked.items()
    }
    state.tracked = others | {track: piece}
    # A table that started after its camera has no picture of the pieces that already lay there.
    is_news = name not in state.looks or (piece.look and not state.looks[name])
    if name and is_news and name not in _SMALL_PIECES:
        state.looks = {**state.looks, name: piece.look}
        ctx.events.append(Event("learnt", data={"name": name}))


def _flick_in_play(
    flick: TrackedFlick, ids: Mapping[str, str], in_play: PiecesInPlay | None
) -> TrackedFlick:
    allowed = {SHOT, *in_play.pieces, *in_play.crates} if in_play else set()
    ids = {track: piece for track, piece in ids.items() if piece in allowed} | {TERRAIN: TERRAIN}
    contacts = [
        each.model_copy(update={"pair": tuple(ids[piece] for piece in each.pair)})
        for each in flick.contacts
        if all(piece in ids for piece in each.pair)
    ]
    changes = {
        "first": ids.get(flick.first, UNNAMED),
        "paths": {ids[track]: path for track, path in flick.paths.items() if track in ids},
        "contacts": tuple(contacts),
        "fell": tuple(ids[track] for track in flick.fell if track in ids),
        "trust": flick.trust * (1 if flick.paths.keys() <= ids.keys() else _WITH_AN_UNKNOWN_PIECE),
    }
    return flick.model_copy(update=changes)


def follow_the_match(ctx: Context) -> None:
    """A new match, a draft or an answer changes which of the pieces have ids."""
    state = ctx.state
    if not state.tracked or state.camera.due is not None or not (in_play := ctx.pieces_in_play()):
        return
    ids, positions = _ids(state.tracked, in_play), state.camera.positions
    places = {piece: state.tracked[track].at for track, piece in ids.items()}
    if places != positions.places:
        unsure = tuple(piece for piece in positions.unsure if piece in places)
        positions = replace(positions, places=places, unsure=unsure)
        state.camera = replace(state.camera, positions=positions)
        if observation := state.camera.observation:
            # A press is judged against it, and must not find that a disc has gone.
            seen = [Piece(id=p, x=x, y=y) for p, (x, y) in places.items()]
            pieces = tuple(piece for piece in seen if not observation.hides(piece.x, piece.y))
            observation = observation.model_copy(update={"pieces": pieces})
            state.camera = replace(state.camera, observation=observation)


def unnamed_places(ctx: Context) -> dict[str, Point]:
    return {track: piece.at for track, piece in ctx.state.tracked.items() if piece.name is None}


def naming_prompt(ctx: Context) -> Prompt | None:
    """Between flicks, while a piece that is in play is not known to be on the table."""
    state, camera = ctx.state, ctx.config.camera
    if not (camera and camera.tracking and ctx.source.sees_pieces) or state.flicks.pending:
        return None
    in_play = ctx.pieces_in_play()
    if in_play is None or in_play.drafts or not (absent := _absent(ctx, in_play)):
        return None

    def label(piece: str) -> str:
        return (
            "the ball" if piece == BALL else f"{piece} {in_play.characters.get(piece, '')}".strip()
        )

    if track := next(iter(unnamed_places(ctx)), None):
        choices = [
            Choice(
                label(piece)[0].upper() + label(piece)[1:],
                {"do": "name-piece", "track": track, "piece": piece},
            )
            for piece in absent
        ]
        choices.append(Choice("It is not in play", {"do": "name-piece", "track": track}, "ok"))
        return Prompt(None, "Which disc is ringed on the map?", choices, kind="ruling", anyone=True)
    if (piece := _to_be_shown(ctx, in_play)) is None or ctx.active_turn():
        return None
    # Not on OK, which a player who has just started the match may press again.
    skip = Choice("Go on without showing them", {"do": "name-piece"}, 6)
    detail = "Picture up, and then take your hand away. The table learns each disc once"
    return Prompt(None, f"Put {label(piece)} on the table", [skip], detail, anyone=True)


def name_piece(ctx: Context, command: Json) -> None:
    state, given, in_play = ctx.state, parse(NamePiece, command, "name-piece"), ctx.pieces_in_play()
    if in_play is None or given.track not in (None, *state.tracked):
        raise Refusal("not-offered", "The camera is not asking about that piece.")
    if given.piece not in (None, *in_play.pieces):
        raise Refusal("off-table", f"There is no piece {quote(given.piece)} in play.")
    if given.track is None:
        state.done_without = (*state.done_without, *_absent(ctx, in_play))
    else:
        _give_name(ctx, given.track, name_of(given.piece, in_play) if given.piece else "")
        absent, unnamed = _absent(ctx, in_play), list(unnamed_places(ctx))
        if given.piece and len(absent) == len(unnamed) == 1:
            _give_name(ctx, unnamed[0], name_of(absent[0], in_play))


def mix_up_choices(ctx: Context) -> list[Choice]:
    if not (ctx.state.tracked and ctx.source.sees_pieces):
        return []
    return [Choice("The discs are mixed up", {"do": "forget-pieces"}, None, "Name each one again")]


def forget_pieces(ctx: Context, command: Json) -> None:
    """Their pictures go too, since a wrong name was learnt with one."""
    state = ctx.state
    discs = {t: p for t, p in state.tracked.items() if p.name not in _SMALL_PIECES}
    names = {piece.name for piece in discs.values()}
    state.looks = {name: look for name, look in state.looks.items() if name not in names}
    state.tracked = {**state.tracked, **{t: replace(p, name=None) for t, p in discs.items()}}
    state.correcting = False
