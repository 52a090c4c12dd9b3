"""Finds a grid that is drawn on a picture."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tischrunde.ctf.scenarios.maps import MAX_SIDE

Profile = NDArray[np.float64]

_BLOCK = 16
_LEAST_PIXELS = 12
_LEAST_SQUARES = 4
_LEAST_ECHO = 0.2
"""How well the lines must match themselves when moved by one square, where 1 is perfect."""
_STRONGER = 1.15
_LEAST_SHARE = 0.7
"""Of the lines that a grid would have, on each axis."""


def find_grid(image: Image.Image) -> tuple[float, float, float] | None:
    """The side of a square and one of the grid's corners, in pixels."""
    if min(image.size) < _LEAST_PIXELS * _LEAST_SQUARES:
        return None
    grey = np.asarray(image.convert("L"), np.int16)
    profiles = _profile(grey), _profile(grey.T)
    rough = _period([_without_blocks(profile) for profile in profiles])
    if rough is None:
        return None
    periods = np.linspace(rough - 1, rough + 1, 4 * max(image.size) // rough + 41).tolist()
    period = max(periods, key=lambda period: sum(_fold(profile, period).max() for profile in profiles))
    if all(_fold(p, 2 * period).max() > _STRONGER * _fold(p, period).max() for p in profiles):
        period *= 2  # The lines in between are those of floor tiles.
    x, y = (_phase(profile, period) for profile in profiles)
    if min(_share(profiles[0], period, x), _share(profiles[1], period, y)) < _LEAST_SHARE:
        return None
    return period, x, y


def _profile(grey: NDArray[np.int16]) -> Profile:
    """How much more each column differs from its neighbours than those around it do. Strong edges count little."""
    padded = np.pad(grey[:: max(len(grey) // 600, 1)], ((0, 0), (1, 1)), "edge")
    edges = np.minimum(np.abs(np.diff(padded, axis=1)), 12).mean(axis=0)
    near, far = (np.convolve(np.pad(edges, n, "edge"), np.hanning(2 * n + 2) / (n + 0.5), "valid") for n in (2, 9))
    profile: Profile = (near - far) / max(float((near - far).std()), 0.01)
    return profile


def _without_blocks(profile: Profile) -> Profile:
    """JPEG leaves a faint grid of its own."""
    blocks = np.median(profile[: len(profile) // _BLOCK * _BLOCK].reshape(-1, _BLOCK), axis=0)
    rest: Profile = profile - np.resize(blocks, len(profile))
    return rest


def _period(profiles: list[Profile]) -> int | None:
    """The shortest shift that matches nearly as well as the best, which may be a multiple."""
    lengths = [len(profile) for profile in profiles]
    least, most = max(max(lengths) // MAX_SIDE, _LEAST_PIXELS), min(lengths) // _LEAST_SQUARES + 1
    echo = np.min([[p[:-shift] @ p[shift:] / (len(p) - shift) for shift in range(1, most + 2)] for p in profiles], 0)
    peaks = {s: echo[s - 1] for s in range(least, most + 1) if echo[s - 2] < echo[s - 1] >= echo[s]}
    needed = max(_LEAST_ECHO, 0.6 * max(peaks.values(), default=0))
    return next((shift for shift, match in peaks.items() if match >= needed), None)


def _fold(profile: Profile, period: float) -> Profile:
    """The mean of the profile along a grid, for each half pixel at which that could begin."""
    places = np.arange(0, period, 0.5)[:, None] + np.arange(len(profile) // period) * period
    folded: Profile = np.interp(places, np.arange(len(profile)) + 0.5, profile).mean(axis=1)
    return folded


def _phase(profile: Profile, period: float) -> float:
    return float(_fold(profile, period).argmax()) / 2


def _share(profile: Profile, period: float, phase: float) -> float:
    return float((profile[np.arange(phase, len(profile), period).astype(int)] > 0).mean())
