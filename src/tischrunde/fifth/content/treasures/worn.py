"""What magic items do for whoever is attuned to them."""

from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import SETS, Effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.items import MAGIC_ITEMS
from tischrunde.fifth.rolls import Roll


class CloakOfProtection(Effect, kind="cloak-of-protection"):
    label = MAGIC_ITEMS["cloak-of-protection"].label

    def shape(self, me: Creature) -> None:
        me.ac += 1

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        roll.add(self.kind, int(roll.kind == "save"))


class RingOfProtection(CloakOfProtection, kind="ring-of-protection"):
    label = MAGIC_ITEMS["ring-of-protection"].label


class GauntletsOfOgrePower(Effect, kind="gauntlets-of-ogre-power"):
    label = MAGIC_ITEMS["gauntlets-of-ogre-power"].label
    order = SETS
    ability = "str"

    def shape(self, me: Creature) -> None:
        me.scores[self.ability] = max(me.scores[self.ability], 19)


class HeadbandOfIntellect(GauntletsOfOgrePower, kind="headband-of-intellect"):
    label = MAGIC_ITEMS["headband-of-intellect"].label
    ability = "int"
