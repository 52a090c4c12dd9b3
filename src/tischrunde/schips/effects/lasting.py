"""Effects that leave something on a hero, or take something away."""

from typing import Annotated, Literal

from pydantic import Field

from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.schips import limits
from tischrunde.schips.effects.base import ELSEWHERE, Effect, Sharing, Wish, among
from tischrunde.schips.hero import Boon, Hero, Place, Scope
from tischrunde.schips.party import Fighter, Party
from tischrunde.schips.rolls import SkillRoll
from tischrunde.schips.scene import Scene
from tischrunde.schips.sheet import skill_label
from tischrunde.schips.terms import (
    COMBAT_CHECKS,
    CONDITIONS,
    ENERGIES,
    STATUSES,
    TALENTS,
    VALUES,
    Condition,
    Modifier,
    Status,
    TalentId,
    Value,
)

_CHECKS = {*COMBAT_CHECKS, "check", "spell"}
_PLACES = {"first": Text("acts first"), "last": Text("acts last")}
Few = Annotated[int, limits.FEW.field]


def describe_boon(boon: Boon) -> list[Text]:
    parts = [Text("{value} {change}", value=VALUES[key], change=format(by, "+")) for key, by in boon.bonus.items()]
    if boon.gift:
        parts.append(Text("aptitude for {talents}", talents=list(map(skill_label, boon.gift))))
    if len(boon.ignores) == len(CONDITIONS):
        parts.append(Text("ignores all conditions"))
    elif boon.ignores:
        parts.append(Text("ignores {conditions}", conditions=[CONDITIONS[key] for key in boon.ignores]))
    if boon.doubles:
        parts.append(Text("conditions count twice"))
    if boon.place:
        parts.append(_PLACES[boon.place])
    if boon.tireless:
        parts.append(Text("no penalty for further defences"))
    return parts


def grant(scene: Scene, hero: Hero, boon: Boon) -> None:
    if scene.party.fight is None:
        boon.rounds = 0
    hero.boons.append(boon)
    scene.tell("boon", hero, boon=boon.model_dump(mode="json", exclude_defaults=True))


def _lasting(what: object, lasts: str) -> Text:
    return Text("For this round: {what}.", what=what) if lasts == "round" else Text("Once: {what}.", what=what)


class Bonus(Effect):
    kind: Literal["bonus"] = "bonus"
    bonus: dict[Value, Modifier] = {}
    lep_dice: Annotated[int, Field(ge=0, le=10)] = 0
    """So many W6 more on the next regeneration of LeP."""
    ignores: list[Condition] = Field(default=[], max_length=len(CONDITIONS))
    ignores_all: bool = False
    doubles: bool = False
    place: Place | None = None
    tireless: bool = False
    lasts: Literal["roll", "round"] = "roll"

    @property
    def scope(self) -> Scope:
        before_a_roll = not _CHECKS.isdisjoint(self.bonus) or self.ignores_all
        return "next-roll" if before_a_roll and self.on == "self" else "action"

    @property
    def narrated(self) -> bool:
        return not {"sk", "zk"}.isdisjoint(self.bonus)  # No roll at the table is made against these.

    @property
    def for_the_round(self) -> bool:
        return self.lasts == "round" or self.place is not None  # No roll would ever use a place up.

    def _boon(self, use: str) -> Boon:
        return Boon(
            source=use,
            bonus=dict(self.bonus),
            ignores=list(CONDITIONS if self.ignores_all else self.ignores),
            doubles=self.doubles,
            place=self.place,
            tireless=self.tireless,
            rounds=int(self.for_the_round),
            counts=self.on == "self" and not _CHECKS.isdisjoint(self.bonus),
        )

    def describe(self) -> Text:
        rolled = Text("{value} {change}", value=VALUES["lep"], change=Text("+{dice}", dice=Formula(self.lep_dice, 6)))
        return _lasting([*describe_boon(self._boon("")), *[rolled] * bool(self.lep_dice)], self.lasts)

    def untimely(self, party: Party) -> Text | None:
        if self.place and (party.fight is None or party.fight.turn is not None):
            return Text("This is possible only at the start of a combat round.")
        return None

    def refusal(self, party: Party, hero: Hero, use: str) -> Text | None:
        if not self.lep_dice and any(boon.source == use for boon in hero.boons):
            return Text("This is in effect already.")
        if self.place and party.fight and not party.fight.fighter(hero.id):
            return Text("{name} is not in the fight.", name=hero.name)
        if self.ignores_all and not hero.conditions:
            return Text("{name} has no condition.", name=hero.name)
        return None

    def takes_a_used_check(self, hero: Hero) -> bool:
        helped = _CHECKS if "check" in self.bonus else _CHECKS.intersection(self.bonus)
        return bool(helped) and any(boon.counts and boon.touches({"check", *helped}) for boon in hero.boons)

    def apply(self, scene: Scene, hero: Hero, wish: Wish) -> None:
        boon = self._boon(wish.use)
        if self.lep_dice:
            boon.bonus["lep"] = boon.bonus.get("lep", 0) + sum(scene.roll(self.lep_dice, 6, VALUES["lep"]))
        grant(scene, hero, boon)

    def apply_to_npc(self, fighter: Fighter) -> None:
        fighter.place = self.place or fighter.place

    def repeat(self, scene: Scene, hero: Hero, wish: Wish) -> None:
        boon = hero.boons[-1]
        boon.rounds, boon.rolls = boon.rounds * 2, boon.rolls * 2


class Shared(Effect):
    """Points of bonus to hand out among companions."""

    kind: Literal["shared"] = "shared"
    on: Literal["self"] = "self"
    values: list[Value] = Field(min_length=1, max_length=4)
    total: Few
    each: Few
    lasts: Literal["roll", "round"] = "roll"

    def describe(self) -> Text:
        values = [VALUES[key] for key in self.values]
        share = Text(
            "{total} points of {values} for companions, at most {each} each",
            total=self.total,
            values=values,
            each=self.each,
        )
        return _lasting(share, self.lasts)

    def sharing(self, party: Party, hero: Hero) -> Sharing:
        slots: dict[str, tuple[Text | str, int]] = {
            f"{other.id}/{key}": (Text("{name}: {value}", name=other.name, value=VALUES[key]), self.each)
            for other in party.companions(hero)
            for key in self.values
            if key not in ENERGIES or key in other.energies
        }
        return Sharing(self.total, {**slots, ELSEWHERE: (Text("someone else"), self.total)})

    def apply(self, scene: Scene, hero: Hero, wish: Wish) -> None:
        for other in scene.party.companions(hero):
            if bonus := {key: share for key in self.values if (share := wish.shares.get(f"{other.id}/{key}"))}:
                grant(scene, other, Boon(source=wish.use, bonus=bonus, rounds=int(self.lasts == "round")))


class SharedGift(Effect):
    kind: Literal["shared-gift"] = "shared-gift"
    on: Literal["self"] = "self"
    companions: Few
    talents: list[TalentId] = Field(min_length=1, max_length=len(TALENTS))

    def describe(self) -> Text:
        return Text(
            "Up to {count} companions have an aptitude for one check of {talents}.",
            count=self.companions,
            talents=list(map(skill_label, self.talents)),
        )

    def sharing(self, party: Party, hero: Hero) -> Sharing:
        return among(party.companions(hero), self.companions)

    def apply(self, scene: Scene, hero: Hero, wish: Wish) -> None:
        for other in scene.party.companions(hero):
            if wish.shares.get(other.id):
                grant(scene, other, Boon(source=wish.use, gift=list(self.talents)))
                roll = other.roll
                if isinstance(roll, SkillRoll) and roll.skill in self.talents and not roll.botched:
                    other.boons.pop()
                    roll.gifts += 1


class Cure(Effect):
    kind: Literal["cure"] = "cure"
    statuses: list[Status] = Field(min_length=1, max_length=len(STATUSES))

    def _names(self) -> list[Text]:
        return [STATUSES[status] for status in self.statuses]

    def describe(self) -> Text:
        return Text("Ends: {statuses}.", statuses=self._names())

    def refusal(self, party: Party, hero: Hero, use: str) -> Text | None:
        if set(self.statuses).isdisjoint(hero.statuses):
            return Text("{name} has none of these: {statuses}.", name=hero.name, statuses=self._names())
        return None

    def apply(self, scene: Scene, hero: Hero, wish: Wish) -> None:
        if cured := [status for status in hero.statuses if status in self.statuses]:
            scene.tell("cured", hero, statuses=cured)
        hero.statuses = [status for status in hero.statuses if status not in self.statuses]
