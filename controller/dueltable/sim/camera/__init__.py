"""Renders what an overhead camera would see. It needs the extra `camera`."""

import dueltable.hardware.camera  # noqa: F401 (it keeps numpy to one thread, if it comes first)
