"""Moving a creature, and adding an NPC."""

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.rules import order
from tischrunde.ctf.rulings.base import SQUARE, TARGET, Ruling, RulingField
from tischrunde.ctf.scenarios.draft import MAX_NPCS
from tischrunde.fifth.bestiary.monsters import MONSTER_LABELS
from tischrunde.fifth.bestiary.summoning import next_number
from tischrunde.fifth.surroundings.movement import arrive, relocate
from tischrunde.fifth.terms import NPCS
from tischrunde.grid.squares import Square, square_name

MOST_NPCS = MAX_NPCS + 20
"""In one match, the dead included. So even the fullest scenario leaves room for some."""


@answer("rule-move")
class MoveToken(Ruling):
    """It arrives on the ground as if pushed there: at no cost and provoking nothing, but into whatever is there."""

    target: str = ""
    square: Square = ()

    label = Text("Move a creature")
    fields = (TARGET, SQUARE)

    def unfit(self, contest: Contest) -> Text | None:
        target = contest.creatures[self.target]
        return None if target.altitude and target.square == self.square else _taken(contest, self.square)

    def perform(self, contest: Contest) -> Flow[None]:
        target = contest.creatures[self.target]
        target.clinging = target.budget.run = 0
        relocate(contest, target, self.square, 0, "ruling", ruling=self.do)
        yield from arrive(contest, target, None)


@answer("rule-npc")
class AddNpc(Ruling):
    """It rolls initiative at once, without waiting to be discovered."""

    monster: str = ""
    square: Square = ()

    label = Text("Add an NPC")

    @classmethod
    def fields_in(cls, contest: Contest) -> tuple[RulingField, ...]:
        monsters = contest.scenario.monsters
        names = {key: MONSTER_LABELS.get(key) or monsters[key].label for key in monsters}
        return RulingField("monster", Text("Kind of NPC"), "choice", names), SQUARE

    def unfit(self, contest: Contest) -> Text | None:
        if sum(creature.team == NPCS for creature in contest.creatures.values()) >= MOST_NPCS:
            return Text("A match can have at most {most} NPCs.", most=MOST_NPCS)
        return _taken(contest, self.square)

    def apply(self, contest: Contest) -> None:
        monster = contest.scenario.monsters[self.monster]
        npc = monster.spawn(next_number(contest, monster.id), self.square, contest.shared_features)
        npc.alert = True
        contest.add(npc)
        contest.tell("ruling", npc, ruling=self.do, square=self.square)
        order.join(contest, contest.state, npc)


def _taken(contest: Contest, square: Square) -> Text | None:
    occupant = contest.occupant(square)
    return Text("{name} is on {square}.", name=occupant.label, square=square_name(square)) if occupant else None
