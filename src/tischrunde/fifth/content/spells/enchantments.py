"""Spells that charm, command, hold or put to sleep."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.actions.compulsion import Compulsion, drop_everything
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import end_effect, knock_prone
from tischrunde.fifth.effects.patterns import SavedAgainst
from tischrunde.fifth.fight import Fight


class CharmedPerson(Effect, kind="charm-person"):
    label = Text("Charm Person")
    text = Text("Charmed, until the caster’s side does it harm.")
    conditions = ("charmed",)
    stacks = True

    def provoked(self, fight: Fight, me: Creature, enemy: Creature) -> None:
        if enemy.side == fight.creatures[self.source or ""].side:
            end_effect(fight, me, self)


class Commanded(Compulsion, kind="command"):
    label = Text("Command")
    text = Text("Obeys the command on its next turn.")

    def takes_turn(self, fight: Fight, me: Creature) -> Flow[bool]:
        fight.tell("obeys", me, command=self.subject)
        if self.subject == "drop":
            drop_everything(fight, me)
        elif self.subject == "grovel":
            knock_prone(fight, me)
        elif self.subject in ("approach", "flee"):
            yield from self.drive(fight, me, towards=self.subject == "approach")
        return True


class Laughing(SavedAgainst, kind="hideous-laughter"):
    label = Text("Hideous Laughter")
    text = Text("Prone and incapacitated. Saves again at the end of each turn, and with advantage when damaged.")
    conditions = ("incapacitated",)
    ability = "wis"

    def shape(self, me: Creature) -> None:
        me.abilities.add("cannot-stand")

    def began(self, fight: Fight, me: Creature) -> None:
        knock_prone(fight, me)

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        return self.shake_off(fight, me, "damaged")


class Held(SavedAgainst, kind="held"):
    label = Text("spell::Held")
    text = Text("Paralysed, with a Wisdom save at the end of each turn.")
    conditions = ("paralyzed",)
    ability = "wis"


class Asleep(Effect, kind="asleep"):
    label = Text("Asleep")
    text = Text("Unconscious until damaged or shaken awake.")
    conditions = ("unconscious",)
    repelled_by = ("charmed",)
    visible = True

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        end_effect(fight, me, self)
        yield from ()
