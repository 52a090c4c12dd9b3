"""A player takes a seat at a match, or is sent away again."""

from tischrunde.core.files import validated
from tischrunde.core.text import Text, UserError
from tischrunde.fifth.terms import GAME_MASTER
from tischrunde.server.ctf.requests import Start
from tischrunde.server.ctf.roster import seat_name
from tischrunde.server.ctf.seating import MAX_PLAYERS, Player
from tischrunde.server.ctf.table import Table
from tischrunde.words.language import LANGUAGES, language


def join(table: Table, name: str, characters: list[str], source: str = "") -> str:
    """Gives the new seat's token. Once every character is claimed, the match starts."""
    teams = {table.match.characters.get(pc) for pc in characters}
    if len(teams) != 1 or None in teams:
        raise UserError(Text("Pick at least one character, and all from the same team."))
    if not table.seating.claims.keys().isdisjoint(characters):
        raise UserError(Text("Someone has just taken one of these characters. Pick another."))
    if len(table.seating.players) >= MAX_PLAYERS:
        raise UserError(Text("A table seats at most {most} players.", most=MAX_PLAYERS))
    name = " ".join(name.split())
    player = validated(Player, {"name": name, "team": teams.pop()}, source)
    taken = {language(code).say(seat_name(table, seat)).casefold() for seat in table.record.seats for code in LANGUAGES}
    if name.casefold() in taken:
        raise UserError(Text("The name “{word}” is taken.", word=name))
    with table.reseating() as seating:
        seating.joined += 1
        seat = f"player-{seating.joined}"
        seating.players[seat] = player
        seating.claims |= dict.fromkeys(characters, seat)
    table.chat.notice("joined", player=player.model_dump())
    if table.seating.claims.keys() == table.match.characters.keys():
        Start().perform(table, GAME_MASTER)
    return table.record.seats[seat]


def send_away(table: Table, seat: str) -> None:
    """Their link stops working, and their characters are free again."""
    if seat not in table.seating.players:
        raise UserError(Text("There is no such seat."))
    with table.reseating() as seating:
        player = seating.players.pop(seat)
        for pc in [pc for pc, owner in seating.claims.items() if owner == seat]:
            seating.release(pc)
    table.chat.notice("left", player=player.model_dump())
