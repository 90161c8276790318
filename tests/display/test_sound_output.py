"""Real SDL and alsa-lib, on a made-up Pi whose cards are files."""

import os
import subprocess
import sys
from ctypes.util import find_library

import pygame
import pytest

from dueltable_display.sound_output import SoundOutput

PI_4 = ("Headphones", "vc4hdmi0", "vc4hdmi1")
ALSA = """
pcm.default { type file; slave.pcm { type null }; file "FOLDER/default.raw" }
pcm.sysdefault {
    @args [ CARD ]
    @args.CARD { type string }
    type file
    slave.pcm { type null }
    file { @func concat; strings [ "FOLDER/" $CARD ".raw" ] }
}
"""
OPEN_IT = """
import pathlib, sys, time
from dueltable_display.sound_output import SoundOutput
output, root = SoundOutput(22050, pathlib.Path(sys.argv[1])), pathlib.Path(sys.argv[1])
output.keep_open(0)
while output.name and not list(root.glob("*.raw")):
    time.sleep(0.001)
print(output.name, output.problem)
output.close()
"""


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def make_pi(root, cards, screen):
    for number, card in enumerate(cards):
        put(root / f"sys/class/sound/card{number}/id", f"{card}\n")
    for socket in (1, 2):
        status = "connected\n" if socket == screen else "disconnected\n"
        put(root / f"sys/class/drm/card1-HDMI-A-{socket}/status", status)


def sounded(root, alsa=ALSA):
    """The card that was written to, and what the output says of itself."""
    if not find_library("asound"):
        pytest.skip("needs alsa-lib")
    put(root / "alsa.conf", alsa.replace("FOLDER", str(root)))
    env = {name: value for name, value in os.environ.items() if name != "AUDIODEV"}
    env |= {"SDL_AUDIODRIVER": "alsa", "ALSA_CONFIG_PATH": f"{root}/alsa.conf", "HOME": str(root)}
    said = subprocess.check_output([sys.executable, "-c", OPEN_IT, root], env=env, timeout=60)
    (written,) = root.glob("*.raw")
    return written.stem, said.decode()


@pytest.mark.parametrize(
    ("cards", "screen", "expected"),
    [
        (PI_4, 1, "vc4hdmi0"),
        (PI_4[1:], 2, "vc4hdmi1"),
        (("Headphones", "vc4hdmi"), 1, "vc4hdmi"),
        (PI_4, None, "default"),
        (("sndrpihifiberry", *PI_4[1:]), 1, "default"),
    ],
)
def test_sound_goes_to_the_socket_that_has_the_tv(tmp_path, cards, screen, expected):
    make_pi(tmp_path, cards, screen)
    card, said = sounded(tmp_path)
    assert (card, "the TV" in said) == (expected, expected != "default")


def test_the_owners_choice_stands(tmp_path):
    make_pi(tmp_path, PI_4, 1)
    put(tmp_path / "etc/asound.conf", "defaults.pcm.card 0")
    assert sounded(tmp_path)[0] == "default"


def test_a_screen_without_speakers_leaves_the_sound_to_the_jack(tmp_path):
    make_pi(tmp_path, PI_4, 1)
    card, said = sounded(tmp_path, ALSA.partition("pcm.sysdefault")[0])
    assert card == "default"
    assert "The screen takes no sound" in said


def test_a_failed_open_is_told_once_and_tried_until_it_works(tmp_path, monkeypatch, caplog):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    output = SoundOutput(22050, tmp_path)
    assert not any(output.keep_open(now) for now in range(200))
    assert caplog.messages == [output.problem]
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    assert sum(output.keep_open(now) for now in range(200, 261)) == 1
    assert pygame.mixer.get_init()
    assert output.problem == ""
    make_pi(tmp_path, PI_4, 1)
    assert output.keep_open(262), "a TV that comes late is opened at once"
    output.close()
    assert not pygame.mixer.get_init()
