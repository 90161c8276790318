"""The codes on the overlay, read back from its pixels as a phone's camera would."""

import json
import os
import sys

import pygame
import pytest

from display.screens import SCREENS, ended, state
from dueltable_display.frame_builder import CODES_SECONDS, TOPICS, FrameBuilder
from dueltable_display.picture import draw_frame
from live import dueltable
from services.phones.phones import CLUB, Phone, WebTable

cv2 = pytest.importorskip("cv2")

LOBBY = SCREENS["lobby"].view.raw


def scanned(frame, size=(1280, 720), layout="wall"):
    surface = pygame.Surface(size, depth=32)
    draw_frame(surface, frame, layout)
    pixels = pygame.surfarray.array_green(surface).T.copy()
    # One white plate at a time, as a camera is pointed.
    _, _, plates, _ = cv2.connectedComponentsWithStats((pixels == 255).astype("uint8"))
    reader, found = cv2.QRCodeDetectorAruco(), set()
    for x, y, width, height, _ in plates[1:]:
        if width > 50 and abs(width - height) < 4:
            plate = pixels[y : y + height, x : x + width]
            near = cv2.resize(plate, (400, 400), interpolation=cv2.INTER_AREA)
            found.add(reader.detectAndDecode(near)[0])
    return found - {""}


def link(seat):
    return f"http://192.168.100.123:8080/seat/{seat}#{seat}bcdefghIJKLMN-_"


def invitation(seats="ABCDEF", taken="", **more):
    places = [{"seat": seat, "url": link(seat), "taken": seat in taken} for seat in seats]
    return {"url": "http://192.168.100.123:8080", "seats": places, **more}


def hear(feed, topic, said, now=0):
    assert topic in TOPICS
    feed.receive(topic, json.dumps(said).encode(), now)


def feed_of(shown, invited):
    feed = FrameBuilder()
    feed.connected(0)
    for topic, said in {"state": shown, "join": invited, "health/web": {"online": True}}.items():
        hear(feed, topic, said)
    return feed


@pytest.mark.parametrize(
    ("size", "layout"),
    [((800, 480), "wall"), ((1080, 1920), "wall"), ((1920, 1080), "facing")],
)
def test_every_free_seats_code_can_be_read_in_the_lobby(size, layout):
    frame = feed_of(LOBBY, invitation(taken="B")).frame(0)
    assert scanned(frame, size, layout) == set(map(link, "ACDEF"))


def test_a_code_read_from_the_screen_takes_the_seat(web_table):
    web_table.bus.do(CLUB)
    web_table.seated("A")
    web_table.link("A", taken=True)
    (found,) = scanned(feed_of(web_table.bus.state, web_table.bus.wait("join")).frame(0))
    phone = Phone(web_table, "B")
    assert found.startswith(f"{web_table.url}/seat/B#")
    assert phone.scan(found)[0] == 200


def test_a_finished_match_shows_the_codes_of_its_seats():
    assert scanned(feed_of(ended(3), invitation()).frame(0)) == set(map(link, "ABC"))


def test_in_play_codes_are_shown_only_on_request_and_for_a_while():
    feed = feed_of(state(), invitation("AB", taken="A"))
    assert scanned(feed.frame(0)) == set()
    feed.switch_codes(0)
    assert scanned(feed.frame(1)) == set(map(link, "AB"))
    hear(feed, "health/daemon", {"online": True}, CODES_SECONDS)
    assert scanned(feed.frame(CODES_SECONDS)) == set()
    hear(feed, "state", state(seq=5, correcting=True), CODES_SECONDS)
    assert scanned(feed.frame(CODES_SECONDS)) == set(map(link, "AB"))


def test_a_stopped_web_servers_codes_leave_the_screen():
    feed = feed_of(LOBBY, invitation())
    hear(feed, "health/web", {"online": False})
    feed.switch_codes(0)
    assert scanned(feed.frame(0)) == set()
    assert "--web" in feed.frame(0).toast


def test_the_room_is_told_when_a_seat_changes_phones():
    assert feed_of(state(), invitation(notice="Seat A has moved.")).frame(0).toast


@pytest.mark.skipif(sys.platform == "win32", reason="stops the demo with a signal")
def test_the_demo_seats_a_phone_and_stops_cleanly(lab):
    broker = lab.mosquitto().url
    command = ("demo", "--game", "duelists-club", "--mute", "--broker", broker, "--web", 0)
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    web_table = WebTable(lab, broker, "demo")
    demo = lab.spawn(sys.executable, "-m", "dueltable", *command, env=environment)
    web_table.bus.wait("state", lambda state: state["match"])
    phone = web_table.seated("A")
    assert phone.send(phone.choice())[0] == 200
    web_table.bus.wait("health/display")
    demo.terminate()
    assert demo.wait() == 0
    assert web_table.url in demo.stdout.read()
    assert "Traceback" not in demo.errors()


def test_a_demo_without_a_window_says_how_else_to_serve_phones():
    refused = dueltable("demo", "--headless", "--web", "8080")
    assert refused.returncode == 2
    assert "run --headless --web 8080" in refused.stderr
