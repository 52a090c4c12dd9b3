"""Ways of lasting that many spells, features and monsters share. In all of them `value` is the DC."""

from collections.abc import Iterable
from typing import ClassVar

from tischrunde.core.decision import Flow
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.combat.rolls import Roll, save
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Happening
from tischrunde.fifth.effects.lasting import end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.prompts import confirm
from tischrunde.grid.squares import Square


class SavedAgainst(Effect):
    """Its bearer saves again at the end of each of its turns, and a success ends it."""

    ability: ClassVar[str]
    stacks = visible = True

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        return self.shake_off(fight, me)

    def shake_off(self, fight: Fight, me: Creature, advantage: str | None = None) -> Flow[None]:
        if self not in me.effects:
            return
        purpose, source = self.spell or self.kind, fight.creatures.get(self.source or "")
        saved = save(
            fight, me, self.ability, self.value, purpose, against=self.conditions, advantage=advantage, source=source
        )
        if (yield from saved):
            end_effect(fight, me, self)


class Hazard(Effect):
    """A zone that `befalls` whoever is in it at certain `moments`, at most once a turn for entering.

    `notes` are the ids of those inside. A zone that moves onto a creature is not entered by it.
    """

    moments: ClassVar[tuple[str, ...]] = ("enter", "turn-start")
    """Of "enter", "step" (each square), "turn-start" and "turn-end"."""
    feet_high: ClassVar[int] = 20
    """0 for one that lies on the ground, which fliers pass over."""
    stacks = hazardous = True

    def befalls(self, fight: Fight, casting: Casting, victim: Creature, moment: str) -> Flow[None]:
        """By default the spell's save and damage."""
        saved = (yield from casting.saves(fight, victim)) if casting.spell.save else False
        if casting.spell.half_on_save or not saved:
            yield from casting.hurt(fight, victim, (yield from casting.damage(fight)), saved)

    def holds(self, fight: Fight, creature: Creature) -> bool:
        low = creature.altitude <= self.feet_high and (self.feet_high or not creature.flies)
        return bool(low and not creature.ethereal and creature.takes_room) and any(
            s in self.area for s in creature.squares
        )

    def began(self, fight: Fight, me: Creature) -> None:
        self._note_who_is_inside(fight)

    def move_to(self, fight: Fight, squares: Iterable[Square]) -> None:
        self.area = tuple(squares) or self.area
        self._note_who_is_inside(fight)
        fight.changed()

    def _note_who_is_inside(self, fight: Fight) -> None:
        self.notes = tuple(creature.id for creature in fight.creatures.values() if self.holds(fight, creature))

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        inside, moment = self.holds(fight, actor), str(happening)
        if happening == "step":
            entered = inside and actor.id not in self.notes
            self.notes = (*(other for other in self.notes if other != actor.id), *([actor.id] if inside else []))
            mark = f"{self.kind}/{self.source}"
            if entered and "enter" in self.moments and actor.last_used.get(mark) != fight.state.turn:
                actor.last_used[mark], moment = fight.state.turn, "enter"
        if inside and moment in self.moments:
            casting = Casting.behind(fight, self)
            casting.targets, casting.origin = [actor], actor.square
            fight.fought(me, actor)
            yield from self.befalls(fight, casting, actor, moment)


class SpareDie(Effect):
    """A die that its bearer may add to one roll, after seeing the d20."""

    rolls: ClassVar[tuple[str, ...]]

    @property
    def sides(self) -> int:
        return 4

    def after_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if roll.kind not in self.rolls or (roll.kind == "attack" and roll.natural in (1, 20)):
            return
        question = Text(
            "{name} has rolled a total of {total}. Add {die} ({source})?",
            name=me.label,
            total=roll.total,
            die=Formula(1, self.sides),
            source=self.label,
        )
        if (yield from confirm(fight, me, "add-die", question, policy=self.kind)):
            roll.add_die(fight, me, self.kind, self.sides)
            end_effect(fight, me, self)


class Resolute(Effect):
    """Advantage on saves against some conditions or damage types."""

    saves_against: ClassVar[tuple[str, ...]]

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if any(threat in roll.against for threat in self.saves_against):
            roll.advantage.append(self.kind)
