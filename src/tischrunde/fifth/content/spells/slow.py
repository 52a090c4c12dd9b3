"""Slow, and the spells that it holds up for a turn."""

from collections.abc import Iterator

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.combat.rolls import Roll
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import MULTIPLIES, Deed, Effect
from tischrunde.fifth.effects.lasting import add_effect, end_all, end_concentration
from tischrunde.fifth.effects.patterns import SavedAgainst
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.casting import countered, give_away
from tischrunde.fifth.magic.spell import SPELLS, Spell
from tischrunde.fifth.magic.spell_behaviours import SavingThrow
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.names import LINES
from tischrunde.fifth.terms import Cost

MOST_TARGETS, DELAYS_FROM = 6, 11
_HAS_ATTACKED, _FINISHING = "slowed-attack", "finishing-spell"

LINES["spell-delayed"] = Text("{actor} rolls {result}, and needs the next turn to finish {spell}.")
LINES["spell-undelayed"] = Text("{actor} rolls {result}, and finishes {spell} in time.")


class Slow(SavingThrow, name="slow"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        """Of more than six, those that the caster knows of come first, and then those nearest the middle."""
        me, middle = casting.caster, casting.origin
        casting.targets.sort(key=lambda c: (not c.conscious, not fight.find(me, c.id), fight.feet_from(c, middle, 0)))
        del casting.targets[MOST_TARGETS:]
        return super().run(fight, casting)


class Slowed(SavedAgainst, kind="slow"):
    label = Text("spell::Slow")
    text = Text(
        "Half speed, −2 on AC and Dexterity saves, no reactions, one attack, and an action or a bonus action. "
        "A spell may take two turns."
    )
    ability = "wis"
    stacks = False
    order = MULTIPLIES

    def shape(self, me: Creature) -> None:
        if "free-movement" not in me.abilities:
            me.speed //= 2
        me.ac -= 2
        me.attacks = 1
        me.abilities.add("no-reactions")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "save" and roll.ability == "dex":
            roll.add(self.kind, -2)

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        budget, cost = me.budget, action.cost(fight, me)
        purse = budget.purse(cost)
        if budget.acted if purse is Cost.BONUS else purse in (Cost.ACTION, Cost.QUICK_ACTION) and not budget.bonus:
            return Text("{name} is slowed: action or bonus action, not both.", name=me.label)
        rolls = SPELLS[action.spell].attack if isinstance(action, Cast) else action.group == "attack"
        if _HAS_ATTACKED in budget.marks and (rolls or cost is Cost.ATTACK):
            return Text("{name} is slowed: only one attack in a turn.", name=me.label)
        return None

    def did(self, fight: Fight, me: Creature, deed: Deed) -> None:
        if deed == "attack":
            me.budget.marks += (_HAS_ATTACKED,)

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        """Of several rays or blows that come as one action, only the first can hit."""
        strike.foiled |= _HAS_ATTACKED in me.budget.marks

    def watching_cast(self, fight: Fight, me: Creature, caster: Creature, spell: Spell, slot: int) -> Flow[bool]:
        yield from ()
        if caster is not me or spell.time is not Cost.ACTION or _FINISHING in me.budget.marks:
            return False
        result = fight.roll(me, 20, self.kind)
        delayed = result >= DELAYS_FROM
        fight.tell("spell-delayed" if delayed else "spell-undelayed", me, result=result, spell=spell.id)
        if delayed:
            end_all(fight, me, "unfinished-spell")
            unfinished = Effect.of("unfinished-spell", subject=spell.id, value=slot, turns=1, clock=me.id, edge="end")
            add_effect(fight, me, unfinished)
        return delayed


class UnfinishedSpell(Effect, kind="unfinished-spell"):
    """`subject` is the spell, and `value` its level."""

    label = Text("Unfinished spell")
    quiet = True

    def turn_started(self, fight: Fight, me: Creature) -> None:
        self.notes = ("due",)

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        if self.notes:
            grants = (grant.source for grant in me.grants if grant.spell == self.subject)
            via = "" if self.subject in me.sheet.spells else next(grants, "")
            for option, _ in SPELLS[self.subject].options or (("", ""),):
                yield FinishSpell(self.subject, slot=self.value, option=option, via=via)


@answer("finish-spell")
class FinishSpell(Cast):
    """It was paid for on the last turn, and is aimed now."""

    def cost(self, fight: Fight, me: Creature) -> Cost:
        return Cost.ACTION

    def title(self, fight: Fight, me: Creature) -> Text:
        return Text("Finish {spell}", spell=SPELLS[self.spell].label)

    def section(self, fight: Fight, me: Creature) -> Text:
        return Text("Ongoing spells")

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        unfinished = me.effect("unfinished-spell")
        if FinishSpell(self.spell, slot=self.slot, option=self.option, via=self.via) not in (
            unfinished.actions(fight, me) if unfinished else ()
        ):
            return Text("{name} does not have that.", name=me.label)
        if "no-casting" in me.abilities or ("V" in SPELLS[self.spell].components and fight.silenced(me)):
            return Text("{name} cannot cast spells now.", name=me.label)
        return None

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        casting = self._casting(fight, me, fight.closed)
        end_all(fight, me, "unfinished-spell")
        me.budget.marks += (_FINISHING,)
        if casting.spell.concentration:
            end_concentration(fight, me)
        if casting.spell.attack is None:
            give_away(fight, me, casting.spell)
        fight.tell("cast", me, spell=self.spell, secret={"slot": casting.slot})
        if not (yield from countered(fight, me, casting.spell, casting.slot)):
            yield from self.unleash(fight, casting)
