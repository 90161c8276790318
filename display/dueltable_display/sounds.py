"""A short tune for each event, synthesised when it is first needed."""

import time
from array import array
from collections.abc import Iterable
from math import exp, sin, tau
from typing import NamedTuple

import pygame

from dueltable_display.sound_output import SoundOutput

RATE = 22_050
MOST_AT_ONCE = 2
_SPEECH = "speech"


class Note(NamedTuple):
    start: float
    hertz: float
    seconds: float
    glide: float = 1.0
    """The pitch at the end, as a multiple of the pitch at the start."""


def _melody(step: float, ring: float, *pitches: float) -> tuple[Note, ...]:
    return tuple(Note(i * step, hertz, ring) for i, hertz in enumerate(pitches))


# Most important first: one flick brings many events, and only the first few are sounded.
TUNES: dict[str, tuple[Note, ...]] = {
    "over": (*_melody(0.13, 0.3, 523, 659, 784), Note(0.42, 1047, 0.8), Note(0.42, 659, 0.8)),
    "question": _melody(0.13, 0.25, 880, 880, 1319),
    "goal": (Note(0, 392, 0.2, 2), *(Note(0.2, hertz, 0.9) for hertz in (523, 659, 784, 1047))),
    "game": _melody(0.11, 0.35, 659, 784, 659, 1047),
    "finish": _melody(0.08, 0.3, 784, 988, 1175, 1568),
    "point": _melody(0.09, 0.3, 784, 1175),
    "gate": (Note(0, 660, 0.14, 2), Note(0.12, 1319, 0.2)),
    "item": _melody(0.05, 0.18, 1047, 1319, 1568, 2093),
    "reveal": (Note(0, 330, 0.16, 2), Note(0.14, 880, 0.35)),
    "out": _melody(0.17, 0.35, 392, 330, 262, 196),
    "defeat": _melody(0.12, 0.3, 440, 349, 220),
    "fall": (Note(0, 900, 0.4, 0.25),),
    "damage": (Note(0, 330, 0.2, 0.4), Note(0, 466, 0.08, 0.5)),
    "clash": (Note(0, 1245, 0.4), Note(0, 1760, 0.3), Note(0, 233, 0.15, 0.5)),
    "stun": _melody(0.08, 0.12, 1319, 1047, 1319, 1047),
    "miss": (Note(0, 620, 0.14, 0.6),),
    "duel-over": _melody(0.12, 0.3, 523, 659, 784),
    "penalty": (Note(0, 2200, 0.12), Note(0.16, 2200, 0.3), Note(0.16, 2260, 0.3)),
    "bonus": _melody(0.07, 0.14, 698, 932, 698),
    "use": (Note(0, 440, 0.22, 3),),
    "heal": (Note(0, 520, 0.25, 2),),
    "steal": _melody(0.07, 0.2, 988, 1319),
    "cheer": _melody(0.06, 0.3, 659, 784, 988, 1175),
    "start": _melody(0.1, 0.25, 392, 523, 659, 784),
    "begin": _melody(0.1, 0.3, 523, 784),
    "abandon": _melody(0.15, 0.3, 330, 247),
    "undo": (Note(0, 700, 0.18, 0.6),),
    "redo": (Note(0, 420, 0.18, 1.6),),
    "turn": _melody(0.09, 0.22, 587, 784),
    "notice": _melody(0.1, 0.08, 233, 233),
    "activate": (Note(0, 988, 0.09),),
    "declare": (Note(0, 740, 0.07),),
    "adjust": (Note(0, 660, 0.12),),
    "flick": (Note(0, 494, 0.07),),
}


def synthesise(tune: tuple[Note, ...]) -> "array[int]":
    """Signed 16-bit mono samples of struck notes."""
    wave = [0.0] * (round(max(note.start + note.seconds for note in tune) * RATE) + 2)
    for note in tune:
        first, length, phase = round(note.start * RATE), round(note.seconds * RATE), 0.0
        for i in range(length):
            share = i / length
            phase += tau * note.hertz * note.glide**share / RATE
            # Rising from and falling to nothing keeps the speaker from clicking.
            loudness = min(i / 60, 1) * exp(-2.5 * share) * (1 - share)
            wave[first + i] += loudness * (sin(phase) + 0.35 * sin(2 * phase))
    gain = 14_000 / max(map(abs, wave))
    return array("h", (round(sample * gain) for sample in wave))


class Speaker:
    """Silent until an audio device opens. While it is off, the device is closed."""

    def __init__(self) -> None:
        self.on = False
        self.output = SoundOutput(RATE)
        self.loudness = 1.0
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    def switch(self, on: bool) -> None:
        self.on = on
        if on:
            self._keep_open()
        else:
            self._sounds.clear()
            self.output.close()

    def _keep_open(self) -> bool:
        if self.output.keep_open(time.monotonic()):
            self._sounds.clear()
        return bool(self.output.name)

    def say(self, samples: bytes) -> None:
        """It cuts short what was being said."""
        self.hush()
        if self.on and self.output.name:
            speech = self._sounds[_SPEECH] = pygame.mixer.Sound(buffer=samples)
            speech.set_volume(self.loudness)
            pygame.mixer.find_channel(True).play(speech)

    def hush(self) -> None:
        if speech := self._sounds.pop(_SPEECH, None):
            speech.stop()

    def play(self, kinds: Iterable[str]) -> None:
        if not (self.on and self._keep_open()):
            return
        happened = set(kinds)
        for kind in [kind for kind in TUNES if kind in happened][:MOST_AT_ONCE]:
            if kind not in self._sounds:
                self._sounds[kind] = pygame.mixer.Sound(buffer=synthesise(TUNES[kind]).tobytes())
            self._sounds[kind].set_volume(self.loudness)
            self._sounds[kind].play()
