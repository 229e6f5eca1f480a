"""Ordinary play brings no warning, and input that has no effect does."""

import pytest

from tests.inquisitor.duel import ANN_WINS, BOB_WINS, duel


@pytest.mark.parametrize(
    ("line", "is_warned"),
    [
        (f"{BOB_WINS} action=hold", False),
        (f"{BOB_WINS} action=hold mod=10", True),
        (f"{ANN_WINS} action=hold", False),
        (f"{ANN_WINS} action=hold mod=10", True),
        (f"{ANN_WINS} action=attack mod=10 defence=none hit=90", False),
    ],
)
def test_a_mod_is_pointed_out_only_if_no_roll_to_hit_takes_it(line, is_warned):
    assert len(duel()(line).warnings) == is_warned


@pytest.mark.parametrize(
    ("ann", "line", "is_warned"),
    [("", "pick-up", True), ("armed=no", "pick-up", False), ("", "pick-up with=knife", False)],
)
def test_picking_up_is_pointed_out_only_if_the_weapon_is_in_hand(ann, line, is_warned):
    assert bool(duel(f"weapon=sword knife.reach=1 {ann}")(line).warnings) == is_warned
