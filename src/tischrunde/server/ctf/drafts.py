"""What the preparation page is told: the choices that it offers, and the check of a draft."""

from typing import Any

from tischrunde.core.text import Feet, Text
from tischrunde.ctf.placing.spreading import suggest_treasures
from tischrunde.ctf.scenarios.draft import MAX_TEAM_SIZE, Draft, Options, TerrainRules
from tischrunde.ctf.scenarios.library import parse_draft, shipped_maps
from tischrunde.ctf.scenarios.lineup import SPARE_NAMES
from tischrunde.ctf.scenarios.playable import settled
from tischrunde.ctf.scenarios.stocking import suggest_treasure_table
from tischrunde.ctf.scenarios.writing import name_or_data
from tischrunde.ctf.teams import TEAMS, team_name
from tischrunde.ctf.variants import variants
from tischrunde.fifth.bestiary.encounter import GRADES, suggest_roster
from tischrunde.server.ctf.gallery import Gallery
from tischrunde.server.ctf.lab_news import present_prospect
from tischrunde.server.ctf.pictures import present_picture
from tischrunde.server.ctf.stock import present_member, present_stock
from tischrunde.server.ctf.verdicts import present_verdict
from tischrunde.words.language import Language

_SETTINGS = {
    "fog": Text("Fog: a team sees only what its characters see"),
    "flags_visible": Text("Everyone always sees where the flags are"),
    "assign_hq": Text("Dice decide who gets which HQ"),
    "hold_at_home": Text("A captured flag must be held at home for a whole round"),
    "round_limit": Text("A draw after this many rounds"),
    "door_pick_dc": Text("Door: DC to pick the lock"),
    "door_force_dc": Text("Door: DC to kick it in"),
    "door_ac": Text("Door: AC"),
    "door_hp": Text("Door: hit points"),
    "window_force_dc": Text("Shutters: DC to smash them"),
    "window_ac": Text("Shutters: AC"),
    "window_hp": Text("Shutters: hit points"),
    "climb_dc": Text("Climbing: DC"),
    "landing_dc": Text("Jumping into difficult terrain: DC"),
    "fall_damage": Text("Falling: damage for each {distance}", distance=Feet(10)),
    "fall_most_times": Text("Falling: at most this many times"),
    "shallow_lava_damage": Text("Shallow lava: damage"),
    "deep_lava_damage": Text("Deep lava: damage"),
}


def present_choices(language: Language) -> dict[str, Any]:
    def settings(section: type[Options | TerrainRules]) -> dict[str, str]:
        return {key: language.say(_SETTINGS.get(key, key)) for key in section.model_fields}

    return {
        "variants": {key: language.say(variant.label) for key, variant in variants().items()},
        "rules": {key: language.say(variant.rule) for key, variant in variants().items()},
        "teams": {team: language.say(team_name(team)) for team in TEAMS},
        "teamSize": MAX_TEAM_SIZE,
        "names": SPARE_NAMES,
        **present_stock(language.code),
        "options": settings(Options),
        "terrain": settings(TerrainRules),
        "grades": {grade: language.say(label) for grade, label in GRADES.items()},
    }


def present_draft(draft: Draft, gallery: Gallery) -> dict[str, Any]:
    """With every default spelled out, and a shipped map and a picture by their names."""
    data = draft.model_dump(mode="json", by_alias=True, exclude={"map"})
    return {**data, "map": gallery.detach(name_or_data(draft.map, shipped_maps()))}


def read_draft(data: dict[str, Any], gallery: Gallery, language: Language) -> Draft:
    """Undoes `present_draft`."""
    whole = {key: gallery.attach(value) if key == "map" else value for key, value in data.items()}
    return parse_draft(whole, language.gettext("Scenario"))


def present_check(draft: Draft, gallery: Gallery, language: Language) -> dict[str, Any]:
    """A draft that cannot be played has a `refusal`, and still a picture, so that the host can mend it."""
    draft = settled(draft)
    verdict = present_verdict(draft, language)
    return {
        **verdict.shown,
        "draft": present_draft(draft, gallery),
        "cast": [[present_member(character, language) for character in team.characters] for team in draft.teams],
        "treasureTable": suggest_treasure_table(draft),
        "suggestion": suggest_roster(draft.levels),
        "suggestedTreasures": suggest_treasures(len(draft.teams)),
        "picture": present_picture(verdict.scenario or draft),
        "lab": verdict.scenario and present_prospect(verdict.scenario),
    }
