"""Leads the owner through the drills. A shot ends on a press, so that a miss counts too."""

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
from dueltable.tools.calibrate.notes import Notes
from dueltable.tools.calibrate.owner import HOW, STOP, Owner, instruction

SHOT_SECONDS = 3.0
"""Sounds longer than this before OK came from setting the shot up."""
LOWEST_THRESHOLD = 5
_ABOVE_HISS = 2
_STILL_SECONDS = 2.0
_DOUBLE_PRESS_SECONDS = 0.5


class Session:
    def __init__(self, table: TableFile, ears: HardwareReader, owner: Owner, notes: Notes) -> None:
        self._table, self._ears, self._owner, self._notes = table, ears, owner, notes
        self._piezos = {s.id: s for s in table.sensors if s.piezo is not None}
        self._obedient: set[str | None] = set()
        self._pressed_at = float("-inf")

    async def run(self, drills: dict[Drill, int]) -> None:
        self._owner.say("Keep the table still for a moment.")
        await self._brief_nodes()
        if not self._notes.trials:
            await self._find_floors()
        self._owner.arrive(self._ears)
        self._owner.say(HOW)
        for number, (drill, count) in enumerate(drills.items(), 1):
            if self._notes.taken(drill) < count:
                self._owner.say(f"\nDrill {number} of {len(drills)}. {instruction(drill)}")
            while self._notes.taken(drill) < count and await self._take_shot(drill, count):
                pass

    async def _brief_nodes(self) -> None:
        """Nothing is saved, so a node has its own settings again at its next reset."""
        for node_id, settings in settings_of(self._table).items():
            floors = {
                sensor.piezo: self._notes.floors.get(sensor.id)
                for sensor in self._piezos.values()
                if sensor.node == node_id
            }
            lines = [input_line(*numbered) for numbered in enumerate(settings.inputs)]
            for piezo, tuning in enumerate(settings.piezos):
                threshold = floors.get(piezo) or tuning.threshold
                lines.append(piezo_line(piezo, tuning._replace(threshold=threshold)))
            for line in lines:
                if not await self._ears.tell(node_id, line):
                    self._owner.say(f'Node "{node_id}" takes no settings, so it keeps its own.')
                    self._obedient.discard(node_id)
                    break
            else:
                self._obedient.add(node_id)

    async def _find_floors(self) -> None:
        """The lowest threshold at which each piezo is silent while nothing happens."""
        ears, floors = self._ears, self._notes.floors
        for sensor in self._tunable(list(self._piezos)):
            hiss = 0
            await ears.tell(str(sensor.node), capture_line(sensor.piezo or 0, "now"))
            if await within(ANSWER_SECONDS, lambda: ears.waveforms.get(sensor.id)):  # noqa: B023
                quiet = ears.waveforms.pop(sensor.id)
                self._notes.waveforms[sensor.id] = {"quiet": quiet}
                hiss = max(abs(swing) for _, swing in quiet.points())
            await self._set_floor(sensor, max(hiss * _ABOVE_HISS, LOWEST_THRESHOLD))
        ears.knocks.clear()
        await self._owner.keep_still(_STILL_SECONDS)
        for sensor in self._tunable(list(floors)):
            # Hum repeats. One knock was the owner, and must not deafen the sensor.
            peaks = sorted(knock.peak for knock in ears.knocks if knock.sensor == sensor.id)
            if len(peaks) > 2:
                await self._set_floor(sensor, round(peaks[len(peaks) // 2] * _ABOVE_HISS))

    async def _set_floor(self, sensor: Sensor, floor: int) -> None:
        tuning = tuning_of(sensor)._replace(threshold=min(floor, MAX_PEAK))
        if await self._ears.tell(str(sensor.node), piezo_line(sensor.piezo or 0, tuning)):
            self._notes.floors[sensor.id] = tuning.threshold

    def _tunable(self, sensors: Sequence[str]) -> list[Sensor]:
        piezos = (self._piezos[sensor] for sensor in sensors if sensor in self._piezos)
        return [sensor for sensor in piezos if sensor.node in self._obedient]

    async def _take_shot(self, drill: Drill, count: int) -> bool:
        """False if the owner skips the drill."""
        ears, notes, say = self._ears, self._notes, self._owner.say
        breaks, label = ears.breaks, drill.strength or "hard"
        unseen = [
            sensor
            for sensor in self._tunable(drill.sensors if drill.shot in SOUND_OF else ())
            if label not in notes.waveforms.get(sensor.id, {})
        ]
        ears.waveforms.clear()
        # A node records one piezo at a time, so those that share one take turns.
        turn = notes.taken(drill) % max(len(unseen), 1)
        for sensor in {s.node: s for s in unseen[turn:] + unseen[:turn]}.values():
            await ears.tell(str(sensor.node), capture_line(sensor.piezo or 0))
        await self._owner.shoot(drill)
        button, knocks = await self._await_press()
        if ears.breaks != breaks or not all(node.online for node in ears.ports.nodes.values()):
            say("  Some readings were lost, so take that shot again. Check the USB cables.")
            await ears.await_nodes()
            await self._brief_nodes()
        elif button == "back":
            say("  Discarded. Take it again.")
        elif button == "ok":
            notes.trials.append(Trial(drill, knocks))
            self._keep_waveforms(knocks, [sensor.id for sensor in unseen], label)
            heard = ", ".join(f"{knock.sensor} {knock.peak:g}" for knock in knocks[:5])
            say(f"  {notes.taken(drill)}/{count}  {heard or 'nothing heard'}")
        return button != "move"

    async def _await_press(self) -> tuple[str, tuple[Knock, ...]]:
        ears = self._ears
        while True:
            button, t = await ears.presses.get()
            if button == STOP:
                raise DuelTableError("The keyboard's input closed before the last shot.")
            if button in ("ok", "back", "move") and t - self._pressed_at > _DOUBLE_PRESS_SECONDS:
                break
        began, self._pressed_at = max(self._pressed_at, t - SHOT_SECONDS), t
        knocks = tuple(
            knock
            for knock in ears.knocks
            if began < knock.t < t
            and not any(-THUMP_BEFORE <= knock.t - touch <= THUMP_AFTER for touch in ears.touches)
        )
        ears.knocks[:] = [knock for knock in ears.knocks if knock.t > t]
        return button, knocks

    def _keep_waveforms(self, knocks: Sequence[Knock], sensors: Sequence[str], label: str) -> None:
        """Only one that shows the shot itself, rather than a thump or the setting up."""
        for sensor in sensors:
            peak = max((knock.peak for knock in knocks if knock.sensor == sensor), default=0)
            if peak and (waveform := self._ears.waveforms.get(sensor)):
                swing = max(abs(swing) for _, swing in waveform.points())
                if 0.8 * peak <= swing <= 2 * peak:
                    self._notes.waveforms.setdefault(sensor, {})[label] = waveform
