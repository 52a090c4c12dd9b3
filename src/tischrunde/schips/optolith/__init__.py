"""Reads a hero from the JSON that the character generator Optolith exports."""

from dataclasses import dataclass
from pathlib import Path

from tischrunde.core.files import entry_of, file_error, parse_json, read_file, validated
from tischrunde.core.text import Text
from tischrunde.schips.lore import ABILITIES, ENTITIES
from tischrunde.schips.optolith.file import ATTRIBUTE_IDS, TALENT_IDS, FilePact, HeroFile, tidy_name
from tischrunde.schips.optolith.weapons import weapons_of
from tischrunde.schips.sheet import UNRAISED_ATTRIBUTE, Sheet
from tischrunde.schips.terms import translated

MAX_HERO_BYTES = 20_000_000
"""A portrait is embedded in the file."""

_RACE_LEP = {"r_1": 5, "r_2": 2, "r_3": 5, "r_4": 8}
_BASE_ENERGY, _POINTS_A_LEVEL, _FAIRY_PACT, _DEMON_PACT = 20, 6, 1, 2
_MAGICAL = {
    # The primary attribute, and how many halves of it count.
    **dict.fromkeys((70, 346, 681), ("kl", 2)),
    **dict.fromkeys((255, 676, 1255, 1438), ("ch", 2)),
    **dict.fromkeys((345, 726, 1293), ("in", 2)),
    **dict.fromkeys((677, 678), ("ch", 1)),
    **dict.fromkeys((679, 680), ("mu", 0)),
    750: ("kl", 1),
    1221: ("in", 1),
}
_BLESSED = {
    **dict.fromkeys((86, 684, 688, 697, 1049), ("kl", 2)),
    **dict.fromkeys((682, 683, 689, 693, 696, 698), ("mu", 2)),
    **dict.fromkeys((685, 686, 691, 694), ("in", 2)),
    **dict.fromkeys((687, 690, 692, 695), ("ch", 2)),
    1187: ("mu", 0),
}
_REGENERATION = {
    "lep": {"adv_44": 1, "disadv_40": -1},
    "asp": {"adv_42": 1, "disadv_38": -1, "sa_254": 1},
    "kap": {"adv_43": 1, "disadv_39": -1, "sa_566": 1},
}
_STEADY = {"asp": "sa_257", "kap": "sa_577"}


@dataclass(frozen=True, slots=True)
class ImportedHero:
    sheet: Sheet
    warnings: list[Text]
    """What was guessed or left out, for the player to check."""


def load_hero(path: str | Path) -> ImportedHero:
    return parse_hero(read_file(Path(path), MAX_HERO_BYTES), str(path))


def parse_hero(content: bytes, source: str = "hero.json") -> ImportedHero:
    data = parse_json(content, source, MAX_HERO_BYTES)
    if all(entry_of(data, key) is None for key in ("attr", "activatable", "clientversion")):
        raise file_error(
            source, Text("This is not a hero from Optolith. There, choose the hero and export it as JSON.")
        )
    file, warnings = validated(HeroFile, data, source), list[Text]()
    listed = {entry.id: entry.value for entry in file.attr.values}
    attributes = {key: listed.get(attribute, UNRAISED_ATTRIBUTE) for attribute, key in ATTRIBUTE_IDS.items()}
    gifted, inept = ([entry.sid for entry in file.activatable.get(trait, ())] for trait in ("adv_4", "disadv_48"))
    regeneration = {
        key: sum(file.level(t) * sign for t, sign in traits.items()) for key, traits in _REGENERATION.items()
    }
    sheet = {
        "name": tidy_name(file.name),
        "attributes": attributes,
        "talents": {key: file.talents[talent] for talent, key in TALENT_IDS.items() if file.talents.get(talent)},
        "gifted": [key for talent, key in TALENT_IDS.items() if talent in gifted],
        "inept": [key for talent, key in TALENT_IDS.items() if talent in inept],
        **_energies(file, attributes, warnings),
        "luck": file.level("adv_14"),
        "bad_luck": file.level("disadv_31"),
        "regeneration": {energy: levels for energy, levels in regeneration.items() if levels},
        "steady": [energy for energy, trait in _STEADY.items() if file.level(trait)],
        "abilities": {key: level for key, entry in ABILITIES.items() if (level := file.level(f"sa_{entry.optolith}"))},
        "pact": _pact(file.pact, warnings),
        "initiative": (attributes["mu"] + attributes["ge"] + 1) // 2,
        "dodge": (attributes["ge"] + 1) // 2,
        "weapons": weapons_of(file, attributes, warnings),
    }
    if unknown := [talent.upper() for talent in file.talents if talent not in TALENT_IDS]:
        warnings.append(Text("These skills are unknown here and left out: {names}.", names=unknown[:10]))
    if file.spells or file.liturgies:
        warnings.append(Text("Spells and liturgies are not imported. Add those that you want to roll here."))
    warnings.append(Text("Combat values leave out armour, a second weapon or shield, and special abilities."))
    return ImportedHero(validated(Sheet, sheet, source), warnings)


def _energies(file: HeroFile, attributes: dict[str, int], warnings: list[Text]) -> dict[str, int | None]:
    attr = file.attr
    if file.r not in _RACE_LEP:
        warnings.append(Text("The species is unknown here, so LP are reckoned as for a human. Please check them."))
    base = _RACE_LEP.get(file.r, _RACE_LEP["r_1"]) + 2 * attributes["ko"]
    energies: dict[str, int | None] = {
        "lep": base + file.level("adv_25") - file.level("disadv_28") + attr.lp - attr.permanentlp.lost
    }
    for energy, traditions, traits, bought, permanent in (
        ("asp", _MAGICAL, ("adv_50", "adv_23", "disadv_26", "sa_772"), attr.ae, attr.permanentae),
        ("kap", _BLESSED, ("adv_12", "adv_24", "disadv_27", "sa_563"), attr.kp, attr.permanentkp),
    ):
        calling, high, low, meditation = map(file.level, traits)
        owned = [entry for number, entry in traditions.items() if file.level(f"sa_{number}")]
        if owned:
            primary = max((attributes[key] * halves + 1) // 2 for key, halves in owned)
            extra = high - low + _POINTS_A_LEVEL * meditation + bought - permanent.lost + permanent.redeemed
            energies[energy] = _BASE_ENERGY + primary + extra
        elif calling:
            warnings.append(Text("The hero’s tradition is unknown here. Please type in AE or KP."))
    return energies


def _pact(pact: FilePact | None, warnings: list[Text]) -> dict[str, str] | None:
    if pact is None or pact.category != _DEMON_PACT:
        return {"kind": "fairy"} if pact and pact.category == _FAIRY_PACT else None
    patron = {str(entity.domain): key for key, entity in ENTITIES.items() if entity.demon}.get(str(pact.domain).strip())
    if patron is None:
        warnings.append(Text("The file has a demon pact whose archdemon is unknown here. Please enter the pact."))
        return None
    name = translated(ENTITIES[patron].name)
    warnings.append(Text("The pact’s archdemon is inferred to be {entity}. Please confirm or change it.", entity=name))
    return {"kind": "soul" if pact.level else "minor", "patron": patron}
