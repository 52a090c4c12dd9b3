import io

import numpy as np
import pytest
from PIL import Image

from tischrunde.formats.maps import pixels, webp


def as_webp(mode, size, **options):
    bands = [Image.linear_gradient("L").rotate(90 * turn).resize(size) for turn in range(len(mode))]
    image, file = Image.merge(mode, bands), io.BytesIO()
    frames = [image.rotate(180)] if options.get("save_all") else []
    image.save(file, "WEBP", append_images=frames, method=0, **options)
    return file.getvalue()


@pytest.mark.parametrize("size", [(150, 99), (201, 155), (330, 200), (401, 303)])
@pytest.mark.parametrize(
    ("mode", "options"), [("RGB", {}), ("RGBA", {}), ("RGB", {"lossless": True}), ("RGB", {"save_all": True})]
)
def test_a_picture_looks_the_same_where_only_pillow_can_decode_it(monkeypatch, size, mode, options):
    monkeypatch.setattr(pixels, "_WORKING_SIDE", 100)
    content = as_webp(mode, size, **options)
    direct = pixels.decode(content)
    monkeypatch.setattr(webp, "import_module", lambda name: None)
    by_pillow = pixels.decode(content)
    assert (direct.size, direct.image.size, direct.image.mode) == (size, by_pillow.image.size, "RGB")
    assert np.abs(np.asarray(direct.image, int) - np.asarray(by_pillow.image, int)).mean() < 1


def test_a_picture_that_is_cut_off_or_larger_than_announced_is_not_decoded():
    content = as_webp("RGB", (200, 100))
    for given, size in ((content[: len(content) // 2], (200, 100)), (content, (200, 50)), (content, (100, 200))):
        assert webp.decode_halved(given, size) is None
        assert webp.decode_still(given, size, transparent=False) is None
