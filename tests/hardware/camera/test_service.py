import os
import time

import cv2
import psutil

from dueltable.messages.observations import Observation
from hardware.camera.small_table import PIECES, SPREAD, TOML, error, new_camera
from hardware.camera.stream_servers import Mjpeg, serving
from hardware.tracker.drawn_tables import picture
from live import START, dueltable, wait_until


def put_still(folder, name, frame):
    folder.mkdir(exist_ok=True)
    cv2.imwrite(str(draft := folder.parent / "draft.png"), frame)
    draft.rename(folder / f"{name}.png")


def test_run_sees_the_table_and_plays_on_whatever_befalls_the_camera(lab):
    camera, stills, broker = new_camera(), lab.folder / "stills", lab.mosquitto()
    bus = lab.watch(broker.url)
    run = lab.service("run", lab.table_file(TOML), "--headless", "--broker", broker.url)

    def observation_when(condition):
        reading = bus.wait("reading/camera", lambda r: r["sight"]["condition"] == condition)
        bus.wait(
            "ack/camera", lambda a: a["boot"] == reading["boot"] and a["seq"] >= reading["seq"]
        )
        return Observation.model_validate(reading["sight"])

    observation_when("unplugged")
    assert (
        "no camera, video or folder"
        in bus.wait("health/camera", lambda h: h["warnings"])["warnings"][0]
    )
    assert bus.wait("heard/camera")["down"] == ["camera"]
    bus.do(START)

    put_still(stills, 1, camera.render(SPREAD))
    observation = observation_when("ok")
    assert max(error(observation.piece(true.id), true) for true in PIECES) < 3
    bus.wait("heard/camera", lambda heard: not heard["down"] and not heard["stirring"])
    assert "lens is not measured" in bus.wait("health/camera", lambda h: "advice" in h)["advice"][0]

    put_still(stills, 2, camera.render(SPREAD._replace(covered=True)))
    observation_when("covered")
    assert any(heard["stirring"] for heard in bus.all("heard/camera"))
    wait_until(lambda: "The camera cannot see the table: its picture is blank" in run.errors())

    (camera_process,) = psutil.Process(run.pid).children()
    camera_process.kill()
    assert bus.do({"do": "activate", "disc": "A1"})["turn"]["disc"] == "A1"
    observation_when("ok")
    run.kill()
    wait_until(lambda: bus.all("health/camera")[-1] == {"online": False})


def test_without_opencv_the_table_runs_and_stickers_print(lab):
    (lab.folder / "sitecustomize.py").write_text(
        "import sys\nsys.modules['cv2'] = sys.modules['numpy'] = None"
    )
    bare = {"env": os.environ | {"PYTHONPATH": str(lab.folder)}, "cwd": lab.folder}
    table, broker = lab.table_file(TOML), lab.mosquitto()
    run = lab.service("run", table, "--headless", "--broker", broker.url, **bare)
    wait_until(lambda: "Play goes on without the camera" in run.errors())
    assert lab.watch(broker.url).do(START)["game"] == "disc-duelers"
    assert dueltable("markers", table, **bare).returncode == 0
    refused = dueltable("calibrate", table, **bare)
    assert (refused.returncode, "dueltable[camera]" in refused.stderr) == (1, True)


def test_a_driver_that_never_returns_has_its_process_started_again(lab):
    (lab.folder / "picamera2.py").write_text(
        "import atexit, threading\n"
        "from dueltable.hardware.camera import capture\n"
        "capture.HUNG_SECONDS = 0.2\n"
        "Picamera2 = threading.Event().wait\n"
        "atexit.register(Picamera2)\n"
    )
    table = lab.table_file('[camera]\nsource = "picamera"')
    env = os.environ | {"PYTHONPATH": str(lab.folder)}
    run = lab.service("run", table, "--headless", "--broker", lab.mosquitto().url, env=env)
    wait_until(lambda: "The camera stopped (exit code 1), and is starting again" in run.errors())
    assert "driver hangs" in run.errors()


def test_a_tracking_table_drops_a_tier_while_its_stream_is_covered_or_gone(lab):
    table, dark = (cv2.imencode(".jpg", f)[1].tobytes() for f in (picture(), picture() * 0))
    shown = [table]

    def pictures():
        while shown:
            yield from shown[-1:]
            time.sleep(1 / 30)

    with serving(Mjpeg, pictures) as address:
        text = f'[table]\ndepth_mm = 915\n[camera]\ntracking = true\nsource = "{address}"'
        bus = lab.watch((broker := lab.mosquitto()).url)
        run = lab.service("run", lab.table_file(text), "--headless", "--broker", broker.url)
        bus.do(START)
        for frame, words in ((dark, "cannot see the table"), (None, "gives no picture")):
            shown[:] = [table]
            bus.wait("state", lambda state: state["tier"] == "camera")
            shown[:] = [frame] if frame else []
            state = bus.wait("state", lambda state, words=words: words in str(state["warnings"]))
            assert state["tier"] == "panels"
    stored = b"".join(file.read_bytes() for file in lab.data.rglob("*") if file.is_file())
    assert "hush" not in f"{bus.messages} {run.errors()} {stored}"
