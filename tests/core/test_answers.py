from dataclasses import FrozenInstanceError, replace

import pytest

from tischrunde.core.decision import Answer
from tischrunde.fifth.actions.basic import Dash, Dodge
from tischrunde.fifth.content.features.barbarian import EnterRage


def test_answers_that_only_inherit_their_fields_are_still_frozen_values_of_their_own_kind():
    assert len({Dodge(), Dodge(), Dash(), EnterRage()}) == 3
    for given in (Dodge(), EnterRage()):
        assert Answer.from_data(given.to_data()) == given == replace(given)
        assert repr(given).startswith(type(given).__name__)
        with pytest.raises(FrozenInstanceError):
            given.target = "someone"
