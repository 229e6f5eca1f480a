from tests.support.games import Game


def test_top_speed_follows_agility_unless_it_was_given():
    game = Game("fight Race rules=w40k-rpg\nadd Ana ag=35\nadd Bike ag=35 top-speed=60\nadd Cy")
    assert (game["Ana"]["top-speed"], game["Bike"]["top-speed"]) == (18, 60)
    game("set Ana ag=41", "set Bike ag=41", "set Cy ag=29")
    assert [game[name]["top-speed"] for name in ("Ana", "Bike", "Cy")] == [24, 60, 12]
