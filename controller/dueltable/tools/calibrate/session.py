"""Leads the operator through the drills. A shot ends on a press, so that a miss counts too."""

from collections.abc import Sequence

from dueltable.errors import DuelTableError
from dueltable.messages.host_lines import capture_line, input_line, piezo_line
from dueltable.messages.serial_lines import MAX_PEAK
from dueltable.referee.calibration.drills import SOUND_OF, Drill, Trial
from dueltable.referee.sounds import Knock
from dueltable.table.flick_machine import THUMP_AFTER, THUMP_BEFORE
from dueltable.table_file.model import Sensor, TableFile
from dueltable.table_file.node_settings import settings_of, tuning_of
from dueltable.tools.calibrate.hardware_reader import ANSWER_SECONDS, HardwareReader, within
from dueltable.tools.calibrate.measurements import Measurements
from dueltable.tools.calibrate.operator import HOW, STOP, Operator, instruction

SHOT_SECONDS = 3.0
"""Sounds longer than this before OK came from setting the shot up."""
LOWEST_THRESHOLD = 5
_ABOVE_HISS = 2
_STILL_SECONDS = 2.0
_DOUBLE_PRESS_SECONDS = 0.5


class Session:
    def __init__(
        self,
        table: TableFile,
        reader: HardwareReader,
        operator: Operator,
        measurements: Measurements,
    ) -> None:
        self._table, self._reader, self._operator, self._measurements = (
            table,
            reader,
            operator,
            measurements,
        )
        self._piezos = {s.id: s for s in table.sensors if s.piezo is not None}
        self._obedient: set[str | None] = set()
        self._pressed_at = float("-inf")

    async def run(self, drills: dict[Drill, int]) -> None:
        self._operator.say("Keep the table still for a moment.")
        await self._send_settings()
        if not self._measurements.trials:
            await self._find_floors()
        self._operator.arrive(self._reader)
        self._operator.say(HOW)
        for number, (drill, count) in enumerate(drills.items(), 1):
            if self._measurements.taken(drill) < count:
                self._operator.say(f"\nDrill {number} of {len(drills)}. {instruction(drill)}")
            while self._measurements.taken(drill) < count and await self._take_shot(drill, count):
                pass

    async def _send_settings(self) -> None:
        """Nothing is saved, so a node has its own settings again at its next reset."""
        for node_id, settings in settings_of(self._table).items():
            floors = {
                sensor.piezo: self._measurements.floors.get(sensor.id)
                for sensor in self._piezos.values()
                if sensor.node == node_id
            }
            lines = [input_line(*numbered) for numbered in enumerate(settings.inputs)]
            for piezo, tuning in enumerate(settings.piezos):
                threshold = floors.get(piezo) or tuning.threshold
                lines.append(piezo_line(piezo, tuning._replace(threshold=threshold)))
            for line in lines:
                if not await self._reader.tell(node_id, line):
                    self._operator.say(f'Node "{node_id}" takes no settings, so it keeps its own.')
                    self._obedient.discard(node_id)
                    break
            else:
                self._obedient.add(node_id)

    async def _find_floors(self) -> None:
        """The lowest threshold at which each piezo is silent while nothing happens."""
        reader, floors = self._reader, self._measurements.floors
        for sensor in self._tunable(list(self._piezos)):
            hiss = 0
            await reader.tell(str(sensor.node), capture_line(sensor.piezo or 0, "now"))
            if await within(ANSWER_SECONDS, lambda: reader.waveforms.get(sensor.id)):  # noqa: B023
                quiet = reader.waveforms.pop(sensor.id)
                self._measurements.waveforms[sensor.id] = {"quiet": quiet}
                hiss = max(abs(swing) for _, swing in quiet.points())
            await self._set_floor(sensor, max(hiss * _ABOVE_HISS, LOWEST_THRESHOLD))
        reader.knocks.clear()
        await self._operator.keep_still(_STILL_SECONDS)
        for sensor in self._tunable(list(floors)):
            # Hum repeats. One knock was the operator, and must not deafen the sensor.
            peaks = sorted(knock.peak for knock in reader.knocks if knock.sensor == sensor.id)
            if len(peaks) > 2:
                await self._set_floor(sensor, round(peaks[len(peaks) // 2] * _ABOVE_HISS))

    async def _set_floor(self, sensor: Sensor, floor: int) -> None:
        tuning = tuning_of(sensor)._replace(threshold=min(floor, MAX_PEAK))
        if await self._reader.tell(str(sensor.node), piezo_line(sensor.piezo or 0, tuning)):
            self._measurements.floors[sensor.id] = tuning.threshold

    def _tunable(self, sensors: Sequence[str]) -> list[Sensor]:
        piezos = (self._piezos[sensor] for sensor in sensors if sensor in self._piezos)
        return [sensor for sensor in piezos if sensor.node in self._obedient]

    async def _take_shot(self, drill: Drill, count: int) -> bool:
        """False if the operator skips the drill."""
        reader, measurements, say = self._reader, self._measurements, self._operator.say
        breaks, label = reader.breaks, drill.strength or "hard"
        unseen = [
            sensor
            for sensor in self._tunable(drill.sensors if drill.shot in SOUND_OF else ())
            if label not in measurements.waveforms.get(sensor.id, {})
        ]
        reader.waveforms.clear()
        # A node records one piezo at a time, so those that share one take turns.
        turn = measurements.taken(drill) % max(len(unseen), 1)
        for sensor in {s.node: s for s in unseen[turn:] + unseen[:turn]}.values():
            await reader.tell(str(sensor.node), capture_line(sensor.piezo or 0))
        await self._operator.shoot(drill)
        button, knocks = await self._await_press()
        if reader.breaks != breaks or not all(node.online for node in reader.ports.nodes.values()):
            say("  Some readings were lost, so take that shot again. Check the USB cables.")
            await reader.await_nodes()
            await self._send_settings()
        elif button == "back":
            say("  Discarded. Take it again.")
        elif button == "ok":
            measurements.trials.append(Trial(drill, knocks))
            self._keep_waveforms(knocks, [sensor.id for sensor in unseen], label)
            heard = ", ".join(f"{knock.sensor} {knock.peak:g}" for knock in knocks[:5])
            say(f"  {measurements.taken(drill)}/{count}  {heard or 'nothing heard'}")
        return button != "move"

    async def _await_press(self) -> tuple[str, tuple[Knock, ...]]:
        reader = self._reader
        while True:
            button, t = await reader.presses.get()
            if button == STOP:
                raise DuelTableError("The keyboard's input closed before the last shot.")
            if button in ("ok", "back", "move") and t - self._pressed_at > _DOUBLE_PRESS_SECONDS:
                break
        began, self._pressed_at = max(self._pressed_at, t - SHOT_SECONDS), t
        knocks = tuple(
            knock
            for knock in reader.knocks
            if began < knock.t < t
            and not any(-THUMP_BEFORE <= knock.t - touch <= THUMP_AFTER for touch in reader.touches)
        )
        reader.knocks[:] = [knock for knock in reader.knocks if knock.t > t]
        return button, knocks

    def _keep_waveforms(self, knocks: Sequence[Knock], sensors: Sequence[str], label: str) -> None:
        """Only one that shows the shot itself, rather than a thump or the setting up."""
        for sensor in sensors:
            peak = max((knock.peak for knock in knocks if knock.sensor == sensor), default=0)
            if peak and (waveform := self._reader.waveforms.get(sensor)):
                swing = max(abs(swing) for _, swing in waveform.points())
                if 0.8 * peak <= swing <= 2 * peak:
                    self._measurements.waveforms.setdefault(sensor, {})[label] = waveform
