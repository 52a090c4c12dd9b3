import csv
import io
import json
import re
from importlib.resources import files

import pytest

from lab.rigged import YARD, yard
from tischrunde.bots import BOTS, play_out, seat_bots
from tischrunde.bots.rusher import Rusher
from tischrunde.core.event import Event
from tischrunde.ctf.match import Match
from tischrunde.ctf.rules.spoils import TakeTreasure
from tischrunde.ctf.scenarios.library import ready_made
from tischrunde.lab import Findings, Job, Lab
from tischrunde.lab.counting import count_match
from tischrunde.lab.report import FORMATS, report
from tischrunde.lab.report.plan import heat
from tischrunde.lab.tally import Tally
from tischrunde.words.language import language

ENGLISH, GERMAN = language("en"), language("de")
NAME = '=1+1<script>alert("Bär")</script>'


@pytest.fixture(scope="module")
def findings():
    hero = ready_made("barbarian").model_copy(update={"name": NAME})
    stock = {"npcs": [{"monster": "commoner", "at": "F1"}], "treasures": [{"at": "C2", "item": "potion-of-healing"}]}
    return Lab(0).run(Job(yard(hero, name=NAME, map=YARD | {"name": NAME}, **stock), 12, 1, ["rusher"]))


def test_the_page_stands_alone_and_keeps_names_as_text(findings):
    page = report(findings, ENGLISH)
    assert "<script" not in page and "=1+1&lt;script&gt;" in page
    assert set(re.findall(r'(?:href|src)="([^"]*)"|url\(|@import', page)) == {"#ground", "#things"}
    for part in ("Too few matches to tell.", "bots, not people", "Routes from HQ 2 (L2)", "1 × Commoner", "Potion of"):
        assert part in page


def test_the_page_has_the_colours_of_the_other_pages():
    def tokens(package, name):
        """Of the light theme, the dark one, and the teams."""
        sheet = (files(package) / name).read_text("utf-8")
        light, dark = (set(re.findall("--.*?: .*?;", rule)) for rule in re.findall(r":root[^{]*\{([^}]*)", sheet)[:2])
        return light, dark, set(re.findall(r'data-side="\w+"\] \{ --side: #\w+', sheet))

    ours, theirs = tokens("tischrunde.lab.report", "report.css"), tokens("tischrunde.server", "static/tokens.css")
    assert all(ours) and [own - shared for own, shared in zip(ours, theirs, strict=True)] == [set()] * 3


def test_the_german_page_has_none_of_the_english_sentences(findings):
    english, german = (
        set(re.findall(r">([^<]+)<", report(findings, one).split("</style>")[1])) for one in (ENGLISH, GERMAN)
    )
    assert [words for words in english & german if len(words.split()) > 3] == []
    assert "Zu wenige Partien für ein Urteil." in german and "1 × Gemeiner" in german


@pytest.mark.parametrize(("speaker", "delimiter", "point"), [(ENGLISH, ",", "."), (GERMAN, ";", ",")])
def test_csv_has_the_figures_of_json_and_no_formula(findings, speaker, delimiter, point):
    data = json.loads(report(findings, speaker, "json"))
    rows = list(csv.reader(io.StringIO(report(findings, speaker, "csv").removeprefix("\ufeff")), delimiter=delimiter))
    figures = {tuple(row[:3]): row[3:] for row in rows}
    assert {len(row) for row in rows} == {6} and len(figures) == len(rows)
    assert figures["wins", "", "red"][0] == str(data["wins"]["red"])
    assert [float(cell.replace(point, ".")) for cell in figures["hqs", "2", "rate"]] == [
        *data["hqs"][1]["rate"].values()
    ]
    assert figures["run", "", "scenario"][0] == f"'{NAME}"
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row)


def test_the_figures_agree_with_each_other(findings):
    data = json.loads(report(findings, ENGLISH, "json"))
    red, black, npcs = data["creatures"]
    assert sum(data["wins"].values()) + data["draws"] == sum(data["rounds"].values()) == 12
    assert sum(hq["wins"] for hq in data["hqs"]) == sum(data["wins"].values())
    assert sum(sum(falls.values()) for falls in data["falls"]) == round(
        12 * (red["times_downed"] + black["times_downed"])
    )
    assert sum(hq["npc_attacks"] for hq in data["hqs"]) == pytest.approx(npcs["attacks"], abs=0.001)
    assert npcs["attacks"] > 0


def test_a_treasure_is_counted_for_the_hq_of_the_team_that_takes_it(monkeypatch):
    class Greedy(Rusher):
        def answer(self, view, decision):
            return super().answer(view, decision) if decision.refusal(TakeTreasure()) else TakeTreasure()

    monkeypatch.setitem(BOTS, "greedy", Greedy)
    places = [{"at": square, "item": "potion-of-healing"} for square in ("K3", "A3", "B1")]  # The teams start on two.
    scenario = yard(treasures=places)
    data = json.loads(report(Lab(0).run(Job(scenario, 2, 1, ["greedy"])), ENGLISH, "json"))
    assert [place["taken_by_hq"] for place in data["treasures"]] == [[0, 2], [0, 0], [2, 0]]
    assert data["items"] == {"potion-of-healing": 4}


def test_whoever_is_pushed_falls_where_it_lands():
    job, tally = Job(yard(), 1, 1, ["rusher"]), Tally()
    (fixture,) = job.fixtures(0)
    match = Match.new(job.scenario, fixture.seed, hqs=fixture.hqs).start()
    play_out(match, seat_bots(job.bot_of, fixture.seed))
    at, fall = next((at, event) for at, event in enumerate(match.events) if event.kind == "down")
    match.events[at:] = [Event("pushed", {"target": fall.facts["target"], "square": (11, 0)}, {}), fall]
    count_match(tally, match, fixture)
    assert [square for _, square in tally.falls] == [(11, 0)]


@pytest.mark.parametrize("kind", FORMATS)
def test_a_report_does_not_depend_on_which_worker_was_quicker(findings, kind):
    turned = Tally()
    turned.add(findings.tally)
    for name in Tally.__slots__:
        if isinstance(counts := getattr(turned, name), dict):
            setattr(turned, name, type(counts)(dict(reversed(counts.items()))))
    assert report(Findings(findings.job, turned), ENGLISH, kind) == report(findings, ENGLISH, kind)


def test_a_run_of_draws_has_a_report():
    drawn = Lab(0).run(Job(yard("barbarian@5", "barbarian@5", options={"round_limit": 1}), 1, 1, ["rusher"]))
    assert all("No match had a winner." in report(drawn, ENGLISH, kind) for kind in FORMATS)


def test_heat_lies_on_its_squares():
    assert heat({(3, 1): 36, (4, 1): 30, (0, 2): 1}, 36) == {1: "M0 2h1v1h-1z", 6: "M3 1h2v1h-2z"}
