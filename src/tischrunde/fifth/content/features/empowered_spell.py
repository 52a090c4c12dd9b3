"""The one Metamagic that is chosen after the roll, and goes together with any other."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.content.features.sorcerer import POINTS, lacks_points
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import OVERRULES, Effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.prompts import confirm


class EmpoweredSpell(Effect, kind="empowered-spell"):
    label = Text("Empowered Spell")
    text = Text("1 point, after a damage roll: roll low dice again, as many as your Charisma modifier.")
    policy = Text("Use Empowered Spell")
    order = OVERRULES + 1  # Dice that Overchannel has raised are not worth a question.

    def spell_damage(self, fight: Fight, me: Creature, casting: Casting, damage: Amount) -> Flow[None]:
        # A question about a seemingly empty area would tell that someone is in it.
        if not me.able or lacks_points(me, 1) or not any(fight.find(me, one.id) for one in casting.targets):
            return
        amounts = (damage, *damage.others.values())
        low = sorted(
            (result - (sides + 1) / 2, result, which, part, die)
            for which, amount in enumerate(amounts)
            for part, (_, _, sides, results) in enumerate(amount.parts)
            for die, result in enumerate(results)
            if 2 * result <= sides
        )[: max(me.modifier("cha"), 1)]
        question = Text(
            "{spell} rolls {total} damage. Spend a sorcery point to roll these dice again: {dice}?",
            spell=casting.spell.label,
            total=sum(amount.total for amount in amounts),
            dice=[result for _, result, *_ in low],
        )
        if low and (yield from confirm(fight, me, self.kind, question)):
            me.spend(POINTS)
            fight.tell("feature", me, feature=self.kind)
            for *_, which, part, die in low:
                label, _, sides, results = amounts[which].parts[part]
                results = (*results[:die], fight.roll(me, sides, self.kind), *results[die + 1 :])
                amounts[which].parts[part] = (label, sum(results), sides, results)
