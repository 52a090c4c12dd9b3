"""What a game master needs for the spells that are left to a ruling."""

from tischrunde.core.decision import answer
from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.rulings.base import SQUARE, TARGET, Ruling, RulingField
from tischrunde.ctf.rulings.tokens import MOST_NPCS, AddNpc
from tischrunde.fifth.bestiary.monsters import MONSTER_LABELS
from tischrunde.fifth.bestiary.summoning import summon
from tischrunde.fifth.effects.lasting import end_concentration
from tischrunde.grid.squares import Square


@answer("master-present")
class MasterPresent(Ruling):
    """The table's own step when a game master has come or gone, so that a match resumes with the same offers."""

    present: bool = False

    fields = ()

    def apply(self, contest: Contest) -> None:
        contest.state.mastered = self.present


@answer("rule-end-spell")
class EndSpell(Ruling):
    target: str = ""

    label = Text("End a creature’s concentration")
    fields = (TARGET,)

    def unfit(self, contest: Contest) -> Text | None:
        target = contest.creatures[self.target]
        return None if target.concentration else Text("{name} is not concentrating.", name=target.label)

    def apply(self, contest: Contest) -> None:
        target = contest.creatures[self.target]
        contest.tell_only([target.side], "ruling", target=target.id, ruling=self.do)
        end_concentration(contest, target)


@answer("rule-summon")
class Summon(Ruling):
    """It fights for the summoner's team, whose players play it, and acts right after the summoner."""

    target: str = ""
    monster: str = ""
    square: Square = ()

    label = Text("Summon an ally")

    @classmethod
    def fields_in(cls, contest: Contest) -> tuple[RulingField, ...]:
        monsters = RulingField("monster", Text("Kind of NPC"), "choice", MONSTER_LABELS)
        return RulingField("target", Text("Summoned by"), "creature"), monsters, SQUARE

    def unfit(self, contest: Contest) -> Text | None:
        if self.target not in contest.state.order:
            return Text("{name} is not in the turn order yet.", name=contest.creatures[self.target].label)
        if len(contest.creatures) - len(contest.pcs) >= MOST_NPCS:
            return Text("A match can have at most {most} NPCs.", most=MOST_NPCS)
        return AddNpc(self.monster, self.square).unfit(contest)

    def apply(self, contest: Contest) -> None:
        summoner = contest.creatures[self.target]
        contest.tell("ruling", target=summoner, ruling=self.do)
        summon(contest, self.monster, summoner.team, self.square, place_of=summoner)
