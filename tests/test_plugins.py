"""Other people's bots, variants and spells: how they are found, and what is said when they fail."""

import json
import pickle
import sys

import pytest
from typer.testing import CliRunner

import tischrunde
from packages import install
from tischrunde import Answer, Bot, Errand, Text, UserError, Variant
from tischrunde.bots import BOTS, play_out, seat_bots, supervised
from tischrunde.bots.rusher import Rusher
from tischrunde.cli import app
from tischrunde.ctf.rulings import MasterPresent
from tischrunde.ctf.variants import variants
from tischrunde.ctf.variants.installed import installed_variant
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.decisions import Interruption, Pass
from tischrunde.fifth.magic.installed_spells import installed_spell
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.words.language import language

THEIRS = """\
from tischrunde import Answer, Bot, Errand, Text, Variant

class Lazy(Bot):
    def answer(self, view, decision):
        return next(offer.answer for offer in reversed(decision.offers()) if not offer.refusal)

class Clumsy(Bot):
    def answer(self, view, decision):
        return view.figures["nobody"]

class Mute(Bot): ...

class Nameless(Variant): ...

class Named(Variant):
    label = goal = rule = Text("Named")

class Unjust(Named):
    def winner(self, contest):
        return "purple"

class Astray(Named):
    def errands(self, view):
        return [Errand("blak", [(0, 0)])]

class Chatty(Lazy):
    def answer(self, view, decision):
        print("thinking")
        return super().answer(view, decision)
"""
POINTS = {
    "tischrunde.bots": {
        "Lazy_One": "theirs:Lazy",
        "clumsy": "theirs:Clumsy",
        "chatty": "theirs:Chatty",
        "mute": "theirs:Mute",
        "lost": "not_there:Bot",
        "twice": "theirs:Lazy",
        "rusher": "theirs:Clumsy",
    },
    "tischrunde.variants": {name.lower(): f"theirs:{name}" for name in ("Nameless", "Named", "Unjust", "Astray")},
}
SPARK = {"name": "Spark", "level": 1, "school": "evocation", "classes": ["wizard"], "components": "V", "does": "save"}


@pytest.fixture
def installed(tmp_path, monkeypatch):
    (tmp_path / "theirs.py").write_text(THEIRS)
    install(tmp_path, POINTS)
    install(tmp_path, {"tischrunde.bots": {"twice": "rival:Bot"}}, name="rival")
    monkeypatch.syspath_prepend(tmp_path)
    for registry in (BOTS, variants(), SPELLS):
        unsearched = {key: value for key, value in vars(registry).items() if key != "_installed"}
        monkeypatch.setattr(registry, "__dict__", unsearched | {"_loaded": {}, "_reported": set()})
    yield
    sys.modules.pop("theirs", None)


def play(*options):
    return CliRunner().invoke(app, ["play", "duel", "--seed", "1", "--lang", "en", *options])


def test_an_installed_bot_plays_by_name(installed):
    assert '"winner": "black"' in play("--bots", "lazy-one,rusher", "--json").stdout


def test_what_a_bot_prints_stays_out_of_the_json(installed):
    result = play("--bots", "chatty,rusher", "--json")
    assert (json.loads(result.stdout)["winner"], "thinking" in result.stderr) == ("black", True)


def test_a_fault_comes_after_the_log_so_far_and_with_the_seed(installed):
    result = play("--bots", "clumsy")
    assert result.stdout.endswith("’s turn\n")
    assert result.stderr.endswith("--seed 1\n")


def test_shipped_names_need_no_search_and_cannot_be_taken(installed, caplog):
    assert play("--bots", "rusher").exit_code == 0
    assert "_installed" not in vars(BOTS) | vars(variants())
    assert "theirs" not in sys.modules
    assert dict(BOTS)["rusher"] is Rusher
    assert "theirs:Clumsy is ignored" in caplog.text


def test_lists_leave_out_what_is_broken(installed, caplog):
    assert [name for name in BOTS if name not in BOTS.shipped] == ["lazy-one", "chatty", "clumsy"]
    assert len(variants()) == len(dict(variants())) == len(variants().shipped) + 3
    assert caplog.text.count("“nameless”") == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--bots lazy-on", "Did you mean “lazy-one”?"),
        ("--bots lost", "“lost” (not_there:Bot) cannot be loaded: ModuleNotFoundError: No module named 'not_there'"),
        ("--bots mute", "“mute” (theirs:Mute) cannot be loaded: A bot must be a subclass"),
        ("--bots twice", "“twice” (rival:Bot, theirs:Lazy) cannot be loaded: Several packages"),
        ("--bots clumsy", "The bot “clumsy” has failed: KeyError: 'nobody' ("),
        ("--bots clumsy", "theirs.py, line 9)"),
        ("--variant nameless", "“nameless” (theirs:Nameless) cannot be loaded: A variant needs label, goal and rule"),
        ("--variant unjust", "The variant “unjust” has failed: winner() must give None or the id of a team"),
        ("--variant astray --bots rusher", "The variant “astray” has failed: “blak” is unknown. Did you mean “black”?"),
    ],
)
def test_a_fault_ends_the_command_with_a_line_that_names_it(installed, options, message):
    result = play(*options.split(), "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (None, "It has given None, which is no Answer."),
        ({"do": "pass"}, "Answer.from_data makes one of a dict."),
        (Move(), "Its answer {'do': 'move', 'square': None, 'path': ()} for R in round 1 is not legal."),
        (Move(), "It still needs a value for “square”"),
        (Move((9, 9)), "There is no way there with the 30 ft of movement left."),
        (Move([1, 0]), "TypeError"),
        (MasterPresent(True), "That is not one of the choices."),
        (Interruption(iter(())), "which is no Answer"),
    ],
)
def test_an_illegal_answer_names_the_bot_and_changes_nothing(arena, given, message):
    class Stubborn(Bot):
        def answer(self, view, decision):
            return given

    match = arena("R . B").match
    before = match.snapshot()
    with pytest.raises(UserError, match="The bot “Stubborn” has failed") as error:
        play_out(match, seat_bots({"red": Stubborn}, 1))
    assert message in str(pickle.loads(pickle.dumps(error.value)))
    assert match.snapshot() == before


def test_a_bot_that_never_passes_is_stopped(arena, monkeypatch):
    class Pacer(Bot):
        def answer(self, view, decision):
            return Answer.from_data({"do": "move", "square": (1 - view.figures["R"].square[0], 0)})

    monkeypatch.setattr(supervised, "MOST_ANSWERS", 4)
    with pytest.raises(UserError, match="has not ended its turn after 4 answers"):
        play_out(arena("R . # B").match, seat_bots({"red": Pacer}, 1))


def test_a_bot_is_not_told_the_seed_of_the_dice():
    seeds = []

    class Curious(Bot):
        def __init__(self, seed):
            seeds.append(seed)

        def answer(self, view, decision):
            return Pass()

    for _ in range(2):
        seat_bots({"red": Curious, "black": Curious}, 7)
    assert seeds[:2] == seeds[2:]
    assert len({7, *seeds}) == 3


def test_the_traceback_of_a_bot_is_kept():
    class Dividing(Bot):
        def answer(self, view, decision):
            return 1 / 0

    with pytest.raises(UserError) as error:
        tischrunde.play("duel", {"red": Dividing, "black": Dividing})
    assert isinstance(error.value.__cause__, ZeroDivisionError)
    assert "pass seed=" in error.value.__notes__[0]


def test_the_place_of_a_fault_is_not_in_a_library_that_the_bot_calls(arena):
    class Counting(Bot):
        def answer(self, view, decision):
            return pytest.approx({1})

    with pytest.raises(UserError, match=r"test_plugins\.py, line"):
        play_out(arena("R . B").match, seat_bots({"red": Counting}, 1))


def variant_with(**members):
    texts = dict.fromkeys(("label", "goal", "rule"), Text("Theirs"))
    return installed_variant("theirs", type("Theirs", (Variant,), texts | members))


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"turns_to_hold": "2"}, "turns_to_hold must be a whole number"),
        ({"neutral_flags": 21}, "neutral_flags must be a whole number from 0 to 20."),
        ({"goal": Text("{a} of {b}", a=1)}, "“{a} of {b}” has no value for b."),
        ({"translations": {"Hill": "Hügel"}}, "Write translations like"),
        ({"translations": {"fr": {}}}, "“fr” is unknown"),
        ({"translations": {"de": {"{n} flags": "{zahl} Flaggen"}}}, "“{n} flags” has no placeholder zahl."),
    ],
)
def test_a_variant_is_checked_when_it_is_loaded(members, message):
    with pytest.raises(UserError) as error:
        variant_with(**members)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("hook", "result", "message"),
    [
        ("progress", None, "must give a list of pairs"),
        ("progress", [("red", "3 of 5")], "must give a list of pairs"),
        ("progress", [("red", Text("{a} of {b}", a=1))], "has no value for b."),
        ("errands", [("red", [(0, 0)])], "must give a list of Errand objects"),
        ("errands", [Errand("red", (0, 0))], "one or more squares of the map"),
        ("errands", [Errand("red", frozenset())], "one or more squares of the map"),
    ],
)
def test_what_a_variant_gives_is_checked(arena, hook, result, message):
    variant = variant_with(**{hook: lambda self, view: result})
    with pytest.raises(UserError, match="The variant “theirs” has failed") as error:
        getattr(variant, hook)(arena("R . B").match.view("red"))
    assert message in str(error.value)


def test_a_plug_in_brings_its_german_but_changes_none(monkeypatch):
    german = language("de")
    for english in ("{n} relics", "Spark"):
        monkeypatch.setitem(german.catalogue, english, "")  # So that it is gone again afterwards.
        del german.catalogue[english]
    variant_with(translations={"de": {"{n} relics": "{n} Reliquien", "Yes": "Nein"}})
    spell = installed_spell("spark", SPARK | {"save": "dex", "translations": {"de": {"Spark": "Funke"}}})
    assert german.say([Text("{n} relics", n=2), Text("Yes"), spell.label]) == "2 Reliquien, Ja, Funke"


def test_a_bot_can_find_its_way_through_a_door(arena):
    match = arena("R ' . B")
    view, beyond = match.match.view("red"), match.creature("B").square
    [(_, door)] = view.board.neighbours((0, 0)).items()
    assert (door, view.portal_state(door), view.sees(beyond), view.sees((9, 9))) == ("door-1", "closed", False, False)
    match.act("R", Answer.from_data({"do": "open", "target": door}))
    view = match.match.view("red")
    assert (view.portal_state(door), view.sees(beyond)) == ("open", True)


@pytest.mark.parametrize(
    ("figures", "message"),
    [
        ({}, "This spell also needs: save."),
        ({"save": "dex", "damage_type": "fire", "aim": "area"}, "This spell also needs: dice, area."),
        ({"save": "dx"}, "Did you mean “dex”?"),
        ({"does": "atack"}, "Did you mean “attack”?"),
        ({"save": "dex", "rnage": 30}, "rnage"),
        ({"save": "dex", "dice": "lots"}, "dice"),
        ({"save": "dex", "level": 12}, "“12” is unknown"),
        ({"save": "dex", "lasting": {"effect": "blindd", "turns": 1}}, "Did you mean “blinded”?"),
    ],
)
def test_a_spell_is_checked_when_it_is_loaded(figures, message):
    with pytest.raises(UserError) as error:
        installed_spell("spark", SPARK | figures)
    assert message in str(error.value)
