"""A seat's messages. A player is sent their own hero, and of the others only what lies in the open."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from tischrunde.core.decision import Answer, RefusedError
from tischrunde.core.text import Text
from tischrunde.schips.campaign import UnconfirmedError
from tischrunde.schips.choices import tempters
from tischrunde.schips.commands import Check, SkillCheck
from tischrunde.schips.commands.undo import undoable
from tischrunde.schips.scene import DiceNeededError
from tischrunde.schips.secrecy import facts_for, in_the_open, known_in_full
from tischrunde.schips.terms import GAME_MASTER
from tischrunde.server.live import Message, Presenter, Request
from tischrunde.server.schips.glossary import present_glossary, present_lore
from tischrunde.server.schips.heroes import HeroWriter
from tischrunde.server.schips.log import Log
from tischrunde.server.schips.rolls import RollWriter
from tischrunde.words.language import Language

if TYPE_CHECKING:
    from tischrunde.server.schips.table import SchipsTable

LINES_ON_JOINING = 200


class SchipsPresenter(Presenter):
    def __init__(self, table: "SchipsTable", seat: str, language: Language) -> None:
        super().__init__(language)
        self._table, self._seat, self._master = table, seat, seat == GAME_MASTER
        self._log = Log(seat, language)
        self._sent: Message = {}

    def welcome(self) -> Message:
        return {
            **self.greeting(self._table.GAME),
            "seat": self._seat,
            "master": self._master,
            "glossary": present_glossary(self.language),
        }

    def news(self) -> list[Message]:
        return [update] if (update := self.update()) else []

    def update(self) -> Message | None:
        """Of the view, only the parts that have changed."""
        campaign = self._table.campaign
        seated = self._master or self._seat in campaign.state.heroes
        lines, struck = self._log.news(campaign, LINES_ON_JOINING) if seated else ([], [])
        view = self._view() if seated else {"gone": True}
        changed = {key: part for key, part in view.items() if key not in self._sent or self._sent[key] != part}
        self._sent = view
        return {"type": "update", "view": changed, "lines": lines, "struck": struck} if changed or lines else None

    def preview(self, request: Request) -> Message:
        check, state = Answer.from_data(request.answer), self._table.campaign.state
        if not isinstance(check, SkillCheck | Check) or not check.permits(state, self._seat):
            raise RefusedError(Text("The referee does not understand this answer."))
        if refusal := check.refusal(state):
            return {"refusal": self.language.sentence(refusal)}
        hero = state.heroes[check.hero]
        prospect = check.prospect(state, hero)
        assert prospect is not None
        odds = RollWriter(state, self.language).odds(
            check.odds(hero, prospect), "skill" if isinstance(check, SkillCheck) else "d20"
        )
        modifiers = [{"label": self.language.sentence(label), "amount": amount} for label, amount in prospect.modifiers]
        return {"refusal": None, "targets": prospect.targets, "modifiers": modifiers, "odds": odds}

    def refusal(self, error: RefusedError) -> Message:
        message = super().refusal(error)
        if isinstance(error, UnconfirmedError):
            message["code"] = "unconfirmed"
        elif isinstance(error, DiceNeededError):
            lore = self._table.campaign.state.lore
            so_far = [self._log.line(event, lore)["text"] for event in error.events if facts_for(event, self._seat)]
            dice = {"count": error.dice.count, "sides": error.dice.sides, "entity": error.entity}
            message.update(code="dice-needed", dice=dice, soFar=so_far)
        return message

    def _view(self) -> Message:
        table, say = self._table, self.language.sentence
        state = table.campaign.state
        writer = HeroWriter(state, self.language)
        own = known_in_full(state, self._seat)
        view: Message = {
            "gone": False,
            "name": state.name,
            "number": table.answered.get(self._seat, 0),
            "trouble": table.trouble and say(table.trouble),
            "party": [asdict(in_the_open(hero)) for hero in state.heroes.values()],
            "fight": self._fight(),
            "lore": present_lore(state, self.language, self._master),
            **{f"sheet:{hero.id}": writer.sheet(hero) for hero in own},
            **{f"hero:{hero.id}": writer.hero(hero) for hero in own},
        }
        if self._master:
            changes = table.campaign.changes
            view["undoable"] = [c.events[0] for index, c in enumerate(changes) if c.events and undoable(changes, index)]
            view["bag"] = state.bag
            view["tempters"] = {hero.id: tempters(state, hero) for hero in own}
        return view

    def _fight(self) -> Message | None:
        state = self._table.campaign.state
        order = [
            {"id": f.id, "name": f.name, "initiative": f.initiative, "place": state.place(f)} for f in state.order()
        ]
        return {"round": state.fight.round, "turn": state.fight.turn, "order": order} if state.fight else None
