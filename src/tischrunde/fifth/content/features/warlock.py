"""The warlock's features, but for pact boons and invocations."""

from tischrunde.core.decision import Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.combat.damage import Blow, take_damage
from tischrunde.fifth.combat.health import grant_temp_hp
from tischrunde.fifth.combat.rolls import Amount, Roll
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.features.spellcraft import offer_die
from tischrunde.fifth.content.spells.planes import come_back, depart
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import SETS, Effect, Happening
from tischrunde.fifth.effects.features import Feature, FeatureUse
from tischrunde.fifth.effects.lasting import add_effect, end_all, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.casting import PACT_SLOT
from tischrunde.fifth.magic.grants import Grant
from tischrunde.fifth.prompts import choose, confirm
from tischrunde.fifth.terms import DAMAGE_TYPES, Life

ENTREATIES = 10
"""A minute's worth of actions."""


class DarkOnesBlessing(Effect, kind="dark-ones-blessing"):
    label = Text("Dark One’s Blessing")
    text = Text("Bringing an enemy to 0 hit points gives you temporary ones: your level plus your Charisma modifier.")

    def felled(self, fight: Fight, me: Creature, victim: Creature, blow: Blow) -> Flow[None]:
        if victim.side != me.side and me.life is Life.UP:
            points = max(me.sheet.level_in("warlock") + me.modifier("cha"), 1)
            grant_temp_hp(fight, me, Amount([(self.kind, points, 0, ())]))
        yield from ()


class DarkOnesOwnLuck(Feature, kind="dark-ones-own-luck"):
    label = Text("Dark One’s Own Luck")
    text = Text("Once between rests, add 1d10 to a check or save after the roll.")
    policy = Text("Use Dark One’s Own Luck")
    recovers = "short"

    def uses(self, me: Creature) -> int:
        return 1

    def after_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if roll.kind != "attack" and me.left(self.kind) and (yield from offer_die(fight, me, self, roll, 10)):
            me.spend(self.kind)


class FiendishResilience(Feature, kind="fiendish-resilience"):
    """Its one use is the change of type. A match begins with the type on the sheet."""

    label = Text("Fiendish Resilience")
    text = Text("Resist one damage type, though not from magic or silvered weapons. You pick it anew after each rest.")
    recovers = "short"

    def uses(self, me: Creature) -> int:
        return 1

    def _resisted(self, me: Creature) -> str | None:
        changed = me.effect("fiendish-ward")
        return changed.subject if changed else next(iter(me.sheet.choices.get(self.kind, ())), None)

    def turn_opens(self, fight: Fight, me: Creature) -> Flow[None]:
        if not me.left(self.kind) or not me.able:
            return
        me.spend(self.kind)
        damage_type = self._resisted(me)
        if damage_type is None or me.effect("fiendish-ward"):
            options = {key: DAMAGE_TYPES[key] for key in (damage_type or "fire", *DAMAGE_TYPES)}
            damage_type = yield from choose(
                fight, me, self.kind, Text("What does {name} resist?", name=me.label), options
            )
        end_all(fight, me, "fiendish-ward")
        add_effect(fight, me, Effect.of("fiendish-ward", subject=damage_type))

    def incoming(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        weapon = blow.strike.weapon if blow.strike else None
        if (damage_type := self._resisted(me)) and not (weapon and (weapon.magical or weapon.silvered)):
            blow.resisted.append(damage_type)
        yield from ()


class FiendishWard(Effect, kind="fiendish-ward"):
    """`subject` is the damage type."""

    label = FiendishResilience.label
    quiet = True


class MysticArcanum(Effect, kind="mystic-arcanum"):
    label = Text("Mystic Arcanum")
    text = Text("Cast each arcanum once between long rests, without a slot.")

    def shape(self, me: Creature) -> None:
        for spell in me.sheet.choices.get(self.kind, ()):
            me.resources[spell] = 1
            me.grants.append(Grant(spell, self.kind, resource=spell, ability="cha"))


class HurlThroughHell(Feature, kind="hurl-through-hell"):
    label = Text("Hurl Through Hell")
    text = Text(
        "Once between long rests, a creature that you hit vanishes until your next turn ends, and then takes 10d10 "
        "psychic damage unless it is a fiend."
    )
    policy = Text("Use Hurl Through Hell")

    def uses(self, me: Creature) -> int:
        return 1

    def landed(self, fight: Fight, me: Creature, strike: Strike, taken: int) -> Flow[None]:
        target = strike.target
        if not me.left(self.kind) or not target or target.life is not Life.UP or not fight.find(me, target.id):
            return
        if (yield from confirm(fight, me, self.kind, Text("Hurl {name} through hell?", name=target.label))):
            me.spend(self.kind)
            fight.tell("feature", me, target, feature=self.kind)
            add_effect(fight, target, Effect.of("hurled", source=me.id, turns=1, clock=me.id, edge="end"))


class Hurled(Effect, kind="hurled"):
    label = HurlThroughHell.label
    text = Text("Gone until the warlock’s next turn ends.")
    visible = True
    order = SETS  # Before anything else that would play its turn.

    def shape(self, me: Creature) -> None:
        me.abilities.update(("unaware", "no-reactions"))

    def began(self, fight: Fight, me: Creature) -> None:
        depart(fight, me, "elsewhere")

    def takes_turn(self, fight: Fight, me: Creature) -> Flow[bool]:
        yield from ()
        return True

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        if happening == "turn-end" and actor.id == self.source and self.turns == 1:
            end_effect(fight, me, self)
            if me.sheet.creature_type != "fiend":
                horror = Amount().roll(fight, actor, "hurl-through-hell", Formula(10, 10))
                yield from take_damage(fight, me, horror, "psychic", magical=True, source=actor, cause=self.kind)

    def ended(self, fight: Fight, me: Creature) -> None:
        if me.life is not Life.OUT:
            come_back(fight, me, "elsewhere", me.square)


class EldritchMaster(Feature, kind="eldritch-master"):
    label = Text("Eldritch Master")
    text = Text("Once between long rests, entreat your patron with an action on ten turns in a row for all pact slots.")

    def uses(self, me: Creature) -> int:
        return 1


class Entreating(Effect, kind="entreating"):
    """`value` counts the turns."""

    label = EldritchMaster.label
    quiet = True


@answer("eldritch-master")
class Entreat(FeatureUse, of="eldritch-master"):
    def describe(self, fight: Fight, me: Creature) -> Text:
        left = Text("Actions still needed: {count}.", count=ENTREATIES - _entreaties_of(me))
        return Text("{first} {rest}", first=EldritchMaster.text, rest=left)

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return super().unavailable(fight, me) or (None if me.spent.get(PACT_SLOT) else Text("No pact slot is spent."))

    def apply(self, fight: Fight, me: Creature) -> None:
        done = _entreaties_of(me) + 1
        end_all(fight, me, "entreating")
        if done < ENTREATIES:
            add_effect(fight, me, Effect.of("entreating", value=done, turns=1, clock=me.id, edge="end"))
        else:
            self.use(fight, me)
            del me.spent[PACT_SLOT]


def _entreaties_of(me: Creature) -> int:
    so_far = me.effect("entreating")
    return so_far.value if so_far else 0
