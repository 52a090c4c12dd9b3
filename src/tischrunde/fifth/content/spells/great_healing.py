"""Healing of level 3 and up."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.action import Preview
from tischrunde.fifth.combat.health import heal
from tischrunde.fifth.combat.rolls import Amount, Roll
from tischrunde.fifth.content.features.spellcraft import maximise
from tischrunde.fifth.content.spells.remedies import covers_the_eyes
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import OVERRULES, Effect
from tischrunde.fifth.effects.lasting import end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell_behaviours import Heal
from tischrunde.fifth.magic.spellwork import Behaviour, Casting

MOST_CURED = 6


class Beacon(Behaviour, name="beacon-of-hope"):
    def preview(self, fight: Fight, casting: Casting, preview: Preview) -> None:
        preview.affected = [friend.id for friend in self._friends(fight, casting)]

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        for friend in self._friends(fight, casting):
            casting.leave_effect(fight, friend)
        yield from ()

    def _friends(self, fight: Fight, casting: Casting) -> list[Creature]:
        me = casting.caster
        return [me, *(other for other in fight.around(me, casting.spell.range) if other.side == me.side)]


class Hopeful(Effect, kind="beacon-of-hope"):
    label = Text("Beacon of Hope")
    text = Text("Advantage on Wisdom and death saves, and all healing does its most.")
    order = OVERRULES

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "save" and (roll.ability == "wis" or roll.purpose == "death"):
            roll.advantage.append(self.kind)

    def healed(self, me: Creature, amount: Amount) -> None:
        maximise(amount)


class HealingWave(Heal, name="healing-wave"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        """Of more than six, those who are down or lack the most."""
        fit = [target for target in casting.targets if target.sheet.creature_type not in casting.spell.spares_types]
        chosen = sorted(fit, key=lambda target: (target.hp > 0, target.hp - target.max_hp))[:MOST_CURED]
        casting.targets = [target for target in fit if target in chosen]
        return super().run(fight, casting)


class Restoration(Behaviour, name="restoration"):
    """Shares its hit points out, and ends blindness, deafness and disease."""

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        caster = casting.caster
        targets = [target for target in casting.targets if not casting.spares(fight, target)]
        for target in targets:
            for effect in list(filter(_is_curable, target.effects)):
                end_effect(fight, target, effect)
        total = casting.spell.formula(casting.slot, casting.caster_level).bonus
        for target, share in _shares(total, targets).items():
            amount = Amount([(casting.spell.id, share, 0, ())])
            for effect in caster.hooks["healing"]:
                effect.healing(caster, casting.slot, amount)
            heal(fight, target, amount)
        yield from ()


def _is_curable(effect: Effect) -> bool:
    dulls = not {"blinded", "deafened"}.isdisjoint((effect.kind, *effect.conditions))
    return "disease" in effect.repelled_by or (dulls and not covers_the_eyes(effect))


def _shares(total: int, targets: list[Creature]) -> dict[Creature, int]:
    """Equal ones if that is enough for all, since those tell nobody's hit points. Else the least hurt get less."""
    needs = {target: target.max_hp - target.hp for target in targets}
    if all(need <= total // len(targets) for need in needs.values()):
        return {target: total // len(targets) for target in targets}
    shares: dict[Creature, int] = {}
    for target in sorted(targets, key=needs.__getitem__):
        waiting = len(targets) - len(shares)
        shares[target] = min(needs[target], total // waiting) if waiting > 1 else total
        total -= shares[target]
    return shares
