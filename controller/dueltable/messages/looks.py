"""`looks`: what the camera has learnt of each disc's face."""

from pydantic import Field

from dueltable.messages.base import Model

RINGS, SPOTS = 3, 12


class Looks(Model):
    looks: dict[str, str] = Field(default_factory=dict)
    """By character or disc id, in base64: twelve spokes of three spots, from the middle outwards,
    each as the logarithm of its blue, green and red. The tabletop is 128."""
