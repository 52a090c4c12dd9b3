"""The names and lists that the page builds its forms from."""

from collections.abc import Mapping
from typing import get_args

from tischrunde.core.text import Text
from tischrunde.schips import limits, terms
from tischrunde.schips.sheet import UNRAISED_ATTRIBUTE, Sheet, SteadyEnergy, skill_label
from tischrunde.schips.state import State
from tischrunde.server.live import Message
from tischrunde.words.language import Language
from tischrunde.words.schips_log import DEALS


def present_glossary(language: Language) -> Message:
    lists: dict[str, Mapping[str, Text]] = {
        "attributes": terms.ATTRIBUTES,
        "energies": terms.ENERGIES,
        "checks": terms.COMBAT_CHECKS,
        "values": terms.VALUES,
        "conditions": terms.CONDITIONS,
        "statuses": terms.STATUSES,
        "groups": terms.GROUPS,
        "surroundings": terms.SURROUNDINGS,
        "pacts": terms.PACTS,
        "deals": DEALS,
    }
    return {
        **{name: {key: language.sentence(label) for key, label in entries.items()} for name, entries in lists.items()},
        "talents": {
            key: {"name": language.say(skill_label(key)), "group": t.group} for key, t in terms.TALENTS.items()
        },
        "limits": {
            **{name.lower(): [*span] for name, span in vars(limits).items() if isinstance(span, limits.Span)},
            "level": (0, terms.FIGURES.max_condition_level),
            "prose": limits.PROSE_LENGTH,
        },
        "steady": dict.fromkeys(get_args(SteadyEnergy), terms.FIGURES.steady_regeneration),
        "blank": {
            **Sheet.model_construct(name="").model_dump(mode="json"),
            "attributes": dict.fromkeys(terms.ATTRIBUTES, UNRAISED_ATTRIBUTE),
        },
    }


def present_lore(state: State, language: Language, master: bool) -> Message:
    lore, say = state.lore, language.sentence
    schips = {
        kind: {
            "name": say(lore.schip_name(kind)),
            "entity": say(lore.name(kind)) if kind in lore.entities else None,
            "side": "demon" if lore.is_demon(kind) else "god" if kind in lore.entities else "regular",
            "own": kind in state.entities,
            "text": " ".join(map(say, lore.describe_schip(kind))),
        }
        for kind in (terms.REGULAR, terms.LENT, *lore.entities)
    }
    abilities = {
        key: {"name": say(lore.name(key)), "levelled": ability.levelled, "own": key in state.abilities}
        for key, ability in lore.abilities.items()
        if not ability.regular
    }
    own = {key: entry.model_dump(mode="json") for key, entry in (state.entities | state.abilities).items()}
    return {"schips": schips, "abilities": abilities, "own": own if master else {}}
