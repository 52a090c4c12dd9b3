"""Who sits at a match and what they say, in words."""

from typing import TYPE_CHECKING, Any

from tischrunde.core.text import Text
from tischrunde.ctf.teams import team_name
from tischrunde.fifth.terms import GAME_MASTER
from tischrunde.grid.squares import square_name
from tischrunde.server.ctf.seating import Player, Settings
from tischrunde.server.live import Message
from tischrunde.words.creatures import emblem_of, kind_name
from tischrunde.words.language import Language
from tischrunde.words.narration import Narrator, names_of

if TYPE_CHECKING:
    from tischrunde.server.ctf.table import Table

_BOT_NAMES = {
    "tactician": Text("Tactician (strong)"),
    "rusher": Text("Rusher (easier)"),
    "random": Text("Random (harmless)"),
}
_NOTICES = {
    "joined": Text("{who} joins {team}."),
    "left": Text("{who} leaves the table."),
    "started": Text("The match begins."),
    "paused": Text("The match is paused."),
    "resumed": Text("The match goes on."),
    "bot-took-over": Text("A bot takes over {creature}."),
    "bot-handed-back": Text("The bot hands {creature} back."),
    "time-up": Text("Time is up for {creature}."),
    "configured": Text("The table’s settings are now: {settings}."),
    "ping": Text("{who} points at {square}."),
}


def player_name(player: Player) -> Text | str:
    return player.name or team_name(player.team)


def seat_name(table: "Table", seat: str) -> Text | str:
    player = table.seating.players.get(seat)
    return player_name(player) if player else _role_name(seat)


def _role_name(seat: str) -> Text:
    return Text("Game master") if seat == GAME_MASTER else Text("Spectators")


def bot_name(bot: str) -> Text:
    return _BOT_NAMES.get(bot) or Text("{name}", name=bot)


def describe_settings(settings: Settings) -> list[Text]:
    return [
        Text("{seconds} seconds a turn", seconds=settings.clock) if settings.clock else Text("no turn clock"),
        Text("real dice") if settings.real_dice else Text("the table rolls"),
        Text("the game master plays the NPCs") if settings.master_plays_npcs else Text("bots play the NPCs"),
        Text("spectators see everything") if settings.spectators_see_all else Text("spectators see what is public"),
        Text("the bot “{name}”", name=bot_name(settings.bot)),
    ]


def present_roster(table: "Table", language: Language) -> list[Message]:
    """It holds nothing that is not known to all before the match."""
    say, seating = language.sentence, table.seating
    teams = []
    for team in table.scenario.teams:
        ids = [pc for pc, its_team in table.match.characters.items() if its_team == team.id]
        characters = [
            {
                "id": pc,
                "name": character.name,
                "kind": emblem_of(character.main_class),
                "kindName": character.title or say(kind_name(character.main_class)),
                "player": say(seat_name(table, seating.claims[pc])) if pc in seating.claims else None,
                "present": seating.claims.get(pc) in table.present,
                "standIn": pc in seating.stand_ins,
            }
            for pc, character in zip(ids, team.characters, strict=True)
        ]
        teams.append({"id": team.id, "name": say(team_name(team.id)), "characters": characters})
    return teams


def present_pause(table: "Table", seat: str, language: Language) -> Message:
    """A pause for a spell would give its caster away, so another team is shown it only if it has to stop for it."""
    call, team, decision = table.ruling_due, table.seating.team(seat), table.match.decision
    if call is None:
        return {"paused": table.seating.paused, "ruling": None}
    if table.seating.viewer(seat) != GAME_MASTER and team not in call.shown:
        return {"paused": decision is not None and decision.side == team, "ruling": None}
    line = Narrator(names_of(table.match.cast)).truth(call)
    return {"paused": True, "ruling": line and language.sentence(line.text)}


def present_line(table: "Table", line: dict[str, Any], language: Language) -> Message:
    player = Player.model_validate(line["player"]) if line.get("player") else None
    who = player_name(player) if player else _role_name(line.get("seat", ""))
    message = {"kind": line["kind"], "to": line["to"], "side": player and player.team, "square": line.get("square")}
    if line["kind"] == "say":
        return {**message, "from": language.sentence(who), "text": line["text"]}
    creature = table.match.cast.get(line.get("creature", ""))
    values = {
        "who": who,
        "team": player and team_name(player.team),
        "creature": creature[0] if creature else "?",
        "square": "square" in line and square_name(line["square"]),
        "settings": "settings" in line and describe_settings(Settings(**line["settings"])),
    }
    template = _NOTICES[line["kind"]].template
    return {**message, "text": language.sentence(Text(template, **values))}
