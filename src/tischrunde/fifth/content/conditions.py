"""The fifteen conditions."""

from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.combat.health import kill
from tischrunde.fifth.combat.rolls import Roll
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import MULTIPLIES, OVERRULES, Effect
from tischrunde.fifth.effects.lasting import end_lapsed
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.senses import sees
from tischrunde.fifth.terms import DAMAGE_TYPES

CONDITIONS = (
    "blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible", "paralyzed",
    "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
)  # fmt: skip


class Blinded(Effect, kind="blinded"):
    label = Text("Blinded")
    text = Text("Sees nothing: attacks with disadvantage and is attacked with advantage.")
    visible = True


class Deafened(Effect, kind="deafened"):
    label = Text("Deafened")
    text = Text("Cannot locate unseen creatures by ear.")


class Invisible(Effect, kind="invisible"):
    label = Text("Invisible")
    text = Text("Attacks with advantage and is attacked with disadvantage. Can still be heard nearby.")
    visible = True


class Incapacitated(Effect, kind="incapacitated"):
    label = Text("Incapacitated")
    text = Text("Takes no actions or reactions.")
    visible = True


class Charmed(Effect, kind="charmed"):
    label = Text("Charmed")
    text = Text("Cannot attack the charmer or aim harmful magic at them.")
    stacks = True

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        if self.source is None or self.source not in action.harms():
            return None
        return Text("{name} is charmed by {other}.", name=me.label, other=fight.creatures[self.source].label)


class Frightened(Effect, kind="frightened"):
    label = Text("Frightened")
    text = Text("Cannot move closer to the source of fear. Disadvantage on attacks and checks while it is in sight.")
    visible = stacks = True
    order = OVERRULES

    def shape(self, me: Creature) -> None:
        if self.kind not in me.immunities:
            me.fears.add(self.source or "")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        feared = fight.creatures[self.source] if self.source and self.source in me.fears else None
        if roll.kind != "save" and feared and feared.host is None and sees(fight, me, feared):
            roll.disadvantage.append(self.kind)


class Poisoned(Effect, kind="poisoned"):
    label = Text("Poisoned")
    text = Text("Disadvantage on attacks and ability checks.")
    visible = True

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind != "save":
            roll.disadvantage.append(self.kind)


class Prone(Effect, kind="prone"):
    label = Text("Prone")
    text = Text("Crawls, attacks with disadvantage, and is attacked with advantage from close by, else disadvantage.")
    visible = True

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "attack":
            roll.disadvantage.append(self.kind)

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        (strike.roll.advantage if strike.feet <= 5 else strike.roll.disadvantage).append(self.kind)


class _Immobile(Effect):
    visible = True
    order = OVERRULES

    def shape(self, me: Creature) -> None:
        me.speed = 0


class Grappled(_Immobile, kind="grappled"):
    label = Text("Grappled")
    text = Text("Cannot move. An action can break the hold.")
    stacks = True

    def began(self, fight: Fight, me: Creature) -> None:
        fight.creatures[self.source or ""].burdens.append(me.id)

    def ended(self, fight: Fight, me: Creature) -> None:
        fight.creatures[self.source or ""].burdens.remove(me.id)
        end_lapsed(fight, me)


class _Exposed(_Immobile):
    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        strike.roll.advantage.append(self.kind)


class Restrained(_Exposed, kind="restrained"):
    label = Text("Restrained")
    text = Text("Cannot move and is attacked with advantage. Disadvantage on attacks and Dexterity saves.")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "attack" or (roll.kind == "save" and roll.ability == "dex"):
            roll.disadvantage.append(self.kind)


class Stunned(_Exposed, kind="stunned"):
    label = Text("Stunned")
    text = Text("Cannot act or move, fails Strength and Dexterity saves, and is attacked with advantage.")
    conditions = ("incapacitated",)

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "save" and roll.ability in ("str", "dex"):
            roll.fails_by = self.kind


class Petrified(Stunned, kind="petrified"):
    label = Text("Petrified")
    text = Text("Like stunned, but aware of nothing, resistant to all damage and immune to poison.")

    def shape(self, me: Creature) -> None:
        super().shape(me)
        me.abilities.add("unaware")
        me.resistances.update(DAMAGE_TYPES)
        me.immunities.update(("poison", "poisoned"))


class Paralyzed(Stunned, kind="paralyzed"):
    label = Text("Paralysed")
    text = Text("Like stunned, and every hit from close by is critical.")

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        super().attacked(fight, me, strike)
        strike.hits_are_critical |= strike.feet <= 5


class Unconscious(Paralyzed, kind="unconscious"):
    label = Text("Unconscious")
    text = Text("Like paralysed, but also prone and aware of nothing. Drops what it holds.")

    def shape(self, me: Creature) -> None:
        super().shape(me)
        me.abilities.add("unaware")


class Exhaustion(Effect, kind="exhaustion"):
    """`value` is the level. A further one adds to it."""

    label = Text("Exhaustion")
    text = Text("By level: worse checks, half speed, worse attacks and saves, half hit points, no speed, death.")
    order = MULTIPLIES

    def began(self, fight: Fight, me: Creature) -> None:
        for earlier in [effect for effect in me.effects if effect.kind == self.kind and effect is not self]:
            self.value += earlier.value
            me.effects.remove(earlier)
        fight.changed(me)
        me.hp = min(me.hp, me.max_hp)
        if self.value >= 6:
            kill(fight, me)

    def shape(self, me: Creature) -> None:
        if self.value >= 2:
            me.speed = 0 if self.value >= 5 else me.speed // 2
        if self.value >= 4:
            me.max_hp //= 2

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "check" or self.value >= 3:
            roll.disadvantage.append(self.kind)
