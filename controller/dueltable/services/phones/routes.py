"""The pages, and the HTTP interface behind them."""

import time
from pathlib import Path
from typing import Annotated

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field

from dueltable.games.help import pages_of, terms_of
from dueltable.games.registry import find_game
from dueltable.games.setup import unnamed
from dueltable.messages.results import Accepted, Refused
from dueltable.messages.state import State
from dueltable.messages.stats import Stats
from dueltable.messages.wire import Json
from dueltable.services.phones.gateway import Gateway
from dueltable.services.phones.relay import naming, stamped
from dueltable.services.phones.seating import SeatStatus
from dueltable.services.web import site
from dueltable.services.web.site import Denial
from dueltable.stats.spreadsheet import as_csv
from dueltable.validation import parse

_PAGES = Path(__file__).parent / "static" / "table"
_STATUSES = {"not-your-seat": 403, "bad-command": 400, "unknown-command": 400, "storage": 503}

_AT_THE_PANEL = ("players", "type", "rename-player", "merge-players", "forget-player")
"""A phone names only its own seat."""


class _Join(BaseModel):
    model_config = ConfigDict(strict=True)

    seat: Annotated[str, Field(pattern="^[A-Z]$")]
    key: Annotated[str, Field(min_length=16, max_length=200)]
    code: str = ""
    replace: bool = False


class _Naming(BaseModel):
    model_config = ConfigDict(strict=True, str_strip_whitespace=True)

    name: Annotated[str, Field(max_length=40)]


def table_app(gateway: Gateway) -> web.Application:
    app, api = site.new_app(), _Api(gateway)
    site.add_files(app, "/table", _PAGES)
    site.add_file(app, "/", _PAGES / "page.html")
    site.add_file(app, "/seat/{seat:[A-Z]}", _PAGES / "page.html")
    site.add_file(app, "/stats", _PAGES / "stats.html")
    app.router.add_get("/stats.csv", api.stats_csv)
    app.router.add_get("/api/stats", api.stats)
    app.router.add_get("/api/state", api.state)
    app.router.add_get("/api/live", gateway.broadcaster.serve)
    app.router.add_get("/api/seat", api.seat)
    app.router.add_get("/api/help/{game}", _help)
    app.router.add_post("/api/join", api.join)
    app.router.add_post("/api/name", api.name)
    app.router.add_post("/api/leave", api.leave)
    app.router.add_post("/api/command", api.command)
    return app


async def _help(request: web.Request) -> web.Response:
    game = find_game(request.match_info["game"])
    pages = [page._asdict() for page in pages_of(game)]
    return site.answer({"terms": terms_of(game), "pages": pages})


def _asked_of(seat: str, state: State) -> list[int]:
    return [prompt.id for prompt in state.prompts if prompt.seat == seat]


def _answer(result: Accepted | Refused, command_id: object) -> web.Response:
    status = _STATUSES.get(result.error.code, 409) if isinstance(result, Refused) else 200
    return site.answer(result.dump() | {"id": command_id}, status)


class _Api:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._seating = gateway.seating

    async def state(self, request: web.Request) -> web.Response:
        view = self._gateway.table.view
        return self._view(view.json if view else None)

    async def stats(self, request: web.Request) -> web.Response:
        return self._view(self._stats().dump())

    async def stats_csv(self, request: web.Request) -> web.Response:
        headers = {"Content-Disposition": 'attachment; filename="league.csv"'}
        body = as_csv(self._stats())
        return web.Response(body=body, content_type="text/csv", charset="utf-8", headers=headers)

    def _stats(self) -> Stats:
        if self._gateway.stats is None:
            raise Denial(503, "offline", self._gateway.stale or "The statistics are on their way.")
        return self._gateway.stats

    async def seat(self, request: web.Request) -> web.Response:
        status = self._seat_status(request)
        return self._view(self._gateway.seen_from(status.seat, status.match_seats.match))

    async def join(self, request: web.Request) -> web.Response:
        asked = parse(_Join, await site.body_of(request), "join")
        state, before = self._live_state(), self._seating.open.holders.get(asked.seat)
        newcomer = self._seating.changes_hands(asked.seat, asked.key)
        holder = self._seating.take(
            asked.seat, asked.key, asked.code, time.time(), replace=asked.replace
        )
        if before and before is not holder:
            self._gateway.announce(f"Seat {asked.seat} has moved to another phone.")
        if self._seating.in_lobby and before is not holder:
            holder.name = holder.name or ("" if newcomer else state.names.get(asked.seat, ""))
            self._gateway.table.commands.post(naming(asked.seat, holder.name))
        self._gateway.settle()
        # The prompts depend on who is seated, so the table must know before the phone chooses.
        seated = {"do": "phones", "seats": sorted(self._seating.open.holders)}
        if before is not holder:
            await self._gateway.relay.ask(asked.seat, seated)
        return site.answer({"ok": True, "seat": asked.seat, "token": holder.token})

    async def name(self, request: web.Request) -> web.Response:
        self._seat_status(request)
        name = parse(_Naming, await site.body_of(request), "name").name
        status = self._seat_status(request)
        state = self._live_state()
        nameless = any((p.seat, p.name) == (status.seat, unnamed(p.seat)) for p in state.players)
        if status.match_seats.match and not (state.unfinished and nameless):
            raise Denial(409, "not-in-lobby", "Names are changed in the lobby, between matches.")
        result = await self._gateway.relay.ask(status.seat, naming(status.seat, name))
        if result.ok:
            status.holder.name = name
            self._gateway.settle()
        return _answer(result, None)

    async def leave(self, request: web.Request) -> web.Response:
        status = self._seat_status(request)
        self._seating.leave(status)
        if status.match_seats.match is None:
            self._gateway.table.commands.post(naming(status.seat, ""))
        self._gateway.settle()
        return site.answer({"ok": True})

    async def command(self, request: web.Request) -> web.Response:
        self._seat_status(request)
        given = await site.body_of(request)
        # The seat may have changed hands while the body was on its way.
        status, state = self._seat_status(request), self._live_state()
        command = stamped(given, status)
        if status.match_seats.match is None:
            command = self._for_the_lobby(command, state)
        elif state.over and given.get("prompt") not in (None, *_asked_of(status.seat, state)):
            raise Denial(403, "match-over", "That match is over. Take a seat for the next one.")
        result = await self._gateway.relay.ask(status.seat, command)
        return _answer(result, given.get("id"))

    def _for_the_lobby(self, command: Json, state: State) -> Json:
        """The lobby belongs to no seat, so only what it offers is passed on, and without one."""
        asked = {k: v for k, v in command.items() if k not in ("id", "seat", "match", "if_seq")}
        if self._seating.in_lobby and not state.correcting and asked.get("do") not in _AT_THE_PANEL:
            for prompt in (prompt for prompt in state.prompts if prompt.seat is None):
                back = {"do": "back", "prompt": prompt.id}
                if asked in [choice.command for choice in (*prompt.choices, *prompt.further)]:
                    return asked | {"id": command["id"]}
                if asked in (back, {"do": "back"}) and prompt.follow_up:
                    return back | {"id": command["id"]}
        raise Denial(409, "prompt-closed", "The lobby is not offering that.")

    def _seat_status(self, request: web.Request) -> SeatStatus:
        if status := self._seating.status_of(site.bearer(request)):
            return status
        raise Denial(401, "no-token", "That needs a seat's token for this match. Scan its code.")

    def _live_state(self) -> State:
        state, stale = self._gateway.table.state, self._gateway.stale
        if stale or state is None:
            raise Denial(503, "offline", stale or "")
        return state

    def _view(self, view: Json | None) -> web.Response:
        stale = self._gateway.stale
        if view is None:
            raise Denial(503, "offline", stale or "")
        return site.answer(view | {"stale": stale} if stale else view)
