"""Handling weapons, armour and potions."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from tischrunde.core.decision import Aim, Offer, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, AtCreature, no_free_hand
from tischrunde.fifth.combat.health import heal
from tischrunde.fifth.combat.means import draw
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import add_effect, drop_weapon, end_lapsed, handled
from tischrunde.fifth.equipment.attunement import THE_LIMIT, acquired, attune, bereft, cannot_attune, needs_attuning
from tischrunde.fifth.equipment.items import ARMORS, ITEMS, POTIONS, WEAPONS, Potion
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.state import Dropped
from tischrunde.fifth.terms import NO_FREE_HAND, TOO_FEW_HANDS, Cost
from tischrunde.grid.squares import SQUARE_FEET, Square


@dataclass(frozen=True)
class _WithItem(Action):
    item: str = ""

    group = "item"
    price = Cost.OBJECT

    def variant(self, fight: Fight, me: Creature) -> Text | None:
        return ITEMS[self.item].label

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return (
            self.hindrance(fight, me) if self.at_hand(fight, me) else Text("{name} does not have that.", name=me.label)
        )

    def at_hand(self, fight: Fight, me: Creature) -> bool:
        return self.item in me.weapons

    def hindrance(self, fight: Fight, me: Creature) -> Text | None:
        return None


@answer("draw")
class Draw(_WithItem):
    label = Text("Draw")

    def at_hand(self, fight: Fight, me: Creature) -> bool:
        return self.item in me.pack and self.item in WEAPONS

    def hindrance(self, fight: Fight, me: Creature) -> Text | None:
        return no_free_hand(me)

    def apply(self, fight: Fight, me: Creature) -> None:
        draw(fight, me, self.item)


@answer("stow")
class Stow(_WithItem):
    label = Text("Stow")
    hint = Text("Frees a hand.")

    def apply(self, fight: Fight, me: Creature) -> None:
        me.weapons.remove(self.item)
        me.gain(self.item)
        fight.tell("stow", me, item=self.item)
        handled(fight, me, self.item)


@answer("drop")
class Drop(_WithItem):
    label = Text("Drop")
    hint = Text("Frees a hand. The weapon stays on your square.")
    price = Cost.FREE

    def apply(self, fight: Fight, me: Creature) -> None:
        fight.tell("drop", me, item=self.item)
        drop_weapon(fight, me, self.item, me.square)


def remedies(refused: Offer, offers: list[Offer]) -> list[int]:
    """Which of the offers would free the hand that this one lacks."""
    if refused.refusal not in (NO_FREE_HAND, TOO_FEW_HANDS):
        return []
    return [index for index, offer in enumerate(offers) if isinstance(offer.answer, Stow | Drop) and not offer.refusal]


@answer("pick-up")
class PickUp(_WithItem):
    label = Text("Pick up")

    def at_hand(self, fight: Fight, me: Creature) -> bool:
        return any(dropped.item == self.item for dropped in _within_reach(fight, me))

    def hindrance(self, fight: Fight, me: Creature) -> Text | None:
        return no_free_hand(me)

    def apply(self, fight: Fight, me: Creature) -> None:
        dropped = next(d for d in _within_reach(fight, me) if d.item == self.item)
        fight.state.dropped.remove(dropped)
        if self.item in WEAPONS:
            me.weapons.append(self.item)
        else:
            me.gain(self.item, ITEMS[self.item].portion)
        fight.tell("pick-up", me, item=self.item)
        acquired(fight, me, self.item, dropped.spent)


def _within_reach(fight: Fight, me: Creature) -> list[Dropped]:
    return [dropped for dropped in fight.state.dropped if fight.reaches(me, dropped.square, 0, SQUARE_FEET)]


@answer("don")
class Don(_WithItem):
    label = Text("Put on")
    price = Cost.ACTION

    def describe(self, fight: Fight, me: Creature) -> Text:
        return actions_left(me, self.item, ARMORS[self.item].actions_to_don)

    def at_hand(self, fight: Fight, me: Creature) -> bool:
        return self.item in me.pack and self.item in ARMORS

    def hindrance(self, fight: Fight, me: Creature) -> Text | None:
        is_shield = ARMORS[self.item].category == "shield"
        if me.shield if is_shield else me.armor:
            return Text("First take off what you are wearing.")
        return no_free_hand(me) if is_shield else None

    def apply(self, fight: Fight, me: Creature) -> None:
        if _work_on(fight, me, me, self.item, ARMORS[self.item].actions_to_don, "don"):
            me.unpack(self.item)
            if ARMORS[self.item].category == "shield":
                me.shield = self.item
            else:
                me.armor = self.item
            fight.changed(me)
            end_lapsed(fight, me)


@answer("doff")
class Doff(_WithItem):
    label = Text("Take off")
    price = Cost.ACTION

    def describe(self, fight: Fight, me: Creature) -> Text:
        return actions_left(me, self.item, ARMORS[self.item].actions_to_doff)

    def at_hand(self, fight: Fight, me: Creature) -> bool:
        return self.item in (me.armor, me.shield)

    def apply(self, fight: Fight, me: Creature) -> None:
        unbuckle(fight, me, me, self.item)


def unbuckle(fight: Fight, worker: Creature, wearer: Creature, item: str) -> None:
    """One action's worth of taking armour off. Once off, it is in the wearer's pack."""
    if _work_on(fight, worker, wearer, item, ARMORS[item].actions_to_doff, "doff"):
        if item == wearer.shield:
            wearer.shield = None
        else:
            wearer.armor = None
        wearer.gain(item)
        fight.changed(wearer)


def actions_left(wearer: Creature, item: str, needed: int) -> Text:
    return _still_needed(needed - wearer.armor_progress.get(item, 0))


@cache
def _still_needed(count: int) -> Text:
    return Text("Actions still needed: {count}.", count=count)


def _work_on(fight: Fight, worker: Creature, wearer: Creature, item: str, needed: int, kind: str) -> bool:
    done = wearer.armor_progress.pop(item, 0) + 1
    if done < needed:
        wearer.armor_progress[item] = done
    fight.tell(kind, worker, wearer, item=item, done=done, needed=needed)
    return done >= needed


@answer("attune")
class Attune(_WithItem):
    label = Text("Attune")
    hint = THE_LIMIT

    def at_hand(self, fight: Fight, me: Creature) -> bool:
        return self.item in me.belongings and needs_attuning(me, self.item)

    def hindrance(self, fight: Fight, me: Creature) -> Text | None:
        return cannot_attune(me, self.item)

    def apply(self, fight: Fight, me: Creature) -> None:
        attune(fight, me, self.item)


@answer("end-attunement")
class EndAttunement(_WithItem):
    label = Text("End attunement")

    def at_hand(self, fight: Fight, me: Creature) -> bool:
        return self.item in me.attuned

    def apply(self, fight: Fight, me: Creature) -> None:
        me.attuned.remove(self.item)
        bereft(fight, me)
        fight.tell_only([me.side], "effect-ended", target=me.id, effect=self.item)


@answer("drink")
class Drink(_WithItem):
    square: Square | None = None

    price = Cost.ACTION

    def title(self, fight: Fight, me: Creature) -> Text:
        return POTIONS[self.item].label

    def variant(self, fight: Fight, me: Creature) -> None:
        return None

    def describe(self, fight: Fight, me: Creature) -> Text:
        return Text(POTIONS[self.item].text)

    def at_hand(self, fight: Fight, me: Creature) -> bool:
        return self.item in me.pack and self.item in POTIONS

    def candidates(self, fight: Fight, me: Creature) -> Aim | None:
        return Aim("square", fight.board.squares) if POTIONS[self.item].aimed else None

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[Square]:
        return fight.board.unmask(fight.board.walkable)

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        terrain = fight.board.terrain.get(self.square) if self.square else None
        return Text("Pick an open square.") if POTIONS[self.item].aimed and not (terrain and terrain.walkable) else None

    def apply(self, fight: Fight, me: Creature) -> None:
        fight.tell("drink", me, secret={"item": self.item})
        _swallow(fight, me, me, POTIONS[self.item], self.square)


@answer("give-potion")
class GivePotion(AtCreature):
    item: str = ""

    label = Text("Administer a potion")
    hint = Text("To an ally, or to anyone who is unconscious.")
    group = "item"

    def variant(self, fight: Fight, me: Creature) -> Text:
        return POTIONS[self.item].label

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return Drink(self.item).unavailable(fight, me)

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        return (
            Text("{name} is not willing.", name=target.label) if target.side != me.side and target.conscious else None
        )

    def apply(self, fight: Fight, me: Creature) -> None:
        target = fight.creatures[self.target]
        fight.tell("give-potion", me, target, item=self.item)
        _swallow(fight, me, target, POTIONS[self.item], target.square)


def _swallow(fight: Fight, owner: Creature, drinker: Creature, potion: Potion, square: Square | None) -> None:
    owner.lose(potion.id)
    if potion.heals:
        heal(fight, drinker, Amount().roll(fight, owner, potion.id, potion.heals))
    if potion.effect:
        effect = Effect.of(potion.effect, source=drinker.id, value=potion.value, subject=potion.subject)
        effect.turns, effect.clock = potion.rounds, owner.id
        effect.area = (square,) if potion.aimed and square else ()
        add_effect(fight, drinker, effect)


def templates(fight: Fight, me: Creature) -> Iterator[Action]:
    potions = [item for item in me.pack if item in POTIONS]
    yield from (Drink(potion) for potion in potions)
    yield from (GivePotion(item=potion) for potion in potions)
    yield from (PickUp(item) for item in dict.fromkeys(dropped.item for dropped in _within_reach(fight, me)))
    yield from (Draw(item) for item in me.pack if item in WEAPONS)
    for action in (Stow, Drop):
        yield from (action(weapon) for weapon in dict.fromkeys(me.weapons))
    yield from (Attune(item) for item in me.belongings if needs_attuning(me, item))
    yield from map(EndAttunement, me.attuned)
    yield from (Don(item) for item in me.pack if item in ARMORS)
    yield from (Doff(item) for item in (me.shield, me.armor) if item)
