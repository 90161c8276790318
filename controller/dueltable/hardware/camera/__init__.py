"""From a camera's frames to observations. Only `extra` and `stickers` work without OpenCV."""

import os

# Vision keeps to one core, and the threads of numpy's algebra would spin on the others.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# OpenCV would repeat its own complaint at each attempt to open a missing camera.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
