"""Whether the optional libraries are there, found without the cost of importing them."""

import sys
from importlib.util import find_spec
from pathlib import Path

from dueltable.errors import DuelTableError, UsageError
from dueltable.table_file.model import Camera, TableFile

# Where apt's packages are in use, as on a Pi, the extra would hide the numpy that Picamera2 needs.
INSTALL = (
    "Run: sudo apt install python3-numpy && "
    f"sudo {sys.prefix}/bin/pip install opencv-python-headless==4.11.0.86"
    if "/usr/lib/python3/dist-packages" in sys.path
    else "In Duel Table's source folder, run: pip install -c constraints.txt '.[camera]'"
)
MISSING = f"The camera needs OpenCV and numpy, the extra dueltable[camera]. {INSTALL}"


def is_installed() -> bool:
    return all(find_spec(name) for name in ("cv2", "numpy"))


def require_camera() -> None:
    if not is_installed():
        raise DuelTableError(MISSING)


def camera_of(table: TableFile, path: Path) -> Camera:
    if table.camera is None:
        raise UsageError(f"{path}: has no camera. Add the two lines [camera] and source = 0.")
    require_camera()
    return table.camera
