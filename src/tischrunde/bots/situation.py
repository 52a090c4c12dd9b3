"""One creature's reading of its side's view, and the ways to fight that it finds in it."""

from collections.abc import Iterator

from tischrunde.bots import gifts
from tischrunde.ctf.views import Figure, Insight, View
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.gear import Drop, PickUp, Stow
from tischrunde.fifth.actions.grapple import Shove
from tischrunde.fifth.content.traits.undead_powers import Possess, RaiseSpecter, ShowVisage
from tischrunde.fifth.heights import FALL_FEET, level_with
from tischrunde.fifth.items import UNARMED, WEAPONS
from tischrunde.fifth.spell import SPELLS
from tischrunde.fifth.terms import modifier
from tischrunde.fifth.weapon import Weapon
from tischrunde.grid.squares import SQUARE_FEET, feet_between, feet_between_blocks, heading


def can_act(own: Insight) -> bool:
    return own.budget.action or own.budget.quick_action or own.budget.attacks > 0


class Situation:
    def __init__(self, view: View, creature: str) -> None:
        self.view, self.me, self.own = view, view.figures[creature], view.own[creature]
        self.square, self.can_act = self.me.square, can_act(self.own)
        self.others = [figure for figure in view.figures.values() if figure is not self.me and figure.health != "out"]
        standing = [other for other in self.others if other.side != view.side and other.health != "down"]
        if len(standing) > 1:
            standing.sort(key=lambda enemy: ("asleep" in enemy.conditions, self.feet_to(enemy)))
        self.enemies = standing
        """Those who are awake first, then the nearest."""
        sheet = self.own.sheet
        self.gifted = bool(sheet.figures or sheet.caster_level or sheet.slots[1:] or sheet.pact_slots[1] > 1)
        """It has powers, or more than a beginner's spells."""

    def feet_to(self, other: Figure) -> int:
        me = self.me
        if me.span * other.span > 1:
            return max(feet_between_blocks(me.square, me.span, other.square, other.span), abs(me.height - other.height))
        return max(feet_between(me.square, other.square), abs(me.height - other.height))

    def attacks(self, enemy: Figure) -> Iterator[Action]:
        """The most damaging first. A ranged attack next to an enemy counts for less."""
        own, feet = self.own, self.feet_to(enemy)
        if own.sheet.creature_type == "undead":
            yield from self._powers(enemy)
        if feet <= SQUARE_FEET and self._stands_at_the_brink(enemy):
            yield Shove(enemy.id, "away")
        crowded = 0.5 if self.feet_to(self.enemies[0]) <= SQUARE_FEET else 1
        rated: list[tuple[float, Action]] = []
        for name in (*own.weapons, *own.sheet.natural_weapons, *own.pack, UNARMED.id):
            weapon = self._weapon(name)
            if weapon and feet <= max(weapon.reach, weapon.range[0] if weapon.range else 0):
                rated.append((self._opening(weapon) * (1 if feet <= weapon.reach else crowded), Attack(enemy.id, name)))
        if self.gifted:
            rated += gifts.against(self, enemy, max((worth for worth, _ in rated), default=0), crowded)
        for spell in () if self.gifted else map(SPELLS.__getitem__, own.sheet.spells):
            affordable = not spell.level or (enemy.is_pc and own.resources.get(f"slot-{spell.level}", (0, 0))[0])
            if spell.dice and spell.damage_type and spell.aim == "creature" and feet <= spell.range and affordable:
                worth = spell.dice.mean * (spell.targets if spell.repeats else 1)
                rated.append((worth * (crowded if spell.attack == "ranged" else 1), Cast(spell.id, (enemy.id,))))
        for _, action in sorted(rated, key=lambda entry: -entry[0]):
            yield action
            # Hands that are full of the wrong weapon are the usual reason why that was refused.
            if isinstance(action, Attack) and action.weapon in own.pack and own.budget.interaction and own.weapons:
                needed = 1 + ("two-handed" in WEAPONS[action.weapon].properties)
                if own.free_hands < needed <= own.free_hands + len(own.weapons) and feet <= SQUARE_FEET:
                    yield Drop(own.weapons[0])

    def rearm(self) -> Iterator[Action]:
        """Pick a weapon up, unless the pack, the body or a cantrip already offers one."""
        own = self.own
        if own.weapons or own.sheet.natural_weapons or not own.budget.interaction or not own.free_hands:
            return
        if not any(item in WEAPONS for item in own.pack):
            near = (item for item, square in self.view.dropped if feet_between(square, self.square) <= SQUARE_FEET)
            yield from (PickUp(item) for item in near if item in WEAPONS)

    def free_a_hand(self) -> Iterator[Action]:
        if not self.own.free_hands and self.own.weapons:
            yield (Stow if self.own.budget.interaction else Drop)(self.own.weapons[0])

    def would_close_in(self, enemy: Figure) -> bool:
        """It could get there this turn, and hits harder there or would else throw its weapon away."""
        own, feet = self.own, self.feet_to(enemy)
        if own.spells or own.budget.attacks or not SQUARE_FEET < feet <= own.movement + SQUARE_FEET:
            return False
        weapons = list(filter(None, map(self._weapon, (*own.weapons, *own.sheet.natural_weapons, *own.pack))))
        if not any(weapon.range for weapon in weapons):
            return False
        shot = max((self._opening(weapon) for weapon in weapons if not weapon.reach), default=0)
        return any(self._opening(weapon) > shot for weapon in weapons if weapon.reach)

    def _weapon(self, name: str) -> Weapon | None:
        return WEAPONS[name] if name in WEAPONS else self.own.sheet.own_weapons.get(name)

    def _opening(self, weapon: Weapon) -> float:
        """What the action comes to that begins with this weapon, be it in a charge or a Multiattack."""
        worth = self._worth(weapon)
        for charge in self.own.sheet.figures.values():
            if charge.weapon == weapon.id and 0 < charge.feet <= self.own.budget.run:
                worth *= 2
        if not self.own.sheet.routines or self.own.budget.attacks:
            return worth
        routines = (map(self._weapon, routine) for routine in self.own.sheet.routines if weapon.id in routine)
        return max((sum(map(self._worth, filter(None, routine))) + worth / 100 for routine in routines), default=worth)

    def _worth(self, weapon: Weapon) -> float:
        abilities = ("str", "dex") if "finesse" in weapon.properties else ("str",) if weapon.reach else ("dex",)
        if not weapon.adds_ability:
            riders = sum((rider.dice.mean / 2 if rider.dice else 0) + 2 * bool(rider.effect) for rider in weapon.riders)
            return weapon.damage.mean + sum(dice.mean for dice, _ in weapon.extra_damage) + riders
        return (
            weapon.damage.mean
            + weapon.bonus
            + max(modifier(self.own.scores[weapon.ability or ability]) for ability in abilities)
        )

    def _stands_at_the_brink(self, enemy: Figure) -> bool:
        board = self.view.board
        if enemy.height < FALL_FEET and not board.lava:
            return False
        behind = level_with(board, enemy.square, heading(self.square, enemy.square), enemy.height, closed=-1)
        if behind is None or "flying" in enemy.conditions or any(other.square == behind for other in self.others):
            return False
        return behind in board.lava or enemy.height - board.floor[behind] >= FALL_FEET

    def _powers(self, enemy: Figure) -> Iterator[Action]:
        yield from (RaiseSpecter(body.id) for body in self.view.figures.values() if body.health == "out")
        yield Possess(enemy.id)
        if self.feet_to(enemy) > SQUARE_FEET and enemy.is_pc and not {"frightened", "inured"} & set(enemy.conditions):
            yield ShowVisage()
