"""What a character's file says that it wears and carries."""

from functools import cache
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from tischrunde.core.files import InvalidError, Section, Slug, id_of, one_of
from tischrunde.core.text import Text
from tischrunde.core.vocabulary import Vocabulary
from tischrunde.fifth.equipment.items import ARMORS, CARRIED_WEAPONS, ITEMS

MOST_ATTUNED = 3

ItemName = Annotated[Slug, one_of(ITEMS)]


@cache
def _wearable(as_shield: bool) -> Vocabulary:
    return Vocabulary({key: armor for key, armor in ARMORS.items() if (armor.category == "shield") == as_shield})


def _worn(word: str, as_shield: bool) -> str:
    if word in ARMORS and (ARMORS[word].category == "shield") == as_shield:
        return word
    return id_of(word, _wearable(as_shield))


def _shield(value: bool | str) -> bool | str:
    return value if isinstance(value, bool) else _worn(value, True)


class Gear(Section):
    armor: Annotated[Slug, AfterValidator(lambda word: _worn(word, False))] | None = None
    shield: Annotated[bool | Slug, Field(union_mode="left_to_right"), AfterValidator(_shield)] = False
    """True for a plain one."""
    holding: Annotated[list[Annotated[Slug, one_of(CARRIED_WEAPONS)]], Field(max_length=2)] = []
    pack: dict[ItemName, Annotated[int, Field(ge=1, le=999)]] = {}
    attuned: Annotated[list[ItemName], Field(max_length=MOST_ATTUNED)] = []

    @model_validator(mode="after")
    def _can_be_borne(self) -> Self:
        if len(self.holding) + bool(self.shield) > 2:
            raise InvalidError(Text("A character has only two hands."))
        for item in self.attuned:
            if item not in self.belongings or not ITEMS[item].attunement or self.attuned.count(item) > 1:
                raise InvalidError(
                    Text("attuned: “{word}” must be carried, need attunement and stand here once.", word=item)
                )
        return self

    @property
    def shield_item(self) -> str | None:
        return self.shield if isinstance(self.shield, str) else "shield" if self.shield else None

    @property
    def belongings(self) -> list[str]:
        return list(filter(None, (self.armor, self.shield_item, *self.holding, *self.pack)))
