"""Universal VTT and Watabou: what is read, and what is inferred."""

import pytest

from formats.map_files import box, colour_at, dungeon, painted, points, portal, read, said, saved, uvtt
from tischrunde.ctf.placing.walks import distances_from

HOUSE = [box(3, 2, 11, 9), points((7, 2), (7, 9))]
DOORS = [portal((3, 4), (3, 5)), portal((7, 4), (7, 5))]


def kinds(game_map, *squares):
    return [game_map.board.terrain[square].name for square in squares]


def reach(game_map, start):
    return set(distances_from(game_map.board, start))


def test_the_door_between_outside_and_a_room_is_locked_and_the_one_between_rooms_is_not():
    imported = read(uvtt(HOUSE, DOORS))
    assert [(door.kind, door.is_locked) for door in imported.map.doors] == [("outer", True), ("inner", False)]
    assert kinds(imported.map, (0, 0), (4, 4), (9, 4)) == ["grass", "floor", "floor"]
    assert imported.map.board.unmask(imported.map.board.sunlit & imported.map.board.mask([(0, 0), (4, 4)])) == [(0, 0)]
    guesses = {guess.kind: guess for guess in imported.guesses}
    assert (guesses["locked"].lines, len(guesses["indoors"].squares)) == ([((3, 4), (3, 5))], 56)
    assert "outer doors, and locked: D5." in said(imported)


@pytest.mark.parametrize("doors", [[], [portal((9, 4), (9, 5))]])
def test_the_void_round_a_dungeon_becomes_rock_though_it_is_larger(doors):
    game_map = read(uvtt([box(5, 2, 13, 9), points((9, 2), (9, 6))], doors, size=(20, 16))).map
    assert (game_map.terrain.count("_"), game_map.terrain.count("#")) == (56, 264)


def test_a_sealed_hut_in_a_field_becomes_rock():
    assert read(uvtt([box(3, 3, 6, 6)])).map.terrain.count("#") == 9


@pytest.mark.parametrize("ground", [(0, 0, 0, 255), (0, 0, 0, 0)], ids=["black", "transparent"])
def test_an_entrance_into_a_blank_void_keeps_only_its_doorstep(ground):
    picture = saved(painted(140, 120, (30, 20, 110, 90), ground=ground, colour="tan", mode="RGBA"))
    game_map = read(uvtt(HOUSE, DOORS, picture=picture)).map
    assert kinds(game_map, (0, 0), (1, 4), (2, 4), (3, 4)) == ["rock", "rock", "grass", "floor"]
    assert len(game_map.doors) == 2


def test_a_picture_that_is_black_all_over_is_no_void():
    assert "#" not in read(uvtt(picture=saved(painted(140, 120, ground="black")))).map.terrain


def test_a_cropped_export_is_moved_to_its_origin_and_cut_at_its_edge():
    walls = [points((8, 22), (14, 25), (14, 25)), points((50, 50), (51, 50))]
    imported = read(uvtt(walls, [portal((50, 50), (50, 51))], origin=(10, 20)))
    assert imported.map.walls == [[(0, 3), (4, 5)]]
    assert "outside the map: 1." in said(imported)
    assert "no place on the map: 1." in said(imported)


def test_walls_may_all_be_objects_and_lists_may_be_null():
    file = uvtt(portals=DOORS, objects_line_of_sight=HOUSE, lights=None) | {"line_of_sight": None, "format": None}
    assert read(file).map == read(uvtt(HOUSE, DOORS)).map


@pytest.mark.parametrize(
    ("name", "version", "line", "is_window"),
    [
        ("a.uvtt", 0.3, ((7, 4.11), (7, 4.89)), True),
        ("a.dd2vtt", 0.3, ((3, 6), (3, 8)), True),
        ("a.dd2vtt", 0.3, ((7, 4), (7, 5)), False),
        ("a.df2vtt", 0.2, ((7, 4.11), (7, 4.89)), False),
        ("a.uvtt", 1.0, ((3, 6), (3, 7)), False),
    ],
)
def test_not_closed_means_a_window_in_dungeondraft_and_an_open_door_elsewhere(name, version, line, is_window):
    game_map = read(uvtt(HOUSE, [DOORS[0], portal(*line, closed=False)], format=version), name).map
    opening = [*game_map.doors, *game_map.windows][1]
    assert (len(game_map.windows), opening.open, getattr(opening, "is_locked", False)) == (is_window, True, False)


@pytest.mark.parametrize(
    "door",
    [
        portal((3.06, 4), (3.04, 5)),
        portal((3, 4.1), (3, 4.4)),
        {"position": {"x": 3, "y": 4.5}, "rotation": 1.570796},
    ],
    ids=["beside its wall", "narrow", "without bounds"],
)
def test_a_door_that_is_drawn_loosely_can_be_passed(door):
    game_map = read(uvtt(HOUSE[:1], [door])).map
    assert (len(game_map.doors), len(reach(game_map, (0, 0)))) == (1, 14 * 12)


def test_walls_and_doors_through_the_centres_of_squares_cost_no_square():
    game_map = read(uvtt([box(3.5, 2.5, 10.5, 8.5)], [portal((3.5, 4), (3.5, 5))])).map
    assert (len(game_map.doors), len(reach(game_map, (0, 0)))) == (1, 14 * 12)


def test_a_crack_at_a_corner_is_no_way_out():
    game_map = read(uvtt([points((3.1, 2), (11, 2), (11, 9), (3, 9), (3, 2.1))])).map
    assert len(reach(game_map, (4, 4))) == 56


def test_rock_does_not_block_a_slanting_passage():
    first = points((6, 5.3), (6, 0), (0, 0), (0, 6), (5.3, 6), (9, 9.7))
    second = points((9, 9.7), (9, 15), (15, 15), (15, 9), (9.7, 9), (6, 5.3))
    assert (12, 12) in reach(read(uvtt([first, second], size=(16, 16))).map, (1, 1))


def test_of_two_doors_in_one_doorway_one_is_kept_and_can_be_passed():
    imported = read(uvtt(HOUSE[:1], [DOORS[0], portal((3.05, 4.1), (3.05, 4.9))]))
    assert (len(imported.map.doors), len(reach(imported.map, (0, 0)))) == (1, 14 * 12)
    assert "in the same place: D5." in said(imported)


def test_a_door_that_leads_off_the_map_becomes_a_wall():
    imported = read(uvtt([box(0, 0, 14, 12)], [portal((14, 4), (14, 5))]))
    assert imported.map.doors == []
    assert "became walls: N5." in said(imported)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_the_picture_spans_the_grid_though_its_pixels_are_off(kind):
    game_map = read(uvtt(picture=saved(painted(294, 252, (273, 231, 294, 252)), kind))).map
    assert [colour_at(game_map, at + 1, at - 1) for at in (11.85, 12.2)] == ["light", "red"]


def test_a_size_with_a_fraction_is_rounded_without_shifting_the_picture():
    imported = read(uvtt(size=(14.4, 11.6), picture=saved(painted(288, 232, (260, 0, 280, 232)))))
    assert (imported.map.board.width, imported.map.board.height) == (14, 12)
    assert [colour_at(imported.map, x, 5) for x in (12.85, 13.15, 13.9)] == ["light", "red", "red"]
    assert "rounded from 14.4 × 11.6" in said(imported)


def test_a_missing_named_or_damaged_picture_is_a_warning_and_no_path_is_opened(tmp_path):
    (tmp_path / "inn.png").write_bytes(content := saved(painted(140, 120)))
    files = {
        "holds no picture": uvtt(),
        "only names its picture": uvtt(image=str(tmp_path / "inn.png")),
        "damaged": uvtt(picture=content[:-60]),
    }
    for warning, file in files.items():
        imported = read(file)
        assert (imported.map.picture, warning in said(imported)) == (None, True)


def test_a_dungeon_has_its_rooms_water_and_doors_by_their_type():
    rects, doors = [(-9, -2, 3, 5), (-5, -2, 3, 5), (-1, -2, 3, 5), (3, 0, 1, 1)], [(-6, 0, 1), (-2, 0, 4), (2, 0, 6)]
    file = dungeon(rects, [*doors, (-10, 0, 3), (-6, 2, 2)], water=points((-9, -2), (-9, -3)), notes=[{"text": "x"}])
    imported = read(file, "crypt.json")
    assert imported.map.terrain.split("\n")[:4] == [
        "#" * 16,
        "##~,,#,,,#,,,###",
        "##,,,#,,,#,,,###",
        "#/,,,,,,,,,,,,,#",
    ]
    assert [(door.line[0], door.is_locked) for door in imported.map.doors] == [((5, 3), 0), ((9, 3), 1), ((13, 3), 0)]
    assert imported.map.name.en == "Crypt"
    assert all(part in said(imported) for part in ("locked doors: J4.", "ordinary ones: N4.", "Notes left out: 1."))


def test_a_rotunda_is_round_and_its_columns_stand_between_squares():
    game_map = read(dungeon([(0, 0, 5, 5, True), (6, 1, 3, 3)], [(5, 2, 1)], columns=points((2, 2)))).map
    assert len(reach(game_map, (3, 3))) == 21 + 1 + 9
    assert kinds(game_map, (1, 1), (2, 1)) == ["rock", "stone"]
    assert (2, 2) not in game_map.board.steps[3, 3]
