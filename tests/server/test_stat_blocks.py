"""A game master's own stat blocks, from the file to the table."""

import json
from pathlib import Path

import pytest

from evening import MASTER, ask, on_joining, play
from tischrunde.bots import play_out, seat_bots
from tischrunde.core.files import parse_toml, validated
from tischrunde.core.text import UserError
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.library import parse_draft
from tischrunde.ctf.scenarios.scenario import Scenario, load_scenario
from tischrunde.ctf.scenarios.stat_blocks import ON_HIT, TRAITS, StatBlock
from tischrunde.ctf.scenarios.stocking import difficulty_of
from tischrunde.ctf.scenarios.writing import to_toml
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.terms import Size
from tischrunde.server.ctf.table import Table
from tischrunde.words.language import language

FROZEN = load_scenario(Path(__file__).parent.parent / "fixtures" / "scenario-v2.toml")
PLAIN = {"name": "Schrat", "challenge": 1, "ac": 12, "hp": 9}
PAW = {"name": "Paw", "to_hit": 4, "damage": "1d6", "type": "slashing"}


def test_the_frozen_scenario_of_version_2_opens_whole():
    creatures = Match.new(FROZEN, 1)._contest.creatures
    npc = creatures["own-1-1"]
    assert (npc.ac, npc.hp, npc.speed, npc.size, npc.attacks, npc.scores["str"]) == (14, 21, 25, Size.SMALL, 2, 15)
    assert (npc.resistances, npc.immunities, npc.vulnerabilities) == ({"cold"}, {"charmed"}, {"fire"})
    assert (npc.weapon("own:Pranke").riders[0].dc, "pack-tactics" in npc.conditions) == (12, True)
    assert language("de").say(npc.label) == "Höhlenschrat 1"
    assert "giant-rat-1" in creatures
    assert difficulty_of(FROZEN).base_xp == 100 + 25


def test_one_that_is_based_on_a_monster_keeps_what_it_does_not_change():
    boss = FROZEN.monsters["goblin-boss"].spawn(1, (0, 0))
    assert (boss.ac, boss.hp, boss.shield, boss.sheet.routines) == (17, 21, "shield", (("scimitar", "scimitar"),))
    assert "nimble-escape" in boss.conditions


def test_they_are_written_and_stored_whole_and_ask_for_version_2():
    assert Scenario.parse(FROZEN.to_data(), "stored") == FROZEN
    written = to_toml(FROZEN.model_copy(update={"version": 1}))
    draft = parse_draft(parse_toml(written.encode(), "file"), "file")
    assert (draft.version, draft.stat_blocks, draft.npcs) == (2, FROZEN.stat_blocks, FROZEN.npcs)


def test_every_trait_and_effect_on_offer_needs_no_figures():
    attacks = [{**PAW, "name": effect, "effect": effect} for effect in ON_HIT]
    npc = StatBlock(**PLAIN, traits=list(TRAITS), attacks=attacks).monster("own-1").spawn(1, (0, 0))
    assert set(TRAITS) <= npc.conditions
    assert all(npc.weapon(weapon).riders[0].effect in KINDS for weapon in npc.natural_weapons)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"name": "Dire Wolf"}, "already"),
        ({"hp": None}, "needs challenge, ac and hp"),
        ({"hp": 1000}, "limit is 999"),
        ({"challenge": 0.3}, "A challenge is"),
        ({"traits": ["pack tactic"]}, "Did you mean “pack-tactics”"),
        ({"attacks": [PAW, PAW]}, "same name"),
        ({"attacks": [{**PAW, "reach": 0}]}, "needs a reach"),
        ({"attacks": [{**PAW, "reach": 7}]}, "needs a reach"),
        ({"attacks": [{**PAW, "damage": "lots"}]}, "not a roll of dice"),
        ({"attacks": [PAW], "multiattack": ["Paws"]}, "Did you mean “Paw”"),
    ],
)
def test_a_mistake_is_explained(change, complaint):
    with pytest.raises(UserError) as error:
        validated(StatBlock, PLAIN | change, "file")
    assert complaint in language("en").say(error.value.text)


def test_an_unknown_npc_is_named_with_its_place():
    with pytest.raises(UserError) as error:
        Scenario.parse(FROZEN.to_data() | {"npcs": [{"monster": "Höhlenschrot", "at": "E1"}]}, "file")
    assert "npcs[1].monster" in language("en").say(error.value.text)
    assert "höhlenschrat" in language("en").say(error.value.text)


def test_one_is_added_by_a_ruling_and_the_match_is_resumed_exported_and_played_out(store):
    table = Table.open(store, FROZEN, [], 1)
    table.present = {MASTER}
    play(table, until=lambda: table.match.decision.topic == "turn")
    assert "Goblin boss" in json.dumps(on_joining(table, MASTER)["welcome"]["rulings"])
    ask(table, MASTER, "rule-npc", monster="goblin-boss", square=[4, 1])
    resumed = Table(store, store.table(table.record.id)).resume()
    imported = Table.imported(store, table.export().encode(), "match.json", seed=1)
    for copy in (resumed, imported):
        assert copy.match.snapshot() == table.match.snapshot()
        assert "Goblin boss 1" in json.dumps(on_joining(copy, MASTER))
    play_out(imported.match, seat_bots({"blue": "rusher", "yellow": "rusher"}, 1))
    assert imported.match.result is not None
