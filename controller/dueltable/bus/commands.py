"""Sends commands to a daemon, and waits for their results."""

import asyncio
import contextlib
import uuid
from collections.abc import Callable

from dueltable.errors import Refusal
from dueltable.messages.results import Accepted, Refused, Result
from dueltable.messages.wire import Json

RESEND_SECONDS = 1.0


def with_new_id(command: Json) -> Json:
    return command | {"id": uuid.uuid4().hex}


class CommandSender:
    """Its owner subscribes to the results, and passes each to `receive`."""

    def __init__(
        self, publish: Callable[[Json], None], resend_seconds: float = RESEND_SECONDS
    ) -> None:
        self._publish = publish
        self._resend_seconds = resend_seconds
        self._waiting: dict[asyncio.Future[Accepted | Refused], object] = {}
        """The id that each waits for. A command and its retry may wait for the same one."""

    def post(self, command: Json) -> None:
        """Sends it once, and does not wait."""
        self._publish(with_new_id(command))

    async def send(self, command: Json, seconds: float | None) -> Accepted | Refused:
        """Resends under the same id, which the daemon applies once. Raises TimeoutError."""
        command = command if "id" in command else with_new_id(command)
        result: asyncio.Future[Accepted | Refused] = asyncio.get_running_loop().create_future()
        self._waiting[result] = command["id"]
        try:
            async with asyncio.timeout(seconds):
                while not result.done():
                    self._publish(command)
                    await asyncio.wait([result], timeout=self._resend_seconds)
        finally:
            del self._waiting[result]
        return result.result()

    async def apply(self, command: Json, seconds: float | None) -> None:
        """As `send`, but raises the daemon's Refusal."""
        if isinstance(result := await self.send(command, seconds), Refused):
            raise Refusal(result.error.code, result.error.message)

    def receive(self, payload: bytes) -> None:
        with contextlib.suppress(ValueError):
            result = Result.model_validate_json(payload).root
            for future, command_id in self._waiting.items():
                if command_id == result.id and not future.done():
                    future.set_result(result)
