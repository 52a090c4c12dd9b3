"""Works out the arithmetic that Foundry allows in place of a number."""

import ast
import math
import operator
import re
from collections.abc import Callable

from tischrunde.core.dice import Formula

Lookup = Callable[[str], float | None]
"""The value of a reference such as @abilities.dex.mod."""

_LONGEST = 300
_LARGEST = 10_000
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + 0.5),
    "abs": abs,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
}
_REFERENCE = re.compile(r"@([a-z](?:[\w.]|-(?=[a-z]))*)", re.IGNORECASE)
_FLAVOUR = re.compile(r"\[[^\]]*\]")
_KEPT = re.compile(r"\{([^{}]*)\}k([hl])")
_DICE = re.compile(r"(?<![\w.)@])([0-9]{0,2})[dw]([1-9][0-9]{0,2})(?:r[o<=0-9]*|min[0-9]+)?", re.IGNORECASE)


def evaluate(formula: str, lookup: Lookup) -> float | None:
    """0 for an empty one. None if it has dice, or anything else that cannot be worked out."""
    if len(formula) > _LONGEST:
        return None
    filled = _REFERENCE.sub(lambda found: f"({lookup(found[1])})", _FLAVOUR.sub("", formula))
    filled = _KEPT.sub(lambda found: f"{'max' if found[2] == 'h' else 'min'}({found[1]})", filled)
    try:
        value = _value(ast.parse(filled.replace("Math.", "").strip() or "0", mode="eval").body)
    except (SyntaxError, ValueError, TypeError, ArithmeticError, RecursionError, MemoryError):
        return None
    return value if abs(value) < _LARGEST else None


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.UnaryOp(op=ast.UAdd() | ast.USub()):
            return _value(node.operand) * (-1 if isinstance(node.op, ast.USub) else 1)
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return float(_OPERATORS[type(node.op)](_value(node.left), _value(node.right)))
        case ast.Call(func=ast.Name(id=name)) if name in _FUNCTIONS:
            return float(_FUNCTIONS[name](*map(_value, node.args)))
    raise ValueError("not arithmetic")


def damage_of(formula: str, lookup: Lookup) -> tuple[Formula | None, bool]:
    """The first dice with the constant, leaving out @mod; and whether there was more than that."""
    plain = _FLAVOUR.sub("", formula[:_LONGEST])
    dice = _DICE.findall(plain)
    constant = evaluate(_DICE.sub("0", plain), lambda path: 0 if path == "mod" else lookup(path))
    if not dice and (constant is None or not plain.strip()):
        return None, False
    count, sides = (int(dice[0][0] or 1), int(dice[0][1])) if dice else (0, 1)
    return Formula(count, sides, int(constant or 0)), len(dice) > 1 or constant is None
