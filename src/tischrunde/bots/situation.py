"""One creature's reading of its side's view, and the ways to fight that it finds in it."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import Literal

from tischrunde.bots import gifts
from tischrunde.bots.lots import rank_of
from tischrunde.ctf.viewing.views import Figure, Insight, View
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.gear import Drop, PickUp, Stow
from tischrunde.fifth.actions.grapple import Shove
from tischrunde.fifth.content.traits.undead_powers import Possess, RaiseSpecter, ShowVisage
from tischrunde.fifth.equipment.items import UNARMED, WEAPONS
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.surroundings.heights import FALL_FEET, level_with
from tischrunde.fifth.terms import NPCS, modifier
from tischrunde.grid.squares import SQUARE_FEET, feet_between, feet_between_blocks, heading

_common_weapon = lru_cache(maxsize=1024)(WEAPONS.get)


def can_act(own: Insight) -> bool:
    budget = own.budget
    return budget.action or budget.quick_action or budget.attacks > 0


class Situation:
    __slots__ = ("_level", "_x", "_y", "can_act", "enemies", "me", "others", "own", "square", "view")

    def __init__(self, view: View, creature: str, seed: int) -> None:
        figures, side = view.figures, view.side
        me, own = figures[creature], view.own[creature]
        self.view, self.me, self.own = view, me, own
        self.square, self.can_act = me.square, can_act(own)
        self._x, self._y, self._level = me.square[0], me.square[1], me.height if me.span == 1 else None
        others, standing, sleepers = [], [], False
        for figure in figures.values():
            if figure is not me and figure.health != "out":
                others.append(figure)
                if figure.side != side and figure.health != "down":
                    standing.append(figure)
                    sleepers = sleepers or "asleep" in figure.conditions
        if len(standing) > 1:
            if side == NPCS or len(view.hqs) > 2:  # Else the first team would always be the one that is attacked.
                standing.sort(key=lambda enemy: rank_of(seed, creature, enemy.side))
            standing.sort(key=self.feet_to)
            if sleepers:
                standing.sort(key=lambda enemy: "asleep" in enemy.conditions)
        self.others, self.enemies = others, standing
        """Enemies who are awake come first, then the nearest. Between teams, the lot settles a tie."""

    @property
    def gifted(self) -> bool:
        """It has powers, or more than a beginner's spells."""
        sheet = self.own.sheet
        return bool(sheet.figures or sheet.caster_level or sheet.slots[1:] or sheet.pact_slots[1] > 1)

    def feet_to(self, other: Figure) -> int:
        if other.span != 1 or other.height != self._level:
            me = self.me
            return max(feet_between_blocks(me.square, me.span, other.square, other.span), abs(me.height - other.height))
        # As `feet_between`, which a bot would call more often than anything else.
        across, down = abs(self._x - other.square[0]), abs(self._y - other.square[1])
        return (across if across > down else down) * SQUARE_FEET

    def attacks(self, enemy: Figure) -> Iterator[Action]:
        """The most damaging first. A ranged attack next to an enemy counts for less."""
        own, feet = self.own, self.feet_to(enemy)
        if own.sheet.creature_type == "undead":
            yield from self._powers(enemy)
        if feet <= SQUARE_FEET and self.peril_behind(enemy, shut=-1):
            yield Shove(enemy.id, "away")
        crowded = 0.5 if self.feet_to(self.enemies[0]) <= SQUARE_FEET else 1
        rated: list[tuple[float, Action | str]] = []
        """A weapon's name stands for an attack with it, since most of them are never tried."""
        for name in (*own.weapons, *own.sheet.natural_weapons, *own.pack, UNARMED.id):
            weapon = self._weapon(name)
            if weapon and (feet <= weapon.reach or (weapon.range and feet <= weapon.range[0])):
                rated.append((self._opening(weapon) * (1 if feet <= weapon.reach else crowded), name))
        if gifted := self.gifted:
            rated += gifts.against(self, enemy, max((worth for worth, _ in rated), default=0), crowded)
        for spell in () if gifted else map(SPELLS.__getitem__, own.sheet.spells):
            affordable = not spell.level or (enemy.is_pc and own.resources.get(f"slot-{spell.level}", (0, 0))[0])
            if spell.dice and spell.damage_type and spell.aim == "creature" and feet <= spell.range and affordable:
                worth = spell.dice.mean * (spell.targets if spell.repeats else 1)
                rated.append((worth * (crowded if spell.attack == "ranged" else 1), Cast(spell.id, (enemy.id,))))
        for _, choice in sorted(rated, key=itemgetter(0), reverse=True):
            action = Attack(enemy.id, choice) if isinstance(choice, str) else choice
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
        if not any(map(attrgetter("range"), weapons)):
            return False
        shot = max((self._opening(weapon) for weapon in weapons if not weapon.reach), default=0)
        return any(self._opening(weapon) > shot for weapon in weapons if weapon.reach)

    def _weapon(self, name: str) -> Weapon | None:
        return _common_weapon(name) or self.own.sheet.own_weapons.get(name)

    def _opening(self, weapon: Weapon) -> float:
        """What the action comes to that begins with this weapon, be it in a charge or a Multiattack."""
        worth = self.worth(weapon)
        sheet = self.own.sheet
        for charge in sheet.figures.values():
            if charge.weapon == weapon.id and 0 < charge.feet <= self.own.budget.run:
                worth *= 2
        if not sheet.routines or self.own.budget.attacks:
            return worth
        routines = (map(self._weapon, routine) for routine in sheet.routines if weapon.id in routine)
        return max((sum(map(self.worth, filter(None, routine))) + worth / 100 for routine in routines), default=worth)

    def worth(self, weapon: Weapon) -> float:
        """Of a hit with it."""
        if not weapon.adds_ability:
            riders = sum((rider.dice.mean / 2 if rider.dice else 0) + 2 * bool(rider.effect) for rider in weapon.riders)
            return weapon.damage.mean + sum(dice.mean for dice, _ in weapon.extra_damage) + riders
        scores = self.own.scores
        if weapon.ability or "finesse" not in weapon.properties:
            score = scores[weapon.ability or ("str" if weapon.reach else "dex")]
        else:
            score = max(scores["str"], scores["dex"])
        return weapon.damage.mean + weapon.bonus + modifier(score)

    def peril_behind(self, enemy: Figure, shut: int) -> Literal["lava", "drop"] | None:
        """What a shove from here would send it into. `shut` has a bit for each portal that is taken to stop it."""
        board = self.view.board
        if (enemy.height < FALL_FEET and not board.lava) or self.feet_to(enemy) > SQUARE_FEET:
            return None
        behind = level_with(board, enemy.square, heading(self.square, enemy.square), enemy.height, shut)
        if behind is None or "flying" in enemy.conditions or any(behind in other.squares for other in self.others):
            return None
        return "lava" if behind in board.lava else "drop" if enemy.height - board.floor[behind] >= FALL_FEET else None

    def _powers(self, enemy: Figure) -> Iterator[Action]:
        yield from (RaiseSpecter(body.id) for body in self.view.figures.values() if body.health == "out")
        yield Possess(enemy.id)
        if self.feet_to(enemy) > SQUARE_FEET and enemy.is_pc and not {"frightened", "inured"} & set(enemy.conditions):
            yield ShowVisage()
