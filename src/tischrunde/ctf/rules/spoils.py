"""Taking treasures, and looting the unconscious and the dead."""

from collections.abc import Iterator, Sequence

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.ctf.contest import contest_of
from tischrunde.ctf.state import Treasure
from tischrunde.fifth.action import Action, AtCreature
from tischrunde.fifth.actions.gear import actions_left, unbuckle
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.equipment.attunement import acquired, bereft
from tischrunde.fifth.equipment.items import ARMORS, ITEMS
from tischrunde.fifth.equipment.treasure_tables import RARITIES, treasures_of
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.prompts import choose
from tischrunde.fifth.terms import Cost


class SpoilsRules(Effect, kind="spoils-rules"):
    """Every creature in a match has this."""

    label = Text("Treasures and loot")

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        if _treasure_at(fight, me):
            yield TakeTreasure()
        if any(not other.conscious for other in fight.known_to(me)):
            yield Loot()


def _treasure_at(fight: Fight, me: Creature) -> Treasure | None:
    return next(
        (t for t in contest_of(fight).state.treasures if t.square in me.squares and not t.taken and not me.altitude),
        None,
    )


@answer("take-treasure")
class TakeTreasure(Action):
    label = Text("Take the treasure")
    group = "objective"
    price = Cost.OBJECT

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None if _treasure_at(fight, me) else Text("No treasure lies on this square.")

    def apply(self, fight: Fight, me: Creature) -> None:
        treasure = _treasure_at(fight, me)
        table: Sequence[str] = contest_of(fight).scenario.treasure_table
        assert treasure is not None
        item, rolled = treasure.item, None
        while item is None or item in RARITIES:
            table = treasures_of(item) if item else table
            rolled = fight.roll(me, len(table), "treasure", secret=True) if len(table) > 1 else None
            item = table[(rolled or 1) - 1]
        treasure.taken = True
        me.gain(item, ITEMS[item].portion)
        fight.look()
        fight.tell("treasure", me, secret={"item": item, "rolled": rolled, "sides": len(table)})
        acquired(fight, me, item)


@answer("loot")
class Loot(AtCreature):
    """What the target carries is a secret until the action is spent, so the item is asked for afterwards."""

    label = Text("Loot")
    hint = Text("Take one item from an unconscious or dead creature, or work on getting its armour off.")
    group = "item"
    on_bodies = True

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        return Text("{name} is not unconscious.", name=target.label) if target.conscious else None

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        target = fight.creatures[self.target]
        options = {item: ITEMS[item].label for item in target.pack}
        for worn in filter(None, (target.shield, target.armor)):
            left = actions_left(target, worn, ARMORS[worn].actions_to_doff)
            options[f"worn:{worn}"] = Text("Take off: {item}. {left}", item=ITEMS[worn].label, left=left)
        if not options:
            fight.tell("loot", me, target, item=None)
            return
        item = yield from choose(fight, me, "loot", Text("What do you take from {name}?", name=target.label), options)
        if item not in target.pack:
            unbuckle(fight, me, target, item.removeprefix("worn:"))
            return
        count = target.pack[item] if ITEMS[item].bundled else 1
        spent = target.pass_on_charges(item)
        target.lose(item, count)
        me.gain(item, count)
        fight.tell("loot", me, target, item=item)
        if ITEMS[item].kind:
            bereft(fight, target)
        acquired(fight, me, item, spent)
