from tests.support.games import Game


def test_top_speed_follows_agility_unless_it_was_given():
    game = Game("fight Race rules=w40k-rpg\nadd Ana ag=35\nadd Bike ag=35 top-speed=60\nadd Cy")
    assert (game["Ana"]["top-speed"], game["Bike"]["top-speed"]) == (18, 60)
    game("set Ana ag=41", "set Bike ag=41", "set Cy ag=29")
    assert [game[name]["top-speed"] for name in ("Ana", "Bike", "Cy")] == [24, 60, 12]


def test_a_given_top_speed_stays_even_if_it_was_the_usual_one():
    game = Game("fight Race rules=w40k-rpg\nadd Ana ag=35 top-speed=18\nadd Bob ag=35")
    game("set Bob top-speed=18", "set Ana ag=55", "set Bob ag=55")
    assert (game["Ana"]["top-speed"], game["Bob"]["top-speed"]) == (18, 18)


def test_it_still_follows_agility_in_the_next_fight():
    game = Game("fight Race rules=w40k-rpg\nadd Ana ag=35\nfight Again keep=Ana\nset Ana ag=55")
    assert game["Ana"]["top-speed"] == 30
