"""The cleric's features."""

from tischrunde.core.decision import Aim, Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Preview, nearest_first, out_of_range
from tischrunde.fifth.combat.health import heal, kill
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.features.channel_divinity import TURNING_FEET, fail_against_turning, turn
from tischrunde.fifth.content.features.spellcraft import maximise
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Switch
from tischrunde.fifth.effects.features import Feature, FeatureUse, once_a_turn
from tischrunde.fifth.effects.lasting import add_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.names import LINES
from tischrunde.fifth.terms import Life

PRESERVING_FEET = 30
MIRACLE_FEET, MIRACLE_POOL = 60, 700
_LIFELESS = ("undead", "construct")

LINES["prayer-heard"] = Text("{actor} prays, and the deity answers.")
LINES["prayer-unheard"] = Text("{actor} prays and rolls {result}, but no answer comes.")


class DiscipleOfLife(Effect, kind="disciple-of-life"):
    label = Text("Disciple of Life")
    text = Text("Your healing spells restore 2 more hit points, plus their level.")

    def healing(self, me: Creature, slot: int, amount: Amount) -> None:
        amount.add(self.kind, 2 + slot)


class TurnUndead(Feature, kind="turn-undead"):
    label = Text("Turn Undead")
    text = Text(
        "Undead within {feet} that see or hear you make a Wisdom save, or flee for ten rounds or until damaged.",
        feet=Feet(TURNING_FEET),
    )


class DestroyUndead(Switch, kind="destroy-undead"):
    label = Text("Destroy Undead")
    text = Text("Turn Undead destroys weak undead: up to challenge 1/2 at level 5, rising to 4 at level 17.")


@answer("turn-undead")
class Censure(FeatureUse, of="turn-undead"):
    resource = "channel-divinity"

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        self.use(fight, me)
        for undead in (yield from fail_against_turning(fight, me, me.dc_by("wis"), self.feature, ("undead",))):
            if _crumbles(undead, me):
                kill(fight, undead)
            else:
                turn(fight, me, undead)


def _crumbles(undead: Creature, cleric: Creature) -> bool:
    if "destroy-undead" not in cleric.abilities or undead.sheet.challenge is None:
        return False
    return undead.sheet.challenge <= max((cleric.sheet.level_in("cleric") - 5) // 3, 0.5)


class PreserveLife(Feature, kind="preserve-life"):
    label = Text("Preserve Life")
    text = Text(
        "Share five hit points a level among allies within {feet}, the weakest first, up to half their maximum.",
        feet=Feet(PRESERVING_FEET),
    )


@answer("preserve-life")
class Preserve(FeatureUse, of="preserve-life"):
    targets: tuple[str, ...] = ()

    resource = "channel-divinity"

    def candidates(self, fight: Fight, me: Creature) -> Aim:
        friends = [known for known in nearest_first(fight, me, False) if fight.creatures[known].side == me.side]
        return Aim("targets", friends, max(sum(_beyond_preserving(fight, me, one) is None for one in friends), 1))

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        if not self.targets or len(set(self.targets)) < len(self.targets):
            return Text(
                "Pick different targets, at least one and at most {most}.", most=self.candidates(fight, me).most
            )
        return next(filter(None, (_beyond_preserving(fight, me, target) for target in self.targets)), None)

    def preview(self, fight: Fight, me: Creature) -> Preview:
        shares = self._shares(fight, me).items()
        notes = [Text("{target} is healed for {amount}.", target=one.label, amount=share) for one, share in shares]
        return Preview(notes, affected=list(self.targets))

    def apply(self, fight: Fight, me: Creature) -> None:
        self.use(fight, me)
        _heal_each(fight, self._shares(fight, me), self.feature)

    def _shares(self, fight: Fight, me: Creature) -> dict[Creature, int]:
        limits = {target: target.max_hp // 2 for target in map(fight.creatures.__getitem__, self.targets)}
        return _share_out(5 * me.sheet.level_in("cleric"), limits)


def _beyond_preserving(fight: Fight, me: Creature, target_id: str) -> Text | None:
    target = fight.find(me, target_id)
    if target is None or target.life is Life.OUT:
        return Text("There is no such target.")
    if target.side != me.side:
        return Text("{name} is not willing.", name=target.label)
    if target.sheet.creature_type in _LIFELESS:
        return Text("{name} is not a living creature.", name=target.label)
    if target.hp >= target.max_hp // 2:
        return Text("{name} still has at least half of all hit points.", name=target.label)
    return out_of_range(fight, me, target, PRESERVING_FEET)


def _share_out(pool: int, limits: dict[Creature, int]) -> dict[Creature, int]:
    """Each point goes to whoever has the fewest hit points and is still below their limit."""
    shares = dict.fromkeys(limits, 0)
    for _ in range(pool):
        needy = [one for one, limit in limits.items() if one.hp + shares[one] < limit]
        if not needy:
            break
        shares[min(needy, key=lambda one: one.hp + shares[one])] += 1
    return shares


def _heal_each(fight: Fight, shares: dict[Creature, int], feature: str) -> None:
    for target, share in shares.items():
        if share:
            heal(fight, target, Amount([(feature, share, 0, ())]))


class BlessedHealer(Effect, kind="blessed-healer"):
    label = Text("Blessed Healer")
    text = Text("When your spell heals another, you regain 2 hit points plus its level.")

    def healing(self, me: Creature, slot: int, amount: Amount) -> None:
        me.budget.marks += (self.kind,)

    def spell_ended(self, fight: Fight, me: Creature, casting: Casting) -> Flow[None]:
        healed = self.kind in me.budget.marks
        me.budget.marks = tuple(mark for mark in me.budget.marks if mark != self.kind)
        if healed and casting.slot and any(target is not me for target in casting.targets):
            heal(fight, me, Amount([(self.kind, 2 + casting.slot, 0, ())]))
        yield from ()


class DivineStrike(Effect, kind="divine-strike"):
    label = Text("Divine Strike")
    text = Text("Once on each of your turns, a weapon hit deals 1d8 extra radiant damage, and 2d8 from level 14.")

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        if strike.target and fight.state.active == me.id and once_a_turn(fight, me, self):
            dice = Formula(1 + (me.sheet.level_in("cleric") >= 14), 8)
            damage.of("radiant").roll(fight, me, self.kind, dice, 1 + strike.critical)


class DivineIntervention(Feature, kind="divine-intervention"):
    label = Text("Divine Intervention")
    text = Text(
        "If a d100 shows at most your level, and always at level 20, your deity heals all allies within {feet}.",
        feet=Feet(MIRACLE_FEET),
    )
    missing = Text("The help is always healing. Any other takes a ruling by the game master.")

    def uses(self, me: Creature) -> int:
        return int("deity-has-helped" not in me.conditions)


class DeityHasHelped(Effect, kind="deity-has-helped"):
    """The seven days until it helps again outlast any match."""

    label = DivineIntervention.label
    quiet = True


@answer("divine-intervention")
class Implore(FeatureUse, of="divine-intervention"):
    def apply(self, fight: Fight, me: Creature) -> None:
        level = me.sheet.level_in("cleric")
        if level < 20 and (result := fight.roll(me, 100, self.feature)) > level:
            me.spend(self.feature)
            fight.tell("prayer-unheard", me, result=result)
            return
        fight.tell("prayer-heard", me)
        add_effect(fight, me, Effect.of("deity-has-helped"))
        friends = [one for one in (me, *fight.around(me, MIRACLE_FEET)) if one.side == me.side]
        limits = {one: one.max_hp for one in friends if one.sheet.creature_type not in _LIFELESS}
        _heal_each(fight, _share_out(MIRACLE_POOL, limits), self.feature)


class SupremeHealing(Effect, kind="supreme-healing"):
    label = Text("Supreme Healing")
    text = Text("The dice of your healing spells always show their highest number.")

    def healing(self, me: Creature, slot: int, amount: Amount) -> None:
        maximise(amount)
