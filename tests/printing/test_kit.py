"""The kit, as pypdf reads it back."""

import io
import json
import re

import pytest
from fastapi.testclient import TestClient
from PIL import Image
from pypdf import PdfReader
from pypdf.generic import DecodedStreamObject, NameObject
from typer.testing import CliRunner

from tischrunde.cli import app
from tischrunde.core.text import UserError
from tischrunde.ctf.scenarios.library import parse_draft
from tischrunde.ctf.scenarios.map_picture import verified
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.fifth.actions.cast import describe_spell
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.grid.terrain import TERRAINS
from tischrunde.printing import kit
from tischrunde.printing.emblems import symbols
from tischrunde.printing.flow import Row, columns_of, height_of
from tischrunde.printing.outlines import outline
from tischrunde.printing.treasures import die_for
from tischrunde.server.app import create_app
from tischrunde.words.language import language


def draft(rows=("." * 12,) * 8, game_map=None, **changes):
    hqs = [{"area": ["A1:B2"], "flag": "A1"}, {"area": ["K7:L8"], "flag": "L8"}]
    return {
        "format": "tischrunde-scenario",
        "version": 2,
        "name": "Yard",
        "map": {"format": "tischrunde-map", "version": 2, "name": "Yard", "terrain": "\n".join(rows), "hqs": hqs}
        | (game_map or {}),
        "teams": [{"id": "red", "characters": ["rogue"]}, {"id": "black", "characters": ["fighter"]}],
        "npcs": [{"monster": "ogre", "at": "F4"}],
        "treasures": [{"at": "C6", "item": "potion-of-flying"}, {"at": "H2"}],
    } | changes


def printed(data, parts=kit.PARTS, code="en", paper="a4"):
    scenario = Scenario.fitted(parse_draft(data, "test"))
    return PdfReader(io.BytesIO(kit.print_kit(scenario, language(code), paper, parts).pdf)).pages


def without_stamps(page):
    """They hold no text, and pypdf would read each of them anew for every square."""
    content = DecodedStreamObject()
    content.set_data(re.sub(rb"/\S+ Do", b"", page.get_contents().get_data()))
    page[NameObject("/Contents")] = content
    return page


def words(pages):
    return " ".join(" ".join(without_stamps(page).extract_text() for page in pages).split())


def places(page):
    """Where each text starts, in points."""
    found = {}

    def note(text, page_matrix, text_matrix, *_):
        (a, b, c, d, e, f), (x, y) = page_matrix, text_matrix[4:]
        found[text.strip()] = (a * x + c * y + e, b * x + d * y + f)

    without_stamps(page).extract_text(visitor_text=note)
    return found


@pytest.mark.parametrize(("paper", "size"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_the_sheets_show_every_square_at_one_inch(paper, size):
    key, *sheets = printed(draft(), ["map"], paper=paper)
    assert all(sorted(round(side) for side in page.mediabox[2:]) == size for page in (key, *sheets))
    first, second = map(places, sheets)
    assert (first["E3"][0] - first["D3"][0], first["D3"][1] - first["D4"][1]) == pytest.approx((72, 72))
    assert {f"{column}{row}" for column in "ABCDEFGHIJKL" for row in range(1, 9)} <= {*first, *second}
    assert "Sheet 2 goes over this strip" in first
    assert "Sheet 2 of 2 · H1–L8" in words(sheets)


def test_sheets_of_solid_rock_are_left_out():
    rows = ["." * 30] * 8 + ["." + "#" * 29] * 12
    assert len(printed(draft(rows), ["map"])) < len(printed(draft(["." * 30] * 20), ["map"]))


def test_only_the_game_masters_parts_tell_secrets():
    data = draft(game_map={"walls": [[[4, 0], [4, 3]]], "doors": [{"line": [[4, 1], [4, 2]]}]})
    public = words(printed(data, ["cover", "rules", "initiative", "cards", "markers", "map"]))
    secret = words(printed(data, ["gm-map"]))
    for word in ("Ogre", "Potion of Flying", "Locked door"):
        assert word in secret
        assert word not in public


def test_the_legend_explains_every_terrain_and_all_else_on_the_map():
    rows = ["." * 17] * 8 + ["".join(TERRAINS)]
    extras = {
        "heights": "\n".join(["." * 16 + "2"] + ["." * 17] * 8),
        "roofs": [{"area": ["N2:O3"]}],
        "free_walls": [{"line": [[3, 1], [5.5, 2.2]], "height": 2}],
        "lights": [{"area": ["C3"], "level": "dark"}],
    }
    key, *sheets = printed(draft(rows, extras, variant="hill"), ["map"], "de")
    for label in (*(language("de").say(t.label) for t in TERRAINS.values()), "Kante", "Dunkelheit", "Hügel", "Mauer"):
        assert label in words([key])
    assert all(label in words(sheets) for label in ("Dach +4,5 m", "+3 m", "Hügel"))


def test_a_picture_is_in_the_file_once():
    file = io.BytesIO()
    Image.new("RGB", (120, 80), "teal").save(file, "JPEG")
    pages = printed(draft(game_map={"picture": verified(file.getvalue())}), ["map", "gm-map"])
    images = [image for page in pages for image in page.images]
    assert [image.image.size for image in images] == [(120, 80)] * len(pages)
    assert len({image.indirect_reference.idnum for image in images}) == 1


def test_a_large_npc_has_a_marker_of_two_inches():
    npcs = [{"monster": "ogre", "at": "F4"}, {"monster": "ogre", "at": "C4"}]
    [page] = map(places, printed(draft(npcs=npcs), ["npc-markers"]))
    assert page["2"][0] - page["1"][0] == pytest.approx(144)


def test_a_long_card_goes_on_and_loses_nothing():
    data = draft(teams=[{"id": "red", "characters": ["wizard@20"]}, {"id": "black", "characters": ["rogue@11"]}])
    pages, german = printed(data, ["cards"], "de", "letter"), language("de")
    text = words(pages)
    for key in parse_draft(data, "test").teams[0].characters[0].sheet().spells:
        assert " ".join(german.say(describe_spell(SPELLS[key])).split()) in text
    assert all(part in text for part in ("Zauberplätze, Grad 9", "(6W6)"))
    assert re.search(r" 3/\d ", text)
    assert not re.search(r"\d ft\b|\dd\d", text)
    assert all(0 < x < 612 and 18 < y < 792 for page in pages for text, (x, y) in places(page).items() if text)


def test_an_npc_card_has_the_figures_of_its_powers():
    text = words(printed(draft(npcs=[{"monster": "hell-hound", "at": "F4"}]), ["npc-cards"]))
    assert all(part in text for part in ("cone 15 ft", "DC 12: 6d6 fire damage", "recharges on 5", "(F4)"))


def test_names_stay_text_in_any_script():
    names = ["<b>Łucja</b> & {x}", "名前 \N{DRAGON} שלום", "W" * 40]
    wizard = parse_draft(draft(), "test").to_data()["teams"][0]["characters"][0]
    teams = [{"id": "red", "characters": [wizard | {"name": name} for name in names]}, draft()["teams"][1]]
    text = words(printed(draft(teams=teams, name="<i>(Yard\\"), ["cover", "cards", "markers", "initiative"]))
    assert all(part in text for part in (names[0], names[2], "<i>(Yard\\"))


@pytest.mark.parametrize("code", ["en", "de"])
def test_the_rules_fit_one_page_with_the_variant_and_the_scenarios_figures(code):
    data = draft(variant="ghost", options={"round_limit": 77}, terrain={"door_hp": 43, "deep_lava_damage": "7d4"})
    [page] = printed(data, ["rules"], code, "letter")
    wanted = {"en": ("Ghost Game", "7d4", "5 ft"), "de": ("Geisterspiel", "7W4", "1,5 m")}[code]
    assert all(part in words([page]) for part in ("77", "43", "Zombie", *wanted))


def test_the_initiative_sheet_alternates():
    teams = [{"id": "red", "characters": ["rogue", "bard"]}, {"id": "black", "characters": ["fighter"]}]
    assert re.findall(r"\b[A-F]\d\b", words(printed(draft(teams=teams), ["initiative"]))) == ["A1", "B1", "A2", "B2"]


def test_the_treasure_table_has_a_real_die():
    assert [die_for(count) for count in (1, 3, 5, 7, 12, 21, 100)] == [
        (4, 4), (6, 2), (10, 2), (8, 1), (12, 1), (100, 4), (100, 1),
    ]  # fmt: skip
    text = words(printed(draft(treasure_table=["dagger"] * 6 + ["legendary"]), ["treasures"], "de"))
    assert all(part in text for part in ("Schatztabelle (W8)", "8 Noch einmal würfeln", "legendärer Gegenstand (W"))


def test_too_many_pages_and_none_are_refused(monkeypatch):
    with pytest.raises(UserError, match="nothing to print"):
        printed(draft(npcs=[]), ["npc-cards"])
    monkeypatch.setattr(kit, "MAX_PAGES", 2)
    with pytest.raises(UserError, match=r"\b3 pages.*\b2\b"):
        printed(draft(), ["map"])


def test_rows_that_keep_together_still_fit_their_columns():
    rows = [Row(height, print, keep=height < 30) for height in (30, 30, 30, *[7] * 40, 30)]
    columns = columns_of(rows, 100)
    assert all(height_of(column) <= 100 for column in columns)
    assert [row for column in columns for row in column if row.height] == rows


def test_every_path_of_the_art_can_be_read():
    (_, start), *_, (_, curve), _ = outline("M0 0a1 1 0 0 1 2 0z")
    assert (start, curve[-2:]) == ((0, 0), pytest.approx((2, 0)))
    paths = [path.attrib["d"] for symbol in symbols().values() for path in symbol.iter("path")]
    assert all(-4 < number < 30 for path in paths for _, numbers in outline(path) for number in numbers)


def test_the_command_writes_the_chosen_parts(tmp_path):
    options = ["--parts", "Rules, cover", "--paper", "Letter", "--variant", "hill", "--lang", "de", "--json"]
    result = CliRunner().invoke(app, ["print", "example", "-o", str(tmp_path / "kit.pdf"), *options])
    assert json.loads(result.stdout) == {"pages": 2}
    assert "King of the Hill" in words(PdfReader(tmp_path / "kit.pdf").pages[1:])


@pytest.mark.parametrize(
    ("file", "options", "message"),
    [
        ("kit.pdf", ["--paper", "a3"], "Possible are: a4, letter"),
        ("kit.pdf", ["--parts", "marker"], "Did you mean “markers”?"),
        ("scenario.toml", [], "must end in .pdf"),
        ("missing/kit.pdf", ["--parts", "rules"], "cannot be written"),
    ],
)
def test_the_command_names_what_is_wrong_and_writes_nothing(tmp_path, file, options, message):
    result = CliRunner().invoke(app, ["print", "example", "-o", str(tmp_path / file), "--lang", "en", *options])
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.stderr


def test_the_server_prints_a_draft(tmp_path):
    wish = {"draft": draft(), "paper": "letter", "parts": ["npc-cards"]}
    with TestClient(create_app(tmp_path), base_url="http://localhost") as client:
        response = client.post("/prepare/print?lang=de", json=wish)
        assert response.headers["content-disposition"] == 'attachment; filename="yard.pdf"'
        assert "Oger" in words(PdfReader(io.BytesIO(response.content)).pages)
        assert client.post("/prepare/print", json=wish | {"parts": ["nothing"]}).status_code == 400
        assert client.post("/prepare/print", json={"draft": {}}).status_code == 400
