"""Features that are only figures on the sheet, or head other features."""

from tischrunde.core.text import Text
from tischrunde.fifth.effects.effect import Effect

_SUBCLASS = Text("Your subclass. Its features are listed by their own names.")
_OPTIONS = Text("What you picked is listed by its own name.")


class HigherLevels(Effect, kind="higher-levels"):
    """Only the sheets of stored matches still have it."""

    label = Text("Features above level 1")
    idle = Text("Not enforced. Hit points, proficiency, spell slots and the level-1 features do grow with the level.")


class RitualCasting(Effect, kind="ritual-casting"):
    label = Text("Ritual Casting")
    idle = Text("Has no bearing on a match: a ritual takes a hundred rounds.")


class Spellcasting(Effect, kind="spellcasting"):
    label = Text("Spellcasting")
    text = Text("Spell slots come back with a long rest.")


class AbilityScoreImprovement(Effect, kind="ability-score-improvement"):
    label = Text("Ability Score Improvement")
    text = Text("The points are included in your scores.")


class ExtraAttack(Effect, kind="extra-attack"):
    label = Text("Extra Attack")
    text = Text("The Attack action gives you two attacks, and a fighter three at level 11 and four at level 20.")


class FightingStyle(Effect, kind="fighting-style"):
    label = Text("Fighting Style")
    text = _OPTIONS


class AdditionalFightingStyle(Effect, kind="additional-fighting-style"):
    label = Text("Additional Fighting Style")
    text = _OPTIONS


class PathOfTheBerserker(Effect, kind="path-of-the-berserker"):
    label = Text("Path of the Berserker")
    text = _SUBCLASS


class PrimalChampion(Effect, kind="primal-champion"):
    label = Text("Primal Champion")
    text = Text("Strength and Constitution are 4 higher, up to 24.")


class CollegeOfLore(Effect, kind="college-of-lore"):
    label = Text("College of Lore")
    text = _SUBCLASS


class BonusProficiencies(Effect, kind="bonus-proficiencies"):
    label = Text("Bonus Proficiencies")
    text = Text("You are proficient in three more skills.")


class AdditionalMagicalSecrets(Effect, kind="additional-magical-secrets"):
    label = Text("Additional Magical Secrets")
    text = Text("You know two more spells of any class.")


class MagicalSecrets(Effect, kind="magical-secrets"):
    label = Text("Magical Secrets")
    text = Text("You learn two spells of any class at levels 10, 14 and 18.")


class LifeDomain(Effect, kind="life-domain"):
    label = Text("Life Domain")
    text = Text("You can wear heavy armour, and always have the domain’s spells prepared.")


class CircleOfTheLand(Effect, kind="circle-of-the-land"):
    label = Text("Circle of the Land")
    text = _SUBCLASS


class BonusCantrip(Effect, kind="bonus-cantrip"):
    label = Text("Bonus Cantrip")
    text = Text("You know one more druid cantrip.")


class CircleSpells(Effect, kind="circle-spells"):
    label = Text("Circle Spells")
    text = Text("You always have the spells of your land prepared.")


class Champion(Effect, kind="champion"):
    label = Text("Champion")
    text = _SUBCLASS


class WayOfTheOpenHand(Effect, kind="way-of-the-open-hand"):
    label = Text("Way of the Open Hand")
    text = _SUBCLASS


class OathOfDevotion(Effect, kind="oath-of-devotion"):
    label = Text("Oath of Devotion")
    text = Text("You always have the oath’s spells prepared.")


class Hunter(Effect, kind="hunter"):
    label = Text("Hunter")
    text = _SUBCLASS


class HuntersPrey(Effect, kind="hunters-prey"):
    label = Text("Hunter’s Prey")
    text = _OPTIONS


class DefensiveTactics(Effect, kind="defensive-tactics"):
    label = Text("Defensive Tactics")
    text = _OPTIONS


class HuntersMultiattack(Effect, kind="hunters-multiattack"):
    label = Text("Multiattack")
    text = _OPTIONS


class SuperiorHuntersDefense(Effect, kind="superior-hunters-defense"):
    label = Text("Superior Hunter’s Defence")
    text = _OPTIONS


class Thief(Effect, kind="thief"):
    label = Text("Thief")
    text = _SUBCLASS


class SlipperyMind(Effect, kind="slippery-mind"):
    label = Text("Slippery Mind")
    text = Text("You are proficient in Wisdom saves.")


class DraconicBloodline(Effect, kind="draconic-bloodline"):
    label = Text("Draconic Bloodline")
    text = _SUBCLASS


class DragonAncestor(Effect, kind="dragon-ancestor"):
    label = Text("Dragon Ancestor")
    text = Text("Its colour sets the damage type of your Elemental Affinity.")


class Metamagic(Effect, kind="metamagic"):
    label = Text("Metamagic")
    text = _OPTIONS


class PactMagic(Effect, kind="pact-magic"):
    label = Text("Pact Magic")
    text = Text("Your few slots are all of one level, and come back with a short rest.")


class TheFiend(Effect, kind="the-fiend"):
    label = Text("The Fiend")
    text = Text("Your patron adds spells such as Fireball to those that you can learn.")


class EldritchInvocations(Effect, kind="eldritch-invocations"):
    label = Text("Eldritch Invocations")
    text = _OPTIONS


class BeguilingInfluence(Effect, kind="beguiling-influence"):
    label = Text("Beguiling Influence")
    text = Text("You are proficient in Deception and Persuasion.")


class PactBoon(Effect, kind="pact-boon"):
    label = Text("Pact Boon")
    text = _OPTIONS


class PactOfTheTome(Effect, kind="pact-of-the-tome"):
    label = Text("Pact of the Tome")
    text = Text("You know three more cantrips of any class.")


class SchoolOfEvocation(Effect, kind="school-of-evocation"):
    label = Text("School of Evocation")
    text = _SUBCLASS


class KeenSenses(Effect, kind="keen-senses"):
    label = Text("Keen Senses")
    text = Text("You are proficient in Perception.")


class ElfCantrip(Effect, kind="elf-cantrip"):
    label = Text("High Elf’s Cantrip")
    text = Text("You know a wizard cantrip, and cast it with Intelligence.")


class WeaponTraining(Effect, kind="weapon-training"):
    label = Text("Weapon Training")
    text = Text("You are proficient with the four weapons of your people.")


class SkillVersatility(Effect, kind="skill-versatility"):
    label = Text("Skill Versatility")
    text = Text("You are proficient in two more skills.")


class Menacing(Effect, kind="menacing"):
    label = Text("Menacing")
    text = Text("You are proficient in Intimidation.")


class DraconicAncestry(Effect, kind="draconic-ancestry"):
    label = Text("Draconic Ancestry")
    text = Text("Its colour sets your breath and your resistance.")
