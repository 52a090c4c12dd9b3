"""A hero at the table: the sheet, and all that changes in play."""

from typing import Annotated, Literal

from pydantic import Field

from tischrunde.schips import limits
from tischrunde.schips.rolls import AnyRoll, Camp
from tischrunde.schips.sheet import Sheet
from tischrunde.schips.terms import (
    FIGURES,
    LENT,
    Condition,
    Count,
    Energy,
    Level,
    Points,
    Record,
    Status,
    TalentId,
    Value,
)

BLESSING = "blessing"
Place = Literal["first", "last"]
Scope = Literal["roll", "next-roll", "action", "round"]
"""How long a situation lasts: for the open roll, through the coming one, until a roll begins, or for the round."""
Outcome = Literal["refunded", "substitute", "blocked", "spent"]


class Boon(Record):
    """What a Schip or a blessing has left on a hero, for good or ill."""

    source: str
    bonus: dict[Value, Points] = {}
    gift: list[TalentId] = []
    ignores: list[Condition] = []
    doubles: bool = False
    """Zustände count twice."""
    place: Place | None = None
    tireless: bool = False
    """No penalty for further defences."""
    rounds: Count = 0
    """The round ends that it has left. Without a fight, or without any, it lasts for rolls."""
    rolls: Count = 1
    counts: bool = False
    """It is the Schip use of the first check that it helps."""

    def touches(self, values: set[str], skill: str = "") -> bool:
        if self.bonus:
            return not values.isdisjoint(self.bonus)
        return skill in self.gift if self.gift else bool(self.ignores or self.doubles or self.tireless)


class Omen(Record):
    """The two special dice as they fell."""

    entity: str
    use: str
    faces: tuple[Count, Count]
    outcome: Outcome


class Substitution(Record):
    original: str
    options: list[str]


class Temptation(Record):
    entity: str
    words: str = ""


class Request(Record):
    """A paid use that waits for the game master's narration."""

    use: str
    target: str = ""
    note: str = ""


class Hero(Record):
    id: Annotated[str, Field(pattern=r"^hero-[1-9][0-9]{0,5}$")]
    sheet: Sheet
    pool: list[str] = []
    energies: dict[Energy, Points] = {}
    conditions: dict[Condition, Level] = {}
    statuses: list[Status] = []
    marked: bool = False
    """With the Makel, by other means than a soul pact."""
    penalty: Count = 0
    """Archdemons' dice rolled since the last regular regeneration of Schips."""
    dead: bool = False
    boons: list[Boon] = []
    roll: AnyRoll | None = None
    omen: Omen | None = None
    blocked: Scope | None = None
    lent: Count = 0
    """An ally's Schip is gone once this many further rolls have begun."""
    defences: Count = 0
    """In this round."""
    substitution: Substitution | None = None
    temptation: Temptation | None = None
    deal: Literal["choose", "draw", "pick"] | None = None
    camp: Camp | None = None
    """A regeneration phase that is still to be rolled."""
    requests: list[Request] = []
    prophesied: bool = False
    chosen_talents: list[TalentId] = []
    """Those named for a free choice of talents in this adventure."""

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def locked_out(self) -> bool:
        return self.penalty > 0

    @property
    def has_makel(self) -> bool:
        return self.marked or (self.sheet.pact is not None and self.sheet.pact.kind == "soul")

    @property
    def room(self) -> int:
        return self.sheet.schips - len(self.pool)

    @property
    def purse(self) -> list[str]:
        return [LENT, *self.pool] if self.lent else list(self.pool)

    @property
    def can_bless(self) -> bool:
        return not self.dead and "kap" in self.energies

    def span_of(self, energy: str) -> limits.Span:
        """Only LeP fall below 0."""
        return limits.Span(limits.POINTS.least if energy == "lep" else 0, self.sheet.energies[energy])

    def condition_penalty(self, boons: list[Boon]) -> int:
        ignored = {condition for boon in boons for condition in boon.ignores}
        levels = sum(level for condition, level in self.conditions.items() if condition not in ignored)
        return min(levels * (2 if any(boon.doubles for boon in boons) else 1), FIGURES.max_condition_penalty)

    def exchange(self, old: str, new: str) -> None:
        self.pool[self.pool.index(old)] = new

    def end_deal_if_full(self) -> None:
        self.deal = self.deal if self.room else None

    def begin_roll(self) -> None:
        self.roll, self.omen, self.lent = None, None, max(self.lent - 1, 0)
        if self.blocked != "round":
            self.blocked = "roll" if self.blocked == "next-roll" else None

    def close_roll(self) -> None:
        self.roll = self.omen = None
        if self.blocked == "roll":
            self.blocked = None

    def end_situation(self) -> None:
        self.blocked, self.lent = None, 0
        if self.roll is None or self.roll.kind != "night":
            self.close_roll()
