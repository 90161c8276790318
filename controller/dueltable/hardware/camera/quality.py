"""Whether the camera, as it hangs, is good enough."""

from typing import Literal, NamedTuple

from dueltable.hardware.camera.pose import Pose
from dueltable.table_file.model import Camera, TableFile

ENOUGH_PX, LEAST_PX = 20, 16
"""Across a disc. `bench --camera` at several sizes of frame shows where reading falls off."""
ENOUGH_FRAMES, FEWEST_FRAMES = 24, 10
_MOST_TILT, _MOST_STRETCH = 20, 0.04

Resolution = Literal["enough", "marginal", "too low"]


class CameraQuality(NamedTuple):
    resolution: Resolution
    disc_px: float
    """Where the table is seen worst."""
    advice: list[str]

    @property
    def summary(self) -> str:
        return (
            f"The resolution is {self.resolution}: a disc is at least {self.disc_px:.1f} pixels "
            f"across, and {ENOUGH_PX} are wanted."
        )


def _by_size(disc_px: float) -> CameraQuality:
    if disc_px >= ENOUGH_PX:
        return CameraQuality("enough", disc_px, [])
    advice = (
        f"The table must look {ENOUGH_PX / max(disc_px, 0.1) - 1:.0%} larger: lower the "
        "camera, zoom in, or use more pixels."
    )
    return CameraQuality("marginal" if disc_px >= LEAST_PX else "too low", disc_px, [advice])


def tracking_quality(disc_px: float, frames_a_second: float) -> CameraQuality:
    quality = _by_size(disc_px)
    if frames_a_second < ENOUGH_FRAMES:
        quality.advice.append(
            f"It gives only {frames_a_second:.0f} frames a second, so the table will ask more. "
            "Cameras slow down in dim light: add a lamp, or ask for a smaller picture."
        )
    return quality


def quality_of(table: TableFile, pose: Pose, *, with_lens: bool = True) -> CameraQuality:
    camera = table.camera or Camera()
    resolution, disc_px, advice = _by_size(round(pose.px_per_mm * camera.disc_mm, 1))
    if advice and pose.size[1] < camera.height_px:
        advice.append("It gives only {}×{}, less than was asked for.".format(*pose.size))
    if with_lens and not pose.lens_measured:
        advice.append(
            "Its lens is not measured, so places are less exact: calibrate with the lens board."
        )
    if pose.lens_measured and pose.tilt > _MOST_TILT:
        advice.append(
            f"It leans by {pose.tilt:.0f}°, so blocks hide more: hang it over the middle."
        )
    if abs(pose.stretch - 1) > _MOST_STRETCH * (1 if pose.lens_measured else 3):
        advice.append(
            f"The corner stickers do not mark out {pose.width:g} × {pose.depth:g} mm: check "
            "width_mm and depth_mm, and that NW to NE is the width."
        )
    return CameraQuality(resolution, disc_px, advice)
