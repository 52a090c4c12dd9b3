"""A view and the choice in hand as numbers from 0 to 1. Nothing here can reach the match itself."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import get_args
from zlib import crc32

import numpy as np

from tischrunde.core.decision import Offer
from tischrunde.ctf.rules.rounds import BOTS_ROUND_LIMIT
from tischrunde.ctf.variants import variants
from tischrunde.ctf.viewing.views import Insight, View
from tischrunde.fifth.action import Group
from tischrunde.fifth.terms import Cost, Life, Size
from tischrunde.grid.board import Board
from tischrunde.rl.actions import FIRST_OPTION, OPTIONS, Layout
from tischrunde.rl.choosing import Choosing
from tischrunde.rl.planes import HIGHEST_FEET, PLANES, Numbers, Planes, flag_plane, stance

Values = dict[str, float]

_BITS = 16
_CONDITIONS = (
    "blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible", "paralyzed", "petrified",
    "poisoned", "prone", "restrained", "stunned", "unconscious", "hidden", "dodging",
)  # fmt: skip
_SLOTS = tuple(f"slot-{level}" for level in range(1, 10))


def _bit_names(name: str) -> tuple[str, ...]:
    return tuple(f"{name}-{bit}" for bit in range(_BITS))


_OPTION = (
    "present", "x", "y", "slot", "aims-target", "aims-targets", "aims-square",
    *(f"group-{group}" for group in (*get_args(Group), "choice")), *(f"costs-{cost}" for cost in Cost),
    *_bit_names("do"), *_bit_names("detail"),
)  # fmt: skip
COLUMNS: Mapping[str, tuple[str, ...]] = {
    "map": PLANES,
    "creatures": (
        "present", "pc", "friend", "enemy", "npc", "acting", "picked", "perceived", "placed", "x", "y", "roof",
        "altitude", "size", "order", "unhurt", "hurt", "bloodied", "down", "out", "own-flag", "enemy-flag",
        "neutral-flag", *_CONDITIONS, *_bit_names("kind"), "hp", "max-hp", "ac", "speed", "movement", "action", "bonus",
        "interaction", "attacks", "reaction", "free-hands", "concentrating", "dying", "dead", "death-successes",
        "death-failures", "other-resources", *_SLOTS,
    ),
    "options": _OPTION,
    "match": (
        "asked", "stage-kind", "stage-offer", "stage-aim", "round", "own-hold", "enemy-hold", *_bit_names("topic"),
        *_OPTION,
    ),
}  # fmt: skip
_INDEX = {part: {name: index for index, name in enumerate(names)} for part, names in COLUMNS.items()}


class Observer:
    def __init__(self, board: Board, layout: Layout) -> None:
        self._layout, self._planes = layout, Planes(board, layout)
        self.shapes = {
            "map": self._planes.shape,
            "creatures": (layout.creatures, len(COLUMNS["creatures"])),
            "options": (OPTIONS, len(_OPTION)),
            "match": (len(COLUMNS["match"]),),
        }

    def observe(self, view: View, choosing: Choosing | None) -> dict[str, Numbers]:
        """`choosing` is None for a team that is not being asked."""
        choices = choosing.choices if choosing else {}
        options = (choices.get(action) for action in range(FIRST_OPTION, FIRST_OPTION + OPTIONS))
        creatures = [_creature(view, creature, choosing) for creature in self._layout.rows(view)]
        return {
            "map": self._planes.of(view, choosing.decision.creature if choosing else None),
            "creatures": _table("creatures", creatures, self._layout.creatures),
            "options": _table("options", [_option(view, option) for option in options], OPTIONS),
            "match": _table("match", [_match(view, choosing)], 1)[0],
        }


def _table(part: str, rows: Sequence[Values], count: int) -> Numbers:
    index = _INDEX[part]
    table = np.zeros((count, len(index)), np.float32)
    for number, values in enumerate(rows):
        if values:
            table[number, [index[name] for name in values]] = list(values.values())
    return table.clip(0, 1)


@lru_cache(maxsize=4096)
def _bits(name: str, word: str) -> Values:
    """A word's fingerprint, since there is no end to the spells, weapons and monsters that it could name."""
    code = crc32(word.encode())
    return {column: code >> bit & 1 for bit, column in enumerate(_bit_names(name))}


def _place(board: Board, point: Sequence[float]) -> Values:
    return {"x": point[0] / board.width, "y": point[1] / board.height}


def _creature(view: View, creature: str, choosing: Choosing | None) -> Values:
    values: Values = {"present": 1, "pc": creature in view.pcs}
    if health := view.health_of(creature):
        values[health] = 1
    if creature in view.order:
        values["order"] = (view.order.index(creature) + 1) / len(view.order)
    if choosing:
        most = choosing.offer.aim.most if choosing.offer and choosing.offer.aim else 1
        values |= {"acting": creature == choosing.decision.creature, "picked": choosing.picks.count(creature) / most}
    figure, seen = view.figures.get(creature), view.last_seen.get(creature)
    if square := figure.square if figure else seen[0] if seen else None:
        values |= {"placed": 1, "roof": len(square[2:]), **_place(view.board, square)}
    if figure:
        values |= {"perceived": 1, stance(view, figure): 1, **_bits("kind", figure.kind)}
        values |= {"altitude": figure.altitude / HIGHEST_FEET, "size": figure.size / Size.GARGANTUAN}
        values |= {condition: 1 for condition in figure.conditions if condition in _CONDITIONS}
        values |= {flag_plane(view, flag.id): 1 for flag in view.flags.values() if flag.carrier == creature}
    elif creature in view.pcs:
        values["friend" if view.pcs[creature] == view.side else "enemy"] = 1
    return values | _insight(view.own[creature]) if creature in view.own else values


def _insight(own: Insight) -> Values:
    others = [left / most for name, (left, most) in own.resources.items() if most and name not in _SLOTS]
    return {
        "hp": own.hp / max(own.max_hp, 1),
        "max-hp": own.max_hp / 300,
        "ac": own.ac / 30,
        "speed": own.speed / 120,
        "movement": own.movement / 120,
        "action": own.budget.action or own.budget.quick_action,
        "bonus": own.budget.bonus,
        "interaction": own.budget.interaction,
        "attacks": own.budget.attacks / 4,
        "reaction": own.reaction,
        "free-hands": own.free_hands / 2,
        "concentrating": own.concentration is not None,
        "dying": own.life is Life.DYING,
        "dead": own.life is Life.DEAD,
        "death-successes": own.death_saves[0] / 3,
        "death-failures": own.death_saves[1] / 3,
        "other-resources": sum(others) / max(len(others), 1),
        **{slot: own.resources[slot][0] / 4 for slot in _SLOTS if slot in own.resources},
    }


def _option(view: View, option: object) -> Values:
    """An offer, or a target without a row: a door, a window, or one creature too many."""
    if isinstance(option, str):
        values = {"present": 1, **_bits("detail", option)}
        if option in view.board.portal_index:
            (x1, y1), (x2, y2) = view.board.portals[view.board.portal_index[option]].segment
            values |= _place(view.board, ((x1 + x2 - 1) / 2, (y1 + y2 - 1) / 2))
        return values | _place(view.board, view.figures[option].square) if option in view.figures else values
    if not isinstance(option, Offer):
        return {}
    data = option.answer.to_data()
    values = {"present": 1, f"group-{option.group}": 1, "slot": (data.get("slot") or 0) / len(_SLOTS)}
    if option.cost:
        values[f"costs-{option.cost}"] = 1
    if option.aim:
        values[f"aims-{option.aim.field}"] = 1
    details = "/".join(f"{key}={value}" for key, value in sorted(data.items()) if value)
    return values | _bits("do", option.answer.do) | _bits("detail", details)


def _match(view: View, choosing: Choosing | None) -> Values:
    values: Values = {"round": view.round / BOTS_ROUND_LIMIT}
    needed = variants()[view.variant].turns_to_hold
    for flag in view.flags.values():
        if flag.turns_held is not None:
            name = "own-hold" if flag.holder == view.side else "enemy-hold"
            values[name] = max(values.get(name, 0), (flag.turns_held + 1) / (needed + 1))
    if choosing:
        values |= {"asked": 1, f"stage-{choosing.stage}": 1, **_bits("topic", choosing.decision.topic)}
        values |= _option(view, choosing.offer)
    return values
