"""Grenades. Ana has BS 40, and her grenade's 9 m is long range for another place."""

from tests.w40k_rpg.skirmish import BODY, lost, skirmish

FRAG = "frag.weapon-class=thrown frag.damage=2d10 frag.range=9 frag.clip=1"


def test_a_throw_uses_the_thrown_weapon_and_leaves_the_gun_alone():
    game = skirmish(Ana=f"{FRAG} clip=5")
    game(f"Ana throw Ork hit={BODY} defence=none damage=4,5")
    assert (game.needed("hit"), lost(game, "Ork")) == ([30], 6)
    assert (game["Ana"]["frag.clip"], game["Ana"]["clip"]) == (0, 5)


def test_a_grenade_does_not_jam():
    game = skirmish(Ana=FRAG)
    game("Ana throw Ork hit=100")
    assert "to-hit.miss" in game.outcomes


def test_a_jammed_gun_does_not_stop_a_throw():
    game = skirmish(Ana=f"{FRAG} jammed=yes")
    game("Ana throw Ork")
    assert game.waiting == ("Ana", "hit")


def test_the_last_grenade_cannot_be_reloaded():
    game = skirmish(Ana=FRAG)
    game("Ana throw Ork hit=90", "Ana pass", "Ork pass")
    game.refuses("Ana throw Ork", "none left")
    game.refuses("Ana reload with=frag", "cannot be reloaded")


def test_the_next_kind_is_thrown_once_the_first_has_run_out():
    krak = FRAG.replace("frag", "krak")
    game = skirmish(Ana=f"{FRAG} {krak}")
    game("set Ana frag.clip=0", "Ana throw Ork hit=90")
    assert game["Ana"]["krak.clip"] == 0


def test_a_throw_needs_something_to_throw():
    skirmish().refuses("Ana throw Ork", "nothing to throw")


def test_a_gun_cannot_be_thrown():
    game = skirmish()
    game(f"set Ana {FRAG} rifle.damage=d10 rifle.range=90")
    game.refuses("Ana throw Ork with=rifle hit=100", "weapon-class=thrown")
