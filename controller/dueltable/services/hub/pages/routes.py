"""The site's addresses. Every POST but the login is the organiser's; the rest is open to all."""

import io
import time
from pathlib import Path

import segno
from aiohttp import web
from pydantic import BaseModel, ConfigDict

from dueltable.errors import DuelTableError, Refusal, quote
from dueltable.messages.wire import Json
from dueltable.services.hub import exports, roster
from dueltable.services.hub.actions import act
from dueltable.services.hub.event_state import Tournament
from dueltable.services.hub.pages import views
from dueltable.services.hub.pages.feed import Feed
from dueltable.services.hub.pages.login import Login
from dueltable.services.hub.service import Hub
from dueltable.services.hub.tables import natural_order
from dueltable.services.hub.timeline import as_it_stands
from dueltable.services.web.address import WebAddress
from dueltable.services.web.site import (
    Denial,
    add_file,
    add_files,
    answer,
    bearer,
    body_of,
    new_app,
)
from dueltable.table.match.timeline import name_of
from dueltable.validation import parse

_STATIC = Path(__file__).parent / "static"
_PAGES = {"/": "crowd", "/organiser": "organiser", "/overlay": "overlay", "/match/{id}": "match"}
_LARGEST_LIST = 4 * 2**20


class _TableCommand(BaseModel):
    model_config = ConfigDict(strict=True)

    table: str
    if_seq: int
    """Of the state that the organiser was looking at."""
    command: Json


class Site:
    def __init__(self, hub: Hub, login: Login) -> None:
        self.address = WebAddress()
        self.feed = Feed(hub, login.accepts)
        self.app = app = new_app(_LARGEST_LIST)
        self._hub = hub
        self._login = login
        add_files(app, "/hub", _STATIC)
        for route, page in _PAGES.items():
            add_file(app, route, _STATIC / f"{page}.html")
        app.router.add_get("/api/live", self.feed.broadcaster.serve)
        app.router.add_get("/api/tables", self._tables)
        app.router.add_get("/api/event", self._event)
        app.router.add_get("/api/choices", self._choices)
        app.router.add_get("/api/matches/{id}", self._match)
        app.router.add_get("/api/{what:standings|results}.{form:csv|json}", self._export)
        app.router.add_get("/qr.svg", self._qr_code)
        app.router.add_post("/api/login", self._log_in)
        app.router.add_post("/api/logout", self._log_out)
        app.router.add_post("/api/action", self._action)
        app.router.add_post("/api/command", self._command)
        app.router.add_post("/api/names", self._names)

    async def _tables(self, request: web.Request) -> web.Response:
        now = time.monotonic()
        tables = sorted(self._hub.table_bus.tables.values(), key=lambda t: natural_order(t.id))
        return answer(
            [
                {
                    "id": t.id,
                    "online": t.is_online(now),
                    "twin": t.has_twin(now),
                    "state": t.whole_state(),
                }
                for t in tables
            ]
        )

    def _tournament_in(self, request: web.Request) -> Tournament | None:
        if (number := request.query.get("tournament")) is None:
            return None
        if tournament := views.chosen(self._hub.event, number):
            return tournament
        raise Denial(404, "no-tournament", f"There is no tournament {quote(number)}.")

    async def _event(self, request: web.Request) -> web.Response:
        event = self._hub.event
        tournament = self._tournament_in(request) or event.tournament
        shown = {
            "standings": views.league(event, tournament),
            "schedule": views.schedule(event),
            "bracket": views.tree(event, tournament),
        }
        return answer(views.summary(event, tournament) | shown)

    async def _choices(self, request: web.Request) -> web.Response:
        return answer(views.choices())

    async def _match(self, request: web.Request) -> web.Response:
        hub, match = self._hub, request.match_info["id"]
        if (shown := views.match_view(hub.event, match)) is None:
            raise Denial(404, "no-match", "That match has not ended, or was not played here.")
        moments = await hub.in_worker(lambda: as_it_stands(hub.store.moments(match)))
        return answer(shown | {"timeline": moments})

    async def _export(self, request: web.Request) -> web.Response:
        what = request.match_info["what"]
        rows = exports.rows_of(self._hub.event, what, self._tournament_in(request))
        if request.match_info["form"] == "json":
            return answer(rows)
        return web.Response(
            body=exports.as_csv(what, rows),
            content_type="text/csv",
            charset="utf-8",
            headers={"Content-Disposition": f'attachment; filename="{what}.csv"'},
        )

    async def _qr_code(self, request: web.Request) -> web.Response:
        if (address := self.address.as_others_see_it()).is_loopback:
            return web.Response(status=204)
        picture = io.BytesIO()
        segno.make(address.url).save(picture, kind="svg", light="#fff", border=2, omitsize=True)
        return web.Response(body=picture.getvalue(), content_type="image/svg+xml")

    async def _log_in(self, request: web.Request) -> web.Response:
        password = str((await body_of(request)).get("password"))
        token = self._login.attempt(password, str(request.remote))
        await self._record(request, "Logged in.")
        return answer({"ok": True, "token": token})

    async def _log_out(self, request: web.Request) -> web.Response:
        self._require_organiser(request)
        try:
            self._login.revoke(bearer(request))
        except DuelTableError as error:
            raise Denial(503, "storage", str(error)) from None
        await self._record(request, "Logged out.")
        return answer({"ok": True})

    def _require_organiser(self, request: web.Request) -> None:
        if not self._login.accepts(bearer(request)):
            raise Denial(401, "no-token", "Log in first.")

    async def _record(self, request: web.Request, text: str) -> None:
        """For what has happened whether or not it can be logged."""
        try:
            await self._hub.change(lambda _: [(_who(request), text)])
        except DuelTableError as error:
            self._hub.problem = str(error)
        self.feed.refresh()

    async def _action(self, request: web.Request) -> web.Response:
        self._require_organiser(request)
        hub, body = self._hub, await body_of(request)
        try:
            (line,) = await hub.change(
                lambda event: [(_who(request), act(event, body, hub.unavailable_tables()))]
            )
        except Refusal:
            raise
        except DuelTableError as error:
            raise Denial(503, "storage", str(error)) from None
        self.feed.refresh()
        return answer({"ok": True, "text": line.text, "step": max(hub.event.steps, default=None)})

    async def _command(self, request: web.Request) -> web.Response:
        self._require_organiser(request)
        given = parse(_TableCommand, await body_of(request), "command")
        table, now = self._hub.table_bus.tables.get(given.table), time.monotonic()
        if table is None or not table.is_online(now) or table.has_twin(now):
            raise Refusal("refused", f"Table {quote(given.table)} is offline, or shares its id.")
        figures = [f"{k} {v}" for k, v in given.command.items() if k in ("life", "score")]
        sent = f"Sent table {table.id}: {' '.join([name_of(given.command), *figures])}."
        try:
            await self._hub.table_bus.command(table, given.command, given.if_seq)
        except Refusal as refusal:
            await self._record(request, f"{sent} {refusal.message}")
            raise
        await self._record(request, sent)
        return answer({"ok": True, "text": sent})

    async def _names(self, request: web.Request) -> web.Response:
        """Reads a list of players, and enters nobody."""
        self._require_organiser(request)
        raw, source = await request.read(), request.query.get("file", "The list")
        column = request.query.get("column")
        found = await self._hub.in_worker(lambda: roster.read_names(raw, source, column))
        return answer({"ok": True, **found._asdict()})


def _who(request: web.Request) -> str:
    return f"Organiser at {request.remote}"
