"""Channel Divinity, which cleric and paladin share, and being turned."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.actions.basic import Dodge
from tischrunde.fifth.actions.compulsion import Compulsion, take_action
from tischrunde.fifth.actions.grapple import Escape
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.combat.rolls import save
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.features import Feature
from tischrunde.fifth.effects.lasting import add_effect, end_all
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.senses import hears, sees

TURNING_FEET = 30


class ChannelDivinity(Feature, kind="channel-divinity"):
    label = Text("Channel Divinity")
    text = Text("Fuels the powers of your domain or oath. The uses come back with a short rest.")
    recovers = "short"

    def uses(self, me: Creature) -> int:
        level = me.sheet.level_in("cleric")
        return 1 + (level >= 6) + (level >= 18)


class Turned(Compulsion, kind="turned"):
    label = Text("Turned")
    text = Text("Flees on each of its turns and takes no reactions, until it takes damage.")
    visible = True

    def shape(self, me: Creature) -> None:
        me.abilities.add("no-reactions")
        me.fears.add(self.source or "")

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        end_all(fight, me, self.kind)
        yield from ()

    def takes_turn(self, fight: Fight, me: Creature) -> Flow[bool]:
        start = me.square
        if (grapple := me.effect("grappled")) and grapple.source:
            yield from take_action(fight, me, Escape(grapple.source))
        yield from self.drive(fight, me)
        if me.square == start:
            yield from take_action(fight, me, Dodge())
        return True


def fail_against_turning(
    fight: Fight, me: Creature, dc: int, purpose: str, types: tuple[str, ...]
) -> Flow[list[Creature]]:
    """Those of these types that see or hear the prayer make their saves. A ghost that fails loses its host."""
    end_all(fight, me, "hidden")
    failed = []
    for body in fight.around(me, TURNING_FEET):
        possession = body.effect("possessed")
        other = fight.creatures[possession.source or ""] if possession else body
        if other.sheet.creature_type not in types:
            continue
        if not (sees(fight, body, me) or hears(fight, body, me, TURNING_FEET)):
            continue
        fight.fought(me, other)
        if other.immune_to("turned"):
            fight.tell("unaffected", target=body)
        elif not (yield from save(fight, other, "wis", dc, purpose, against=("turned",), source=me, magical=True)):
            end_all(fight, body, "possessed")
            failed.append(other)
    return failed


def turn(fight: Fight, me: Creature, other: Creature) -> None:
    add_effect(fight, other, Effect.of("turned", source=me.id, turns=10, clock=me.id))
