"""What an attack roll can be made with: a weapon, or a cantrip that attacks."""

from abc import ABC, abstractmethod
from functools import lru_cache

from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.combat.rolls import Amount, Roll, prepare
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.lasting import drop_weapon, handled
from tischrunde.fifth.equipment.items import ITEMS, UNARMED, WEAPONS
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic import casting
from tischrunde.fifth.magic.spell import SPELLS, Spell
from tischrunde.fifth.terms import DAMAGE_TYPES, TOO_FEW_HANDS, Cost, Size
from tischrunde.grid.squares import Square


class Means(ABC):
    label: Text
    range: int
    cost: Cost
    damage_type: str

    @abstractmethod
    def unavailable(self, fight: Fight, me: Creature) -> Text | None: ...

    @abstractmethod
    def strike(self, fight: Fight, me: Creature, feet: int) -> Strike:
        """The roll at this distance, before the target is considered. Changes nothing."""

    @abstractmethod
    def use(self, fight: Fight, me: Creature, feet: int, square: Square) -> None:
        """Draw, throw, shoot or cast."""

    @abstractmethod
    def damage(self, fight: Fight, strike: Strike) -> Amount: ...


class WeaponMeans(Means):
    cost = Cost.ATTACK

    def __init__(self, weapon: Weapon) -> None:
        self.weapon, self.label, self.damage_type = weapon, weapon.label, weapon.damage_type
        self.range = weapon.range[1] if weapon.range else weapon.reach

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        weapon = self.weapon
        if weapon.id == UNARMED.id or weapon.id in me.natural_weapons:
            return None
        hands = int("two-handed" in weapon.properties or weapon.ammunition is not None)
        if weapon.id not in me.weapons:
            if weapon.id not in me.pack:
                return Text("{name} does not have that.", name=me.label)
            if not me.budget.interaction:
                return Text("It is not in hand, and no object interaction is left to draw it.")
            hands += 1
        if me.free_hands < hands:
            return TOO_FEW_HANDS
        if weapon.ammunition and weapon.ammunition not in me.pack:
            return Text("Out of ammunition: {item}.", item=ITEMS[weapon.ammunition].label)
        return None

    def ability(self, me: Creature) -> str:
        if self.weapon.ability:
            return self.weapon.ability
        if "finesse" in self.weapon.properties:
            return "dex" if me.scores["dex"] > me.scores["str"] else "str"
        return "str" if self.weapon.reach else "dex"

    def strike(self, fight: Fight, me: Creature, feet: int) -> Strike:
        weapon = self.weapon
        melee = feet <= weapon.reach
        roll = Roll("attack", self.ability(me), weapon.id, weapon=weapon, melee=melee)
        prepare(fight, me, roll, me.trained_with(weapon), weapon.to_hit).add("magic", weapon.bonus)
        for feature, bonus in weapon.attack_bonuses:
            roll.add(feature, bonus)
        if not melee and weapon.range and feet > weapon.range[0]:
            roll.disadvantage.append("long-range")
        if "heavy" in weapon.properties and me.size <= Size.SMALL:
            roll.disadvantage.append("heavy-weapon")
        return Strike(me, roll, feet, melee, weapon)

    def use(self, fight: Fight, me: Creature, feet: int, square: Square) -> None:
        weapon = self.weapon
        if weapon.category != "natural" and weapon.id not in me.weapons:
            me.budget.interaction = False
            draw(fight, me, weapon.id)
        if weapon.ammunition:
            me.lose(weapon.ammunition)
        elif feet > weapon.reach and weapon.category != "natural":
            me.budget.thrown += (weapon.id,)
            drop_weapon(fight, me, weapon.id, square)
        if "loading" in weapon.properties:
            me.budget.attacks = 0

    def formula(self, me: Creature, melee: bool, off_hand: bool = False) -> Formula:
        """A versatile weapon is swung with both hands whenever the second is free."""
        weapon = self.weapon
        two_hands = melee and me.free_hands > (weapon.id not in me.weapons)
        dice = weapon.versatile if weapon.versatile and two_hands else weapon.damage
        bonus = me.modifier(self.ability(me)) * weapon.adds_ability
        if off_hand and "two-weapon-fighting" not in me.abilities:
            bonus = min(bonus, 0)
        return Formula(dice.count, dice.sides, dice.bonus + bonus + weapon.bonus + _sum(weapon.damage_bonuses))

    def damage(self, fight: Fight, strike: Strike) -> Amount:
        me, weapon = strike.attacker, self.weapon
        formula = self.formula(me, strike.melee, strike.occasion == "off-hand")
        dice = Formula(formula.count, formula.sides, weapon.damage.bonus)
        damage = Amount().roll(fight, me, weapon.id, dice, 1 + strike.critical)
        damage.add(self.ability(me), formula.bonus - dice.bonus - weapon.bonus - _sum(weapon.damage_bonuses))
        damage.add("magic", weapon.bonus)
        for feature, bonus in weapon.damage_bonuses:
            damage.add(feature, bonus)
        for extra, damage_type in weapon.extra_damage:
            damage.of(damage_type).roll(fight, me, weapon.id, extra, 1 + strike.critical)
        for effect in me.hooks["adding_damage"]:
            effect.adding_damage(fight, me, strike, damage)
        return damage

    def attack_bonus(self, me: Creature) -> int:
        """As on a sheet, without what effects add to a roll."""
        weapon = self.weapon
        usual = me.modifier(self.ability(me)) + me.sheet.proficiency * me.trained_with(weapon)
        return weapon.bonus + _sum(weapon.attack_bonuses) + (usual if weapon.to_hit is None else weapon.to_hit)

    def describe(self, me: Creature, off_hand: bool = False) -> Text:
        return _description(self.weapon, self.attack_bonus(me), self.formula(me, bool(self.weapon.reach), off_hand))


@lru_cache(maxsize=1024)
def _description(weapon: Weapon, bonus: int, damage: Formula) -> Text:
    if weapon.range:
        reach = Text("range {normal} (at most {long})", normal=Feet(weapon.range[0]), long=Feet(weapon.range[1]))
    else:
        reach = Text("reach {feet}", feet=Feet(weapon.reach))
    figures = Text(
        "{bonus} to hit, {dice} {type}, {reach}",
        bonus=format(bonus, "+"),
        dice=damage,
        type=DAMAGE_TYPES[weapon.damage_type],
        reach=reach,
    )
    if not damage.count and not weapon.damage.bonus:
        figures = Text("{bonus} to hit, {reach}", bonus=format(bonus, "+"), reach=reach)
    for dice, damage_type in weapon.extra_damage:
        figures = Text("{figures}, plus {dice} {type}", figures=figures, dice=dice, type=DAMAGE_TYPES[damage_type])
    for summary in filter(None, (rider.summary for rider in weapon.riders)):
        figures = Text("{facts}. {text}", facts=figures, text=summary)
    notes = Text.joined([Text(note) for note in (weapon.text, weapon.missing) if note])
    return Text("{facts}. {text}", facts=figures, text=notes) if notes else figures


class CantripMeans(Means):
    cost = Cost.ACTION

    def __init__(self, spell: Spell) -> None:
        self.spell, self.label, self.range, self.damage_type = spell, spell.label, spell.range, spell.damage_type or ""

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return casting.cannot_cast(fight, me, self.spell, 0)

    def strike(self, fight: Fight, me: Creature, feet: int) -> Strike:
        return casting.spell_strike(fight, me, self.spell, feet)

    def use(self, fight: Fight, me: Creature, feet: int, square: Square) -> None:
        casting.begin_casting(fight, me, self.spell, 0)

    def damage(self, fight: Fight, strike: Strike) -> Amount:
        me = strike.attacker
        return Amount().roll(
            fight,
            me,
            self.spell.id,
            self.spell.formula(0, me.sheet.caster_level or me.sheet.level),
            1 + strike.critical,
        )


def _sum(bonuses: tuple[tuple[str, int], ...]) -> int:
    return sum(dict(bonuses).values())


def weapon_means(me: Creature, name: str) -> WeaponMeans:
    return WeaponMeans(me.weapon(name))


def is_weapon(me: Creature, name: str) -> bool:
    return name in WEAPONS or name in me.sheet.own_weapons


def means_named(me: Creature, name: str) -> Means | None:
    if is_weapon(me, name):
        return weapon_means(me, name)
    return CantripMeans(SPELLS[name]) if _is_attack_cantrip(name) else None


def _is_attack_cantrip(name: str) -> bool:
    return name in SPELLS and SPELLS[name].attack is not None and not SPELLS[name].level


def weapons_of(me: Creature) -> list[str]:
    """Those in hand first, bare hands last."""
    packed = (item for item in me.pack if item in WEAPONS)
    return list(dict.fromkeys([*me.weapons, *me.natural_weapons, *packed, UNARMED.id]))


def means_of(me: Creature) -> list[str]:
    *weapons, unarmed = weapons_of(me)
    return [*weapons, *filter(_is_attack_cantrip, me.sheet.spells), unarmed]


def draw(fight: Fight, me: Creature, weapon: str) -> None:
    me.unpack(weapon)
    me.weapons.append(weapon)
    handled(fight, me, weapon)
    fight.tell("draw", me, item=weapon)
