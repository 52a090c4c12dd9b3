"""What a team knows and is asked, as text."""

from collections.abc import Iterator
from string import ascii_uppercase

from tischrunde.ctf.viewing.views import View
from tischrunde.grid.squares import square_name
from tischrunde.rl.choosing import Choosing

_ACTIONS_SHOWN = 40


def render(view: View, rows: list[str], choosing: Choosing | None) -> str:
    """The map is seen from above, without its walls. A creature is a letter, a flag "&" and a treasure "$"."""
    return "\n".join((f"{view.side}, round {view.round}", *_board(view, rows), *_question(view, choosing)))


def _board(view: View, rows: list[str]) -> Iterator[str]:
    letters = dict(zip((creature for creature in rows if creature in view.figures), ascii_uppercase, strict=False))
    marks = {square[:2]: "$" for square in view.treasures}
    marks |= {flag.square[:2]: "&" for flag in view.flags.values() if flag.square}
    marks |= {square[:2]: letter for creature, letter in letters.items() for square in view.figures[creature].squares}
    for y in range(view.board.height):
        yield " ".join(marks.get((x, y)) or view.board.terrain[x, y].symbol for x in range(view.board.width))
    for creature, letter in letters.items():
        figure, own = view.figures[creature], view.own.get(creature)
        flags = [f"carries the flag {flag.id}" for flag in view.flags.values() if flag.carrier == creature]
        facts = [square_name(figure.square), f"{own.hp}/{own.max_hp} HP" if own else figure.health]
        yield f"{letter} {creature}: {', '.join((*facts, *figure.conditions, *flags))}"


def _question(view: View, choosing: Choosing | None) -> Iterator[str]:
    if view.result:
        yield f"Winner: {view.result.winner or 'nobody'} ({view.result.reason})"
    elif choosing:
        actions = [f"{action} {choosing.describe(action)}" for action in sorted(choosing.choices)]
        yield f"{choosing.decision.question} {choosing.offer.label if choosing.offer else ''}".rstrip()
        yield ", ".join(actions[:_ACTIONS_SHOWN]) + ", …" * (len(actions) > _ACTIONS_SHOWN)
