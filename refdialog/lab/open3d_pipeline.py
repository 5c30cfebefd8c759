"""The usual way to find objects on a table, kept only to compare: voxels, RANSAC and DBSCAN."""

import numpy as np
import open3d

from refdialog.perception.frame import Depth
from refdialog.perception.view import Floats
from refdialog.world.scene import Box

_VOXEL = 0.005  # metres
_ON_THE_PLANE = 0.01
_RANSAC_TRIES = 100
# The best F1 of eight settings on the OSD frames. Cutting off the room also halves its time.
_FARTHEST = 1.3
_NEIGHBOURHOOD, _LEAST_NEIGHBOURS = 0.0075, 5
_LEAST_POINTS = 200


def find_boxes(depth: Depth, intrinsics: Floats) -> list[Box]:
    height, width = depth.shape
    (fx, _, cx), (_, fy, cy), _ = intrinsics
    cloud = open3d.geometry.PointCloud.create_from_depth_image(
        open3d.geometry.Image(np.where(depth < _FARTHEST, depth, np.float32(0))),
        open3d.camera.PinholeCameraIntrinsic(width, height, fx, fy, cx, cy),
        depth_scale=1,
    ).voxel_down_sample(_VOXEL)
    open3d.utility.random.seed(0)
    _, table = cloud.segment_plane(_ON_THE_PLANE, 3, _RANSAC_TRIES)
    rest = cloud.select_by_index(table, invert=True)
    labels = np.array(rest.cluster_dbscan(_NEIGHBOURHOOD, _LEAST_NEIGHBOURS))
    projected = np.asarray(rest.points) @ intrinsics.T
    pixels = (projected[:, :2] / projected[:, 2:]).round().astype(int)
    clusters = (pixels[labels == label] for label in range(labels.max(initial=-1) + 1))
    corners = [(*c.min(axis=0), *c.max(axis=0) + 1) for c in clusters if len(c) >= _LEAST_POINTS]
    return [(x0, y0, x1, y1) for x0, y0, x1, y1 in np.array(corners).tolist()]
