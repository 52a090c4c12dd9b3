"""Where a seed comes from if nobody names one. Rules and bots never call this."""

from random import SystemRandom


def chosen_seed(seed: int | None) -> int:
    """Short enough to be typed in again."""
    return SystemRandom().randrange(1_000_000) if seed is None else seed
