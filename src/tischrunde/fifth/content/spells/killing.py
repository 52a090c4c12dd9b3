"""Spells that destroy, raise or drain their victim, and the words of power."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.actions.doors import batter
from tischrunde.fifth.bestiary.summoning import summon
from tischrunde.fifth.combat.damage import take_blast
from tischrunde.fifth.combat.health import kill, remove_from_play
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.content.spells.blasts import AlsoAtDoors
from tischrunde.fifth.content.spells.countermagic import Aftermath
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import MULTIPLIES, Effect
from tischrunde.fifth.effects.lasting import add_effect, end_all
from tischrunde.fifth.effects.patterns import SavedAgainst
from tischrunde.fifth.equipment.items import ITEMS, POTIONS
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell_behaviours import SavingThrow
from tischrunde.fifth.magic.spellwork import Behaviour, Casting
from tischrunde.fifth.names import LINES
from tischrunde.fifth.terms import Life

STUNS_UP_TO, KILLS_UP_TO = 150, 100

LINES["disintegrated"] = Text("{target} crumbles to dust.")


def _use_up_body(fight: Fight, victim: Creature) -> None:
    """Everyone can see that a PC is beyond bluffing."""
    if victim.life is not Life.OUT:
        fight.tell_all("eliminated", actor=victim.id)
        remove_from_play(fight, victim)
        fight.eliminated(victim)
    end_all(fight, victim, "fresh-corpse")


def _is_magic(item: str) -> bool:
    return item in POTIONS or ITEMS[item].rarity is not None


class Disintegrate(AlsoAtDoors, name="disintegrate"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        if casting.portal is not None:
            all_of_it = Amount([(casting.spell.id, fight.state.portals[casting.portal].hp, 0, ())])
            yield from batter(fight, casting.caster, casting.portal, all_of_it, "force")
        for target in casting.targets:
            if (yield from casting.saves(fight, target)):
                continue
            lying = len(fight.state.dropped)
            taken = yield from casting.hurt(fight, target, (yield from casting.damage(fight)))
            if taken and not target.hp:
                fight.tell("disintegrated", target=target)
                fallen = fight.state.dropped[lying:]
                fight.state.dropped[lying:] = [d for d in fallen if d.square != target.square or _is_magic(d.item)]
                self._destroy_gear(fight, target)
                _use_up_body(fight, target)

    def _destroy_gear(self, fight: Fight, victim: Creature) -> None:
        """What is magic is left in the dust, to be looted."""
        for worn in filter(None, (victim.armor, victim.shield)):
            victim.gain(worn)
        victim.armor = victim.shield = None
        victim.armor_progress.clear()
        victim.pack = {item: count for item, count in victim.pack.items() if _is_magic(item)}
        fight.changed(victim)


class FingerOfDeath(SavingThrow, name="finger-of-death"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        caster = casting.caster
        living = [t for t in casting.targets if t.life is not Life.DEAD and t.sheet.creature_type == "humanoid"]
        yield from super().run(fight, casting)
        for victim in living:
            if victim.life in (Life.DEAD, Life.OUT):
                add_effect(fight, caster, Effect.of("zombie-to-be", subject=victim.id, turns=1, clock=caster.id))


class ZombieToBe(Effect, kind="zombie-to-be"):
    """Borne by the caster, so that conceding does not get rid of it. `subject` is the victim."""

    label = Text("Finger of Death")
    quiet = True

    def ended(self, fight: Fight, me: Creature) -> None:
        victim = fight.creatures[self.subject]
        if not self.turns and (victim.life is Life.DEAD or victim.effect("fresh-corpse")) and not victim.absent:
            _use_up_body(fight, victim)
            summon(fight, "zombie", me.team, victim.square, place_of=me)


class Harm(Behaviour, name="harm"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        caster, spell = casting.caster, casting.spell
        for target in casting.targets:
            saved = yield from casting.saves(fight, target)
            damage = yield from casting.damage(fight)
            taken = yield from take_blast(
                fight,
                target,
                damage,
                "necrotic",
                "con",
                saved,
                magical=True,
                source=caster,
                cause=spell.id,
                sparing=True,
            )
            if taken and not saved and (disease := casting.leave_effect(fight, target)):
                disease.notes = (str(taken),)
                fight.changed(target)
                target.hp = min(target.hp, target.max_hp)


class Wasting(Aftermath, kind="harm"):
    """`notes` holds the hit points that it takes."""

    label = Text("spell::Harm")
    text = Text("A disease that lowers the hit point maximum.")
    repelled_by = ("disease",)
    stacks = ends_with_long_rest = True
    order = MULTIPLIES

    def shape(self, me: Creature) -> None:
        me.max_hp = max(me.max_hp - sum(map(int, self.notes)), 1)


class PowerWordKill(Behaviour, name="power-word-kill"):
    def apply(self, fight: Fight, casting: Casting, target: Creature) -> None:
        if target.hp <= KILLS_UP_TO:
            kill(fight, target)
        else:
            fight.tell("unaffected", target=target)


class PowerWordStun(Behaviour, name="power-word-stun"):
    def apply(self, fight: Fight, casting: Casting, target: Creature) -> None:
        if target.hp <= STUNS_UP_TO:
            casting.leave_effect(fight, target)
        else:
            fight.tell("unaffected", target=target)


class Dumbfounded(Aftermath, SavedAgainst, kind="power-word-stun"):
    label = Text("Power Word Stun")
    text = Text("Stunned. Saves again at the end of each turn.")
    conditions = ("stunned",)
    ability = "con"
