import gc

import pytest
from hypothesis import settings

from arena import Arena
from tischrunde.core.process import tune_process
from tischrunde.ctf.scenarios.scenario import load_scenario

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
tune_process()

QUICK_FOLDERS = ("formats", "schips", "grid", "fifth", "core")


def pytest_collection_modifyitems(items):
    """The quick files come last, so that all workers end together."""
    items.sort(key=lambda item: item.path.parent.name in QUICK_FOLDERS)
    gc.freeze()  # Else each full collection would go through all modules and tests.


@pytest.fixture
def arena():
    """Makes arenas. Afterwards no scripted die may be left, and all that happened must be tellable."""
    made = []

    def make(sketch, **settings):
        made.append(Arena(sketch, **settings))
        return made[-1]

    yield make
    for match in made:
        assert not match.dice.results, "scripted dice were not rolled"
        for team in match.state.teams:
            match.log(team, "de")


@pytest.fixture(scope="session")
def example():
    return load_scenario("example")
