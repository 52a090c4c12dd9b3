"""What spells leave behind. `value` is the caster's save DC, and `subject` the option or marked creature."""

from collections.abc import Iterator

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.basic import Dash
from tischrunde.fifth.actions.move import StandUp
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import Deed, Effect, Happening
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.footing import Footing
from tischrunde.fifth.health import Blow, grant_temp_hp
from tischrunde.fifth.lasting import drop_weapons, end_all, end_effect, knock_prone, let_go
from tischrunde.fifth.movement import walk
from tischrunde.fifth.patterns import SpareDie
from tischrunde.fifth.rolls import Amount, Roll, save
from tischrunde.fifth.senses import look_alone, sees
from tischrunde.fifth.spellwork import react_with_spell
from tischrunde.fifth.strikes import Strike
from tischrunde.fifth.terms import Cost
from tischrunde.grid.squares import feet_between


class Guidance(SpareDie, kind="guidance"):
    label = Text("Guidance")
    text = Text("May add 1d4 to one ability check.")
    rolls = ("check",)


class Resistance(SpareDie, kind="resistance"):
    label = Text("Resistance")
    text = Text("May add 1d4 to one save.")
    rolls = ("save",)


class Bless(Effect, kind="bless"):
    label = Text("Bless")
    text = Text("+1d4 on attacks and saves.")
    die = 4

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind != "check":
            roll.extra_dice.append((self.kind, self.die))


class Bane(Bless, kind="bane"):
    label = Text("Bane")
    text = Text("−1d4 on attacks and saves.")
    die = -4


class Chilled(Effect, kind="chill-touch"):
    label = Text("Chill Touch")
    text = Text("Cannot regain hit points. An undead attacks the caster with disadvantage.")
    visible = True

    def shape(self, me: Creature) -> None:
        me.abilities.add("no-healing")

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if me.sheet.creature_type == "undead" and strike.target and strike.target.id == self.source:
            strike.roll.disadvantage.append(self.kind)


class Frosted(Effect, kind="ray-of-frost"):
    label = Text("Ray of Frost")
    text = Text("{feet} less speed.", feet=Feet(10))
    visible = True

    def shape(self, me: Creature) -> None:
        me.speed = max(me.speed - 10, 0)


class Longstrider(Effect, kind="longstrider"):
    label = Text("Longstrider")
    text = Text("{feet} more speed.", feet=Feet(10))

    def shape(self, me: Creature) -> None:
        me.speed += 10


class Shocked(Effect, kind="shocking-grasp"):
    label = Text("Shocking Grasp")
    text = Text("Takes no reactions.")
    visible = True

    def shape(self, me: Creature) -> None:
        me.abilities.add("no-reactions")


class TrueStrike(Effect, kind="true-strike"):
    label = Text("True Strike")
    text = Text("Advantage on the first attack against the target on your next turn.")

    def turn_started(self, fight: Fight, me: Creature) -> None:
        self.notes = ("due",)

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if self.notes and strike.target and strike.target.id == self.subject:
            strike.roll.advantage.append(self.kind)

    def after_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if self.kind in roll.advantage:
            end_effect(fight, me, self)
        yield from ()


class Mocked(Effect, kind="vicious-mockery"):
    label = Text("Vicious Mockery")
    text = Text("Disadvantage on the next attack.")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "attack":
            roll.disadvantage.append(self.kind)

    def after_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if roll.kind == "attack":
            end_all(fight, me, self.kind)
        yield from ()


class CharmedPerson(Effect, kind="charm-person"):
    label = Text("Charm Person")
    text = Text("Charmed, until the caster’s side does it harm.")
    conditions = ("charmed",)
    stacks = True

    def provoked(self, fight: Fight, me: Creature, enemy: Creature) -> None:
        if enemy.side == fight.creatures[self.source or ""].side:
            end_effect(fight, me, self)


class Dazzled(Effect, kind="color-spray"):
    label = Text("Colour Spray")
    text = Text("Blinded for a round.")
    conditions = ("blinded",)
    visible = True


class Commanded(Effect, kind="command"):
    label = Text("Command")
    text = Text("Obeys the command on its next turn.")

    def takes_turn(self, fight: Fight, me: Creature) -> Flow[bool]:
        fight.tell("obeys", me, command=self.subject)
        if self.subject == "drop":
            drop_weapons(fight, me)
            let_go(fight, me)
        elif self.subject == "grovel":
            knock_prone(fight, me)
        elif self.subject in ("approach", "flee"):
            yield from self._run(fight, me, fight.creatures[self.source or ""])
        return True

    def _run(self, fight: Fight, me: Creature, caster: Creature) -> Flow[None]:
        if me.clinging:
            return
        if StandUp().unavailable(fight, me) is None:
            StandUp().apply(fight, me)
        look_alone(fight, me)
        footing, sign = Footing(fight, me, believed=True), 1 if self.subject == "approach" else -1
        reach = footing.reach(me.movement_left + me.speed * me.able)
        free = (square for square in reach.costs if square not in footing.occupants)
        goal = min(free, key=lambda square: (sign * feet_between(square, caster.square), reach.costs[square]))
        if reach.costs[goal] > me.movement_left:
            me.budget.pay(Cost.ACTION)
            Dash().apply(fight, me)
        yield from walk(fight, me, reach.path_to(goal), wary=False)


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


class Outlined(Effect, kind="faerie-fire"):
    label = Text("Faerie Fire")
    text = Text("Is attacked with advantage and gains nothing from being invisible.")
    visible = True

    def shape(self, me: Creature) -> None:
        me.abilities.add("outlined")

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if sees(fight, strike.attacker, me):
            strike.roll.advantage.append(self.kind)


class FogCloud(Effect, kind="fog-cloud"):
    label = Text("Fog Cloud")
    text = Text("Nobody sees into, out of or through it.")
    obscures = stacks = True


class Grease(Effect, kind="grease"):
    label = Text("Grease")
    text = Text("Difficult terrain. Entering it or ending a turn in it takes a Dexterity save not to fall prone.")
    slows = stacks = True

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        if happening not in ("step", "turn-end"):
            return
        # Walking on inside the area is not entering it again.
        was_inside, inside = actor.id in self.notes, actor.square in self.area
        self.notes = (*(other for other in self.notes if other != actor.id), *([actor.id] if inside else []))
        at_risk = inside and "prone" not in actor.conditions and not actor.flies and not actor.altitude
        must_save = at_risk and (happening == "turn-end" or not was_inside)
        if must_save and not (yield from save(fight, actor, "dex", self.value, self.kind)):
            knock_prone(fight, actor)

    def began(self, fight: Fight, me: Creature) -> None:
        self.notes = tuple(creature.id for creature in fight.creatures.values() if creature.square in self.area)


class Glowing(Effect, kind="guiding-bolt"):
    label = Text("Guiding Bolt")
    text = Text("The next attack against it has advantage.")
    visible = True

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        strike.roll.advantage.append(self.kind)

    def was_attacked(self, fight: Fight, me: Creature, attacker: Creature) -> None:
        end_effect(fight, me, self)


class Heroism(Effect, kind="heroism"):
    label = Text("Heroism")
    text = Text("Cannot be frightened, and gains temporary hit points at the start of each turn.")

    def shape(self, me: Creature) -> None:
        me.immunities.add("frightened")

    def began(self, fight: Fight, me: Creature) -> None:
        for fear in [effect for effect in me.effects if "frightened" in (effect.kind, *effect.conditions)]:
            end_effect(fight, me, fear)

    def turn_started(self, fight: Fight, me: Creature) -> None:
        amount = self._amount(fight)
        if amount > me.temp_hp:
            self.notes = ("granted",)
        grant_temp_hp(fight, me, Amount([(self.kind, amount, 0, ())]))

    def ended(self, fight: Fight, me: Creature) -> None:
        if self.notes and me.temp_hp <= self._amount(fight):
            me.temp_hp = 0

    def _amount(self, fight: Fight) -> int:
        caster = fight.creatures[self.source or ""]
        return caster.modifier(caster.sheet.spell_ability)


class Laughing(Effect, kind="hideous-laughter"):
    label = Text("Hideous Laughter")
    text = Text("Prone and incapacitated. Saves again at the end of each turn, and with advantage when damaged.")
    conditions = ("incapacitated",)
    visible = True
    stacks = True  # Each casting has saves of its own.

    def shape(self, me: Creature) -> None:
        me.abilities.add("cannot-stand")

    def began(self, fight: Fight, me: Creature) -> None:
        knock_prone(fight, me)

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        return self._shake_off(fight, me, None)

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        return self._shake_off(fight, me, "damaged")

    def _shake_off(self, fight: Fight, me: Creature, advantage: str | None) -> Flow[None]:
        if self in me.effects and (yield from save(fight, me, "wis", self.value, self.kind, advantage=advantage)):
            end_effect(fight, me, self)


class MageArmor(Effect, kind="mage-armor"):
    label = Text("Mage Armour")
    text = Text("AC 13 plus Dexterity while no armour is worn.")

    def shape(self, me: Creature) -> None:
        if me.armor is None:
            me.offer_ac(13 + me.modifier("dex"))

    def lapsed(self, me: Creature) -> bool:
        return me.armor is not None


class Sanctuary(Effect, kind="sanctuary"):
    label = Text("Sanctuary")
    text = Text("Attackers must first pass a Wisdom save. Ends when you attack or cast a spell on an enemy.")

    def targeted(self, fight: Fight, me: Creature, attacker: Creature) -> Flow[bool]:
        return save(fight, attacker, "wis", self.value, self.kind)

    def did(self, fight: Fight, me: Creature, deed: Deed) -> None:
        if deed in ("attack", "hostile-spell"):
            end_all(fight, me, self.kind)


class KnowsShield(Effect, kind="knows-shield"):
    label = Text("Shield")
    quiet = True

    def struck(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        question = Text(
            "An attack with a total of {total} hits {name} (AC {ac}).",
            total=strike.roll.total,
            name=me.label,
            ac=me.ac + strike.cover + strike.guard,
        )
        yield from react_with_spell(fight, me, "shield", question, [me])


class Shielded(Effect, kind="shield"):
    label = Text("Shield")
    text = Text("+5 AC, and no damage from Magic Missile.")

    def shape(self, me: Creature) -> None:
        me.ac += 5
        me.immunities.add("magic-missile")


class ShieldOfFaith(Effect, kind="shield-of-faith"):
    label = Text("Shield of Faith")
    text = Text("+2 AC.")
    visible = True

    def shape(self, me: Creature) -> None:
        me.ac += 2


class Asleep(Effect, kind="asleep"):
    label = Text("Asleep")
    text = Text("Unconscious until damaged or shaken awake.")
    conditions = ("unconscious",)
    repelled_by = ("charmed",)
    visible = True

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        end_effect(fight, me, self)
        yield from ()


class SpiderClimb(Effect, kind="spider-climb"):
    label = Text("Spider Climb")
    text = Text("Climbs at full speed and without a check.")

    def shape(self, me: Creature) -> None:
        me.abilities.update(("climber", self.kind))
