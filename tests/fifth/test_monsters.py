"""Every monster's attacks and powers, and how rosters are made of them."""

from dataclasses import replace

import pytest

from arena import who
from covers import covers
from fifth.menagerie import LoadedDice, monster
from fifth.support import has
from tischrunde.core.vocabulary import Vocabulary
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.bestiary.encounter import rate_encounter, suggest_roster
from tischrunde.fifth.bestiary.monsters import MONSTERS
from tischrunde.fifth.combat.means import weapon_means, weapons_of
from tischrunde.fifth.content.traits.powers import Power, UsePower, aimed_at
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.terms import Size

ACT_AT_ONCE = {"armor-eaten", "blood-drawn", "harpooned", "numbed", "withered", "adhering", "life-drawn", "rusting"}
"""Effects that are not left on a victim as such. Each has a test of its own."""
POWERS = {
    (kind, key): figures
    for key, entry in MONSTERS.items()
    for kind, figures in entry.figures.items()
    if issubclass(KINDS[kind], Power) and figures.save and not figures.needs
}


def duel(arena, kind):
    match = arena("N R . . . . . .", N=monster(kind), R=who(max_hp=999, size=Size.SMALL), order="N")
    match.fight.dice = LoadedDice()
    return match


def least(dice):
    return max(dice.count + dice.bonus, 0)


@covers("monsters", *MONSTERS)
@covers("features", "riders")
def test_each_attack_of_each_monster_deals_its_damage_and_leaves_its_rider(arena):
    match = duel(arena, "commoner")
    fight, model = match.fight, match.creature("R")
    for entry in MONSTERS.values():
        *weapons, unarmed = weapons_of(entry.spawn(1, (0, 0)))
        for key in weapons or [unarmed]:
            me, victim = replace(entry.spawn(1, (0, 0)), id="N"), replace(model, effects=[])
            fight.add(victim)
            fight.add(me)
            weapon, dice = me.weapon(key), weapon_means(me, key).formula(me, melee=me.weapon(key).reach > 0)
            expected = least(dice) + sum(least(extra) for extra, _ in weapon.extra_damage)
            expected += sum(least(rider.dice) for rider in weapon.riders if rider.dice)
            expected += "brute" in me.conditions and weapon.category != "natural"
            fight.state.active = None
            assert list(Attack("R", key).make(fight, me, "opportunity")) == []
            assert 999 - victim.hp == expected, key
            assert {rider.effect for rider in weapon.riders} - {"", *ACT_AT_ONCE} <= victim.conditions, key


@covers("features", *(kind for kind, _ in POWERS))
@pytest.mark.parametrize("power", sorted({kind for kind, _ in POWERS}))
def test_each_power_befalls_whoever_fails_its_save(arena, power):
    for key, figures in ((key, figures) for (kind, key), figures in POWERS.items() if kind == power):
        match = duel(arena, key)
        aimed = aimed_at(KINDS[power], figures)
        match.act("N", UsePower(power, "R" * (aimed == "target"), (1, 0) if aimed == "square" else None))
        if power == "fetid-cloud":
            match.state.order.append("R")
            match.end_turn("N")
        assert (match.last("save")["dc"], match.last("save")["ability"]) == (figures.dc, figures.save), key
        assert 999 - match.creature("R").hp == (least(figures.dice) if figures.dice else 0), key
        assert has(match, "R", {"rusting": "corroded"}.get(figures.effect, figures.effect)) or not figures.effect
        assert match.creature("R").square == (min(1 + figures.push // 5, 7), 0)


def test_all_of_challenge_2_or_less_are_enforced():
    assert [kind for kind, entry in MONSTERS.items() if entry.challenge <= 2 and entry.missing] == []


def test_routines_and_spells_name_what_there_is():
    for kind, entry in MONSTERS.items():
        npc = entry.spawn(1, (0, 0))
        assert {swing for routine in entry.multiattack for swing in routine} <= {*weapons_of(npc), *entry.figures}, kind
        assert {*entry.spells, *(grant.spell for grant in npc.grants)} <= set(SPELLS), kind


@pytest.mark.parametrize("name", ["Dire Wolf", "schreckenswolf", "dire_wolf"])
def test_a_monster_is_found_by_either_name(name):
    assert Vocabulary(MONSTERS).find(name) == "dire-wolf"


@pytest.mark.parametrize("pcs", [2, 4, 6, 12])
def test_the_suggested_roster_is_hard_at_every_level(pcs):
    for level in range(1, 21):
        roster = suggest_roster([level] * pcs)
        rating = rate_encounter([level] * pcs, [kind for kind, count in roster.items() for _ in range(count)])
        assert rating.fits, (level, roster)
        assert rating.adjusted_xp >= rating.thresholds["hard"]
        assert all(MONSTERS[kind].size <= Size.LARGE and not MONSTERS[kind].missing for kind in roster)
