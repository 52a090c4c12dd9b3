"""Weapon attacks."""

from collections.abc import Iterator
from dataclasses import replace

from tischrunde.core.decision import Aim, Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, AtCreature, Preview
from tischrunde.fifth.combat.means import is_weapon, weapon_means, weapons_of
from tischrunde.fifth.combat.rolls import COVER_TERMS
from tischrunde.fifth.combat.strikes import Strike, aim, conclude, land, roll_strike, settle_target
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import announce
from tischrunde.fifth.equipment.items import UNARMED
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.names import name_of
from tischrunde.fifth.sheet import Sheet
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
        label = me.weapon(self.weapon).label
        return Text("{weapon} (off hand)", weapon=label) if self.off_hand else label

    def describe(self, fight: Fight, me: Creature) -> Text:
        return weapon_means(me, self.weapon).describe(me, self.off_hand)

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if not is_weapon(me, self.weapon):
            return Text("{name} does not have that.", name=me.label)
        if self.off_hand:
            first = me.budget.light_attack
            owned = me.weapons.count(self.weapon) + me.pack.get(self.weapon, 0)
            if first is None or not _is_light(me, self.weapon) or (first == self.weapon and owned < 2):
                return Text("First attack with a light melee weapon in the other hand.")
            if first == self.weapon and me.weapons.count(first) < 2:
                return Text("Draw the second weapon first.")
            # After a throw the hand that threw must stay empty, or both weapons would be in the same one.
            if first not in me.weapons if first else me.free_hands <= (self.weapon not in me.weapons):
                return Text("First attack with a light melee weapon in the other hand.")
        return weapon_means(me, self.weapon).unavailable(fight, me)

    def reach(self, fight: Fight, me: Creature) -> int:
        return weapon_means(me, self.weapon).range

    def preview(self, fight: Fight, me: Creature) -> Preview:
        target = fight.creatures[self.target]
        strike = weapon_means(me, self.weapon).strike(fight, me, me.feet_to(target))
        preview = preview_strike(fight, strike, target)
        if not strike.melee and "thrown" in me.weapon(self.weapon).properties:
            preview.warnings.append(Text("You throw the weapon; it lands at the target."))
        return preview

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        return self.make(fight, me, "off-hand" if self.off_hand else "")

    def make(self, fight: Fight, me: Creature, occasion: str) -> Flow[None]:
        """Also for a feature that gives an attack beside those of the Attack action, and names itself as `occasion`."""

        def allowed(other: Creature) -> bool:
            return other.side != me.side and replace(self, target=other.id).barred(fight, me) is None

        target = yield from settle_target(fight, me, fight.creatures[self.target], allowed)
        if target is not None:
            yield from swing(fight, me, self.weapon, target.square, target, occasion)


@answer("attack-square")
class AttackSquare(Action):
    """A guess at where an unseen creature is. A miss does not tell whether anyone was there."""

    weapon: str = UNARMED.id
    square: Square = (-1, -1)

    label = Text("Attack a square")
    hint = Text("Guess where an unseen enemy is, with disadvantage.")
    price = Cost.ATTACK

    def variant(self, fight: Fight, me: Creature) -> Text:
        return me.weapon(self.weapon).label

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return Attack(weapon=self.weapon).unavailable(fight, me)

    def candidates(self, fight: Fight, me: Creature) -> Aim:
        return Aim("square", ())

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[Square]:
        free = fight.in_range(me, weapon_means(me, self.weapon).range) & fight.board.walkable
        for other in fight.known_to(me):
            free &= ~other.mask
        return fight.board.unmask(free)

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        legal = self.square in self.choices(fight, me, self.candidates(fight, me))
        return None if legal else Text("Pick a seemingly empty square within range.")

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        target = fight.occupant(self.square)
        if target is not None and (target.altitude or target.ethereal):
            target = None
        yield from swing(fight, me, self.weapon, self.square, target, guess=True)


def swing(
    fight: Fight,
    me: Creature,
    weapon: str,
    square: Square,
    target: Creature | None,
    occasion: str = "",
    guess: bool = False,
) -> Flow[None]:
    """One attack. Unless it is a guess, its target has been settled."""
    means = weapon_means(me, weapon)
    mark = _phantom(fight, me, square) if target is None or guess else target
    feet = me.feet_to(mark)
    strike = means.strike(fight, me, feet)
    strike.occasion = occasion
    aim(fight, strike, mark)
    strike.target = target
    means.use(fight, me, feet, square)
    if not occasion and fight.state.active == me.id:
        me.budget.last_weapon, me.budget.swings = weapon, (*me.budget.swings, weapon)
        if _is_light(me, weapon):
            me.budget.light_attack = weapon if strike.melee else ""
    if (yield from roll_strike(fight, strike)) and target is not None:
        # A guess meets a ward only once it has hit. A save before the roll would tell that someone is there.
        if guess and not (yield from settle_target(fight, me, target, lambda other: False)):
            strike.hit = False
        else:
            yield from land(fight, strike, means.damage(fight, strike), means.damage_type)
    yield from conclude(fight, strike)
    if fight.witnesses:
        yield from announce(fight, "attack", me)


def _phantom(fight: Fight, me: Creature, square: Square) -> Creature:
    """Stands in for whoever may be on a square, so that the roll is the same with or without someone there."""
    sheet, height = Sheet("", 1, me.sheet.scores), fight.board.floor[square]
    # It is on no square's mask, so that no sense finds it.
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


def _is_light(me: Creature, weapon: str) -> bool:
    in_hand = me.weapon(weapon)
    return "light" in in_hand.properties and in_hand.reach > 0


def templates(fight: Fight, me: Creature) -> Iterator[Action]:
    weapons = weapons_of(me)
    yield from (Attack(weapon=weapon) for weapon in weapons)
    if me.budget.light_attack is not None:
        yield from (Attack(weapon=weapon, off_hand=True) for weapon in weapons if _is_light(me, weapon))
    yield from (AttackSquare(weapon) for weapon in weapons)
