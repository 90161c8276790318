import os

import pygame
import pytest

from dueltable_display.screen import why_no_screen

HINT = "SDL_FRAMEBUFFER_ACCELERATION"


@pytest.mark.parametrize(
    ("driver", "given", "used"),
    [("KMSDRM", None, "opengles2"), ("KMSDRM", "opengl", "opengl"), ("x11", None, None)],
)
def test_a_console_is_drawn_on_with_gles(monkeypatch, driver, given, used):
    monkeypatch.setattr(os, "environ", {HINT: given} if given else {})
    monkeypatch.setattr(pygame.display, "init", lambda: None)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    assert why_no_screen() is None
    assert os.environ.get(HINT) == used
