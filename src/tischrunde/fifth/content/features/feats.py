"""The SRD's one feat."""

from collections.abc import Iterable

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.grapple import Grapple
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import add_effect, announce, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.names import LINES
from tischrunde.fifth.terms import Cost

LINES["pin"] = Text("{actor} tries to pin {target}.")


class Grappler(Effect, kind="grappler"):
    label = Text("Grappler")
    text = Text("Advantage on attacks against a creature that you hold, and you can pin it.")

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if strike.target and strike.target.id in me.burdens:
            strike.roll.advantage.append(self.kind)

    def actions(self, fight: Fight, me: Creature) -> Iterable[Action]:
        return [Pin()] if fight.grappled_by(me) else ()


@answer("pin")
class Pin(Grapple):
    label = Text("Pin")
    hint = Text("Win another grapple contest, and both of you are restrained until the hold ends.")
    group = "feature"
    price = Cost.ACTION

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None if "grappler" in me.conditions else Text("{name} does not have that.", name=me.label)

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        if any(effect.kind == "pinning" and effect.subject == target.id for effect in me.effects):
            return Text("{name} is already pinned.", name=target.label)
        return None if target.id in me.burdens else Text("You are not holding {name}.", name=target.label)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        if target := (yield from self._overpower(fight, me)):
            add_effect(fight, target, Effect.of("pinned", source=me.id))
        yield from announce(fight, "attack", me)


class Pinned(Effect, kind="pinned"):
    label = Text("Pinned")
    text = Text("Restrained until the grapple ends.")
    conditions = ("restrained",)
    visible = True

    def began(self, fight: Fight, me: Creature) -> None:
        add_effect(fight, fight.creatures[self.source or ""], Effect.of("pinning", subject=me.id))

    def lapsed(self, me: Creature) -> bool:
        return not any(effect.kind == "grappled" and effect.source == self.source for effect in me.effects)

    def ended(self, fight: Fight, me: Creature) -> None:
        grappler = fight.creatures[self.source or ""]
        for effect in [effect for effect in grappler.effects if effect.kind == "pinning" and effect.subject == me.id]:
            end_effect(fight, grappler, effect)


class Pinning(Effect, kind="pinning"):
    label = Text("Pinning")
    text = Pinned.text
    conditions = ("restrained",)
    visible = True
