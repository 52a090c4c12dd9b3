"""Spells that speed up, teleport or break a fall."""

from collections.abc import Iterator

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action, out_of_range
from tischrunde.fifth.actions.basic import Dash
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Happening
from tischrunde.fifth.effects.lasting import end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.magic.spellwork import Behaviour, Casting, react_with_spell
from tischrunde.fifth.names import LINES
from tischrunde.fifth.surroundings.movement import teleport
from tischrunde.fifth.terms import Cost


class Longstrider(Effect, kind="longstrider"):
    label = Text("Longstrider")
    text = Text("{feet} more speed.", feet=Feet(10))

    def shape(self, me: Creature) -> None:
        me.speed += 10


@answer("swift-dash")
class SwiftDash(Dash):
    label = Text("Dash (bonus action)")
    price = Cost.BONUS

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None if "swift" in me.abilities else Text("{name} does not have that.", name=me.label)


class ExpeditiousRetreat(Effect, kind="expeditious-retreat"):
    label = Text("Expeditious Retreat")
    text = Text("Can dash as a bonus action.")

    def began(self, fight: Fight, me: Creature) -> None:
        Dash().apply(fight, me)

    def shape(self, me: Creature) -> None:
        me.abilities.add("swift")

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        yield SwiftDash()


class SpiderClimb(Effect, kind="spider-climb"):
    label = Text("Spider Climb")
    text = Text("Climbs at full speed and without a check.")

    def shape(self, me: Creature) -> None:
        me.abilities.update(("climber", self.kind))


class MistyStep(Behaviour, name="misty-step"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        assert casting.square is not None
        return teleport(fight, casting.caster, casting.square)


def _moment(fight: Fight) -> str:
    """The same for all that one action brings about."""
    active = fight.creatures.get(fight.state.active or "")
    return f"{fight.state.turn}/{active.budget.answers if active else 0}"


def _can_catch(fight: Fight, me: Creature, faller: Creature) -> bool:
    needed = faller.side == me.side and "soft-landing" not in faller.abilities
    return needed and out_of_range(fight, me, faller, SPELLS["feather-fall"].range) is None


class KnowsFeatherFall(Effect, kind="knows-feather-fall"):
    label = Text("Feather Fall")
    quiet = True

    def watching_fall(self, fight: Fight, me: Creature, faller: Creature, feet: int) -> Flow[None]:
        for earlier in [e for e in faller.effects if e.kind == "feather-fall" and e.notes != (_moment(fight),)]:
            end_effect(fight, faller, earlier)
        if not _can_catch(fight, me, faller):
            return
        # Those who fall together land one after the other here, and one casting serves five of them.
        fellows = [e for c in fight.creatures.values() for e in c.effects if e.kind == "feather-fall"]
        fellows = [e for e in fellows if e.source == me.id and e.notes == (_moment(fight),)]
        if 0 < len(fellows) < SPELLS["feather-fall"].targets:
            Casting.behind(fight, fellows[0]).leave_effect(fight, faller)
        else:
            question = Text("{name} is falling {feet}.", name=faller.label, feet=Feet(feet))
            yield from react_with_spell(fight, me, "feather-fall", question, [faller])


class Feathered(Effect, kind="feather-fall"):
    """It serves for one fall, whose moment is in its `notes`."""

    label = Text("Feather Fall")
    text = Text("Lands on its feet, unhurt.")
    quiet = True

    def began(self, fight: Fight, me: Creature) -> None:
        self.notes = (_moment(fight),)
        fight.tell("floats-down", me)

    def shape(self, me: Creature) -> None:
        me.abilities.add("soft-landing")

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        if self.notes != (_moment(fight),):
            end_effect(fight, me, self)
        yield from ()


LINES["floats-down"] = Text("{actor} floats gently to the ground.")
