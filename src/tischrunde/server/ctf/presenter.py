"""A seat's messages: its feed, its decision, the state of the table and the chat."""

from functools import lru_cache
from typing import TYPE_CHECKING

from tischrunde.core.decision import Answer, Offer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.ctf.rulings import RulingForm
from tischrunde.ctf.viewing.audience import told_to
from tischrunde.fifth.action import Action, Preview
from tischrunde.fifth.actions.gear import remedies
from tischrunde.fifth.decisions import ActionDecision, TurnDecision
from tischrunde.fifth.prompts import CreatureDecision
from tischrunde.fifth.terms import GAME_MASTER
from tischrunde.server.ctf.chat import TABLE
from tischrunde.server.ctf.dice import Die
from tischrunde.server.ctf.edition import Writer, turn_label
from tischrunde.server.ctf.press import Edition
from tischrunde.server.ctf.requests import Claim, Rewind, StandIn
from tischrunde.server.ctf.roster import describe_settings, present_line, present_pause, present_roster, seat_name
from tischrunde.server.ctf.timeline import turns_of
from tischrunde.server.live import Message, Presenter, Request, StaleError
from tischrunde.words.language import Language
from tischrunde.words.roll_labels import roll_label

if TYPE_CHECKING:
    from tischrunde.server.ctf.table import Table


_as_data = lru_cache(4096)(Answer.to_data)


def _same(one: object, other: object) -> bool:
    return one is other or one == other


class MatchPresenter(Presenter):
    def __init__(self, table: "Table", seat: str, language: Language) -> None:
        super().__init__(language)
        self._table, self._seat, self._say = table, seat, language.sentence
        self._begin()

    def _due_edition(self) -> Edition:
        table = self._table
        return table.press.edition(table.match, table.seating.viewer(self._seat), self.language)

    def _begin(self) -> None:
        self._edition = self._due_edition()
        self._told = 0
        self._sheets: dict[str, Message] = {}
        self._heard: int | None = None
        self._view: Message | None = None
        self._asking: object = None
        self._asked: tuple[CreatureDecision | None, Message | None] = (None, None)
        self._status: Message | None = None
        self._status_key: object = None

    def welcome(self) -> Message:
        table, seat = self._table, self._seat
        master = seat == GAME_MASTER
        return {
            **self.greeting(table.GAME),
            "role": "player" if seat in table.seating.players else "master" if master else "spectator",
            "name": self._say(seat_name(table, seat)),
            "team": table.seating.team(seat),
            **self._edition.writer.setting(self._edition.feed.view),
            "rulings": [self._form(form) for form in table.match.ruling_offers()] if master else [],
        }

    def news(self) -> list[Message]:
        # After a rewind, or when spectators are let in on more or less, the seat starts afresh.
        afresh = self._edition is not self._due_edition()
        if afresh:
            self._begin()
        messages = (self.welcome() if afresh else None, self.status(), self.update(), self.chat())
        return [message for message in messages if message]

    def update(self) -> Message | None:
        """Nothing is sent unless something has changed for this seat. The first update has the whole log."""
        table, edition = self._table, self._edition
        edition.catch_up(table.match)
        events, questions = edition.events[self._told :], self._questions()
        sheets = {}
        if edition.sheets != self._sheets:
            sheets = {key: sheet for key, sheet in edition.sheets.items() if not _same(sheet, self._sheets.get(key))}
        seconds = table.due() if table.seating.settings.clock and (questions["decision"] or questions["die"]) else None
        asking = (questions, seconds is not None and table.seating.settings.clock)
        # That a question is gone is no news: it would tell that the answer has led to someone else's prompt.
        newly_asked = any(questions.values()) and asking != self._asking
        if not (events or sheets or newly_asked or not _same(edition.view, self._view)):
            return None
        self._told, self._view, self._sheets, self._asking = len(edition.events), edition.view, edition.sheets, asking
        news = {"events": events, "sheets": sheets, "view": edition.view}
        return {"type": "update", **news, **questions, "seconds": seconds and round(seconds, 1)}

    def _questions(self) -> Message:
        table, seat, asking = self._table, self._seat, self._table.asking
        awaited = asking.awaited
        decision, die = (table.decision_of(seat), table.die_of(seat)) if seat in asking.seats else (None, None)
        if decision is not self._asked[0]:
            self._asked = (decision, self._decision(decision) if decision else None)
        known = awaited and not (decision or die) and (seat == GAME_MASTER or table.seating.team(seat) == awaited.side)
        waiting = awaited.creature if awaited and known else None
        return {"decision": self._asked[1], "die": self._die(die) if die else None, "waitingFor": waiting}

    def status(self) -> Message | None:
        table, seating, seat = self._table, self._table.seating, self._seat
        key = (seating, table.present, table.trouble, self._view and self._view["round"])
        if key == self._status_key:
            return None
        own = [pc for pc, owner in seating.claims.items() if owner == seat]
        self._status_key, roster = key, present_roster(table, self.language)
        for character in (character for team in roster for character in team["characters"]):
            pc = character["id"]
            character["mine"] = pc in own
            character["mayClaim"] = Claim(pc).permits(table, seat)
            character["mayToggleBot"] = StandIn(pc, pc not in seating.stand_ins).permits(table, seat)
            character["policies"] = self._policies(pc) if pc in own else []
        status = {
            "type": "table",
            "started": seating.started,
            **present_pause(table, seat, self.language),
            "trouble": table.trouble and self._say(table.trouble),
            "settings": seating.settings.model_dump(),
            "settingsText": self.language.say(describe_settings(seating.settings)),
            "teams": roster,
            "rematch": bool(seating.rematch and table.store.table(seating.rematch)),
            "number": seating.rulings if seat == GAME_MASTER else 0,
        }
        previous, self._status = self._status, status
        return None if status == previous else status

    def chat(self) -> Message | None:
        """Pings are for those who are there."""
        table, joining = self._table, self._heard is None
        if self._heard == table.chat.count:
            return None
        heard, self._heard = self._heard or 0, table.chat.count
        lines = [
            present_line(table, line, self.language)
            for line in table.chat.since(heard)
            if self._seat == GAME_MASTER or line["to"] in (TABLE, table.seating.team(self._seat))
            if not (joining and line["kind"] == "ping")
        ]
        return {"type": "chat", "lines": lines, "old": joining} if lines else None

    def preview(self, request: Request) -> Message:
        table, given = self._table, Answer.from_data(request.answer)
        if isinstance(given, Rewind) and self._seat == GAME_MASTER:
            turns = turns_of(table.play.events, table.play.marks)
            return {"turns": [{"turn": t.snapshot, "label": self._say(turn_label(table.match, t))} for t in turns]}
        decision = table.decision_of(self._seat, request.number)
        if decision is None:
            raise StaleError
        refusal, preview = decision.refusal(given), Preview()
        if refusal is None and isinstance(decision, ActionDecision) and isinstance(given, Action):
            preview = decision.preview(given)
        texts = {"notes": list(map(self._say, preview.notes)), "warnings": list(map(self._say, preview.warnings))}
        shapes = {key: getattr(preview, key) for key in ("path", "area", "affected", "threats")}
        return {"refusal": refusal and self._say(refusal), **texts, **shapes}

    def _policies(self, pc: str) -> list[Message]:
        chosen = self._table.seating.policies.get(pc, {})
        policies = self._table.match.policies(pc).items()
        return [{"key": key, "label": self._say(label), "policy": chosen.get(key, "ask")} for key, label in policies]

    def _form(self, form: RulingForm) -> Message:
        fields = [
            {
                **{name: getattr(field, name) for name in ("name", "kind", "least", "most", "default", "optional")},
                "label": self._say(field.label),
                "choices": {value: self._say(label) for value, label in field.choices.items()},
            }
            for field in form.fields
        ]
        return {"do": form.do, "label": self._say(form.label), "fields": fields}

    def _die(self, die: Die) -> Message:
        match, feed = self._table.match, self._edition.feed
        name, dice = die.cast[die.creature][0], Formula(1, die.sides)
        question = Text("{name} rolls {dice}: {purpose}", name=name, dice=dice, purpose=roll_label(die.label))
        told = [*feed.held_back, *told_to(feed.viewer, match, die.events)]
        events = Writer(match, feed.viewer, self.language, die.cast).events(told)
        return {
            "creature": die.creature,
            "roll": die.number,
            "sides": die.sides,
            "question": self._say(question),
            "soFar": [event["text"] for event in events if "text" in event][-2:],
        }

    def _decision(self, decision: CreatureDecision) -> Message:
        offers = decision.offers()
        message: Message = {
            "number": decision.number,
            "creature": decision.creature,
            "topic": decision.topic,
            "outlastsPause": decision.discreet,
            "policy": decision.policy if self._table.seating.claims.get(decision.creature) == self._seat else None,
            "question": self._say(decision.question),
            "offers": [self._offer(offer, offers) for offer in offers],
        }
        if isinstance(decision, TurnDecision):
            own = self._edition.feed.view.own[decision.creature]
            budget = own.budget
            message["left"] = {
                "movement": own.movement,
                "movementName": self.language.say(Feet(own.movement)),
                "actions": budget.action + budget.quick_action + budget.attacks,
                "bonus": budget.bonus,
                "object": budget.interaction,
                "reaction": own.reaction,
            }
        return message

    def _offer(self, offer: Offer, offers: list[Offer]) -> Message:
        aim, say = offer.aim, self._say
        return {
            "answer": _as_data(offer.answer),
            "group": offer.group,
            "cost": offer.cost,
            "aim": aim and {"field": aim.field, "choices": list(aim.choices), "most": aim.most, "repeats": aim.repeats},
            "label": say(offer.label),
            "section": offer.section and say(offer.section),
            "variant": offer.variant and say(offer.variant),
            "hint": offer.hint and say(offer.hint),
            "refusal": offer.refusal and say(offer.refusal),
            "remedies": remedies(offer, offers),
        }
