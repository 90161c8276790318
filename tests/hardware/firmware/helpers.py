"""Synthetic knocks, and ways to read an emulated node."""

import math
import struct
import subprocess
import sys

from dueltable.hardware.firmware.build import firmware_image

RATE = 16_000
MILLIVOLTS_PER_COUNT = 5000 / 1023


def ring(peak, hertz=700, fades_in=0.006, beat=1.37):
    """Two modes of a struck plate, in millivolts. The loudest moment is `peak` counts."""
    times = [index / RATE for index in range(round(7 * fades_in * RATE))]
    turns = [(2 * math.pi * hertz * t, math.exp(-t / fades_in)) for t in times]
    wave = [(math.sin(turn) + 0.6 * math.sin(beat * turn)) * fade for turn, fade in turns]
    scale = peak * MILLIVOLTS_PER_COUNT / max(map(abs, wave))
    return [round(sample * scale) for sample in wave]


def knock(chip, piezo, peak=200, after=0.0, **shape):
    chip.play(piezo, ring(peak, **shape), RATE, at=chip.now + after)
    return chip.now + after


def only(kind, sent):
    return [each for each in sent if each.line.kind == kind]


def readings(kind, sent):
    """(number, value) of each HIT or PIN."""
    return [tuple(map(int, each.line.fields)) for each in only(kind, sent)]


def address_of(symbol):
    listing = subprocess.check_output(["avr-nm", firmware_image().elf], text=True)
    rows = [line.split() for line in listing.splitlines()]
    (address,) = (int(row[0], 16) for row in rows if row[-1].split(".")[0] == symbol)
    return address & 0xFFFF


def poke(chip, symbol, value, size):
    for offset, byte in enumerate(value.to_bytes(size, "little")):
        chip.command("poke", address_of(symbol) + offset, byte)


COMMAND = (sys.executable, "-m", "dueltable")


def wav_bytes(samples, rate, form="i16", channels=1, extensible=False):
    """Samples run from -1 to 1. Any further channels are loud."""
    width, encoding = int(form[1:]) // 8, 3 if form[0] == "f" else 1

    def encode(sample):
        if encoding == 3:
            return struct.pack("<f" if width == 4 else "<d", sample)
        number = round(sample * 2 ** (8 * width - 1)) + 128 * (width == 1)
        return number.to_bytes(width, "little", signed=width > 1)

    def chunk(name, body):
        return struct.pack("<4sI", name, len(body)) + body + bytes(len(body) % 2)

    frame = width * channels
    tag = 0xFFFE if extensible else encoding
    header = struct.pack("<HHIIHH", tag, channels, rate, rate * frame, frame, 8 * width)
    header += struct.pack("<HHII12x", 22, 8 * width, 0, encoding) * extensible
    data = b"".join(encode(sample) + encode(0.9) * (channels - 1) for sample in samples)
    chunks = chunk(b"fmt ", header) + chunk(b"LIST", b"odd") + chunk(b"data", data)
    return chunk(b"RIFF", b"WAVE" + chunks)
