"""What races give beyond ability scores and training."""

from tischrunde.core.decision import Flow
from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.combat.rolls import Amount, Roll
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import SETS, Effect, Switch
from tischrunde.fifth.effects.features import NO_BEARING
from tischrunde.fifth.effects.patterns import Resolute
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.grants import Grant
from tischrunde.fifth.surroundings.senses import DARKVISION_FEET


class Darkvision(Effect, kind="darkvision"):
    label = Text("Darkvision")
    text = Text("Within {feet}, sees darkness as dim light and dim light as bright.", feet=Feet(DARKVISION_FEET))

    def shape(self, me: Creature) -> None:
        me.extend_sense(self.kind, DARKVISION_FEET)


class Lucky(Switch, kind="lucky"):
    label = Text("Lucky")
    text = Text("A 1 on a d20 is rolled again, once.")


class Nimble(Switch, kind="nimble"):
    label = Text("Halfling Nimbleness")
    text = Text("Moves through the square of any larger creature.")


class NaturallyStealthy(Switch, kind="naturally-stealthy"):
    label = Text("Naturally Stealthy")
    text = Text("Can hide behind a larger creature.")


class Stout(Switch, kind="stout"):
    label = Text("Dwarven Stride")
    text = Text("Heavy armour does not slow you.")
    order = SETS


class Brave(Resolute, kind="brave"):
    label = Text("Brave")
    text = Text("Advantage on saves against being frightened.")
    saves_against = ("frightened",)


class FeyAncestry(Resolute, kind="fey-ancestry"):
    label = Text("Fey Ancestry")
    text = Text("Advantage on saves against being charmed. Magic cannot put you to sleep.")
    saves_against = ("charmed",)

    def shape(self, me: Creature) -> None:
        me.immunities.add("asleep")


class DwarvenResilience(Resolute, kind="dwarven-resilience"):
    label = Text("Dwarven Resilience")
    text = Text("Advantage on saves against poison, and half damage from it.")
    saves_against = ("poison", "poisoned")

    def shape(self, me: Creature) -> None:
        me.resistances.add("poison")


class DwarvenToughness(Effect, kind="dwarven-toughness"):
    label = Text("Dwarven Toughness")
    text = Text("One more hit point for each level.")

    def shape(self, me: Creature) -> None:
        me.max_hp += me.sheet.level


class Stonecunning(Effect, kind="stonecunning"):
    label = Text("Stonecunning")
    idle = NO_BEARING


class Trance(Effect, kind="trance"):
    label = Text("Trance")
    idle = NO_BEARING


class RelentlessEndurance(Effect, kind="relentless-endurance"):
    label = Text("Relentless Endurance")
    text = Text("Once between long rests, you drop to 1 hit point instead of 0.")

    def shape(self, me: Creature) -> None:
        me.resources[self.kind] = 1

    def survives(self, fight: Fight, me: Creature, blow: Blow) -> Flow[bool]:
        yield from ()
        if not me.left(self.kind):
            return False
        me.spend(self.kind)
        fight.tell("feature", me, feature=self.kind)
        return True


class SavageAttacks(Effect, kind="savage-attacks"):
    label = Text("Savage Attacks")
    text = Text("A critical hit with a melee weapon rolls one more of its dice.")

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        sides = damage.parts[0][2] if damage.parts else 0
        if strike.critical and strike.melee and sides:
            damage.roll(fight, me, self.kind, Formula(1, sides))


class GnomeCunning(Effect, kind="gnome-cunning"):
    label = Text("Gnome Cunning")
    text = Text("Advantage on Intelligence, Wisdom and Charisma saves against magic.")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "save" and roll.magical and roll.ability in ("int", "wis", "cha"):
            roll.advantage.append(self.kind)


class ArtificersLore(Effect, kind="artificers-lore"):
    label = Text("Artificer’s Lore")
    idle = NO_BEARING


class Tinker(Effect, kind="tinker"):
    label = Text("Tinker")
    idle = NO_BEARING


class HellishResistance(Effect, kind="hellish-resistance"):
    label = Text("Hellish Resistance")
    text = Text("Half damage from fire.")

    def shape(self, me: Creature) -> None:
        me.resistances.add("fire")


class InfernalLegacy(Effect, kind="infernal-legacy"):
    """Each of its spells has a resource of the spell's name."""

    label = Text("Infernal Legacy")
    text = Text("Thaumaturgy at will. Once between long rests, Hellish Rebuke from level 3 and Darkness from level 5.")
    conditions = ("knows-hellish-rebuke",)

    def shape(self, me: Creature) -> None:
        me.grants.append(Grant("thaumaturgy", self.kind, ability="cha"))
        for spell, level in (("hellish-rebuke", 3), ("darkness", 5)):
            if me.sheet.level >= level:
                me.resources[spell] = 1
                # It needs no pouch, which few tieflings but spellcasters would have.
                me.grants.append(Grant(spell, self.kind, 2, spell, ability="cha", components=spell != "darkness"))
