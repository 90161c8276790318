"""Whether the overlay's sound has a device, and which."""

import json
import shutil

from dueltable.tools.doctor.broker_probe import BrokerReport
from dueltable.tools.doctor.findings import Check, Finding
from dueltable.tools.doctor.subprocess_probe import run_probe
from dueltable.tools.doctor.target import Target

SOUND = Check("sound")

_OPEN_IT = """
import json
from dueltable_display.sounds import Speaker
speaker = Speaker()
speaker.switch(True)
print(json.dumps([speaker.output.name, speaker.output.problem]))
"""
_REMEDY = (
    "Switch the TV on, or plug in a speaker. `aplay -l` lists the devices, and the group audio "
    "may use them. To play without sound, pass --mute."
)


def check_sound(target: Target, found: BrokerReport | None) -> Finding:
    """A running overlay is asked, since it holds the device, and may be another user's."""
    if found and found.is_running("display"):
        output, problem = found.health["display"].sound, found.health["display"].sound_problem
    elif target.installed:
        return SOUND.skipped("It is judged while the overlay runs.")
    else:
        ran, said = run_probe(_OPEN_IT)
        output, problem = json.loads(said) if ran else ("", f"Sound cannot be tried: {said}.")
    if problem:
        return SOUND.warning(problem, _REMEDY)
    if not output:
        return SOUND.skipped("The sound is off.")
    speech = "with speech."
    if not shutil.which("espeak-ng"):
        speech = "without speech. For that, run `sudo apt install espeak-ng`."
    return SOUND.ok(f"Sound goes to {output}, {speech}")
