"""Lets bots play a scenario many times, and tells how fair it is."""

from tischrunde.lab.batches import LabError
from tischrunde.lab.findings import Findings
from tischrunde.lab.job import Job, mirrored
from tischrunde.lab.rates import Rate
from tischrunde.lab.running import Lab, StoppedError
from tischrunde.lab.verdict import Verdict, judge

__all__ = ["Findings", "Job", "Lab", "LabError", "Rate", "StoppedError", "Verdict", "judge", "mirrored"]
