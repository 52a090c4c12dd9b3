"""The rules on one page, with the scenario's variant and figures."""

from collections.abc import Iterator

from tischrunde.core.text import Text
from tischrunde.printing.flow import Row, gap, heading, paragraph
from tischrunde.printing.job import Job, Page
from tischrunde.printing.pen import SOFT
from tischrunde.words.primer import primer


def rules_pages(job: Job, title: Text) -> list[Page]:
    """In the largest type that fits one page."""
    for tenths in range(112, 60, -2):
        pages = job.flowed(title, _rows(job, tenths / 10), columns=2)
        if len(pages) == 1:
            break
    return pages


def _rows(job: Job, size: float) -> Iterator[Row]:
    for title, entries in primer(job.scenario):
        yield heading(job.say(title), job.column, size * 1.2)
        for name, text in entries:
            yield from paragraph(job.say(text), job.column, size, lead=f"{job.say(name)}." if name else "")
    credit = Text("Capture the Flag is by Thomas Nesges. All else follows 5e as of 2014 (SRD 5.1).")
    yield gap(size)
    yield from paragraph(job.say(credit), job.column, size * 0.8, colour=SOFT)
