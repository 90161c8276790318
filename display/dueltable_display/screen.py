"""Whether there is anything to show a window on."""

import os

import pygame

_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
_REMEDY = (
    "Start it from a desktop session, or on a console with a monitor plugged in and your user in "
    "the video, render and input groups; or pass --headless to run without the overlay."
)


def why_no_screen() -> str | None:
    """SDL falls back to a driver that shows nothing, and does not say so.

    Call it before opening a window, since it also tells SDL how to draw on a console.
    """
    was_started = pygame.display.get_init()
    # Where this is unset, libwayland prints an error of its own as SDL tries it.
    if lent := "XDG_RUNTIME_DIR" not in os.environ:
        os.environ["XDG_RUNTIME_DIR"] = os.devnull
    try:
        pygame.display.init()
    except pygame.error as error:
        return f"The overlay cannot open a screen: {error}. {_REMEDY}"
    finally:
        if lent:
            del os.environ["XDG_RUNTIME_DIR"]
    driver = pygame.display.get_driver()
    if driver.lower() == "kmsdrm":
        # SDL would choose desktop OpenGL even where only GLES is installed, and then draws black.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "opengles2")
    if not was_started:
        pygame.display.quit()
    if driver in _INVISIBLE_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
        return f"The overlay found no screen. {_REMEDY}"
    return None
