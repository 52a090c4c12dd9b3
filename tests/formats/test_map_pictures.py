"""A plain picture and its grid."""

import random

import pytest
from PIL import ExifTags, Image

from formats.map_files import colour_at, painted, read, ruled, said, saved
from tischrunde.formats.maps import Grid, pixels


def size_of(imported):
    return imported.map.board.width, imported.map.board.height


@pytest.mark.parametrize("grid", [Grid(20, offset=(26, 14)), Grid(columns=12, offset=(6, -6))])
def test_a_given_grid_is_laid_on_the_picture(grid):
    imported = read(saved(painted(246, 174, (46, 34, 66, 54))), "yard.png", grid)
    assert (size_of(imported), imported.grid, imported.picture_size) == ((12, 9), Grid(20, None, (6, -6)), (246, 174))
    assert [colour_at(imported.map, at, at) for at in (1.85, 2.15, 2.85, 3.15)] == ["light", "red", "red", "light"]
    assert imported.guesses == []


@pytest.mark.parametrize(
    ("name", "image", "size", "basis"),
    [
        ("Yard [15x10] 600x400.png", painted(600, 400), (15, 10), "file’s name"),
        ("Yard 15x10.png", painted(400, 600), (10, 15), "file’s name"),
        ("yard_50ppi.png", painted(610, 400), (12, 8), "file’s name"),
        ("yard 3x3.png", ruled(600, 400, 25), (24, 16), "lines in the picture"),
        ("yard.png", painted(700, 420), (10, 6), "picture’s size"),
        ("yard.png", painted(601, 401), (30, 20), "want of any clue"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_grid_that_is_not_given_is_guessed_with_a_warning(name, image, size, basis):
    imported = read(saved(image), name)
    assert (size_of(imported), basis in said(imported)) == (size, True)


def test_lines_are_found_at_any_offset_in_a_jpeg():
    grid = read(saved(ruled(640, 480, 37.5, 11, 7), "JPEG"), "yard.jpg").grid
    assert (grid.pixels, *grid.offset) == pytest.approx((37.5, 11.5, 7.5), abs=0.6)


def test_a_photograph_is_turned_upright():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    imported = read(saved(painted(200, 100, (0, 0, 20, 20)), "JPEG", exif=exif), "photo.jpg", Grid(20))
    assert (size_of(imported), imported.picture_size, colour_at(imported.map, 4.5, 0.5)) == ((5, 10), (100, 200), "red")


@pytest.mark.parametrize(("mode", "kind"), [("P", "PNG"), ("LA", "PNG"), ("1", "PNG"), ("CMYK", "JPEG")])
def test_every_kind_of_colour_is_read(mode, kind):
    image = painted(100, 100, (0, 0, 20, 20), ground="white", colour="black").convert(mode)
    game_map = read(saved(image, kind), grid=Grid(20)).map
    assert [colour_at(game_map, at, at) for at in (0.5, 1.5)] == ["black", "light"]


def test_dark_ink_on_nothing_gets_paper_beneath_it():
    image = painted(100, 100, (0, 0, 20, 20), ground=(0, 0, 0, 0), colour="black", mode="RGBA")
    assert [colour_at(read(saved(image), grid=Grid(20)).map, at, at) for at in (0.5, 1.5)] == ["black", "light"]


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_large_picture_is_scaled_down_without_shifting_the_grid(kind):
    game_map = read(saved(painted(6_601, 330, (6_380, 0, 6_490, 330)), kind), grid=Grid(110)).map
    assert game_map.picture.size == (60 * 55, 3 * 55)
    assert [colour_at(game_map, x, 1) for x in (57.93, 58.07, 58.93, 59.07)] == ["light", "red", "red", "light"]


def test_a_restless_picture_is_made_small_enough(monkeypatch):
    monkeypatch.setattr(pixels, "MAX_PICTURE_BYTES", 8_000)
    noise = Image.frombytes("RGB", (200, 200), random.Random(1).randbytes(120_000))
    assert len(read(saved(noise), grid=Grid(20)).map.picture.content) <= 8_000
