"""The creatures of a scenario, as they are before the first turn."""

from collections import Counter
from dataclasses import dataclass

from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.ctf.variants import variants
from tischrunde.fifth.bestiary.monsters import MONSTERS, Monster
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.terms import NPCS
from tischrunde.grid.squares import Square
from tischrunde.words.creatures import emblem_of


@dataclass(frozen=True, slots=True)
class Figure:
    creature: Creature
    monster: Monster | None = None

    @property
    def emblem(self) -> str:
        sheet = self.creature.sheet
        return f"type-{sheet.creature_type}" if self.monster and sheet.kind not in MONSTERS else emblem_of(sheet.kind)


def monster_figure(monster: Monster, number: int, square: Square = (0, 0), team: str = NPCS) -> Figure:
    return Figure(monster.spawn(number, square, team=team), monster)


def pcs_of(scenario: Scenario) -> list[Figure]:
    return [Figure(pc.spawn("", team.id, (0, 0))) for team in scenario.teams for pc in team.characters]


def npcs_of(scenario: Scenario) -> list[Figure]:
    """Numbered as in a match."""
    monsters, numbers, figures = scenario.monsters, Counter[str](), []
    for npc in scenario.npcs:
        numbers[npc.monster] += 1
        figures.append(monster_figure(monsters[npc.monster], numbers[npc.monster], npc.at))
    return figures


def stand_ins_of(scenario: Scenario, pcs: list[Figure]) -> list[Figure]:
    """What the variant lets fight on for eliminated PCs."""
    numbers, figures = Counter[str](), []
    for pc in pcs:
        if kind := variants()[scenario.variant].stand_in(pc.creature.sheet.level):
            numbers[kind] += 1
            figures.append(monster_figure(MONSTERS[kind], numbers[kind], team=pc.creature.team))
    return figures
