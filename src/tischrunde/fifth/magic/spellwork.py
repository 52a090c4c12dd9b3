"""A spell that is taking effect, and the behaviours that spells pick from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.action import Preview
from tischrunde.fifth.combat.damage import take_blast, take_damage
from tischrunde.fifth.combat.rolls import Amount, save
from tischrunde.fifth.combat.strikes import aim, conclude, cover_of, did, land, roll_strike
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import KINDS, Effect
from tischrunde.fifth.effects.lasting import add_effect, settle_concentration
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic import casting as rules
from tischrunde.fifth.magic.grants import Grant
from tischrunde.fifth.magic.spell import SPELLS, Spell
from tischrunde.fifth.names import name_of
from tischrunde.fifth.prompts import choose
from tischrunde.fifth.terms import Life
from tischrunde.grid.cover import Cover
from tischrunde.grid.squares import Square


@dataclass(slots=True)
class Casting:
    caster: Creature
    spell: Spell
    slot: int
    option: str
    origin: Square
    """Where cover and pushes are counted from."""
    targets: list[Creature] = field(default_factory=list)
    area: list[Square] = field(default_factory=list)
    square: Square | None = None
    """Where it is aimed."""
    portal: int | None = None
    grant: Grant | None = None
    dc: int = 0
    sure: list[Creature] = field(default_factory=list)
    """They pass its saves without a roll."""

    def __post_init__(self) -> None:
        self.dc = self.dc or rules.spell_dc(self.caster, self.spell, self.grant)

    @staticmethod
    def behind(fight: Fight, effect: Effect) -> "Casting":
        """The casting that left an effect, for what the spell does later on."""
        caster, spell = fight.creatures[effect.source or ""], SPELLS[effect.spell]
        return Casting(
            caster, spell, effect.slot, effect.subject, caster.square, [], list(effect.area), dc=effect.value
        )

    @property
    def ability(self) -> str:
        return rules.casting_ability(self.caster, self.spell, self.grant)

    @property
    def caster_level(self) -> int:
        return self.caster.sheet.caster_level or self.caster.sheet.level

    def roll(self, fight: Fight, times: int = 1, secret: bool = False) -> Amount:
        formula = self.spell.formula(self.slot, self.caster_level)
        return Amount().roll(fight, self.caster, self.spell.id, formula, times, secret)

    def damage(self, fight: Fight, times: int = 1) -> Flow[Amount]:
        """One damage roll, with what the caster's features add."""
        # Being asked to roll for a seemingly empty area would tell the caster that someone is in it.
        secret = not any(fight.find(self.caster, target.id) for target in self.targets)
        damage = self.roll(fight, times, secret)
        for dice, damage_type in self.spell.extra_damage:
            damage.of(damage_type).roll(fight, self.caster, self.spell.id, dice, times, secret)
        for effect in self.caster.hooks["spell_damage"]:
            yield from effect.spell_damage(fight, self.caster, self, damage)
        return damage

    def saves(self, fight: Fight, target: Creature, disadvantage: str | None = None) -> Flow[bool]:
        caster, spell = self.caster, self.spell
        assert spell.save is not None
        if target in self.sure:
            return True
        left = KINDS[spell.lasting.effect].conditions if spell.lasting else ()
        everyone = list(fight.creatures.values())
        return (
            yield from save(
                fight,
                target,
                spell.save,
                self.dc,
                spell.id,
                against=(*left, spell.damage_type or ""),
                cover=Cover.NONE if spell.ignores_cover else cover_of(fight, self.origin, target, everyone),
                advantage="being-fought" if spell.resists_when_fought and target.side != caster.side else None,
                disadvantage=disadvantage,
                source=caster,
            )
        )

    def hurt(self, fight: Fight, target: Creature, damage: Amount, saved: bool = False) -> Flow[int]:
        """Deal damage that needs no attack roll: all, half or none of it."""
        spell, damage_type = self.spell, self.spell.damage_type or ""
        if spell.save and spell.half_on_save:
            return (
                yield from take_blast(
                    fight,
                    target,
                    damage,
                    damage_type,
                    spell.save,
                    saved,
                    magical=True,
                    source=self.caster,
                    cause=spell.id,
                )
            )
        if saved:
            return 0
        return (
            yield from take_damage(fight, target, damage, damage_type, magical=True, source=self.caster, cause=spell.id)
        )

    def strike(self, fight: Fight, target: Creature) -> Flow[int | None]:
        """One spell attack with the spell's damage, if it has any. Gives what the target took, or None for a miss."""
        caster, spell, taken = self.caster, self.spell, None
        strike = aim(
            fight, rules.spell_strike(fight, caster, spell, caster.feet_to(target), target, self.grant), target
        )
        if (yield from roll_strike(fight, strike)):
            taken = 0
            if spell.damage_type:
                damage = yield from self.damage(fight, 1 + strike.critical)
                taken = yield from land(fight, strike, damage, spell.damage_type)
        yield from conclude(fight, strike)
        return taken

    def leave_effect(
        self, fight: Fight, bearer: Creature, subject: str = "", area: tuple[Square, ...] = (), kind: str | None = None
    ) -> Effect | None:
        """The spell's own effect, or one of another `kind` that lasts as long. Gives it if it took hold."""
        lasting, caster = self.spell.lasting, self.caster
        if lasting is None or bearer.life is Life.OUT or (lasting.concentration and not caster.able):
            return None
        effect = Effect.of(kind or lasting.effect, source=caster.id, value=self.dc, subject=subject or self.option)
        effect.turns, effect.edge, effect.area = lasting.turns, lasting.edge, area
        effect.spell, effect.slot = self.spell.id, self.slot
        effect.clock = caster.id if lasting.clock == "caster" else bearer.id
        if lasting.concentration:
            effect.concentration, caster.concentration = True, self.spell.id
        add_effect(fight, bearer, effect)
        return effect if effect in bearer.effects else None

    def spares(self, fight: Fight, target: Creature) -> bool:
        spell = self.spell
        spared = target.sheet.creature_type in spell.spares_types or target.scores["int"] < spell.least_intelligence
        spared = spared or (spell.needs_hearing and ("deafened" in target.conditions or fight.silenced(target)))
        if spared:
            fight.tell("unaffected", target=target)
        return spared


BEHAVIOURS: dict[str, "Behaviour"] = {}


class Behaviour:
    """What a spell `does`. All but `run` and `complete_aim` may use only what the caster's side knows."""

    def __init_subclass__(cls, name: str | None = None) -> None:
        if name is not None:
            assert name not in BEHAVIOURS, f"two behaviours are called {name}"
            BEHAVIOURS[name] = cls()

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        """For a behaviour that does the same to each target and asks nobody anything, `apply` is enough."""
        for target in casting.targets:
            if not casting.spares(fight, target):
                self.apply(fight, casting, target)
        yield from ()

    def apply(self, fight: Fight, casting: Casting, target: Creature) -> None: ...

    def offered(self, fight: Fight, me: Creature) -> bool:
        """Whether it is listed at all."""
        return True

    def unavailable(self, fight: Fight, me: Creature, spell: Spell, option: str) -> Text | None:
        return None

    def unfit(self, fight: Fight, me: Creature, spell: Spell, target: Creature) -> Text | None:
        return None

    def adapted(self, spell: Spell, slot: int, option: str) -> Spell:
        """For a spell whose aim or duration depends on how it is cast."""
        return spell

    def ill_matched(self, spell: Spell, targets: list[Creature]) -> Text | None:
        """Why targets that are each fit cannot be picked together."""
        return None

    def preview(self, fight: Fight, casting: Casting, preview: Preview) -> None: ...

    def complete_aim(self, fight: Fight, casting: Casting) -> Flow[None]:
        """Ask for what one pick cannot say, such as where a wall ends. It may change the casting's `area`."""
        yield from ()

    def aim_mask(self, fight: Fight, me: Creature, spell: Spell, usual: int) -> int:
        """The squares that it can be aimed at."""
        return usual

    def portals(self, fight: Fight, me: Creature, spell: Spell) -> Iterable[int]:
        """The doors and windows that it can be aimed at."""
        return ()

    def squares(self, fight: Fight, casting: Casting, closed: int) -> list[Square]:
        """Its area, with these portals shut."""
        area, me = casting.spell.area_at(casting.slot), casting.caster
        if area is None or casting.square is None:
            return []
        return area.squares(fight.board, me.square_towards(casting.square), casting.square, closed, me.altitude)


def take_effect(fight: Fight, casting: Casting) -> Flow[None]:
    caster, spell = casting.caster, casting.spell
    for effect in caster.hooks["casting"]:
        yield from effect.casting(fight, caster, casting)
    if spell.harmful and not spell.attack:
        if any(target.side != caster.side for target in casting.targets):
            did(fight, caster, "hostile-spell")
        for target in dict.fromkeys(casting.targets):
            fight.fought(caster, target)
    yield from BEHAVIOURS[spell.does].run(fight, casting)
    for watcher, effect in fight.watchers.get("watching_spell", ()):
        effect.watching_spell(fight, watcher, casting)
    if spell.concentration:
        settle_concentration(fight, caster)
    for effect in caster.hooks["spell_ended"]:
        yield from effect.spell_ended(fight, caster, casting)


def react_with_spell(
    fight: Fight, me: Creature, key: str, question: Text, targets: list[Creature], worth: Callable[[int], bool] = bool
) -> Flow[Casting | None]:
    """Offer a reaction spell at the levels that are `worth` it. Gives the casting if it took effect."""
    if not me.can_react or "bodiless" in me.abilities:
        return None
    spell = me.spell(key)
    ways = [
        way for way in rules.ways_to_pay(me, spell) if worth(way[0]) and not rules.cannot_cast(fight, me, spell, *way)
    ]
    if not ways:
        return None
    # The cheapest way goes by the spell's own name, which is also what a standing answer picks.
    named = {f"{key}/{index}" if index else key: way for index, way in enumerate(ways)}
    options = {name: _way_label(spell, *way, len(ways) > 1) for name, way in named.items()}
    picked = yield from choose(
        fight, me, "reaction-spell", question, {**options, "no": Text("No reaction")}, policy=key
    )
    if picked not in named:
        return None
    me.reaction, (slot, grant) = False, named[picked]
    rules.begin_casting(fight, me, spell, slot, grant)
    if (yield from rules.countered(fight, me, spell, slot)):
        return None
    casting = Casting(me, spell, slot, "", me.square, targets, grant=grant)
    yield from take_effect(fight, casting)
    return casting


def _way_label(spell: Spell, slot: int, grant: Grant | None, one_of_several: bool) -> Text:
    cast = Text("Cast {spell}", spell=spell.label)
    how = name_of(grant.source) if grant else Text("Level {level}", level=slot)
    return Text("{what} ({how})", what=cast, how=how) if one_of_several else cast
