"""The light in a kitchen."""

from dataclasses import dataclass

from refdialog.perception.radiometry import DAYLIGHT, glow
from refdialog.world.scene import Vec3, vec3


@dataclass(frozen=True)
class Light:
    kelvin: float = DAYLIGHT
    brightness: float = 1.0  # at 1, a surface in full daylight is pictured in its own colour

    @property
    def rgb(self) -> Vec3:
        """Linear gains, as a camera with no white balance sees them."""
        return vec3(self.brightness * glow(self.kelvin))
