"""The symbols of art.svg, which the pages use too."""

from functools import cache
from pathlib import Path
from xml.etree.ElementTree import Element, parse

from tischrunde.printing.outlines import outline
from tischrunde.printing.pen import INK, Pen, Style, tint

_SIDE = 24


@cache
def symbols() -> dict[str, Element]:
    art = parse(Path(__file__).parent.parent / "art" / "art.svg")
    return {symbol.attrib["id"]: symbol for symbol in art.iter("symbol")}


def draw_emblem(pen: Pen, name: str, x: float, y: float, size: float, colour: str = INK, ink: float = 1) -> None:
    """Round the point. `colour` is for what has none of its own, and `ink` thins all fills."""
    with pen.at(x - size / 2, y - size / 2, size / _SIDE):
        _draw(pen, symbols()[name], {"fill": colour}, ink)


def _draw(pen: Pen, element: Element, inherited: dict[str, str], ink: float) -> None:
    traits = inherited | element.attrib
    if "opacity" in traits:  # Shadows and glows only cost ink.
        return
    fill, stroke = traits["fill"], traits.get("stroke", "none")
    style = Style(
        tint(fill, ink) if fill.startswith("#") else None,
        stroke if stroke.startswith("#") else None,
        float(traits.get("stroke-width", 1)) * ink,
        tuple(map(float, traits.get("stroke-dasharray", "").split())),
    )

    def number(name: str) -> float:
        return float(traits.get(name, 0))

    if element.tag == "path":
        pen.path(outline(traits["d"]), style, traits.get("fill-rule") == "evenodd")
    elif element.tag == "circle":
        pen.circle(number("cx"), number("cy"), number("r"), style)
    elif element.tag == "rect":
        pen.box((number("x"), number("y"), number("width"), number("height")), style, number("rx"))
    for child in element:
        _draw(pen, child, traits, ink)
