import contextlib
import json
import os
import subprocess

import pytest

from dueltable.hardware.firmware.capture import capture
from dueltable.hardware.serial.connection import connect
from dueltable.messages.host_lines import Tuning, piezo_line
from hardware.firmware.helpers import COMMAND, RATE, ring, wav_bytes
from live import dueltable

pytestmark = pytest.mark.usefixtures("emulator")

KNOCKS = {0.0: 60, 0.25: 20, 0.5: 40}


@pytest.fixture
def recording(tmp_path):
    samples = [0] * round(0.6 * RATE)
    for t, peak in KNOCKS.items():
        sound = ring(peak, hertz=400)
        samples[round(t * RATE) : round(t * RATE) + len(sound)] = [mv / 5000 for mv in sound]
    (path := tmp_path / "knocks.wav").write_bytes(wav_bytes(samples, RATE, "i24", channels=2))
    return path


@contextlib.contextmanager
def emulating(*arguments):
    command = [*COMMAND, "emulate", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()
    assert process.returncode == 0


def test_json_lists_each_hit_from_the_recordings_start_scaled_to_2_volts(recording):
    hits = json.loads(dueltable("emulate", "--wav", recording, "--json").stdout)["hits"]
    assert [hit["t"] for hit in hits] == pytest.approx(list(KNOCKS), abs=0.0004)
    assert [hit["peak"] for hit in hits] == pytest.approx([409, 136, 273], rel=0.1)


def test_the_recording_plays_to_whoever_opens_the_printed_port(recording):
    with emulating("--id", "north", "--wav", recording) as port, connect(port) as node:
        assert node.hello().fields[0] == "north"
        hits = (line for line in node.lines(30) if line.kind == "HIT")
        onsets = [next(hits).micros / 1e6 for _ in KNOCKS]
    assert onsets == pytest.approx([1 + t for t in KNOCKS], abs=0.001)


def test_a_host_can_tune_and_capture_over_the_port():
    with emulating("--json") as said, connect(json.loads(said)["port"]) as node:
        assert node.hello().fields[0] == "emulated"
        node.tell(piezo_line(4, Tuning(threshold=50)))
        waveform = capture(node, 4, 30, "now")
    assert (waveform.piezo, set(waveform.samples)) == (4, {511})


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["--wav", "absent.wav"], 1, "absent.wav: cannot be read"),
        (["--id", "a,b"], 2, "may not hold"),
    ],
)
def test_bad_input_is_explained_and_prints_no_json(arguments, code, words):
    done = dueltable("emulate", "--json", *arguments)
    assert (done.returncode, done.stdout) == (code, "")
    assert words in done.stderr


def test_missing_tools_get_the_apt_line(tmp_path):
    done = dueltable("emulate", env=os.environ | {"PATH": str(tmp_path)})
    assert done.returncode == 1
    assert "sudo apt install gcc-avr avr-libc gcc libc6-dev libsimavr-dev" in done.stderr
