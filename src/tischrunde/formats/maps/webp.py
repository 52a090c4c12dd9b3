"""Decodes a WebP picture with the libwebp that Pillow has loaded.

Pillow treats every WebP as an animation and holds four copies of it, which takes two to three times as long.
"""

from ctypes import CDLL, CFUNCTYPE, c_char_p, c_int, c_size_t, c_void_p
from importlib import import_module

import numpy as np
from numpy.typing import NDArray
from PIL import Image

# WebP leaves a margin at both ends of a byte; Pillow's YCbCr does not.
_LUMA = [min(max(round((value - 16) * 255 / 219), 0), 255) for value in range(256)]
_CHROMA = [min(max(round((value - 128) * 255 / 224) + 128, 0), 255) for value in range(256)]


def decode_still(content: bytes, size: tuple[int, int], *, transparent: bool) -> Image.Image | None:
    """None leaves it to Pillow: an animation, a damaged file, or a system on which the library cannot be reached."""
    pixels, mode = np.zeros((size[1], size[0], 4), np.uint8), "RGBA" if transparent else "RGBX"
    if not _decode_into("WebPDecodeRGBAInto", content, pixels):
        return None
    return Image.frombuffer(mode, size, pixels, "raw", mode, 0, 1)


def decode_halved(content: bytes, size: tuple[int, int]) -> Image.Image | None:
    """The same for an opaque picture, at half its size. That is the size at which its colours are stored."""
    half = ((size[1] + 1) // 2, (size[0] + 1) // 2)
    luma, *chroma = (np.zeros(shape, np.uint8) for shape in (size[::-1], half, half))
    if not _decode_into("WebPDecodeYUVInto", content, luma, *chroma):
        return None
    bands = [Image.fromarray(luma).reduce(2).point(_LUMA), *(Image.fromarray(band).point(_CHROMA) for band in chroma)]
    return Image.merge("YCbCr", bands).convert("RGB")


def _decode_into(name: str, content: bytes, *planes: NDArray[np.uint8]) -> bool:
    """The library checks the picture against each plane's size and stride."""
    prototype = CFUNCTYPE(c_void_p, c_char_p, c_size_t, *(c_void_p, c_size_t, c_int) * len(planes))
    try:
        function = prototype((name, CDLL(import_module("PIL._webp").__file__)))
    except (ImportError, OSError, AttributeError):
        return False
    buffers = (part for plane in planes for part in (plane.ctypes.data, plane.nbytes, plane.strides[0]))
    return function(content, len(content), *buffers) is not None
