"""How badly the simulated sensors hear, and how forgetful the players are."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Noise:
    impacts_missed: float = 0
    falls_missed: float = 0
    softest: float = 0
    """In metres a second, after an impact's strength has been varied."""
    deaf_after_hit: float = 0
    crosstalk: float = 0
    """Hard hits on a block that also ring another."""
    finger_taps: float = 0
    stray_bumps: float = 0
    forgotten_declarations: float = 0
    hears_clacks: bool = True
    jitter: float = 0
    """Of a place that the camera reads: the standard deviation along each axis, in millimetres."""
    nudges: float = 0
    """Flicks in which the hand also shifts another piece by 1 to 6 mm."""
    unreadable: float = 0
    """Scenes of which the camera can read nothing."""
    blob_error: float = 0
    """As `jitter`, for a piece that a webcam follows while it moves."""
    blobs_missed: float = 0


_TYPICAL = Noise(0.03, 0.03, 0.1, 0.010, 0.03, 0.03, 0.05, 0, True, 0.3, 0.02, 0.02, 1.0, 0.03)
NOISES = {
    "clean": Noise(),
    "typical": _TYPICAL,
    "harsh": Noise(
        0.15, 0.10, 0.3, 0.030, 0.10, 0.30, 0.15, 0.10, True, 0.5, 0.05, 0.05, 1.6, 0.10
    ),
    "deaf": replace(_TYPICAL, hears_clacks=False),
}
