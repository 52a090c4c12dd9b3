"""What a hit with a monster's attack does beyond its damage."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rider:
    effect: str
    save: str | None = None
    dc: int = 0
