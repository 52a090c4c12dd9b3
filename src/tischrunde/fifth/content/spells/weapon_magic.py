"""Spells that make weapon attacks better."""

from collections.abc import Iterable
from dataclasses import replace

from tischrunde.core.decision import Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, AtCreature
from tischrunde.fifth.combat.rolls import Amount, Roll
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.spells.follow_ups import FollowUp, succeed
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Happening
from tischrunde.fifth.effects.lasting import end_effect
from tischrunde.fifth.equipment.items import WEAPONS
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.magic.spell_behaviours import (
    end_earlier,
)
from tischrunde.fifth.magic.spellwork import Behaviour, Casting
from tischrunde.fifth.prompts import choose
from tischrunde.fifth.surroundings.senses import sees
from tischrunde.fifth.terms import Cost, Life


class DivineFavor(Effect, kind="divine-favor"):
    label = Text("Divine Favour")
    text = Text("Your weapons deal 1d4 more radiant damage.")

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        damage.of("radiant").roll(fight, me, self.kind, Formula(1, 4), 1 + strike.critical)


class BrandingSmite(Effect, kind="branding-smite"):
    label = Text("Branding Smite")
    text = Text("Your next weapon hit deals more radiant damage and makes its target glow.")

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        if strike.target:
            damage.of("radiant").parts += Casting.behind(fight, self).roll(fight, 1 + strike.critical).parts

    def landed(self, fight: Fight, me: Creature, strike: Strike, taken: int) -> Flow[None]:
        if strike.weapon and strike.target and self in me.effects:
            succeed(fight, self, strike.target, "branded")
        yield from ()


class Branded(Effect, kind="branded"):
    label = Text("Branded")
    text = Text("Glows, and cannot be invisible.")
    visible = True
    glow = (0, 5)

    def shape(self, me: Creature) -> None:
        me.abilities.add("outlined")


@answer("move-mark")
class MoveMark(FollowUp, AtCreature):
    label = Text("Move Hunter’s Mark")
    of = "hunters-mark"
    price = Cost.BONUS
    feet = 90
    hostile = True

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return super().unavailable(fight, me) or (
            None if "free" in self.effect(me).notes else Text("That is possible from your next turn on.")
        )

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        return None if sees(fight, me, target) else Text("You must be able to see {name}.", name=target.label)

    def apply(self, fight: Fight, me: Creature) -> None:
        mark, target = self.effect(me), fight.creatures[self.target]
        mark.subject, mark.notes = target.id, ()
        fight.tell("feature", me, target, feature=self.of)
        fight.fought(me, target)


class HuntersMark(Effect, kind="hunters-mark"):
    """`subject` is the quarry. `notes` say that it was seen to fall, and a turn later that the mark is free."""

    label = Text("Hunter’s Mark")
    text = Text("Your weapons deal 1d6 more damage to the quarry, and you search for it with advantage.")

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        if strike.target and strike.target.id == self.subject:
            damage.roll(fight, me, self.kind, Formula(1, 6), 1 + strike.critical)

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.purpose in ("perception", "survival") and not self.notes and not fight.find(me, self.subject):
            roll.advantage.append(self.kind)

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        quarry = fight.creatures[self.subject]
        known = fight.find(me, quarry.id) or (quarry.is_pc and quarry.life is Life.OUT)
        if known and not quarry.hp and not self.notes:
            self.notes = ("fallen",)
        if self.notes and happening == "turn-start" and actor is me:
            self.notes = ("free",)
        yield from ()

    def actions(self, fight: Fight, me: Creature) -> Iterable[Action]:
        return (MoveMark(),) if self.notes else ()


def _pick_weapon(fight: Fight, me: Creature, bearer: Creature, weapons: list[str]) -> Flow[str]:
    options = {weapon: bearer.weapon(weapon).label for weapon in weapons}
    if len(options) == 1:
        return weapons[0]
    return (yield from choose(fight, me, "which-weapon", Text("Which weapon?"), options))


def _staves(me: Creature) -> list[str]:
    return [weapon for weapon in me.weapons if me.weapon(weapon).model in ("club", "quarterstaff")]


class Shillelagh(Behaviour, name="shillelagh"):
    def unavailable(self, fight: Fight, me: Creature, spell: Spell, option: str) -> Text | None:
        return None if _staves(me) else Text("You must hold a club or a quarterstaff.")

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        me = casting.caster
        end_earlier(fight, casting)
        if _staves(me):
            weapon = yield from _pick_weapon(fight, me, me, _staves(me))
            if effect := casting.leave_effect(fight, me, weapon):
                effect.notes = (casting.ability,)


class Imbued(Effect, kind="shillelagh"):
    """`subject` is the weapon, and `notes` names the spellcasting ability."""

    label = Text("Shillelagh")
    text = Text("Your club or staff is magical, deals 1d8, and goes by your spellcasting ability if that is better.")

    def wielding(self, me: Creature, weapon: Weapon) -> Weapon:
        if weapon.id != self.subject or self.lapsed(me):
            return weapon
        ability = max((weapon.ability or "str", *self.notes), key=me.scores.__getitem__)
        return replace(weapon, damage=Formula(1, 8), versatile=None, ability=ability, magical=True)

    def lapsed(self, me: Creature) -> bool:
        return self.subject not in me.weapons

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        if self.lapsed(me):
            end_effect(fight, me, self)
        yield from ()


def _plain_weapons(creature: Creature) -> list[str]:
    """Those in hand, or else those in the pack: a caster often has to stow the weapon to make the gestures."""
    for place in (creature.weapons, filter(WEAPONS.__contains__, creature.pack)):
        if plain := [weapon for weapon in place if not creature.weapon(weapon).magical]:
            return plain
    return []


class MagicWeapon(Behaviour, name="magic-weapon"):
    def unfit(self, fight: Fight, me: Creature, spell: Spell, target: Creature) -> Text | None:
        return None if _plain_weapons(target) else Text("{name} has no weapon without magic.", name=target.label)

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        for target in filter(_plain_weapons, casting.targets):
            weapon = yield from _pick_weapon(fight, casting.caster, target, _plain_weapons(target))
            casting.leave_effect(fight, target, weapon)


class Enchanted(Effect, kind="magic-weapon"):
    """`subject` is the weapon."""

    label = Text("Magic Weapon")
    text = Text("One weapon is magical, with a bonus to attack and damage.")

    def wielding(self, me: Creature, weapon: Weapon) -> Weapon:
        return replace(weapon, magical=True, bonus=min(self.slot // 2, 3)) if weapon.id == self.subject else weapon
