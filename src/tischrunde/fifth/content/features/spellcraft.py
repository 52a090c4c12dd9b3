"""What the features of several casting classes have in common."""

from dataclasses import replace
from typing import ClassVar

from tischrunde.core.decision import Flow
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.combat.rolls import Amount, Roll
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import add_effect, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.prompts import confirm

HIGHEST_RECOVERED = 5


def is_spell_of(job: str, me: Creature, spell: Spell) -> bool:
    """By the class's list, if the sheet does not say through which class it was learnt."""
    learnt = me.sheet.choices.get(f"{job}-spells")
    return job in spell.classes if learnt is None else spell.id in learnt


def without_components(spell: Spell, letters: str) -> Spell:
    return replace(spell, components="".join(letter for letter in spell.components if letter not in letters))


def maximise(amount: Amount) -> None:
    """Every die shows its highest number."""
    for each in (amount, *amount.others.values()):
        for index, (label, value, sides, results) in enumerate(each.parts):
            if sides and value > 0:
                each.parts[index] = (label, sides * len(results), sides, (sides,) * len(results))


def offer_die(fight: Fight, me: Creature, feature: Effect, roll: Roll, sides: int) -> Flow[bool]:
    """Whether a die was added. Nobody is asked about initiative, or a roll that is good enough or beyond help."""
    if roll.purpose == "initiative" or (roll.dc is not None and not roll.total < roll.dc <= roll.total + sides):
        return False
    question = Text(
        "{name} has rolled a total of {total}. Add {die} ({source})?",
        name=me.label,
        total=roll.total,
        die=Formula(1, sides),
        source=feature.label,
    )
    if added := (yield from confirm(fight, me, "add-die", question, policy=feature.kind)):
        roll.add_die(fight, me, feature.kind, sides)
    return added


def shelter(fight: Fight, casting: Casting, friend: Creature) -> None:
    """Let a creature pass the saves that a lasting spell calls for later on."""
    if lasting := casting.spell.lasting:
        caster = casting.caster.id
        add_effect(
            fight,
            friend,
            Effect.of("sheltered", source=caster, subject=casting.spell.id, turns=lasting.turns, clock=caster),
        )


class Sheltered(Effect, kind="sheltered"):
    """From the spell `subject`, until its `source` casts that anew."""

    label = Text("Careful Spell")
    quiet = stacks = True

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        roll.sure |= roll.purpose == self.subject and roll.source is fight.creatures[self.source or ""]

    def watching_cast(self, fight: Fight, me: Creature, caster: Creature, spell: Spell, slot: int) -> Flow[bool]:
        if (caster.id, spell.id) == (self.source, self.subject):
            end_effect(fight, me, self)
        yield from ()
        return False


class SlotRecovery(Effect):
    """Once between long rests, a short rest gives back slots worth half the level in the class `job`."""

    job: ClassVar[str]

    def shape(self, me: Creature) -> None:
        me.resources[self.kind] = 1

    def rested(self, fight: Fight, me: Creature) -> None:
        allowance = worth = (me.sheet.level_in(self.job) + 1) // 2 * me.left(self.kind)
        for level in range(HIGHEST_RECOVERED, 0, -1):
            while level <= worth and me.spent.get(f"slot-{level}"):
                me.spend(f"slot-{level}", -1)
                worth -= level
        if worth < allowance:
            me.spend(self.kind)
            fight.tell_only([me.side], "feature", actor=me.id, feature=self.kind)


class OnceACasting(Effect):
    """Adds to one damage roll of a spell, which for a zone can come turns after the casting."""

    def paying(self, fight: Fight, me: Creature, spell: Spell, slot: int) -> None:
        me.last_used.pop(f"{self.kind}/{spell.id}", None)

    def first_roll(self, fight: Fight, me: Creature, casting: Casting) -> bool:
        mark = f"{self.kind}/{casting.spell.id}"
        first = mark not in me.last_used
        me.last_used[mark] = fight.state.turn
        return first
