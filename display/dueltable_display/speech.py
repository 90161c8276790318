"""Says the narrator's words through espeak-ng, which runs beside the loop and never holds it up."""

import io
import logging
import os
import shutil
import subprocess
import wave
from concurrent.futures import Future, ThreadPoolExecutor

from dueltable.messages.playout import PLAYOUT
from dueltable_display.frame import Frame
from dueltable_display.narrator import Narrator
from dueltable_display.sounds import RATE, Speaker

log = logging.getLogger(__name__)

PROGRAM = "espeak-ng"
_PATIENCE_SECONDS = 2.0
"""Later than this, the words would be about something that is over."""


def synthesise(words: str) -> bytes:
    """Samples as the mixer takes them. The words go by stdin, so they cannot be options."""
    command = [PROGRAM, "--stdout", "--stdin", "-b", "1", "-v", "en", "-s", "170"]
    # Even for --stdout it would look for a sound server, and make folders for one.
    env = os.environ | {"PULSE_SERVER": f"unix:{os.devnull}"}
    done = subprocess.run(
        command,
        env=env,
        input=words.encode(),
        capture_output=True,
        timeout=_PATIENCE_SECONDS,
        check=True,
    )
    with wave.open(io.BytesIO(done.stdout)) as sound:
        if (sound.getnchannels(), sound.getsampwidth(), sound.getframerate()) != (1, 2, RATE):
            raise wave.Error(f"its sound is not 16-bit mono at {RATE} Hz")
        # On a pipe, the header cannot give the true length.
        return bytes(sound.readframes(len(done.stdout) // 2))


class Speech:
    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._on = self._wanted = True
        self._narrator = Narrator()
        self._worker = ThreadPoolExecutor(1, "speech")
        self._coming: Future[bytes] | None = None
        self._problem = ""

    def switch(self) -> str:
        """For this overlay alone. Returns what to tell the players."""
        if not shutil.which(PROGRAM):
            return f"For speech, install {PROGRAM}"
        if not self._wanted:
            return "Speech is turned off in the Table menu"
        self._on = not self._on
        return "Speech on" if self._on else "Speech off"

    def follow(self, frame: Frame, now: float) -> None:
        """For every frame. It never reads `frame.hand`."""
        view = frame.view
        self._wanted = view is None or view.speech
        audible = self._on and self._wanted and self._speaker.on and self._speaker.loudness
        if view is None or frame.stale or not audible:
            self._narrator.forget()
            self._drop()
            self._speaker.hush()
            return
        # The outcome is not said before the screen has got there.
        if not frame.effect(PLAYOUT):
            self._narrator.follow(view, now)
        if words := self._narrator.words(now):
            self._drop()
            self._coming = self._worker.submit(synthesise, words)
        elif self._coming and self._coming.done():
            self._play(self._coming)

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    def _drop(self) -> None:
        if self._coming:
            self._coming.cancel()
        self._coming = None

    def _play(self, done: Future[bytes]) -> None:
        self._coming = None
        try:
            self._speaker.say(done.result())
        except (OSError, EOFError, subprocess.SubprocessError, wave.Error) as error:
            if (problem := f"There is no speech, since {PROGRAM} failed: {error}") != self._problem:
                level = logging.INFO if isinstance(error, FileNotFoundError) else logging.WARNING
                log.log(level, "%s", problem)
                self._problem = problem
