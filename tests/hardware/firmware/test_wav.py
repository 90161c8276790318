import struct

import pytest

from dueltable.errors import DuelTableError
from dueltable.hardware.firmware.wav import read_wav
from hardware.firmware.helpers import wav_bytes

SHAPE = [0, 0, 0.25, -0.5, 0.125, 0, 0]
SCALED = [0, 0, 1000, -2000, 500, 0, 0]


def read(tmp_path, raw):
    (path := tmp_path / "take.wav").write_bytes(raw)
    return read_wav(path)


@pytest.mark.parametrize("form", ["u8", "i16", "i24", "i32", "f32", "f64"])
@pytest.mark.parametrize(("channels", "extensible"), [(1, False), (3, True)])
def test_the_first_channel_of_any_format_is_scaled_to_2_volts(tmp_path, form, channels, extensible):
    recording = read(tmp_path, wav_bytes(SHAPE, 44_100, form, channels, extensible))
    assert (recording.rate, list(recording.millivolts)) == (44_100, SCALED)


def test_an_offset_is_taken_out(tmp_path):
    raw = wav_bytes([sample + 0.25 for sample in SHAPE], 8000)
    assert list(read(tmp_path, raw).millivolts) == SCALED


def test_silence_stays_silent(tmp_path):
    assert list(read(tmp_path, wav_bytes([0, 0], 8000)).millivolts) == [0, 0]


@pytest.mark.parametrize("size", [0, 0xFFFFFFFF])
def test_a_recording_that_was_stopped_short_is_read(tmp_path, size):
    raw = wav_bytes(SHAPE, 8000)
    at = raw.index(b"data") + 4
    raw = raw[:at] + struct.pack("<I", size) + raw[at + 4 : -1]
    assert list(read(tmp_path, raw).millivolts) == SCALED[:-1]


GOOD = wav_bytes(SHAPE, 8000)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "not a WAV file"),
        (b"ID3" + bytes(99), "not a WAV file"),
        (GOOD[:30], "cut short"),
        (wav_bytes([], 8000), "no samples"),
        (wav_bytes(SHAPE, 0), "at 0 Hz"),
        (GOOD[:22] + bytes(2) + GOOD[24:], "0 channels"),
        (GOOD[:20] + b"\x55\0" + GOOD[22:], "compressed"),
        (wav_bytes([0, float("nan")], 8000, "f32"), "not finite"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, raw, cause):
    with pytest.raises(DuelTableError, match=rf"take\.wav: .*{cause}"):
        read(tmp_path, raw)
