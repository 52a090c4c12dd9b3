"""What can be told of an action without doing it: its cost, range and area, and the hands that it needs."""

from tischrunde.core.decision import Aim
from tischrunde.ctf.rehearsal.deeds import Deed
from tischrunde.ctf.rehearsal.kit import FOE, FRIEND, ME
from tischrunde.ctf.rehearsal.stage import FAR, FAR_FEET, MY_SQUARE, NEAR, Stage
from tischrunde.fifth.action import Action, AtCreature
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.magic.spellwork import BEHAVIOURS
from tischrunde.grid.areas import Area
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between

_SHAPES = ("sphere", "cube", "cone", "line", "blast", "burst")
_AROUND = Area("burst", 15)
"""For what is not aimed and shows no area."""


def outline(stage: Stage, action: Action, aim: Aim | None) -> Deed:
    fight, me = stage.fight, stage.me
    deed = Deed(action, action.cost(fight, me), aim.field if aim else "")
    squares = action.choices(fight, me, aim) if aim and aim.field == "square" else []
    if aim and not aim.repeats:
        deed.most = aim.most
    if isinstance(action, Cast):
        spell, level = me.spell(action.spell), action.level(me)
        spell = BEHAVIOURS[spell.does].adapted(spell, level, action.option)
        deed.feet, deed.area = spell.range, spell.area_at(level)
        deed.reach = spell.range * (spell.attack == "melee")
    elif isinstance(action, Attack):
        weapon = me.weapon(action.weapon)
        deed.reach = weapon.reach
        deed.feet, deed.long_feet = (min(feet, action.reach(fight, me)) for feet in weapon.range or (weapon.reach,) * 2)
    elif isinstance(action, AtCreature):
        deed.feet = deed.reach = action.reach(fight, me)
    else:
        deed.feet = deed.reach = max((feet_between(MY_SQUARE, square) for square in squares), default=FAR_FEET)
    deed.long_feet = deed.long_feet or deed.feet
    deed.beside = bool(squares) and NEAR not in squares and (NEAR[0], NEAR[1] + 1) in squares
    if deed.aim in ("", "square"):
        _survey(stage, deed, aim, squares)
    deed.hands = _hands(stage, action, aim, squares)
    return deed


def _survey(stage: Stage, deed: Deed, aim: Aim | None, squares: list[Square]) -> None:
    """Finds the area in the preview, and sees whether a friend who stands in it is affected."""
    fight, me = stage.fight, stage.me
    spot = MY_SQUARE if aim is None else FAR if FAR in squares else NEAR
    if aim and spot not in squares:
        return
    action = aim.fill(deed.action, spot) if aim else deed.action
    covered = action.preview(fight, me).area
    if covered and deed.area is None:
        sizes = {max(feet_between(origin, square) for square in covered) for origin in (spot, MY_SQUARE)}
        guesses = (Area(shape, feet) for feet in sorted(sizes) for shape in _SHAPES if feet)  # type: ignore[arg-type]
        deed.area = next((a for a in guesses if a.squares(fight.board, MY_SQUARE, spot, 0) == covered), None)
    if aim is None and deed.area is None:
        deed.area, deed.spares_friends = _AROUND, True
    elif free := [square for square in covered if fight.occupant(square) is None]:
        home = stage.friend.square
        fight.place(stage.friend, free[0])
        deed.spares_friends = FRIEND not in action.preview(fight, me).affected
        fight.place(stage.friend, home)
    if deed.area and deed.area.from_self:
        deed.feet = deed.long_feet = max(deed.area.feet, SQUARE_FEET)


def _hands(stage: Stage, template: Action, aim: Aim | None, squares: list[Square]) -> int:
    me = stage.me
    picks = squares[:1] if squares else (FOE, FRIEND, ME)
    tries = [aim.fill(template, pick) for pick in picks] if aim else [template]
    action = next((one for one in tries if stage.allows(me, one)), None)
    needed = me.free_hands if action else 0
    while action and needed:
        me.burdens.append("")
        if not stage.allows(me, action):
            break
        needed -= 1
    me.burdens.clear()
    return needed
