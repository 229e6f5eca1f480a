from tests.inquisitor.duel import ANN_WINS, BOB_WINS, MISS, duel, offered, pressing
from tests.support.games import Game

ALERT = "skills=always-alert aside=0"
ATTACK = f"{ANN_WINS} action=attack"
PARRY = "defence=parry hit=90"
NEW_ROUND = "Ann turn actions=6,6,6,6,6"


def can_parry(game, line=ATTACK):
    game(line)
    choices = offered(game)
    game.fight.undo()
    return "parry" in choices


def test_he_counts_as_having_one_die_set_aside():
    game = duel(bob=ALERT)
    game(f"{ATTACK} {PARRY}")
    assert "always-alert.lent" in game.outcomes
    assert not can_parry(game)


def test_the_die_pays_for_a_blow_too():
    game = duel(bob=ALERT)
    game(f"{BOB_WINS} action=attack {MISS}")
    game.refuses("Bob attack Ann", "no action or set-aside die")


def test_the_die_keeps_for_a_later_blow_in_that_round():
    game = duel(bob=ALERT)
    game(f"{ATTACK} {MISS}", "Cat turn actions=6,6,6,6,6")
    assert can_parry(game, "Cat initiate Bob init=90,10 action=attack")


def test_the_die_is_gone_in_the_next_round():
    game = duel(bob=ALERT)
    game(f"{ATTACK} {MISS}", NEW_ROUND)
    assert not can_parry(game)


def test_the_die_is_gone_when_his_own_turn_begins():
    game = duel(bob=ALERT)
    game(f"{ATTACK} {MISS}", "Bob turn actions=1,1,1,1,1")
    assert not game["Bob"]["alert-die"]


def test_the_round_that_counts_is_the_one_in_which_he_is_first_engaged():
    game = duel(bob=ALERT)
    game(NEW_ROUND, NEW_ROUND)
    assert can_parry(game)


def test_one_who_set_a_die_aside_is_lent_no_other():
    game = duel(bob="skills=always-alert aside=1")
    game(f"{ATTACK} {PARRY}")
    assert not can_parry(game)


def test_he_is_lent_it_later_in_that_round_if_he_then_sets_none_aside():
    game = duel(bob="skills=always-alert aside=1")
    game(f"{ATTACK} {PARRY}", "Bob turn actions=1,1,1,1,1", "Cat turn actions=6,6,6,6,6")
    assert can_parry(game, "Cat initiate Bob init=90,10 action=attack")


def test_he_is_not_lent_it_in_a_later_round():
    game = duel(bob="skills=always-alert aside=1")
    game(f"{ATTACK} {MISS}", "Bob turn actions=1,1,1,1,1", NEW_ROUND)
    assert not can_parry(game)


def test_it_does_nothing_for_one_who_starts_the_combat():
    game = duel(bob=f"{ALERT} actions=1")
    assert not can_parry(game, "Bob initiate Ann init=10,90 action=attack")
    game("Bob initiate Ann init=10,90 action=hold")
    assert not can_parry(game)


def test_he_gives_the_die_up_by_initiating():
    game = duel(bob=f"{ALERT} actions=1")
    game(f"{ATTACK} {MISS}")
    assert not can_parry(game, "Bob initiate Ann init=10,90 action=attack")


def test_a_further_blow_at_a_fresh_opponent_engages_him():
    assert can_parry(pressing(bob=ALERT), "Ann attack Bob")


def test_combat_before_any_turn_is_in_the_first_round():
    game = Game(f"""
        fight Ambush rules=inquisitor
        add Ann ws=60 speed=5 actions=1
        add Bob ws=60 speed=5 skills=always-alert aside=1
        {ATTACK} {PARRY}
        Bob turn actions=1,1,1,1,1
        {NEW_ROUND}
    """)
    assert can_parry(game)
    game(NEW_ROUND)
    assert not can_parry(game)


def test_with_no_turns_at_all_he_is_still_lent_the_die():
    game = Game("""
        fight Ambush rules=inquisitor
        add Ann ws=60 actions=1
        add Bob ws=60 skills=always-alert
    """)
    assert can_parry(game)
