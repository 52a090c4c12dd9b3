"""Decodes a picture from a file, and makes of it one that covers exactly the grid and that a phone can draw."""

import io
from dataclasses import dataclass
from math import ceil, floor

import numpy as np
from PIL import ExifTags, Image, ImageFile, ImageOps, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from tischrunde.core.files import InvalidError
from tischrunde.core.text import Text
from tischrunde.ctf.scenarios.map_picture import MAX_PICTURE_BYTES, MAX_PICTURE_SIDE, Picture, verified
from tischrunde.formats.maps.sketch import Sketch
from tischrunde.formats.maps.webp import decode_halved, decode_still
from tischrunde.grid.squares import Square

MAX_PIXELS = 100_000_000
MAX_WEBP_PIXELS = 50_000_000
"""Pillow's decoder needs four times the memory."""
MAX_SOURCE_SIDE = 30_000
_WORKING_SIDE = 3_000
_SQUARE_PIXELS = 64
_SMALL_MAP_PIXELS = 2_048
_STRIP = 256
_NIGHT, _PAPER = (10, 8, 7), (239, 230, 208)
_BLACK = 16
"""No brighter square is taken for void."""
_INK = 50

Box = tuple[float, float, float, float]


class DamagedPictureError(InvalidError):
    def __init__(self) -> None:
        super().__init__(Text("The picture is damaged or cut off."))


@dataclass(frozen=True, slots=True)
class Decoded:
    image: Image.Image
    """Upright, opaque and perhaps reduced."""
    size: tuple[int, int]
    """Upright, before it was reduced."""


def reader_for(content: bytes) -> type[ImageFile.ImageFile] | None:
    if content.startswith(b"\x89PNG"):
        return PngImagePlugin.PngImageFile
    if content.startswith(b"\xff\xd8\xff"):
        return JpegImagePlugin.JpegImageFile
    return WebPImagePlugin.WebPImageFile if content[:4] == b"RIFF" and content[8:12] == b"WEBP" else None


def decode(content: bytes) -> Decoded:
    reader = reader_for(content)
    if reader is None:
        raise DamagedPictureError
    try:
        with reader(io.BytesIO(content)) as source:
            width, height = source.size
            _require_few_pixels(width, height, MAX_WEBP_PIXELS if source.format == "WEBP" else MAX_PIXELS)
            factor = _factor(source)
            source.draft(None, (max(width // factor, 1), max(height // factor, 1)))
            image = _reduced_webp(content, source) if source.format == "WEBP" else _reduced(source, _factor(source))
            turn = image.getexif()[ExifTags.Base.Orientation] = _orientation(source)
    except InvalidError:
        raise
    except Exception:  # Pillow's decoders raise errors of many kinds.
        raise DamagedPictureError from None
    ImageOps.exif_transpose(image, in_place=True)
    return Decoded(_opaque(image), (height, width) if turn >= 5 else (width, height))


def _require_few_pixels(width: int, height: int, limit: int) -> None:
    if width * height > limit or max(width, height) > MAX_SOURCE_SIDE:
        figures = {"width": width, "height": height, "limit": limit // 1_000_000, "side": MAX_SOURCE_SIDE}
        raise InvalidError(
            Text(
                "The picture has {width} × {height} pixels; the limit is {limit} million, and {side} a side.", **figures
            )
        )


def _orientation(source: Image.Image) -> int:
    try:
        turn = source.getexif().get(ExifTags.Base.Orientation)
    except Exception:  # Damaged notes do not spoil the picture.
        return 1
    return turn if isinstance(turn, int) and 1 <= turn <= 8 else 1


def _factor(source: Image.Image) -> int:
    return max(max(source.size) // _WORKING_SIDE, 1)


def _reduced_webp(content: bytes, source: Image.Image) -> Image.Image:
    factor, transparent = _factor(source), source.has_transparency_data
    if factor % 2 == 0 and not transparent and (halved := decode_halved(content, source.size)):
        return halved.reduce(factor // 2) if factor > 2 else halved
    return _reduced(decode_still(content, source.size, transparent=transparent) or source, factor)


def _reduced(source: Image.Image, factor: int) -> Image.Image:
    """Strip by strip, since a second copy of a large picture would take too much memory."""
    mode = "RGBA" if source.has_transparency_data else "RGB"
    if factor == 1 and not source.mode.startswith("I"):
        image = source.convert(mode)
        image.info = {}  # The file's notes must not reach the map.
        return image
    image = Image.new(mode, (ceil(source.width / factor), ceil(source.height / factor)), None)
    for top in range(0, source.height, _STRIP * factor):
        strip = source.crop((0, top, source.width, min(top + _STRIP * factor, source.height)))
        if strip.mode.startswith("I"):  # Converting would clip 16 bits of grey to white.
            strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
        strip = strip if strip.mode in (mode, "RGBX") else strip.convert(mode)
        image.paste(strip.reduce(factor), (0, top // factor))
    return image


def _opaque(image: Image.Image) -> Image.Image:
    """What is transparent becomes black, like any void, unless the rest is drawn in dark ink."""
    if image.mode == "RGB":
        return image
    *colour, _ = np.asarray(image.resize((1, 1), Image.Resampling.BOX))[0, 0]
    backdrop = Image.new("RGB", image.size, _PAPER if max(colour) < _INK else _NIGHT)
    backdrop.paste(image, mask=image)
    return backdrop


def lay_under(sketch: Sketch, decoded: Decoded, box: Box) -> None:
    """`box` is where the grid lies on the picture, in its original pixels. It may reach beyond it."""
    image, longest = decoded.image, max(sketch.width, sketch.height)
    left, top, right, bottom = (value * image.size[n % 2] / decoded.size[n % 2] for n, value in enumerate(box))
    if min(left, top) < 0 or right > image.width or bottom > image.height:
        x, y = floor(left), floor(top)
        image = image.crop((x, y, ceil(right), ceil(bottom)))
        left, top, right, bottom = left - x, top - y, right - x, bottom - y
    wanted = max(_SQUARE_PIXELS, _SMALL_MAP_PIXELS // longest)
    each = max(min(round((right - left) / sketch.width), wanted, MAX_PICTURE_SIDE // longest), 1)
    size = (sketch.width * each, sketch.height * each)
    if (size, (left, top, right, bottom)) != (image.size, (0, 0, *size)):
        image = image.resize(size, Image.Resampling.HAMMING, (left, top, right, bottom))
    sketch.picture, sketch.blank = _encoded(image), _black_squares(image, sketch.width, sketch.height)


def _encoded(image: Image.Image) -> Picture:
    """As JPEG, which is written many times faster than WebP and goes into a PDF as it is."""
    quality = 80
    while True:
        file = io.BytesIO()
        image.save(file, "JPEG", quality=quality)
        if file.tell() <= MAX_PICTURE_BYTES:
            return verified(file.getvalue())
        if quality > 50:
            quality -= 15
        else:
            image = image.resize((ceil(image.width * 0.75), ceil(image.height * 0.75)), Image.Resampling.HAMMING)


def _black_squares(image: Image.Image, width: int, height: int) -> frozenset[Square]:
    """Judged by their middles, since a grid may be drawn over the void."""
    quarters = np.asarray(image.resize((4 * width, 4 * height), Image.Resampling.BOX)).reshape(height, 4, width, 4, 3)
    black = quarters[:, 1:3, :, 1:3].max(axis=(1, 3, 4)) <= _BLACK
    return frozenset((x, y) for y, x in np.argwhere(black).tolist())
