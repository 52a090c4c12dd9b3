"""Puts one answer together in steps: a kind, an offer of that kind, and its aim."""

from enum import Enum
from typing import Literal

from tischrunde.core.decision import Answer, Offer
from tischrunde.ctf.viewing.views import View
from tischrunde.fifth.prompts import CreatureDecision
from tischrunde.grid.squares import Square, square_name
from tischrunde.rl.actions import DONE, FIRST_CREATURE, FIRST_OPTION, KINDS, MORE, OPTIONS, Layout
from tischrunde.rl.offers import legal_offers


class Control(Enum):
    DONE = "No further target"
    MORE = "More options"


Choice = list[Offer] | Offer | str | Square | Control
"""The offers of a kind, one offer, a target, a square, or neither."""
Stage = Literal["kind", "offer", "aim"]


class Choosing:
    """Every path through the `choices` ends in a legal answer, and every legal offer and aim has a path."""

    choices: dict[int, Choice]
    """By action."""
    stage: Stage

    def __init__(self, decision: CreatureDecision, layout: Layout, view: View) -> None:
        self.decision, self._layout, self._rows = decision, layout, layout.rows(view)
        self.offer: Offer | None = None
        self.picks: list[str | Square] = []
        kinds: dict[int, list[Offer]] = {}
        for offer in legal_offers(decision, view):
            kinds.setdefault(KINDS.index(kind_of(offer)), []).append(offer)
        if len(kinds) == 1:
            self._ask("offer", {}, [*kinds.popitem()[1]])
        else:
            self._ask("kind", {**kinds}, [])

    def take(self, action: int) -> Answer | None:
        """One of the `choices`. Gives the answer once it is complete."""
        match choice := self.choices[action]:
            case Control.MORE:
                self._show(self._start + OPTIONS if self._start + OPTIONS < len(self._listed) else 0)
                return None
            case Control.DONE:
                return self._aimed()
            case [Offer() as offer] | (Offer() as offer):
                self.offer = offer
                return self._aim() if offer.aim else offer.answer
            case list():
                self._ask("offer", {}, [*choice])
                return None
            case _:
                self.picks.append(choice)
                return self._aim()

    def describe(self, action: int) -> str:
        match choice := self.choices[action]:
            case Control():
                return choice.value
            case list():
                return kind_of(choice[0])
            case Offer():
                return f"{choice.label} ({choice.variant})" if choice.variant else str(choice.label)
            case str():
                return choice
            case _:
                return square_name(choice)

    def _aim(self) -> Answer | None:
        assert self.offer is not None and self.offer.aim is not None
        aim = self.offer.aim
        picks = aim.choices
        if self.picks:  # The offer has tested each target alone, but not beside the others.
            further = picks if len(self.picks) < aim.most else ()
            fresh = (pick for pick in further if aim.repeats or pick not in self.picks)
            picks = [pick for pick in fresh if self.decision.refusal(self._aimed(pick)) is None]
            if not picks:
                return self._aimed()
        numbered: dict[int, Choice] = {DONE: Control.DONE} if self.picks else {}
        listed: list[Choice] = []
        for pick in picks:
            if aim.field == "square":
                numbered[self._layout.square_action(pick)] = pick
            elif pick in self._rows:
                numbered[FIRST_CREATURE + self._rows.index(pick)] = pick
            else:
                listed.append(pick)
        self._ask("aim", numbered, listed)
        return None

    def _aimed(self, *more: str) -> Answer:
        assert self.offer is not None and self.offer.aim is not None
        return self.offer.aim.fill(self.offer.answer, *self.picks, *more)

    def _ask(self, stage: Stage, numbered: dict[int, Choice], listed: list[Choice]) -> None:
        """What has no number of its own is `listed` among the options, a page at a time."""
        self.stage, self._numbered, self._listed = stage, numbered, listed
        self._show(0)

    def _show(self, start: int) -> None:
        self._start = start
        self.choices = self._numbered | dict(enumerate(self._listed[start : start + OPTIONS], FIRST_OPTION))
        if len(self._listed) > OPTIONS:
            self.choices[MORE] = Control.MORE


def kind_of(offer: Offer) -> str:
    return offer.answer.do if offer.answer.do in KINDS else "other"
