"""All that the bridge tells its nodes: their settings, and which LEDs to light."""

from collections.abc import Callable, Sequence
from functools import partial

from dueltable.hardware.serial.settings_upload import SettingsUpload
from dueltable.messages.host_lines import LEDS_FRESH_SECONDS, leds_line
from dueltable.messages.serial_lines import NodeLine
from dueltable.messages.state import State
from dueltable.services.bridge.lights import lit_inputs
from dueltable.table_file.model import TableFile
from dueltable.table_file.node_settings import settings_of

_REPEAT_LEDS_SECONDS = LEDS_FRESH_SECONDS / 3


class Downlink:
    def __init__(self, table: TableFile, send: Callable[[str, bytes], None]) -> None:
        settings = settings_of(table)
        self.briefings = {
            node_id: SettingsUpload(node_id, wanted.lines(), partial(send, node_id))
            for node_id, wanted in settings.items()
        }
        self._panels = {
            node_id: [panel for panel in table.panels if panel.node == node_id]
            for node_id, wanted in settings.items()
            if wanted.role == "panel"
        }
        self._send = send
        self._leds = dict.fromkeys(self._panels, leds_line([]))
        self._shown: dict[str, tuple[bytes, float]] = {}

    @property
    def has_leds(self) -> bool:
        return bool(self._panels)

    def node_arrived(self, node_id: str, now: float) -> None:
        """It has connected or restarted, and may be a board that was never set up."""
        self._shown.pop(node_id, None)
        self.briefings[node_id].begin(now)

    def take_lines(self, node_id: str, lines: Sequence[NodeLine], now: float) -> None:
        for line in lines:
            self.briefings[node_id].take(line, now)

    def take_state(self, payload: bytes, now: float) -> None:
        """Nothing is lit if the state has been cleared or makes no sense."""
        state = State.read(payload) or State(seq=0)
        for node_id, panels in self._panels.items():
            self._leds[node_id] = leds_line(lit_inputs(panels, state))
        self._light(now)

    def poll(self, now: float) -> None:
        for briefing in self.briefings.values():
            briefing.poll(now)
        self._light(now)

    def _light(self, now: float) -> None:
        for node_id, line in self._leds.items():
            shown, shown_at = self._shown.get(node_id, (None, now))
            due = line != shown or now - shown_at > _REPEAT_LEDS_SECONDS
            if due and self.briefings[node_id].listens:
                self._shown[node_id] = line, now
                self._send(node_id, line)
