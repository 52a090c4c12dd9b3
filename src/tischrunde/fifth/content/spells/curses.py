"""Fear, Hypnotic Pattern and Bestow Curse."""

from dataclasses import replace

from tischrunde.core.decision import Flow
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.actions.compulsion import Compulsion, drop_everything
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.combat.rolls import Amount, Roll, save
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.spells.great_zones import waste_action
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import OVERRULES, Effect
from tischrunde.fifth.effects.lasting import end_effect
from tischrunde.fifth.effects.patterns import SavedAgainst
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import SPELLS, Spell
from tischrunde.fifth.magic.spell_behaviours import SavingThrow
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.names import LINES
from tischrunde.fifth.prompts import choose
from tischrunde.fifth.surroundings.senses import sight_of
from tischrunde.fifth.terms import ABILITIES

_CURSE_ROUNDS = {3: 10, 4: 100, 5: 4800, 6: 4800}
_A_DAY = 14400
_WITHOUT_CONCENTRATION_FROM = 5

LINES["ability-cursed"] = Text("The curse on {target} falls on {ability}.")


class Terrified(Compulsion, SavedAgainst, kind="fear"):
    label = Text("Fear")
    text = Text("Frightened, and must dash away. Saves again at the end of a turn out of the caster’s sight.")
    conditions = ("frightened",)
    ability = "wis"

    def began(self, fight: Fight, me: Creature) -> None:
        drop_everything(fight, me)

    def takes_turn(self, fight: Fight, me: Creature) -> Flow[bool]:
        """What is left after the flight, such as a bonus action, is the creature's own."""
        if me.able:
            yield from self.drive(fight, me)
        return False

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        caster = fight.creatures[self.source or ""]
        if caster.absent or not sight_of(fight, me, caster.altitude) & caster.mask:
            yield from self.shake_off(fight, me)


class HypnoticPattern(SavingThrow, name="hypnotic-pattern"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        area = fight.board.mask(casting.area)
        casting.targets = [target for target in casting.targets if _sees_colours(fight, target, area)]
        return super().run(fight, casting)


def _sees_colours(fight: Fight, creature: Creature, area: int) -> bool:
    """The pattern shines, so only fog and magical darkness hide it."""
    if "blinded" in creature.conditions or not creature.abilities.isdisjoint(("unaware", "short-sighted")):
        return False
    shrouded = any(creature.square in cloud for cloud in (*fight.clouds, *fight.glooms))
    return not shrouded or bool(sight_of(fight, creature) & area & ~creature.mask)


class Hypnotised(Effect, kind="hypnotic-pattern"):
    label = Text("Hypnotic Pattern")
    text = Text("Charmed, incapacitated and rooted to the spot, until damaged or shaken.")
    conditions = ("charmed", "incapacitated")
    visible = stacks = shakeable = True
    order = OVERRULES

    def shape(self, me: Creature) -> None:
        if "free-movement" not in me.abilities:
            me.speed = 0

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        end_effect(fight, me, self)
        yield from ()


class Curse(Effect):
    stacks = True


class CursedAbility(Curse, kind="bestow-curse"):
    label = Text("Curse on an ability")
    text = Text("Disadvantage on checks and saves with one ability.")

    def began(self, fight: Fight, me: Creature) -> None:
        sides = [me.side, fight.creatures[self.source or ""].side]
        fight.tell_only(sides, "ability-cursed", target=me.id, ability=self.subject)

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind != "attack" and roll.ability == self.subject:
            roll.disadvantage.append(self.kind)


class CursedAim(Curse, kind="cursed-aim"):
    label = Text("Curse of missing")
    text = Text("Disadvantage on attacks against the caster.")

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if strike.target and strike.target.id == self.source:
            strike.roll.disadvantage.append(self.kind)


class CursedWill(Curse, kind="cursed-will"):
    label = Text("Curse of idleness")
    text = Text("A Wisdom save at the start of each turn, or the action is lost.")

    def turn_opens(self, fight: Fight, me: Creature) -> Flow[None]:
        at_stake, caster = self in me.effects and me.able and me.budget.action, fight.creatures[self.source or ""]
        if at_stake and not (yield from save(fight, me, "wis", self.value, self.spell, source=caster)):
            waste_action(fight, me, self.spell)


class CursedFlesh(Curse, kind="cursed-flesh"):
    label = Text("Curse of withering")
    text = Text("The caster’s attacks and spells deal 1d8 necrotic damage more.")

    def incoming(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        first = next((e for e in me.effects if (e.kind, e.source) == (self.kind, self.source)), None)
        if first is self and blow.source and blow.source.id == self.source and (blow.strike or blow.cause in SPELLS):
            others = {kind: Amount(list(part.parts)) for kind, part in blow.damage.others.items()}
            blow.damage = Amount(blow.damage.parts, others)
            blow.damage.of("necrotic").roll(fight, blow.source, self.spell, Formula(1, 8), 1 + blow.critical)
        yield from ()


class BestowCurse(SavingThrow, name="bestow-curse"):
    """The curse is picked once the save has failed, which spares a long list of offers."""

    def adapted(self, spell: Spell, slot: int, option: str) -> Spell:
        assert spell.lasting is not None
        turns = max(spell.lasting.turns, _CURSE_ROUNDS.get(slot, _A_DAY))
        return replace(
            spell, lasting=replace(spell.lasting, turns=turns, concentration=slot < _WITHOUT_CONCENTRATION_FROM)
        )

    def failed(self, fight: Fight, casting: Casting, target: Creature) -> Flow[None]:
        options = {
            "cursed-will": Text("Wisdom save each turn, or no action"),
            "cursed-flesh": Text("1d8 more damage from you"),
            "cursed-aim": Text("Disadvantage on attacks against you"),
            **{key: Text("Disadvantage with {ability}", ability=name) for key, name in ABILITIES.items()},
        }
        question = Text("Which curse falls on {name}?", name=target.label)
        picked = yield from choose(fight, casting.caster, "curse", question, options)
        if picked in ABILITIES:
            casting.leave_effect(fight, target, picked)
        else:
            casting.leave_effect(fight, target, kind=picked)
