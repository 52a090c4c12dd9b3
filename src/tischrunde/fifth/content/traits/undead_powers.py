"""The special actions of ghost and wraith."""

from collections.abc import Iterator
from dataclasses import replace

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action, AtCreature
from tischrunde.fifth.bestiary.summoning import nearest_free, summon
from tischrunde.fifth.combat.rolls import save
from tischrunde.fifth.content.traits.powers import inure, inured, recharge, toggle
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import SETS, Effect, Switch
from tischrunde.fifth.effects.features import Feature, FeatureUse
from tischrunde.fifth.effects.lasting import add_effect, end_all, end_concentration, end_effect, let_go
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.senses import sees
from tischrunde.fifth.terms import Cost, Life

GHOST_DC = 13
MOST_SPECTERS = 7


class Etherealness(Feature, kind="etherealness"):
    label = Text("Etherealness")
    text = Text("Step into the Ethereal Plane or back. There you are still seen, but neither affect nor are affected.")


class Ethereal(Switch, kind="ethereal"):
    label = Text("Ethereal")
    text = Text("Can be seen, but neither affects nor is affected by anything on the other plane.")
    visible = True

    def began(self, fight: Fight, me: Creature) -> None:
        let_go(fight, me, forced=False)

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        handles_things = action.needs_body and not isinstance(action, AtCreature | FeatureUse)
        return Text("That is on the other plane.") if handles_things else None


@answer("etherealness")
class ChangePlane(FeatureUse, of="etherealness"):
    def apply(self, fight: Fight, me: Creature) -> None:
        toggle(fight, me, "ethereal")


class HorrifyingVisage(Feature, kind="horrifying-visage"):
    label = Text("Horrifying Visage")
    text = Text(
        "The living who see you within {feet} make a Wisdom save or are frightened. The ageing has no effect here.",
        feet=Feet(60),
    )

    def ratings(self, me: Creature) -> list[object]:
        return [Text("DC {dc}", dc=GHOST_DC)]


class Horrified(Effect, kind="horrified"):
    label = HorrifyingVisage.label
    text = Text("Frightened, with a new Wisdom save at the end of each turn.")
    conditions = ("frightened",)
    stacks = True

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        if (yield from save(fight, me, "wis", GHOST_DC, "horrifying-visage", against=self.conditions)):
            end_effect(fight, me, self)

    def ended(self, fight: Fight, me: Creature) -> None:
        inure(fight, me, "horrifying-visage", self.source)


@answer("horrifying-visage")
class ShowVisage(FeatureUse, of="horrifying-visage"):
    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        fight.tell("feature", me, feature=self.do)
        for other in list(fight.creatures.values()):
            spared = (
                other.sheet.creature_type == "undead" or other.ethereal != me.ethereal or inured(other, self.do, me)
            )
            if spared or me.feet_to(other) > 60 or not other.conscious or not sees(fight, other, me):
                continue
            if (yield from save(fight, other, "wis", GHOST_DC, self.do, against=Horrified.conditions)):
                inure(fight, other, self.do, me.id)
            else:
                add_effect(fight, other, Effect.of("horrified", source=me.id, turns=10, clock=me.id))


class Possession(Feature, kind="possession"):
    label = Text("Possession")
    text = Text("A humanoid next to you makes a Charisma save, or you take over its body. Recharges on a 6 on a d6.")

    def uses(self, me: Creature) -> int:
        return 1

    def turn_started(self, fight: Fight, me: Creature) -> None:
        recharge(fight, me, self.kind, 6)

    def ratings(self, me: Creature) -> list[object]:
        return [Text("DC {dc}", dc=GHOST_DC)]


class Possessed(Effect, kind="possessed"):
    """`source` is the ghost, and `notes` are its side and mind."""

    label = Text("Possessed")
    text = Text("A ghost moves this body on its own turn, until it leaves or the body goes down.")
    visible = True
    order = SETS

    def shape(self, me: Creature) -> None:
        me.side, me.mind = self.notes
        me.immunities.update(("charmed", "frightened"))

    def lapsed(self, me: Creature) -> bool:
        return me.life is not Life.UP

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        yield LeaveBody()

    def ended(self, fight: Fight, me: Creature) -> None:
        ghost = fight.creatures[self.source or ""]
        me.sheet, me.own_sheet = me.own_sheet or me.sheet, None
        ghost.square = nearest_free(fight, me.square)
        ghost.life, ghost.host = Life.UP, None
        me.refresh()
        fight.changed(ghost)
        fight.place(ghost, ghost.square, 0)
        fight.tell("rises", ghost)
        inure(fight, me, "possession", ghost.id)


@answer("possession")
class Possess(FeatureUse, AtCreature, of="possession"):
    hostile = True

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        spent = self.do in me.resources and not me.left(self.do)
        return Text("It has not recharged yet.") if spent else super().unavailable(fight, me)

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        fits = target.sheet.creature_type == "humanoid" and target.life is Life.UP and target.own_sheet is None
        return (
            None
            if fits and target.side != me.side and sees(fight, me, target)
            else Text("{name} cannot be possessed.", name=target.label)
        )

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        body = fight.creatures[self.target]
        me.spend(self.do)
        fight.tell("feature", me, body, feature=self.do)
        if inured(body, self.do, me) or self.do in body.immunities:
            fight.tell("unaffected", target=body)
        elif (yield from save(fight, body, "cha", GHOST_DC, self.do)):
            inure(fight, body, self.do, me.id)
        else:
            _take_over(fight, me, body)


def _take_over(fight: Fight, ghost: Creature, body: Creature) -> None:
    end_concentration(fight, body)
    let_go(fight, body)
    let_go(fight, ghost, forced=False)
    sheet = body.own_sheet = body.sheet
    body.sheet = replace(
        sheet,
        scores={**sheet.scores, **{ability: ghost.scores[ability] for ability in ("int", "wis", "cha")}},
        features=tuple(feature for feature in sheet.features if feature not in sheet.class_features),
        saves=(),
        skills={},
        training=(),
        spells=(),
        slots=(),
        pact_slots=(0, 0),
        attacks=1,
    )
    fight.rouse(body)
    add_effect(fight, body, Effect.of("possessed", source=ghost.id, notes=(ghost.side, ghost.mind)))
    body.hp = min(body.hp, body.max_hp)  # A class feature may have raised the maximum.
    ghost.life, ghost.host = Life.OUT, body.id
    fight.changed(ghost)


@answer("leave-body")
class LeaveBody(Action):
    label = Text("Leave the body")
    hint = Text("Ends the possession, and this turn.")
    group = "feature"
    price = Cost.BONUS
    needs_body = False

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None if "possessed" in me.conditions else Text("{name} does not have that.", name=me.label)

    def apply(self, fight: Fight, me: Creature) -> None:
        end_all(fight, me, "possessed")


class CreateSpecter(Feature, kind="create-specter"):
    label = Text("Create Specter")
    text = Text(
        "A humanoid within {feet} that died in the last ten rounds rises as a specter on your side.", feet=Feet(10)
    )


class Thrall(Effect, kind="thrall"):
    label = Text("Thrall")
    text = Text("Serves a wraith, which can have seven such.")


@answer("create-specter")
class RaiseSpecter(FeatureUse, AtCreature, of="create-specter"):
    feet = 10
    on_bodies = True

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        thralls = sum(e.kind == "thrall" and e.source == me.id for c in fight.creatures.values() for e in c.effects)
        return super().unavailable(fight, me) or (Thrall.text if thralls >= MOST_SPECTERS else None)

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        fits = target.sheet.creature_type == "humanoid" and target.effect("fresh-corpse")
        return None if fits else Text("{name} is no fresh humanoid corpse.", name=target.label)

    def apply(self, fight: Fight, me: Creature) -> None:
        corpse = fight.creatures[self.target]
        fight.tell("feature", me, corpse, feature=self.do)
        end_all(fight, corpse, "fresh-corpse")
        add_effect(fight, summon(fight, "specter", me.side, corpse.square, me), Effect.of("thrall", source=me.id))
