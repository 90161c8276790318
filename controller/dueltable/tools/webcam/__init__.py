"""Sets up a camera that tracks, in a window and with the mouse."""

import dueltable.hardware.camera  # noqa: F401
import dueltable_display  # noqa: F401 (these quieten OpenCV and pygame, so they come first)
