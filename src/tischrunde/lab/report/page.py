"""The report as one HTML page that needs neither a script nor a network."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, partial
from math import ceil
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tischrunde.core.text import Feet, Text
from tischrunde.ctf.summary import COLUMNS
from tischrunde.ctf.teams import team_name
from tischrunde.ctf.variants import variants
from tischrunde.fifth.equipment.treasure_tables import TREASURES
from tischrunde.fifth.terms import NPCS
from tischrunde.grid.squares import square_name
from tischrunde.lab.figures import Record, hq_figures, records
from tischrunde.lab.findings import REASONS, Findings
from tischrunde.lab.report.plan import SHADES, from_above, heat, plan_of
from tischrunde.lab.report.wording import CAVEAT, ENDINGS, decimal, percentage, run_facts
from tischrunde.lab.tally import NO_HQ
from tischrunde.lab.verdict import TOLERANCE, hq_name, judge
from tischrunde.words.language import Language

_MOST_BARS = 16
_CHARTED = 0.98
"""The last bar of the rounds takes the longest matches, which would otherwise squeeze the rest."""


@dataclass(frozen=True, slots=True)
class _Bar:
    label: str
    counts: dict[str, int]
    total: int


@dataclass(frozen=True, slots=True)
class _HeatMap:
    title: Text
    hue: str
    shades: dict[int, str]
    peak: float
    """The darkest shade's count in a match."""


def page(findings: Findings, language: Language) -> str:
    scenario, everyone = findings.job.scenario, records(findings)
    return (
        _templates()
        .get_template("report.html")
        .render(
            _=language.gettext,
            say=language.sentence,
            decimal=partial(decimal, language),
            percent=partial(percentage, language),
            distance=lambda feet: language.say(Feet(round(feet / 10) * 10)),
            team_name=team_name,
            hq_name=partial(hq_name, findings),
            square_name=square_name,
            language=language,
            findings=findings,
            scenario=scenario,
            variant=variants()[scenario.variant].label,
            facts=run_facts(findings),
            caveat=CAVEAT,
            verdict=judge(findings),
            tolerance=TOLERANCE,
            endings=ENDINGS,
            bars=_bars(findings),
            plan=plan_of(scenario),
            shades=SHADES,
            heat_maps=_heat_maps(findings),
            hq_figures=[hq_figures(findings, hq) for hq in findings.hqs],
            records=everyone,
            columns={key: name for key, name in COLUMNS.items() if _anyone_did(everyone, key)},
            npcs=[record for record in everyone if record.side == NPCS],
            npc_counts=Counter(scenario.monsters[npc.monster].id for npc in scenario.npcs),
            treasures=_treasures(findings),
        )
    )


@cache
def _templates() -> Environment:
    loader = FileSystemLoader(Path(__file__).parent)
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def _anyone_did(everyone: list[Record], column: str) -> bool:
    return any(record.means[column] for record in everyone if record.side != NPCS)


def _bars(findings: Findings) -> list[_Bar]:
    """For each span of rounds, how many matches ended in each way. Draws at the round limit do not stretch it."""
    endings = findings.tally.endings
    decided = sorted((number, count) for (reason, number), count in endings.items() if reason != "draw")
    left, last = _CHARTED * sum(findings.wins.values()), max(findings.rounds)
    for number, count in decided:
        if (left := left - count) <= 0:
            last = min(number + 1, last)
            break
    span = ceil(max(last, 1) / _MOST_BARS)
    bars = {start: dict.fromkeys(REASONS, 0) for start in range(1, max(last, 1) + 1, span)}
    for (reason, number), count in endings.items():
        bars[min(1 + max(number - 1, 0) // span * span, max(bars))][reason] += count
    open_ended = max(bars) if max(findings.rounds) >= max(bars) + span else None
    return [_Bar(f"{start}{'+' * (start == open_ended)}", bar, sum(bar.values())) for start, bar in bars.items()]


def _heat_maps(findings: Findings) -> list[_HeatMap]:
    """The HQs' routes share one scale, so that they can be compared."""
    tally, maps = findings.tally, []
    routes = [from_above((at, n) for (home, at), n in tally.routes.items() if home == hq) for hq in findings.hqs]
    most = max((count for counts in routes for count in counts.values()), default=0)
    for hq, counts in enumerate(routes):
        title = Text("Routes from {hq}", hq=hq_name(findings, hq))
        maps.append(_HeatMap(title, "routes", heat(counts, most), most / tally.matches))
    others = (
        (Text("Where characters go down"), "falls", from_above((at, n) for (_, at), n in tally.falls.items())),
        (Text("Where flags are carried"), "flags", from_above(tally.flag_routes.items())),
    )
    for title, hue, counts in others:
        if most := max(counts.values(), default=0):
            maps.append(_HeatMap(title, hue, heat(counts, most), most / tally.matches))
    return maps


def _treasures(findings: Findings) -> list[dict[str, Any]]:
    taken, matches = findings.tally.treasures, findings.tally.matches
    return [
        {
            "at": place.at,
            "content": place.item and TREASURES[place.item].label,
            "taken": sum(taken[index, hq] for hq in (*findings.hqs, NO_HQ)) / matches,
            "by_hq": [taken[index, hq] / matches for hq in findings.hqs],
        }
        for index, place in enumerate(findings.job.scenario.treasures)
    ]
