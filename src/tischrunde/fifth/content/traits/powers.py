"""What the special actions of monsters share: uses and recharge, aiming, and a rider for whoever is caught."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal

from tischrunde.core.decision import Aim, Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action, Preview, nearest_first, out_of_range
from tischrunde.fifth.bestiary.rider import Figures
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.combat.strikes import did, settle_target
from tischrunde.fifth.content.traits.afflicting import afflict, concerns, unready
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import KINDS, Effect
from tischrunde.fifth.effects.features import Feature
from tischrunde.fifth.effects.lasting import add_effect, announce, end_all
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell_aim import standing_room
from tischrunde.fifth.state import closed_mask
from tischrunde.fifth.surroundings.senses import hears, sees, sight_of
from tischrunde.fifth.terms import Cost, Life
from tischrunde.grid.squares import SQUARE_FEET, Square

_NONE = Figures()


class Inured(Effect, kind="inured"):
    """`subject` is the power, and `source` the monster."""

    label = Text("Inured")
    text = Text("Has withstood a monster’s power, and is immune to it from that monster.")
    stacks = True


def inure(fight: Fight, target: Creature, power: str, monster: str | None) -> None:
    if target.life is not Life.OUT:
        add_effect(fight, target, Effect.of("inured", source=monster, subject=power))


def inured(target: Creature, power: str, monster: Creature) -> bool:
    return any((e.kind, e.subject, e.source) == ("inured", power, monster.id) for e in target.effects)


def toggle(fight: Fight, me: Creature, kind: str, value: int = 0) -> None:
    """Take on an effect, or end it."""
    if me.effect(kind):
        end_all(fight, me, kind)
    else:
        add_effect(fight, me, Effect.of(kind, value=value))


def recharge(fight: Fight, me: Creature, power: str, least: int) -> None:
    if not me.left(power):
        result = fight.roll(me, 6, power, secret=True)
        me.spend(power, -(result >= least))
        fight.tell_only([me.side], "recharge", actor=me.id, feature=power, result=result, ready=result >= least)


class Trait(Feature):
    """A feature that has `Figures` on the sheet."""

    needs_sight: ClassVar[bool] = False
    """Its victims must see the monster."""
    needs_hearing: ClassVar[bool] = False
    spares_allies: ClassVar[bool] = False
    magical: ClassVar[bool] = False
    inures: ClassVar[Literal["never", "on-success", "always"]] = "never"

    def figures(self, me: Creature) -> Figures:
        return me.sheet.figures.get(self.kind, _NONE)

    def uses(self, me: Creature) -> int | None:
        return 1 if self.figures(me).recharge else self.figures(me).uses

    def affects(self, fight: Fight, me: Creature, victim: Creature) -> bool:
        if inured(victim, self.kind, me) or (self.spares_allies and victim.side == me.side):
            return False
        if self.needs_hearing and not hears(fight, victim, me, me.feet_to(victim)):
            return False
        return concerns(self.figures(me), victim) and (
            not self.needs_sight or (victim.conscious and sees(fight, victim, me))
        )

    def befall(self, fight: Fight, me: Creature, victims: list[Creature], origin: Square | None = None) -> Flow[None]:
        """One damage roll for all of them."""
        figures, damage = self.figures(me), None
        victims = [victim for victim in victims if self.affects(fight, me, victim)]
        if figures.dice and victims:
            unseen = not any(fight.find(me, victim.id) for victim in victims)
            damage = Amount().roll(fight, me, self.kind, figures.dice, secret=unseen)
        for victim in victims:
            saved = yield from afflict(
                fight, me, victim, figures, self.kind, damage=damage, origin=origin, magical=self.magical
            )
            if self.inures == "always" or (saved and self.inures == "on-success"):
                inure(fight, victim, self.kind, me.id)


class Power(Trait):
    """By default it befalls those in its `area` or, if it has none, one creature within its `feet`."""

    aim: ClassVar[Literal["victims", "self", "creature", "square"]] = "victims"
    price: ClassVar[Cost] = Cost.ACTION
    rolls_to_hit: ClassVar[bool] = False
    """Its attack roll, and nothing before that, gives the monster away and triggers readied actions."""

    def actions(self, fight: Fight, me: Creature) -> Iterable[Action]:
        return (UsePower(self.kind),)

    def turn_started(self, fight: Fight, me: Creature) -> None:
        if least := self.figures(me).recharge:
            recharge(fight, me, self.kind, least)

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None

    def reach(self, me: Creature) -> int:
        return self.figures(me).feet or SQUARE_FEET

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        if not concerns(self.figures(me), target):
            return Text("{name} is not open to that now.", name=target.label)
        if self.needs_sight and not sees(fight, me, target):
            return Text("You must be able to see {name}.", name=target.label)
        return unready(self.figures(me), me, target)

    def aim_mask(self, fight: Fight, me: Creature) -> int:
        area = self.figures(me).area
        if area and area.from_self:
            return fight.board.around(me.square, area.feet // SQUARE_FEET + me.span - 1) & ~me.mask
        seen = fight.in_range(me, self.reach(me)) & sight_of(fight, me)
        return seen if area else seen & standing_room(fight, me)

    def unleash(self, fight: Fight, me: Creature, targets: list[Creature], square: Square) -> Flow[None]:
        area = self.figures(me).area
        return self.befall(fight, me, targets, area.origin(me.square_towards(square), square) if area else None)


def aimed_at(power: type[Power], figures: Figures) -> Literal["target", "square"] | None:
    """The field of `UsePower` that is to be filled in."""
    if power.aim == "self" or (figures.area and figures.area.shape == "burst"):
        return None
    return "square" if figures.area or power.aim == "square" else "target"


@answer("power")
class UsePower(Action):
    """A power that is part of a Multiattack costs one of its attacks."""

    power: str = ""
    target: str = ""
    square: Square | None = None

    group = "feature"

    def _power(self, me: Creature) -> Power:
        return next(e for e in me.hooks["actions"] if e.kind == self.power and isinstance(e, Power))

    def _aimed_at(self, me: Creature) -> Literal["target", "square"] | None:
        return aimed_at(type(self._power(me)), self._power(me).figures(me))

    def _resource(self, me: Creature) -> str:
        return self._power(me).figures(me).shares or self.power

    def cost(self, fight: Fight, me: Creature) -> Cost:
        return Cost.ATTACK if any(self.power in routine for routine in me.sheet.routines) else self._power(me).price

    def title(self, fight: Fight, me: Creature) -> Text:
        return KINDS[self.power].label

    def describe(self, fight: Fight, me: Creature) -> Text | None:
        power = self._power(me)
        figures = power.figures(me)
        facts = [Text("range {feet}", feet=Feet(figures.feet))] if figures.feet else []
        facts += [Text("area {feet}", feet=Feet(figures.area.feet))] if figures.area else []
        facts += [figures.summary] if figures.save and figures.summary else []
        return Text("{what} ({how})", what=power.text, how=facts) if facts else power.text

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if not any(e.kind == self.power and isinstance(e, Power) for e in me.hooks["actions"]):
            return Text("{name} does not have that.", name=me.label)
        if self._resource(me) in me.resources and not me.left(self._resource(me)):
            return Text("Not enough uses are left.")
        if self.cost(fight, me) is Cost.ATTACK and not (me.budget.action or me.budget.attacks):
            return Text("The action is used up.")
        return self._power(me).unavailable(fight, me)

    def candidates(self, fight: Fight, me: Creature) -> Aim | None:
        if self._aimed_at(me) == "target":
            return Aim("target", nearest_first(fight, me, self._power(me).aim == "victims"))
        return Aim("square", ()) if self._aimed_at(me) else None

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[Any]:
        if aim.field == "square":
            return fight.board.unmask(self._power(me).aim_mask(fight, me))
        return super().choices(fight, me, aim)

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        power, aimed = self._power(me), self._aimed_at(me)
        if (self.target and aimed != "target") or (self.square is not None and aimed != "square"):
            return Text("That is not one of the choices.")
        if aimed == "target":
            target = fight.find(me, self.target)
            if target is None or target is me or target.life is Life.OUT:
                return Text("There is no such target.")
            return power.unfit(fight, me, target) or out_of_range(fight, me, target, power.reach(me))
        if aimed and not (self.square and fight.board.bit.get(self.square, 0) & power.aim_mask(fight, me)):
            return Text("Pick a square within range that you have a clear line to.")
        return None

    def harms(self) -> Iterable[str]:
        kind = KINDS[self.power]
        return (self.target,) if self.target and issubclass(kind, Power) and kind.aim == "victims" else ()

    def preview(self, fight: Fight, me: Creature) -> Preview:
        area = self._area(fight, me, closed_mask(fight.knowledge(me).portals))
        inside = self._caught(fight, me, area, fight.known_to(me))
        preview = Preview(area=area, affected=[self.target] if self.target else [other.id for other in inside])
        if inside:
            preview.notes.append(Text("In the area: {names}.", names=[other.label for other in inside]))
        if any(other.side == me.side for other in inside):
            preview.warnings.append(Text("Your own side is in the area."))
        return preview

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        power, target = self._power(me), fight.creatures.get(self.target)
        if self._resource(me) in me.resources:
            me.spend(self._resource(me))
        if self.cost(fight, me) is Cost.ATTACK:
            me.budget.swings += (self.power,)
        if target and power.aim == "victims":
            target = yield from settle_target(fight, me, target, lambda other: False)
            if target is None:
                return
        attacks = power.aim == "victims" and not power.rolls_to_hit
        if attacks:
            did(fight, me, "attack")
        fight.tell("feature", me, target, feature=self.power)
        area = self._area(fight, me, fight.closed)
        for team in fight.members:
            if seen := fight.sight[team] & fight.board.mask(area):
                fight.tell_only([team], "area", spell=self.power, squares=fight.board.unmask(seen))
        targets = [target] if target else self._caught(fight, me, area, fight.creatures.values())
        for victim in targets if power.aim == "victims" else ():
            fight.fought(me, victim)
        yield from power.unleash(fight, me, targets, self.square or me.square)
        if attacks:
            yield from announce(fight, "attack", me)

    def _area(self, fight: Fight, me: Creature, closed: int) -> list[Square]:
        power, square = self._power(me), self.square or me.square
        area = power.figures(me).area
        if area is None or power.aim != "victims":
            return []
        if area.shape == "burst":
            return fight.board.unmask(fight.in_range(me, area.feet))
        return area.squares(fight.board, me.square_towards(square), square, closed, me.altitude)

    def _caught(self, fight: Fight, me: Creature, squares: list[Square], around: Iterable[Creature]) -> list[Creature]:
        power, mask = self._power(me), fight.board.mask(squares)
        area = power.figures(me).area
        if area is None:
            return []
        level = me.height if area.from_self else fight.board.floor[self.square or me.square]
        inside = (c for c in around if c.mask & mask and c.takes_room and abs(c.height - level) <= area.feet)
        present = (c for c in inside if c is not me and c.ethereal == me.ethereal)
        return [c for c in present if not (power.spares_allies and c.side == me.side)]
