"""What every page of ours is served with: strict headers, same-origin checks, errors as JSON.

Pages hold no inline script or style, so a name that slipped into markup still could not run.
"""

import contextlib
import logging
import os
import re
from collections.abc import AsyncIterator
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from dueltable.errors import DuelTableError, Refusal
from dueltable.messages.wire import MAX_BYTES, Json, decode, encode
from dueltable.services.web.address import WebAddress

SHARED = Path(__file__).parent / "static" / "shared"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'; connect-src 'self'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
# Named here because Windows' registry can call a script text/plain, which a module must not be.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_QUIET = logging.getLogger(f"{__name__}.http")


class Denial(Refusal):
    """A refusal with its own HTTP status. A plain `Refusal` from a handler is a 400."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(code, message)
        self.status = status


def new_app(largest_body: int = MAX_BYTES) -> web.Application:
    """It serves the common style sheet and modules under `/shared/`."""
    app = web.Application(middlewares=[_guard], client_max_size=largest_body)
    app.on_response_prepare.append(_add_headers)
    add_files(app, "/shared", SHARED)
    return app


def add_files(app: web.Application, prefix: str, folder: Path) -> None:
    """A route for each file that is there now, so no request ever names a path."""
    for path in sorted(folder.iterdir()):
        if path.suffix in _TYPES:
            add_file(app, f"{prefix}/{path.name}", path)


def add_file(app: web.Application, route: str, path: Path) -> None:
    headers = {"Content-Type": f"{_TYPES[path.suffix]}; charset=utf-8", "Cache-Control": "no-cache"}

    async def send(request: web.Request) -> web.FileResponse:
        return web.FileResponse(path, headers=headers)

    app.router.add_get(route, send)


def answer(value: object, status: int = 200) -> web.Response:
    return web.Response(body=encode(value), status=status, content_type="application/json")


async def body_of(request: web.Request) -> Json:
    """One JSON object of at most 64 KiB."""
    return decode(await request.read())


def bearer(request: web.Request) -> str:
    """The token in the Authorization header, or nothing."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


@contextlib.asynccontextmanager
async def listening(app: web.Application, address: WebAddress) -> AsyncIterator[WebAddress]:
    """Gives the address with the port that it really has."""
    _QUIET.addFilter(_is_our_fault)
    runner = web.AppRunner(app, access_log=None, logger=_QUIET, shutdown_timeout=0.5)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, address.host, address.port).start()
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            raise DuelTableError(
                f"The web server cannot listen at {address}: {cause}. Name another host or port."
            ) from None
        yield WebAddress(address.host, runner.addresses[0][1])
    finally:
        await runner.cleanup()


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A browser that tries HTTPS first, or walks out of range, is not worth a traceback."""
    from aiohttp.http import HttpProcessingError

    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | ConnectionError)


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        if request.method not in ("GET", "HEAD") or "Upgrade" in request.headers:
            _check_origin(request)
        return await handler(request)
    except web.HTTPRequestEntityTooLarge:
        return _refuse(Denial(413, "too-large", "The request is too large."))
    except Refusal as refusal:
        return _refuse(refusal)


def _check_origin(request: web.Request) -> None:
    """Browsers name the page that asks. Other programs name none, and pass."""
    origin = request.headers.get("Origin")
    with contextlib.suppress(ValueError):
        if origin is None or urlsplit(origin).netloc.lower() == request.host.lower():
            return
    raise Denial(403, "wrong-origin", "Only this server's own pages may ask that.")


def _refuse(refusal: Refusal) -> web.Response:
    status = refusal.status if isinstance(refusal, Denial) else 400
    error = {"code": refusal.code, "message": refusal.message}
    response = answer({"ok": False, "error": error}, status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Before Safari 15.4, 'self' did not cover a WebSocket.
    sockets = f" ws://{request.host}" if re.fullmatch(r"[a-zA-Z0-9.:-]+", request.host) else ""
    response.headers.update(_HEADERS | {"Content-Security-Policy": _POLICY + sockets})
    response.headers.setdefault("Cache-Control", "no-store")
