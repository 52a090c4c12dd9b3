"""Searches for fairer places for HQs, NPCs and treasures, and tests what it finds on fresh seeds."""

from tischrunde.lab.fairer.outcome import Outcome, Trial, is_worth_searching, outcome_data
from tischrunde.lab.fairer.search import Search

__all__ = ["Outcome", "Search", "Trial", "is_worth_searching", "outcome_data"]
