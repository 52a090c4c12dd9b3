"""Effects on a roll that lies on the table."""

from typing import Annotated, Literal

from pydantic import Field

from tischrunde.core.text import Text
from tischrunde.schips import limits
from tischrunde.schips.effects.base import Effect, Wish
from tischrunde.schips.hero import Hero, Scope
from tischrunde.schips.odds import DICE_SETS, Odds, roll_odds
from tischrunde.schips.party import Party
from tischrunde.schips.regeneration import morning_after
from tischrunde.schips.rolls import D20Roll, DamageRoll, NightRoll, SkillRoll, passes, quality
from tischrunde.schips.scene import Scene
from tischrunde.schips.sheet import skill_label
from tischrunde.schips.terms import COMBAT_CHECKS, FIGURES, TALENTS, D20Check, TalentId

NOT_ON_A_BOTCH = Text("Nothing mends a botch.")
_NEEDS_SKILL_CHECK = Text("This needs a skill check that has been rolled.")
_REROLL = Text("Reroll")


def current_odds(hero: Hero) -> Odds | None:
    """Of the open roll, if no further Schip is used on it."""
    match hero.roll:
        case SkillRoll() as roll:
            return roll_odds(roll)
        case D20Roll() as roll:
            return Odds.of([int(roll.succeeded)])
        case DamageRoll() as roll:
            return Odds.of([roll.total()])
        case NightRoll() as roll:
            return Odds.of([_night_gain(hero, roll, roll.dice)])
    return None


def confirmation(scene: Scene, die: int) -> int | None:
    return scene.roll(1, 20, Text("Confirmation roll"))[0] if die in (1, 20) else None


def _night_gain(hero: Hero, roll: NightRoll, dice: dict[str, int]) -> int:
    return sum(morning_after(hero, roll.camp, dice).energies.values()) - sum(hero.energies.values())


class OnRoll(Effect):
    @property
    def scope(self) -> Scope:
        return "roll" if self.on == "self" else "action"

    def takes_a_used_check(self, hero: Hero) -> bool:
        return hero.roll is not None and hero.roll.uses > 0


class Rerolling(OnRoll):
    def repeat(self, scene: Scene, hero: Hero, wish: Wish) -> None:
        assert hero.roll is not None
        hero.roll.encore = wish.use


class Reroll(Rerolling):
    kind: Literal["reroll"] = "reroll"

    def describe(self) -> Text:
        return Text("One to three dice of a check are rerolled, and the new result stands.")

    def refusal(self, party: Party, hero: Hero, use: str) -> Text | None:
        if not isinstance(hero.roll, SkillRoll | D20Roll):
            return Text("This needs a check that has been rolled.")
        return NOT_ON_A_BOTCH if hero.roll.botched else None

    def dice_choices(self, hero: Hero) -> list[tuple[int, ...]]:
        return DICE_SETS if isinstance(hero.roll, SkillRoll) else [(0,)]

    def odds(self, hero: Hero, dice: tuple[int, ...], repeated: bool) -> Odds:
        if isinstance(hero.roll, SkillRoll):
            return roll_odds(hero.roll, dice, encore=repeated)
        assert isinstance(hero.roll, D20Roll)
        faces = [int(passes(face, hero.roll.target)) for face in range(1, 21)]
        once = Odds.of(faces)
        # A second try follows any failure, except a 20 whose confirmation fails too.
        retried = (faces.count(0) - 1 + once.success) / 20 * once.success
        return Odds.of([0]).mixed(Odds.of([1]), once.success + retried) if repeated else once

    def apply(self, scene: Scene, hero: Hero, wish: Wish) -> None:
        roll, faces = hero.roll, scene.roll(len(wish.dice), 20, _REROLL)
        if isinstance(roll, SkillRoll):
            for index, face in zip(wish.dice, faces, strict=True):
                roll.dice[index] = face
        else:
            assert isinstance(roll, D20Roll)
            roll.die, roll.confirmation, roll.improved = faces[0], confirmation(scene, faces[0]), 0
        scene.report_roll("rerolled", hero)


class RerollDamage(Rerolling):
    kind: Literal["reroll-damage"] = "reroll-damage"

    def describe(self) -> Text:
        return Text("One d6 of a damage roll is rerolled.")

    def refusal(self, party: Party, hero: Hero, use: str) -> Text | None:
        fits = isinstance(hero.roll, DamageRoll) and hero.roll.sides == 6
        return None if fits else Text("This needs a damage roll with a d6.")

    def dice_choices(self, hero: Hero) -> list[tuple[int, ...]]:
        assert isinstance(hero.roll, DamageRoll)
        return [(index,) for index in range(len(hero.roll.dice))]

    def odds(self, hero: Hero, dice: tuple[int, ...], repeated: bool) -> Odds:
        roll, totals = hero.roll, []
        assert isinstance(roll, DamageRoll)
        for face in range(1, 7):
            lowest, *rest = sorted(face if index in dice else old for index, old in enumerate(roll.dice))
            again = repeated and lowest <= 3
            totals += [roll.total([second if again else lowest, *rest]) for second in range(1, 7)]
        return Odds.of(totals)

    def apply(self, scene: Scene, hero: Hero, wish: Wish) -> None:
        assert isinstance(hero.roll, DamageRoll)
        [hero.roll.dice[wish.dice[0]]] = scene.roll(1, 6, _REROLL)
        scene.report_roll("rerolled", hero)


class RerollRegeneration(Rerolling):
    kind: Literal["reroll-regeneration"] = "reroll-regeneration"

    def describe(self) -> Text:
        return Text("A regeneration die is rerolled, and the new result stands.")

    def refusal(self, party: Party, hero: Hero, use: str) -> Text | None:
        return None if isinstance(hero.roll, NightRoll) else Text("This needs a regeneration roll.")

    def dice_choices(self, hero: Hero) -> list[tuple[int, ...]]:
        assert isinstance(hero.roll, NightRoll)
        return [(index,) for index, energy in enumerate(hero.roll.dice) if energy not in hero.roll.steady]

    def odds(self, hero: Hero, dice: tuple[int, ...], repeated: bool) -> Odds:
        roll = hero.roll
        assert isinstance(roll, NightRoll)
        energy = list(roll.dice)[dice[0]]
        return Odds.of(_night_gain(hero, roll, {**roll.dice, energy: face}) for face in range(1, 7))

    def apply(self, scene: Scene, hero: Hero, wish: Wish) -> None:
        assert isinstance(hero.roll, NightRoll)
        [hero.roll.dice[list(hero.roll.dice)[wish.dice[0]]]] = scene.roll(1, 6, _REROLL)
        scene.report_roll("rerolled", hero)


class Quality(OnRoll):
    kind: Literal["quality"] = "quality"
    qs: Annotated[int, Field(ge=-5, le=5)]

    def describe(self) -> Text:
        return Text("{change} QL on a successful skill check.", change=format(self.qs, "+"))

    def refusal(self, party: Party, hero: Hero, use: str) -> Text | None:
        if not isinstance(hero.roll, SkillRoll):
            return _NEEDS_SKILL_CHECK
        if not hero.roll.qs:
            return Text("The check has failed.")
        limit = FIGURES.max_qs if self.qs > 0 else 1
        return Text("The check is at QL {qs} already.", qs=limit) if hero.roll.qs == limit else None

    def odds(self, hero: Hero, dice: tuple[int, ...], repeated: bool) -> Odds:
        assert isinstance(hero.roll, SkillRoll)
        return roll_odds(hero.roll.model_copy(update={"qs_bonus": self._bonus(hero.roll, 1 + repeated)}))

    def _bonus(self, roll: SkillRoll, times: int = 1) -> int:
        # Counted from the QS as it stands: what the cap has cut off cushions no loss.
        return roll.qs - quality(roll.dice, roll.targets, roll.value) + self.qs * times

    def apply(self, scene: Scene, hero: Hero, wish: Wish) -> None:
        assert isinstance(hero.roll, SkillRoll)
        hero.roll.qs_bonus = self._bonus(hero.roll)
        scene.report_roll("changed", hero)


class Gift(OnRoll):
    """A Begabung for this check, and more QS if it then succeeds."""

    kind: Literal["gift"] = "gift"
    qs: Annotated[int, limits.MORE_QS.field] = 0
    talents: list[TalentId] = Field(default=[], max_length=len(TALENTS))
    free_choice: Annotated[int, Field(ge=0, le=len(TALENTS))] = 0
    max_fw: Annotated[int, limits.RATING.field] = limits.RATING.most

    def describe(self) -> Text:
        return Text("Aptitude and +{qs} QL on a check of {talents}.", qs=self.qs, talents=self._talents())

    def _talents(self) -> object:
        if not self.free_choice:
            return [skill_label(talent) for talent in self.talents]
        return Text(
            "one of {count} talents of your choice, up to SR {value}", count=self.free_choice, value=self.max_fw
        )

    def refusal(self, party: Party, hero: Hero, use: str) -> Text | None:
        roll, chosen = hero.roll, hero.chosen_talents
        if not isinstance(roll, SkillRoll):
            return _NEEDS_SKILL_CHECK
        if roll.skill not in (TALENTS if self.free_choice else self.talents) or roll.value > self.max_fw:
            return Text("This helps only with {talents}.", talents=self._talents())
        if self.free_choice and roll.skill not in chosen and len(chosen) >= self.free_choice:
            return Text("In this adventure, the choice was {talents}.", talents=list(map(skill_label, chosen)))
        return NOT_ON_A_BOTCH if roll.botched else None

    def odds(self, hero: Hero, dice: tuple[int, ...], repeated: bool) -> Odds:
        roll = hero.roll
        assert isinstance(roll, SkillRoll)
        return roll_odds(roll.model_copy(update={"gifts": roll.gifts + 1, "qs_bonus": roll.qs_bonus + self.qs}))

    def apply(self, scene: Scene, hero: Hero, wish: Wish) -> None:
        roll = hero.roll
        assert isinstance(roll, SkillRoll)
        roll.gifts, roll.qs_bonus = roll.gifts + 1, roll.qs_bonus + self.qs
        if self.free_choice and roll.skill not in hero.chosen_talents:
            hero.chosen_talents.append(roll.skill)
        scene.report_roll("changed", hero)


class OnD20(OnRoll):
    check: D20Check

    @property
    def label(self) -> Text:
        return COMBAT_CHECKS.get(self.check, Text("Attribute check"))

    def refusal(self, party: Party, hero: Hero, use: str) -> Text | None:
        if not isinstance(hero.roll, D20Roll) or hero.roll.check != self.check:
            return Text("This needs a roll for: {check}.", check=self.label)
        return NOT_ON_A_BOTCH if hero.roll.botched else self._pointless(hero.roll)

    def _pointless(self, roll: D20Roll) -> Text | None:
        return None


class Improve(OnD20):
    kind: Literal["improve"] = "improve"
    by: Annotated[int, Field(ge=1, le=10)]

    def describe(self) -> Text:
        return Text("{check}: the die improves by up to {amount}.", check=self.label, amount=self.by)

    def _pointless(self, roll: D20Roll) -> Text | None:
        return Text("The check has succeeded already.") if roll.succeeded else None

    def odds(self, hero: Hero, dice: tuple[int, ...], repeated: bool) -> Odds:
        assert isinstance(hero.roll, D20Roll)
        return Odds.of([int(passes(hero.roll.die, hero.roll.target, hero.roll.improved + self.by))])

    def apply(self, scene: Scene, hero: Hero, wish: Wish) -> None:
        assert isinstance(hero.roll, D20Roll)
        hero.roll.improved += self.by
        scene.report_roll("changed", hero)


class Critical(OnD20):
    kind: Literal["critical"] = "critical"

    def describe(self) -> Text:
        return Text("{check}: a success becomes a confirmed critical hit.", check=self.label)

    def _pointless(self, roll: D20Roll) -> Text | None:
        if not roll.succeeded:
            return Text("The check has failed.")
        return Text("The hit is critical already.") if roll.critical else None

    def apply(self, scene: Scene, hero: Hero, wish: Wish) -> None:
        assert isinstance(hero.roll, D20Roll)
        hero.roll.made_critical = True
        scene.report_roll("changed", hero)
