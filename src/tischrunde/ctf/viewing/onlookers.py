"""The views of those who play no team: the game master and the spectators."""

from tischrunde.ctf.contest import Contest
from tischrunde.ctf.rules.setup import opening_commons
from tischrunde.ctf.state import Intel
from tischrunde.ctf.viewing.commons import observe, scene_of, scene_with
from tischrunde.ctf.viewing.glance import build_view
from tischrunde.ctf.viewing.views import View
from tischrunde.fifth.state import Knowledge
from tischrunde.fifth.terms import GAME_MASTER, PUBLIC


def full_view(contest: Contest) -> View:
    """The whole truth. A ghost inside a body has an insight, but no figure."""
    state, creatures = contest.state, contest.creatures
    knowledge = Knowledge(contest.portal_looks, {c.id: c.square for c in creatures.values() if c.host is None})
    turn = state.order[state.position] if state.position >= 0 else None
    if state.active and "second-turn" in creatures[state.active].abilities:
        turn = state.active
    intel = Intel(
        {
            f.id: (f.square, f.carrier and creatures[f.carrier].side, None if f.held_since is None else f.turns_held)
            for f in state.flags.values()
        },
        [index for index, treasure in enumerate(state.treasures) if treasure.taken],
        turn,
    )
    everyone = list(creatures.values())
    view = build_view(contest, GAME_MASTER, knowledge, intel, contest.board.everywhere, everyone, contest.zones)
    view.order = [c for c in state.order if creatures[c].is_pc or creatures[c].health != "out"]
    return view


def public_view(contest: Contest) -> View:
    """What is common knowledge among the teams, by the rule in `commons`. It tells no team anything new."""
    if commons := contest.state.commons:
        scene = scene_with(contest, [contest.creatures[known] for known in commons.knowledge.perceived])
    else:  # Nothing was remembered, so it is the opening position and what is in the open now.
        scene, commons = scene_of(contest), opening_commons(contest.scenario, contest.state.hqs)
        list(observe(contest, commons, scene))
    zones = [zone for zone in contest.zones if not zone.lends_sight and scene.lines & contest.board.mask(zone.area)]
    zones = [zone for zone in zones if not zone.disguised or set(zone.notes).issuperset(contest.state.teams)]
    return build_view(contest, PUBLIC, commons.knowledge, commons.intel, scene.sight, [], zones)
