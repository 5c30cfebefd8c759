"""What a real RGB-D camera and detector make of a perfect shot."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from refdialog.perception.frame import Detection, Frame
from refdialog.perception.radiometry import to_srgb
from refdialog.sim.light import Light
from refdialog.sim.renderer import Shot

_BLUR = 0.7  # pixels
_SHOT_NOISE, _READ_NOISE = 0.015, 0.002  # in units of full scale; the first at full scale
_DEPTH_NOISE = 0.0012  # metres at 1 m, per pixel and again in ripples; it grows with the square
_RIPPLE = 6  # pixels
_WOBBLE = 0.7  # pixels by which outlines stray in the depth image
_LOST_AT_EDGES, _LOST_ELSEWHERE = 0.5, 0.005
_STEP = 0.04  # metres
_MISSED, _BOX_ERROR = 0.1, 0.04


def capture(shot: Shot, light: Light, rng: Generator) -> Frame:
    return Frame.of(
        _picture(shot, light, rng), _depth(shot, rng), shot.intrinsics, _detections(shot, rng)
    )


def _picture(shot: Shot, light: Light, rng: Generator) -> NDArray[np.uint8]:
    signal = cv2.GaussianBlur(shot.radiance * np.array(light.rgb, np.float32), (0, 0), _BLUR)
    spread = np.sqrt(_SHOT_NOISE**2 * signal + _READ_NOISE**2)
    return to_srgb(signal + spread * rng.standard_normal(signal.shape, np.float32))


def _depth(shot: Shot, rng: Generator) -> NDArray[np.float32]:
    height, width = shape = shot.depth.shape

    def ripples() -> NDArray[np.float32]:
        coarse = rng.standard_normal((height // _RIPPLE, width // _RIPPLE), np.float32)
        return np.asarray(cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC))

    rows, columns = np.indices(shape, np.float32)
    depth = cv2.remap(
        np.where(np.isfinite(shot.depth), shot.depth, 0).astype(np.float32),
        columns + _WOBBLE * ripples(),
        rows + _WOBBLE * ripples(),
        cv2.INTER_NEAREST,
        borderMode=cv2.BORDER_REPLICATE,
    )
    at_edge = cv2.morphologyEx(depth, cv2.MORPH_GRADIENT, np.ones((3, 3))) > _STEP
    lost = rng.random(shape, np.float32) < np.where(at_edge, _LOST_AT_EDGES, _LOST_ELSEWHERE)
    noise = _DEPTH_NOISE * depth**2 * (rng.standard_normal(shape, np.float32) + ripples())
    return np.where(lost, 0, depth + noise).round(3)


def _detections(shot: Shot, rng: Generator) -> list[Detection]:
    found = []
    for detection in shot.detections:
        corners = np.reshape(detection.box, (2, 2))
        errors = rng.normal(0, _BOX_ERROR, (2, 2)) * (corners[1] - corners[0])
        x0, y0, x1, y1 = map(round, (corners + errors).ravel().tolist())
        if rng.random() > _MISSED:
            found.append(Detection(detection.kind, (x0, y0, x1, y1)))
    return found
