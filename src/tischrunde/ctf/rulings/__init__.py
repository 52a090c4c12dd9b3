"""What a game master can rule, between two answers of a creature's turn."""

from tischrunde.ctf.rulings.base import Ruling, RulingField, RulingForm
from tischrunde.ctf.rulings.conditions import RemoveCondition, SetCondition
from tischrunde.ctf.rulings.hit_points import DealDamage, Heal
from tischrunde.ctf.rulings.rolls import AskCheck, AskSave
from tischrunde.ctf.rulings.spells import EndSpell, MasterPresent, Summon
from tischrunde.ctf.rulings.things import GiveItem, PlaceItem, SetPortal
from tischrunde.ctf.rulings.tokens import AddNpc, MoveToken

__all__ = [
    "RULINGS",
    "AddNpc",
    "AskCheck",
    "AskSave",
    "DealDamage",
    "EndSpell",
    "GiveItem",
    "Heal",
    "MasterPresent",
    "MoveToken",
    "PlaceItem",
    "RemoveCondition",
    "Ruling",
    "RulingField",
    "RulingForm",
    "SetCondition",
    "SetPortal",
    "Summon",
]

RULINGS: tuple[type[Ruling], ...] = (
    AskCheck, AskSave, DealDamage, Heal, SetCondition, RemoveCondition, MoveToken, AddNpc, GiveItem, PlaceItem,
    SetPortal, Summon, EndSpell,
)  # fmt: skip
