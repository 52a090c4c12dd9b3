"""Reads a Foundry actor."""

from tischrunde.core.files import InvalidError, slug
from tischrunde.core.text import Text
from tischrunde.fifth.characters.build import MAX_LEVEL
from tischrunde.fifth.terms import ABILITIES
from tischrunde.formats.findings import Findings, FoundClass, Names, Progression
from tischrunde.formats.foundry.actor import Actor
from tischrunde.formats.foundry.defence import max_hp, read_ac
from tischrunde.formats.foundry.items import PHYSICAL, Item, in_feet
from tischrunde.formats.kit import scores_with
from tischrunde.formats.loose import Node
from tischrunde.formats.naming import CLASS_NAMES, FEATURE_NAMES, RACE_NAMES, unbracketed, words_of

_SKILLS = {
    "acr": "acrobatics", "ani": "animal-handling", "arc": "arcana", "ath": "athletics", "dec": "deception",
    "his": "history", "ins": "insight", "itm": "intimidation", "inv": "investigation", "med": "medicine",
    "nat": "nature", "prc": "perception", "prf": "performance", "per": "persuasion", "rel": "religion",
    "slt": "sleight-of-hand", "ste": "stealth", "sur": "survival",
}  # fmt: skip
_TRAINING = {"lgt": "light", "med": "medium", "hvy": "heavy", "shl": "shield", "sim": "simple", "mar": "martial"}
_PROGRESSIONS: dict[str, Progression] = {
    "full": "full", "half": "half", "artificer": "half-up", "third": "third", "pact": "pact",
}  # fmt: skip


def read_foundry(root: Node) -> Findings:
    if root["type"].text not in ("character", ""):
        raise InvalidError(Text("This actor is of the type “{type}”, not a player character.", type=root["type"].name))
    actor = Actor(root)
    first = actor.data["details.originalClass"].text
    classes = sorted(actor.of_type("class"), key=lambda item: item.id != first)
    if len(classes) > MAX_LEVEL:
        raise root["items"].fault(Text("A character has at most {limit} classes.", limit=MAX_LEVEL))
    race = next(iter(actor.of_type("race")), None)
    race_names: Names = race.names if race else tuple(filter(None, [actor.data["details.race"].name]))
    found = Findings(root["name"].name, race_names, [_job(actor, item, len(classes)) for item in classes])
    found.warnings, found.revised = actor.warnings, any(item.revised for item in actor.of_type("class", "race"))
    _warn_of_renaming(actor, found)
    _learn_levels(actor, found, classes)
    stored = {key: actor.data[f"abilities.{key}.value"].within(1, 30) for key in ABILITIES}
    found.scores = {key: int(actor.number(f"abilities.{key}.value", score)) for key, score in stored.items()}
    found.things = [item.thing(actor.lookup) for item in actor.of_type(*PHYSICAL)]
    scores = scores_with(found.scores, found.things)
    actor.known |= {f"abilities.{key}.value": score for key, score in scores.items()}
    # Again, now that the weapons' formulas can refer to the scores.
    found.things = [item.thing(actor.lookup) for item in actor.of_type(*PHYSICAL)]
    found.traits = [item.trait() for item in actor.of_type("feat") if item.sort != "background"]
    found.spells = [item.spell() for item in actor.of_type("spell") if not item.node["flags.dnd5e.cachedFor"]]
    found.max_hp = max_hp(actor, found, classes, scores["con"])
    read_ac(actor, found, scores["dex"])
    _read_proficiencies(actor, found)
    _read_body(actor, found, race)
    overrides = {level: actor.data[f"spells.spell{level}.override"] for level in range(1, 10)}
    found.slots = {level: override.whole for level, override in overrides.items() if override.stated}
    if any(entry.text.strip("+0 ") for group in actor.data["bonuses"] for entry in group):
        found.warnings.append(Text("Bonuses to rolls that were typed into the sheet are left out."))
    if actor.data["traits.weaponProf.mastery.value"] and not any(
        "mastery" in words_of(t.names[0]) for t in found.traits
    ):
        found.not_enforced.append("Weapon Mastery")
    found.not_enforced += actor.unread_effects()
    return found


def _job(actor: Actor, item: Item, classes: int) -> FoundClass:
    data = item.data
    job = FoundClass(item.names, data["levels"].within(1, MAX_LEVEL), prepares=item.revised)
    die = (data["hd.denomination"].text or data["hitDice"].text).lower().lstrip("dw")
    job.hit_die = int(Node(die).number or 0)
    subclasses = actor.of_type("subclass")
    own = [s for s in subclasses if words_of(s.data["classIdentifier"].text) in map(words_of, item.names)]
    subclass = next(iter(own or (subclasses if classes == 1 else ())), None)
    job.subclass = subclass.names if subclass else tuple(filter(None, [data["subclass"].name]))
    for casting in (data["spellcasting"], *([subclass.data["spellcasting"]] if subclass else [])):
        if progression := _PROGRESSIONS.get(casting["progression"].text or casting.text):
            job.progression = progression
            job.spell_ability = casting["ability"].text or job.spell_ability
            job.prepares |= progression == "half-up" or bool(casting["preparation.formula"])
    if classes == 1 and not job.spell_ability and job.progression in ("third", "half-up"):
        job.spell_ability = actor.data["attributes.spellcasting"].text
    return job


def _warn_of_renaming(actor: Actor, found: Findings) -> None:
    """A translation keeps the identifier of the original, but so does homebrew that began as a copy."""
    for kind, index in (("race", RACE_NAMES), ("class", CLASS_NAMES), ("subclass", FEATURE_NAMES)):
        for item in actor.of_type(kind):
            if (key := index.find(*item.names)) and not index.find(unbracketed(item.names[0])):
                warning = Text(
                    "“{name}” is taken for {ours}, by its identifier.", name=item.names[0], ours=index.label(key)
                )
                found.warnings.append(warning)


def _learn_levels(actor: Actor, found: Findings, classes: list[Item]) -> None:
    actor.known |= {"prof": found.proficiency, "attributes.prof": found.proficiency, "details.level": found.level}
    for item, job in zip(classes, found.classes, strict=True):
        key = item.data["identifier"].text or slug(item.names[0])
        actor.known[f"classes.{key}.levels"] = job.level
        for scale in item.advancements("ScaleValue"):
            steps = (scale[f"configuration.scale.{level}.value"].number for level in range(job.level, 0, -1))
            path = f"scale.{key}.{scale['configuration.identifier'].text or slug(scale['title'].text)}"
            actor.known[path] = actor.known[f"{path}.value"] = next((step for step in steps if step is not None), 0)


def _read_proficiencies(actor: Actor, found: Findings) -> None:
    found.skills = {skill: actor.number(f"skills.{key}.value") for key, skill in _SKILLS.items()}
    listed = "thief" in actor.words("traits.toolProf.value")
    on_the_tool = (
        item.data["proficient"].number or 0 for item in actor.of_type("tool") if "thieves" in words_of(item.names[0])
    )
    found.skills["thieves-tools"] = max(actor.number("tools.thief.value"), listed, *on_the_tool)
    for key in ABILITIES:
        path = f"abilities.{key}.proficient"
        found.saves += [key] * (actor.number(path, float(bool(actor.data[path]))) >= 1)
    words = (*actor.words("traits.armorProf.value"), *actor.words("traits.weaponProf.value"))
    found.training = [_TRAINING.get(word, word) for word in words]


def _read_body(actor: Actor, found: Findings, race: Item | None) -> None:
    """From version 2.4 on, what the actor leaves empty comes from its race."""
    racial = race.data if race else Node(None)

    def feet(group: str, *keys: str) -> int:
        units = actor.data[f"attributes.{group}.units"].text or racial[f"{group}.units"].text
        stored = [actor.data[f"attributes.{group}.{key}"] for key in keys] + [racial[f"{group}.{key}"] for key in keys]
        value = next((actor.worked_out(node.text) or 0 for node in stored if node.stated), 0)
        for key in keys:
            value = actor.number(f"attributes.{group}.{key}", value)
        return in_feet(value, units)

    if walk := feet("movement", "walk"):
        found.speed = walk + int(actor.number("attributes.movement.bonus"))
    found.racial_speed = in_feet(racial["movement.walk"].number or 0, racial["movement.units"].text)
    found.darkvision = feet("senses", "ranges.darkvision", "darkvision")
    if feet("movement", "fly") or feet("movement", "climb"):
        found.warnings.append(Text("Speeds for flying and climbing are left out."))
    if size := actor.word("traits.size"):
        found.small = size in ("sm", "tiny")
    found.resistances, found.vulnerabilities = actor.words("traits.dr.value"), actor.words("traits.dv.value")
    found.immunities = actor.words("traits.di.value") + actor.words("traits.ci.value")
