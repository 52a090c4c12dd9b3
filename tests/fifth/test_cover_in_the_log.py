from arena import who
from tischrunde.fifth.actions.attack import Attack

ARCHER = who(weapons=["longbow"], pack={"arrows": 5})


def test_the_log_shows_what_cover_adds_to_the_ac_that_only_its_own_team_knows(arena):
    match = arena("R . S . B", R=ARCHER)
    match.act("R", Attack("B", "longbow"), dice=[2])
    ac = match.creature("B").ac
    assert f"AC {ac} + 2 for half cover" in match.log("black")
    assert f"AC {ac}" not in match.log("red")
    assert "half cover" in match.log("red")
