"""The Ghost Game: a deathmatch in which an eliminated PC fights on as an undead."""

from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.variants.deathmatch import Deathmatch
from tischrunde.fifth.bestiary.summoning import summon
from tischrunde.fifth.creature import Creature

_UNDEAD_FROM_LEVEL = {17: "wraith", 11: "ghost", 5: "wight", 3: "specter", 1: "zombie"}


class Ghost(Deathmatch):
    label = Text("Ghost Game")
    rule = Text(
        "Bring down every character of the other teams. Whoever is taken out of the game fights on as an undead."
    )
    concedes = True

    def stand_in(self, level: int) -> str:
        return next(kind for least, kind in _UNDEAD_FROM_LEVEL.items() if level >= least)

    def eliminated(self, contest: Contest, pc: Creature) -> None:
        summon(contest, self.stand_in(pc.sheet.level), pc.team, pc.square, place_of=pc)
