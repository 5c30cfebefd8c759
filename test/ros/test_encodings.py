import struct

import cv2
import numpy as np
import pytest
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from refdialog import RefdialogError
from refdialog.perception.view import Pose
from refdialog.ros.encodings import depth_from_ros, rgb_from_ros
from refdialog.ros.images import intrinsics_from_ros

R, G, B = ORANGE = (220, 120, 40)
Y, U, V = 137, 78, 178  # the same in BT.601
TILES = {
    "rgb8": [[[R, G, B]]],
    "bgr8": [[[B, G, R]]],
    "8UC3": [[[B, G, R]]],
    "rgba8": [[[R, G, B, 9]]],
    "bgra8": [[[B, G, R, 9]]],
    "yuv422": [[[U, Y], [V, Y]]],
    "yuv422_yuy2": [[[Y, U], [Y, V]]],
    "bayer_rggb8": [[[R], [G]], [[G], [B]]],
    "bayer_bggr8": [[[B], [G]], [[G], [R]]],
    "bayer_gbrg8": [[[G], [B]], [[R], [G]]],
    "bayer_grbg8": [[[G], [R]], [[B], [G]]],
}


def message(pixels, encoding, padding=0):
    height, width = pixels.shape[:2]
    rows = [row.tobytes() + b"\xff" * padding for row in pixels]
    image = Image(height=height, width=width, step=len(rows[0]), encoding=encoding)
    image.is_bigendian, image.data = int(pixels.dtype.byteorder == ">"), b"".join(rows)
    return image


def compressed(pixels, suffix, description, header=b""):
    return CompressedImage(
        format=description, data=header + cv2.imencode(suffix, pixels)[1].tobytes()
    )


@pytest.mark.parametrize("padding", [0, 5])
@pytest.mark.parametrize("encoding", TILES)
def test_colour_follows_the_declared_encoding_and_step(encoding, padding):
    pixels = np.tile(np.array(TILES[encoding], np.uint8), (4, 4, 1))
    assert np.abs(rgb_from_ros(message(pixels, encoding, padding)) - np.array(ORANGE)).max() <= 3


@pytest.mark.parametrize("dtype", ["<u2", ">u2"])
@pytest.mark.parametrize("encoding", ["bgr8", "bayer_rggb8"])
def test_sixteen_bit_colour_follows_the_byte_order(encoding, dtype):
    pixels = (256 * np.tile(TILES[encoding], (4, 4, 1))).astype(dtype)
    assert (rgb_from_ros(message(pixels, encoding.replace("8", "16"))) == ORANGE).all()


def test_mono_is_grey():
    assert rgb_from_ros(message(np.array([[70]], np.uint8), "mono8")).tolist() == [[[70, 70, 70]]]


@pytest.mark.parametrize(
    ("suffix", "description", "stored"),
    [
        (".jpg", "jpeg", (B, G, R)),
        (".jpg", "rgb8; jpeg compressed bgr8", (B, G, R)),
        (".png", "rgb8; png compressed rgb8", ORANGE),
    ],
)
def test_compressed_colour_follows_its_format(suffix, description, stored):
    image = compressed(np.full((8, 8, 3), stored, np.uint8), suffix, description)
    assert np.abs(rgb_from_ros(image) - np.array(ORANGE)).max() <= 3


@pytest.mark.parametrize(
    "image",
    [
        message(np.array([[1.5]], "<f4"), "32FC1"),
        message(np.array([[1.5]], ">f4"), "32FC1", padding=3),
        message(np.array([[1500]], "<u2"), "16UC1"),
        message(np.array([[1500]], ">u2"), "16UC1"),
        compressed(np.array([[1500]], np.uint16), ".png", "16UC1; png compressed "),
        compressed(np.array([[1500]], np.uint16), ".png", "16UC1; compressedDepth png", bytes(12)),
        compressed(
            np.array([[5724]], np.uint16),
            ".png",
            "32FC1; compressedDepth png",
            struct.pack("<iff", 0, 10100, -1009),
        ),
    ],
    ids=lambda image: getattr(image, "encoding", None) or image.format,
)
def test_depth_units_follow_the_encoding(image):
    assert depth_from_ros(image).item() == pytest.approx(1.5, abs=1e-3)


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (Image(encoding="nv21"), "'nv21' is not one of rgb8"),
        (Image(encoding="rgb8"), "not 0 x 0"),
        (Image(encoding="rgb8", height=9000, width=9000), "64,000,000 pixels"),
        (Image(encoding="rgb8", height=2, width=2, step=6, data=bytes(5)), "cannot have 5 bytes"),
        (message(np.zeros((2, 3, 2), np.uint8), "yuv422"), "cannot be 3 x 2"),
        (CompressedImage(format="jpeg"), "not a picture"),
        (CompressedImage(format="h264", data=bytes(99)), "h264"),
    ],
)
def test_a_bad_image_is_refused_with_its_cause(image, cause):
    with pytest.raises(RefdialogError, match=cause):
        rgb_from_ros(image)


def test_the_calibration_is_scaled_to_a_resized_image():
    info = CameraInfo(width=1280, height=720, k=[900.0, 0, 639.5, 0, 900, 359.5, 0, 0, 1])
    assert intrinsics_from_ros(info, (360, 640))[0].tolist() == [450, 0, 319.5]
    with pytest.raises(RefdialogError, match="is for 1280 x 720"):
        intrinsics_from_ros(info, (480, 640))


def test_a_quaternion_turns_the_optical_frame():
    level_and_forward = Pose.of_quaternion(np.zeros(3), (-0.5, 0.5, -0.5, 0.5))
    assert level_and_forward.rotation.tolist() == [[0, 0, 1], [-1, 0, 0], [0, -1, 0]]
