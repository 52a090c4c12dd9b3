"""tischrunde encounter"""

import json
import re
from collections import Counter
from typing import Annotated

import typer

from tischrunde.cli.common import JsonOption, LanguageOption, help_text, speaking
from tischrunde.cli.output import show
from tischrunde.core.text import Text, UserError

_MOST_CHARACTERS = 72


def encounter(
    levels: Annotated[
        str,
        typer.Option(metavar="1,1,…", help=help_text("The level of every character of all teams, such as 1,1,1,1.")),
    ],
    npcs: Annotated[
        str | None,
        typer.Option(
            metavar="NAME=N,…",
            help=help_text("The roster to rate, such as commoner=6,bandit=4. Without it, one is suggested."),
        ),
    ] = None,
    lang: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    from tischrunde.ctf.scenarios.advice import describe_difficulty, roster_warnings
    from tischrunde.fifth.bestiary.encounter import GRADES, rate_encounter, suggest_roster
    from tischrunde.fifth.bestiary.monsters import MONSTERS

    with speaking(lang) as language:
        party = _parse_levels(levels)
        roster = Counter(suggest_roster(party)) if npcs is None else _parse_roster(npcs)
        rating = rate_encounter(party, list(roster.elements()))
        if as_json:
            figures = {"base_xp": rating.base_xp, "adjusted_xp": rating.adjusted_xp, "thresholds": rating.thresholds}
            typer.echo(json.dumps({**figures, "fits": rating.fits, "npcs": roster}))
            return
        names = [f"{count} × {language.say(MONSTERS[kind].label)}" for kind, count in roster.items()]
        grades = [f"{language.say(GRADES[grade])} {xp}" for grade, xp in rating.thresholds.items()]
        lines = [
            Text("Suggested: {npcs}", npcs=names) if npcs is None else Text("NPCs: {npcs}", npcs=names),
            describe_difficulty(rating),
            Text("Thresholds: {thresholds}", thresholds=grades),
            *(roster_warnings(rating) or [Text("The roster fits.")]),
        ]
        show(language, lines)


def _parse_levels(levels: str) -> list[int]:
    entries = levels.replace(",", " ").split()
    if not 0 < len(entries) <= _MOST_CHARACTERS:
        raise UserError(Text("--levels takes the levels of 1 to {most} characters.", most=_MOST_CHARACTERS))
    for entry in entries:
        if not re.fullmatch("0?[1-9]|1[0-9]|20", entry):
            raise UserError(Text("--levels: “{found}” is not a level from 1 to 20.", found=entry[:40]))
    return list(map(int, entries))


def _parse_roster(npcs: str) -> Counter[str]:
    from tischrunde.core.files import id_of
    from tischrunde.core.vocabulary import Vocabulary
    from tischrunde.fifth.bestiary.monsters import MONSTERS

    roster: Counter[str] = Counter()
    names = Vocabulary(MONSTERS)
    for entry in filter(str.strip, npcs.split(",")):
        name, equals, count = entry.partition("=")
        if equals and not re.fullmatch("[0-9]{1,3}", count.strip()):
            raise UserError(Text("--npcs: write “{found}” like bandit=4, with a number up to 999.", found=entry[:40]))
        roster[id_of(name.strip(), names)] += int(count or 1)
    return +roster
