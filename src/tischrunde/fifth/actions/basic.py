"""Dash, Disengage, Dodge, Help, Hide, Search, and tending to the fallen."""

from collections.abc import Iterator

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, AtCreature
from tischrunde.fifth.combat.health import stabilise
from tischrunde.fifth.combat.rolls import Roll, check, roll_check
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Deed, Effect, Onward
from tischrunde.fifth.effects.lasting import add_effect, end_concentration, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings import senses
from tischrunde.fifth.terms import Cost, Life
from tischrunde.grid.cover import Cover

STABILISE_DC = 10


@answer("dash")
class Dash(Action):
    label = Text("Dash")
    hint = Text("Gain your speed in movement once more.")
    group = "move"
    price = Cost.QUICK_ACTION
    needs_body = False

    def apply(self, fight: Fight, me: Creature) -> None:
        me.budget.dashes += 1
        fight.tell("dash", me)


@answer("disengage")
class Disengage(Action):
    label = Text("Disengage")
    hint = Text("Your movement provokes no opportunity attacks this turn.")
    group = "move"
    price = Cost.QUICK_ACTION
    needs_body = False

    def apply(self, fight: Fight, me: Creature) -> None:
        me.budget.disengaged = True
        fight.tell("disengage", me)


class Dodging(Effect, kind="dodging"):
    label = Text("Dodging")
    text = Text("Disadvantage for attackers that you see, and advantage on your Dexterity saves.")
    visible = True

    def lapsed(self, me: Creature) -> bool:
        return not me.able or not me.speed

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if strike.seen:
            strike.roll.disadvantage.append(self.kind)

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "save" and roll.ability == "dex":
            roll.advantage.append(self.kind)


@answer("dodge")
class Dodge(Action):
    label = Text("Dodge")
    hint = Dodging.text
    needs_body = False

    def apply(self, fight: Fight, me: Creature) -> None:
        add_effect(fight, me, Effect.of("dodging", turns=1, clock=me.id))


class Distracted(Effect, kind="distracted"):
    label = Text("Distracted")
    text = Text("The next attack by an ally of the helper has advantage.")
    visible = stacks = True

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if self._serves(fight, strike.attacker):
            strike.roll.advantage.append(self.kind)

    def was_attacked(self, fight: Fight, me: Creature, attacker: Creature) -> None:
        if self._serves(fight, attacker):
            end_effect(fight, me, self)

    def _serves(self, fight: Fight, attacker: Creature) -> bool:
        return attacker.id != self.source and attacker.side == fight.creatures[self.source or ""].side


class Helped(Effect, kind="helped"):
    label = Text("Helped")
    text = Text("Advantage on the next ability check.")

    def before_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if roll.kind == "check":
            roll.advantage.append(self.kind)
            end_effect(fight, me, self)
        yield from ()


@answer("help")
class Help(AtCreature):
    label = Text("Help")
    hint = Text("Distract an enemy for an ally’s next attack, or aid an ally’s next ability check.")

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        return None if target.conscious else Text("{name} is unconscious.", name=target.label)

    def apply(self, fight: Fight, me: Creature) -> None:
        target = fight.creatures[self.target]
        fight.tell("help", me, target)
        kind = "helped" if target.side == me.side else "distracted"
        add_effect(fight, target, Effect.of(kind, source=me.id, turns=1, clock=me.id))


class Hidden(Effect, kind="hidden"):
    """`value` is the Stealth total, and `notes` lists the minds that have found the hider."""

    label = Text("Hidden")
    text = Text("Unseen until you attack, speak a spell, step into an enemy’s plain view or are noticed.")

    def shape(self, me: Creature) -> None:
        if me.conscious:
            me.hiding = self

    def lapsed(self, me: Creature) -> bool:
        return not me.conscious

    def did(self, fight: Fight, me: Creature, deed: Deed) -> None:
        if deed in ("attack", "spoken-spell"):
            end_effect(fight, me, self)

    def stepped(self, fight: Fight, me: Creature, onward: Onward) -> Flow[None]:
        if _watcher(fight, me, Cover.NONE):
            end_effect(fight, me, self)
        yield from ()

    def turn_started(self, fight: Fight, me: Creature) -> None:
        if _watcher(fight, me, Cover.NONE):
            end_effect(fight, me, self)


def _watcher(fight: Fight, me: Creature, despite: Cover) -> Creature | None:
    known = fight.known_to(me)
    enemies = (other for other in known if other.side != me.side)
    return next((enemy for enemy in enemies if senses.sees_plainly(fight, enemy, me, despite, known)), None)


@answer("hide")
class Hide(Action):
    label = Text("Hide")
    hint = Text("A Stealth check. You must be out of sight or behind three-quarters cover; any cover keeps you hidden.")
    price = Cost.QUICK_ACTION
    needs_body = False

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if "conspicuous" in me.abilities:
            return Text("What you carry gives you away.")
        watcher = _watcher(fight, me, Cover.HALF)
        return Text("{name} can see you clearly.", name=watcher.label) if watcher else None

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        roll = yield from roll_check(fight, me, "stealth", secret=True)
        fight.tell_only([me.side], "check", actor=me.id, skill="stealth", roll=roll.facts(), dc=None)
        if earlier := me.effect("hidden"):
            me.effects.remove(earlier)
        add_effect(fight, me, Effect.of("hidden", value=roll.total))


@answer("search")
class Search(Action):
    label = Text("Search")
    hint = Text("A Perception check to find hidden creatures that you could see or hear.")
    needs_body = False

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        gloom = ["dim-light"] if senses.dimly_lit(fight, me, me.square) else []
        total = yield from check(fight, me, "perception", disadvantage=gloom)
        for hider in senses.searchable(fight, me):
            if hider.hiding and total >= hider.hiding.value:
                senses.find(me, hider)
        fight.look()


@answer("stabilise")
class Stabilise(AtCreature):
    label = Text("Stabilise")
    hint = Text("A Medicine check against DC 10 stops a dying creature’s death saves.")

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        return Text("{name} is not down.", name=target.label) if target.life is Life.UP else None

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        target = fight.creatures[self.target]
        fight.tell("first-aid", me, target)
        if (yield from check(fight, me, "medicine", STABILISE_DC)) >= STABILISE_DC:
            stabilise(fight, target)


def _slumbers(creature: Creature) -> list[Effect]:
    return [effect for effect in creature.effects if effect.kind == "asleep" or effect.shakeable]


@answer("wake")
class Wake(AtCreature):
    label = Text("Shake awake")
    hint = Text("Ends a magical sleep.")

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        return None if _slumbers(target) else Text("{name} is not asleep.", name=target.label)

    def apply(self, fight: Fight, me: Creature) -> None:
        target = fight.creatures[self.target]
        fight.tell("wake", me, target)
        for slumber in _slumbers(target):
            end_effect(fight, target, slumber)


@answer("end-concentration")
class EndConcentration(Action):
    label = Text("End concentration")
    price = Cost.FREE
    needs_body = False

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None if me.concentration else Text("{name} is not concentrating.", name=me.label)

    def apply(self, fight: Fight, me: Creature) -> None:
        end_concentration(fight, me)


_ALWAYS = (Dash(), Disengage(), Dodge(), Help(), Hide(), Search())


def templates(fight: Fight, me: Creature) -> Iterator[Action]:
    yield from _ALWAYS
    known = fight.known_to(me)
    if any(other.health == "down" for other in known):
        yield Stabilise()
    if any(_slumbers(other) for other in known if not other.able):
        yield Wake()
    if me.concentration:
        yield EndConcentration()
