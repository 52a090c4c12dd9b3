import pytest
from hypothesis import settings

from arena import Arena
from tischrunde.ctf.scenario import load_scenario

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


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
