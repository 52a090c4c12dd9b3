"""Inspiration, earned by fighting an NPC alone."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.ctf.state import Duel, MatchState
from tischrunde.fifth.combat.rolls import Roll
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import add_effect, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.names import name_of
from tischrunde.fifth.prompts import confirm
from tischrunde.fifth.terms import Life


class Inspiration(Effect, kind="inspiration"):
    label = Text("Inspiration")
    text = Text("You are asked before each attack, check and save whether to spend it for advantage.")

    def before_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if roll.advantage:
            return
        question = Text("Spend {name}’s Inspiration for advantage ({roll})?", name=me.label, roll=name_of(roll.purpose))
        if (yield from confirm(fight, me, "inspiration", question)):
            roll.advantage.append(self.kind)
            end_effect(fight, me, self)


def note_fight(state: MatchState, pc: Creature, npc: Creature) -> None:
    rivals = [duel for duel in state.duels if duel.npc == npc.id and duel.pc != pc.id]
    for duel in rivals:
        duel.spoiled = True
    if not any(duel.pc == pc.id and duel.npc == npc.id for duel in state.duels):
        state.duels.append(Duel(pc.id, npc.id, joined=bool(rivals)))


def award(fight: Fight, state: MatchState, pc: Creature) -> None:
    """At the start of a PC's turn. Finishing off an NPC that another PC was fighting is not defeating it alone."""
    duels = [duel for duel in state.duels if duel.pc == pc.id]
    if not duels:
        return
    state.duels = [duel for duel in state.duels if duel.pc != pc.id]
    alone = any(not duel.spoiled and not (duel.joined and fight.creatures[duel.npc].life is Life.OUT) for duel in duels)
    if alone and pc.effect("inspiration") is None:
        fight.tell_only([pc.side], "fought-alone", actor=pc.id)
        add_effect(fight, pc, Effect.of("inspiration"))
