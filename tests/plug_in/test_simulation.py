"""A plug-in that has no tactics of its own can be simulated."""

from tests.simulation.fights import is_near, simulated
from tests.support.games import Game


def test_the_kits_tactics_throw_when_they_can_and_scoop_when_they_cannot(site):
    site.install_example()
    game = Game("""
        fight Yard rules=snowballs
        add Ada arm=2 coat=1
        add Ben arm=0 coat=1""")
    # Each throws every other round, and any hit ends it. Ada hits on a 3, and Ben on a 5.
    assert is_near(simulated(game, 2_000)[0].wins["Ada"], (4 / 6) / (1 - (2 / 6) * (4 / 6)), 2_000)
