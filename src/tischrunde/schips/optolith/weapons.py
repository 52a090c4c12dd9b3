"""Works out the values of a hero's weapons, which Optolith's file does not hold."""

import re

from pydantic import ValidationError

from tischrunde.core.text import Text
from tischrunde.schips.optolith.file import ATTRIBUTE_IDS, HeroFile, Item, tidy_name
from tischrunde.schips.sheet import MAX_WEAPONS, UNRAISED_ATTRIBUTE, Weapon
from tischrunde.schips.terms import by_number

_UNRAISED_TECHNIQUE, _POINTS_A_BONUS = 6, 3
_RANGED = {f"ct_{number}" for number in (1, 2, 11, 14, 17, 18, 19)}
_MELEE = {
    # The primary attributes.
    **{f"ct_{number}": ["ge"] for number in (3, 4, 20)},
    **{f"ct_{number}": ["kk"] for number in (5, 6, 7, 10, 15, 16, 21)},
    **{f"ct_{number}": ["ge", "kk"] for number in (9, 12, 13)},
    "ct_8": ["ff"],
}
_NO_PARRY = {"ct_6", "ct_7", "ct_8", "ct_21"}
_SHIELDS = "ct_10"


def weapons_of(file: HeroFile, attributes: dict[str, int], warnings: list[Text]) -> list[Weapon]:
    weapons: dict[str, Weapon] = {}
    left_out = []
    for item in by_number(file.belongings.items).values():
        if not item.combattechnique:
            continue
        weapon = _weapon(item, file, attributes)
        if weapon and weapons.get(weapon.name) == weapon:
            continue
        if weapon is None or weapon.name in weapons or len(weapons) == MAX_WEAPONS:
            left_out.append(tidy_name(item.name))
        else:
            weapons[weapon.name] = weapon
    if left_out:
        names = left_out[:MAX_WEAPONS]
        warnings.append(Text("These weapons could not be imported: {names}.", names=names))
    return list(weapons.values())


def _weapon(item: Item, file: HeroFile, attributes: dict[str, int]) -> Weapon | None:
    def bonus(*keys: str) -> int:
        return max((max(attributes[key] for key in keys) - UNRAISED_ATTRIBUTE) // _POINTS_A_BONUS, 0)

    technique, extra = item.combattechnique, item.damageflat
    rating = file.ct.get(technique, _UNRAISED_TECHNIQUE)
    if technique in _RANGED:
        values = {"fk": rating + bonus("ff") + item.at}
    elif technique in _MELEE:
        values = {"at": rating + bonus("mu") + item.at}
        if technique not in _NO_PARRY:
            modifier = item.pa * (2 if technique == _SHIELDS else 1) + file.rules.higherparadevalues
            values["pa"] = (rating + 1) // 2 + bonus(*_MELEE[technique]) + modifier
        extra += _damage_bonus(item, attributes)
    else:
        return None
    dice = f"{item.damagedicenumber}d{item.damagedicesides}"
    damage = (f"{dice}{extra:+}" if extra else dice) if item.damagedicenumber else None
    try:
        return Weapon(name=tidy_name(item.name), damage=damage, **{key: max(each, 0) for key, each in values.items()})
    except ValidationError:
        return None


def _damage_bonus(item: Item, attributes: dict[str, int]) -> int:
    """One for each point that a primary attribute lies above the weapon's threshold."""
    if item.primarythreshold is None:
        return 0
    named, thresholds = str(item.primarythreshold.primary), item.primarythreshold.threshold
    primaries = [ATTRIBUTE_IDS[f"attr_{digit}"] for digit in re.findall("[1-8]", named)] or _MELEE[item.combattechnique]
    each = thresholds if isinstance(thresholds, list) else [thresholds] * len(primaries)
    return max([0, *(attributes[key] - threshold for key, threshold in zip(primaries, each, strict=False))])
