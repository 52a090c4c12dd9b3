"""The picture that a map may hold. It covers exactly the grid, and no rule depends on it."""

import base64
import hashlib
import io
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from tischrunde.core.files import InvalidError
from tischrunde.core.text import Text

MAX_PICTURE_BYTES = 3_000_000
MAX_PICTURE_SIDE = 4_096
"""In pixels. Phones fail to draw larger ones."""


@dataclass(frozen=True, slots=True)
class Picture:
    content: bytes = field(repr=False, compare=False)
    digest: str
    kind: str
    size: tuple[int, int]

    @property
    def name(self) -> str:
        return f"{self.digest}.{self.kind}"

    def as_text(self) -> str:
        return base64.b64encode(self.content).decode()


@lru_cache(maxsize=8)
def verified(content: bytes) -> Picture:
    """The only way to a `Picture`, so whatever is served has been decoded here to its last pixel."""
    from PIL import JpegImagePlugin, WebPImagePlugin

    if len(content) > MAX_PICTURE_BYTES:
        raise InvalidError(Text("A map’s picture has at most {limit} MB.", limit=MAX_PICTURE_BYTES // 1_000_000))
    kind = "webp" if content.startswith(b"RIFF") else "jpeg"
    reader = WebPImagePlugin.WebPImageFile if kind == "webp" else JpegImagePlugin.JpegImageFile
    try:
        with reader(io.BytesIO(content)) as image:
            size = image.size
            if max(size) <= MAX_PICTURE_SIDE:
                image.draft(None, (1, 1))  # Reads all of a JPEG, in a fraction of the time.
                image.load()
    except Exception:  # Pillow's decoders raise errors of many kinds.
        raise _damaged() from None
    if max(size) > MAX_PICTURE_SIDE:
        raise InvalidError(Text("A map’s picture has at most {limit} pixels a side.", limit=MAX_PICTURE_SIDE))
    return Picture(content, hashlib.sha256(content).hexdigest()[:32], kind, size)


def parse_picture(value: object) -> Picture:
    if isinstance(value, Picture):
        return value
    if not isinstance(value, str):
        raise _damaged()
    try:
        content = base64.b64decode("".join(value.split()), validate=True)
    except ValueError:
        raise _damaged() from None
    return verified(content)


def _damaged() -> InvalidError:
    return InvalidError(Text("This is not a whole JPEG or WebP picture in base64."))


PictureField = Annotated[Picture, PlainValidator(parse_picture), PlainSerializer(Picture.as_text, return_type=str)]
