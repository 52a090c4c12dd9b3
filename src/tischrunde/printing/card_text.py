"""What a stat card says about a creature."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.ctf.scenarios.stat_blocks import CREATURE_TYPES, SIZES
from tischrunde.ctf.teams import team_name
from tischrunde.fifth.actions.cast import describe_spell
from tischrunde.fifth.bestiary.rider import Figures
from tischrunde.fifth.combat.means import weapon_means, weapons_of
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import KINDS, Effect
from tischrunde.fifth.equipment.items import ITEMS
from tischrunde.fifth.magic.casting import spells_of
from tischrunde.fifth.magic.spell import SPELLS, Spell
from tischrunde.fifth.names import name_of
from tischrunde.fifth.terms import ABILITIES, DAMAGE_TYPES, SKILLS, Cost
from tischrunde.grid.areas import Area
from tischrunde.printing.figures import Figure
from tischrunde.words.creatures import SENSES, THREATS, resource_name, title_of

Entry = tuple[object, object]
"""A name and what there is to say about it. Either may be empty."""

_TIMES = {Cost.BONUS: Text("Bonus action"), Cost.REACTION: Text("Reaction")}
_SHAPES = {
    "cone": Text("area::cone"), "line": Text("area::line"), "cube": Text("area::cube"), "blast": Text("area::cube"),
}  # fmt: skip


def subtitle(figure: Figure) -> list[object]:
    me, monster = figure.creature, figure.monster
    if monster is None:
        return [title_of(me.sheet), team_name(me.team)]
    worth = Text("Challenge {challenge}, {xp} XP", challenge=str(Fraction(monster.challenge)), xp=monster.xp)
    return [[CREATURE_TYPES[monster.creature_type], SIZES[me.size.name.lower()]], worth]


def facts(figure: Figure) -> Iterator[Entry]:
    me, monster = figure.creature, figure.monster
    abilities = dict.fromkeys(map(me.ability_for, me.sheet.spells))
    entries: list[Entry] = [
        (Text("Skills"), [_valued(SKILLS[key][1], f"{me.skill_bonus(key):+}") for key in me.sheet.skills]),
        (Text("Senses"), [_valued(SENSES[key], Feet(feet)) for key, feet in me.senses.items() if key in SENSES]),
        (Text("Resistant to"), _threats(me.resistances)),
        (Text("Immune to"), _threats(me.immunities)),
        (Text("Vulnerable to"), _threats(me.vulnerabilities)),
        (Text("Spell save DC"), list(dict.fromkeys(map(me.dc_by, abilities)))),
        (Text("Spell attack"), list(dict.fromkeys(f"{me.spell_attack_by(ability):+}" for ability in abilities))),
    ]
    if monster and (monster.fly or monster.climb or monster.swim):
        ways = (Text("speed::walking"), Text("speed::flying"), Text("speed::climbing"), Text("speed::swimming"))
        speeds = zip(ways, (monster.walk, monster.fly, monster.climb, monster.swim), strict=True)
        entries.insert(0, (Text("Speed"), [_valued(way, Feet(feet)) for way, feet in speeds if feet]))
    return (entry for entry in entries if entry[1])


def _valued(name: object, value: object) -> Text:
    return Text("{first} {rest}", first=name, rest=value)


def _threats(keys: set[str]) -> list[Text]:
    return [THREATS.get(key) or name_of(key) for key in sorted(keys)]


def counters(me: Creature) -> Iterator[tuple[Text, int]]:
    """All that is used up, with how much there is of it."""
    for sides, count in Counter(me.sheet.hit_dice or [me.sheet.hit_die] * me.sheet.level).items():
        yield Text("{what} ({how})", what=Text("Hit Dice"), how=Formula(count, sides)), count
    yield from ((resource_name(me.sheet, key), most) for key, most in me.resources.items() if most)


def attacks(me: Creature) -> Iterator[Entry]:
    for routine in me.sheet.routines:
        swings = [Text("{item} × {count}", item=name_of(key), count=n) for key, n in Counter(routine).items()]
        yield Text("Multiattack"), swings
    if me.attacks > 1 and not me.sheet.routines:
        yield Text("Attacks per action"), me.attacks
    *weapons, unarmed = weapons_of(me)
    for key in [*weapons, unarmed] if me.is_pc or not weapons else weapons:
        means = weapon_means(me, key)
        yield means.label, means.describe(me)


def features(me: Creature) -> Iterator[Entry]:
    kinds = [kind for kind in me.sheet.features if not KINDS[kind].quiet and kind != "multiattack"]
    idle = [kind for kind in kinds if KINDS[kind].idle and not KINDS[kind].text]
    for kind in kinds:
        if kind not in idle:
            details = [*_details(me.sheet.figures[kind])] if kind in me.sheet.figures else []
            details += Effect.of(kind).ratings(me)
            worded = [_area(detail) if isinstance(detail, Area) else detail for detail in details]
            text = KINDS[kind].text or ""
            yield KINDS[kind].label, Text("{what} ({how})", what=text, how=worded) if worded else text
    if others := [*(KINDS[kind].label for kind in idle), *me.sheet.unenforced]:
        yield Text("Also"), others


def _details(figures: Figures) -> Iterator[object]:
    if figures.weapon:
        yield name_of(figures.weapon)
    if figures.feet:
        yield Feet(figures.feet)
    if figures.area:
        yield figures.area
    if figures.save and figures.summary:
        yield figures.summary
    else:
        if figures.dc:
            yield _valued(ABILITIES[figures.save], _dc(figures.dc)) if figures.save else _dc(figures.dc)
        if figures.damage_type:
            damage = DAMAGE_TYPES[figures.damage_type]
            yield Text("{dice} {type}", dice=figures.dice, type=damage) if figures.dice else damage
    if figures.half:
        yield Text("half on a success")
    if figures.ongoing:
        yield Text("{dice} each turn", dice=figures.ongoing)
    if figures.bonus or figures.amount:
        yield figures.bonus or figures.amount
    yield from (DAMAGE_TYPES[name] for name in figures.names if name in DAMAGE_TYPES)
    if figures.follow_up:
        yield Text("then {attack}", attack=name_of(figures.follow_up))
    if figures.recharge:
        yield Text("recharges on {least} or more", least=figures.recharge)


def _area(area: Area) -> Text:
    return _valued(_SHAPES.get(area.shape, Text("area::radius")), Feet(area.feet))


def _dc(dc: int) -> Text:
    return Text("DC {dc}", dc=dc)


def spells(me: Creature) -> Iterator[Entry]:
    for spell in sorted(map(SPELLS.__getitem__, spells_of(me)), key=lambda spell: spell.level):
        notes: list[object] = [_TIMES[spell.time]] if spell.time in _TIMES else []
        if not spell.level and spell.dice and spell.damage_type:
            level = me.sheet.caster_level or me.sheet.level
            dice, times = spell.formula(0, level), spell.most_targets(0, level)
            if (dice, times) != (spell.dice, spell.targets):
                now = Text("{item} × {count}", item=dice, count=times) if spell.repeats else dice
                notes.append(Text("at this level {dice}", dice=now))
        if more := _growth(spell):
            notes.append(Text("{more} for each higher slot level", more=more))
        for grant in (grant for grant in me.grants if grant.spell == spell.id):
            notes += [name_of(grant.source), *([_dc(grant.dc)] if grant.dc else [])]
        text = describe_spell(spell)
        yield spell.label, Text("{what} ({how})", what=text, how=notes) if notes else text


def _growth(spell: Spell) -> list[object]:
    more: list[object] = [Text("targets +{count}", count=spell.targets_per_slot)] if spell.targets_per_slot else []
    if spell.dice and (spell.dice_per_slot or spell.bonus_per_slot) and spell.slots_per_step == 1:
        more.append(_valued("+", Formula(spell.dice_per_slot, spell.dice.sides, spell.bonus_per_slot)))
    return [*more, _valued("+", Feet(spell.feet_per_slot))] if spell.feet_per_slot else more


def gear(me: Creature) -> Iterator[Entry]:
    plain = []
    for key in me.belongings:
        item, count = ITEMS[key], me.count(key)
        name = Text("{item} × {count}", item=item.label, count=count) if count > 1 else item.label
        if item.text and key not in weapons_of(me):
            yield name, Text(item.text)
        else:
            plain.append(name)
    if plain:
        yield "", plain
