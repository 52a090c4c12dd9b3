from dataclasses import FrozenInstanceError, replace

import pytest

from tischrunde.core.decision import Aim, Answer, Offer
from tischrunde.core.text import Text, UserError
from tischrunde.fifth.actions.basic import Dash, Dodge
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.content.features.barbarian import EnterRage


def test_answers_that_only_inherit_their_fields_are_still_frozen_values_of_their_own_kind():
    assert len({Dodge(), Dodge(), Dash(), EnterRage()}) == 3
    for given in (Dodge(), EnterRage()):
        assert Answer.from_data(given.to_data()) == given == replace(given)
        assert repr(given).startswith(type(given).__name__)
        with pytest.raises(FrozenInstanceError):
            given.target = "someone"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"do": "dodg"}, "do: “dodg” is unknown. Did you mean “dodge”?"),
        ({"do": "rage", "frensy": True}, "rage: “frensy” is unknown. Did you mean “frenzy”?"),
        ({"do": "dodge", 1: 2}, "dodge: “1” is unknown."),
    ],
)
def test_a_typo_in_an_answer_is_named(data, message):
    with pytest.raises(UserError, match=message):
        Answer.from_data(data)


def test_an_offer_takes_as_many_picks_as_its_aim_does():
    plain, move = Offer(Dodge(), Text("Dodge")), Offer(Move(), Text("Move"), aim=Aim("square", [(0, 1)]))
    assert (plain.aimed(), move.aimed((0, 1))) == (Dodge(), Move((0, 1)))
    for offer, picks in ((plain, [(0, 1)]), (move, []), (move, [0, 1])):
        with pytest.raises(UserError, match=f"not {len(picks)}"):
            offer.aimed(*picks)
