"""The first step: which camera."""

import contextlib
import re
from importlib.util import find_spec
from pathlib import Path

from dueltable.hardware.camera import devices
from dueltable.table_file.model import Camera
from dueltable.tools.webcam.feed import Feed, open_feed
from dueltable.tools.webcam.window import BACK, ERASE, NEXT, Page, Typed, Window

PHONE, CLEAR = "Use a phone or a network camera", "Clear"
_HEADING = "1 of 5. Which camera is over the table?"
_SMALL = {"width_px": 640, "height_px": 360, "tracking": False}
"""Several cameras at full size would not fit through one USB port."""
_LONGEST_ADDRESS = 1000

Source = int | str


def cameras_here(camera: Camera) -> dict[Source, str]:
    """Each one's source and name, the table file's first. None of them is opened."""
    listed, number = devices.listed(), devices.number_of(camera)
    found: dict[Source, str] = {}
    own = devices.device_of(camera)
    if number is None and own is None:
        found[camera.source] = devices.shown(camera)
    for device in sorted(listed, key=lambda device: device != own):
        found[devices.source_for(device)] = listed[device]
    if not devices.SYS.parent.exists():
        # Other systems give their cameras only numbers.
        found |= {each: f"Camera {each}" for each in (number or 0, 0, 1, 2)}
    if not devices.is_picamera(camera) and _has_a_pi_camera():
        found[devices.PICAMERA] = "The Pi camera"
    return found


def _has_a_pi_camera() -> bool:
    return any(devices.SYS.glob("v4l-subdev*")) and find_spec("picamera2") is not None


def choose_camera(window: Window, camera: Camera, folder: Path) -> Source:
    feeds: dict[Source, Feed] = {}
    streams: dict[Source, str] = {}
    with contextlib.ExitStack() as opened:
        while True:
            names = streams | cameras_here(camera)
            for source in names.keys() - feeds.keys():
                small = camera.model_copy(update={"source": source, **_SMALL})
                feeds[source] = opened.enter_context(open_feed(small, folder))
            pictures = [feeds[source].picture(caption=name) for source, name in names.items()]
            live = [source for source in names if feeds[source].frame is not None]
            words = (
                "Click its picture. Hang it over the middle, so that the whole table just fits."
                if live
                else "No camera gives a picture yet. Plug one in, and it appears here. If the "
                "table is running, stop it first."
            )
            buttons = [PHONE, *[NEXT] * (len(live) == len(names) == 1)]
            for action in window.show(Page(_HEADING, [words], pictures, buttons)):
                if action == NEXT:
                    return live[0]
                if isinstance(action, int) and list(names)[action] in live:
                    return list(names)[action]
                if action == PHONE:
                    if address := _ask_for_address(window, next(iter(streams), "")):
                        streams = {address: "The address that you gave"}
                    break


def _ask_for_address(window: Window, earlier: Source) -> str | None:
    address, complaint = str(earlier), ""
    words = [
        "Start an app on the phone that sends its camera as MJPEG or RTSP, on this network.",
        "Type or paste (Ctrl+V) the video's address, such as http://192.168.1.20:8080/video. "
        "Dots stand for what may be a password.",
    ]
    while True:
        heading, field = "1 of 5. What is the stream's address?", masked(address) + "|"
        page = Page(heading, [*words, complaint], [], [BACK, CLEAR, NEXT], field=field)
        for action in window.show(page):
            if action == BACK:
                return None
            if action == CLEAR:
                address = ""
            elif isinstance(action, Typed):
                typed = "".join(filter(str.isprintable, action.text))
                address = address[:-1] if action.text == ERASE else address + typed
                address = address[:_LONGEST_ADDRESS]
            elif action == NEXT:
                whole = address.strip() if "://" in address else f"http://{address.strip()}"
                if devices.scheme_of(Camera(source=whole)):
                    return whole
                complaint = "The address must begin with http://, https:// or rtsp://."


def masked(address: str) -> str:
    """While it is typed, a password cannot be told from a port until a slash follows the port."""
    scheme = re.match(r"(?i)\s*(https?|rtsps?):/{0,2}|", address)
    start, rest = (scheme[0], address[scheme.end() :]) if scheme else ("", address)
    rest, mark, query = rest.partition("?")
    account, at, place = rest.rpartition("@")
    if "@" in query or not re.match(r"[^:]*(:\d{1,5}/|$)", place):
        place = re.sub(r"(?<=:).+", lambda secret: "•" * len(secret[0]), place)
    return f"{start}{'•' * len(account)}{at}{place}{mark}{'•' * len(query)}"
