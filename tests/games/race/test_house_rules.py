"""A refusal of the house rules says which of them is at fault, for a form to mark."""

import pytest

from alehouse import InputError
from alehouse.games.race import Race
from alehouse.games.race.companion import Companion


@pytest.mark.parametrize(
    ("game", "rules", "field"),
    [
        (Race, {"market": False, "taxi_only": True}, "taxi_only"),
        (Race, {"dice_master": False, "black_route": "any"}, "black_route"),
        (Race, {"taxi_only": True, "rolled_black": True}, "rolled_black"),
        (Race, {"days": [3]}, "days"),
        (Companion, {"market": False, "three_beers": True}, "three_beers"),
        (Companion, {"market": False, "dice_master": False}, None),
    ],
)
def test_a_refusal_names_its_field(game, rules, field):
    with pytest.raises(InputError) as refusal:
        game.Rules.read(rules)
    assert refusal.value.field == field
