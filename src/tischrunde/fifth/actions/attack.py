"""Weapon attacks."""

from collections.abc import Iterator

from tischrunde.core.decision import Aim, Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, AtCreature, Preview
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import Effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.health import take_damage
from tischrunde.fifth.items import UNARMED, WEAPONS
from tischrunde.fifth.lasting import announce
from tischrunde.fifth.means import WEAPON_MEANS, weapons_of
from tischrunde.fifth.names import name_of
from tischrunde.fifth.rolls import COVER_TERMS
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.strikes import Strike, aim, roll_strike, settle_target
from tischrunde.fifth.terms import NPCS, Cost
from tischrunde.grid.squares import Square


@answer("attack")
class Attack(AtCreature):
    """Draws the weapon if need be, and throws it if the target is beyond its reach."""

    weapon: str = UNARMED.id
    off_hand: bool = False

    group = "attack"
    hostile = True

    def cost(self, fight: Fight, me: Creature) -> Cost:
        return Cost.BONUS if self.off_hand else Cost.ATTACK

    def title(self, fight: Fight, me: Creature) -> Text:
        label = WEAPONS[self.weapon].label
        return Text("{weapon} (off hand)", weapon=label) if self.off_hand else label

    def describe(self, fight: Fight, me: Creature) -> Text:
        return WEAPON_MEANS[self.weapon].describe(me, self.off_hand)

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if self.weapon not in WEAPONS:
            return Text("{name} does not have that.", name=me.label)
        if self.off_hand:
            first = me.budget.light_attack
            owned = me.weapons.count(self.weapon) + me.pack.get(self.weapon, 0)
            if first is None or not _is_light(self.weapon) or (first == self.weapon and owned < 2):
                return Text("First attack with a light melee weapon in the other hand.")
            if first == self.weapon and me.weapons.count(first) < 2:
                return Text("Draw the second weapon first.")
            # After a throw the hand that threw must stay empty, or both weapons would be in the same one.
            if first not in me.weapons if first else me.free_hands <= (self.weapon not in me.weapons):
                return Text("First attack with a light melee weapon in the other hand.")
        return WEAPON_MEANS[self.weapon].unavailable(fight, me)

    def reach(self, fight: Fight, me: Creature) -> int:
        return WEAPON_MEANS[self.weapon].range

    def preview(self, fight: Fight, me: Creature) -> Preview:
        target = fight.creatures[self.target]
        strike = WEAPON_MEANS[self.weapon].strike(fight, me, me.feet_to(target))
        preview = preview_strike(fight, strike, target)
        if not strike.melee and "thrown" in WEAPONS[self.weapon].properties:
            preview.warnings.append(Text("You throw the weapon; it lands at the target."))
        return preview

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        def allowed(other: Creature) -> bool:
            return other.side != me.side and Attack(other.id, self.weapon).barred(fight, me) is None

        target = yield from settle_target(fight, me, fight.creatures[self.target], allowed)
        if target is not None:
            yield from _swing(fight, me, self.weapon, target.square, target, self.off_hand)


@answer("attack-square")
class AttackSquare(Action):
    """A guess at where an unseen creature is. A miss does not tell whether anyone was there."""

    weapon: str = UNARMED.id
    square: Square = (-1, -1)

    label = Text("Attack a square")
    hint = Text("Guess where an unseen enemy is, with disadvantage.")
    price = Cost.ATTACK

    def variant(self, fight: Fight, me: Creature) -> Text:
        return WEAPONS[self.weapon].label

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return Attack(weapon=self.weapon).unavailable(fight, me)

    def candidates(self, fight: Fight, me: Creature) -> Aim:
        return Aim("square", ())

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[Square]:
        board = fight.board
        squares = board.unmask(fight.in_range(me, WEAPON_MEANS[self.weapon].range))
        taken = {other.square for other in fight.known_to(me)}
        return [square for square in squares if board.terrain[square].walkable and square not in taken]

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        legal = self.square in self.choices(fight, me, self.candidates(fight, me))
        return None if legal else Text("Pick a seemingly empty square within range.")

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        target = fight.occupant(self.square)
        if target is not None and (target.altitude or target.ethereal):
            target = None
        if target is not None:
            target = yield from settle_target(fight, me, target, lambda other: False)
        yield from _swing(fight, me, self.weapon, self.square, target, guess=True)


def _swing(
    fight: Fight,
    me: Creature,
    weapon: str,
    square: Square,
    target: Creature | None,
    off_hand: bool = False,
    guess: bool = False,
) -> Flow[None]:
    means = WEAPON_MEANS[weapon]
    mark = _phantom(fight, me, square) if target is None or guess else target
    feet = me.feet_to(mark)
    strike = aim(fight, means.strike(fight, me, feet), mark)
    strike.target = target
    means.use(fight, me, feet, square)
    me.budget.last_weapon = weapon
    if _is_light(weapon) and not off_hand and fight.state.active == me.id:
        me.budget.light_attack = weapon if strike.melee else ""
    if (yield from roll_strike(fight, strike)) and target is not None:
        damage = means.damage(fight, strike, off_hand)
        taken = yield from take_damage(
            fight, target, damage, means.damage_type, critical=strike.critical, by_weapon=True
        )
        for effect in me.hooks["landed"]:
            yield from effect.landed(fight, me, strike, taken)
    if fight.witnesses:
        yield from announce(fight, "attack", me)


def _phantom(fight: Fight, me: Creature, square: Square) -> Creature:
    """Stands in for whoever may be on a square, so that the roll is the same with or without someone there."""
    sheet, height = Sheet("", 1, me.sheet.scores), fight.board.floor[square]
    return Creature("", "", NPCS, sheet, square, 1, height=height, effects=[Effect.of("invisible")])


def preview_strike(fight: Fight, strike: Strike, target: Creature) -> Preview:
    roll = aim(fight, strike, target, preview=True).roll
    preview = Preview(
        [Text("{bonus} to hit {name}.", bonus=format(roll.total, "+"), name=target.label)], affected=[target.id]
    )
    if roll.advantage:
        preview.notes.append(Text("Advantage: {reasons}.", reasons=[name_of(reason) for reason in roll.advantage]))
    if roll.disadvantage:
        reasons = [name_of(reason) for reason in roll.disadvantage]
        preview.warnings.append(Text("Disadvantage: {reasons}.", reasons=reasons))
    if strike.cover:
        cover = name_of(COVER_TERMS[strike.cover])
        preview.warnings.append(Text("The target has {cover} (+{bonus} AC).", cover=cover, bonus=int(strike.cover)))
    return preview


def _is_light(weapon: str) -> bool:
    return "light" in WEAPONS[weapon].properties and WEAPONS[weapon].reach > 0


def templates(fight: Fight, me: Creature) -> Iterator[Action]:
    weapons = weapons_of(me)
    yield from (Attack(weapon=weapon) for weapon in weapons)
    if me.budget.light_attack is not None:
        yield from (Attack(weapon=weapon, off_hand=True) for weapon in weapons if _is_light(weapon))
    yield from (AttackSquare(weapon) for weapon in weapons)
