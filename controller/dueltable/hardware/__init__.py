"""Serial nodes, GPIO pins, the firmware's tools and the camera."""
