"""The Ready action: pick an action and a trigger now, aim it when the trigger comes."""

from collections.abc import Iterator
from typing import Literal, get_args

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions import cast
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.grapple import Grapple, Shove
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.budget import Budget
from tischrunde.fifth.combat.means import draw, weapons_of
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.decisions import Pass, Reaction
from tischrunde.fifth.effects.effect import Effect, Happening
from tischrunde.fifth.effects.lasting import add_effect, end_concentration, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.casting import begin_casting, countered, give_away
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.prompts import choose
from tischrunde.fifth.terms import Cost

Trigger = Literal["step", "attack", "open"]
_TRIGGERS = {
    "step": Text("When an enemy moves"),
    "attack": Text("When an enemy attacks or casts"),
    "open": Text("When an enemy opens a door or window"),
}
_CANCEL = {"": Text("Cancel")}
_BODILY: dict[str, Action] = {
    "grapple": Grapple(),
    "shove": Shove(to="prone"),
    "push": Shove(to="away"),
    "move": Move(),
}


@answer("unleash")
class Unleash(Cast):
    """Releases a readied spell, which was paid for when it was readied."""

    def cost(self, fight: Fight, me: Creature) -> Cost:
        return Cost.REACTION

    def level(self, me: Creature) -> int:
        return self.slot or 0

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None if me.effect("readied") and me.concentration == self.spell else Text("No such spell is readied.")

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        return self.unleash(fight, self._casting(fight, me, fight.closed))


def _readiable(fight: Fight, me: Creature) -> Iterator[tuple[str, Action]]:
    """What can be readied, by a name that can be stored. Features add theirs by marking it `can_be_readied`."""
    yield from ((weapon, Attack(weapon=weapon)) for weapon in weapons_of(me))
    yield from ((way.key(), way) for way in cast.templates(fight, me) if _takes_an_action(me, way))
    for effect in me.hooks["actions"]:
        yield from ((action.key(), action) for action in effect.actions(fight, me) if action.can_be_readied)
    yield from _BODILY.items()


def _takes_an_action(me: Creature, way: Cast) -> bool:
    return SPELLS[way.spell].time is Cost.ACTION is me.spell(way.spell).time and not way.via


def _named(fight: Fight, me: Creature, name: str) -> Action | None:
    key, *details = name.split("/")
    if key not in me.sheet.spells:
        return _BODILY.get(name) or next((action for key, action in _readiable(fight, me) if key == name), None)
    slot = int(details.pop()) if details and details[-1] in "123456789" and len(details[-1]) == 1 else 0
    way = Cast(key, slot=slot, option="/".join(details))
    return way if SPELLS[key].time is Cost.ACTION else None


@answer("ready")
class Ready(Action):
    what: str = ""
    """Asked for if left out."""
    trigger: Trigger | None = None
    """Asked for if left out."""

    label = Text("Ready")
    hint = Text("Act with your reaction when a trigger comes. A spell is paid for now and held with concentration.")

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if not self.what:
            return None
        action = _named(fight, me, self.what)
        if action is None or (isinstance(action, Cast) and not _takes_an_action(me, action)):
            return Text("That cannot be readied.")
        return None if isinstance(action, Move) else action.unavailable(fight, me)

    def completed(self, fight: Fight, me: Creature) -> Flow["Ready | None"]:
        """Asks for what was left out, or gives None if the player backs out. A turn calls this before it pays."""
        what = self.what or (yield from _ask_what(fight, me))
        if not what:
            return None
        question = Text("What does {name} wait for?", name=me.label)
        picked = self.trigger or (yield from choose(fight, me, "trigger", question, _TRIGGERS | _CANCEL))
        return next((Ready(what, trigger) for trigger in get_args(Trigger) if trigger == picked), None)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        action = _named(fight, me, self.what)
        assert action is not None
        assert self.trigger is not None
        readied = Effect.of("readied", source=me.id, subject=self.what, notes=(self.trigger,), turns=1, clock=me.id)
        if isinstance(action, Attack) and action.weapon in me.pack and action.weapon not in me.weapons:
            me.budget.interaction = False
            draw(fight, me, action.weapon)
        if isinstance(action, Cast):
            end_concentration(fight, me)
            spell, slot = me.spell(action.spell), action.level(me)
            begin_casting(fight, me, spell, slot)
            if spell.attack:  # Its roll comes later, but it is cast now.
                give_away(fight, me, spell)
            if (yield from countered(fight, me, spell, slot)):
                return
            me.concentration, readied.concentration = action.spell, True
        add_effect(fight, me, readied)


def _ask_what(fight: Fight, me: Creature) -> Flow[str]:
    """First the weapon or spell, and then, if there are several ways, its slot or option."""
    families: dict[str, list[tuple[str, Action]]] = {}
    for key, action in _readiable(fight, me):
        if Ready(key).unavailable(fight, me) is None:
            families.setdefault(str(action.title(fight, me)), []).append((key, action))
    titles = {key: action.title(fight, me) for (key, action), *_ in families.values()}
    question = Text("What does {name} ready?", name=me.label)
    picked = yield from choose(fight, me, "ready", question, titles | _CANCEL)
    if not picked or len(family := families[str(title := titles[picked])]) == 1:
        return picked
    ways = {key: action.variant(fight, me) or title for key, action in family}
    return (yield from choose(fight, me, "ready", Text("{name}: which way?", name=title), ways | _CANCEL))


class Readied(Effect, kind="readied"):
    label = Text("Readied action")
    text = Text("You are asked when the trigger comes and the action has a target.")
    visible = True

    def lapsed(self, me: Creature) -> bool:
        return not me.able

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        if happening not in self.notes or actor.side == me.side or not me.can_react or fight.state.active == me.id:
            return
        action = _named(fight, me, self.subject)
        if action is None or not fight.line_clear(me, actor):
            return
        if isinstance(action, Cast):
            action = Unleash(action.spell, slot=action.slot, option=action.option)
        me.budget = Budget()
        question = Text("{name} has readied an action, and {actor} triggers it.", name=me.label, actor=actor.label)
        reaction = Reaction(fight, me, "readied", question, [action])
        if not fight.find(me, actor.id) or (offer := reaction.offer(action)).refusal:
            return
        # Anything but a blow at the one who triggers it needs aiming, which no standing answer can do.
        blow = offer.aim.fill(action, actor.id) if offer.aim and actor.id in offer.aim.choices else None
        if blow and actor.id in blow.harms():
            reaction.allow_policy("readied", blow, Pass())
        if aimed := (yield from reaction.ask()):
            end_effect(fight, me, self, used=True)
            yield from aimed.perform(fight, me)
            fight.revision += 1


def templates(fight: Fight, me: Creature) -> Iterator[Action]:
    yield Ready()
