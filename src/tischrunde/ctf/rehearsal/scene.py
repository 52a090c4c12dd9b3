"""The key of one rehearsal."""

from dataclasses import dataclass

from tischrunde.ctf.rehearsal.kit import Kit
from tischrunde.ctf.rehearsal.stage import Stage
from tischrunde.fifth.action import Action
from tischrunde.fifth.creature import Creature


@dataclass(frozen=True)
class Scene:
    """An action, and the moment at which it is tried."""

    kit: Kit
    action: Action
    after: tuple[Action, ...] = ()
    """What is done first, of which the first is the Attack action."""
    accepts: tuple[str, str] | None = None
    """A chance that is taken: its policy and the option."""

    def stage(self, *extras: Creature, armed: bool = False, far: bool = False, foe: str = "humanoid") -> Stage:
        stage = Stage(self.kit, *extras, armed=armed, far=far, foe=foe)
        me = stage.me
        for action in self.after:
            stage.do(me, action)
            me.budget.attacks, me.budget.interaction, me.budget.light_attack = 0, True, ""
            del me.weapons[armed:]
        stage.fight.events.clear()
        stage.asked.clear()
        stage.accepts = dict([self.accepts]) if self.accepts else {}
        return stage
