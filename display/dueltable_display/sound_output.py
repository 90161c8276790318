"""Chooses the sound device and keeps it open. On a Pi, that is the TV's."""

import contextlib
import logging
import os
from pathlib import Path
from typing import NamedTuple

import pygame

log = logging.getLogger(__name__)

_LOOK_SECONDS = 1.0
_LONGEST_RETRY_SECONDS = 60.0
"""ALSA prints several lines at each failure."""
_OWNERS_VARIABLES = ("AUDIODEV", "ALSA_CARD", "ALSA_PCM_CARD")
_HDMI_CARDS = {"vc4hdmi": "HDMI-A-1", "vc4hdmi0": "HDMI-A-1", "vc4hdmi1": "HDMI-A-2"}


class _Devices(NamedTuple):
    cards: tuple[str, ...]
    """ALSA's ids. The first is its default."""
    tvs: tuple[str, ...]
    """Those of a Pi's HDMI sockets that have a screen."""


class SoundOutput:
    def __init__(self, rate: int, root: Path = Path("/")) -> None:
        self.name = ""
        """What the mixer is open on, or empty."""
        self.problem = ""
        self._rate = rate
        self._root = root
        self._devices: _Devices | None = None
        self._look_at = self._retry_at = float("-inf")
        self._retry_seconds = _LOOK_SECONDS

    def keep_open(self, now: float) -> bool:
        """For every frame. True if the mixer was opened afresh, which voids its sounds."""
        if now < self._look_at:
            return False
        self._look_at = now + _LOOK_SECONDS
        devices = _find_devices(self._root)
        if devices != self._devices:
            self._retry_seconds = _LOOK_SECONDS
        elif self.name or now < self._retry_at:
            return False
        self._devices, self._retry_at = devices, now + self._retry_seconds
        self._retry_seconds = min(2 * self._retry_seconds, _LONGEST_RETRY_SECONDS)
        earlier, self.problem = self.problem, self._open(devices)
        if self.problem and self.problem != earlier:
            log.warning("%s", self.problem)
        return bool(self.name)

    def close(self) -> None:
        self._quit()
        self.problem, self._devices, self._look_at = "", None, float("-inf")

    def _quit(self) -> None:
        if self.name:
            pygame.mixer.quit()
        self.name = ""

    def _open(self, devices: _Devices) -> str:
        """Gives the problem, if there is one."""
        self._quit()
        refusal = ""
        for card in (*(() if self._owner_chose(devices) else devices.tvs), None):
            try:
                self._start_mixer(card)
            except (pygame.error, NotImplementedError) as error:
                refusal = refusal or str(error)
                continue
            # A desktop's sound server makes its own choice.
            on_tv = card and pygame.mixer.get_driver() == "alsa"
            self.name = f"the TV ({card})" if on_tv else "the default output"
            return refusal and f"The screen takes no sound ({refusal}), so it goes to {self.name}."
        return f"The sound device cannot be opened: {refusal}."

    def _owner_chose(self, devices: _Devices) -> bool:
        settings = (str(self._root / "etc/asound.conf"), os.path.expanduser("~/.asoundrc"))  # noqa: PTH111
        added_card = any(card not in ("Headphones", *_HDMI_CARDS) for card in devices.cards[:1])
        has_variable = any(name in os.environ for name in _OWNERS_VARIABLES)
        return added_card or has_variable or any(map(os.path.exists, settings))

    def _start_mixer(self, card: str | None) -> None:
        with contextlib.ExitStack() as stack:
            if card:
                # SDL lists only the bare device, which takes no format that SDL can make.
                os.environ["AUDIODEV"] = f"sysdefault:CARD={card}"
                stack.callback(os.environ.pop, "AUDIODEV")
            pygame.mixer.init(self._rate, -16, channels=1, buffer=1024, allowedchanges=0)


def _find_devices(root: Path) -> _Devices:
    def read(pattern: str) -> tuple[str, ...]:
        try:
            return tuple(path.read_text("utf-8").strip() for path in sorted(root.glob(pattern)))
        except OSError:
            return ()

    cards = read("sys/class/sound/card*/id")
    sockets = {card: _HDMI_CARDS[card] for card in cards if card in _HDMI_CARDS}
    tvs = (c for c, name in sockets.items() if "connected" in read(f"sys/class/drm/*{name}/status"))
    return _Devices(cards, tuple(tvs))
