from projections import View, board
from projections.text import render
from projections.wording import board as words
from tests.support.games import Game
from tests.w40k_rpg.skirmish import muster, skirmish


def shown(game):
    return View(game.fight).board()


def places(game):
    return [(p.name, p.fighters, words.distance(p), words.pairs(p)) for p in shown(game).places]


def headers(board):
    return tuple(map(words.header, board.columns))


def brawl():
    game = skirmish(Ana="", Brann="", Cato="", Ork="", Grot="", Nob="band=long")
    game("set Ork ranges.Ana=engaged ranges.Brann=engaged ranges.Cato=close")
    return game


def test_the_board_says_who_is_where_and_who_is_engaged_with_whom():
    pairs = ["engaged: Ork with Ana and Brann", "close: Cato with Ork"]
    assert places(brawl()) == [
        ("A", ("Ana", "Brann", "Cato", "Ork"), "far or long from the rest", pairs),
        ("B", ("Grot", "Nob"), "far or long from the rest", []),
    ]


def test_a_column_gives_each_range_from_whoever_is_due():
    table = shown(brawl())
    assert headers(table)[-1] == "from Ana"
    assert [words.cell(row.cells[-1]) for row in table.rows] == [
        "",
        "nearby",
        "nearby",
        "engaged",
        "far",
        "long",
    ]


def test_there_is_no_such_column_until_someone_is_due():
    assert headers(shown(muster())) == ("initiative", "wounds")


def test_the_fallen_are_in_no_place_and_no_melee():
    game = brawl()
    game("set Ork out=yes", "remove Grot", "set Nob out=yes")
    assert places(game) == [("A", ("Ana", "Brann", "Cato"), "", [])]


def test_the_places_are_printed_under_the_table():
    printed = [render(line) for line in board.lines(Game.fixture("landing-pad").fight.chronicle)]
    assert printed[-3:] == [
        "Place A  Ana, Brann, Ork  (long from the rest)",
        "         engaged: Brann with Ork",
        "Place B  Grot  (long from the rest)",
    ]


def test_a_crowd_is_wrapped_between_names():
    game = muster()
    game("add Ganger like=ganger side=red count=6")
    assert [render(line) for line in board.lines(game.fight.chronicle)][-2:] == [
        "Place B  Ork, Ganger 1, Ganger 2, Ganger 3, Ganger 4,",
        "         Ganger 5, Ganger 6  (far from the rest)",
    ]


def test_a_system_without_positions_has_no_places():
    assert shown(Game.fixture("gertrude")).places == ()


def test_a_flag_that_begins_with_can_reads_as_words():
    game = Game("fight Test rules=freeform")
    game("add Ana can-parry=no can-fly=yes hidden=no")
    assert words.markers(shown(game).rows[0]) == ["cannot parry", "can fly", "not hidden"]
