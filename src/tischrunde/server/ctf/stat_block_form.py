"""What the preparation page's form for a game master's own stat block asks of the server."""

from functools import cache
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from tischrunde.core.files import slug
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.scenarios.stat_blocks import CREATURE_TYPES, ON_HIT, SIZES, TRAITS, OwnAttack, StatBlock
from tischrunde.fifth.bestiary.monsters import MONSTERS, XP
from tischrunde.fifth.combat.damage import WEAPON_DAMAGE
from tischrunde.fifth.combat.means import weapon_means, weapons_of
from tischrunde.fifth.content.conditions import CONDITIONS
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.items import UNARMED
from tischrunde.fifth.names import name_of
from tischrunde.fifth.terms import ABILITIES, DAMAGE_TYPES
from tischrunde.server.characters.choices import alphabetical, distances, labels, new_attack, present_feature
from tischrunde.server.characters.forms import read_form
from tischrunde.server.web import HOST_ONLY, json_response, language_of
from tischrunde.words.creatures import THREATS
from tischrunde.words.language import Language

_FRACTIONS = {0.125: "1/8", 0.25: "1/4", 0.5: "1/2"}


class _Wish(BaseModel):
    block: dict[str, Any]
    taken: list[str] = []
    """The names of the scenario's other stat blocks."""


def stat_block_form() -> APIRouter:
    router = APIRouter(prefix="/prepare/stat-block", dependencies=HOST_ONLY)

    @router.get("")
    def stat_block_choices(request: Request) -> Response:
        return json_response(_choices(language_of(request)))

    @router.post("")
    def check_stat_block(request: Request, wish: _Wish) -> Response:
        block = read_form(StatBlock, wish.block)
        if block.key in map(slug, wish.taken):
            raise UserError(Text("The name “{word}” is taken.", word=block.name))
        return json_response(_preview(block, language_of(request)))

    return router


def _challenge(challenge: float) -> str:
    return _FRACTIONS.get(challenge) or str(int(challenge))


@cache
def _choices(language: Language) -> dict[str, Any]:
    def by_name(texts: dict[str, Text]) -> dict[str, str]:
        return dict(sorted(labels(texts, language).items(), key=lambda entry: alphabetical(entry[1])))

    weapons = {key: THREATS[key] for key in WEAPON_DAMAGE}
    return {
        "monsters": by_name({key: monster.label for key, monster in MONSTERS.items()}),
        # As pairs, since a JavaScript object would put the whole numbers before the fractions.
        "challenges": [(challenge, _challenge(challenge)) for challenge in XP],
        "sizes": labels(SIZES, language),
        "types": by_name(CREATURE_TYPES),
        "abilities": labels(ABILITIES, language),
        "distances": distances(language),
        "damageTypes": by_name(DAMAGE_TYPES),
        "weaponDamage": labels(weapons, language),
        "conditions": by_name({key: name_of(key) for key in CONDITIONS}),
        "onHit": by_name({key: name_of(key) for key in ON_HIT}),
        "traits": sorted((present_feature(kind, language) for kind in TRAITS), key=lambda trait: trait["name"]),
        "newAttack": new_attack(language),
        "usualDc": OwnAttack.model_fields["dc"].default,
        "blank": {"name": language.say(Text("New monster")), "challenge": 1, "ac": 12, "hp": 20},
    }


def _preview(block: StatBlock, language: Language) -> dict[str, Any]:
    """The monster that results, with all that it has from its base."""
    say, monster = language.say, block.monster(block.key)
    me = monster.spawn(1, (0, 0))
    weapons = [me.weapon(key) for key in weapons_of(me) if key != UNARMED.id]
    defences = {
        "resistances": monster.resistances,
        "immunities": monster.immunities,
        "vulnerabilities": monster.vulnerabilities,
    }
    inherited = MONSTERS[block.based_on].missing if block.based_on else ()
    return {
        "block": block.model_dump(mode="json", exclude_defaults=True),
        "key": block.key,
        "xp": monster.xp,
        "figures": {
            "challenge": monster.challenge,
            "ac": me.ac,
            "hp": monster.hp,
            "size": monster.size.name.lower(),
            "type": monster.creature_type,
            "speed": monster.walk,
            "fly": monster.fly,
            "darkvision": monster.senses.get("darkvision", 0),
            "scores": me.sheet.scores,
        },
        "attacks": [
            {
                "id": weapon.name,
                "name": language.sentence(weapon.label),
                "text": say(weapon_means(me, weapon.id).describe(me)),
            }
            for weapon in weapons
        ],
        "traits": [
            present_feature(kind, language) for kind in dict.fromkeys(me.sheet.features) if not KINDS[kind].quiet
        ],
        "defences": {
            sort: say([THREATS.get(key) or name_of(key) for key in dict.fromkeys(keys)])
            for sort, keys in defences.items()
        },
        "unenforced": [*(say(Text(name)) for name in inherited), *block.not_enforced],
    }
