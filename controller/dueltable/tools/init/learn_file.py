"""Learns the wiring of a table file that is on disk."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from dueltable.errors import DuelTableError
from dueltable.hardware.serial.ports import usb_serial_ports
from dueltable.table_file.loader import read_table_text
from dueltable.tools.init.draft import Draft, InputSlot
from dueltable.tools.init.input_listener import Say, open_inputs
from dueltable.tools.init.saving import save
from dueltable.tools.init.wizard import Pace, WiringWizard


class Inputs(NamedTuple):
    ports: Sequence[str] = ()
    """With none, the file's own and every USB serial port."""
    keyboard: int | None = None
    """A file descriptor."""
    pin_factory: Any = None


async def learn_file(path: Path, inputs: Inputs, say: Say, pace: Pace) -> bool:
    """Whether every sensor and button was asked for. The file is valid at every moment."""
    draft = Draft(read_table_text(path), str(path))
    if not draft.unanswered():
        say(f'Nothing is left to learn. To learn a line again, delete its "# learnt" in {path}.')
        return True
    on_usb = usb_serial_ports()
    named = [node.port for node in draft.start.nodes if node.port]
    ports = inputs.ports or [*named, *on_usb]
    if ports:
        say("Looking for nodes…")
    async with open_inputs(draft.start, ports, say, inputs.pin_factory) as listener:
        needs_node = all(wire.terminal.node for wire in draft.unanswered())
        if not listener.ports and (needs_node or not listener.has_gpio):
            raise DuelTableError("There is no input to listen to, so no wiring was learnt.")
        # USB ports renumber, so those nodes are left to be found by id.
        draft.ports = {node: port for node, port in listener.ports.items() if port not in on_usb}
        listener.read_keyboard(inputs.keyboard)
        wizard = WiringWizard(draft, listener, say, lambda: save(path, draft.text().encode()), pace)
        try:
            return await wizard.run()
        finally:
            _tell_of_the_displaced(draft, say)


def _tell_of_the_displaced(draft: Draft, say: Say) -> None:
    wiring = draft.wiring()
    for wire in draft.unanswered():
        now = wiring.get(InputSlot.of(wire))
        if now is None:
            say(f"No input is free for {wire}, so it is left out.")
        elif now != wire:
            say(f"For now, {wire} is put on {now.terminal}. That is a guess.")
