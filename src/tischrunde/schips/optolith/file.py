"""The parts of Optolith's file that are read. All else in it is ignored."""

import re
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from typing import Annotated, Any

from pydantic import AfterValidator, AliasChoices, BeforeValidator, FailFast, Field, model_validator

from tischrunde.core.files import Foreign, InvalidError
from tischrunde.core.text import Text
from tischrunde.schips.terms import ATTRIBUTES, TALENTS

ATTRIBUTE_IDS = {f"attr_{number}": key for number, key in enumerate(ATTRIBUTES, 1)}
TALENT_IDS = {f"tal_{number}": key for number, key in enumerate(TALENTS, 1)}

_LONGEST_WORD, _MOST_KEYS = 40, 60
_SHORTEST_MISSPELT = 4
"""Many of Optolith's shorter keys look alike."""


def _misspelt(word: str, nearest: str) -> InvalidError:
    return InvalidError(Text("“{word}” is unknown. Did you mean “{nearest}”?", word=word, nearest=nearest))


def _numbered(*prefixes: str, highest: int = 99_999) -> AfterValidator:
    """An id such as TAL_3. Later books bring new numbers, but no new prefixes."""

    def checked(word: str) -> str:
        prefix, _, number = word.rpartition("_")
        if prefix in prefixes and re.fullmatch("0|[1-9][0-9]{0,4}", number) and int(number) <= highest:
            return word
        word = word[:_LONGEST_WORD]
        [prefix] = get_close_matches(re.sub("[^a-z]", "", word), prefixes, 1, 0)
        nearest = min(int(re.sub("[^0-9]", "", word) or 1), highest)
        raise _misspelt(word.upper(), f"{prefix}_{nearest}".upper())

    return AfterValidator(checked)


_Id = Annotated[str, BeforeValidator(lambda word: word.strip().casefold() if isinstance(word, str) else word)]
_Number = Annotated[int, Field(ge=-999, le=999)]


@lru_cache(1024)
def _meant(key: str, missing: tuple[str, ...]) -> list[str]:
    return get_close_matches(key, missing, 1, 0.75)


class _Part(Foreign):
    @model_validator(mode="before")
    @classmethod
    def _no_typo(cls, data: object) -> object:
        """Otherwise a hero would silently lose all that stands under a misspelt key."""
        if isinstance(data, dict):
            given = {key.strip().casefold()[:_LONGEST_WORD]: key for key in islice(data, _MOST_KEYS)}
            missing = tuple(key for key in cls.model_fields if key not in given and len(key) >= _SHORTEST_MISSPELT)
            for key in given:
                if key not in cls.model_fields and (meant := _meant(key, missing)):
                    raise _misspelt(given[key][:_LONGEST_WORD], meant[0])
        return data


class _Attribute(_Part):
    id: Annotated[_Id, _numbered("attr", highest=len(ATTRIBUTES))]
    value: _Number

    @model_validator(mode="before")
    @classmethod
    def _from_old_triple(cls, data: object) -> object:
        return dict(zip(("id", "value"), data, strict=False)) if isinstance(data, list) else data


class _Permanent(_Part):
    lost: _Number = 0
    redeemed: _Number = 0


class _Attributes(_Part):
    values: Annotated[list[_Attribute], FailFast()]
    lp: _Number = 0
    ae: _Number = 0
    kp: _Number = 0
    permanentlp: _Permanent = _Permanent()
    permanentae: _Permanent = _Permanent()
    permanentkp: _Permanent = _Permanent()


class _Trait(_Part):
    sid: _Id | int = ""
    tier: _Number = Field(default=1, validation_alias=AliasChoices("tier", "level"))


class FilePact(_Part):
    category: int
    level: int = 0
    domain: int | str = ""


class _Threshold(_Part):
    primary: _Id | Annotated[list[_Id], Field(max_length=2)] = ""
    """Such as ATTR_6_8, where these are not the technique's own."""
    threshold: _Number | Annotated[list[_Number], Field(max_length=2)]


class Item(_Part):
    name: str = ""
    combattechnique: _Id = ""
    at: _Number = 0
    pa: _Number = 0
    damagedicenumber: _Number = 0
    damagedicesides: _Number = 0
    damageflat: _Number = 0
    primarythreshold: _Threshold | None = None


class _Belongings(_Part):
    items: dict[str, Item] = {}


class _Rules(_Part):
    higherparadevalues: _Number = 0


class HeroFile(_Part):
    name: str
    r: _Id = ""
    attr: _Attributes
    activatable: dict[Annotated[_Id, _numbered("adv", "disadv", "sa")], Annotated[list[_Trait], FailFast()]] = {}
    talents: dict[Annotated[_Id, _numbered("tal")], _Number] = {}
    ct: dict[Annotated[_Id, _numbered("ct")], _Number] = {}
    spells: dict[str, Any] = {}
    liturgies: dict[str, Any] = {}
    belongings: _Belongings = _Belongings()
    rules: _Rules = _Rules()
    pact: FilePact | None = None

    def level(self, trait: str) -> int:
        return max((entry.tier for entry in self.activatable.get(trait, ())), default=0)


def tidy_name(name: str) -> str:
    return " ".join(name.split())[:80]
