"""A `set` has consequences only for the fields that it names."""

from tests.inquisitor.duel import ANN_WINS, MISS, duel, pressing


def test_an_unrelated_set_does_not_renew_the_initiative():
    game = duel(options="initiative-over=opponent")
    game(f"{ANN_WINS} action=attack {MISS}", "set Ann prone=yes")
    game.refuses("Ann attack Cat", "not over Cat")


def test_the_initiative_that_the_referee_gives_is_over_anyone():
    game = duel(options="initiative-over=opponent")
    game(f"{ANN_WINS} action=hold", "set Ann has-initiative=yes", f"Ann attack Cat {MISS}")
    assert game.outcomes[-1] == "to-hit.miss"


def test_a_taken_weapon_stays_taken_until_he_is_armed():
    game = pressing()
    game("Ann disarm Bob defence=none hit=40 strength=90", "set Bob armed=no")
    assert game["Bob"]["weapon-taken-by"] == "Ann"


def test_an_unrelated_set_does_not_overrule_an_earlier_one():
    game = duel()
    game("set Bob injury=60 out=no armed=no stance=soft", "set Bob prone=yes")
    assert (game["Bob"]["out"], game["Bob"]["stance"]) == (False, "soft")


def test_one_who_is_out_does_not_pass_out_again():
    game = duel(bob="out=yes")
    game("set Bob injury=60")
    assert game.outcomes == []
