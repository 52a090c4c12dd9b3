"""The fixed vocabulary of the rules."""

from enum import IntEnum, StrEnum

from tischrunde.core.text import Text

NPCS = "npcs"
"""The side of every creature that is on no team."""
GAME_MASTER, PUBLIC = "game-master", "public"
"""The viewers that are no side. `PUBLIC` stands for all spectators."""

NO_FREE_HAND = Text("That needs a free hand. Stow or drop something first.")
TOO_FEW_HANDS = Text("Not enough free hands. Stow or drop something first.")

ABILITIES = {
    "str": Text("Strength"),
    "dex": Text("Dexterity"),
    "con": Text("Constitution"),
    "int": Text("Intelligence"),
    "wis": Text("Wisdom"),
    "cha": Text("Charisma"),
}

SKILLS = {
    "acrobatics": ("dex", Text("Acrobatics")),
    "animal-handling": ("wis", Text("Animal Handling")),
    "arcana": ("int", Text("Arcana")),
    "athletics": ("str", Text("Athletics")),
    "deception": ("cha", Text("Deception")),
    "history": ("int", Text("History")),
    "insight": ("wis", Text("Insight")),
    "intimidation": ("cha", Text("Intimidation")),
    "investigation": ("int", Text("Investigation")),
    "medicine": ("wis", Text("Medicine")),
    "nature": ("int", Text("Nature")),
    "perception": ("wis", Text("Perception")),
    "performance": ("cha", Text("Performance")),
    "persuasion": ("cha", Text("Persuasion")),
    "religion": ("int", Text("Religion")),
    "sleight-of-hand": ("dex", Text("Sleight of Hand")),
    "stealth": ("dex", Text("Stealth")),
    "survival": ("wis", Text("Survival")),
    "thieves-tools": ("dex", Text("Thieves’ tools")),
}

DAMAGE_TYPES = {
    "acid": Text("acid damage"),
    "bludgeoning": Text("bludgeoning damage"),
    "cold": Text("cold damage"),
    "fire": Text("fire damage"),
    "force": Text("force damage"),
    "lightning": Text("lightning damage"),
    "necrotic": Text("necrotic damage"),
    "piercing": Text("piercing damage"),
    "poison": Text("poison damage"),
    "psychic": Text("psychic damage"),
    "radiant": Text("radiant damage"),
    "slashing": Text("slashing damage"),
    "thunder": Text("thunder damage"),
}

ROLL_TERMS = {
    "proficiency": Text("proficiency"),
    "initiative": Text("initiative"),
    "concentration": Text("concentration"),
    "death": Text("death save"),
    "unseen-target": Text("target unseen"),
    "unseen-attacker": Text("attacker unseen"),
    "long-range": Text("long range"),
    "enemy-close": Text("enemy next to the attacker"),
    "heavy-weapon": Text("weapon too heavy"),
    "untrained-armor": Text("untrained in this armour"),
    "noisy-armor": Text("noisy armour"),
    "half-cover": Text("half cover"),
    "three-quarters-cover": Text("three-quarters cover"),
    "being-fought": Text("already being fought"),
    "damaged": Text("just damaged"),
    "fall": Text("fall"),
    "lava": Text("lava"),
    "dim-light": Text("dim light"),
    "squeezing": Text("squeezing"),
    "to-hit": Text("attack bonus"),
    "magic": Text("magic"),
    "pact-slot": Text("Pact Magic slots"),
    "sure-grip": Text("sure grip"),
    "hit-die": Text("Hit Die"),
    "ruling": Text("game master’s ruling"),
}
"""Reasons and summands in rolls that are not the name of an ability, effect, item or spell."""


class Size(IntEnum):
    TINY = 0
    SMALL = 1
    MEDIUM = 2
    LARGE = 3
    HUGE = 4
    GARGANTUAN = 5

    @property
    def span(self) -> int:
        """The side of its space, in squares."""
        return max(self - 1, 1)


class Life(StrEnum):
    UP = "up"
    DYING = "dying"
    STABLE = "stable"
    DEAD = "dead"
    """A dead PC that is still in the game. To opponents it is the same as a dying or stable one."""
    OUT = "out"
    """A body that takes no more turns: a dead NPC or an eliminated PC."""


class Cost(StrEnum):
    ACTION = "action"
    QUICK_ACTION = "quick-action"
    """An action that the extra action of haste can pay for as well."""
    ATTACK = "attack"
    """One attack of the Attack action."""
    BONUS = "bonus"
    REACTION = "reaction"
    OBJECT = "object"
    MOVEMENT = "movement"
    FREE = "free"


def modifier(score: int) -> int:
    return (score - 10) // 2
