"""Powers that frighten, charm or kill by a look or a sound."""

from typing import ClassVar

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.actions.move import StandUp
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.combat.health import heal, kill
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.content.traits.afflicting import Ailment, afflict
from tischrunde.fifth.content.traits.moving import approach
from tischrunde.fifth.content.traits.powers import Power, inure, inured
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Happening
from tischrunde.fifth.effects.lasting import end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.terms import Cost
from tischrunde.grid.squares import Square


class FrightfulPresence(Power, kind="frightful-presence"):
    label = Text("Frightful Presence")
    text = Text("Enemies nearby who see it make a save or are frightened. It works once on each.")
    needs_sight = spares_allies = True
    inures = "always"


class HorrorNimbus(FrightfulPresence, kind="horror-nimbus"):
    label = Text("Horror Nimbus")
    magical = True


class Moan(Power, kind="moan"):
    label = Text("Moan")
    text = Text("Whoever hears it nearby makes a save or is frightened for a round.")
    needs_hearing = True
    inures = "on-success"


class Scare(Power, kind="scare"):
    label = Text("Scare")
    text = Text("One creature makes a save or is frightened.")


class DreadfulGlare(Power, kind="dreadful-glare"):
    label = Text("Dreadful Glare")
    text = Text("One creature makes a save or is frightened for a round, and paralysed too if it fails by 5.")
    needs_sight = magical = True
    inures = "on-success"


class DeathGlare(Power, kind="death-glare"):
    label = Text("Death Glare")
    text = Text("A frightened creature makes a save or drops to 0 hit points.")
    needs_sight = magical = True


class ParalysingTentacles(Power, kind="paralysing-tentacles"):
    label = Text("Tentacles")
    text = Text("A creature that it holds makes a save or is poisoned and paralysed.")


class DrainingKiss(Power, kind="draining-kiss"):
    label = Text("Draining Kiss")
    text = Text("A creature that it has charmed takes damage, and loses as many maximum hit points.")
    magical = True


class ConsumeLife(Power, kind="consume-life"):
    label = Text("Consume Life")
    text = Text("A creature that is down makes a save or dies, which heals the monster.")
    price = Cost.BONUS

    def unleash(self, fight: Fight, me: Creature, targets: list[Creature], square: Square) -> Flow[None]:
        # It feeds once on anyone who is down. Else the healing would tell the dying from the dead.
        figures, victim = self.figures(me), targets[0]
        if inured(victim, self.kind, me):
            fight.tell("unaffected", target=victim)
        elif not (yield from afflict(fight, me, victim, figures, self.kind, magical=True)) and figures.bonus:
            kill(fight, victim)
            inure(fight, victim, self.kind, me.id)
            heal(fight, me, Amount().roll(fight, me, self.kind, figures.bonus))


class Beguiled(Ailment, kind="beguiled"):
    label = Text("Beguiled")
    text = Text("Charmed while the charmer lives. Saves again whenever the charmer’s side hurts it.")
    conditions: ClassVar[tuple[str, ...]] = ("charmed",)

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        if blow.source and blow.source.side == fight.creatures[self.source or ""].side:
            yield from self.shake_off(fight, me)

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        if not fight.creatures[self.source or ""].takes_room:
            end_effect(fight, me, self)
        yield from ()


class Charm(Power, kind="beguile"):
    label = Text("power::Charm")
    text = Text("One creature makes a save or is charmed. An earlier victim of its kind goes free.")
    needs_sight = magical = True
    inures = "on-success"

    def unleash(self, fight: Fight, me: Creature, targets: list[Creature], square: Square) -> Flow[None]:
        yield from super().unleash(fight, me, targets, square)
        charms = [(c, e) for c in fight.creatures.values() for e in c.effects if _is_mine(e, "beguiled", me)]
        if any(victim in targets for victim, _ in charms):
            for victim, charm in charms:
                if victim not in targets and victim.sheet.creature_type == targets[0].sheet.creature_type:
                    end_effect(fight, victim, charm)


class FeyCharm(Charm, kind="fey-charm"):
    label = Text("Fey Charm")


class Lured(Ailment, kind="lured"):
    label = Text("Lured")
    text = Text("Charmed and incapacitated, and walks to the singer. Saves again each turn and when others hurt it.")
    conditions = ("charmed", "incapacitated")
    wears_off = True

    def takes_turn(self, fight: Fight, me: Creature) -> Flow[bool]:
        if StandUp().unavailable(fight, me) is None:
            StandUp().apply(fight, me)
        yield from approach(fight, me, fight.creatures[self.source or ""], me.movement_left)
        return True

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        if blow.source is None or blow.source.id != self.source:
            yield from self.shake_off(fight, me)

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        singer = fight.creatures[self.source or ""]
        if not singer.able or fight.silenced(singer):
            end_effect(fight, me, self)
        elif actor is singer and happening == "turn-start":
            singer.budget.bonus = False
        yield from ()

    def ended(self, fight: Fight, me: Creature) -> None:
        inure(fight, me, "luring-song", self.source)


class LuringSong(Power, kind="luring-song"):
    label = Text("Luring Song")
    text = Text("Humanoids and giants who hear it make a save or are lured. Singing on takes the bonus action.")
    needs_hearing = spares_allies = magical = True
    inures = "on-success"

    def affects(self, fight: Fight, me: Creature, victim: Creature) -> bool:
        return "lured" not in victim.conditions and super().affects(fight, me, victim)


def _is_mine(effect: Effect, kind: str, me: Creature) -> bool:
    return effect.kind == kind and effect.source == me.id
