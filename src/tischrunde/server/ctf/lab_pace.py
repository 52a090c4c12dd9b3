"""How fast a run of the lab goes, on the clock."""

from collections import deque


class Pace:
    """It goes by the later half of the run, since workers warm up and the machine's other work comes and goes."""

    def __init__(self, earlier: "Pace | None" = None) -> None:
        """The pace of an `earlier` run holds until this one has its own."""
        self.seconds_each: float | None = earlier.seconds_each if earlier else None
        """Of a match. It grows while no result comes in."""
        self.seconds_to_start: float = earlier.seconds_to_start if earlier else 0.0
        self._marks = deque([(0.0, 0)])

    def note(self, seconds: float, matches: int, *, is_last: bool = False) -> None:
        """So many matches are done, so long after the start. The wait for the first says nothing about the rest."""
        marks = self._marks
        if matches > marks[-1][1]:
            marks.append((seconds, matches))
        while len(marks) > 2 and marks[1][0] <= seconds / 2:
            marks.popleft()
        then, before = marks[0]
        if before or (is_last and self.seconds_each is None):
            self.seconds_each = (seconds - then) / (matches - before)
            self.seconds_to_start = max(seconds - matches * self.seconds_each, 0)

    def seconds_for(self, matches: int) -> float | None:
        """Of another run, whose workers have to start too."""
        return None if self.seconds_each is None else self.seconds_to_start + matches * self.seconds_each
